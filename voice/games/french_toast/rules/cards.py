"""French Toast's built-in cards: the hints, and the nouns rated on each of them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from voice.data import Schema, grammar, read_toml
from voice.errors import UserError

DECK_NAMES = ("basic", "advanced")
THEMES = ("animals", "food", "house", "clothes", "toys", "vehicles", "nature", "stories")
SELECTIONS = ("young", *THEMES)  # of the basic cards

_Word = Annotated[str, StringConstraints(pattern=r"^[a-z]+$")]
_Text = Annotated[str, StringConstraints(min_length=3)]
# Four blocks of three groups of three, so that a lost or extra digit cannot shift the rest.
_BLOCK = "[1-6]{3} [1-6]{3} [1-6]{3}"
_Ratings = Annotated[str, StringConstraints(pattern=rf"^{_BLOCK}( \| {_BLOCK}){{3}}$")]
_Sense = Annotated[str, StringConstraints(pattern=r"^[0-9]{8}$")]


@dataclass(frozen=True)
class Card:
    word: str
    sense: int  # The synset's offset in WordNet 3.0's data.noun.
    gloss: str
    ratings: Mapping[str, int] = field(hash=False)  # From 1 (not at all) to 6 (very).


class Hint(Schema):
    """What a hint means, and cards that stand at each end of its scale."""

    means: _Text
    least: Annotated[tuple[_Word, ...], Field(min_length=1)]
    most: Annotated[tuple[_Word, ...], Field(min_length=1)]


class _HintFile(Schema):
    version: Literal[1]
    hints: Annotated[dict[_Word, Hint], Field(min_length=36, max_length=36)]


class _DeckFile(Schema):
    version: Literal[1]
    cards: Annotated[dict[_Word, tuple[_Ratings, _Sense, _Text]], Field(min_length=1)]


class _SelectionFile(Schema):
    version: Literal[1]
    decks: dict[str, str]


@cache
def selection(name: str) -> tuple[str, ...]:
    return tuple(read_toml(grammar("decks/selections.toml"), _SelectionFile).decks[name].split())


@cache
def hint_definitions() -> Mapping[str, Hint]:
    return MappingProxyType(read_toml(grammar("hints.toml"), _HintFile).hints)


@cache
def hints() -> tuple[str, ...]:
    return tuple(hint_definitions())


@cache
def deck(name: str) -> tuple[Card, ...]:
    if name not in DECK_NAMES:
        raise UserError(f"There is no built-in deck {name!r}. Choose {' or '.join(DECK_NAMES)}.")
    return _read_cards(grammar(f"decks/{name}.toml"))


def find_card(word: str) -> Card | None:
    """The card of either deck with this very word, in any letter case."""
    return _cards_by_word().get(word.strip().lower())


@cache
def _cards_by_word() -> dict[str, Card]:
    return {card.word: card for name in DECK_NAMES for card in deck(name)}


def _read_cards(path: Path) -> tuple[Card, ...]:
    return tuple(
        Card(word, int(sense), gloss, _by_hint(digits))
        for word, (digits, sense, gloss) in read_toml(path, _DeckFile).cards.items()
    )


def _by_hint(digits: str) -> Mapping[str, int]:
    ratings = map(int, digits.replace(" ", "").replace("|", ""))
    return MappingProxyType(dict(zip(hints(), ratings, strict=True)))
