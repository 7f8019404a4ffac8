"""A saved game goes only when it is finished, declined or knowingly replaced."""

import json
import os
from contextlib import closing
from pathlib import Path

import pytest

from tests.lobby.evenings import DECKS, Evening, playing
from voice.storage.home import Home


@pytest.fixture
def folder():
    return Path(os.environ["TOASTMASTER_HOME"])


def under_way(secret, memory=None, **options):
    evening = playing(*filter(None, [memory]), secret=secret, **options)
    evening.tell("scissors")
    return evening


def kill_during(secret, **options):
    with closing(Home(pytest.fail)) as home:
        home.save_memory(under_way(secret, home.load_memory(), **options).memory)


def secrets(folder):
    games = [json.loads(path.read_bytes())["data"] for path in folder.glob("saved*.json")]
    return sorted(game["snapshot"]["secret"] for game in games if game)


@pytest.mark.parametrize("finishes", [False, True])
def test_a_second_host_leaves_the_first_one_s_game_alone(folder, finishes):
    kill_during("kite")
    with closing(Home(pytest.fail)) as first, closing(Home(pytest.fail)) as second:
        assert first.load_memory().saved
        memory = second.load_memory()
        assert memory.saved is None
        evening = under_way("frog", memory)
        second.save_memory(evening.memory)
        if finishes:
            evening.tell("frog")
            second.save_memory(evening.memory)
    assert secrets(folder) == (["kite"] if finishes else ["frog", "kite"])


def test_two_hosts_that_die_leave_two_games_and_each_is_offered(folder):
    hosts = {"kite": Home(pytest.fail), "frog": Home(pytest.fail)}
    found = {secret: home.load_memory() for secret, home in hosts.items()}
    for secret, home in hosts.items():
        home.save_memory(under_way(secret, found[secret]).memory)
        home.close()
    assert secrets(folder) == ["frog", "kite"]
    for _ in hosts:
        with closing(Home(pytest.fail)) as home:
            memory = home.load_memory()
            evening = Evening(memory)
            evening.tell("yes", memory.saved.snapshot["secret"])
            assert evening.results == ["won"]
            home.save_memory(evening.memory)
    assert secrets(folder) == []


def test_a_game_that_cannot_be_resumed_is_kept_for_when_it_can(folder, monkeypatch):
    kill_during("kite", deck="ours.txt")
    with monkeypatch.context() as patch, closing(Home(pytest.fail)) as home:
        patch.delitem(DECKS, "ours.txt")
        evening = Evening(home.load_memory())
        assert "kept it" in evening.tell("yes")
        evening.tell("let's play French Toast together, easy", "ready", "scissors")
        assert evening.memory.saved
        home.save_memory(evening.memory)
        evening.tell("quit")
        home.save_memory(evening.memory)
    with closing(Home(pytest.fail)) as home:
        evening = Evening(home.load_memory())
    evening.tell("yes", "kite")
    assert evening.results == ["won"]


@pytest.mark.parametrize(
    "change",
    [
        lambda file: file.update(format=99),
        lambda file: file["data"].update(weather="fine"),
        lambda file: file["data"]["setup"].update(weather="fine"),
        lambda file: file["data"]["setup"].update(game="charades"),
        lambda file: file["data"]["setup"].update(mode="relay"),
        lambda file: file["data"]["snapshot"].update(version=99),
    ],
    ids=["format", "field", "option", "game", "mode", "snapshot"],
)
def test_a_game_from_a_newer_version_is_kept_and_told_of(folder, change):
    kill_during("kite")
    path = folder / "saved.json"
    change(file := json.loads(path.read_bytes()))
    path.write_text(newer := json.dumps(file))
    warnings = []
    with closing(Home(warnings.append)) as home:
        evening = under_way("frog", home.load_memory())
        home.save_memory(evening.memory)
    assert sum("newer Toastmaster" in text for text in [*warnings, *evening.said]) == 1
    assert path.read_text() == newer
    assert secrets(folder) == ["frog", "kite"]
