"""The loop of play aloud. Its clock is the audio: one turn for each block."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from voice.audio.samples import BLOCK, BLOCK_S, Samples
from voice.audio.stream import Stream
from voice.hearing.ear import Ear, Recognised
from voice.hearing.own_voice import is_own_voice
from voice.hearing.transcript import Recogniser, Transcript
from voice.host.host import Host
from voice.host.speaker import Speaker
from voice.host.watchdog import HUNG_S, STALLED_S, Watchdog
from voice.understanding.understand import match, match_typed

_ECHO_S = 1.2  # the longest that the host's sound takes to come back and die away
_SCRAP_S = 0.11  # of echo that slips through; shorter than any word
_NAME_SCRAP_S = 0.7
_LOST_WAITS = 6  # each a quarter of a second without audio
_RESTART_S = 12.0
_REOPEN_S = 30.0
_MOST_LAG_S = 0.25  # a third of the delay that the echo canceller covers
_TAIL_BLOCKS = 20  # lets the sound card play out its buffer
# Where it keeps hearing itself, the host stops listening while it talks.
_OWN_VOICE_COUNT, _SENTENCE = 3, 4
_DEAF_S = 120.0
_LATE_S = 0.8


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
        self._own_voice_s: deque[float] = deque(maxlen=_OWN_VOICE_COUNT)
        self._recogniser_error: BaseException | None = None
        self._retry_s = self._reopen_s = self._deaf_until_s = self._lull_s = 0.0
        self._restarting: Callable[[], bool] = lambda: False
        self._lag_s = 0.0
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
        microphone, played = self._exchange(
            speaker.take(ear.now_s, listening=ear.since_s is not None)
        )
        self._keep_house()
        self._watch_lag()
        ear.listen = host.listen
        ear.deaf = self._is_deaf()
        ear.push(microphone, played)
        ended = self._audio.input_ended()
        if not ended:
            self._watch_microphone(microphone)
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
        between_games = not (host.stage.unfinished or host.stage.listen.sounds)
        if between_games and not self._rested:
            ear.later(self._audio.rest)
        self._rested = between_games

    def _exchange(self, out: Samples) -> tuple[Samples, Samples]:
        """Waits for audio. Without it no time passes, so the game's clock stops by itself."""
        stream, waits = self._audio.stream, 0
        while (pair := stream.exchange(out)) is None:
            out, waits = np.zeros(BLOCK, np.float32), waits + 1
            if waits % _LOST_WAITS == 0:
                self._watchdog.report("device", True)
                self._reopen()
        self._watchdog.report("device", False)
        return pair

    def _reopen(self) -> None:
        if self._audio.stream.reopen():
            self._audio.ear.forget_echo()

    def _watch_microphone(self, block: Samples) -> None:
        self._watchdog.watch_microphone(block)
        stage = self._host.stage
        # Some drivers give zeros for a microphone that has died, until it is opened again.
        if "microphone" not in self._watchdog.faults:
            self._reopen_s = stage.now_s + _REOPEN_S
        elif stage.now_s >= self._reopen_s and not self._audio.speaker.busy():
            self._reopen_s = stage.now_s + _REOPEN_S
            self._audio.stream.reopen()

    def _watch_lag(self) -> None:
        """A sound server adds each stall to its delay, until the stream is opened again."""
        audio, now_s = self._audio, self._host.stage.now_s
        before_s, self._lag_s = self._lag_s, audio.card_stalled_s()
        if self._lag_s > before_s:  # the echo has moved, and the canceller must find it again
            self._deaf_until_s = max(self._deaf_until_s, now_s + _ECHO_S)
        # Reopening loses a moment of audio, so it waits for a lull.
        if audio.speaker.busy() or audio.ear.since_s is not None:
            self._lull_s = now_s + _ECHO_S
        elif now_s >= self._lull_s and self._lag_s > _MOST_LAG_S:
            self._lull_s = now_s + _ECHO_S
            self._reopen()

    def _watch_workers(self) -> None:
        ear, speaker, now_s = self._audio.ear, self._audio.speaker, self._host.stage.now_s
        failed = self._recogniser_error is not None
        if (failed or ear.busy_s > _RESTART_S) and now_s >= self._retry_s:
            self._retry_s = now_s + _RESTART_S
            restart = ear.replace_recogniser(self._audio.new_recogniser)
            self._restarting = lambda: not restart.done()
            restart.add_done_callback(lambda done: self._note_error(done.exception()))
        stalled = failed or self._restarting() or ear.busy_s > STALLED_S
        self._watchdog.report("recogniser", stalled, self._recogniser_error)
        hung = speaker.waiting_s > HUNG_S
        if hung or not speaker.waiting_s:
            self._watchdog.report("voice", hung or speaker.error is not None, speaker.error)

    def _note_error(self, error: BaseException | None) -> None:
        self._recogniser_error = error

    def _is_deaf(self) -> bool:
        now_s = self._host.stage.now_s
        return now_s < self._deaf_until_s and bool(self._audio.speaker.lines_since(now_s - _LATE_S))

    def _note_own_voice(self, transcript: Transcript) -> None:
        now_s, caught = self._host.stage.now_s, self._own_voice_s
        self._host.stage.log("own_voice")
        caught.append(now_s)
        # A lone word may have been a player's; a whole sentence was not.
        sentence = any(len(it.text.split()) >= _SENTENCE for it in transcript.alternatives[:1])
        if sentence or (len(caught) == _OWN_VOICE_COUNT and now_s - caught[0] < _DEAF_S):
            self._deaf_until_s = now_s + _DEAF_S

    def _deliver(self, result: Recognised) -> None:
        host, utterance = self._host, result.utterance
        if result.error is not None:
            self._note_error(result.error)
            return
        lines = self._audio.speaker.lines_since(utterance.start_s - _ECHO_S)
        if utterance.shadowed and is_own_voice(result.transcript, lines):
            self._note_own_voice(result.transcript)
            return
        # Any sound can be a name, so there the recogniser is no guard against a leak.
        least_s = _NAME_SCRAP_S if host.listen.free == "name" else _SCRAP_S
        scrap = utterance.end_s - utterance.start_s < least_s
        if utterance.shadowed and (scrap or result.transcript.unclear):
            return
        host.learn = lambda sound: self._audio.ear.later(
            partial(self._audio.learn, sound, utterance.samples)
        )
        host.hear(match(result.transcript, host.listen), utterance.start_s, utterance.end_s)
