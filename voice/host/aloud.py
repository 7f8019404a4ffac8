"""The loop of play aloud. Its clock is the audio: one turn for each block."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from voice.audio.samples import BLOCK, BLOCK_S, Samples
from voice.audio.stream import Stream
from voice.hearing.ear import Ear, Recognised
from voice.hearing.transcript import Recogniser
from voice.host.host import Host
from voice.host.speaker import Speaker
from voice.host.stream_keeper import StreamKeeper
from voice.host.watchdog import HUNG_S, STALLED_S, Watchdog
from voice.understanding.understand import match, match_typed

_RESTART_S = 12.0
_TAIL_BLOCKS = 40  # lets the sound card play out its buffer, a Bluetooth one too


@dataclass(frozen=True)
class AudioPath:
    stream: Stream
    ear: Ear
    speaker: Speaker
    new_recogniser: Callable[[], Recogniser]
    learn: Callable[[str, Samples], None] = lambda sound, samples: None
    warm_sounds: Callable[[], None] = lambda: None
    input_ended: Callable[[], bool] = lambda: False
    rest: Callable[[], None] = lambda: None  # frees what only the last game needed
    card_stalled_s: Callable[[], float] = lambda: 0.0  # since the stream was last opened


class Aloud:
    def __init__(self, host: Host, audio: AudioPath) -> None:
        self._host, self._audio = host, audio
        self._watchdog = Watchdog(host)
        self._keeper = StreamKeeper(
            audio.stream, audio.card_stalled_s, audio.ear.gate, self._watchdog
        )
        self._recogniser_error: BaseException | None = None
        self._retry_s = 0.0
        self._restarting: Callable[[], bool] = lambda: False
        self._rested = True

    def run(self) -> None:
        self._host.stage.now_s = self._audio.ear.now_s
        self._host.start()
        while not self._host.finished:
            self._turn()
        for _ in range(_TAIL_BLOCKS):
            if self._audio.stream.exchange(np.zeros(BLOCK, np.float32)) is None:
                break

    def _turn(self) -> None:
        host, ear, speaker = self._host, self._audio.ear, self._audio.speaker
        listening = ear.since_s is not None
        microphone, played = self._keeper.exchange(speaker.take(ear.now_s, listening))
        self._keep_house()
        self._keeper.watch(ear.now_s, busy=listening or speaker.busy())
        ear.listen = host.listen
        ear.gate.note_saying(speaker.saying)
        ear.push(microphone, played)
        ended = self._audio.input_ended()
        if not ended:
            self._watchdog.watch_microphone(microphone)
        self._watch_workers()
        for result in ear.results():
            self._deliver(result)
        host.speech_since_s = ear.since_s
        host.advance(BLOCK_S)
        host.view.status(host.stage.timer.seconds_left, host.stage.clock_stopped, ear.level)
        if ended and ear.since_s is None and not host.stage.answering:
            host.leave()

    def _keep_house(self) -> None:
        """Loads what is about to be needed, and frees between games what no longer is."""
        host, ear = self._host, self._audio.ear
        if host.listen.sounds and not ear.listen.sounds:
            ear.later(self._audio.warm_sounds)
        if host.listen != ear.listen:
            # The first match against a set of intents is slow, so let it not be a player's.
            ear.later(partial(match_typed, "warm it up", host.listen))
        between_games = not (host.stage.unfinished or host.listen.sounds)
        if between_games and not self._rested:
            ear.later(self._audio.rest)
        self._rested = between_games

    def _watch_workers(self) -> None:
        ear, speaker, now_s = self._audio.ear, self._audio.speaker, self._host.stage.now_s
        failed = self._recogniser_error is not None
        if (failed or ear.busy_s > _RESTART_S) and now_s >= self._retry_s:
            self._retry_s = now_s + _RESTART_S
            restart = ear.replace_recogniser(self._audio.new_recogniser)
            self._restarting = lambda: not restart.done()
            restart.add_done_callback(lambda done: self._note_error(done.exception()))
        # Warming up can be slow, which is no fault until a player has to wait for it.
        waited_for = ear.busy_s > STALLED_S and ear.since_s is not None
        stalled = failed or self._restarting() or waited_for
        self._watchdog.report("recogniser", stalled, self._recogniser_error)
        hung = speaker.waiting_s > HUNG_S
        if hung or not speaker.waiting_s:
            self._watchdog.report("voice", hung or speaker.error is not None, speaker.error)

    def _note_error(self, error: BaseException | None) -> None:
        self._recogniser_error = error

    def _deliver(self, result: Recognised) -> None:
        host, utterance = self._host, result.utterance
        if result.error is not None:
            self._note_error(result.error)
            return
        if result.own_voice is not None:
            host.stage.log("own_voice", reason=result.own_voice)
            return
        host.learn = lambda sound: self._audio.ear.later(
            partial(self._audio.learn, sound, utterance.samples)
        )
        host.hear(match(result.transcript, host.listen), utterance.start_s, utterance.end_s)
