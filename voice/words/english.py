"""The closed word lists of grammars/en/english.toml and rude.toml."""

from functools import cache
from typing import Annotated

from pydantic import BeforeValidator

from voice.data import Schema, grammar, read_toml

WordSet = Annotated[frozenset[str], BeforeValidator(str.split)]


class English(Schema):
    function_words: WordSet
    interjections: WordSet
    things: WordSet
    adjectives: WordSet
    plural_things: WordSet
    classes: WordSet
    plurals: dict[str, list[str]]
    spellings: dict[str, str]


@cache
def english() -> English:
    return read_toml(grammar("english.toml"), English)


def _split_phrases(text: str) -> list[str]:
    return [phrase.replace("_", " ") for phrase in text.split()]


PhraseSet = Annotated[frozenset[str], BeforeValidator(_split_phrases)]


class Rudeness(Schema):
    innocent: PhraseSet
    rude: PhraseSet
    phrases: PhraseSet
    names: WordSet
    roots: WordSet
    harmless_parts: WordSet


@cache
def rudeness() -> Rudeness:
    return read_toml(grammar("rude.toml"), Rudeness)
