"""A game's panels in as few lines as they can take, and a card that is being peeked at."""

from collections.abc import Iterable

from rich.console import Console
from rich.segment import Segment
from rich.text import Text

from voice.cli.plain_text import plain
from voice.protocol.actions import Peek, Show


def clock(seconds: int, stopped: bool) -> str:
    return f"{seconds // 60}:{seconds % 60:02}{' (stopped)' * stopped}"


def summary(
    console: Console, width: int, panels: Iterable[Show], peek: Peek | None
) -> list[list[Segment]]:
    options = console.options.update_width(width)
    texts = [text for panel in panels for text in _flowed(panel, width, console.encoding)]
    lines = [line for text in texts for line in console.render_lines(text, options, pad=False)]
    if peek is None or peek.card is None:
        return lines
    from voice.games.toi_aider_moi.drawing.picture import picture

    options.size = options.size._replace(height=options.size.height - len(lines) + 2)
    return [*lines, *console.render_lines(picture(peek.card, peek.record), options, pad=False)]


def _flowed(panel: Show, width: int, encoding: str) -> list[Text]:
    """No row is parted from its label."""
    rows = [row for row in panel.rows if row[1]]
    lines = [Text.assemble((plain(f"{panel.title}:", encoding), "dim"))] if rows else []
    for label, value in rows:
        row = Text.assemble((plain(label, encoding), "bold"), " ", plain(value, encoding))
        if lines[-1].cell_len + row.cell_len + 3 > width:
            lines.append(row)
        else:
            lines[-1].append("   ").append(row)
    return lines
