"""The words around what a player means: grammars/en/fillers.toml."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated

from pydantic import BeforeValidator

from voice.data import Schema, grammar, read_toml
from voice.words.english import WordSet
from voice.words.templates import expand, parse

Words = tuple[str, ...]
_LONGEST = 7  # words in a filler


def _expanded(templates: list[str]) -> list[Words]:
    return [words for template in templates for words in expand(parse(template)) if words]


Phrases = Annotated[frozenset[Words], BeforeValidator(_expanded)]


class _Around(Schema):
    before: Phrases
    after: Phrases


class _Answer(Schema):
    plain: WordSet
    yes: Phrases
    no: Phrases
    assents: Phrases
    agreeing: Phrases
    refusing: Phrases
    to_others: Phrases


class _Request(Schema):
    frames: Phrases
    direct: Phrases
    questions: WordSet
    wishers: WordSet
    objects: WordSet
    ends: WordSet


class _French(Schema):
    sure: WordSet
    shared: WordSet


class _Guess(Schema):
    asking: Phrases
    telling: Phrases
    after: Phrases
    talk: WordSet
    asides: Phrases
    nouns: WordSet
    modifiers: WordSet
    places: WordSet
    continuations: Phrases
    questions: Phrases
    single: Phrases
    homophones: dict[str, str]


class _Name(Schema):
    titles: WordSet
    grandparents: WordSet
    familiar: WordSet
    around: WordSet
    endearments: WordSet
    given: WordSet
    relations: WordSet


class _Things(Schema):
    joiners: WordSet
    denials: WordSet
    owning: WordSet
    changing: WordSet
    plenty: WordSet
    carrying: WordSet
    places: WordSet
    verbs: WordSet
    same: WordSet
    in_place_of: WordSet


class Fillers(Schema):
    hesitations: WordSet
    host: Phrases
    openers: Phrases
    closers: Phrases
    noise: Phrases
    retractions: Phrases
    mends: Phrases
    before_a_plain_no: WordSet
    reporting: WordSet
    hedges: Phrases
    prohibitions: Phrases
    harmless_to_forbid: WordSet
    joiners: WordSet
    rating_carriers: WordSet
    command: _Around
    answer: _Answer
    request: _Request
    french: _French
    guess: _Guess
    name: _Name
    things: _Things
    short_forms: dict[str, str]


@cache
def fillers() -> Fillers:
    return read_toml(grammar("fillers.toml"), Fillers)


def leading(words: Sequence[str], *lists: frozenset[Words]) -> list[int]:
    """The lengths of the listed phrases that `words` starts with, longest first."""
    lengths = range(min(len(words), _LONGEST), 0, -1)
    return [n for n in lengths for start in [tuple(words[:n])] if any(start in p for p in lists)]


def trailing(words: Sequence[str], *lists: frozenset[Words]) -> list[int]:
    """The lengths of the listed phrases that `words` ends with, longest first."""
    lengths = range(min(len(words), _LONGEST), 0, -1)
    return [n for n in lengths for end in [tuple(words[-n:])] if any(end in p for p in lists)]
