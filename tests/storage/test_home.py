import errno
import json
import os
import shutil
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest

from tests.lobby.evenings import Evening, playing
from voice.hearing.sounds.takes import StoredTakes
from voice.storage.home import Home
from voice.storage.memory import Habits, Memory, Score, Settings

SAMPLES = Path(__file__).parent / "format_1"


@pytest.fixture
def folder():
    return Path(os.environ["TOASTMASTER_HOME"])


def load(warn=pytest.fail):
    with closing(Home(warn)) as home:
        return home.load_memory()


def save(memory, warn=pytest.fail):
    with closing(Home(warn)) as home:
        home.load_memory()
        home.save_memory(memory)


def won(games, **parts):
    return Memory(score=Score(won=games), **parts)


def test_an_evening_comes_back_as_it_was_left():
    evening = playing(mode="teams", players=("Zoë", "Ben"))
    evening.tell(evening.secret, "longer rounds", "yes", "ready", "scissors")
    with closing(Home(pytest.fail)) as home:
        home.save_memory(evening.memory)
        home.save_levels(2, -1)
        home.save_sounds({"kong": [[0.5]]})
    home = Home(pytest.fail)
    assert evening.memory.saved
    assert home.load_memory() == evening.memory
    assert (home.load_levels(), home.load_sounds()) == ((2, -1), {"kong": [[0.5]]})


def test_a_first_run_finds_nothing_and_writes_nothing(folder):
    with closing(Home(pytest.fail)) as home:
        assert (home.load_levels(), home.load_sounds()) == ((0, 0), None)
        home.save_memory(home.load_memory())
    assert not folder.exists()


def test_files_of_format_1_still_open(folder):
    shutil.copytree(SAMPLES, folder)
    home = Home(pytest.fail)
    memory = home.load_memory()
    assert memory.score == Score(won=3, lost=1, teams={"Team Red": 2})
    assert memory.used == ("kite", "card 3")
    assert memory.settings.players == ("Ana", "Zoë")
    assert (home.load_levels(), home.load_sounds()) == ((1, -2), {"any": ["json"]})
    evening = Evening(memory)
    evening.tell("yes", "pliers")
    assert evening.results == ["won"]


@pytest.mark.parametrize(
    "damage",
    [
        b"",
        b'{"format": 1, "da',
        b"\xff\x00\xfe",
        b"[]",
        b'{"format": 1, "data": {"won": "x"}}',
        b"[" * 99999,
    ],
    ids=["empty", "cut", "binary", "a list", "a wrong type", "deep"],
)
def test_a_damaged_file_is_set_aside_and_costs_only_itself(folder, damage):
    save(won(1, used=("kite",)))
    for number in (1, 2):
        (folder / "score.json").write_bytes(damage)
        warnings = []
        assert load(warnings.append) == Memory(used=("kite",))
        assert len(warnings) == 1
        assert f"score.json.damaged-{number}" in warnings[0]
    save(won(5))
    assert [path.read_bytes() for path in folder.glob("*.damaged-*")] == [damage, damage]


def test_a_file_damaged_during_play_is_rebuilt_from_what_is_known(folder):
    save(won(4))
    with closing(Home(lambda text: None)) as home:
        home.load_memory()
        (folder / "score.json").write_text("oops")
        home.save_memory(won(5))
    assert load().score.won == 5
    assert (folder / "score.json.damaged-1").read_text() == "oops"


def test_a_file_from_a_newer_version_is_left_untouched(folder):
    folder.mkdir()
    newer = json.dumps({"format": 2, "stars": 9})
    (folder / "score.json").write_text(newer)
    warnings = []
    save(won(1, used=("kite",)), warnings.append)
    assert (folder / "score.json").read_text() == newer
    assert len(warnings) == 1
    assert load(warnings.append) == Memory(used=("kite",))


def test_two_programs_at_once_lose_nothing():
    save(won(10, used=("kite", "yak")))
    one, other = Home(pytest.fail), Home(pytest.fail)
    assert one.load_memory() == other.load_memory()
    for games in range(11, 31):
        one.save_memory(won(games, used=("yak", "kite"), settings=Settings(strict=True)))
        other.save_memory(won(games, used=("kite", "yak", "fig"), settings=Settings(echo="never")))
    one.close()
    other.close()
    memory = load()
    assert (memory.score.won, memory.used[0], set(memory.used[1:])) == (50, "yak", {"kite", "fig"})
    assert memory.settings == Settings(strict=True, echo="never")


