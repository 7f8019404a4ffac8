"""One entry of a list: the word in it, and whether it names a thing, a person or the list."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Literal

from voice.data import Schema, grammar, read_toml
from voice.words.dictionary import Entry, lookup
from voice.words.english import WordSet
from voice.words.spelling import normalise, singular

EXPLANATION = "an explanation"  # which would give its word away
SAMPLE = 200  # entries from which a layout is judged
# Between a label and its words, or a word and its explanation.
PAIR = re.compile(r" [-=#\u2013\u2014]+ |: |(?<=[^\W\d]{2}):(?=[^\W\d])|\u2014")

_REMARK = re.compile(r" ?[(\[][^()\[\]]*[)\]]\W*$")
_WRAPPING = " \"'`*_.!?,;:[]{}()\u2018\u2019\u201c\u201d\u00ab\u00bb\u2026"
_AMOUNT = re.compile(r"^\d[\d./]* ?(?:[x\u00d7]|[km]?g|[mc]?l|lbs?|oz) (?:of )?| [x\u00d7] ?\d+$")
_COUNT = re.compile(r"^\d+ (?=\S)")
_BETWEEN_ITEMS = re.compile(r"[,;|\t]| [/\u2022\u00b7] ")
_AND = re.compile(r"(?:^| )(?:and|or|&) ", re.IGNORECASE)


class _Terms(Schema):
    version: Literal[1]
    wanted: tuple[WordSet, ...]
    details: WordSet
    owners: WordSet
    unsure: WordSet
    also_words: WordSet
    groups: WordSet
    titles: WordSet
    periods: WordSet
    family: WordSet


@cache
def terms() -> _Terms:
    return read_toml(grammar("lists.toml"), _Terms)


@dataclass(frozen=True)
class Skipped:
    text: str
    reason: str


@dataclass
class Notes:
    """What the reader has to tell. A doubt quotes no word, since any may be the secret."""

    skipped: list[Skipped] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)

    def skip(self, text: str, reason: str) -> None:
        self.skipped.append(Skipped(text, reason))


@lru_cache(maxsize=4 * SAMPLE)
def tidy(entry: str) -> str:
    """Takes off quotes, emphasis, pictures, an amount, an article and a remark in brackets."""
    entry = entry[:200]
    if entry.isalpha():  # as most are, and a list may have thousands
        return entry.lower()
    if not entry.isascii():
        entry = "".join(c for c in entry if not _is_picture(c))
    word = (_REMARK.sub("", entry.strip()) or entry).strip(_WRAPPING).replace("\u2019", "'")
    word = _AMOUNT.sub("", " ".join(word.replace("_", " ").lower().split()))
    # The number of "2 lemons" is an amount, and that of "7 up" is not.
    if (count := _COUNT.match(word)) and _is_noun(word.rpartition(" ")[2]):
        word = word if lookup(word) else word[count.end() :]
    return re.sub(r"^(an?|the) (?=\w\w)", "", word)


def items(text: str, *, run: bool = False) -> list[str]:
    """The parts of "a, b and c". With no comma, "and" parts them only in a known `run`."""
    if text.isalpha():
        return [text]
    parts = _BETWEEN_ITEMS.split(text)
    *first, last = [part.strip() for part in parts if part.strip()] or [""]
    if (first or run) and not _entry(tidy(last)):
        return [*first, *filter(None, _AND.split(last, 1))]
    return [*first, last]


def words_of(text: str) -> list[str]:
    """As the terms are written: plain, and in the singular."""
    return [singular(word) for word in normalise(tidy(text)).split()]


def is_one_of(text: str, listed: frozenset[str]) -> bool:
    return tidy(text) in listed or singular(tidy(text)) in listed


def is_group(text: str) -> bool:
    return is_one_of(text, terms().groups) or is_date(text)


def is_date(text: str) -> bool:
    words = normalise(text[:200]).split()
    named = [word for word in words if not word[0].isdigit()]
    return 0 < len(named) < len(words) and terms().periods.issuperset(named)


def is_thing(text: str) -> bool:
    """Whether the dictionary has it as a common noun."""
    return _is_noun(tidy(text)) and not is_one_of(text, terms().family)


def is_name(text: str) -> bool:
    entry = lookup(first := tidy(text).partition(" ")[0])
    return first in terms().family or (first.isalpha() and (entry is None or entry.proper))


def kind_of(text: str) -> str:
    entry = _entry(tidy(text))
    return entry.kind if entry else ""


def style_of(text: str) -> str:
    if text.startswith(("**", "__", "[")):
        return "emphasised"
    letters = text if text.isalpha() else "".join(filter(str.isalpha, text[:40]))
    return "upper" if letters.isupper() else "capital" if letters[:1].isupper() else "lower"


def has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def mostly(test: Callable[[str], object], texts: Sequence[str]) -> bool:
    """At least half of them pass."""
    sample = texts[:SAMPLE]
    return bool(sample) and 2 * sum(bool(test(text)) for text in sample) >= len(sample)


def are_categories(texts: Sequence[str]) -> bool:
    """They name groups, or keep recurring."""
    sample = [tidy(text) for text in texts[:SAMPLE]]
    return mostly(is_group, sample) or len(set(sample)) < 0.7 * len(sample)


def _is_picture(character: str) -> bool:
    # The sign of a letter that was lost must stay, or "caf" would pass for a word.
    return unicodedata.category(character) in ("So", "Sk", "Mn") and character != "\ufffd"


def _entry(word: str) -> Entry | None:
    return lookup(word) or lookup(singular(word))


def _is_noun(word: str) -> bool:
    entry = _entry(word)
    return entry is not None and entry.noun_share >= 0.25 and not entry.proper
