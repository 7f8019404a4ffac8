"""A game as scrolling lines, for a pipe or a terminal that can do no more."""

import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from typing import TextIO

from voice.cli.plain_text import encodable, plain
from voice.host.ports import View
from voice.protocol.actions import Cue, Say, Show


class Scroll(View):
    """The host's lines on standard output, one to a line, and notes on standard error."""

    def __init__(self, typed: bool) -> None:
        self._typed = typed
        self._terminal = is_terminal(sys.stdout)
        self._voice = 0
        self._panels: dict[str, Show] = {}

    def heard(self, text: str) -> None:
        if not self._typed:
            _write(sys.stdout, f"> {text}")

    def said(self, say: Say) -> None:
        # Teams tell their hosts apart by voice. A pipe's lines stay bare, so it gets a note.
        if not self._terminal and say.voice != self._voice:
            self._voice = say.voice
            self.note("(second voice)" if say.voice else "(first voice)")
        second = self._terminal and say.voice
        _write(sys.stdout, f"(second voice) {say.text}" if second else say.text)

    def cued(self, cue: Cue) -> None:
        _write(sys.stdout, f"[{cue.name}]")

    def note(self, text: str) -> None:
        for line in text.splitlines():
            _write(sys.stderr, line)

    def show(self, panel: Show) -> None:
        changed = panel != self._panels.get(panel.title)
        self._panels[panel.title] = panel
        rows = [f"{label}: {value}" for label, value in panel.rows if value]
        if self._terminal and changed and rows:
            _write(sys.stdout, f"    ({panel.title}) {' | '.join(rows)}")

    def peek(self, card: int | None, record: Mapping[str, object] | None = None) -> None:
        if card is None or sys.stdout is None:
            return
        from rich.console import Console

        from voice.games.toi_aider_moi.drawing.picture import picture

        console = Console()
        with console.capture() as drawn:
            console.print(picture(card, record))
        emit(sys.stdout, drawn.get())


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and not stream.closed and stream.isatty()


def _write(stream: TextIO | None, line: str) -> None:
    if stream is not None:
        emit(stream, plain(line) + "\n")


def emit(stream: TextIO, text: str) -> None:
    try:
        stream.write(encodable(text, stream.encoding))
        stream.flush()
    except (OSError, ValueError):
        # Nobody is reading. Python flushes again as it exits, so that must go nowhere too.
        with suppress(OSError, ValueError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), stream.fileno())