def test_a_full_disk_warns_once_keeps_the_old_file_and_catches_up(folder, monkeypatch):
    save(won(1))
    warnings, failures = [], threading.Semaphore(0)

    def full(descriptor):
        failures.release()
        raise OSError(errno.ENOSPC, "No space left on device")

    home = Home(warnings.append)
    home.load_memory()
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full)
        for games in (2, 3):
            home.save_memory(won(games))
            assert failures.acquire(timeout=30)
        assert load().score.won == 1
        assert not list(folder.glob("*.draft"))
    home.close()
    assert len(warnings) == 1
    assert "No space left" in warnings[0]
    assert load().score.won == 3


def test_a_folder_that_cannot_be_made_warns_once(folder):
    folder.write_text("a file is in the way")
    warnings = []
    save(won(1, used=("kite",)), warnings.append)
    assert len(warnings) == 1


def test_a_stuck_disk_does_not_hold_up_the_caller(monkeypatch):
    stuck, freed = threading.Event(), threading.Event()
    monkeypatch.setattr(os, "fsync", lambda descriptor: (stuck.set(), freed.wait(30)))
    with closing(Home(pytest.fail)) as home:
        home.save_memory(won(1))
        assert stuck.wait(30)
        home.save_memory(won(2))
        assert not (Path(os.environ["TOASTMASTER_HOME"]) / "score.json").exists()
        freed.set()
    assert load().score.won == 2


_SAVE_AND_STALL = """
import os, time
from voice.storage.memory import Memory, Score
from voice.storage.home import Home

def stall(descriptor):
    os.ftruncate(descriptor, 10)
    print("saving", flush=True)
    time.sleep(60)

os.fsync = stall
home = Home(print)
home.load_memory()
home.save_memory(Memory(score=Score(won=8)))
home.close()
"""


def test_a_kill_in_mid_save_loses_nothing_that_was_saved(folder):
    save(won(7, used=("kite",)))
    with subprocess.Popen([sys.executable, "-c", _SAVE_AND_STALL], stdout=subprocess.PIPE) as child:
        assert child.stdout.readline().strip() == b"saving"
        child.kill()
    assert (folder / "score.draft").stat().st_size == 10
    assert load() == won(7, used=("kite",))
    save(won(9, used=("kite",)))
    assert load().score.won == 9
    assert not list(folder.glob("*.draft"))


@pytest.mark.parametrize(("version", "warning"), [(2, "newer"), ("one", "damaged")])
def test_the_learned_sounds_follow_the_rule_of_every_file(folder, version, warning):
    folder.mkdir()
    sounds = {"version": 1, "network": "a", "takes": {}}
    stored = json.dumps({"format": 1, "data": sounds | {"version": version}})
    (folder / "sounds.json").write_text(stored)
    warnings = []
    with closing(Home(warnings.append)) as home:
        assert home.load_sounds(StoredTakes) is None
        home.save_sounds(sounds)
    assert len(warnings) == 1 and warning in warnings[0]
    assert stored in [path.read_text() for path in folder.glob("sounds.*")]


def test_two_programs_keep_each_others_habits():
    homes = {game: Home(pytest.fail) for game in ("a", "b")}
    for game, home in homes.items():
        home.save_memory(Memory(habits=Habits(levels={game: "young"})))
        home.close()
    assert load().habits.levels == {"a": "young", "b": "young"}


@pytest.mark.parametrize(
    ("data", "cause", "players"),
    [
        ('{"players": ["Zoë"],\n"echo": never}', "line 2, column 9", ()),
        ('{"players": ["Zoë"], "echo": "Never"}', "'echo'", ("Zoë",)),
    ],
)
def test_a_slip_in_a_file_edited_by_hand_is_named(folder, data, cause, players):
    folder.mkdir()
    (folder / "settings.json").write_text(f'{{"format": 1, "data": {data}}}', encoding="utf-8-sig")
    warnings = []
    assert load(warnings.append).settings.players == load().settings.players == players
    assert len(warnings) == 1 and cause in warnings[0]
