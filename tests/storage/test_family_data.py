"""What becomes of a family's files over several runs of the whole program."""

import io
import json
import shutil
import sys
from pathlib import Path

import pytest

from voice.cli.main import main

pytestmark = pytest.mark.engines
HOMES = Path(__file__).parent.parent / "lobby" / "homes"
WIN = ("ready", "piano", "Lucy")
PIANO = ("french-toast", "--secret", "piano", "--players", "Maya,Lucy")


class Typist(io.StringIO):
    """Types each line, and calls what is not a line."""

    def __init__(self, lines):
        super().__init__()
        self.lines = lines

    def __iter__(self):
        for line in self.lines:
            if callable(line):
                line()
            else:
                yield line


def ctrl_c():
    raise KeyboardInterrupt


@pytest.fixture
def home(tmp_path):
    """In the middle of French Toast, on a streak of three, with one win to Lucy."""
    return shutil.copytree(HOMES / "660a636-family-second-evening", tmp_path / "toastmaster-home")


@pytest.fixture
def play(monkeypatch, capsys):
    monkeypatch.setattr("signal.signal", lambda *_: None)

    def play(*lines, options=()):
        monkeypatch.setattr(sys, "argv", ["toastmaster", *options, "--typed"])
        monkeypatch.setattr(sys, "stdin", Typist(lines))
        with pytest.raises(SystemExit):
            main()
        return " ".join(" ".join(capsys.readouterr()).split())

    return play


def data(path):
    return json.loads(path.read_bytes())["data"]


def edit(path, change):
    change(content := data(path))
    path.write_text(json.dumps({"format": 1, "data": content}))


def test_after_forget_us_no_file_holds_a_name_a_score_or_a_secret(home, play):
    for name in ("saved-2.json", "saved.json.damaged-1", "saved.draft", "saved-3.json"):
        shutil.copy(home / "saved.json", home / name)
    edit(home / "saved-3.json", lambda game: game.update(weather="fine"))
    edit(home / "records.json", lambda records: records["french-toast"].update(medals=3))
    edit(home / "score.json", lambda score: score.update(teams={"Omar's lot": 2}))
    (home / "levels.json").write_text('{"format": 1, "data": {"volume": 2, "pace": 0}}')
    (home / "cache").mkdir()
    (home / "cache" / "0a.speech").write_text("Well done, Lucy!")
    kept = {name: (home / name).read_bytes() for name in ("levels.json", "sounds.json")}
    taught, used = data(home / "settings.json")["taught"], data(home / "used.json")

    said = play("forget us", "yes")
    assert {name: (home / name).read_bytes() for name in kept} == kept
    left = " ".join(
        it.read_text() for it in home.rglob("*") if it.is_file() and it.name not in kept
    )
    assert not [it for it in ("Maya", "Lucy", "Omar", "prison", "streak", *used) if it in left]
    assert data(home / "score.json") == {"won": 0, "lost": 0, "teams": {}}
    assert data(home / "settings.json")["taught"] == taught
    assert "All gone" in said and "volume" in said


@pytest.mark.parametrize(
    ("lines", "options"),
    [
        (("let's play French Toast together",), ()),
        (("no", "yes", "let's play French Toast together"), ()),
        ((), ("french-toast",)),
    ],
    ids=["asked for", "after a no", "by its command"],
)
def test_a_saved_match_waits_while_the_other_game_is_played(tmp_path, play, lines, options):
    shutil.copytree(HOMES / "660a636-cave-teams-referee", tmp_path / "toastmaster-home")
    assert "round 1" in play(*lines, "ready", "frog", ctrl_c, options=options).lower()
    said = play("let's play Toi Aider Moi in teams", "yes", ctrl_c)
    assert "middle of French Toast" in said and "middle of Toi Aider Moi" in said
    assert "Mammoths, 0. Tigers, 1." in said
    assert "pick up where we left off" in play("yes", options=("french-toast",))


def test_a_no_to_the_saved_game_of_the_chosen_kind_deals_a_new_one(home, play):
    lines = ("let's play Toi Aider Moi", "switch game", "let's play French Toast together", "no")
    assert play(*lines, "ready", "frog", ctrl_c).count("middle of French Toast") == 2
    assert [data(it)["snapshot"]["round"] for it in home.glob("saved*.json")] == [1]


def test_two_hosts_each_add_their_wins(home, play):
    before = data(home / "records.json")
    play(lambda: play(*WIN, options=PIANO), *WIN, options=PIANO)
    after = data(home / "records.json")
    toast = after["french-toast"]
    assert (toast["wins"], toast["streak"], toast["fewest_guesses"]) == ({"Lucy": 3}, 5, 1)
    assert after["toi-aider-moi"] == before["toi-aider-moi"]


@pytest.mark.parametrize("change", [{"medals": 3}, {"version": 2}, {"version": 2, "wins": 1}])
def test_a_newer_record_is_left_alone_with_a_warning(home, play, change):
    edit(home / "records.json", lambda records: records["french-toast"].update(change))
    before = data(home / "records.json")
    assert play(*WIN, options=PIANO).count("newer Toastmaster") == 1
    assert data(home / "records.json") == before and not [*home.glob("*damaged*")]


@pytest.mark.parametrize(
    ("game", "field"), [("french-toast", "fewest_guesses"), ("toi-aider-moi", "kit")]
)
def test_a_damaged_record_is_set_aside_and_costs_only_its_bad_value(home, play, game, field):
    edit(home / "records.json", lambda records: records[game].update({field: "lots"}))
    before = data(home / "records.json")
    assert play(*WIN, options=PIANO).count("records.json.damaged-1") == 1
    after = data(home / "records.json")
    assert data(home / "records.json.damaged-1") == before
    assert (after["french-toast"]["streak"], after["french-toast"]["wins"]) == (4, {"Lucy": 2})
    assert after["toi-aider-moi"]["lexicon"] == before["toi-aider-moi"]["lexicon"]


def test_newer_habits_are_left_alone(home, play):
    edit(home / "habits.json", lambda habits: habits.update(version=2))
    before = (home / "habits.json").read_bytes()
    said = play(*WIN, options=PIANO)
    assert "newer Toastmaster" in said and "damaged" not in said
    assert (home / "habits.json").read_bytes() == before


def test_a_damaged_snapshot_is_set_aside_and_not_offered(home, play):
    edit(home / "saved.json", lambda game: game["snapshot"].update(round="two"))
    said = play()
    assert "saved.json.damaged-1" in said and "middle of" not in said


def test_a_game_on_the_familys_list_resumes_without_the_file(tmp_path, play):
    (ours := tmp_path / "ours.txt").write_text("kayak")
    play("ready", "frog", ctrl_c, options=("french-toast", "--deck", str(ours)))
    ours.unlink()
    assert "you've won 1 game" in play("yes", "kayak").lower()
