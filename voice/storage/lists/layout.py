"""Finds the entries of a list in its text, by the rules of docs/own-words.md."""

from collections.abc import Iterator
from itertools import pairwise

from voice.storage.lists import tables
from voice.storage.lists.documents import Refused
from voice.storage.lists.entries import (
    PAIR,
    SAMPLE,
    Notes,
    has_letters,
    is_thing,
    items,
    mostly,
)
from voice.storage.lists.headings import without_headings
from voice.storage.lists.pairs import sides
from voice.storage.lists.rows import read_rows


def entries(text: str, notes: Notes) -> Iterator[str]:
    """In the order of the file. Raises Refused if it can be read in two ways."""
    rows = read_rows(text, notes)
    if (place := tables.find_header(rows)) is not None:
        for title in rows[:place]:
            notes.skip(title.text, "a heading")
        cells = tables.read_table(rows[place], rows[place + 1 :], notes)
    elif tables.is_grid(rows := without_headings(rows, notes)):
        cells = tables.read_table(None, rows, notes)
    else:
        cells = [(row.number, row.text) for row in rows]
    if all(_is_spaced_out(cell) for _, cell in cells):
        yield from (word for _, cell in cells for word in _between_spaces(cell))
        return
    for cell, labelled in sides(cells, notes):
        yield from items(cell, run=labelled)


def _is_spaced_out(text: str) -> bool:
    """Whether it is several nouns with only spaces between them."""
    words = text.split()
    if len(words) < 3 or len(items(text)) > 1 or PAIR.search(text) or is_thing(text):
        return False
    return mostly(is_thing, words) if len(words) > 4 else all(map(is_thing, words))


def _between_spaces(text: str) -> list[str]:
    words = [word for word in text.split() if has_letters(word)]
    if any(is_thing(f"{one} {other}") for one, other in pairwise(words[:SAMPLE])):
        raise Refused(
            "can be read in two ways: it has only spaces between its words, and some of them "
            "may belong together. Please put commas between them, or one on each line."
        )
    return [word for word in words if word.lower() not in ("a", "an", "the", "and")]
