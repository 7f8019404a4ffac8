"""What every game offers the host, and what it is set up with."""

from dataclasses import dataclass
from typing import Any, Literal, Protocol

from voice.games.actions import Action
from voice.games.events import Event, Heard

Snapshot = dict[str, Any]
Echo = Literal["unsure", "always", "never"]


@dataclass(frozen=True)
class Team:
    name: str
    players: tuple[str, ...] = ()


@dataclass(frozen=True)
class Setup:
    game: str  # "french-toast" or "toi-aider-moi"
    mode: str
    host: str
    deck: str = "basic"  # or "advanced", or the path of a list
    level: str = "easy"
    secret: str | None = None
    card: int | None = None
    round_seconds: float | None = None  # None is the rulebook's time
    players: tuple[str, ...] = ()  # in seating order; may be empty
    teams: tuple[Team, ...] = ()  # when empty, a team game splits `players` itself
    teach: bool = True  # False once the table knows these rules
    familiar: bool = False  # True once the table has been taught any way to play this game
    intro: bool = True  # False: no teaching and no waiting for "ready"
    practice: bool = False
    strict: bool = False  # no emphasis from the Alien
    echo: Echo = "unsure"  # when the Alien adds what it heard to a rejection
    profanity: bool = False  # whether the host may repeat rude words
    used: tuple[str, ...] = ()  # secrets to avoid until the deck is spent, oldest first


class Game(Protocol):
    """Every game answers the intent "help" in every state, with what can be said now."""

    def step(self, event: Event) -> list[Action]:
        """No actions means that the event meant nothing here."""

    def claims(self, heard: Heard) -> bool:
        """Whether a command of every state is really a move, as "pause" is for the secret "paw"."""

    def snapshot(self) -> Snapshot | None:
        """JSON data from which the game's constructor can resume, or None with nothing to keep."""


class Programme(Game, Protocol):
    """What the host runs: games one after another, until it asks for `Exit`."""

    def farewell(self) -> list[Action]:
        """The players are leaving. Ends any game as "quit", and finishes with `Exit`."""
