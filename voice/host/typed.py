"""The loop of typed play: lines are the speech."""

import math
import sys
import threading
import time
from collections.abc import Iterable
from queue import Empty, SimpleQueue

from voice.host.host import Host
from voice.protocol.common import Unclear
from voice.understanding.understand import match_typed

_LONGEST_WAIT_S = 86_400.0
_BEAT_S = 0.1


def play_piped(host: Host, lines: Iterable[str]) -> None:
    """Time passes only by `/wait SECONDS`."""
    host.start()
    pending = iter(lines)
    while not host.finished and (line := next(pending, None)) is not None:
        _obey(host, line)
        _show_clock(host)
    host.leave()


def play_at_keyboard(host: Host) -> None:
    """Time passes by itself."""
    typed: SimpleQueue[str | None] = SimpleQueue()

    def read() -> None:
        # Unbuffered: a thread that holds the buffer's lock would abort the interpreter's exit.
        with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as keyboard:
            for line in keyboard:
                typed.put(line.decode(sys.stdin.encoding, "replace"))
        typed.put(None)

    threading.Thread(target=read, daemon=True).start()
    host.start()
    then = time.monotonic()
    while not host.finished:
        try:
            line = typed.get(timeout=_BEAT_S)
        except Empty:
            line = ""
        now = time.monotonic()
        host.advance(now - then)
        then = now
        if line is None:
            host.leave()
        else:
            _obey(host, line)
        _show_clock(host)


def _show_clock(host: Host) -> None:
    host.view.status(host.stage.timer.seconds_left, host.stage.clock_stopped, None)


def _obey(host: Host, line: str) -> None:
    words = line.split()
    if not words:
        return
    if words[0].startswith("/"):
        _wait(host, words)
        return
    now_s, events = host.stage.now_s, match_typed(line, host.listen)
    meant = host.hear(events, now_s, now_s)
    if not (host.finished or (meant and events[0].intent != Unclear())):
        way_out = '"carry on"' if host.stage.paused else '"help"'
        host.view.note(f"(No answer to that just now. Try {way_out}.)")
    host.advance(0)


def _wait(host: Host, words: list[str]) -> None:
    try:
        seconds = float(words[1]) if words[0].lower() == "/wait" and len(words) == 2 else math.nan
    except ValueError:
        seconds = math.nan
    if 0 <= seconds <= _LONGEST_WAIT_S:
        host.advance(seconds)
    else:
        host.view.note(f"The only / command is /wait SECONDS, from 0 to {_LONGEST_WAIT_S:.0f}.")
