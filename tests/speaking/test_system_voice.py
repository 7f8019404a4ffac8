import math
import sys
from types import SimpleNamespace

import numpy as np
import pytest

from tests.speaking.fakes import pitch_hz
from voice.audio.samples import RATE_HZ
from voice.errors import UserError
from voice.speaking import system_child
from voice.speaking.system_voice import SystemVoice

# Stands in for the child: like macOS it writes AIFF, and it has only one voice.
CHILD = """
import json, sys, time
request = json.loads(sys.stdin.readline())
import numpy, soundfile
text = request["text"]
print("Audio saved")
if text == "hang": time.sleep(60)
if text == "crash": sys.exit(3)
volume = float(sys.argv[1])
hum = volume * numpy.sin(2 * numpy.pi * 150 * numpy.arange(22050) / 22050)
if text != "forget": soundfile.write(request["path"], hum, 22050, format="AIFF")
print(json.dumps({"own_voice": request["speaker"] == 0}), file=sys.stderr)
"""


def mock_voice(volume=0.5):
    return SystemVoice([sys.executable, "-c", CHILD, str(volume)])


@pytest.fixture(scope="module")
def voice():
    voice = mock_voice()
    yield voice
    voice.close()


def test_the_file_is_read_by_its_content(voice):
    samples = voice.speak("frog", 0, 1.0)
    assert (len(samples), pitch_hz(samples)) == (RATE_HZ, 150)


def test_a_system_with_one_voice_still_has_a_second_speaker(voice):
    assert pitch_hz(voice.speak("frog", 1, 1.0)) > 180


@pytest.mark.parametrize(
    ("text", "message"),
    [("hang", "stopped answering"), ("crash", "crashed with the code 3"), ("forget", "no audio")],
)
def test_a_fault_costs_one_line(voice, text, message, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(RuntimeError, match=message):
        patch.setattr(voice, "_timeout_s", 0.3 if text == "hang" else 20)
        voice.speak(text, 0, 1.0)
    assert len(voice.speak("frog", 0, 1.0))


def test_a_silent_system_is_refused_with_a_remedy():
    with pytest.raises(UserError, match=r"only silence.*--voice piper"):
        mock_voice(volume=0)


def test_an_engine_that_cannot_start_is_named(tmp_path, monkeypatch):
    (tmp_path / "pyttsx3.py").write_text("raise RuntimeError('eSpeak is not installed!')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(UserError, match=r"does not work: eSpeak is not installed\. "):
        SystemVoice()


@pytest.mark.engines
def test_the_real_engine_says_line_after_line_and_prints_nothing(capfd):
    voice = SystemVoice()
    lengths = [len(voice.speak(text, 0, 1.0)) for text in ("A.", "A frog.", "A frog in a hat.")]
    voice.close()
    assert np.diff(lengths).min() > 0.1 * RATE_HZ
    assert capfd.readouterr() == ("", "")


def engine_with(driver_name, *names):
    voices = [SimpleNamespace(id=name, name=name) for name in names]
    return SimpleNamespace(driver_name=driver_name, getProperty=lambda _: voices)


@pytest.mark.parametrize(
    ("engine", "expected"),
    [
        (
            engine_with("nsss", "Albert", "Anna", "Bells", "Daniel", "Samantha"),
            ["Samantha", "Daniel"],
        ),
        (
            engine_with("sapi5", "Microsoft Hedda - German", "Microsoft Zira Desktop - English"),
            ["Microsoft Zira Desktop - English", None],
        ),
        (
            SimpleNamespace(driver_name="sapi5", getProperty=lambda _: int("409;9", 16)),
            [None, None],
        ),
    ],
)
def test_only_ordinary_english_voices_are_chosen(engine, expected):
    assert [system_child.choose_voice(engine, speaker) for speaker in (0, 1)] == expected


def test_each_notch_of_pace_is_a_step_of_windows_voice():
    rates = [system_child.words_a_minute("sapi5", 1.12**notch) for notch in range(-3, 4)]
    # As pyttsx3's driver computes SAPI's rate.
    assert [int(math.log(rate / 156.63, 1.11)) for rate in rates] == list(range(-3, 4))
