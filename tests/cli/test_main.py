"""The command line, as release checks and users drive it."""

import json
import subprocess
import sys
from random import Random

import numpy as np
import pytest
import soundfile

from scripts.bench.hearing_lab.room import hiss
from scripts.bench.listening import guessing
from scripts.bench.virtual_card import VirtualCard
from tests.table import Table
from voice.app.game_factory import GameFactory
from voice.audio.samples import RATE_HZ, silence, write_audio
from voice.cli.main import main
from voice.games.french_toast.minds.facts import themes
from voice.lobby.lobby import Lobby
from voice.protocol.setup import Setup
from voice.speaking.players import synthetic_player
from voice.storage.home import Home

pytestmark = pytest.mark.engines
TOAST = ("french-toast", "--no-intro", "--secret", "elephant")


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs the program in this process, and gives its exit code, output and errors."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("signal.signal", lambda *_: None)

    def run(*arguments, typed=""):
        (tmp_path / "typed").write_bytes(typed.encode("utf-8", "surrogateescape"))
        monkeypatch.setattr(sys, "argv", ["toastmaster", *arguments])
        with (tmp_path / "typed").open() as keyboard, pytest.raises(SystemExit) as ending:
            monkeypatch.setattr(sys, "stdin", keyboard)
            main()
        return ending.value.code, *capsys.readouterr()

    return run


def lines(text):
    return [json.loads(line) for line in text.splitlines()]


def events(path, *kinds):
    return [
        (entry["event"], entry.get("text") or entry.get("result") or entry.get("number"))
        for entry in lines(path.read_text())
        if entry["event"] in kinds
    ]


def test_a_typed_game_is_logged_with_the_bare_reply_first(run, tmp_path):
    assert run(*TOAST, "--typed", "--log", "log", typed="is it a monkey?\nelephants\n")[0] == 0
    log = events(tmp_path / "log", "round", "heard", "said", "end")
    start = log.index(("round", 1))
    assert log[start + 1 : start + 3] == [("heard", "monkey"), ("said", "monkey")]
    assert log[-1] == ("end", "won")


@pytest.mark.parametrize(("typed", "result"), [("/wait 30\n" * 6, "lost"), ("/wait 179\n", "quit")])
def test_typed_time_passes_only_by_waiting_and_the_end_of_input_quits(run, tmp_path, typed, result):
    assert run(*TOAST, "--typed", "--log", "log", typed=typed)[0] == 0
    assert events(tmp_path / "log", "end") == [("end", result)]


def test_bad_typed_lines_lose_nothing(run):
    code, out, err = run(*TOAST, "--typed", typed="/wait x\n/wait -1\n\udcff\x1b[2J\nelephant\n")
    assert code == 0 and err.count("/wait SECONDS") == 2
    assert "was elephant" in out and "\x1b" not in out


def test_a_seed_deals_the_same_whatever_was_played_before(run):
    deal = ("french-toast", "--typed", "--no-intro", "--seed", "7")
    assert run(*deal, typed="we give up\n") == run(*deal, typed="we give up\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((*TOAST, "--typed", "--deck", "tax law"), "tax law"),
        ((*TOAST, "--mic-file", "typed"), "not WAV"),
        ((*TOAST, "--mic-file", "gone.wav"), "gone.wav"),
        ((*TOAST, "--mic-file", "typed", "--log", "typed"), "also the --mic-file"),
        ((*TOAST, "--speaker-file", "out.wav"), "--mic-file"),
        ((*TOAST, "--typed", "--log", "no/such/log"), "no/such/log"),
        ((*TOAST, "--typed", "--round-seconds", "0"), "from 0.1 to 86400"),
        ((*TOAST, "--typed", "--round-seconds", "1e308"), "from 0.1 to 86400"),
        (("toi-aider-moi", "--typed", "--round-seconds", "nan"), "from 0.1 to 86400"),
        (("french-toast", "--typed", "--secret", "because"), "no guess can win"),
        (("probe", "deck", "gone.txt"), "gone.txt"),
        ((*TOAST, "--typed", "--players", "Ana,ana"), "twice"),
        (("--typed", "french-toast"), "after"),
        (("toi-aider-moi", "--typed", "--card", "31"), "31"),
        (("probe", "hear", "typed"), "not WAV"),
        (("probe", "judge"), "Line 1"),
        (("probe", "say", "out", "../up"), "../up"),
    ],
)
def test_bad_input_gets_one_message_that_names_the_cause(run, arguments, cause):
    code, _, err = run(*arguments, typed="frog\n")
    assert code == 2 and cause in err and len(err.splitlines()) == 1


