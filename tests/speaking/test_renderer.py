import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.speaking.fakes import FakeVoice, gaps_s, pitch_hz
from voice.audio.samples import RATE_HZ
from voice.protocol.actions import Say
from voice.speaking.renderer import Renderer


def record(say, voice=None, folder=None):
    return Renderer(folder).record(voice or FakeVoice(), say)


@pytest.mark.parametrize("volume", [0.01, 1.0])
@pytest.mark.parametrize("tone", ["plain", "leap", "step", "close"])
def test_every_line_starts_at_once_and_is_equally_loud(volume, tone):
    samples = record(Say("frog", tone=tone), FakeVoice(volume=volume))
    assert samples.dtype == np.float32
    assert np.argmax(np.abs(samples) > 0.01) < 0.01 * RATE_HZ
    assert np.std(samples) == pytest.approx(0.13, abs=0.015)


def test_tones_differ_in_pitch_and_pace_and_cost_no_new_speech():
    voice, renderer = FakeVoice(), Renderer(None)
    plain, leap, step, close = (
        renderer.record(voice, Say("frog", tone=tone))
        for tone in ("plain", "leap", "step", "close")
    )
    assert voice.asked == ["frog."]
    assert pitch_hz(step) * 1.08 < pitch_hz(plain) < pitch_hz(leap) / 1.12
    assert len(leap) * 1.07 < len(plain) < min(len(step), len(close)) / 1.15
    assert pitch_hz(close[-2000:]) > 1.2 * pitch_hz(close[:2000])


def test_a_sound_is_the_same_clip_alone_in_a_run_in_a_sentence_and_at_any_pace():
    voice, renderer = FakeVoice(), Renderer(None)
    kong = renderer.record(voice, Say("KONG", tone="grunt"))
    for say in (Say("KONG OOGA", tone="grunt", pace=0.7), Say("KONG means above.", pace=1.2)):
        assert np.array_equal(renderer.record(voice, say)[: len(kong)], kong)
    assert voice.asked == ["kong", "ooga", "means above."]


def test_a_slower_grunt_has_longer_gaps():
    assert gaps_s(record(Say("KONG OOGA BING", tone="grunt"))) == [0.2, 0.2]
    assert gaps_s(record(Say("KONG OOGA BING", tone="grunt", pace=0.7))) == [0.4, 0.4]


def test_a_silent_voice_is_a_fault_and_is_not_cached(tmp_path):
    with pytest.raises(RuntimeError, match="only silence"):
        record(Say("frog"), FakeVoice(volume=0), tmp_path)
    assert not list(tmp_path.iterdir())


def test_the_next_run_finds_the_same_audio_on_disk_for_the_same_speaker_only(tmp_path):
    first, voice = record(Say("frog"), folder=tmp_path), FakeVoice()
    assert np.array_equal(record(Say("frog"), voice, tmp_path), first)
    assert voice.asked == []
    assert pitch_hz(record(Say("frog", voice=1), voice, tmp_path)) == pytest.approx(300, abs=2)


@given(st.text(max_size=30), st.sampled_from(["plain", "leap", "step", "close", "grunt"]))
def test_any_text_gives_audio(text, tone):
    samples = record(Say(text, tone=tone))
    assert len(samples)
    assert np.abs(samples).max() < 1
