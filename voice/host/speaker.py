"""The host's mouth when it plays aloud: rendered speech and cues, into the mixer."""

import math
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future

from voice.audio.mixer import Mixer
from voice.audio.samples import Samples, silence
from voice.host.ports import Mouth
from voice.protocol.actions import Adjust, Cue, Say
from voice.speaking import cues
from voice.speaking.speech import Speech
from voice.timing import BREATH_S, QUICK_BREATH_S

_NOTCHES = {"volume": (-4, 2), "pace": (-3, 3)}
_VOLUME_STEP = 10 ** (4 / 20)
_PACE_STEP = 1.12
_RETRY_S = 3.0


class Speaker(Mouth):
    def __init__(
        self,
        speech: Speech,
        *,
        live: bool,
        levels: tuple[int, int] = (0, 0),
        keep: Callable[[int, int], None] = lambda volume, pace: None,
    ) -> None:
        """A speaker that is not `live` waits for each line, so rendering takes no audio time."""
        self.error: BaseException | None = None  # set while the voice is failing
        self._speech, self._live, self._keep_levels = speech, live, keep
        self._mixer = Mixer()
        self._levels: dict[str, int] = {}
        self._set("volume", levels[0])
        self._set("pace", levels[1])
        self._wanted: Say | None = None
        self._wanted_parts: list[Future[Samples]] = []
        self._retry_s = math.inf
        self._probe: Future[Samples] | None = None
        self._expected: Say | None = None
        self._parts: deque[Future[Samples]] = deque()
        self._breath_s = 0.0
        self._waiting_since: float | None = None
        self._waited = False
        self._now_s = 0.0
        self._line: str | None = None

    @property
    def waiting_s(self) -> float:
        """How long the voice has kept the game waiting, by the wall clock."""
        return 0.0 if self._waiting_since is None else time.monotonic() - self._waiting_since

    @property
    def saying(self) -> str | None:
        """The line that is being played."""
        return self._line if self.busy() else None

    def take(self, now_s: float, listening: bool) -> Samples:
        """The next block to play. While `listening`, the recogniser gets the processor."""
        self._speech.hold_idle_work(listening)
        self._now_s = now_s
        while self._parts and self._is_ready(self._parts[0], urgent=not self._mixer.voice.busy):
            if (part := self._parts.popleft()).exception() is None:
                self._mixer.voice.add(part.result())
            if not self._parts:
                self._mixer.voice.add(silence(self._breath_s))
        if not self._waited:
            self._waiting_since = None
        self._waited = False
        return self._mixer.take()

    def play(self, sound: Say | Cue) -> bool:
        if isinstance(sound, Cue):
            self._line = None
            self._mixer.voice.add(cues.cue(sound.name))
            return True
        if sound != self._wanted or self._now_s >= self._retry_s:
            self._wanted, self._retry_s, self._probe = sound, math.inf, None
            self._wanted_parts = self._render(sound)
        if not self._is_ready(self._wanted_parts[0], urgent=True):
            return False
        self.error = self._wanted_parts[0].exception()
        if self.error is not None and not self._voice_works():
            self._retry_s = min(self._retry_s, self._now_s + _RETRY_S)
            return False
        self._wanted = self.error = None
        self._parts = deque(self._wanted_parts)
        self._breath_s = QUICK_BREATH_S.get(sound.kind, BREATH_S)
        self._line = sound.text
        return True

    def busy(self) -> bool:
        return bool(self._parts) or self._mixer.voice.busy

    def stop(self) -> None:
        self._parts.clear()
        self._mixer.voice.cut()

    def tick(self, urgent: bool) -> None:
        if not self._mixer.ticks.busy:
            self._mixer.ticks.add(cues.tick(urgent))

    def expect(self, say: Say) -> None:
        if say != self._expected and self._live:
            self._expected = say
            self._speech.render(self._speech.split(say)[0])

    def prepare(self, says: Sequence[Say]) -> None:
        if self._live:
            self._speech.prepare(says)

    def adjust(self, change: Adjust) -> bool:
        before = self._levels[change.what]
        low, high = _NOTCHES[change.what]
        start = before if change.share is None else round(low + change.share * (high - low))
        self._set(change.what, start + change.notches)
        self._keep_levels(self._levels["volume"], self._levels["pace"])
        return self._levels[change.what] != before

    def _set(self, what: str, notches: int) -> None:
        low, high = _NOTCHES[what]
        notches = self._levels[what] = min(max(notches, low), high)
        if what == "volume":
            self._mixer.gain = _VOLUME_STEP**notches
        else:
            self._speech.pace = _PACE_STEP**notches

    def _voice_works(self) -> bool:
        """A line that fails in a voice that works is only printed, and holds nothing up."""
        if self._probe is None:
            self._probe = self._speech.render(Say(f"Testing {round(self._now_s)}."))
        if not self._is_ready(self._probe, urgent=False):
            return False
        return self._probe.exception() is None

    def _render(self, say: Say) -> list[Future[Samples]]:
        return [self._speech.render(part) for part in self._speech.split(say)]

    def _is_ready(self, part: Future[Samples], urgent: bool) -> bool:
        if not self._live:
            part.exception()
        if urgent and not part.done():
            self._waited = True
            self._waiting_since = self._waiting_since or time.monotonic()
        return part.done()
