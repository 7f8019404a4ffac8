"""A construction card as a picture in the terminal."""

from collections.abc import Mapping

from rich.color import Color
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.style import Style
from rich.table import Table
from rich.text import Text

from voice.games.toi_aider_moi.box import box, find_card
from voice.games.toi_aider_moi.drawing.polygons import Face, draw, paints_of, rasterise
from voice.games.toi_aider_moi.rules.deck import Card
from voice.games.toi_aider_moi.rules.describe import Describer
from voice.games.toi_aider_moi.rules.lexicon import actions_of
from voice.games.toi_aider_moi.rules.record import read_record
from voice.games.toi_aider_moi.rules.toy_box import ToyBox

_MOST_LINES = 22
_OTHER_LINES = 8  # what the rest of the view needs of the screen


def picture(card: int, record: Mapping[str, object] | None = None) -> RenderableType:
    """The construction beside its description, which alone serves a terminal with no colour."""
    toys = read_record(record).toys
    return _Picture(find_card(card, toys), toys)


class _Picture:
    def __init__(self, card: Card, toys: ToyBox) -> None:
        self._card, self._words = card, Describer(box().block_words, actions_of(card.level), toys)
        self._faces = draw(card.construction, paints_of(toys))

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        card = self._card
        title = Text(f"Card {card.number}  {card.name}".rstrip(), "bold")
        words = title.copy()
        for line in self._words.whole(card.construction):
            words.append(f"\n{line}", "not bold")
        if console.color_system is None or console.no_color or options.ascii_only:
            yield words
            return
        lines = max(min(_MOST_LINES, options.size.height - _OTHER_LINES), 8)
        grid = Table.grid(padding=(0, 2))
        pixels = rasterise(self._faces, max(options.max_width * 11 // 20, 8), 2 * lines)
        grid.add_column(width=len(pixels[0]), no_wrap=True)
        if len(words.wrap(console, max(options.max_width - len(pixels[0]) - 2, 1))) > lines:
            words = title.append("\nFor the words, say: read my card.", "not bold")
        grid.add_row(_half_blocks(pixels), words)
        yield grid


def _half_blocks(pixels: list[list[Face | None]]) -> Text:
    """Two pixels to a character."""
    rows = [[_colour(face) for face in row] for row in pixels]
    if len(rows) % 2:
        rows.insert(0, [None] * len(rows[0]))
    lines = []
    for upper_row, lower_row in zip(rows[::2], rows[1::2], strict=True):
        line = Text()
        for upper, lower in zip(upper_row, lower_row, strict=True):
            if lower:
                line.append("▄", Style(color=lower, bgcolor=upper))
            else:
                line.append("▀" if upper else " ", Style(color=upper))
        lines.append(line)
    return Text("\n").join(lines)


def _colour(face: Face | None) -> Color | None:
    if face is None:
        return None
    red, green, blue = (255 * part for part in face.colour)
    return Color.from_rgb(red, green, blue)
