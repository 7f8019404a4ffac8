"""A user's list of secret words, as people really save one."""

from dataclasses import dataclass
from pathlib import Path

from voice.errors import UserError
from voice.storage.lists.documents import Refused
from voice.storage.lists.entries import Notes, Skipped, has_letters, is_date, tidy
from voice.storage.lists.layout import entries
from voice.storage.lists.text_file import read_texts
from voice.words.spelling import normalise

MOST_WORDS = 10_000
_LONGEST_WORDS, _LONGEST_LETTERS = 4, 40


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
    notes, seen = Notes(), set()
    words: dict[str, str] = {}
    texts = [text for text in read_texts(path, notes) if text.strip()]
    if len(texts) > 1:
        notes.doubts.append(f"Read {len(texts)} sheets. To leave one out, hide it.")
    for entry in (entry for text in texts for entry in entries(text, notes)):
        if entry in seen:
            continue
        seen.add(entry)
        word = tidy(entry)
        if fault := _fault(word, entry):
            notes.skip(entry, fault)
        else:
            words.setdefault(normalise(word) or word, word)
        if len(words) > MOST_WORDS or len(seen) > 3 * MOST_WORDS:
            raise Refused(f"is too long. The limit is {MOST_WORDS:,} words.")
    if not words:
        raise Refused("has no words in it. Put one on each line.")
    skipped, doubts = dict.fromkeys(notes.skipped), dict.fromkeys(notes.doubts)
    return WordList(tuple(words.values()), tuple(skipped), tuple(doubts))


def _fault(word: str, entry: str) -> str | None:
    if not has_letters(word):
        return "it has no letters"
    if len(word.split()) > _LONGEST_WORDS or len(word) > _LONGEST_LETTERS:
        return "it is too long to guess"
    if not word.isalpha() and not all(c.isalnum() or c in " '-.&" for c in word):
        return "it has signs that cannot be spoken"
    return "a date" if " " in entry and is_date(entry) else None
