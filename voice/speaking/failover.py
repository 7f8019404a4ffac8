"""Keeps the host talking when its voice hangs or breaks."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from voice.speaking.voices import Voice, open_fallback

_Result = TypeVar("_Result")
_OPENING_S = 30.0
_FIRST_REST_S = 30.0


class VoiceError(Exception):
    """No voice could say a line."""


class Failover:
    """The chosen voice and its fallback, which takes over while the first one rests."""

    def __init__(self, lead: Voice, fallback: Callable[[Voice], Voice] = open_fallback) -> None:
        self._lead = lead
        self._open_fallback = fallback
        self._fallback: Voice | None = None
        self._opening = threading.Lock()
        self._rest_s = _FIRST_REST_S
        self._rests_until = 0.0

    @property
    def current(self) -> Voice:
        if self._fallback is not None and time.monotonic() < self._rests_until:
            return self._fallback
        return self._lead

    def perform(self, job: Callable[[Voice], _Result], patience_s: float) -> _Result:
        """Gives `job` two tries, the second with the other voice if there is one."""
        first = self.current
        try:
            return _within(patience_s, lambda: job(first))
        except Exception as fault:
            second = self._other_than(first)
            try:
                result = _within(patience_s, lambda: job(second))
            except Exception:
                raise VoiceError(f"The {first.kind} voice failed: {fault}") from fault
        if second is self._lead:
            self._rests_until = 0.0
        elif self.current is self._lead:
            # Each relapse costs the players a wait, so the rests grow.
            self._rests_until = time.monotonic() + self._rest_s
            self._rest_s *= 2
        return result

    def _other_than(self, failed: Voice) -> Voice:
        if failed is not self._lead:
            return self._lead
        with self._opening:
            if self._fallback is None:
                try:
                    self._fallback = _within(_OPENING_S, lambda: self._open_fallback(failed))
                except Exception:
                    return self._lead
            return self._fallback

    def close(self) -> None:
        self._open_fallback = lambda lead: lead
        for voice in (self._lead, self._fallback):
            if voice is not None:
                voice.close()


def _within(seconds: float, job: Callable[[], _Result]) -> _Result:
    """Runs `job` on a thread that can be left behind, since none can be stopped."""
    outcome: Future[_Result] = Future()

    def run() -> None:
        try:
            outcome.set_result(job())
        except Exception as fault:
            outcome.set_exception(fault)

    thread = threading.Thread(target=run, name="voice", daemon=True)
    thread.start()
    thread.join(seconds)
    if not outcome.done():
        raise TimeoutError(f"it gave no sound for {seconds:.0f} seconds")
    return outcome.result()
