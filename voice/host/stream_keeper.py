"""Opens the stream again when its device is lost, dead or lagging, ever more seldom if in vain."""

import math
from collections.abc import Callable

import numpy as np

from voice.audio.echo.delay import LATEST_S
from voice.audio.echo.gate import EchoGate
from voice.audio.samples import BLOCK, Samples
from voice.audio.stream import Stream
from voice.host.watchdog import Watchdog

_WAIT_S = 0.25  # that a stream waits for audio before it gives None
_LOST_S = 1.5
_MOST_LAG_S = LATEST_S / 4
_LAG_MEMORY_S = 60.0  # so that an evening's scattered small stalls never add up to a lag
_DEAD_S = 30.0
# Before reopening again: doubled each time, and back to the first after the last has gone by twice.
_FIRST_HOLD_S, _LAST_HOLD_S = 5.0, 160.0
_LONGEST_LOST_S = 12.0  # the game stands still meanwhile, so that wait stays short


class StreamKeeper:
    def __init__(
        self, stream: Stream, stalled_s: Callable[[], float], gate: EchoGate, watchdog: Watchdog
    ) -> None:
        """`stalled_s` counts from when the stream was last opened."""
        self._stream, self._stalled_s = stream, stalled_s
        self._gate, self._watchdog = gate, watchdog
        self._now_s = self._lag_s = self._busy_s = self._alive_s = self._reopened_s = 0.0
        self._hold_s = self._counted_s = 0.0

    def exchange(self, out: Samples) -> tuple[Samples, Samples]:
        """Waits for audio. Without it no time passes, so the game's clock stops by itself."""
        waited_s = 0.0
        while (pair := self._stream.exchange(out)) is None:
            out, waited_s = np.zeros(BLOCK, np.float32), waited_s + _WAIT_S
            if waited_s >= _LOST_S:
                self._watchdog.report("device", True)
            held_s = min(self._hold_s - (self._now_s - self._reopened_s), _LONGEST_LOST_S)
            if waited_s >= max(_LOST_S, held_s):
                waited_s = 0.0
                self._reopen()
        self._watchdog.report("device", False)
        return pair

    def watch(self, now_s: float, *, busy: bool) -> None:
        """Reopening loses a moment of audio, so it waits until nobody is `busy` talking."""
        passed_s, self._now_s = now_s - self._now_s, now_s
        if now_s - self._reopened_s > 2 * _LAST_HOLD_S:
            self._hold_s = 0.0
        before_s, self._counted_s = self._counted_s, self._stalled_s()
        if self._lag_s <= _MOST_LAG_S:  # past that, it waits for a lull
            self._lag_s *= math.exp(-passed_s / _LAG_MEMORY_S)
        if self._counted_s > before_s:
            self._gate.note_dropout()
            self._lag_s += (self._counted_s - before_s) * self._stream.keeps_lag
        if "microphone" not in self._watchdog.faults:
            self._alive_s = now_s
        if busy:
            self._busy_s = now_s
        if now_s - self._busy_s < LATEST_S:
            return
        if now_s - self._alive_s >= _DEAD_S:
            # Some drivers give zeros for a microphone that has died, until it is opened again.
            self._alive_s, self._lag_s = now_s, 0.0
            self._stream.reopen()
        elif self._lag_s > _MOST_LAG_S and now_s - self._reopened_s >= self._hold_s:
            self._reopen()

    def _reopen(self) -> None:
        self._lag_s = 0.0
        if not self._stream.reopen():
            return
        self._counted_s = 0.0
        self._gate.forget_room()
        self._reopened_s = self._now_s
        self._hold_s = min(max(2 * self._hold_s, _FIRST_HOLD_S), _LAST_HOLD_S)
        if self._hold_s > 2 * _FIRST_HOLD_S:
            self._watchdog.tell_unsteady()
