"""Tells a player from what the echo canceller leaves of the host.

A real speaker distorts, so some echo always leaks through. This learns how much, band by band.
"""

from collections import deque
from dataclasses import dataclass

import numpy as np

from voice.audio.echo.canceller import EchoCanceller, Powers, power
from voice.audio.samples import BLOCK, Samples

_EDGES = np.array([3, 12, 24, 40, 64, 100, 150, 200])  # in bins of 31 Hz
_BANDS = len(_EDGES)
_WINDOW = np.hanning(2 * BLOCK).astype(np.float32)
_MARGIN_DB = 11.0  # over the usual leak
_STEP_DB = 0.4
_WARY_STEP_DB = 0.08  # when what is heard is far too loud for a leak, and so may be a player
_SHADOW = 0.1  # the share of a block that the echo must reach to be mistaken for words
_LATEST_BLOCKS = 70  # that any echo comes back: just over a second
_TICK_BLOCKS = 4
_LEAK_RANGE_DB = (-36.0, 3.0)
_USELESS_DB = -3.0
_END_BLOCKS = 8  # of the filter, by which the room's fading is judged
_SLOWEST_FADING = 0.93  # a block: 60 dB in three seconds
_RINGING_MARGIN_DB = 8.0
_DIED_AWAY = 1e-3  # of the room's own noise
_HARMONICS = 0.1  # distortion moves this much of the echo into other bands


@dataclass(frozen=True)
class Verdict:
    masked: bool = False  # the host's leak explains this block
    shadowed: bool = False  # the host's sound is loud enough in it to be mistaken for words


def _bands(powers: Powers) -> Powers:
    return np.asarray(np.add.reduceat(powers, _EDGES), np.float32)


class LeakGuard:
    def __init__(self) -> None:
        self._leak_db = np.full(_BANDS, _LEAK_RANGE_DB[1], np.float32)
        self._previous = np.zeros(BLOCK, np.float32)
        self._echo = np.zeros(_BANDS, np.float32)
        self._ringing = np.zeros(_BANDS, np.float32)
        self._room = np.full(_BANDS, np.inf, np.float32)
        self._loudest = 0.0
        self._run = self._trials = self._talked = 0
        self._talking: deque[bool] = deque(maxlen=_LATEST_BLOCKS)
        self._echoing = 1.0  # how often the microphone stirs when the host talks

    def judge(self, rest: Samples, canceller: EchoCanceller) -> Verdict:
        frame = np.concatenate([self._previous, rest]) * _WINDOW
        self._previous = rest
        heard = _bands(power(np.fft.rfft(frame).astype(np.complex64)))
        self._room = np.minimum(1.02 * self._room + 1e-12, heard)
        sounding = not canceller.idle and canceller.reference_powers[0].sum() > 1
        self._run = (self._run + 1) * sounding
        self._talking.append(self._run > _TICK_BLOCKS)
        if not canceller.path_powers.any():
            return self._without_path(heard)
        if canceller.relearning:
            self._leak_db[:] = _LEAK_RANGE_DB[1]
        # A canceller that removes nothing does not know when the echo comes, either.
        lost = bool(self._leak_db.mean() > _USELESS_DB) and any(self._talking)
        if canceller.idle:
            echo = self._echo = np.zeros(_BANDS, np.float32)
            if (self._ringing < _DIED_AWAY * self._room).all():
                return Verdict(shadowed=lost)
        else:
            echo = _bands((canceller.path_powers * canceller.reference_powers).sum(axis=0))
            self._echo = np.maximum(echo + _HARMONICS * echo.mean(), 0.7 * self._echo)
            self._learn(np.maximum(heard - 4 * self._room, 0))
        self._ring_on(canceller)
        ceiling = self._echo * 10 ** ((self._leak_db + _MARGIN_DB) / 10)
        ceiling += self._ringing * 10 ** (_RINGING_MARGIN_DB / 10)
        foreign = float(np.maximum(heard - ceiling, 0).sum())
        total = float(heard.sum())
        shadowed = lost or float((echo + self._ringing).sum()) > _SHADOW * total
        return Verdict(foreign < 0.5 * total, shadowed)

    def _ring_on(self, canceller: EchoCanceller) -> None:
        """A hall rings for longer than the filter is, and goes on fading as its end does."""
        last = canceller.path_powers[-_END_BLOCKS:]
        before = canceller.path_powers[-2 * _END_BLOCKS : -_END_BLOCKS]
        fading = (float(last.sum()) / (float(before.sum()) + 1e-20)) ** (1 / _END_BLOCKS)
        self._ringing *= min(fading, _SLOWEST_FADING)
        self._ringing += _bands(last.mean(axis=0) * canceller.reference_powers[-1])

    def _without_path(self, heard: Powers) -> Verdict:
        """Either there is no echo, or there is one that the canceller cannot follow."""
        self._talked += any(self._talking)
        # At first, a quiet microphone may only mean that the echo is still on its way.
        if self._talked > _LATEST_BLOCKS and sum(self._talking) > 0.3 * _LATEST_BLOCKS:
            stirred = heard.sum() > 30 * self._room.sum()
            self._echoing += (float(stirred) - self._echoing) / min(self._trials + 10, 300)
            self._trials += 1
        return Verdict(shadowed=any(self._talking) and self._echoing > 0.4)

    def _learn(self, heard: Powers) -> None:
        # Following the median, a player who talks over the host now and then does not count.
        self._loudest = max(0.999 * self._loudest, float(self._echo.sum()))
        if self._echo.sum() > 0.02 * self._loudest:
            usual = self._echo * 10 ** (self._leak_db / 10)
            far = heard.sum() > usual.sum() * 10 ** (_MARGIN_DB / 10)
            self._leak_db += np.where(heard > usual, _WARY_STEP_DB if far else _STEP_DB, -_STEP_DB)
            np.clip(self._leak_db, *_LEAK_RANGE_DB, out=self._leak_db)
