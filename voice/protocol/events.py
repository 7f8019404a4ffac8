"""What happens to a game."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

SURE_TO_END = 0.7  # a hearing of less confidence must not end a game unasked


@dataclass(frozen=True)
class Started:
    """The first event of every game."""


@dataclass(frozen=True)
class Alternative:
    """One way to take some speech. `confidence` is its probability, from 0 to 1."""

    text: str
    confidence: float


@dataclass(frozen=True)
class Heard:
    """One thing that a player said.

    `intent` is a key of the phrase table, or the `free` kind that the game listened for.
    A guess's `text` is the bare idea: "um, is it a frog?" arrives as "frog".
    """

    intent: str
    text: str
    slots: Mapping[str, str] = field(default_factory=dict)
    keywords: tuple[tuple[str, str], ...] = ()  # (group, value), in the order spoken
    sounds: tuple[str, ...] = ()  # lower case, in the order spoken
    confidence: float = 1.0
    alternatives: tuple[Alternative, ...] = ()  # other readings, likeliest first
    on_clock: bool = True  # spoken before the buzzer of a timer that had started
    follows: bool = False  # something else in the same breath
    origin: Literal["spoken", "typed"] = "spoken"

    @property
    def typed(self) -> bool:
        """Then it is surely for the host, and surely what was meant."""
        return self.origin == "typed"


@dataclass(frozen=True)
class Unclear:
    """Someone seems to have spoken to the host, which could not make it out."""

    on_clock: bool = True


@dataclass(frozen=True)
class TimeUp:
    """The buzzer has gone, and everything spoken before it has been delivered."""


@dataclass(frozen=True)
class Signalled:
    """A `Signal` has come due."""

    name: str


Event = Started | Heard | Unclear | TimeUp | Signalled
