"""The host's loop in a room that changes, with a recogniser that believes anything."""

import json
from contextlib import closing

import numpy as np
import pytest

from scripts.bench.hearing_lab import room, upsets
from scripts.bench.hearing_lab.room import EchoPath, at_level, hiss
from voice.audio.samples import RATE_HZ, write_audio
from voice.cli import probe
from voice.protocol.actions import Say
from voice.speaking.players import synthetic_player
from voice.speaking.speech import Speech
from voice.speaking.voices import open_voice

pytestmark = pytest.mark.engines
TAIL = np.random.default_rng(0).standard_normal(4000) * np.exp(-np.arange(4000) / 700)
LAPTOP = EchoPath(0.08, 100, np.r_[1, 0.04 * TAIL].astype(np.float32), overdrive=2)


@pytest.fixture(scope="module")
def speech():
    with closing(Speech(open_voice(), None)) as speech:
        yield speech


@pytest.fixture(scope="module")
def game(speech):
    return upsets.Replies(speech)


@pytest.mark.parametrize("upset", upsets.UPSETS)
def test_the_host_never_answers_itself_but_hears_its_word_repeated(game, upset):
    assert game.trial(upset, LAPTOP) == (0, 2)


@pytest.mark.parametrize("gain", [0, 1])
def test_a_player_may_say_a_word_of_the_line_that_is_being_spoken(speech, gain):
    script = [room.OPENING, Say("Say banana when you are, and until then I shall keep on talking.")]
    played = room.host_sound(speech, script, 11)
    microphone = gain * LAPTOP.echo(played) + hiss(len(played))
    word, start = at_level(synthetic_player(0).say("Banana!")), np.flatnonzero(played)[-1] - 24_000
    microphone[start : start + len(word)] += word
    heard = room.listen(speech, upsets.Credulous("banana"), script, microphone)
    assert [time_s > start / RATE_HZ for time_s, _ in heard] == [True]


def test_the_probe_takes_out_what_was_played(speech, tmp_path, capsys):
    played = room.host_sound(speech, [room.OPENING], 6)
    microphone = LAPTOP.echo(played) + hiss(len(played))
    word = at_level(synthetic_player(1).say("Elephant!"))
    microphone[3 * RATE_HZ :][: len(word)] += word
    write_audio(tmp_path / "mic.wav", microphone)
    write_audio(tmp_path / "played.wav", np.trim_zeros(played, "b"))
    probe.hear([file := str(tmp_path / "mic.wav")], played=tmp_path / "played.wav")
    assert json.loads(capsys.readouterr().out) == {"file": file, "guesses": ["elephant"]}
