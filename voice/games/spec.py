"""All that the rest of the program knows of a game. Each game's spec.py fills in a `Spec`."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from random import Random
from typing import Any, Literal, NamedTuple, Protocol

from voice.errors import UserError
from voice.games.game import Game
from voice.protocol.actions import End
from voice.protocol.intents import Intent
from voice.protocol.setup import Record, Setup, Snapshot
from voice.protocol.stored import Stored

Detail = Literal["mode", "role", "level"]
THEME = "theme:"  # before the players' own words, it makes them a level, and a value of lobby_level


class TooFewFit(UserError):
    """No game can be made of this theme."""

    def __init__(self, message: str, nearest: str) -> None:
        super().__init__(message)
        self.nearest = nearest


@dataclass(frozen=True)
class Order:
    """What players have asked for, as values of the keyword groups lobby_game, lobby_mode..."""

    game: str | None = None
    mode: str | None = None
    role: str | None = None
    level: str | None = None

    @property
    def given(self) -> dict[str, str]:
        return {name: value for name, value in asdict(self).items() if value}

    def over(self, earlier: "Order") -> "Order":
        return replace(earlier, **self.given)


@dataclass(frozen=True)
class Way:
    """One way to play a game."""

    asked_as: str  # a value of lobby_mode
    mode: str
    host: str  # also a value of lobby_role
    fewest: int = 1  # players who can make it work
    offered_from: int = 1  # players whom it suits
    asks_again: bool = False  # it offers another go itself, and ends when that is declined
    levelled: bool = True


class Option(NamedTuple):
    """An option of the game's command. `kind` is its type."""

    name: str
    kind: Any
    default: Any
    help: str
    metavar: str | None = None
    field: str = ""  # of `Setup`, if that is not `name`
    in_lobby: bool = False  # `toastmaster` with no command takes it too


class Bests(NamedTuple):
    """Lets the lobby tell a game's records while none is being played."""

    intent: type[Intent]
    tell: Callable[[Record | None], list[str]]  # nothing, if none has been set
    wins: Callable[[Record | None], Mapping[str, int]] = lambda record: {}  # by player


class Players(Protocol):
    """The demo's synthetic players. Like people, they go by what the host has said."""

    def notice(self, entry: Mapping[str, Any]) -> None:
        """Is told each line of the log."""

    def speak(self, seconds_left: float | None) -> str | None:
        """Is asked whenever the host is quiet."""


class Maker:
    """Loads what a game needs, once for a run. It imports late, so that --help comes at once."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self.warn = warn

    def new_game(self, setup: Setup, rng: Random, snapshot: Snapshot | None) -> Game:
        """Raises UserError for a set-up that cannot be played, or an unreadable snapshot."""
        raise NotImplementedError

    def check(self, setup: Setup) -> None:
        """Raises UserError for a bad option, before anything slow is loaded."""

    def warm(self) -> None:
        """Loads now whatever would break up the sound in mid-evening."""

    def sheets(self, record: Record | None) -> Mapping[str, bytes]:
        """The files that `toastmaster cards` writes, by name, for a family with this record."""
        return {}


@dataclass(frozen=True)
class Spec:
    game: str  # its command, its value of the keyword group lobby_game, and its name in the log
    summary: str
    maker: type[Maker]
    lobby_lines: str  # the file of lines in which the lobby offers and announces it
    ways: tuple[Way, ...]  # the first that fits is the default
    levels: Mapping[str, str]  # by the value of lobby_level; the first is the default
    round_s: Mapping[str, float]  # the rulebook's, by level; the first serves for any other
    level_field: Literal["deck", "level"] = "level"  # where `Setup` holds the level
    themed: bool = False  # any THEME is a level too
    ladder: tuple[str, ...] = ()  # the levels from easiest to hardest, if not those of `levels`
    # The level that the family's results call for, when they have chosen none.
    suited_level: Callable[[Record | None], str] | None = None
    talks_afterwards: bool = False  # its last `Listen` holds until the next game
    questions: tuple[Detail, ...] = ()  # what the lobby asks before it deals
    asks_newcomers: bool = True  # False: a table that has never played it gets the defaults
    practice_as: str = "together"  # the value of lobby_mode in which it is practised
    sets_up_aloud: bool = False  # so that dealing afresh would undo what players have learned
    snapshot_version: int = 1  # the highest that it can resume
    stored: Stored | None = None  # so that storage can check and join its JSON
    bests: Bests | None = None
    # Its intents that may come before it is dealt. Said alone, each is the first possible order.
    wishes: Mapping[type[Intent], tuple[Order, ...]] = field(default_factory=dict)
    # Its first record, for a home that has a saved game and no record.
    record_from: Callable[[Setup, Snapshot], Record | None] = lambda setup, snapshot: None
    # How it counts if the players walk away.
    left_at: Callable[[Setup, Snapshot], End] = lambda setup, snapshot: End("quit")
    options: tuple[Option, ...] = ()  # besides --mode and --host, which come from `ways`
    settle: Callable[[Setup], Setup] = lambda setup: setup  # completes the command line's set-up
    demo: Callable[[Any, Random], tuple[Setup, Players]] | None = None  # is given its maker
    grammars: Path | None = None  # a folder like grammars/, if its words are not in that one

    @property
    def rungs(self) -> list[str]:
        return [*dict.fromkeys(self.ladder or self.levels.values())]

    def fitting(self, order: Order) -> list[Way]:
        return [
            way
            for way in self.ways
            if order.mode in (None, way.asked_as) and order.role in (None, way.host)
        ]

    def way_of(self, setup: Setup) -> Way | None:
        played = (setup.mode, setup.host)
        return next((way for way in self.ways if (way.mode, way.host) == played), None)

    def level_for(self, value: str | None) -> str | None:
        """The level that a value of lobby_level asks for, if the game has it."""
        is_theme = self.themed and value is not None and value.startswith(THEME)
        return value if is_theme else self.levels.get(value or "")

    def level_of(self, setup: Setup) -> str:
        return setup.deck if self.level_field == "deck" else setup.level

    def at_level(self, setup: Setup, level: str) -> Setup:
        if self.level_field == "deck":
            return replace(setup, deck=level)
        return replace(setup, level=level)

    def rulebook_s(self, setup: Setup) -> float:
        return self.round_s.get(self.level_of(setup), next(iter(self.round_s.values())))
