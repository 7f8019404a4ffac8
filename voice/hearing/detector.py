"""Tells a player's voice from the rest of the room, with a small recurrent network.

A general voice detector also fires on the television, and holds on while the room rings. This one
remembers what has been going on behind the players, and how loud they were.
"""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from voice.assets.tables import read_table
from voice.audio.samples import RATE_HZ, Samples
from voice.data import MODELS
from voice.hearing.whisper.mel import mel_filters

Vector = NDArray[np.float32]
TABLE = MODELS / "ear" / "detector.npz"
FRAME = 512
FRAME_S = FRAME / RATE_HZ
DELAY_FRAMES = 3  # it judges a frame once it has heard so many more
BANDS = 48
_WINDOW = (np.hanning(FRAME + 2)[1:-1] ** 0.5 / FRAME).astype(np.float32)
_ROOM_FRAMES = 120
_PEAK_FALL_DB = 0.5 * FRAME_S
_RANGE_DB = 65.0


def band_levels(frames: Samples) -> Vector:
    """In decibels, for one frame or for rows of them."""
    power = np.abs(np.fft.rfft(frames * _WINDOW)) ** 2
    bands = np.einsum("bf,...f->...b", mel_filters(FRAME, BANDS), power)
    return np.asarray(10 * np.log10(bands + 1e-15), np.float32)


class Contrast:
    """Sets each frame against the room's usual sound and its loudest, so that gain is no matter."""

    def __init__(self) -> None:
        self._usual: Vector = np.zeros(BANDS, np.float32)
        self._peak_db, self._count = -np.inf, 0

    def __call__(self, levels: Vector, masked: bool = False) -> Vector:
        if masked and self._count:  # the host's own sound is neither a player nor the television
            levels = np.minimum(levels, self._usual)
        self._count = min(self._count + 1, _ROOM_FRAMES)
        self._peak_db = max(self._peak_db - _PEAK_FALL_DB, float(levels.max()))
        floor = self._peak_db - _RANGE_DB
        levels, usual = np.maximum(levels, floor), np.maximum(self._usual, floor)
        self._usual = np.asarray(usual + (levels - usual) / self._count, np.float32)
        return np.concatenate([(levels - self._usual) / 10, (levels - self._peak_db) / 20 + 1.5])


@cache
def _weights(table: Path) -> dict[str, Vector]:
    return read_table(table)


class Detector:
    def __init__(self) -> None:
        self._weights, self._contrast = _weights(TABLE), Contrast()
        self._memory = np.zeros(self._weights["kept.weight"].shape[1], np.float32)

    def __call__(self, frame: Samples, masked: bool) -> float:
        """The chance that a player was speaking `DELAY_FRAMES` ago."""
        entry = np.maximum(self._dense("entry", self._contrast(band_levels(frame), masked)), 0)
        entry = np.maximum(self._dense("inner", entry), 0)
        fresh = self._dense("fresh", entry).reshape(3, -1)
        kept = self._dense("kept", self._memory).reshape(3, -1)
        reset, hold = _sigmoid(fresh[:2] + kept[:2])
        self._memory = hold * self._memory + (1 - hold) * np.tanh(fresh[2] + reset * kept[2])
        return float(_sigmoid(self._dense("exit", self._memory))[0])

    def _dense(self, name: str, vector: Vector) -> Vector:
        # einsum, because BLAS would wake threads that then compete with the recogniser's.
        product = np.einsum("oi,i->o", self._weights[f"{name}.weight"], vector)
        return np.asarray(product + self._weights[f"{name}.bias"], np.float32)


def _sigmoid(values: Vector) -> Vector:
    return np.asarray(0.5 + 0.5 * np.tanh(values / 2), np.float32)
