"""The construction cards: thirty designed ones, the practice ladder, and generated ones."""

from functools import cache
from random import Random
from typing import Annotated, Literal, NamedTuple

from pydantic import StringConstraints

from voice.data import Schema, grammar, read_toml
from voice.errors import UserError
from voice.games.toi_aider_moi.rules.blocks import Block, Construction, Piece, tidy
from voice.games.toi_aider_moi.rules.generator import generate
from voice.games.toi_aider_moi.rules.lexicon import LEVELS

PER_LEVEL = 10
_PRACTICE_FROM = 901
_ENDS = {"left": -1, "near": -1, "middle": 0, "right": 1, "far": 1}

_Name = Annotated[str, StringConstraints(pattern="^(green|blue|red) (square|round|rectangular)$")]


class _Piece(Schema):
    block: _Name
    standing: bool = False
    turned: bool = False
    on: tuple[_Name, ...] = ()
    end: Literal["left", "near", "middle", "right", "far"] = "middle"
    at: tuple[int, int] = (0, 0)


class _Card(Schema):
    name: str
    pieces: tuple[_Piece, ...]


class _Rung(_Card):
    level: Literal["easy", "advanced", "expert"]
    adds: tuple[str, ...]


class _File(Schema):
    card: tuple[_Card, ...]
    practice: tuple[_Rung, ...]


class Card(NamedTuple):
    number: int
    level: str
    name: str  # empty for a generated card
    construction: Construction
    adds: tuple[str, ...] = ()  # the actions that a practice card brings in


def _block(name: str) -> Block:
    colour, shape = name.split()
    return Block(colour, f"{shape} block")


def _construction(entry: _Card) -> Construction:
    return tidy(
        {
            _block(p.block): Piece(
                p.standing, p.turned, tuple(map(_block, p.on)), _ENDS[p.end], *p.at
            )
            for p in entry.pieces
        }
    )


@cache
def _file() -> _File:
    return read_toml(grammar("constructions.toml"), _File)


@cache
def designed_cards() -> tuple[Card, ...]:
    return tuple(
        Card(index + 1, LEVELS[index // PER_LEVEL], entry.name, _construction(entry))
        for index, entry in enumerate(_file().card)
    )


@cache
def practice_cards() -> tuple[Card, ...]:
    return tuple(
        Card(_PRACTICE_FROM + index, entry.level, entry.name, _construction(entry), entry.adds)
        for index, entry in enumerate(_file().practice)
    )


def generated_numbers(level: str, steady: bool = False) -> range:
    """A generated card's number is its seed. Easy ones start at 1001, and if steady at 5001."""
    thousand = 1000 * (LEVELS.index(level) + (5 if steady else 1))
    return range(thousand + 1, thousand + 1000)


def level_of(number: int) -> str:
    """The level of a card that players may ask for."""
    if 1 <= number <= PER_LEVEL * len(LEVELS):
        return LEVELS[(number - 1) // PER_LEVEL]
    for level in LEVELS:
        if number in generated_numbers(level) or number in generated_numbers(level, steady=True):
            return level
    raise UserError(
        f"There is no card {number}. Cards 1 to 10 are easy, 11 to 20 advanced and 21 to 30 expert."
    )


def find_card(number: int) -> Card:
    for card in (*designed_cards(), *practice_cards()):
        if card.number == number:
            return card
    level = level_of(number)
    steady = number in generated_numbers(level, steady=True)
    return Card(number, level, "", generate(level, Random(number), steady))
