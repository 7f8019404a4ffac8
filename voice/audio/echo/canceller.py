"""Takes the host's own sound out of the microphone.

A linear filter only: suppressors that go further remove the player along with the echo. It is a
partitioned frequency-domain Kalman filter, with two helpers. One watches for echo that the filter
has missed, and tells it where to look. The other follows the drift between two devices' clocks.
"""

import numpy as np
from numpy.typing import NDArray

from voice.audio.samples import BLOCK, Samples

Spectrum = NDArray[np.complex64]
Powers = NDArray[np.float32]

PARTITIONS = 48  # blocks of delay and reverberation covered: 768 ms
BINS = BLOCK + 1
_OMEGA = np.linspace(0, np.pi, BINS, dtype=np.float32)
_TAPS = PARTITIONS * BLOCK
_TAP_OMEGA = np.linspace(0, np.pi, _TAPS // 2 + 1, dtype=np.float32)
_TINY = 1e-12
_QL = 1e-7
_QR = 1e-10
_WANDER = 2e-5  # the share of the path's power that may change in a block
_MAX_DRIFT = 1e-3 * BLOCK
_TAIL = 0.6  # how the doubt about a newly found path falls from block to block


def power(bins: Spectrum) -> Powers:
    return np.asarray(bins.real**2 + bins.imag**2, np.float32)


def spectrum(block: Samples) -> Spectrum:
    return np.asarray(np.fft.rfft(np.concatenate([np.zeros_like(block), block])), np.complex64)


class EchoCanceller:
    def __init__(self) -> None:
        self.reference_powers = np.zeros((PARTITIONS, BINS), np.float32)  # newest first
        self.path_powers = np.zeros((PARTITIONS, BINS), np.float32)
        self.relearning = False  # set for the block in which missed echo was found
        self._reference = np.zeros((PARTITIONS, BINS), np.complex64)
        self._previous = np.zeros(BLOCK, np.float32)
        self._taps = np.zeros((PARTITIONS, BLOCK), np.float32)
        self._doubt = np.zeros((PARTITIONS, BINS), np.float32)
        self._noise = np.zeros(BINS, np.float32)
        self._silent_blocks = PARTITIONS + 1
        self._search = _Search()
        self._drift = _Drift()

    @property
    def idle(self) -> bool:
        """Whether all that was played has died away."""
        return self._silent_blocks > PARTITIONS

    def cancel(self, microphone: Samples, played: Samples) -> Samples:
        self._silent_blocks = 0 if played.any() else self._silent_blocks + 1
        self._drift.predict()
        self.relearning = False
        if self.idle:
            return microphone
        self._remember(played)
        self._shift(self._drift.take())
        path = np.asarray(np.fft.rfft(self._taps, 2 * BLOCK), np.complex64)
        self.path_powers = power(path)
        echo = np.fft.irfft((path * self._reference).sum(axis=0))[BLOCK:].astype(np.float32)
        rest = microphone - echo
        error = spectrum(rest)
        self._adapt(error, spectrum(echo))
        if found := self._search.look(error, self._reference, self.reference_powers):
            self._reopen(*found)
        # A filter that is out of date adds sound, and is then worse than none.
        return rest if rest @ rest < 4 * (microphone @ microphone) + _TINY else microphone

    def _remember(self, played: Samples) -> None:
        self._reference[1:] = self._reference[:-1]
        self.reference_powers[1:] = self.reference_powers[:-1]
        self._reference[0] = np.fft.rfft(np.concatenate([self._previous, played]))
        self.reference_powers[0] = power(self._reference[0])
        self._previous = played

    def _shift(self, samples: float) -> None:
        if abs(samples) > 1e-4:
            turn = _TAP_OMEGA * np.float32(samples)
            moved = np.fft.rfft(self._taps.ravel()) * (np.cos(turn) - 1j * np.sin(turn))
            self._taps = np.fft.irfft(moved).astype(np.float32).reshape(PARTITIONS, BLOCK)

    def _adapt(self, error: Spectrum, echo: Spectrum) -> None:
        # A player's voice raises the noise at once, which slows learning just when it would harm.
        self._noise = 0.5 * self._noise + 0.5 * power(error)
        unknown = (self._doubt * self.reference_powers).sum(axis=0)
        spread = 0.5 * unknown + 2 * self._noise + _TINY
        gain = self._doubt / spread
        step = np.fft.irfft(gain * self._reference.conj() * error)[:, :BLOCK]
        self._taps += step
        self._doubt *= 1 - 0.25 * gain * self.reference_powers
        self._doubt += _WANDER * self.path_powers
        self._drift.correct(error, echo, spread)

    def _reopen(self, partition: int, gain: float) -> None:
        offsets = np.arange(PARTITIONS) - partition
        shape = np.where(offsets < -1, 0, _TAIL ** np.maximum(offsets - 1, 0) + 0.002)
        doubt = (gain * shape).astype(np.float32)[:, None]
        self.relearning = bool(gain > 0.1 * self.path_powers.sum(axis=0).mean())
        self._doubt = np.maximum(self._doubt, doubt)
        if self.relearning:
            self._doubt = np.maximum(self._doubt, self.path_powers)


class _Search:
    """Finds the delay at which what is left still follows what was played (GCC-PHAT)."""

    _MEMORY = 0.97
    _EVERY = 6
    _PROMINENCE = 6.0  # of a peak over the rest, in standard deviations
    _LEAST = 2.0  # blocks' worth of perfect agreement; chance gives less

    def __init__(self) -> None:
        self._phases = np.zeros((PARTITIONS, BINS), np.complex64)
        self._cross = np.zeros((PARTITIONS, BINS), np.complex64)
        self._energy = np.zeros((PARTITIONS, BINS), np.float32)
        self._blocks = 0

    def look(
        self, error: Spectrum, reference: Spectrum, powers: Powers
    ) -> tuple[int, float] | None:
        """The partition and power gain of echo that the filter misses, if there plainly is some."""
        cross = reference.conj() * error
        self._phases *= self._MEMORY
        self._phases += cross * (1 / np.sqrt(powers * power(error) + _TINY**2))
        self._cross = self._MEMORY * self._cross + cross
        self._energy = self._MEMORY * self._energy + powers
        self._blocks += 1
        if self._blocks % self._EVERY:
            return None
        lags = np.abs(np.fft.irfft(self._phases)[:, :BLOCK])
        partition = int(lags.max(axis=1).argmax())
        usual = float(np.sqrt((lags[partition] ** 2).mean()))
        if lags.max() < max(self._PROMINENCE * usual, self._LEAST):
            return None
        energy = self._energy[partition] + 1e-3 * self._energy[partition].max() + _TINY
        gain = 4 * float((power(self._cross[partition]) / energy).sum() / energy.sum())
        self._phases[:] = 0
        return partition, gain


class _Drift:
    """A Kalman filter on how late the echo runs, in samples, and how fast that grows."""

    def __init__(self) -> None:
        self._late = self._rate = 0.0
        # Variances of lateness and rate, and their covariance. Clocks differ by 100 ppm or so.
        self._ll, self._lr, self._rr = 0.0, 0.0, (1e-4 * BLOCK) ** 2

    def predict(self) -> None:
        self._late += self._rate
        # Past a sample of doubt the slope says nothing, and finding the echo is the search's job.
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
