"""Toi Aider Moi, as the lobby, the command line and the demo see it."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import Literal

from voice.games.game import Game
from voice.games.spec import Bests, Maker, Option, Order, Players, Spec, Way
from voice.games.toi_aider_moi.rules.deck import as_used, level_of
from voice.games.toi_aider_moi.rules.intents import AskBest, FirstTo, MakeArchitect
from voice.games.toi_aider_moi.rules.record import Record as FamilyRecord
from voice.games.toi_aider_moi.rules.record import read_record
from voice.games.toi_aider_moi.rules.saved import Saved
from voice.games.toi_aider_moi.rules.timing import ROUND_S
from voice.protocol.actions import End
from voice.protocol.setup import Record, Setup, Snapshot
from voice.protocol.stored import Stored
from voice.words.lines import Lines, wordings


class _Maker(Maker):
    def new_game(self, setup: Setup, rng: Random, snapshot: Snapshot | None) -> Game:
        from voice.games.toi_aider_moi.minds import new_game

        return new_game(setup, rng, snapshot)

    def sheets(self, record: Record | None) -> Mapping[str, bytes]:
        from voice.games.toi_aider_moi.drawing.sheets import sheets

        return sheets(read_record(record).toys)


def _settle(setup: Setup) -> Setup:
    usual = "easy" if setup.card is None else level_of(setup.card)
    return replace(setup, level=setup.level or usual)


def _left_at(setup: Setup, snapshot: Snapshot) -> End:
    # Against the clock there is no last card, so one that was built wins.
    match snapshot:
        case {"played": [*played], "score": [int(won), int(lost)]}:
            used = tuple(map(as_used, played))
            if setup.mode == "teams" or not won + lost:
                return End("quit", used=used)
            return End("won" if won else "lost", used=used)
    return End("quit")


def _bests(record: Record | None) -> list[str]:
    return read_record(record).bests(Lines(wordings("toi_aider_moi"), Random(0)))


def _record_from(setup: Setup, snapshot: Snapshot) -> Record | None:
    match snapshot:
        case {"version": 1, "lexicon": {**lexicon}, "round": int(round_)}:
            taught = round_ > 0 and not setup.practice
            return {"version": 1, "lexicon": lexicon, "known": list(lexicon) if taught else []}
    return None


def _demo(maker: Maker, rng: Random) -> tuple[Setup, Players]:
    from voice.games.toi_aider_moi.demo import Architect

    card = rng.randint(1, 10)
    return Setup(SPEC.game, "clock", "builder", card=card), Architect(card)


_Level = Literal["easy", "advanced", "expert"]

SPEC: Spec = Spec(
    "toi-aider-moi",
    "Build with blocks, directed in Stone Age grunts.",
    _Maker,
    lobby_lines="toi_aider_moi_lobby",
    ways=(
        Way("together", "clock", "architect", asks_again=True),
        Way("together", "clock", "builder", asks_again=True),
        Way("together", "clock", "referee", fewest=2, offered_from=2, asks_again=True),
        Way("teams", "teams", "architect", fewest=2, offered_from=4),
        Way("teams", "teams", "referee", fewest=4, offered_from=4),
    ),
    levels={"easy": "easy", "hard": "advanced", "expert": "expert"},
    round_s=ROUND_S,
    questions=("mode", "role", "level"),
    asks_newcomers=False,
    sets_up_aloud=True,
    stored=Stored(FamilyRecord, Saved, {"best_s": "least", "streak": "most"}),
    record_from=_record_from,
    bests=Bests(AskBest, _bests),
    wishes={
        MakeArchitect: (Order(role="referee"), Order(role="builder")),
        FirstTo: (Order(mode="teams"),),
    },
    left_at=_left_at,
    options=(
        Option("level", _Level | None, None, "Easy, unless --card is harder."),
        Option("card", int | None, None, "The first construction: 1 to 30 are printed.", "N"),
        Option("round_seconds", float | None, None, "Time for a card: 0.1 to 86400.", "N"),
        Option("practice", bool, False, "No clock, and few sounds."),
    ),
    settle=_settle,
    demo=_demo,
)
