"""What a game is set up with. It is stored with a saved game."""

from dataclasses import dataclass, field
from typing import Any, Literal

Snapshot = dict[str, Any]
Record = dict[str, Any]  # what a game keeps from one evening to the next: JSON, with a "version"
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
    helped: tuple[str, ...] = ()  # players for whom the game is to be made easier
    teach: bool = True  # False once the table knows these rules
    familiar: bool = False  # True once the table has been taught any way to play this game
    intro: bool = True  # False: no teaching and no waiting for "ready"
    practice: bool = False
    strict: bool = False  # no emphasis from the Alien
    echo: Echo = "unsure"  # when the Alien adds what it heard to a rejection
    profanity: bool = False  # whether the host may repeat rude words
    used: tuple[str, ...] = ()  # secrets to avoid until the deck is spent, oldest first
    # The last that this game kept. It has a file of its own, so a saved game leaves it out.
    record: Record | None = field(default=None, compare=False, metadata={"exclude": True})
