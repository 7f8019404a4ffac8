"""Odd microphones, through the card's buffers and through a file."""

import numpy as np
import pytest
import soundfile

from voice.audio.duplex import Duplex
from voice.audio.samples import BLOCK, RATE_HZ, read_audio

TONE = (0.1 * np.sin(np.arange(20 * BLOCK) / 10)).astype(np.float32)


@pytest.fixture(params=["card", "file"])
def hear(request, tmp_path):
    def from_card(*channels):
        duplex, heard = Duplex(RATE_HZ, len(channels), 1), []
        for block in np.stack(channels, axis=1).reshape(-1, BLOCK, len(channels)):
            duplex.callback(block.tobytes(), bytearray(4 * BLOCK), BLOCK, None, False)
            assert duplex.wait(0)
            heard.append(duplex.take()[0])
        return np.concatenate(heard)

    def from_file(*channels):
        soundfile.write(tmp_path / "in.wav", np.stack(channels, axis=1), RATE_HZ, "FLOAT")
        return read_audio(tmp_path / "in.wav")

    return from_card if request.param == "card" else from_file


@pytest.mark.parametrize(("other", "gain"), [(1, 1), (-1, 1), (-0.5, 0.75), (0, 0.5)])
def test_two_channels_add_up_whatever_their_phase(hear, other, gain):
    np.testing.assert_allclose(hear(TONE, other * TONE), gain * TONE, atol=1e-6)


@pytest.mark.parametrize("wild", [9, -300, 1e30, np.inf, np.nan])
@pytest.mark.parametrize("place", [BLOCK, 1000])
def test_one_wild_sample_costs_only_itself(hear, wild, place):
    spoiled = TONE.copy()
    spoiled[place] = wild
    heard = hear(spoiled, TONE)
    assert abs(heard[place]) <= 0.1
    np.testing.assert_allclose(np.delete(heard, place), np.delete(TONE, place), atol=1e-6)


def test_a_shout_past_full_scale_is_kept(hear):
    assert np.corrcoef(hear(100 * TONE), TONE)[0, 1] > 0.99
