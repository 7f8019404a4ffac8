"""Simulated laptops: what one played, and what its microphone took in, with and without the echo.

No recording of a real device is used. The faults are those that real ones show: small speakers
that distort and compress, microphones that clip, gate or ride their gain, and rooms that change.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

import numpy as np
from scipy.signal import butter, fftconvolve, lfilter

from voice.audio.echo.delay import LATEST_S
from voice.audio.samples import BLOCK, RATE_HZ, Samples, resample
from voice.protocol.actions import CueName
from voice.speaking import cues

COUNT = 750 * BLOCK  # 12 s
_TIMES = np.arange(COUNT)


@dataclass(frozen=True)
class Sources:
    """People's speech and noise are 16-bit, since they are mapped from files."""

    sentences: Sequence[np.ndarray]
    words: Sequence[np.ndarray]
    noises: Sequence[np.ndarray]
    host_lines: Sequence[Samples]
    host_words: Sequence[Samples]
    rooms: Sequence[Samples]


@dataclass(frozen=True)
class Scene:
    played: Samples
    microphone: Samples
    wanted: Samples  # all but the echo
    player: Samples


def loudness(samples: np.ndarray) -> float:
    """The level of the blocks within 20 dB of the loudest."""
    powers = np.square(np.pad(samples, (0, -len(samples) % BLOCK))).reshape(-1, BLOCK).mean(axis=1)
    return float(np.sqrt(powers[powers >= powers.max() / 100].mean())) + 1e-9


def _unit(samples: np.ndarray) -> Samples:
    samples = samples.astype(np.float32)
    return samples / np.float32(loudness(samples))