def test_the_deck_probe_gives_the_words_that_a_game_reads(run, tmp_path):
    (tmp_path / "ours.txt").write_text("Our words\nKayak\nbecause\n")
    code, out, _ = run("probe", "deck", "ours.txt")
    (line,) = lines(out)
    assert (code, line["words"]) == (0, ["kayak"])
    assert [entry["text"] for entry in line["left_out"]] == ["because", "Our words"]
    _, out, err = run("french-toast", "--no-intro", "--typed", "--deck", "ours.txt", typed="kayak")
    assert "Read 1 word" in err and "kayak" not in err and "was kayak" in out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--typed", "--deck", "ours.txt", "--log", "./home/../ours.txt"), "the --deck"),
        (("--typed", "--deck", "~/ours.txt", "--log", "hard"), "the --deck"),
        (("--mic-file", "in.wav", "--deck", "soft", "--speaker-file", "ours.txt"), "the --deck"),
        (("--mic-file", "in.wav", "--speaker-file", "new", "--log", "to-new"), "--speaker-file"),
        (("--typed", "--log", "typed"), "standard input"),
        (("--typed", "--log", "home/score.json"), "Toastmaster keeps"),
        (("--typed", "--log", "home/saved.json"), "Toastmaster keeps"),
        (("--typed", "--log", "hard-score"), "Toastmaster keeps"),
        (("--typed", "--log", "models/minilm/model.onnx"), "Toastmaster keeps"),
        (("--typed", "--log", "loop"), "loop: Too many levels"),
        (("demo", "--out", "new", "--log", "to-new"), "also --out"),
    ],
)
def test_no_output_lands_on_a_file_in_use(run, tmp_path, monkeypatch, arguments, cause):
    for name, folder in {
        "HOME": "",
        "TOASTMASTER_HOME": "home",
        "TOASTMASTER_MODELS": "models",
    }.items():
        monkeypatch.setenv(name, str(tmp_path / folder))
    files = ("ours.txt", "in.wav", "home/score.json", "models/minilm/model.onnx")
    content = '{"format": 1, "data": {}}'
    for name in files:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content)
    for link, target in {"soft": "ours.txt", "to-new": "new", "loop": "loop"}.items():
        (tmp_path / link).symlink_to(target)
    for link, target in {"hard": "ours.txt", "hard-score": "home/score.json"}.items():
        (tmp_path / link).hardlink_to(tmp_path / target)
    code, _, err = run(*(() if "demo" in arguments else TOAST), *arguments)
    assert code == 2 and cause in err and len(err.splitlines()) == 1
    assert {(tmp_path / name).read_text() for name in files} == {content}
    assert not (tmp_path / "new").exists()


def test_a_log_may_lie_beside_the_stored_files(run, tmp_path):
    (home := tmp_path / "toastmaster-home").mkdir()
    assert run("--typed", "--log", str(home / "log.json"))[0] == 0


@pytest.mark.parametrize(
    "arguments",
    [
        ("--typed", "--log", "notes.txt"),
        ("--typed", "--log", "song.wav"),
        (*TOAST, "--mic-file", "in.wav", "--speaker-file", "notes.txt"),
        (*TOAST, "--mic-file", "in.wav", "--speaker-file", "song.wav"),
        ("demo", "--out", "notes.txt"),
        ("doctor", "--report", "notes.txt"),
        ("probe", "say", ".", "song"),
        ("cards", "."),
    ],
    ids=" ".join,
)
def test_no_output_replaces_a_file_of_another_kind(run, tmp_path, arguments):
    write_audio(tmp_path / "in.wav", silence(0.1))
    soundfile.write(tmp_path / "song.wav", np.zeros((100, 2)), 44_100)
    for name in ("notes.txt", "sound-cards.pdf"):
        (tmp_path / name).write_text("Buy milk")
    before = {path: path.read_bytes() for path in tmp_path.glob("*.*")}
    code, _, err = run(*arguments)
    assert code == 2 and "that Toastmaster wrote" in err and len(err.splitlines()) == 1
    assert {path: path.read_bytes() for path in tmp_path.glob("*.*")} == before


