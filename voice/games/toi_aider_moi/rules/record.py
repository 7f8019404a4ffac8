"""What the game remembers of a family from one evening to the next."""

import re
from collections.abc import Mapping
from typing import Literal, Self

from pydantic import BaseModel, PositiveInt, ValidationError, model_validator

from voice.games.toi_aider_moi.rules.lexicon import CALL_ENDS, LEVELS, Lexicon, actions_of

Kit = Literal["unsaid", "blocks", "kitchen"]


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
    best_s: dict[str, PositiveInt] = {}  # by the card's level
    streak: dict[str, int] = {}  # by level: cards won in a row, or below zero, lost
    tonight: Tonight = Tonight()  # the lobby does not store this

    @model_validator(mode="after")
    def _has_a_lexicon(self) -> Self:
        if not is_lexicon(self.lexicon):
            raise ValueError("not a lexicon")
        return self


def read_record(stored: Mapping[str, object] | None) -> Record:
    """A field that makes no sense starts afresh, and costs nothing of the others."""
    record = Record()
    for name, value in (stored or {}).items():
        try:
            record = Record.model_validate({**record.model_dump(), name: value})
        except ValidationError:
            continue
    return record


def is_sound(word: str) -> bool:
    """Players may bring sounds of their own."""
    return bool(re.fullmatch("[a-z]{2,12}", word)) and word not in CALL_ENDS


def is_lexicon(lexicon: Lexicon) -> bool:
    sounds = set(filter(is_sound, lexicon.values()))
    return len(sounds) == len(lexicon) and set(lexicon) <= set(actions_of(LEVELS[-1]))
