"""Tells the titles and headings of a list from its words."""

import re
from itertools import pairwise

from voice.storage.lists.entries import (
    PAIR,
    SAMPLE,
    Notes,
    is_date,
    is_group,
    is_one_of,
    is_thing,
    items,
    style_of,
    terms,
    tidy,
    words_of,
)
from voice.storage.lists.rows import Row

_MOST_HEADINGS = 3  # unmarked lines in a row, above a marked one
_LONGEST_TITLE = 20  # words
_LONGEST_INITIALS = 3  # "TV" and "UFO" have their capitals in any list
_ABOUT_THE_LIST = re.compile(
    r"\w \W*(?:words|nouns|vocabulary|list)\b|^(?:list of|words|vocabulary|spellings?) \w"
)
_TITLE = re.compile(r"^(?:my|our) |\b(?:19|20)\d\d\b|\btoastmaster\b|\bfrench toast \w")


def without_headings(rows: list[Row], notes: Notes) -> list[Row]:
    headings = _above_marked(rows) | _capitalised_sections(rows)
    spaced = all(row.opens for row in rows[2:]) and len(rows) > 2
    kept: list[Row] = []
    for row, below in zip(rows, [*rows[1:], None], strict=False):
        heading = row.number in headings
        if not heading and not row.marked and len(row.filled) == 1 and not PAIR.search(row.text):
            first = not kept
            style = style_of(row.text)
            unlike = below is not None and style not in ("lower", style_of(below.text))
            opens = unlike or (row.opens and not spaced)
            set_off = first and below is not None and below.opens and not spaced
            heading = _speaks_of_list(row.text) or (
                below is not None
                and (first or opens)
                and _is_heading(row.text, rows, first=first, set_off=set_off)
            )
            if first and (set_off or _unlike_the_rest(row, rows)):
                _tell_doubt(row, heading, notes)
        if heading:
            notes.skip(row.text, "a heading")
        else:
            kept.append(row)
    return kept


def _tell_doubt(first: Row, heading: bool, notes: Notes) -> None:
    """A noun may be a title, and a phone gives the first word of any list a capital."""
    line = f"Line {first.number} was read as"
    if not heading:
        notes.doubts.append(f"{line} a word. If it is a title, put # before it.")
    elif is_thing(first.text) and not (is_group(first.text) or _is_header(first.text)):
        notes.doubts.append(f"{line} a title. If it is a word to play, move it down the list.")


def _above_marked(rows: list[Row]) -> set[int]:
    """Where the words have bullets or numbers, the lines above them that have none."""
    if 3 * sum(row.marked for row in rows) < len(rows):
        return set()
    found: set[int] = set()
    run: list[Row] = []
    for row in rows:
        if row.marked and len(run) <= _MOST_HEADINGS:
            # A tick or a picture before a word is its own kind of bullet.
            plain = (above for above in run if above.text[0].isascii() or above.text[0].isalpha())
            found.update(above.number for above in plain if len(items(above.text)) == 1)
        if row.marked:
            run = []
        else:
            run.append(row)
    return found


def _capitalised_sections(rows: list[Row]) -> set[int]:
    """The first lines of several sections, if they alone are written with their capitals."""
    heads = [row for row, below in pairwise(rows) if row.opens and not below.opens]
    if len(heads) < 2 or any(len(row.filled) > 1 or PAIR.search(row.text) for row in heads):
        return set()
    cases = {style_of(row.text) for row in heads}
    others = {style_of(row.text) for row in rows if not row.opens}
    alone = len(cases) == len(others) == 1 and cases != others
    return {row.number for row in heads} if alone and "lower" not in cases else set()


def _unlike_the_rest(first: Row, rows: list[Row]) -> bool:
    """It alone has its capitals, or it alone is not a run of words."""
    rest = [row.text for row in rows[:SAMPLE] if row.number > first.number]
    alone = style_of(first.text) not in {"lower", *map(style_of, rest)}
    runs = all(len(items(text)) > 1 for text in rest)
    return bool(rest) and len(items(first.text)) == 1 and (alone or runs)


def _speaks_of_list(text: str) -> bool:
    if not 0 < text.count(" ") < _LONGEST_TITLE or len(items(text)) > 1:
        return False
    return is_date(text) or (bool(_ABOUT_THE_LIST.search(text.lower())) and not is_thing(text))


def _is_header(text: str) -> bool:
    known = terms()
    return is_one_of(text, known.details.union(known.unsure, *known.wanted) - known.also_words)


def _is_heading(text: str, rows: list[Row], *, first: bool, set_off: bool) -> bool:
    """For a line that opens the file or a section, or is written unlike the next."""
    if len(items(text)) > 1:
        return False
    if is_group(text) or is_one_of(text, terms().wanted[1]):
        return True
    if not first:
        return False
    if _is_header(text):
        return True
    known, words = terms(), words_of(text)
    titled = bool(words) and words[-1] in known.titles
    if is_thing(text):
        style, below = style_of(text), [row for row in rows[:SAMPLE] if row.text != text]
        alone = style not in {"lower", *(style_of(row.text) for row in below)}
        on_top = rows[0].number == 1 and rows[0].text == text and style != "lower"
        one_gap = on_top and len(below) > 2 and sum(row.opens for row in below) == 1
        loud = alone and style != "capital" and len(text) > _LONGEST_INITIALS
        return loud or (set_off and (titled or alone or one_gap))
    # "Farm animals" is a title, and "cuddly toy" is a thing.
    grouped = bool(words) and words[-1] in known.groups and tidy(text).endswith("s")
    return set_off or titled or grouped or bool(_TITLE.search(text.lower()))
