"""Reads Toi Aider Moi's cards, sounds and lines from grammars/."""

from functools import cache
from typing import Annotated, Literal

from pydantic import StringConstraints

from voice.data import Schema, grammar, read_toml
from voice.games.toi_aider_moi.rules.blocks import Block, Construction, Piece, tidy
from voice.games.toi_aider_moi.rules.deck import PER_LEVEL, Box, Card
from voice.games.toi_aider_moi.rules.lexicon import LEVELS
from voice.games.toi_aider_moi.rules.toy_box import ToyBox
from voice.words.lines import wordings
from voice.words.sounds import sound_cards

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


@cache
def box() -> Box:
    sounds = tuple(sound.name for sound in sound_cards())
    lines = wordings("toi_aider_moi"), wordings("toi_aider_moi_blocks")
    return Box(designed_cards(), practice_cards(), sounds, *lines)


def find_card(number: int, toys: ToyBox | None = None) -> Card:
    return box().find_card(number, toys)
