from typing import get_args

import numpy as np
import pytest

from tests.speaking.fakes import pitch_hz
from voice.audio.samples import RATE_HZ
from voice.protocol.actions import CueName
from voice.speaking.cues import cue, tick

SOUNDS = {name: cue(name) for name in get_args(CueName)} | {"tick": tick(False), "rush": tick(True)}


@pytest.mark.parametrize("name", SOUNDS)
def test_a_sound_starts_at_once_and_neither_clicks_nor_clips(name):
    samples = SOUNDS[name]
    assert samples.dtype == np.float32
    assert samples[0] == samples[-1] == 0
    assert 0.02 < np.abs(samples[:80]).max() <= np.abs(samples).max() < 0.6


def test_huh_is_short_and_rises():
    assert len(cue("huh")) < 0.3 * RATE_HZ
    assert pitch_hz(cue("huh")[1600:]) > 1.3 * pitch_hz(cue("huh")[:1400])


def test_ticks_are_soft_and_very_short_and_urgent_ones_are_higher():
    for urgent in (False, True):
        assert len(tick(urgent)) <= 0.025 * RATE_HZ
        assert np.abs(tick(urgent)).max() < 0.15
    assert pitch_hz(tick(True)) > 1.2 * pitch_hz(tick(False))
