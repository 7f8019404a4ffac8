"""A game that the source has never heard of, played through the real command line."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from scripts.bench.hearing_lab.room import hiss
from voice.audio.samples import silence, write_audio
from voice.games.registry import GAMES, register
from voice.games.spec import Maker, Spec
from voice.speaking.players import synthetic_player

COMMAND = (sys.executable, "-m", "tests.games.counting")
OPTIONS = {"cwd": Path(__file__).parents[2], "text": True, "stdout": subprocess.PIPE}


def run(*arguments, typed=""):
    return subprocess.run([*COMMAND, *arguments], input=typed, check=True, **OPTIONS).stdout


def test_a_third_game_is_offered_saved_and_resumed():
    with subprocess.Popen([*COMMAND, "--typed"], stdin=subprocess.PIPE, **OPTIONS) as program:
        print("hello\nskip\nthe third one\none more\none more", file=program.stdin, flush=True)
        said = "".join(iter(lambda: program.stdout.readline().removeprefix("That makes 2.\n"), ""))
        program.terminate()
        program.wait()
    assert "Or Counting, where we count to three?" in said and "Let's count!" in said

    said = run("--typed", typed="yes\none more\n")
    assert "in the middle of Counting" in said
    assert "We're at 2. Say: one more!\nThat makes 3." in said and "you've won 1 game" in said


def test_a_third_game_has_a_command_with_its_own_options():
    said = run("counting", "--goal", "1", "--typed", "--no-intro", typed="one more\none more\n")
    assert said.splitlines() == ["We're at 0. Say: one more!", "That makes 1."]


@pytest.mark.engines
def test_a_third_game_is_chosen_by_voice(tmp_path):
    wish = synthetic_player(1).say("Let's play the counting game.")
    room = np.concatenate([silence(7), wish, silence(1)])
    write_audio(tmp_path / "in.wav", room + hiss(len(room)))
    run("--mic-file", tmp_path / "in.wav", "--log", tmp_path / "log")
    log = map(json.loads, (tmp_path / "log").read_text().splitlines())
    assert [entry["game"] for entry in log if entry["event"] == "game"] == ["counting"]


def test_a_name_is_registered_once():
    with pytest.raises(ValueError, match="already a game called french-toast"):
        register(Spec("french-toast", "", Maker, "", (), {}, {}))
    assert GAMES["french-toast"].ways