class Simulator:
    def __init__(self, sources: Sources, seed: int, *, hall: bool = False) -> None:
        """In a `hall`, the host's short words ring on for longer than the filter is."""
        self._hall = hall
        self._sources, self._rng = sources, np.random.default_rng(seed)

    def scene(self) -> Scene:
        played = self._played()
        echo = self._echo(played) * (self._db(-25, -8) if self._chance(0.1) else 1)
        player = self._player() * self._db(-12, 10)
        wanted = player + self._background()
        microphone = wanted + echo * (not self._chance(0.1))
        gain = self._microphone_gain(microphone)
        tracks = [np.clip(track * gain, -1, 1) for track in (microphone, wanted, player)]
        return Scene(played, *(np.float32(np.round(it * 32767) / 32767) for it in tracks))

    def _chance(self, share: float) -> bool:
        return bool(self._rng.random() < share)

    def _db(self, low: float, high: float) -> float:
        return float(10 ** (self._rng.uniform(low, high) / 20))

    def _pick(self, things: Sequence[np.ndarray]) -> np.ndarray:
        return things[self._rng.integers(len(things))]

    def _voice(self, clips: Sequence[np.ndarray], longest_s: float) -> Samples:
        clip, most = self._pick(clips), round(longest_s * RATE_HZ)
        first = self._rng.integers(max(len(clip) - most, 1))
        clip = _unit(clip[first : first + most])
        return resample(clip, RATE_HZ, RATE_HZ * self._rng.choice([0.85, 0.92, 1, 1, 1.08]))

    def _wandering(self, step_s: float) -> np.ndarray:
        """A smooth random line, of about unit size."""
        knots = np.arange(0, COUNT + RATE_HZ * step_s, RATE_HZ * step_s)
        return np.interp(_TIMES, knots, self._rng.standard_normal(len(knots)))

    def _colour(self, samples: np.ndarray, spread_db: float, lowest_hz: float) -> Samples:
        spectrum = np.fft.rfft(samples)
        hz = np.linspace(1, RATE_HZ / 2, len(spectrum))
        curve_db = np.interp(hz, np.geomspace(80, 8000, 14), self._rng.normal(0, spread_db, 14))
        coloured = np.fft.irfft(spectrum * 10 ** (curve_db / 20), len(samples))
        return _unit(lfilter(*butter(2, lowest_hz, "highpass", fs=RATE_HZ), coloured))

    def _played(self) -> Samples:
        rng, sources = self._rng, self._sources
        track, at = np.zeros(2 * COUNT, np.float32), round(rng.uniform(0, 1) * RATE_HZ)
        in_round, by_host = self._chance(0.4 + 0.4 * self._hall), self._chance(0.4)
        lines = sources.host_lines if by_host else sources.sentences
        words = sources.host_words if by_host else sources.words
        while at < COUNT:
            if self._chance(0.08):
                sound = cues.cue(rng.choice(get_args(CueName))) / 0.14
            elif in_round and (at > 2 * RATE_HZ or self._chance(0.15)):
                sound = self._voice(words, 1.5)
            else:
                sound = self._voice(lines, 3 if in_round else 6)
            track[at : at + len(sound)] += sound * self._db(-2, 2)
            at += len(sound) + round(rng.uniform(0, 3 if in_round else 0.8) * RATE_HZ)
        if in_round and self._chance(0.7):
            tick = cues.tick(self._chance(0.3)) / 0.14
            for at in range(rng.integers(3 * RATE_HZ), COUNT, RATE_HZ // rng.integers(1, 3)):
                track[at : at + len(tick)] += tick
        track = track[:COUNT]
        if not by_host:
            track = self._colour(track, 3, 60) * (track != 0)
            if self._chance(0.5):
                track += self._noise() * self._db(-45, -20)
        return np.clip(track * self._db(-32, -13), -1, 1).astype(np.float32)

    def _room(self, direct_db: float, decay_s: float | None = None) -> Samples:
        if decay_s is None:
            response = self._pick(self._sources.rooms)
            tail = response[np.abs(response).argmax() + 20 :][:RATE_HZ]
        else:
            times_s = np.arange(round(decay_s * RATE_HZ)) / RATE_HZ
            tail = self._rng.standard_normal(len(times_s)) * 10 ** (-3 * times_s / decay_s)
        tail = tail / np.linalg.norm(tail)
        whole = np.concatenate([[10 ** (direct_db / 20)], np.zeros(20), tail])
        return np.asarray(whole / np.linalg.norm(whole), np.float32)

    def _through_speaker(self, played: Samples) -> Samples:
        sound = played / np.abs(played).max()
        if self._chance(0.3):  # a limiter, as in most laptops
            fading = np.exp(-1 / (self._rng.uniform(0.01, 0.2) * RATE_HZ))
            envelope = lfilter([1 - fading], [1, -fading], sound**2)
            sound = sound / (envelope + self._db(-60, -30)) ** self._rng.uniform(0.1, 0.35)
            sound /= np.abs(sound).max()
        if self._chance(0.5):
            bias = self._rng.uniform(0, 0.4)
            sound = np.tanh(self._db(-3, 18) * sound + bias) - np.tanh(bias)
        return self._colour(sound, self._rng.uniform(1, 7), self._rng.uniform(80, 800))

    def _echo(self, played: Samples) -> Samples:
        rng, sound = self._rng, self._through_speaker(played)
        direct_db = rng.uniform(-10, 20)
        decay_s = rng.choice([0.15, 0.25, 0.4, 0.6, 1.0, 1.8]) if self._chance(0.5) else None
        if self._hall:
            direct_db, decay_s = rng.uniform(-8, 8), rng.uniform(0.7, 2.2)

        def in_a_room() -> np.ndarray:
            return fftconvolve(sound, self._room(direct_db, decay_s))[:COUNT]

        echo = in_a_room()
        delay_s = rng.uniform(0.005, 0.3 if self._chance(0.85) else 0.95 * LATEST_S)
        late = delay_s * RATE_HZ + _TIMES * rng.normal(0, 1e-4)
        if self._chance(0.4):  # carried about, or walked past
            pace_s, moving = rng.uniform(0.15, 1.5), rng.uniform(-1, 0.6) * COUNT < _TIMES
            angle = self._wandering(pace_s) * rng.uniform(0.3, 2) * moving
            echo = np.cos(angle) * echo + np.sin(angle) * in_a_room()
            echo *= 10 ** (self._wandering(1.0) * moving * rng.uniform(0, 4) / 20)
            late += self._wandering(pace_s) * moving * self._db(0, 38) * pace_s
        after = rng.uniform(0.25, 0.85) * COUNT < _TIMES
        match rng.integers(12):
            case 0 | 1:  # a dropout
                late += after * rng.uniform(-min(delay_s, 0.1), 0.3) * RATE_HZ
            case 2 | 3:
                echo *= np.where(after, self._db(-14, 14), 1)
            case 4:
                echo = np.where(after, in_a_room(), echo)
            case 5 if self._chance(0.5):  # muted, or no longer
                echo *= after if self._chance(0.5) else ~after
        fine = resample(echo.astype(np.float32), RATE_HZ, 4 * RATE_HZ)
        return _unit(np.interp(4 * (_TIMES - late), np.arange(len(fine)), fine, left=0))

    def _player(self) -> Samples:
        rng, sources = self._rng, self._sources
        track, at = np.zeros(2 * COUNT, np.float32), round(rng.uniform(0, 3.5) * RATE_HZ)
        kinds = [sources.words, sources.words, sources.sentences, sources.host_words]
        while at < COUNT:
            sound = self._voice(kinds[rng.integers(len(kinds))], 1.5)
            track[at : at + len(sound)] += sound * self._db(-4, 4)
            at += len(sound) + round(rng.uniform(0.3, 3) * RATE_HZ)
        if self._chance(0.7):
            track = fftconvolve(track[:COUNT], self._room(rng.uniform(-8, 12)))
        return self._colour(track[:COUNT], 3, rng.uniform(50, 200)) * (not self._chance(0.12))

    def _noise(self) -> Samples:
        white = self._rng.standard_normal(COUNT)
        return self._colour(lfilter([1], [1, -self._rng.uniform(0, 0.98)], white), 5, 30)

    def _background(self) -> Samples:
        bed = self._noise() * self._db(-55, -25 if self._hall else -8)
        if self._chance(0.25):
            bed += np.resize(self._voice(self._sources.noises, 12), COUNT) * self._db(-35, -12)
        if self._chance(0.15):
            talk = sum(np.resize(self._voice(self._sources.sentences, 12), COUNT) for _ in range(3))
            bed += _unit(fftconvolve(talk, self._room(-10))[:COUNT]) * self._db(-30, -14)
        return bed + self._knocks() if self._chance(0.4) else bed

    def _knocks(self) -> Samples:
        """The laptop is handled, or the table is bumped."""
        rng, track = self._rng, np.zeros(COUNT, np.float32)
        for _ in range(rng.integers(2, 16)):
            times_s = np.arange(round(rng.uniform(0.05, 0.45) * RATE_HZ)) / RATE_HZ
            rise_s, fall_s = self._db(-60, -26), times_s[-1] / rng.uniform(1, 6)
            shape = -np.expm1(-times_s / rise_s) * np.exp(-times_s / fall_s)
            dull = lfilter([1], [1, -rng.uniform(0.3, 0.995)], rng.standard_normal(len(shape)))
            knock = self._colour(dull * shape, 6, rng.uniform(30, 400)) * self._db(-18, 8)
            track[rng.integers(COUNT - len(knock)) :][: len(knock)] += knock
        return track

    def _microphone_gain(self, sound: Samples) -> np.ndarray:
        overloaded = self._chance(0.15)
        gain = np.full(COUNT, self._db(-12, 2) if overloaded else self._db(-42, -16))
        if self._chance(0.25):  # its own gain control, or its noise gate
            envelope = lfilter([0.002], [1, -0.998], sound**2) + self._db(-80, -30)
            gain *= np.minimum(envelope, 4) ** self._rng.uniform(-0.2, 0.35)
        if self._chance(0.1):
            gain[: self._rng.integers(RATE_HZ // 2)] = 0
        return gain
