"""The live board: the clock, the microphone, a game's panels and the latest captions."""

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from threading import Event, Thread

from rich.columns import Columns
from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.panel import Panel
from rich.segment import Segment, SegmentLines
from rich.table import Table
from rich.text import Text

from voice.cli.plain_text import plain
from voice.cli.summary import summary
from voice.host.ports import View
from voice.protocol.actions import Cue, Peek, Say, Show

REDRAW_S = 0.25
_CAPTIONS = 8
_METER_CELLS = 12
_MOST_ROWS = 7  # a longer panel, such as the lexicon, is folded into columns
_WIDEST = 100
_OTHER_LINES = 4  # for the clock and some captions


class Board(View):
    """The host's calls only swap values. Another thread draws them, so the loop never waits."""

    def __init__(self, console: Console) -> None:
        self._console = console
        self._panels: dict[str, Show] = {}
        self._captions: tuple[tuple[str, str], ...] = ()  # (text, style)
        self._notes: list[str] = []
        self._card: Peek | None = None
        self._clock: tuple[float | None, bool] = (None, False)
        self._peak: float | None = None
        self._drawn: object = None
        self._laid_out: tuple[object, list[list[Segment]]] = (None, [])

    def heard(self, text: str) -> None:
        self._caption(f"> {text}", "cyan")

    def said(self, say: Say) -> None:
        self._caption(say.text, "magenta" if say.voice else "")

    def cued(self, cue: Cue) -> None:
        self._caption(f"[{cue.name}]", "dim")

    def note(self, text: str) -> None:
        self._notes.append(text)

    def show(self, panel: Show) -> None:
        panels = {**self._panels, panel.title: panel}
        self._panels = {title: shown for title, shown in panels.items() if shown.rows}

    def peek(self, card: int | None, record: Mapping[str, object] | None = None) -> None:
        self._card = None if card is None else Peek(card, record)

    def status(self, seconds_left: float | None, stopped: bool, level: float | None) -> None:
        self._clock = (seconds_left, stopped)
        self._peak = None if level is None else max(level, self._peak or 0.0)

    def draw(self, live: Live) -> None:
        """Redraws only what would look different."""
        while self._notes:
            for line in self._notes.pop(0).splitlines():
                live.console.print(self._text(line, "yellow"))
        (left_s, stopped), peak = self._clock, self._peak
        self._peak = peak and 0.0
        seconds = None if left_s is None else math.ceil(left_s)
        cells = None if peak is None else round(min(peak, 1.0) * _METER_CELLS)
        size = self._console.size
        state = (seconds, stopped, cells, self._panels, self._captions, self._card, size)
        if state != self._drawn:
            self._drawn = state
            live.update(self._picture(self._top(seconds, stopped, cells)), refresh=True)

    def _caption(self, text: str, style: str) -> None:
        self._captions = (*self._captions, (text, style))[-_CAPTIONS:]

    def _picture(self, top: Text) -> RenderableType:
        console = self._console
        width = min(console.width, _WIDEST)
        middle = self._middle(width)
        lines = [
            line
            for text, style in self._captions
            for line in self._text(text, style).wrap(console, width)
        ]
        room = max(2, console.height - len(middle) - 2)
        return Group(top, SegmentLines(middle, new_lines=True), *lines[-room:])

    def _middle(self, width: int) -> list[list[Segment]]:
        """Kept while only the clock and the meter move, since a picture is slow to draw."""
        console, card, panels = self._console, self._card, self._panels
        if (shown := (card, panels, console.size)) != self._laid_out[0]:
            boxes = Columns([self._panel(panel) for panel in panels.values()])
            lines = console.render_lines(boxes, console.options.update_width(width), pad=False)
            if card is not None or len(lines) > console.height - _OTHER_LINES:
                lines = summary(console, width, panels.values(), card)
            self._laid_out = shown, lines
        return self._laid_out[1]

    def _top(self, seconds: int | None, stopped: bool, cells: int | None) -> Text:
        top = Text.assemble(("Toastmaster", "bold"))
        if cells is not None:
            full, empty = "#." if self._console.options.ascii_only else "\u2588\u00b7"
            top.append("   Microphone ", "dim").append(full * cells, "green")
            top.append(empty * (_METER_CELLS - cells), "dim")
        if seconds is not None:
            urgent = seconds <= 10 and not stopped
            top.append(f"   {seconds // 60}:{seconds % 60:02}", "bold red" if urgent else "bold")
            top.append(" (stopped)" if stopped else "", "dim")
        return top

    def _panel(self, panel: Show) -> Panel:
        folds = math.ceil(len(panel.rows) / _MOST_ROWS)
        height = math.ceil(len(panel.rows) / folds)
        table = Table.grid(padding=(0, 1))
        for _ in range(2 * folds):
            table.add_column(overflow="fold")
        for first in range(height):
            pairs = [(self._text(a, "dim"), self._text(b)) for a, b in panel.rows[first::height]]
            table.add_row(*(cell for pair in pairs for cell in pair))
        title = self._text(panel.title)
        return Panel(table, title=title, title_align="left", border_style="dim", expand=False)

    def _text(self, text: str, style: str = "") -> Text:
        return Text(plain(text, self._console.encoding), style)


@contextmanager
def open_board(console: Console) -> Iterator[Board]:
    if reconfigure := getattr(console.file, "reconfigure", None):
        reconfigure(errors="replace")
    board, closing = Board(console), Event()
    live = Live(console=console, auto_refresh=False, vertical_overflow="crop")

    def keep_drawing() -> None:
        # A terminal that has gone away must not stop a game that is played by ear.
        with suppress(OSError):
            while not closing.wait(REDRAW_S):
                board.draw(live)
            board.peek(None)
            board.draw(live)

    painter = Thread(target=keep_drawing, name="board", daemon=True)
    live.start()
    painter.start()
    try:
        yield board
    finally:
        closing.set()
        painter.join()
        with suppress(OSError):
            live.stop()
