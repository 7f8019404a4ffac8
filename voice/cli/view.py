"""Picks the view of a game: a board aloud, a footer when typed, or else bare lines."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from voice.cli.scroll import Scroll, is_terminal
from voice.host.ports import View


@contextmanager
def open_view(typed: bool) -> Iterator[View]:
    if not is_terminal(sys.stdout) or os.environ.get("TERM") == "dumb":
        yield Scroll(typed)
        return
    from rich.console import Console

    from voice.cli.board import open_board
    from voice.cli.footer import open_footer

    console = Console(markup=False, emoji=False, highlight=False)
    if typed and console.legacy_windows:  # it has no scrolling regions
        yield Scroll(typed)
        return
    with open_footer(console) if typed else open_board(console) as view:
        yield view
