"""A user's list of secret words, as people really save one. docs/own-words.md has the rules."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from voice.errors import UserError
from voice.storage.lists import things
from voice.storage.lists.columns import cells_to_play, sides_to_play
from voice.storage.lists.notes import MOST_WORDS, TOO_LONG, Notes, Refused, Skipped
from voice.storage.lists.rows import PAIR, read_rows
from voice.storage.lists.text_file import read_texts
from voice.storage.lists.things import Sort, has_letters, is_noun, items, mostly, sort_of
from voice.words.spelling import normalise

_LONGEST_WORDS, _LONGEST_LETTERS = 4, 40
_FULL_STOP = re.compile(r"(?i)(?<=[a-z]{3})(?<!mrs)[.!?] ")


@dataclass(frozen=True)
class WordList:
    words: tuple[str, ...]  # lower case, each once, in the file's order
    skipped: tuple[Skipped, ...] = ()
    doubts: tuple[str, ...] = ()  # where it could have been read in another way


def read_word_list(path: Path) -> WordList:
    """Raises UserError, naming the file, if it gives no word or can be read in two ways."""
    try:
        return _read(path)
    except Refused as error:
        raise UserError(f"The word list {path} {error}") from error


def _read(path: Path) -> WordList:
    notes = Notes()
    texts = [text for text in read_texts(path, notes) if text.strip()]
    if len(texts) > 1:
        notes.doubts.append(f"Read {len(texts)} sheets. To leave one out, hide it.")
    entries = [*dict.fromkeys(entry for text in texts for entry in _entries(text, notes))]
    words: dict[str, str] = {}
    for count, entry in enumerate(entries):
        if fault := _fault(word := things.tidy(entry), entry):
            notes.skip(entry, fault)
        else:
            words.setdefault(normalise(word) or word, word)
        if len(words) > MOST_WORDS or count > 3 * MOST_WORDS:
            raise Refused(TOO_LONG)
    if things.are_foreign(entries):
        raise Refused(
            "seems to be in another language: the host knows only English, and most of these "
            "words are not in its dictionary. Please write them in English, or check the spelling."
        )
    if not words:
        raise Refused(notes.why_empty)
    skipped, doubts = dict.fromkeys(notes.skipped), dict.fromkeys(notes.doubts)
    return WordList(tuple(words.values()), tuple(skipped), tuple(doubts))


def _entries(text: str, notes: Notes) -> Iterator[str]:
    cells = _parted_by_spaces(cells_to_play(read_rows(text, notes), notes))
    for cell, labelled in sides_to_play(cells, notes):
        parts = [it for text in _FULL_STOP.split(cell) for it in items(text, run=labelled)]
        talk = [part for part in parts if sort_of(part) is Sort.TALK] if parts[1:] else []
        stopped = "," in cell and cell[-1] in ".!?"  # "Children, learn these." has no things in it
        if any(" " in part for part in talk) and 2 * len(talk) + stopped > len(parts):
            notes.skip(cell, "a sentence")
        else:
            yield from parts


def _parted_by_spaces(cells: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """As they are, unless each is several nouns with only spaces between them."""
    for _, cell in cells:
        words = cell.split()
        parted = items(cell)[1:] or PAIR.search(cell) or is_noun(cell)
        if parted or not words[2:] or not mostly(is_noun, words, 0.5 if words[4:] else 1):
            return cells
    pairs = [" ".join(it) for _, cell in cells for it in pairwise(cell.split())][: things.SAMPLE]
    if any(is_noun(pair) and " " in things.tidy(pair) for pair in pairs):
        raise Refused(
            "can be read in two ways: it has only spaces between its words, and some of them "
            "may belong together. Please put commas between them, or one on each line."
        )
    small = things.terms("joiner")
    return [(line, it) for line, cell in cells for it in cell.split() if it.lower() not in small]


def _fault(word: str, entry: str) -> str | None:
    if not has_letters(word):
        return "it has no letters"
    if len(word.split()) > _LONGEST_WORDS or len(word) > _LONGEST_LETTERS:
        return "it is too long to guess"
    if not word.isalpha() and not all(c.isalnum() or c in " '-.&" for c in word):
        return "it has signs that cannot be spoken"
    return "a date" if " " in entry and things.is_date(entry) else None