def test_an_output_replaces_an_empty_file_and_its_own_kind(run, tmp_path):
    (tmp_path / "log").touch()
    for _ in range(2):
        assert run("--typed", "--log", "log")[0] == run("cards", ".")[0] == 0


def test_with_no_sound_card_it_points_to_the_demo_and_typed_play():
    with VirtualCard() as card:
        card.unplug()
        command = [sys.executable, "-m", "voice", *TOAST]
        done = subprocess.run(command, env=card.env, capture_output=True, text=True)
    assert done.returncode == 2 and "demo" in done.stderr and "--typed" in done.stderr


def test_files_stand_in_for_the_devices_and_a_full_disk_stops_nothing(run, tmp_path):
    voice = np.concatenate([silence(9), synthetic_player(1).say("Elephant!")])
    write_audio(tmp_path / "in.wav", voice + hiss(len(voice)))
    code, out, err = run(
        *TOAST, "--mic-file", "in.wav", "--speaker-file", "o", "--log", "/dev/full"
    )
    assert code == 0 and "was elephant" in out and err.count("The game goes on") == 1
    assert soundfile.info(tmp_path / "o").frames > len(voice) + RATE_HZ


def test_probe_hear_hears_what_probe_say_says(run):
    assert lines(run("probe", "say", "out", "banana")[1]) == [{"file": "out/banana.wav"}]
    heard = lines(run("probe", "hear", "out/banana.wav")[1])
    assert heard == [{"file": "out/banana.wav", "guesses": ["banana"]}]


def test_probe_sounds_hears_a_run(run, tmp_path):
    write_audio(tmp_path / "run.wav", synthetic_player(1).say("KONG OOGA"))
    assert lines(run("probe", "sounds", "run.wav")[1])[0]["sounds"] == ["kong", "ooga"]


def test_probe_judge_gives_each_verdict(run):
    typed = "dog\tlamp\twolf\ndog\twolf\tlamp\n\ndog\tlamp\tthe dogs\n"
    typed += "rabbit\tlamp\ta bunny\nlorry\tlamp\ttrucks\nfrog\tlamp\ttoad\n"
    verdicts = [line["verdict"] for line in lines(run("probe", "judge", typed=typed)[1])]
    assert verdicts == ["closer", "farther", "win", "win", "win", "closer"]


def test_probe_hints_rates_any_word_and_both_decks(run):
    feather, whale = (it["hints"] for it in lines(run("probe", "hints", "feather", "narwhal")[1]))
    assert feather["heavy"] == 1 and whale["heavy"] >= 4 and len(whale) == 36
    assert len(lines(run("probe", "hints")[1])) >= 400


def test_the_probe_listens_as_a_round_does():
    setup = Setup("french-toast", "coop", "alien", teach=False)
    lobby = Lobby(
        GameFactory(Random(), print).new_game, Home(print).load_memory(), Random(), first=setup
    )
    table = Table(lobby)
    table.say("ready")
    assert table.seconds_left and set(table.host.listen.intents) == set(guessing().intents)


@pytest.mark.parametrize("game", ["french-toast", "toi-aider-moi"])
def test_the_demo_plays_a_whole_game_and_saves_it(run, tmp_path, game):
    code, out, _ = run("demo", game, "--seed", "1", "--log", "log")
    assert code == 0 and "Player 1" in out and "(heard:" in out
    assert events(tmp_path / "log", "end")[0][1] in ("won", "lost")
    assert soundfile.info(tmp_path / "toastmaster-demo.wav").duration > 10


def test_a_deck_may_be_any_theme(run):
    options = ("--no-intro", "--typed", "--deck", "Dinosaurs", "--seed", "1")
    secret = run("french-toast", *options, typed="we give up")[1].split("secret word was ")[1]
    dinosaurs = next(it.nouns for it in themes() if "dinosaurs" in it.names)
    assert secret.partition(".")[0] in dinosaurs
