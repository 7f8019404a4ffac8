"""What a player means, as the rules get it: a frozen dataclass, with no words and no doubt."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from enum import IntEnum
from typing import Any, ClassVar, NamedTuple, dataclass_transform


class Stakes(IntEnum):
    """What it costs to act on something that was not meant. understanding/policy.py weighs it."""

    OVERHEARD = 0  # nothing, even if it was table talk
    HARMLESS = 1  # a needless answer
    SLIGHT = 2  # an interruption
    UNDOABLE = 3  # a change that a word puts back
    COSTLY = 4  # something that cannot be had back
    SERIOUS = 5  # the same, in words that players also say to each other
    GRAVE = 6  # so much that the host always asks


class Moment(NamedTuple):
    """When something was said."""

    on_clock: bool = True  # before the buzzer of a timer that had started
    clock_s: float | None = None  # how long that timer had run
    follows: bool = False  # something else in the same breath
    leads: bool = False  # more follows in the same breath


class Rating(NamedTuple):
    """How much of a quality a thing has."""

    quality: str
    degree: int  # from 1 (not at all) to 6 (very)
    like: str = ""  # a thing that has as much of it: the "shoe" of "the size of a shoe"


class Scale(NamedTuple):
    """The keyword groups in which a `Rating` is said."""

    qualities: str
    opposites: str
    degrees: str


MANY = 99


class Item(NamedTuple):
    """A thing that was spoken of."""

    words: str  # with no article: "big box of kapla", or the "round" of "a round one"
    amount: int = 1  # none if they lack it, or MANY
    stands_for: str = ""  # the "round" of "the round one is a tin"
    offered: bool = True  # and not just mentioned, as in "pass the salt"


Keywords = tuple[tuple[str, str], ...]  # (group, value), in the order spoken

_KINDS: dict[str, type["Intent"]] = {}


def slot(*names: str, default: object = "") -> Any:
    """A field that takes the first of these slots to be filled. Others go by their own name."""
    return field(default=default, metadata={"slots": names})


@dataclass_transform(frozen_default=True)
@dataclass(frozen=True, kw_only=True)
class Intent:
    """Each subclass is a frozen dataclass. docs/phrases.md lists the slots that fill its fields."""

    phrases: ClassVar[Mapping[str, object]] = {}
    stakes: ClassVar[Stakes] = Stakes.HARMLESS

    when: Moment = field(default=Moment(), compare=False, repr=False)
    keywords: Keywords = field(default=(), compare=False, repr=False)
    items: tuple[Item, ...] = field(default=(), compare=False, repr=False)  # see `Listen.listed`

    def __init_subclass__(
        cls, phrases: str | Mapping[str, object] = "", stakes: Stakes | None = None
    ) -> None:
        """`phrases` are keys of the phrase table, each perhaps with a value for the first field."""
        dataclass(frozen=True)(cls)
        cls.phrases = dict.fromkeys(phrases.split()) if isinstance(phrases, str) else phrases
        cls.stakes = cls.stakes if stakes is None else stakes
        for key in cls.phrases:
            if _KINDS.setdefault(key, cls) is not cls:
                raise ValueError(f"{key} already means {_KINDS[key].__name__}")

    def spotted(self, *groups: str) -> list[str]:
        return [value for group, value in self.keywords if group in groups]


def kind_of(key: str) -> type[Intent]:
    return _KINDS[key]


def build(key: str, slots: Mapping[str, object]) -> Intent:
    """The intent that a phrase means, with these values in its slots."""
    kind, values = _KINDS[key], dict[str, Any]()
    for it in fields(kind):
        names = it.metadata.get("slots", (it.name,))
        if filled := [slots[name] for name in names if name in slots]:
            values[it.name] = filled[0]
    if (value := kind.phrases[key]) is not None:
        values[next(it.name for it in fields(kind) if not it.kw_only)] = value
    return kind(**values)
