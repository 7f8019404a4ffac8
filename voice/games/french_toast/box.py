"""Reads French Toast's hints, the nouns rated on each of them, and its lines from grammars/."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from voice.data import Schema, grammar, read_toml
from voice.errors import UserError
from voice.games.french_toast.rules.cards import DECK_NAMES, Box, Card
from voice.words.lines import wordings

_Word = Annotated[str, StringConstraints(pattern=r"^[a-z]+$")]
_Text = Annotated[str, StringConstraints(min_length=3)]
# Four blocks of three groups of three, so that a lost or extra digit cannot shift the rest.
_BLOCK = "[1-6]{3} [1-6]{3} [1-6]{3}"
_Ratings = Annotated[str, StringConstraints(pattern=rf"^{_BLOCK}( \| {_BLOCK}){{3}}$")]
_Sense = Annotated[str, StringConstraints(pattern=r"^[0-9]{8}$")]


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
    return box().find_card(word)


@cache
def box() -> Box:
    return Box(
        {card.word: card for name in DECK_NAMES for card in deck(name)},
        tuple(card.word for card in deck("basic")),
        {name: hint.means for name, hint in hint_definitions().items()},
        wordings("french_toast"),
        wordings("french_toast_stand_ins"),
    )


def _read_cards(path: Path) -> tuple[Card, ...]:
    return tuple(
        Card(word, int(sense), gloss, _by_hint(digits))
        for word, (digits, sense, gloss) in read_toml(path, _DeckFile).cards.items()
    )


def _by_hint(digits: str) -> Mapping[str, int]:
    ratings = map(int, digits.replace(" ", "").replace("|", ""))
    return MappingProxyType(dict(zip(hints(), ratings, strict=True)))
