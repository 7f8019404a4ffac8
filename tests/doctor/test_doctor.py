from dataclasses import replace

import numpy as np
import pytest
import typer

from tests.card import card, no_card  # noqa: F401
from voice.assets import store
from voice.audio import acoustics
from voice.audio.acoustics import Echo
from voice.audio.samples import RATE_HZ, silence
from voice.cli.doctor import doctor
from voice.doctor import checkup, sound_check
from voice.errors import UserError

# ruff: noqa: F811 (fixtures)
GOOD = sound_check.Measures(-60, (Echo(0.08, -10),) * 2, 0, -25, 0, 0)


@pytest.fixture
def no_models(tmp_path, monkeypatch):
    monkeypatch.setenv("TOASTMASTER_MODELS", str(tmp_path / "models"))


def report(capsys):
    return " ".join(capsys.readouterr().out.split())


@pytest.mark.engines
def test_with_no_sound_card_the_rest_is_still_checked(no_card, no_models, capsys):
    (store.root() / "minilm").mkdir(parents=True)
    with pytest.raises(typer.Exit) as caught:
        doctor()
    assert caught.value.exit_code == 1
    text = report(capsys)
    assert "FAULT This computer has no sound card" in text
    assert "FAULT minilm is damaged" in text
    assert "Not downloaded: whisper-tiny" in text
    assert "The system voice works" in text
    assert [path.name for path in store.root().iterdir()] == ["minilm"]


def test_it_measures_the_echo_and_hears_the_answer(card, no_models, capsys, monkeypatch):
    def announce(_, text):
        if "French toast" in text:
            card.speak(np.concatenate([silence(0.6), acoustics.sweep()]), wait=False)
        return silence(0)

    monkeypatch.setattr(checkup, "_rehearse", lambda _: {})
    monkeypatch.setattr(checkup.Checkup, "_announce", announce)
    monkeypatch.setattr(sound_check, "_QUIET_S", 0.2)
    monkeypatch.setattr(sound_check, "_ANSWER_S", 1.5)
    doctor(input_device="toast")
    text = report(capsys)
    assert "* microphone toaster" in text
    assert "ms, at -6 dB" in text
    assert "ok Your voice is at -17 dBFS" in text
    assert np.abs(card.recording().speaker).max() == pytest.approx(0.5, abs=0.02)  # played back


def test_a_muted_microphone_is_a_fault(card, no_models, capsys, monkeypatch):
    card.mute()
    monkeypatch.setattr(checkup, "_rehearse", lambda _: {})
    monkeypatch.setattr(checkup.Checkup, "_announce", lambda *_: silence(0))
    monkeypatch.setattr(acoustics, "LONGEST_ECHO_S", 0.1)
    for name in ("_QUIET_S", "_ANSWER_S"):
        monkeypatch.setattr(sound_check, name, 0.1)
    with pytest.raises(typer.Exit):
        doctor()
    assert "FAULT The microphone gives pure silence" in report(capsys)


def test_an_unknown_device_is_bad_input(card, capsys):
    with pytest.raises(UserError, match="Choose from: 'toaster', 'default'"):
        doctor(output_device="kettle")
    assert report(capsys) == ""


@pytest.mark.parametrize(
    ("change", "advice"),
    [
        ({}, None),
        ({"noise_db": acoustics.SILENT_DB}, None),  # a laptop that gates a quiet room
        ({"noise_db": -36}, "Turn off music"),
        ({"echoes": (None, None)}, "did not hear the two whistles"),
        ({"echoes": (Echo(0.08, 9),) * 2}, "Turn the speaker down"),
        ({"echo_clipped": 0.1}, "Turn the speaker down"),
        ({"echoes": (Echo(0.4, -10),) * 2}, "Bluetooth"),
        ({"echoes": (Echo(0.08, -10), Echo(0.15, -10))}, "wanders"),
        ({"speech_db": -58}, "Nobody was heard"),
        ({"speech_db": -48}, "faint"),
        ({"speech_clipped": 0.1}, "Turn the microphone down"),
        ({"dropouts": 20}, "Close busy programs"),
    ],
)
def test_each_trouble_gets_its_own_advice(change, advice):
    findings = [each for each in sound_check.judge(replace(GOOD, **change)) if each.kind != "ok"]
    assert [(each.kind, advice in each.text) for each in findings] == [("advice", True)] * bool(
        advice
    )


@pytest.mark.parametrize("delay_s", [0.02, 0.3, 0.7])
def test_an_echo_is_measured_through_noise_and_hum_and_none_is_imagined(delay_s):
    played = np.concatenate([acoustics.sweep(), silence(acoustics.LONGEST_ECHO_S)])
    hum = 0.01 * np.sin(2 * np.pi * 400 * np.arange(len(played)) / RATE_HZ)
    room = hum + np.random.default_rng(0).normal(0, 0.005, len(played))
    noise_db = acoustics.level_db(room)
    echo = acoustics.find_echo(
        room + np.roll(played, round(delay_s * RATE_HZ)) / 10, played, noise_db
    )
    assert echo.delay_s == pytest.approx(delay_s, abs=0.001)
    assert echo.gain_db == pytest.approx(-20, abs=1)
    assert acoustics.find_echo(room, played, noise_db) is None
