"""The games on offer. A new one is an entry here, and its words in the two lobby.toml files."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, replace
from typing import Literal

from voice.protocol.actions import End
from voice.protocol.setup import Setup, Snapshot

Detail = Literal["mode", "role", "level"]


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


@dataclass(frozen=True)
class Entry:
    game: str
    ways: tuple[Way, ...]  # the first that fits is the default
    questions: tuple[Detail, ...]
    level_field: Literal["deck", "level"]  # where `Setup` holds the level
    levels: Mapping[str, str]  # by the value of lobby_level; the first is the default
    round_s: Mapping[str, float]  # the rulebook's, by level; the first serves for any other
    practice_as: str  # the value of lobby_mode in which it is practised
    left_at: Callable[[Setup, Snapshot], End]  # how it counts if the players walk away
    sets_up_aloud: bool = False  # so that dealing afresh would undo what players have learned
    snapshot_version: int = 1  # the highest that it can resume

    def fitting(self, order: Order) -> list[Way]:
        return [
            way
            for way in self.ways
            if order.mode in (None, way.asked_as) and order.role in (None, way.host)
        ]

    def way_of(self, setup: Setup) -> Way | None:
        played = (setup.mode, setup.host)
        return next((way for way in self.ways if (way.mode, way.host) == played), None)

    def level_of(self, setup: Setup) -> str:
        return setup.deck if self.level_field == "deck" else setup.level

    def at_level(self, setup: Setup, level: str) -> Setup:
        if self.level_field == "deck":
            return replace(setup, deck=level)
        return replace(setup, level=level)

    def rulebook_s(self, setup: Setup) -> float:
        return self.round_s.get(self.level_of(setup), next(iter(self.round_s.values())))


def _left_french_toast(setup: Setup, snapshot: Snapshot) -> End:
    # The players have heard hints about the secret, so it is spent.
    secret = snapshot.get("secret")
    return End("quit", used=(secret,) if secret and isinstance(secret, str) else ())


def _left_toi_aider_moi(setup: Setup, snapshot: Snapshot) -> End:
    # Against the clock there is no last card, so those that were built decide.
    match snapshot:
        case {"played": [*played], "score": [int(won), int(lost)]}:
            used = tuple(f"card {number}" for number in played)
            if setup.mode == "teams" or not won + lost:
                return End("quit", used=used)
            return End("won" if won >= lost else "lost", used=used)
    return End("quit")


_ENTRIES = (
    Entry(
        "french-toast",
        ways=(
            Way("together", "coop", "alien"),
            Way("turns", "turns", "alien", offered_from=2),
            Way("teams", "teams", "alien", fewest=2, offered_from=4),
            Way("together", "coop", "earthling", levelled=False),
        ),
        questions=("mode", "level"),
        level_field="deck",
        levels={"easy": "basic", "hard": "advanced", "expert": "advanced"},
        round_s={"basic": 30},
        practice_as="turns",
        left_at=_left_french_toast,
    ),
    Entry(
        "toi-aider-moi",
        ways=(
            Way("together", "clock", "architect", asks_again=True),
            Way("together", "clock", "builder", asks_again=True),
            Way("together", "clock", "referee", fewest=2, offered_from=2, asks_again=True),
            Way("teams", "teams", "architect", fewest=2, offered_from=4),
            Way("teams", "teams", "referee", fewest=4, offered_from=4),
        ),
        questions=("mode", "role", "level"),
        level_field="level",
        levels={"easy": "easy", "hard": "advanced", "expert": "expert"},
        round_s={"easy": 300, "advanced": 180, "expert": 120},
        practice_as="together",
        left_at=_left_toi_aider_moi,
        sets_up_aloud=True,
    ),
)
CATALOGUE = {entry.game: entry for entry in _ENTRIES}


def order_of(setup: Setup) -> Order:
    """What to ask for to play the same way again."""
    way = CATALOGUE[setup.game].way_of(setup)
    return Order(setup.game, way.asked_as if way else None, setup.host)


def fulfils(setup: Setup, order: Order) -> bool:
    """Whether `order` asks for nothing that `setup` lacks."""
    entry, ordered = CATALOGUE[setup.game], order_of(setup)
    at_level = order.level is None or entry.levels.get(order.level) == entry.level_of(setup)
    return at_level and replace(order, level=None).over(ordered) == ordered


def is_newer(setup: Setup, snapshot: Snapshot) -> bool:
    """Whether a later release saved it."""
    entry, version = CATALOGUE.get(setup.game), snapshot.get("version")
    if entry is None or entry.way_of(setup) is None:
        return True
    return isinstance(version, int) and version > entry.snapshot_version


def is_under_way(snapshot: Snapshot | None) -> bool:
    """A game that counts rounds has nothing worth keeping before its first."""
    return snapshot is not None and bool(snapshot.get("round", 1))


def games_for(order: Order) -> list[str]:
    return [game for game, entry in CATALOGUE.items() if entry.fitting(order)]
