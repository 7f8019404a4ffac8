"""Finds the word in an entry of a list, and asks the dictionary whether it names a thing."""

import re
from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import cache, lru_cache
from typing import Literal

from voice.data import Schema, grammar, read_toml
from voice.words.dictionary import Entry, lookup
from voice.words.english import PhraseSet
from voice.words.first_names import first_names
from voice.words.noun_phrases import is_content
from voice.words.spelling import normalise, singular
from voice.words.tokens import spell_digits

SAMPLE = 200  # entries from which a list is judged
PICTURE = "[\u2190-\u2bff\U0001f000-\U0001faff\ufe0f\u20e3\ue000-\uf8ff]"
_FAMILIAR_ZIPF = 2.8  # the dictionary's rarer names are as often words of other languages
_WRAPPING = " \"'`*_.!?,;:[]{}()\u2018\u2019\u201c\u201d\u00ab\u00bb\u2026"
_REMARK = re.compile(rf"(?<=\S) *[(\[][^()\[\]]*[)\]]|{PICTURE}")
_LEAD = re.compile(r"^(?:\w (?:is )?for |and |or |& )?(?:(?:an?|the|some) (?=\w\w))?| please$")
_AMOUNT = r"^{n} ?{unit} (?:of )?|^x?{n} |^{unit} of | (?:[x\u00d7$£€] ?)?{n} ?{unit}?$"
_BETWEEN = re.compile(rf"[,;|\t\u2022\u00b7]|(?<!\d)/|/(?!\d)| \d+[.)] ?(?=[^\W\d])|{PICTURE}")


class Sort(Enum):
    NOUN = auto()  # or a set phrase, in the dictionary: "kite", "fish and chips"
    PHRASE = auto()  # of its words, for something that can be touched: "rubber duck"
    NOTION = auto()  # the same, for anything else: "Toy Story", but also "Summer Fun"
    NAME = auto()  # "Lego", "Rosa"
    UNKNOWN = auto()  # "elefantt", "le chat"
    TALK = auto()  # "happy", "see you soon"


class _Terms(Schema):
    version: Literal[1]
    terms: dict[str, PhraseSet]


@cache
def terms(keys: str) -> frozenset[str]:
    """The words under these keys of lists.toml."""
    table = read_toml(grammar("lists.toml"), _Terms).terms
    return frozenset(word for key in keys.split() for word in table[key])


@lru_cache(maxsize=8 * SAMPLE)
def tidy(entry: str) -> str:
    """Takes off quotes, emphasis, pictures, an amount, an article and remarks in brackets."""
    if entry.isalpha():  # as most are, and a list may have thousands
        return entry[:200].lower()
    word = _REMARK.sub(" ", entry[:200].strip()).strip(_WRAPPING).replace("\u2019", "'")
    word = _LEAD.sub("", " ".join(word.replace("_", " ").lower().split()))
    unit = f"(?:(?:{'|'.join(terms('unit'))}|\u00d7)(?:e?s)?)"
    bare = re.sub(_AMOUNT.format(n=r"\d[\d./\u2044]*", unit=unit), "", word)
    # The number of "2 lemons" is an amount, and those of "8 ball" and "7 up" are not.
    return bare if bare != word and is_content(bare) and not _entry(word) else word


def items(text: str, *, run: bool = False) -> list[str]:
    """The parts of "a, b and c". With no comma, "and" parts them only in a known `run`."""
    *first, last = [part.strip() for part in _BETWEEN.split(text) if part.strip()] or [""]
    if (first or run) and not _entry(tidy(last)):
        return [*first, *re.split("(?i)(?<=.) (?:and|or|&) ", last, maxsplit=1)]
    return [*first, last]


