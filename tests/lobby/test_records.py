"""A game's own record, across deals and evenings."""

import json
import shutil
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from tests.lobby.evenings import TOAST
from tests.table import Table
from voice.lobby.lobby import Lobby
from voice.protocol.actions import End, Keep
from voice.protocol.listen import Listen
from voice.storage.home import Home
from voice.storage.memory import Memory

HOMES = Path(__file__).parent / "homes"


class Tally:
    """A game that only counts how often it has been dealt."""

    def __init__(self, setup, snapshot):
        self.deals = (setup.record or {}).get("deals", 0) + 1

    def moves(self):
        return ()

    def listen(self):
        return Listen()

    def snapshot(self):
        return None

    def step(self, event):
        return [Keep({"version": 1, "deals": self.deals}), End("won")]


def after_two_games(record=None, **options):
    games = []

    def deal(setup, snapshot):
        games.append(Tally(setup, snapshot))
        return games[-1]

    memory = Memory(records={TOAST.game: record} if record else {})
    lobby = Lobby(deal, memory, Random(1), first=TOAST, **options)
    Table(lobby).say("play again")
    return [game.deals for game in games], lobby.memory.records[TOAST.game]


def test_a_record_goes_from_deal_to_deal_and_is_stored():
    assert after_two_games({"version": 1, "deals": 5}) == ([6, 7], {"version": 1, "deals": 7})


def test_a_seeded_run_neither_reads_nor_replaces_a_record():
    record = {"version": 1, "deals": 5}
    assert after_two_games(record, seeded=True) == ([1, 2], record)
    assert after_two_games(seeded=True) == ([1, 2], {"version": 1, "deals": 2})


def test_two_hosts_keep_each_others_records(tmp_path):
    def stored():
        with closing(Home(pytest.fail, tmp_path)) as home:
            return home.load_memory().records

    homes = {game: Home(pytest.fail, tmp_path) for game in ("a", "b")}
    for game, home in homes.items():
        home.save_memory(Memory(records={game: {"version": 1}}))
        home.close()
    assert stored() == {"a": {"version": 1}, "b": {"version": 1}}


@pytest.mark.parametrize("name", ["toi-aider-moi-clock-architect", "toi-aider-moi-teams-referee"])
def test_a_released_homes_saved_game_gives_the_first_record(name, tmp_path):
    folder = shutil.copytree(HOMES / name, tmp_path / name)
    with closing(Home(pytest.fail, folder)) as home:
        lobby = Lobby(Tally, home.load_memory(), Random(1))
        lexicon = lobby.memory.saved.snapshot["lexicon"]
        Table(lobby).say("no")
        home.save_memory(lobby.memory)
    record = json.loads((folder / "records.json").read_bytes())["data"]["toi-aider-moi"]
    assert record == {"version": 1, "lexicon": lexicon, "known": list(lexicon)}


def test_a_saved_game_does_not_hold_the_record(tmp_path):
    folder = shutil.copytree(HOMES / "french-toast-coop", tmp_path / "home")
    with closing(Home(pytest.fail, folder)) as home:
        assert "record" not in home.load_memory().saved.model_dump()["setup"]
