"""Toi Aider Moi's sound cards and the words of its two calls."""

from functools import cache
from typing import Annotated, Self

from pydantic import Field, model_validator

from voice.data import Schema, grammar, read_toml

_Letters = Annotated[str, Field(pattern=r"^[a-z]+$")]


class Sound(Schema):
    name: _Letters
    ipa: str  # the one way that the host says it
    respelling: _Letters  # makes a voice that takes no phonemes say `ipa`
    also: tuple[str, ...] = ()  # other ways that players read the name, in IPA
    written: tuple[_Letters, ...] = ()  # other spellings that a recogniser of words gives it


class _SoundFile(Schema):
    cards: tuple[Sound, ...] = Field(min_length=23, max_length=23)
    calls: tuple[Sound, ...]

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        names = [sound.name for sound in self.cards + self.calls]
        if len(set(names)) < len(names):
            raise ValueError("two sounds have the same name")
        return self


@cache
def _file() -> _SoundFile:
    return read_toml(grammar("sounds.toml"), _SoundFile)


def sound_cards() -> tuple[Sound, ...]:
    return _file().cards


def calls() -> tuple[Sound, ...]:
    """BOOGA and BATI, which follow OOGA in the calls and are on no card."""
    return _file().calls