@lru_cache(maxsize=8 * SAMPLE)
def sort_of(text: str) -> Sort:
    word = tidy(text)
    parts, entry = normalise(word).split(), _entry(word)
    if len(word.encode()) < 2 or not has_letters(word) or " ".join(parts) in terms("chatter"):
        return Sort.TALK
    if entry and entry.defined and (entry.proper or _is_noun(entry)):
        return Sort.NAME if entry.proper else Sort.NOUN
    if parts[1:]:
        return Sort.UNKNOWN if parts[0] in terms("foreign") else _sort_of_phrase(parts)
    if not is_content(word) or (entry.defined if entry else re.search(r"\d", word)):
        return Sort.TALK
    return Sort.NAME if entry and entry.zipf >= _FAMILIAR_ZIPF else Sort.UNKNOWN


def _sort_of_phrase(parts: list[str]) -> Sort:
    """A phrase names a thing if it ends in a noun, and has nothing of a sentence."""
    words = [parts[0], *(it for it in parts[1:-1] if it not in terms("joiner")), parts[-1]]
    clause = words != parts and (len(words) > 2 or words[-1] in terms("period"))
    if clause or len(words) > 4 or not all(map(is_content, words)):
        return Sort.TALK
    spoken = spell_digits(" ".join(word.removesuffix("'s") for word in words)).split()
    if len(entries := [*filter(None, map(_entry, spoken))]) < len(spoken):
        return Sort.UNKNOWN
    first, last = entries[0], entries[-1]
    verb = first.verb_share > 0.85 and not first.word.endswith(("ing", "ed", "en"))
    order = first.word in terms("order") or (verb and not is_person(first.word))
    if order or not (_is_noun(last) or last.proper or not last.defined):
        return Sort.TALK
    return Sort.PHRASE if last.concrete else Sort.NOTION


def is_noun(text: str) -> bool:
    return sort_of(text) is Sort.NOUN


def is_thing(text: str) -> bool:
    return sort_of(text) in (Sort.NOUN, Sort.PHRASE)


def is_person(text: str) -> bool:
    first = normalise(tidy(text)).partition(" ")[0].removesuffix("'s")
    return first in terms("person") or first in first_names()


def are_foreign(texts: Sequence[str], share: float = 0.55) -> bool:
    """That share of them is not English, with some sign that they are no mere misspellings."""
    sample = [tidy(text) for text in texts[:SAMPLE] if sort_of(text) is not Sort.TALK]
    unknown = [word for word in sample if sort_of(word) is Sort.UNKNOWN]
    articles = terms("foreign") & {re.split("[ ']", word)[0] for word in unknown}
    signs = bool(articles) or any(lookup(word) or not word.isascii() for word in unknown)
    return len(unknown) >= max(2, share * len(sample)) and (signs or not any(map(is_noun, sample)))


def is_term(text: str, keys: str) -> bool:
    return tidy(text) in terms(keys) or singular(tidy(text)) in terms(keys)


def ends_in(text: str, keys: str) -> bool:
    """Its last word is such a term: "Chosen by" ends in "by", but "credit card" is one noun."""
    words = [word for word in normalise(tidy(text)).split() if not word.isdigit()]
    return bool(words) and is_term(words[-1], keys) and not (words[1:] and is_noun(text))


def is_date(text: str) -> bool:
    words = normalise(text[:200]).split()
    named = [word for word in words if not word[0].isdigit()]
    return 0 < len(named) < len(words) and terms("period").issuperset(named)


def is_plural(text: str) -> bool:
    return tidy(text).endswith("s") and not singular(tidy(text)).endswith("s")


def kind_of(text: str) -> str:
    return entry.kind if (entry := _entry(tidy(text))) else ""


def has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def mostly(test: Callable[[str], object], texts: Sequence[str], share: float = 0.5) -> bool:
    passed = [bool(test(text)) for text in texts[:SAMPLE]]
    return bool(passed) and sum(passed) >= share * len(passed)


def _entry(word: str) -> Entry | None:
    return lookup(word) or lookup(singular(word)) or lookup(spell_digits(word))


def _is_noun(entry: Entry) -> bool:
    return entry.concrete or (entry.noun_share >= 0.1 and entry.adjective_share < 0.7)
