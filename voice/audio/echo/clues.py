"""Runs the linear filter, and describes what it leaves to the suppressor, in play and in training.

The clues are ratios, so they do not depend on how loud a microphone is. Any change here or in the
filter calls for training the suppressor again.
"""

from dataclasses import dataclass

import numpy as np

from voice.audio.echo.canceller import Cancelled, Canceller
from voice.audio.echo.delay import LAGS, DelayFinder
from voice.audio.echo.spectra import BANDS, IN_BANDS, WINDOW, Powers, Spectrum, power, spectrum
from voice.audio.samples import BLOCK, BLOCK_S, Samples

PER_BAND = 9
_SPANS = np.array([0, 2, 4, 7, 11, 16, 23, 32, 44, LAGS])  # of the time since it was played
OVERALL = len(_SPANS) + 7

_RINGING_BLOCKS = round(0.8 / BLOCK_S)  # after the latest echo, even a hall is quiet by then
_FLOOR = 1e-7  # a band's power in the hiss of 16-bit samples
_FADING = 0.85  # a block, in a lively room


@dataclass(frozen=True)
class Clues:
    spectrum: Spectrum  # of the frame that the filter left
    bands: Powers  # BANDS by PER_BAND
    overall: Powers
    cancelled: Cancelled


class ClueFinder:
    def __init__(self) -> None:
        self.delay = DelayFinder()
        self._canceller = Canceller()
        self._frames = np.zeros((4, 2 * BLOCK), np.float32)  # left, subtracted, heard, played
        self._history = np.zeros((LAGS + _RINGING_BLOCKS, BANDS), np.float32)  # newest first
        self._silent_blocks = len(self._history)
        self._smooth = np.zeros(BANDS, np.float32)
        self._quietest = np.full(BANDS, np.inf, np.float32)
        self._usual = np.zeros(BANDS, np.float32)
        self._ringing = np.zeros(BANDS, np.float32)
        self._leak = np.zeros(BANDS, np.float32)  # the logarithm of what is left over what arrives
        self._practice = 0.0

    @property
    def frame(self) -> Samples:
        """The last two blocks, as the filter left them."""
        return np.asarray(self._frames[0])

    def push(self, microphone: Samples, played: Samples) -> Clues | None:
        """None once all that was played has died away."""
        self._silent_blocks = 0 if played.any() else self._silent_blocks + 1
        self._frames[:, :BLOCK] = self._frames[:, BLOCK:]
        if self._silent_blocks > len(self._history):
            self._canceller.wait()
            self._frames[::2, BLOCK:], self._frames[1::2, BLOCK:] = microphone, 0
            heard = power(spectrum(self._frames[0] * WINDOW))
            self.delay.wait(heard)
            self._follow_room(heard @ IN_BANDS)
            return None
        cancelled = self._canceller.cancel(microphone, played, self.delay.blocks)
        self._frames[:, BLOCK:] = cancelled.rest, cancelled.echo, microphone, played
        spectra = spectrum(self._frames * WINDOW)
        powers = power(spectra)
        self.delay.follow(powers[2], powers[3])
        bands = np.vstack([powers, cancelled.arriving, cancelled.doubt]) @ IN_BANDS
        self._history[1:] = self._history[:-1]
        self._history[0] = bands[3]
        per_band = self._per_band(bands + _FLOOR)
        return Clues(spectra[0], per_band, self._overall(cancelled, microphone), cancelled)

    def _follow_room(self, left: Powers) -> None:
        if left.any():  # a stream may start with zeros, which tell nothing of the room
            self._smooth += 0.3 * (left - self._smooth)
            self._quietest = np.minimum(1.012 * self._quietest, 0.7 * self._smooth + 0.3 * left)
            self._quietest += np.float32(0.01 * _FLOOR)
            self._usual += 0.01 * (left - self._usual)

    def _per_band(self, bands: Powers) -> Powers:
        left, subtracted, heard, _, arriving, doubt = bands
        before = self._smooth + _FLOOR
        self._follow_room(left * (left.max() > _FLOOR))
        quietest = np.minimum(self._quietest, left)
        # A speaker that distorts moves sound into bands where none was played.
        arriving = arriving + 0.003 * arriving.mean()
        self._ringing = np.maximum(_FADING * self._ringing, arriving)
        self._follow_leak(left, arriving)
        leak = np.exp(self._leak)
        direct = self._history[self.delay.blocks] + _FLOOR
        others = [subtracted, heard, doubt, quietest, before, self._usual + _FLOOR]
        others += [leak * arriving, leak * self._ringing, leak * direct]
        return np.asarray(np.clip(np.log(np.array(others) / left).T, -9, 9) / 3, np.float32)

    def _follow_leak(self, left: Powers, arriving: Powers) -> None:
        """Near the median, so that a player who talks over the host now and then does not count."""
        total = float(arriving.sum())
        sounding = total / (total + 3)
        self._practice += sounding
        weight = sounding * arriving / (self._ringing + 0.02 * arriving.mean())
        pace = 0.03 + 3 / (self._practice + 6)
        self._leak += pace * weight * np.clip(np.log(left / arriving) - self._leak, -2, 1.5)

    def _overall(self, cancelled: Cancelled, microphone: Samples) -> Powers:
        loudness = self._history.sum(axis=1)
        played = [*np.maximum.reduceat(loudness, _SPANS), cancelled.arriving.sum()]
        rest = [
            3 * self.delay.likeness,
            2 * self.delay.blocks / LAGS,
            2 / (1 + self.delay.steady_blocks / 20),
            2 / (1 + self._practice / 30),
            3 * cancelled.upset,
            2 * np.abs(microphone).max() ** 2,
        ]
        return np.concatenate([np.log10(np.add(played, 0.01)) / 2, rest], dtype=np.float32)
