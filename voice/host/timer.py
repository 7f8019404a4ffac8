"""A round's clock, which counts whatever time it is given."""

from dataclasses import dataclass

from voice.protocol.actions import StartTimer
from voice.timing import URGENT_S

# (seconds left above which it applies, seconds between ticks)
_TICK_RATES = ((60.0, 2.0), (URGENT_S, 1.0), (5.0, 0.5), (0.0, 1 / 3))
EPSILON_S = 1e-6


@dataclass(frozen=True)
class Lapse:
    """What some passing time set off."""

    tick: bool = False
    warnings: tuple[str, ...] = ()
    expired: bool = False


class Timer:
    def __init__(self) -> None:
        self.seconds_left: float | None = None
        self.held = False
        self._seconds = 0.0
        self._warnings: list[tuple[float, str]] = []
        self._since_tick_s = 0.0
        self._opened_s: float | None = None
        self._closed_s: float | None = None

    def start(self, order: StartTimer, now_s: float) -> None:
        self.seconds_left = self._seconds = order.seconds
        self._warnings = sorted((w for w in order.warnings if w[0] < order.seconds), reverse=True)
        self._since_tick_s = 0.0
        self._opened_s, self._closed_s = now_s, None

    def stop(self, now_s: float) -> None:
        if self.seconds_left is not None:
            self._closed_s = now_s
        self.seconds_left = None
        self.held = False

    @property
    def elapsed_s(self) -> float | None:
        return None if self.seconds_left is None else self._seconds - self.seconds_left

    def covers(self, start_s: float, end_s: float) -> bool:
        """Whether any of that stretch fell between the latest timer's start and its buzzer."""
        if self._opened_s is None or end_s < self._opened_s:
            return False
        return self._closed_s is None or start_s < self._closed_s

    def due_in_s(self) -> float | None:
        """Running time until the next warning or the buzzer."""
        if self.seconds_left is None:
            return None
        return self.seconds_left - (self._warnings[0][0] if self._warnings else 0)

    def run(self, seconds: float, now_s: float) -> Lapse:
        if self.seconds_left is None or self.held:
            return Lapse()
        left = self.seconds_left = self.seconds_left - seconds
        if left <= EPSILON_S:
            self.stop(now_s)
            return Lapse(expired=True)
        due = tuple(text for at_s, text in self._warnings if left <= at_s + EPSILON_S)
        del self._warnings[: len(due)]
        self._since_tick_s += seconds
        interval_s = next(every_s for above_s, every_s in _TICK_RATES if left > above_s)
        tick = self._since_tick_s >= interval_s
        if tick:
            self._since_tick_s %= interval_s
        return Lapse(tick, due)
