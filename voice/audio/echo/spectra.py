"""Spectra of two blocks, which all the echo's parts work in, and the bands that they fall into."""

import numpy as np
from numpy.typing import NDArray

from voice.audio.samples import BLOCK, RATE_HZ, Samples

Spectrum = NDArray[np.complex64]
Powers = NDArray[np.float32]

BINS = BLOCK + 1
BANDS = 40
TINY = 1e-12

# Lopsided windows, so that changing a spectrum delays the sound by half a block and not by one.
OVERLAP = BLOCK // 2


def _rise(count: int) -> Powers:
    return np.sin(np.pi / 2 * (np.arange(count) + 0.5) / count).astype(np.float32)


WINDOW = np.concatenate([_rise(2 * BLOCK - OVERLAP), _rise(OVERLAP)[::-1]])
# What a frame's last one and a half blocks add to the sound.
SHARE = np.concatenate(
    [_rise(OVERLAP) ** 2, np.ones(BLOCK - OVERLAP, np.float32), _rise(OVERLAP)[::-1] ** 2]
)

_PITCH = np.log1p(np.linspace(0, RATE_HZ / 2, BINS) / 900)
_PLACES = _PITCH / _PITCH[-1] * (BANDS - 1)
# Triangles on a mel-like scale. Each bin's shares add up to one.
IN_BANDS = np.maximum(1 - np.abs(_PLACES[:, None] - np.arange(BANDS)), 0).astype(np.float32)


def spectrum(frames: Samples) -> Spectrum:
    return np.asarray(np.fft.rfft(frames), np.complex64)


def power(bins: Spectrum) -> Powers:
    return np.asarray(np.square(np.abs(bins)), np.float32)
