"""Draws a sentence from a template of the phrase table."""

from collections.abc import Callable
from random import Random

from voice.words.phrases import phrase_table
from voice.words.templates import Choice, Slot, Template


def draw(template: Template, rng: Random, fill: Callable[[str], str]) -> str:
    """`fill` gives words for each slot that is no group of keywords."""

    def piece(part: str | Slot | Choice) -> str:
        if isinstance(part, Choice):
            return draw(rng.choice(part.options), rng, fill)
        if isinstance(part, str):
            return part
        if group := phrase_table().keywords.get(part.name):
            return draw(rng.choice(rng.choice([*group.values()])), rng, fill)
        return fill(part.name)

    return " ".join(filter(None, map(piece, template)))
