"""What happens to a voice between a throat and a laptop: made at random, for each example."""

from collections.abc import Sequence

import numpy as np
import parselmouth
from numpy.random import Generator
from scipy import fft
from scipy.signal import istft, oaconvolve, stft

from voice.audio.samples import RATE_HZ, Samples, resample

_KNOTS_HZ = (0, 150, 300, 600, 1200, 2400, 4000, 6000, 8000)
_SHOUT_DB = np.array([-14, -12, -6, 0, 4, 6, 3, 0, -2])  # effort moves the energy upwards
_SMALL_SPEAKER_DB = np.array([-25, -14, -4, 0, 1, 1, -1, -6, -14])


def active_rms(samples: Samples) -> float:
    """The level of the parts within 20 dB of the loudest."""
    power = (np.pad(samples, (0, -len(samples) % 320)).reshape(-1, 320) ** 2).mean(axis=1)
    return float(np.sqrt(power[power >= power.max() / 100].mean())) + 1e-9


def rms(samples: Samples) -> float:
    return float(np.sqrt(np.mean(samples**2))) + 1e-9


def gain(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def filtered(samples: Samples, gains_db: np.ndarray) -> Samples:
    size = fft.next_fast_len(len(samples) + 200, real=True)
    gains = 10 ** (np.interp(fft.rfftfreq(size, 1 / RATE_HZ), _KNOTS_HZ, gains_db) / 20)
    return fft.irfft(fft.rfft(samples, size) * gains.astype("f4"), size)[: len(samples)]


def coloured(samples: Samples, rng: Generator, spread_db: float) -> Samples:
    tilt = np.linspace(-1, 1, len(_KNOTS_HZ)) * rng.normal(0, spread_db)
    return filtered(samples, rng.normal(0, spread_db, len(_KNOTS_HZ)) + tilt)


def broadcast(samples: Samples, rng: Generator) -> Samples:
    """As from a television's speaker."""
    return filtered(samples, _SMALL_SPEAKER_DB * rng.uniform(0, 1.3))


def other_throat(samples: Samples, rng: Generator, is_child: bool, own_share: float) -> Samples:
    """The same words from a man, a woman or a child, who may be shouting."""
    if rng.random() < own_share:
        return resample(samples, round(RATE_HZ * rng.uniform(0.9, 1.12), -2))
    young, shouting = is_child or rng.random() < 0.28, rng.random() < 0.35
    sound = parselmouth.Sound(np.pad(samples, 800).astype(np.float64), RATE_HZ)
    pitch = sound.to_pitch(0.02, 70, 600)
    voiced = pitch.selected_array["frequency"]
    if np.count_nonzero(voiced) < 3:
        return samples
    own_hz = float(np.median(voiced[voiced > 0]))
    low_hz, high_hz = (230, 330) if young else (90, 240)
    pitch_hz = np.exp(rng.uniform(np.log(low_hz), np.log(high_hz)))
    # Smaller throats have both a higher pitch and higher formants.
    formants = np.clip((pitch_hz / own_hz) ** 0.25 * rng.uniform(0.95, 1.07), 0.8, 1.35)
    pitch_hz *= rng.uniform(1.3, 1.8) if shouting else 1
    length = rng.uniform(0.95, 1.35) if shouting else rng.uniform(0.82, 1.15)
    praat = parselmouth.praat
    praat.run(f"random_initializeWithSeedUnsafelyButPredictably({rng.integers(2**30)})")
    spread = rng.uniform(0.5, 1.0)
    changed = praat.call([sound, pitch], "Change gender", formants, pitch_hz, spread, length)
    margin = round(800 * length)
    samples = changed.values[0, margin:-margin].astype(np.float32)
    if shouting:
        samples = filtered(samples, _SHOUT_DB * rng.uniform(0.5, 1.3))
        samples = np.tanh(samples * (rng.uniform(0.5, 3) / np.abs(samples).max()))
    return samples


def room(measured: Sequence[Samples], rng: Generator) -> Samples:
    """A response, most often from across a room. Its direct sound comes within 5 ms."""
    if rng.random() < 0.5:
        response = measured[rng.integers(len(measured))][:RATE_HZ]
        response = resample(response, round(RATE_HZ * rng.uniform(0.85, 1.2), -2)).copy()
        if rng.random() < 0.3:  # the talker comes nearer
            response[np.abs(response[:200]).argmax() + 40 :] *= gain(-rng.uniform(0, 12))
        return response
    decay_s = rng.uniform(0.25, 0.95)
    times = np.arange(round(decay_s * RATE_HZ * 0.8), dtype=np.float32) / RATE_HZ
    noise = rng.standard_normal(len(times), np.float32)
    low = filtered(noise, np.array([0, 0, 0, 0, -2, -6, -14, -20, -24]))
    high_s = decay_s * rng.uniform(0.5, 1)
    tail = low * 10 ** (-3 * times / decay_s) + (noise - low) * 10 ** (-3 * times / high_s)
    tail[: rng.integers(20, 120)] = 0
    tail[rng.integers(30, 600, 8)] += rng.normal(0, 4 * tail[:800].std(), 8)
    tail *= gain(-rng.triangular(-13, -6, 12)) / np.linalg.norm(tail)
    tail[0] = 1
    return tail.astype(np.float32)


def through(samples: Samples, response: Samples) -> Samples:
    return oaconvolve(samples, response)[: len(samples)].astype(np.float32)


def hiss(count: int, rng: Generator) -> Samples:
    slope_db = -np.linspace(0, rng.uniform(0, 40), len(_KNOTS_HZ))
    noise = filtered(rng.standard_normal(count, np.float32), slope_db)
    return noise / rms(noise)


def crockery(count: int, rng: Generator) -> Samples:
    """Plates, cutlery and blocks: a few things that ring, and bounce as they are put down."""
    times = np.arange(RATE_HZ // 2, dtype=np.float32) / RATE_HZ
    things = []
    for _ in range(3):
        modes_hz = np.exp(rng.uniform(np.log(rng.choice([250, 900, 2000])), np.log(7800), (9, 1)))
        fades = rng.uniform(8, 70) * rng.uniform(0.5, 3, (9, 1))
        waves = np.sin((2 * np.pi * modes_hz).astype("f4") * times) * rng.random((9, 1), "f4") ** 2
        knock = coloured(rng.standard_normal(len(times), np.float32), rng, 6)
        knock *= np.exp(-times * rng.uniform(20, 300)) * rng.uniform(0.2, 2)
        things.append((waves * np.exp(-fades.astype("f4") * times)).sum(axis=0) + knock)
    total = np.zeros(count + 2 * RATE_HZ, np.float32)
    for start in rng.integers(count, size=1 + rng.poisson(count / RATE_HZ * rng.uniform(0.7, 5))):
        thing, level = things[rng.integers(3)], gain(rng.normal(0, 7))
        for _ in range(rng.integers(1, 6)):
            total[start : start + len(thing)] += thing * level
            start, level = start + rng.integers(200, 2000), level * rng.uniform(0.3, 1.1)
    return total[:count]


def shredded(samples: Samples, rng: Generator) -> Samples:
    """Only some patches of its spectrum are left, and they come and go."""
    spectra = stft(samples, nperseg=512)[2]
    patches = 10 ** (rng.normal(0, 10, (33, spectra.shape[1] // 4 + 1)) / 20)
    gains = np.kron(patches, np.ones((8, 4)))[: len(spectra), : spectra.shape[1]]
    return istft(spectra * gains, nperseg=512)[1][: len(samples)].astype(np.float32)


def microphone(samples: Samples, rng: Generator) -> Samples:
    """A laptop's: uneven, and at times narrow, faint or overloaded. The peak ends up at 1."""
    if rng.random() < 0.7:
        samples = coloured(samples, rng, 3)
    if rng.random() < 0.07:
        narrow_hz = rng.choice([8000, 11000])
        narrowed = resample(resample(samples, RATE_HZ, narrow_hz), narrow_hz)
        samples = np.resize(narrowed, len(samples))
    samples, pick = samples / (np.abs(samples).max() + 1e-9), rng.random()
    if pick < 0.12:
        return np.clip(samples * gain(rng.uniform(3, 27)), -1, 1)
    steps = 32767 * gain(-rng.uniform(25, 48))
    return np.round(samples * steps) / steps if pick < 0.18 else samples
