"""What the game remembers of a family from one evening to the next."""

import re
from collections.abc import Mapping
from typing import Literal, Self

from pydantic import BaseModel, PositiveInt, TypeAdapter, model_validator

from voice.data import salvage
from voice.games.amounts import spell_time
from voice.games.toi_aider_moi.rules.lexicon import CALL_ENDS, LEVELS, Lexicon, actions_of
from voice.games.toi_aider_moi.rules.toy_box import Form, ToyBox
from voice.words.lines import Lines

Kit = Literal["unsaid", "blocks", "kitchen"]
# What a human architect grunts from: a model is of a second set, or else is taken down again.
Plans = Literal["cards", "model", "memory"]


class Tonight(BaseModel):
    welcomed: bool = False
    refreshed: bool = False
    laid_out: bool = False  # they have been told to lay out the box's cards
    skipped: list[str] = []  # actions whose lesson they did not want


class Record(BaseModel, extra="forbid"):
    version: Literal[1] = 1
    lexicon: Lexicon = {}  # for every level that has been played
    known: list[str] = []  # actions whose sounds have been taught
    kit: Kit | None = None  # None until they have been asked
    things: dict[str, str] = {}  # their name for each shape of block
    forms: dict[str, Form] = {}  # what each of those things is like
    sets: dict[str, str] = {}  # their name for each of the rulebook's colours
    plans: Plans | None = None  # None until they have been asked
    growing: bool | None = None  # whether cards grow with their record; likewise
    spares: bool = False  # they have a second set for taller Easy cards
    rung: dict[str, PositiveInt] = {}  # by level: how far the cards have grown
    best_s: dict[str, PositiveInt] = {}  # by the card's level
    streak: dict[str, int] = {}  # by level: cards won in a row, or below zero, lost
    tonight: Tonight = Tonight()  # the lobby does not store this

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if not is_lexicon(self.lexicon):
            raise ValueError("not a lexicon")
        if not all(map(str.split, (*self.things.values(), *self.sets.values()))):
            raise ValueError("a name is empty")
        return self

    @property
    def toys(self) -> ToyBox:
        return ToyBox(self.things, self.forms, self.sets, self.kit == "kitchen")

    def bests(self, lines: Lines) -> list[str]:
        return [lines("best", level=it, time=spell_time(s)) for it, s in self.best_s.items()]


def read_record(stored: Mapping[str, object] | None) -> Record:
    """A field that makes no sense starts afresh, and costs nothing of the others."""
    return Record(**salvage(stored, TypeAdapter(Record)))


def is_sound(word: str) -> bool:
    """Players may bring sounds of their own."""
    return bool(re.fullmatch("[a-z]{2,12}", word)) and word not in CALL_ENDS


def is_lexicon(lexicon: Lexicon) -> bool:
    sounds = set(filter(is_sound, lexicon.values()))
    return len(sounds) == len(lexicon) and set(lexicon) <= set(actions_of(LEVELS[-1]))
