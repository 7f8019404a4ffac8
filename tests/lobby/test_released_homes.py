"""Homes that releases left in mid-game, 4b938ab if the name has none. They are never edited."""

import json
import shutil
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from tests.table import Table
from voice.app.game_factory import GameFactory, stored_by
from voice.hearing.sounds.takes import StoredTakes
from voice.lobby.lobby import Lobby
from voice.storage.home import Home

HOMES = Path(__file__).parent / "homes"
# What shows that the very game goes on, and the lines that win its word or card.
RESUMED = {
    "660a636-family-second-evening": (("Round 2", "bicycle"), ("prison",)),
    "660a636-french-toast-teams": (("Team Blue", "Round 2", "apple"), ("mushroom",)),
    "660a636-cave-teams-referee": (
        ("Tigers, 1", "card 7", "card 5"),
        ("ooga booga", "ooga booga bati", "Tigers", "yes"),
    ),
    "french-toast-coop": (("Round 3", "piano"), ("treadmill",)),
    "french-toast-teams": (("Team Red", "Round 3", "frog"), ("bear",)),
    "toi-aider-moi-clock-architect": (
        ("1 out of 1",),
        ("ooga booga", *["next"] * 3, "a tower", "yes"),
    ),
    "toi-aider-moi-teams-referee": (
        ("Tigers, 1", "card 5", "card 4"),
        ("ooga booga", "ooga booga bati", "Tigers", "yes"),
    ),
}


def holds(opened, stored):
    """Whether nothing was lost. Fields may have been added."""
    if isinstance(stored, dict):
        return all(name in opened and holds(opened[name], it) for name, it in stored.items())
    return opened == stored


@pytest.fixture(scope="module")
def factory():
    return GameFactory(Random(1), pytest.fail)


@pytest.mark.engines
@pytest.mark.parametrize("name", sorted(home.name for home in HOMES.iterdir()))
def test_a_released_home_opens_whole_and_its_game_is_played_on(name, tmp_path, factory):
    signs, winning = RESUMED[name]
    folder = shutil.copytree(HOMES / name, tmp_path / name)
    with closing(Home(pytest.fail, folder, stored_by)) as home:
        memory, (volume, pace) = home.load_memory(), home.load_levels()
        opened = memory.model_dump(mode="json") | {
            "saved": memory.saved.model_dump(mode="json"),
            "levels": {"volume": volume, "pace": pace},
            "sounds": home.load_sounds(StoredTakes),
        }
    for file in (HOMES / name).iterdir():
        assert holds(opened[file.stem], json.loads(file.read_bytes())["data"]), file.name

    table = Table(Lobby(factory.new_game, memory, Random(1)))
    resumed = " ".join(table.say("yes"))
    assert all(sign.lower() in resumed.lower() for sign in signs), resumed
    for line in winning:
        table.say(line)
    assert [entry["result"] for entry in table.log if "result" in entry] == ["won"]
    lexicons = [entry["sounds"] for entry in table.log if entry["event"] == "lexicon"]
    saved = memory.saved.snapshot.get("lexicon", {})
    assert lexicons == ([{sound: action for action, sound in saved.items()}] if saved else [])
