"""What happens to a game, besides what players say to it."""

from dataclasses import dataclass

from voice.protocol.intents import Intent
from voice.protocol.setup import Team


@dataclass(frozen=True)
class Started:
    """The first event of every game."""

    wishes: tuple[Intent, ...] = ()  # of `Spec.wishes`: what was asked of it along with the order


@dataclass(frozen=True)
class Alternative:
    """One way to take some speech. `confidence` is its probability, from 0 to 1."""

    text: str
    confidence: float


@dataclass(frozen=True)
class TimeUp:
    """The buzzer has gone, and everything spoken before it has been delivered."""


@dataclass(frozen=True)
class Signalled:
    """A `Signal` has come due."""

    name: str


@dataclass(frozen=True)
class Regrouped:
    """The players, the teams or who is helped have changed. A game that answers has followed."""

    players: tuple[str, ...]
    teams: tuple[Team, ...]
    helped: tuple[str, ...] = ()


Event = Started | TimeUp | Signalled | Regrouped
