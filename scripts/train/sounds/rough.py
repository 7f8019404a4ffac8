"""Makes clean synthetic speech more like a living room's: other throats, rooms and noises."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator
from scipy.signal import fftconvolve

from voice.audio.samples import RATE_HZ, Samples, resample
from voice.hearing.sounds.ear import Matrix, levelled, window_s
from voice.hearing.whisper.mel import log_mel


def roughened(speech: Samples, talk: Sequence[Samples], rng: Generator) -> Matrix:
    """The mel features of `speech` from a random throat in a random room. `talk` makes babble."""
    throat = rng.uniform(1.15, 1.4) if rng.random() < 0.25 else rng.uniform(0.87, 1.15)
    samples = resample(speech, round(RATE_HZ * throat, -2))
    margins = rng.uniform(0.02, 0.7 if rng.random() < 0.3 else 0.3, 2) * RATE_HZ
    samples = np.pad(samples, margins.astype(int))
    if rng.random() < 0.2:  # a shout overloads the throat and the microphone
        samples = np.tanh(samples / np.abs(samples).max() * rng.uniform(1.5, 8))
    if rng.random() < 0.65:
        samples = fftconvolve(samples, _room(rng))[: len(samples)]
    samples = _coloured(samples, rng, 4)
    power = np.convolve(samples[::4] ** 2, np.ones(80) / 80, "same")
    level = np.sqrt(power[power > power.max() / 100].mean())
    if rng.random() < 0.55:
        samples += noise(len(samples), talk, rng) * level * 10 ** (-rng.uniform(5, 22) / 20)
    if rng.random() < 0.7:
        samples += _hiss(len(samples), talk, rng) * level * 10 ** (-rng.uniform(25, 55) / 20)
    if rng.random() < 0.12:
        narrow_hz = rng.choice([8000, 8000, 11000])
        samples = resample(resample(samples.astype(np.float32), RATE_HZ, narrow_hz), narrow_hz)
    return features(samples, rng)


def features(samples: Samples, rng: Generator) -> Matrix:
    samples = levelled(samples) * np.float32(rng.uniform(0.6, 1.5))
    mel = log_mel(samples, len(samples) / RATE_HZ)[0]
    floor = mel.max() - 2
    if rng.random() < 0.6:  # people drawl and hurry within a word
        knots = rng.normal(-0.08, 0.35, mel.shape[1] // 15 + 2)
        pace = np.exp(np.interp(np.arange(mel.shape[1]) / 15, np.arange(len(knots)), knots))
        times = np.cumsum(1 / pace)
        mel = _at(mel.T, np.interp(np.arange(times[-1]), times, np.arange(len(times)))).T
    if rng.random() < 0.5:  # and each has formants of their own
        shift = np.interp(np.arange(80), [0, 12, 30, 50, 79], [0, *rng.normal(0, 1.3, 3), 0])
        mel = _at(mel, np.clip(np.arange(80) + shift, 0, 79))
    total = round(window_s(mel.shape[1] / 100) * 100)
    return np.pad(mel, ((0, 0), (0, total - mel.shape[1])), constant_values=floor).astype("f4")


def noise(length: int, talk: Sequence[Samples], rng: Generator) -> Samples:
    """Babble, music, clatter or a fan, at an RMS of 1."""
    kind = (_babble, music, clatter, _hiss)[rng.choice(4, p=[0.35, 0.35, 0.18, 0.12])]
    samples = fftconvolve(kind(length, talk, rng), _room(rng))[:length]
    return _unit(_coloured(samples, rng, 5))


def _at(rows: Matrix, places: Matrix) -> Matrix:
    low = places.astype(int)
    share = (places - low)[:, None]
    return rows[low] * (1 - share) + rows[np.minimum(low + 1, len(rows) - 1)] * share


def _unit(samples: Samples) -> Samples:
    return (samples / np.sqrt(np.mean(samples**2) + 1e-12)).astype(np.float32)


def _coloured(samples: Samples, rng: Generator, spread_db: float) -> Samples:
    size = 1 << (len(samples) - 1).bit_length()
    knots_hz = [0, 150, 300, 600, 1200, 2400, 4000, 6000, 8000]
    gains_db = rng.normal(0, spread_db, 9) + np.linspace(-1, 1, 9) * rng.normal(0, spread_db)
    gains = np.interp(np.fft.rfftfreq(size, 1 / RATE_HZ), knots_hz, 10 ** (gains_db / 20))
    return np.fft.irfft(np.fft.rfft(samples, size) * gains)[: len(samples)].astype(np.float32)


def _room(rng: Generator) -> Samples:
    decay_s = rng.uniform(0.12, 0.9)
    times = np.arange(int(decay_s * RATE_HZ * 0.7)) / RATE_HZ
    tail = _coloured(rng.normal(size=len(times)), rng, 3) * 10 ** (-3 * times / decay_s)
    tail[: rng.integers(20, 120)] = 0
    tail[rng.integers(30, 600, 6)] += rng.normal(0, 4 * tail[:800].std(), 6)
    tail *= 10 ** (-rng.uniform(-4, 14) / 20) / np.linalg.norm(tail)
    tail[0] = 1
    return tail.astype(np.float32)


def _hiss(length: int, talk: Sequence[Samples], rng: Generator) -> Samples:
    white = rng.standard_normal(length, np.float32)
    return _unit(np.convolve(white, rng.uniform(0, 0.97) ** np.arange(40), "same"))


def _babble(length: int, talk: Sequence[Samples], rng: Generator) -> Samples:
    total = np.zeros(length, np.float32)
    for number in rng.integers(len(talk), size=rng.integers(4, 14)):
        clip = _unit(talk[number])
        total += np.resize(np.roll(clip, rng.integers(len(clip))), length) * rng.uniform(0.4, 1)
    return total


def music(length: int, talk: Sequence[Samples], rng: Generator) -> Samples:
    total = np.zeros(length + RATE_HZ, np.float32)
    times = np.arange(RATE_HZ, dtype=np.float32) / RATE_HZ
    partials = np.arange(1, 9, dtype=np.float32)[:, None]
    timbre = (rng.uniform(0.2, 1, (8, 1)) / partials ** rng.uniform(0.5, 2)).astype(np.float32)
    fade = np.exp(-times * (rng.uniform(2, 8) + partials * rng.uniform(0, 2))) * timbre
    for start in rng.integers(length, size=2 + int(length / RATE_HZ * rng.uniform(2, 7))):
        turn = np.float32(2 * np.pi * 440 * 2 ** (rng.integers(-30, 14) / 12))
        note = (np.sin(turn * partials * times) * fade).sum(axis=0)
        total[start : start + RATE_HZ] += note * rng.uniform(0.3, 1)
    total[:RATE_HZ] += total[length:]
    return total[:length]


def clatter(length: int, talk: Sequence[Samples], rng: Generator) -> Samples:
    total = np.pad(_hiss(length, talk, rng) * rng.uniform(0.01, 0.2), (0, 4000))
    times = np.arange(4000) / RATE_HZ
    for start in rng.integers(length, size=1 + int(length / RATE_HZ * rng.uniform(1, 6))):
        ring = np.sin(2 * np.pi * rng.uniform(300, 7000, (4, 1)) * times).sum(axis=0)
        knock = rng.normal(size=4000) * np.exp(-times * rng.uniform(30, 300))
        hit = ring * np.exp(-times * rng.uniform(15, 80)) * rng.random() + knock
        total[start : start + 4000] += hit * rng.uniform(0.2, 1)
    return total[:length]
