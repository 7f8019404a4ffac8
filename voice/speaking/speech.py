"""Renders the host's lines in the background, the urgent ones first."""

import threading
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path

from voice.audio.samples import Samples
from voice.protocol.actions import Say
from voice.speaking import script
from voice.speaking.failover import Failover, VoiceError
from voice.speaking.renderer import Renderer
from voice.speaking.voices import Voice, open_fallback

_PATIENCE_CHARS = 40  # each of these in a line earns it as much time again
_MOST_PREPARED = 1000
_PACES = (0.4, 2.0)

_Order = tuple[Say, Future[Samples]]


class Speech:
    """Replies, other lines and idle work each have a thread, so none waits behind another kind."""

    def __init__(
        self,
        voice: Voice,
        cache_dir: Path | None,
        *,
        fallback: Callable[[Voice], Voice] = open_fallback,
        patience_s: float = 4.0,
    ) -> None:
        self.pace = 1.0
        self._failover = Failover(voice, fallback)
        self._renderer = Renderer(cache_dir)
        self._patience_s = patience_s
        self._changed = threading.Condition()
        self._replies: deque[_Order] = deque()
        self._lines: deque[_Order] = deque()
        self._prepared: deque[Say] = deque(maxlen=_MOST_PREPARED)
        self._promised: dict[Say, Future[Samples]] = {}
        self._held = False
        self._closed = False
        self._threads = [
            threading.Thread(target=self._serve, args=(take,), name="speech", daemon=True)
            for take in (
                lambda: _first(self._replies),
                lambda: _first(self._lines),
                self._idle_order,
            )
        ]
        for thread in self._threads:
            thread.start()

    def render(self, say: Say) -> Future[Samples]:
        """Never blocks. The samples are read-only; a failure is a `VoiceError`."""
        line = self._as_spoken(say)
        future = _promise()
        if (samples := self._renderer.recall(self._failover.current, line)) is not None:
            future.set_result(samples)
            return future
        with self._changed:
            if self._closed:
                future.set_exception(VoiceError("The voice is closed."))
            elif self._promised.setdefault(line, future) is future:
                (self._replies if say.kind == "reply" else self._lines).append((line, future))
                self._changed.notify_all()
            return self._promised.get(line, future)

    def prepare(self, says: Iterable[Say]) -> None:
        """Renders the parts of these lines in idle time, ahead of those asked for earlier."""
        parts = [part for say in says for part in self.split(say)]
        with self._changed:
            self._prepared.extendleft(reversed(parts))
            self._changed.notify_all()

    def hold_idle_work(self, held: bool) -> None:
        if held != self._held:
            with self._changed:
                self._held = held
                self._changed.notify_all()

    def split(self, say: Say) -> list[Say]:
        """Sentences to play back to back: each but the last renders with its pause after it."""
        if say.kind == "reply" or say.tone != "plain":
            return [say]
        *others, last = script.sentences(say.text)
        return [replace(say, text=text) for text in [*(f"{other} " for other in others), last]]

    def close(self) -> None:
        with self._changed:
            self._closed = True
            waiting = [*self._replies, *self._lines]
            self._replies.clear()
            self._lines.clear()
            self._changed.notify_all()
        for _, future in waiting:
            future.set_exception(VoiceError("The voice is closed."))
        self._failover.close()
        for thread in self._threads:
            thread.join(1.0)

    def _as_spoken(self, say: Say) -> Say:
        pace = min(max(say.pace * self.pace, _PACES[0]), _PACES[1])
        return replace(say, kind="line", pace=round(pace, 2))

    def _idle_order(self) -> _Order | None:
        if self._held or self._promised or not self._prepared:
            return None
        line = self._as_spoken(self._prepared.popleft())
        return line, self._promised.setdefault(line, _promise())

    def _serve(self, take: Callable[[], _Order | None]) -> None:
        while True:
            with self._changed:
                while not self._closed and (order := take()) is None:
                    self._changed.wait()
                if self._closed:
                    return
            assert order is not None
            self._fill(*order)

    def _fill(self, line: Say, future: Future[Samples]) -> None:
        patience_s = self._patience_s * (1 + len(line.text) // _PATIENCE_CHARS)
        outcome: Samples | VoiceError
        try:
            outcome = self._failover.perform(
                lambda voice: self._renderer.record(voice, line), patience_s
            )
        except VoiceError as fault:
            outcome = fault
        with self._changed:
            del self._promised[line]
            self._changed.notify_all()
        if isinstance(outcome, VoiceError):
            future.set_exception(outcome)
        else:
            future.set_result(outcome)


def _first(orders: deque[_Order]) -> _Order | None:
    return orders.popleft() if orders else None


def _promise() -> Future[Samples]:
    future: Future[Samples] = Future()
    future.set_running_or_notify_cancel()  # callers share it, so none may cancel it
    return future
