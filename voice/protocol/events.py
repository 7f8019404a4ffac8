"""What happens to a game."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from voice.protocol.setup import Team

_SURE = 0.7  # a hearing of less confidence must not end a game, or start a clock, unasked


@dataclass(frozen=True)
class Started:
    """The first event of every game."""


@dataclass(frozen=True)
class Alternative:
    """One way to take some speech. `confidence` is its probability, from 0 to 1."""

    text: str
    confidence: float


@dataclass(frozen=True)
class Hint:
    """A quality of the secret, as a person told it."""

    name: str
    rating: int  # from 1 (not at all) to 6 (very)
    like: str = ""  # a thing that has as much of it: the "shoe" of "the size of a shoe"


@dataclass(frozen=True)
class Heard:
    """One thing that a player said.

    `intent` is a key of the phrase table, or the `free` kind that the game listened for.
    A guess's `text` is the bare idea: "um, is it a frog?" arrives as "frog".
    """

    intent: str
    text: str
    slots: Mapping[str, str] = field(default_factory=dict)  # keywords, {name} and {sound}
    keywords: tuple[tuple[str, str], ...] = ()  # (group, value), in the order spoken
    sounds: tuple[str, ...] = ()  # lower case, in the order spoken
    confidence: float = 1.0
    alternatives: tuple[Alternative, ...] = ()  # other readings, likeliest first
    on_clock: bool = True  # spoken before the buzzer of a timer that had started
    clock_s: float | None = field(default=None, compare=False)  # how long a timer had run
    follows: bool = False  # something else in the same breath
    origin: Literal["spoken", "typed"] = "spoken"
    leads: bool = False  # more follows in the same breath

    noun: str = ""  # of {text}: the "frog" of "I said a frog"
    than: str = ""  # of {than}: the "cat" of "why was spoon closer than cat?"
    number: int | None = None
    seconds: int | None = None  # of {duration}
    people: tuple[tuple[str, ...], ...] = ()  # in groups, as said; one that is denied comes last
    team: str = ""  # one of `Listen.teams`
    team_names: tuple[str, ...] = ()  # new ones, of {team}
    hint: Hint | None = None

    called: bool = False  # the host was called by its name
    personal: bool = False  # the speaker says "I", and so may not speak for the table
    loose: bool = False  # it fitted no template, and was taken by its meaning
    doubtful: bool = False  # it may well be talk among the players
    confirmed: bool = False  # the host asked, and was told yes

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for group in self.people for name in group))

    @property
    def sure(self) -> bool:
        """Enough for what cannot be undone."""
        return self.confirmed or (self.confidence >= _SURE and not self.doubtful)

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


@dataclass(frozen=True)
class Regrouped:
    """The players or the teams have changed. A game that answers has taken them over."""

    players: tuple[str, ...]
    teams: tuple[Team, ...]


Event = Started | Heard | Unclear | TimeUp | Signalled | Regrouped
