"""From microphone to transcripts: cancels the echo, finds utterances and has them decoded."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from voice.audio.echo.gate import Cleaned, EchoGate, Reason
from voice.audio.samples import BLOCK_S, RATE_HZ, Samples
from voice.hearing.bystanders import sift
from voice.hearing.prior import is_expected
from voice.hearing.transcript import Recogniser, Transcript
from voice.hearing.utterances import Utterance, UtteranceFinder
from voice.hearing.worker import Worker
from voice.protocol.expectation import Earlier
from voice.protocol.listen import Listen
from voice.timing import AFTER_A_GUESS_S, AFTER_SOUNDS_S, AFTER_WORDS_S, AGAIN_S

_FEED_FRAMES = 4
_BACKLOG = 12  # utterances kept while the recogniser is stuck


@dataclass(frozen=True)
class Recognised:
    utterance: Utterance
    transcript: Transcript
    error: BaseException | None = None
    own_voice: Reason | None = None  # why it was the host's; the transcript is then empty


_Job = tuple[Utterance, Future[Transcript]]


class Ear:
    def __init__(self, recogniser: Recogniser, *, live: bool) -> None:
        """An ear that is not `live` waits for each result, so decoding takes no audio time."""
        self.listen = Listen()
        self.gate = EchoGate()
        self._recogniser, self._live = recogniser, live
        self._finder = UtteranceFinder()
        self._worker = Worker()
        self._half: Cleaned | None = None
        self._blocks = self._fed = 0
        self._early: _Job | None = None  # begun at a pause, in case that was all
        self._energy = 0.0
        self._jobs: deque[_Job] = deque()
        self._earlier, self._earlier_s = Earlier(), -np.inf

    @property
    def since_s(self) -> float | None:
        """When the earliest speech began that has not come out of `results` yet."""
        return self._jobs[0][0].start_s if self._jobs else self._finder.since_s

    @property
    def now_s(self) -> float:
        """The audio clock: how much has been pushed."""
        return self._blocks * BLOCK_S

    @property
    def level(self) -> float:
        return float(np.interp(10 * np.log10(self._energy + 1e-12), [-70, -10], [0, 1]))

    @property
    def busy_s(self) -> float:
        return self._worker.busy_s

    def push(self, microphone: Samples, played: Samples) -> None:
        """One block of the microphone, and the block that was played at the same moment."""
        self._blocks += 1
        second = self.gate.push(microphone, played)
        if self._half is None:
            self._half = second
            return
        first, self._half = self._half, None
        frame = np.concatenate([first.samples, second.samples])
        self._energy = float(np.mean(frame**2))
        self._finder.push(frame, first.masked and second.masked, keen=self.listen.keen)
        self._follow()
        self._feed()

    def results(self) -> list[Recognised]:
        """Finished utterances, in the order spoken."""
        done = []
        while self._jobs and (self._jobs[0][1].done() or not self._live):
            utterance, future = self._jobs.popleft()
            if error := future.exception():
                done.append(Recognised(utterance, Transcript(), error))
            else:
                done.append(self._judged(utterance, sift(future.result(), utterance, self.listen)))
                self._remember(done[-1])
        return done

    def later(self, job: Callable[[], object]) -> None:
        """Runs other work of the recogniser's on its thread."""
        self._worker.submit(job)

    def warm(self) -> None:
        """A recogniser's first hearing is slow, so let it not be a player's."""
        if self._live:
            hiss = np.random.default_rng(0).normal(0, 0.01, RATE_HZ // 2).astype(np.float32)
            self.later(partial(self._recogniser.transcribe, -1, hiss, Listen(free="guess")))

    def replace_recogniser(self, build: Callable[[], Recogniser]) -> Future[None]:
        """Gives up on one that is stuck, and on the speech that waits for it."""

        def install() -> None:
            self._recogniser = build()

        self._drop_jobs()
        self._worker.close(0)
        self._worker = Worker()
        return self._worker.submit(install)

    def close(self) -> None:
        self._drop_jobs()
        self._worker.close(2)

    def _judged(self, utterance: Utterance, transcript: Transcript) -> Recognised:
        texts = [" ".join(transcript.sounds), *(it.text for it in transcript.alternatives[:2])]
        readings = [] if transcript.unclear else list(filter(None, texts))
        # Any sound can be a name, so there the recogniser is no guard against a leak.
        strict = self.listen.free == "name"
        reason = self.gate.judge(utterance.start_s, utterance.end_s, readings, strict=strict)
        return Recognised(utterance, Transcript() if reason else transcript, own_voice=reason)

    def _remember(self, result: Recognised) -> None:
        if result.transcript.alternatives:
            self._earlier = as_earlier(result.transcript, self.listen)
            self._earlier_s = result.utterance.end_s

    def _listening(self, start_s: float) -> Listen:
        if start_s - self._earlier_s > AGAIN_S:
            return self.listen
        return replace(self.listen, expected=replace(self.listen.expected, earlier=self._earlier))

    def _drop_jobs(self) -> None:
        self._forget()
        while self._jobs:
            self._jobs.pop()[1].cancel()

    def _forget(self) -> None:
        if self._early is not None:
            self._early[1].cancel()
        self._early = None

    def _follow(self) -> None:
        if (paused := self._finder.paused) is None:
            self._forget()
            return
        self._early = self._early or (paused, self._decode(paused))
        if self._finder.silent_s >= self._patience_s(self._early[1]):
            if len(self._jobs) < _BACKLOG:
                self._jobs.append(self._early)
                self._early = None
            self._forget()
            self._finder.close()

    def _patience_s(self, early: Future[Transcript]) -> float:
        # Until there is a reading there can be no reply, so waiting costs nothing.
        unread = (self._live and not early.done()) or early.exception()
        if self.listen.free == "sounds" or (not unread and early.result().sounds):
            return AFTER_SOUNDS_S
        waits = AFTER_A_GUESS_S if self.listen.free == "guess" else AFTER_WORDS_S
        return waits["start" if unread else early.result().ending]

    def _decode(self, utterance: Utterance) -> Future[Transcript]:
        listen = self._listening(utterance.start_s)
        return self._worker.submit(
            lambda: self._recogniser.transcribe(utterance.number, utterance.samples, listen)
        )

    def _feed(self) -> None:
        if self._finder.since_s is None:
            self._fed = 0
        elif self._early is None and len(fresh := self._finder.so_far(self._fed)) >= _FEED_FRAMES:
            self._fed += len(fresh)
            number, samples = self._finder.number, np.concatenate(fresh)
            listen = self._listening(self._finder.since_s)
            self.later(partial(self._recogniser.feed, number, samples, listen))


def as_earlier(transcript: Transcript, listen: Listen) -> Earlier:
    """What some speech leads the ear to expect of the next, which may be the same again."""
    best, *others = transcript.alternatives
    if is_expected(best.text, listen):
        return Earlier()
    taken = "" if transcript.unclear else best.text
    untaken = others if taken and listen.free == "guess" else transcript.alternatives
    sought = transcript.sought.confidence if transcript.sought else 0.0
    return Earlier(taken, tuple((it.text, it.confidence) for it in untaken), sought)
