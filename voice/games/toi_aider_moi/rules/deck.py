"""The construction cards: thirty designed ones, the practice ladder, and generated ones."""

from random import Random
from typing import NamedTuple

from voice.errors import UserError
from voice.games.toi_aider_moi.rules.blocks import Block, Construction
from voice.games.toi_aider_moi.rules.generator import generate
from voice.games.toi_aider_moi.rules.lexicon import BLUE, LEVELS, SHAPES
from voice.games.toi_aider_moi.rules.toy_box import ToyBox
from voice.words.lines import Wordings

PER_LEVEL = 10
TALL = range(8001, 9000)  # Easy cards with spare blocks


class Card(NamedTuple):
    number: int
    level: str
    name: str  # empty for a generated card
    construction: Construction
    adds: tuple[str, ...] = ()  # the actions that a practice card brings in


def generated_numbers(level: str, steady: bool = False) -> range:
    """A generated card's number is its seed. Easy ones start at 1001, and if steady at 5001."""
    thousand = 1000 * (LEVELS.index(level) + (5 if steady else 1))
    return range(thousand + 1, thousand + 1000)


def spares_on(number: int) -> int:
    return 1 + (number - TALL.start) % len(SHAPES) if number in TALL else 0


def as_used(number: int) -> str:
    """Its name among the secrets that have been spent."""
    return f"card {number}"


def level_of(number: int) -> str:
    """The level of a card that players may ask for."""
    if 1 <= number <= PER_LEVEL * len(LEVELS):
        return LEVELS[(number - 1) // PER_LEVEL]
    if number in TALL:
        return LEVELS[0]
    for level in LEVELS:
        if number in generated_numbers(level) or number in generated_numbers(level, steady=True):
            return level
    raise UserError(
        f"There is no card {number}. Cards 1 to 10 are easy, 11 to 20 advanced and 21 to 30 expert."
    )


class Box(NamedTuple):
    """What the rules are handed, so that they read no file."""

    designed: tuple[Card, ...]
    practice: tuple[Card, ...]
    sounds: tuple[str, ...]
    lines: Wordings
    block_words: Wordings

    def find_card(self, number: int, toys: ToyBox | None = None) -> Card:
        """A steady or a tall card is made for the things that will build it."""
        for card in (*self.designed, *self.practice):
            if card.number == number:
                return card
        level, rng, toys = level_of(number), Random(number), toys or ToyBox()
        if number in TALL:
            shapes = [it for it in rng.sample(SHAPES, len(SHAPES)) if it not in toys.awkward[:1]]
            spares = [Block(BLUE, shape) for shape in shapes[: spares_on(number)]]
            return Card(number, level, "", generate(level, rng, toys.holds, spares))
        steady = number in generated_numbers(level, steady=True)
        return Card(number, level, "", generate(level, rng, toys._replace(makeshift=steady).holds))
