"""Subtracts as much of the echo as a linear filter can, which does a player's voice no harm.

It is a partitioned frequency-domain Kalman filter that follows the drift between two devices'
clocks. How fast it learns depends on whether the echo that it predicts really comes: a player
changes nothing about that, while a dropout, a new volume or a moved laptop does.
"""

import math
from dataclasses import dataclass

import numpy as np

from voice.audio.echo.delay import LAGS
from voice.audio.echo.spectra import BINS, TINY, Powers, Spectrum, power
from voice.audio.samples import BLOCK, Samples

_PARTITIONS = 24  # blocks that the filter covers, from just before the echo's delay: 384 ms
_LEAD = 2  # of them before the delay
_SLACK = 2  # that the delay may grow before the filter is moved
_TRIMMED_EVERY = 3  # blocks; trimming the partitions to their length is the dearest step
_OMEGA = np.linspace(0, np.pi, BINS, dtype=np.float32)
_TAP_OMEGA = np.linspace(0, np.pi, _PARTITIONS * BLOCK // 2 + 1, dtype=np.float32)
_MAX_DRIFT = 1e-3 * BLOCK

# The doubt added in a block: always, and when the predicted echo wholly fails to come.
_WANDER, _UPSET_WANDER = 4e-5, 0.1  # as shares of the path's own power
_FRESH, _UPSET_FRESH = 3e-3, 0.1  # as shares of a path that would explain all that is left
_NEW_FRESH, _NEW_BLOCKS = 0.04, 30  # and for a while after the delay has changed
_FORGETTING = 0.05


def _usual_room(delay: int) -> Powers:
    offsets = np.arange(_PARTITIONS) - delay
    return np.where(offsets < -1, 0.01, 0.6 ** np.maximum(offsets, 0) + 0.002).astype(np.float32)


_ROOMS = [_usual_room(delay) for delay in range(_LEAD + _SLACK + 1)]


@dataclass(frozen=True)
class Cancelled:
    rest: Samples
    echo: Samples  # what was subtracted
    arriving: Powers  # what was played, as it would arrive now through a usual room
    doubt: Powers  # the echo that the filter expects to have missed
    upset: float  # 0 while the predicted echo comes, 1 if none of it does


class Canceller:
    def __init__(self) -> None:
        self._played = np.zeros(2 * BLOCK, np.float32)
        self._reference = np.zeros((LAGS + _PARTITIONS, BINS), np.complex64)  # newest first
        self._powers = np.zeros((LAGS + _PARTITIONS, BINS), np.float32)
        self._path = np.zeros((_PARTITIONS, BINS), np.complex64)
        self._doubt = np.zeros((_PARTITIONS, BINS), np.float32)
        self._noise = np.zeros(BINS, np.float32)
        self._left = np.zeros(BINS, np.float32)  # lately, while there was echo to expect
        self._arrived = np.zeros(BINS, np.float32)
        self._start = self._delay = self._blocks = 0
        self._practice = self._peak = 0.0
        self._lateness = 0.0  # samples of drift that the path has yet to be moved by
        self._agreement = _Agreement()
        self._drift = _Drift()

    def wait(self) -> None:
        """A block goes by with no echo in it. The clocks drift on."""
        self._drift.predict()

    def cancel(self, microphone: Samples, played: Samples, delay_blocks: int) -> Cancelled:
        self._remember(played)
        self._align(delay_blocks)
        span = slice(self._start, self._start + _PARTITIONS)
        reference, powers = self._reference[span], self._powers[span]
        # An echo that overloads the microphone is clipped by it.
        self._peak = max(self._peak, float(np.abs(microphone).max()))
        unclipped = np.fft.irfft((self._path * reference).sum(axis=0) * self._turn(_OMEGA))[BLOCK:]
        echo = np.clip(unclipped, -self._peak, self._peak).astype(np.float32)
        padded = np.zeros((2, 2 * BLOCK), np.float32)
        padded[:, BLOCK:] = microphone - echo, echo
        error, predicted = np.fft.rfft(padded)
        # A player's voice raises the noise at once, which slows learning just when it would harm.
        self._noise += 0.5 * (power(error) - self._noise)
        surplus = self._agreement.surplus(error, predicted, self._noise)
        room = _ROOMS[delay_blocks - self._start]
        arriving = room @ powers
        self._add_doubt(room, arriving, power(error), surplus)
        doubt = 0.5 * (self._doubt * powers).sum(axis=0)
        spread = doubt + 2 * self._noise + TINY
        gain = self._doubt / spread
        self._path += gain * (reference.conj() * error)
        self._doubt *= 1 - 0.15 * gain * powers
        self._trim()
        self._drift.correct(error, predicted, spread)
        return Cancelled(padded[0, BLOCK:], echo, arriving, doubt, abs(surplus))

    def _remember(self, played: Samples) -> None:
        self._played = np.concatenate([self._played[BLOCK:], played])
        self._reference[1:], self._powers[1:] = self._reference[:-1], self._powers[:-1]
        self._reference[0] = np.fft.rfft(self._played)
        self._powers[0] = power(self._reference[0])

    def _align(self, delay: int) -> None:
        self._drift.predict()
        self._lateness += self._drift.take()
        if abs(delay - self._delay) > 1:
            self._practice = 0.0
        self._delay = delay
        move = max(delay - _LEAD, 0) - self._start
        if not -1 <= move <= _SLACK:
            self._start += move
            for kept in (self._path, self._doubt):
                kept[:] = np.roll(kept, -move, axis=0)
                kept[slice(-move, None) if move > 0 else slice(-move)] = 0

    def _add_doubt(self, room: Powers, arriving: Powers, left: Powers, surplus: float) -> None:
        total = float(arriving.sum())
        sounding, upset = total / (total + 1), abs(surplus)
        path_powers = power(self._path)
        self._practice += sounding
        self._left += 0.03 * sounding * (left - self._left)
        self._arrived += 0.03 * sounding * (arriving - self._arrived)
        # Halfway between each bin's own gain and that of all, since a quiet bin shows only noise.
        overall = self._left.sum() / (self._arrived.sum() + 1e-6)
        gains = np.sqrt(overall * np.minimum(self._left / (self._arrived + 1e-9), 10 * overall))
        # While the filter explains a fair part, what is left is more likely a player than new echo.
        unexplained = float(self._left.sum())
        explained = float(path_powers.sum(axis=0) @ self._arrived)
        clueless = (unexplained / (unexplained + 10 * explained + TINY)) ** 2
        fresh = (
            _FRESH * clueless + _UPSET_FRESH * upset + _NEW_FRESH * (self._practice < _NEW_BLOCKS)
        )
        self._doubt += room[:, None] * (sounding * fresh * gains)
        self._doubt += sounding * (_WANDER + _UPSET_WANDER * upset) * path_powers
        if surplus < 0:
            self._path *= 1 + _FORGETTING * sounding * surplus

    def _trim(self) -> None:
        self._blocks += 1
        if self._blocks % _TRIMMED_EVERY:
            return
        # Moved as one, or the taps that drift from a partition into the next would be lost.
        taps = np.fft.irfft(self._path)[:, :BLOCK].ravel()
        moved = np.fft.irfft(np.fft.rfft(taps) * self._turn(_TAP_OMEGA))
        self._path[:] = np.fft.rfft(moved.reshape(_PARTITIONS, BLOCK), 2 * BLOCK)
        self._lateness = 0.0

    def _turn(self, omega: Powers) -> Spectrum:
        angles = omega * np.float32(self._lateness)
        return np.asarray(np.cos(angles) - 1j * np.sin(angles), np.complex64)


class _Agreement:
    """How much of the predicted echo is still in what is left, beyond what chance would put."""

    _MEMORY = 0.9
    _CHANCE = 4.0  # standard deviations, if the bins were independent

    def __init__(self) -> None:
        self._shared = self._predicted = self._variance = 0.0

    def surplus(self, error: Spectrum, predicted: Spectrum, noise: Powers) -> float:
        """-1 if none of it came, and 1 if twice as much did."""
        size = power(predicted)
        weight = 1 / (noise + size + TINY)
        shared = (error * predicted.conj()).real * weight
        self._shared = self._MEMORY * self._shared + float(shared.sum())
        self._predicted = self._MEMORY * self._predicted + float(size @ weight)
        self._variance = self._MEMORY**2 * self._variance + float(shared @ shared)
        beyond = max(abs(self._shared) - self._CHANCE * self._variance**0.5, 0)
        return math.copysign(min(beyond / (self._predicted + 1), 1), self._shared)


class _Drift:
    """A Kalman filter on how late the echo runs, in samples, and how fast that grows."""

    def __init__(self) -> None:
        self._late = self._rate = 0.0
        # Variances of lateness and rate, and their covariance. Clocks differ by 100 ppm or so.
        self._ll, self._lr, self._rr = 0.0, 0.0, (1e-4 * BLOCK) ** 2

    def predict(self) -> None:
        self._late += self._rate
        # Past a sample of doubt the slope says nothing, and the filter must find the echo anew.
        if self._ll < 1:
            self._ll += 2 * self._lr + self._rr + 1e-4
            self._lr += self._rr
            self._rr += 3e-7

    def take(self) -> float:
        late, self._late = self._late, 0.0
        return late

    def correct(self, error: Spectrum, echo: Spectrum, spread: Powers) -> None:
        # An echo that runs late leaves its own slope in the error.
        weight = _OMEGA / spread
        evidence = float(weight @ (echo * error.conj()).imag)
        information = float(weight @ (_OMEGA * power(echo)))
        scale = 1 / (1 + information * self._ll)
        self._late += self._ll * evidence * scale
        self._rate = min(max(self._rate + self._lr * evidence * scale, -_MAX_DRIFT), _MAX_DRIFT)
        self._rr -= self._lr**2 * information * scale
        self._lr *= scale
        self._ll *= scale
