"""Homes that release 4b938ab left in mid-game. They stay as they are, whatever the format."""

import shutil
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from tests.table import Table
from voice.app.game_factory import GameFactory
from voice.lobby.lobby import Lobby
from voice.storage.home import Home

HOMES = Path(__file__).parent / "homes"
# What shows that the very game goes on, and the lines that win its word or card.
RESUMED = {
    "french-toast-coop": (("Round 3", "piano"), ("treadmill",)),
    "french-toast-teams": (("Team Red", "Round 3", "frog"), ("bear",)),
    "toi-aider-moi-clock-architect": (("1 out of 1",), ("ooga booga", *["next"] * 3, "yes")),
    "toi-aider-moi-teams-referee": (
        ("Tigers, 1", "card 5", "card 4"),
        ("ooga booga", "ooga booga bati", "Tigers", "yes"),
    ),
}


@pytest.fixture(scope="module")
def factory():
    return GameFactory(Random(1), pytest.fail)


@pytest.mark.engines
@pytest.mark.parametrize("name", sorted(home.name for home in HOMES.iterdir()))
def test_a_released_home_opens_whole_and_its_game_is_played_on(name, tmp_path, factory):
    signs, winning = RESUMED[name]
    warnings = []
    with closing(Home(warnings.append, shutil.copytree(HOMES / name, tmp_path / name))) as home:
        memory = home.load_memory()
        assert home.load_sounds()
    assert not warnings and memory.used and memory.score.played
    assert memory.settings.players == ("Ana", "Ben", "Chloe", "Dan") and memory.settings.strict

    table = Table(Lobby(factory.new_game, memory, Random(1)))
    resumed = " ".join(table.say("yes"))
    assert all(sign.lower() in resumed.lower() for sign in signs), resumed
    for line in winning:
        table.say(line)
    assert [entry["result"] for entry in table.log if "result" in entry] == ["won"]
    lexicons = [entry["sounds"] for entry in table.log if entry["event"] == "lexicon"]
    saved = memory.saved.snapshot.get("lexicon", {})
    assert lexicons == ([{sound: action for action, sound in saved.items()}] if saved else [])
