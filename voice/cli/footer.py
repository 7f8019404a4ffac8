"""Typed play in a terminal: the talk scrolls, above a footer that stays in view.

The footer lies outside the terminal's scrolling region, so nothing in it reaches the scrollback.
"""

import math
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from rich.console import Console
from rich.rule import Rule
from rich.segment import SegmentLines
from rich.text import Text

from voice.cli.scroll import Scroll, emit
from voice.cli.summary import clock, summary
from voice.protocol.actions import Peek, Show

_TALK_LINES = 3  # that the footer always leaves
_SAVE, _RESTORE, _WHOLE_SCREEN, _ERASE_LINE = "\x1b7", "\x1b8", "\x1b[r", "\x1b[2K"


class Footer(Scroll):
    def __init__(self, console: Console) -> None:
        super().__init__(typed=True)
        self._console = console
        self._shown: dict[str, Show] = {}
        self._card: Peek | None = None
        self._clock = ""
        self._laid_out: tuple[object, list[str]] = (None, [])
        self._state: object = None
        self._drawn: list[str] = []
        self._size = console.size

    def show(self, panel: Show) -> None:
        self._shown = {t: it for t, it in {**self._shown, panel.title: panel}.items() if it.rows}
        self._draw()

    def peek(self, card: int | None, record: Mapping[str, object] | None = None) -> None:
        self._card = None if card is None else Peek(card, record)
        self._draw()

    def status(self, seconds_left: float | None, stopped: bool, level: float | None) -> None:
        self._clock = "" if seconds_left is None else clock(math.ceil(seconds_left), stopped)
        self._draw()

    def remove(self) -> None:
        self._shown, self._card, self._clock = {}, None, ""
        self._draw()

    def _draw(self) -> None:
        size, body = self._console.size, self._body()
        if (state := (self._clock, size, body)) == self._state:
            return
        self._state = state
        rule = Rule(Text(self._clock, "bold"), align="left", style="dim")
        lines = [*self._render(rule), *body] if body or self._clock else []
        lines = lines[: max(size.height - _TALK_LINES, 0)]
        top, codes = size.height - len(lines), ""
        if len(lines) != len(self._drawn) or size != self._size:
            # Erases all below the cursor's line, and scrolls the talk up until the footer fits.
            codes += f"{_SAVE}{_WHOLE_SCREEN}{_RESTORE}\x1b[J" if self._drawn else ""
            if lines:
                codes += "\x1bD" * len(lines) + f"\x1b[{len(lines)}A{_SAVE}\x1b[1;{top}r{_RESTORE}"
            self._drawn = [""] * len(lines)
        for row, (old, new) in enumerate(zip(self._drawn, lines, strict=True), top + 1):
            codes += f"{_SAVE}\x1b[{row};1H{_ERASE_LINE}{new}{_RESTORE}" if new != old else ""
        self._drawn, self._size = lines, size
        emit(sys.stdout, codes)

    def _body(self) -> list[str]:
        """Kept while only the clock moves, since a picture is slow to draw."""
        console = self._console
        if (shown := (self._shown, self._card, console.size)) != self._laid_out[0]:
            lines = summary(console, console.width - 1, self._shown.values(), self._card)
            self._laid_out = shown, self._render(SegmentLines(lines, new_lines=True))
        return self._laid_out[1]

    def _render(self, what: Rule | SegmentLines) -> list[str]:
        with self._console.capture() as drawn:
            self._console.print(what, width=self._console.width - 1)
        return drawn.get().splitlines()


@contextmanager
def open_footer(console: Console) -> Iterator[Footer]:
    footer = Footer(console)
    try:
        yield footer
    finally:
        footer.remove()
