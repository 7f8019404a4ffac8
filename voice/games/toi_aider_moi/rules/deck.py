"""The construction cards: thirty designed ones, the practice ladder, and generated ones."""

from random import Random
from typing import NamedTuple

from voice.errors import UserError
from voice.games.toi_aider_moi.rules.blocks import Construction
from voice.games.toi_aider_moi.rules.generator import generate
from voice.games.toi_aider_moi.rules.lexicon import LEVELS
from voice.words.lines import Wordings

PER_LEVEL = 10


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


class Box(NamedTuple):
    """What the rules are handed, so that they read no file."""

    designed: tuple[Card, ...]
    practice: tuple[Card, ...]
    sounds: tuple[str, ...]
    lines: Wordings
    block_words: Wordings

    def find_card(self, number: int) -> Card:
        for card in (*self.designed, *self.practice):
            if card.number == number:
                return card
        level = level_of(number)
        steady = number in generated_numbers(level, steady=True)
        return Card(number, level, "", generate(level, Random(number), steady))
