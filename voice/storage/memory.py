"""What the lobby keeps from one run to the next."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeInt

from voice.data import Schema
from voice.protocol.setup import Echo, Record, Setup, Snapshot

# Twice the largest deck, so that no secret is forgotten before its deck is spent.
MOST_USED = 20_000


class Settings(Schema):
    """Only what was asked for by voice: options of the command line are never kept."""

    players: tuple[str, ...] = ()  # the household, who are greeted
    guests: tuple[str, ...] = ()  # have joined once, and are not expected again
    helped: tuple[str, ...] = ()  # players for whom games are made easier
    # By game: the length of a round, as a multiple of the rulebook's.
    stretch: Mapping[str, Annotated[float, Field(gt=0, le=1000)]] = {}
    strict: bool = False
    echo: Echo = "unsure"
    taught: tuple[str, ...] = ()  # each is "game/mode/host"


class LastGame(Schema):
    """In the words of an order."""

    game: str
    mode: str | None = None
    role: str | None = None
    level: str | None = None  # None if it was left to the host


class Habits(Schema):
    version: Literal[1] = 1
    last: LastGame | None = None
    levels: Mapping[str, str] = {}  # by game, where the players have chosen one


class Score(Schema):
    """`won` and `lost` count the games in which the whole table did."""

    won: NonNegativeInt = 0
    lost: NonNegativeInt = 0
    teams: Mapping[str, NonNegativeInt] = {}  # games won, by the team's name

    @property
    def played(self) -> int:
        return self.won + self.lost + sum(self.teams.values())

    def plus(self, other: Self, times: int = 1) -> "Score":
        teams = {
            name: max(0, self.teams.get(name, 0) + times * other.teams.get(name, 0))
            for name in {**self.teams, **other.teams}
        }
        return Score(
            won=max(0, self.won + times * other.won),
            lost=max(0, self.lost + times * other.lost),
            teams={name: wins for name, wins in teams.items() if wins},
        )


class SavedGame(Schema):
    setup: Setup
    snapshot: Snapshot
    evening: Score = Score()  # of the games before it


class Memory(Schema):
    settings: Settings = Settings()
    habits: Habits = Habits()
    score: Score = Score()
    used: tuple[str, ...] = ()  # secrets, oldest first
    records: Mapping[str, Record] = {}  # by game
    saved_games: Mapping[str, SavedGame] = {}  # by game, oldest first
    # These two are never stored: they tell the home what to do with its files.
    spared: frozenset[str] = frozenset()  # games whose file stays, whatever is saved later
    forgotten: int = 0  # how often the players have asked for all about them to be erased

    @property
    def saved(self) -> SavedGame | None:
        """The latest, which is the one in play or on offer."""
        return next(reversed([*self.saved_games.values()]), None)


def spend(used: Iterable[str], secrets: Iterable[str]) -> tuple[str, ...]:
    """Makes `secrets` the most recently used."""
    latest = dict.fromkeys(secrets)
    return (*(word for word in used if word not in latest), *latest)[-MOST_USED:]
