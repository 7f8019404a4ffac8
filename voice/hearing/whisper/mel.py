"""Whisper's log-mel features, for a window of any length."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from voice.audio.samples import RATE_HZ, Samples

_FFT = 400
_HOP = 160
_BANDS = 80
_PEAK = 0.5
_SHORTEST_S = 0.8


@cache
def mel_filters(size: int, bands: int) -> NDArray[np.float32]:
    # Slaney's scale: linear up to 1 kHz, logarithmic above.
    log_step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE_HZ / 2000) / log_step, bands + 2)
    edges_hz = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp(log_step * (mels - 15)))[:, None]
    low, middle, high = edges_hz[:-2], edges_hz[1:-1], edges_hz[2:]
    bins_hz = np.fft.rfftfreq(size, 1 / RATE_HZ)
    triangles = np.minimum((bins_hz - low) / (middle - low), (high - bins_hz) / (high - middle))
    return np.asarray(np.maximum(triangles, 0) * 2 / (high - low), np.float32)


def log_mel(samples: Samples, window_s: float) -> NDArray[np.float32]:
    """Features of shape (1, 80, 100 a second), with silence after the samples."""
    total = 2 * round(window_s * RATE_HZ / _HOP / 2)
    padded = np.pad(samples[: total * _HOP], (_FFT // 2, _FFT))
    frames = np.lib.stride_tricks.sliding_window_view(padded, _FFT)[::_HOP][:total]
    spectrum = np.fft.rfft(frames * np.hanning(_FFT + 1)[:-1].astype(np.float32))
    power, filters = np.zeros((_BANDS, total), np.float32), mel_filters(_FFT, _BANDS)
    # einsum, because BLAS would wake threads that then compete with the model's.
    power[:, : len(frames)] = np.einsum("bf,tf->bt", filters, np.abs(spectrum) ** 2)
    levels = np.log10(np.maximum(power, 1e-10))
    return np.asarray((np.maximum(levels, levels.max() - 8) + 4) / 4, np.float32)[None]


def features(samples: Samples) -> NDArray[np.float32]:
    """For the adapted models, whose window is as long as the utterance and always as loud."""
    levelled = samples * np.float32(_PEAK / (np.abs(samples).max() + 1e-9))
    return log_mel(levelled, max(len(samples) / RATE_HZ, _SHORTEST_S))
