"""`doctor --report` on a fake sound card, with the real voice and recogniser."""

import io
import json
import sys
import zipfile
from contextlib import closing, contextmanager, nullcontext
from dataclasses import replace

import numpy as np
import pytest
import typer

from scripts.bench.hearing_lab.room import at_level, hiss
from voice.app.audio_path import open_audio_path
from voice.app.choices import Choices, Hearing
from voice.audio import portaudio
from voice.audio.samples import BLOCK, RATE_HZ
from voice.cli import probe
from voice.cli.doctor import doctor
from voice.cli.scroll import Scroll
from voice.doctor import archive, report
from voice.doctor.interview import Interview
from voice.errors import UserError
from voice.protocol.common import (
    Guess,
    Yes,
)
from voice.protocol.events import Signalled, Started
from voice.protocol.moves import play
from voice.speaking.players import synthetic_player
from voice.storage.home import Home
from voice.words.lines import wordings


class Card:
    """A laptop with an echo, and a user who answers each line that holds a key of `answers`."""

    microphone = speaker = portaudio.Device(0, "Toaster", "microphone", 0, True, 2, RATE_HZ, 0.01)
    rate_hz, dropouts = RATE_HZ, 0

    def __init__(self, answers, gain=1.0):
        self.answers, self.gain, self.saying = answers, gain, lambda: None
        self._line, self._place, self._room = None, 0, hiss(90 * RATE_HZ)

    def exchange(self, out):
        coming, self._place = self._room[self._place :], self._place + BLOCK
        if (line := self.saying()) != self._line:
            for key, answer in self.answers.items():
                if key in (self._line or ""):
                    words = at_level(synthetic_player(1).say(answer))
                    coming[RATE_HZ * (1 + (line is not None)) // 2 :][: len(words)] += words
            self._line = line
        coming[1000 : 1000 + BLOCK] += 0.4 * out
        return np.float32(self.gain) * coming[:BLOCK], out

    def reopen(self):
        return True


@pytest.fixture(scope="module")
def audio(tmp_path_factory):
    with (
        closing(Home(print, tmp_path_factory.mktemp("home"))) as home,
        open_audio_path(Choices(Hearing()), home, print, nullcontext(), live=False) as audio,
    ):
        yield audio


@pytest.fixture
def plug(audio, monkeypatch):
    def plug(card, typed=None):
        @contextmanager
        def opened(*_, live):
            card.saying = lambda: audio.speaker.saying
            yield replace(audio, stream=card)

        keyboard = io.StringIO(typed)
        keyboard.isatty = lambda: typed is not None
        monkeypatch.setattr(sys, "stdin", keyboard)
        monkeypatch.setattr(report, "open_audio_path", opened)
        monkeypatch.setattr(report, "DeviceStream", lambda *_: card)
        monkeypatch.setattr(portaudio, "choose", lambda *_: None)
        monkeypatch.setattr(portaudio, "devices", lambda: [card.microphone])

    return plug


def facts_of(path):
    with zipfile.ZipFile(path) as file:
        return json.loads(file.read("report.json"))


@pytest.mark.engines
def test_a_report_holds_what_came_after_the_yes_and_the_probe_replays_it(plug, tmp_path, capsys):
    nouns = {f"say: {noun}": f"{noun}!" for noun in ("monkey", "pizza", "rocket")}
    plug(Card({"May I record": "Yes, please.", "call out": "Elephant!", **nouns}))
    doctor(report=tmp_path / "room.zip")
    facts = facts_of(tmp_path / "room.zip")
    assert facts["heard"] == facts["asked"] == ["monkey", "pizza", "rocket", "elephant"]
    assert facts["format"] == 1 and facts["microphone"]["name"] == "Toaster"
    microphone, played = archive.read_tracks(tmp_path / "room.zip")
    assert len(microphone) == len(played) < 35 * RATE_HZ
    assert np.abs(microphone[: np.flatnonzero(played)[0] + 500]).max() < 0.01
    assert "Nothing has been sent" in capsys.readouterr().out
    probe.hear([str(tmp_path / "room.zip")])
    assert json.loads(capsys.readouterr().out)["guesses"] == facts["asked"]


@pytest.mark.engines
@pytest.mark.parametrize(
    ("card", "typed"),
    [(({"May I record": "No, thanks."},), "yes\n"), (({}, 0), None), (({}, 0), "\n")],
)
def test_without_consent_nothing_is_written(plug, tmp_path, card, typed):
    plug(Card(*card), typed)
    archive.write_report(tmp_path / "room.zip", hiss(BLOCK), hiss(BLOCK), {})
    earlier = (tmp_path / "room.zip").read_bytes()
    with pytest.raises(typer.Exit):
        doctor(report=tmp_path / "room.zip")
    assert (tmp_path / "room.zip").read_bytes() == earlier


@pytest.mark.engines
def test_a_dead_microphone_can_be_reported_with_consent_from_the_keyboard(plug, tmp_path):
    plug(Card({}, 0), "yes\n")
    assert report.make_report(tmp_path / "room.zip", Choices(Hearing()), Scroll(typed=False))
    faults = [it["name"] for it in facts_of(tmp_path / "room.zip")["log"] if it["event"] == "fault"]
    assert faults == ["microphone"]


def test_silence_is_no_consent_and_nor_is_the_hosts_echo():
    interview = Interview(consented=False)
    interview.step(Started())
    assert play(interview.moves(), Guess("frog")) == []
    for event in (Signalled("answer"), Signalled("answer")):
        interview.step(event)
    assert interview.state == "unheard" and play(interview.moves(), Yes()) == []
    asking = " ".join(wordings("report")["consent"] + wordings("report")["consent_again"]).lower()
    assert not any(word in asking for word in ("yes", "okay", "right", "sure"))


@pytest.mark.parametrize(("name", "cause"), [(".", "a folder"), ("no/room.zip", "missing")])
def test_a_bad_place_is_refused_before_anything_is_recorded(tmp_path, name, cause):
    with pytest.raises(UserError, match=cause):
        doctor(report=tmp_path / name)


@pytest.mark.parametrize(
    ("facts", "cause"), [('{"format": 2}', "later release"), ('{"format": 1}', "not a whole")]
)
def test_another_zip_gets_one_message(tmp_path, facts, cause):
    with zipfile.ZipFile(tmp_path / "room.zip", "w") as file:
        file.writestr("report.json", facts)
    with pytest.raises(UserError, match=cause):
        probe.hear([str(tmp_path / "room.zip")])
