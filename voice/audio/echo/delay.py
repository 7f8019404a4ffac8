"""Finds how late the echo comes.

It compares the rise and fall of loudness in a few bands, not waveforms, since those lose their
likeness when the laptop is carried or the speaker distorts.
"""

import numpy as np

from voice.audio.echo.spectra import Powers
from voice.audio.samples import BLOCK_S

# The one idea of how late an echo can be: Bluetooth, behind a sound server that has lagged.
LATEST_S = 1.0
LAGS = round(LATEST_S / BLOCK_S)

_EDGES = np.array([6, 12, 18, 26, 36, 48, 62, 80, 100, 124, 152, 186, 224])  # in bins of 31 Hz
_RANGE = 1e-3  # under the recent peak, where loudness stops counting
_MEMORY = 0.99  # for each block in which something was played
_EARLY = np.linspace(1, 0.85, LAGS)  # a timer's ticks fit as well one tick later
_LOYALTY = 0.05  # by which another delay must fit better


class _Changes:
    """How each band's loudness differs from the moment before."""

    def __init__(self, before: float) -> None:
        self._peak = np.zeros(len(_EDGES), np.float32)
        self._before = np.full(len(_EDGES), before, np.float32)

    def __call__(self, powers: Powers) -> Powers:
        bands = np.add.reduceat(powers, _EDGES)
        self._peak = np.maximum(0.998 * self._peak, bands + 1e-9)
        self._before = np.minimum(self._before, self._peak)
        floor = _RANGE * self._peak
        change = np.log((bands + floor) / (self._before + floor))
        self._before += 0.4 * (bands - self._before)
        return np.asarray(np.clip(change, -1, 2), np.float32)


class DelayFinder:
    def __init__(self) -> None:
        self.blocks = 0
        self.steady_blocks = 0  # since it last jumped
        self.likeness = 0.0  # the correlation at that delay: near 0 where there is no echo
        # The room was sounding before the stream began, and the speaker was not.
        self._heard, self._played = _Changes(before=np.inf), _Changes(before=0)
        self._history = np.zeros((LAGS, len(_EDGES)), np.float32)  # newest first
        self._cross = np.zeros(LAGS)
        self._played_energy = np.zeros(LAGS)
        self._heard_energy = 0.0

    def wait(self, heard: Powers) -> None:
        """A block goes by with no echo in it."""
        self._heard(heard)

    def follow(self, heard: Powers, played: Powers) -> None:
        change = self._heard(heard)
        self._history[1:] = self._history[:-1]
        self._history[0] = self._played(played)
        energy = np.square(self._history).sum(axis=1)
        memory = _MEMORY ** min(1.0, float(energy.mean()))
        self._cross = memory * self._cross + self._history @ change
        self._played_energy = memory * self._played_energy + energy
        self._heard_energy = _MEMORY * self._heard_energy + float(change @ change)
        scale = np.sqrt(self._played_energy + 0.5 * self._played_energy[0] + 1)
        fit = _EARLY * self._cross / scale
        best = int(fit.argmax())
        self.steady_blocks += 1
        if fit[best] > fit[self.blocks] + _LOYALTY * abs(fit[self.blocks]):
            if abs(best - self.blocks) > 1:
                self.steady_blocks = 0
            self.blocks = best
        heard_energy = max(self._heard_energy, 0.5 * self._played_energy[self.blocks]) + 20
        self.likeness = float(fit[self.blocks] / np.sqrt(heard_energy))
