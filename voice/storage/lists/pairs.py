"""Finds the words in lines such as "Food: pizza" and "kite - it flies"."""

import re
from collections.abc import Iterator

from voice.storage.lists.documents import Refused
from voice.storage.lists.entries import (
    EXPLANATION,
    PAIR,
    SAMPLE,
    Notes,
    are_categories,
    is_group,
    is_name,
    is_one_of,
    is_thing,
    items,
    mostly,
    terms,
)


def sides(cells: list[tuple[int, str]], notes: Notes) -> Iterator[tuple[str, bool]]:
    """Of each pair, the side to play, and whether it follows a label."""
    pairs: dict[bool, list[tuple[int, str, str]]] = {True: [], False: []}
    for number, cell in cells:
        if (pair := _pair(cell)) and not _is_known_label(pair[0], pair[1]):
            pairs[pair[1]].append((number, pair[0], pair[2]))
    after = {colon: _words_follow(found, colon, notes) for colon, found in pairs.items() if found}
    for _, cell in cells:
        if not (pair := _pair(cell)):
            yield cell, False
            continue
        left, colon, right = pair
        if colon and _is_detail(left):
            notes.skip(cell, "a heading")
        elif _is_known_label(left, colon) or after[colon]:
            notes.skip(left, "a label")
            yield right, True
        else:
            notes.skip(right, EXPLANATION)
            yield left, False


def _pair(cell: str) -> tuple[str, bool, str] | None:
    """Its left side, whether a colon follows that, and its right side."""
    mark = PAIR.search(cell)
    return mark and (cell[: mark.start()], ":" in mark[0], cell[mark.end() :])


def _is_detail(label: str) -> bool:
    return is_one_of(label, terms().details | {"name"})


def _is_known_label(left: str, colon: bool) -> bool:
    return colon and (
        is_group(left) or _is_detail(left) or is_one_of(left, frozenset().union(*terms().wanted))
    )


def _words_follow(pairs: list[tuple[int, str, str]], colon: bool, notes: Notes) -> bool:
    """Whether the words are on the right. All lines with the same mark are read alike."""
    number = pairs[0][0]
    lefts = [left for _, left, _ in pairs[:SAMPLE]]
    rights = [right for _, _, right in pairs[:SAMPLE]]
    remedy = "Please keep only the words to play, one on each line."
    two_ways = Refused(
        f"can be read in two ways: on line {number}, the word may stand before the "
        f"{'colon' if colon else 'dash'} or after it. {remedy}"
    )
    if mostly(is_group, lefts):
        return True
    if not mostly(lambda text: mostly(is_thing, items(text, run=True)), rights):
        short = mostly(lambda text: len(items(text)[0].split()) < 3, rights)
        if short and mostly(is_name, lefts) and len(pairs) > 1:
            raise two_ways
        return False
    if not mostly(is_thing, lefts):
        return True
    if are_categories(rights) or mostly(re.compile("(?i)an? [^,]*$").match, rights):
        return False
    if are_categories(lefts) or mostly(lambda text: len(items(text, run=True)) > 1, rights):
        return True
    if not colon:
        raise two_ways
    notes.doubts.append(
        f"On line {number}, the word after the colon was read. If the one before it is meant, "
        "put the other in brackets."
    )
    return True
