"""Makes one sound track of whatever a microphone or a file delivers."""

import numpy as np
from numpy.typing import NDArray

_LOUDEST = 8.0  # float samples may pass full scale, but not by more
_RUBBISH = 1e3  # stale memory, with which a stream can start
_MEMORY = 0.9  # for each stretch
_OPPOSED = 0.3  # the correlation at which a channel is turned over, or back


class Downmix:
    """Keeps what it has learned of the channels from one stretch to the next."""

    def __init__(self, channels: int) -> None:
        self._products = np.zeros((channels, channels))
        self._signs = np.ones(channels, np.float32)

    def __call__(self, frames: NDArray[np.float32]) -> NDArray[np.float32]:
        if not (np.abs(frames) <= 1).all():  # true of NaN too
            frames = _mended(frames)
        if len(self._signs) == 1:
            return frames[:, 0]
        # Some laptops wire their two microphones in opposite phase, and a plain mean is silent.
        self._products = _MEMORY * self._products + frames.T @ frames
        sizes = np.sqrt(self._products.diagonal()) + 1e-12
        loudest = int(sizes.argmax())
        likeness = self._products[loudest] / (sizes * sizes[loudest])
        self._signs[likeness * self._signs * self._signs[loudest] < -_OPPOSED] *= -1
        return np.asarray(frames @ (self._signs / len(self._signs)), np.float32)


def _mended(frames: NDArray[np.float32]) -> NDArray[np.float32]:
    """A lone wild sample gives way to its neighbours, and a shout that overloads is kept."""
    possible = np.where(np.abs(frames) < _RUBBISH, frames, 0).clip(-_LOUDEST, _LOUDEST)
    padded = np.pad(possible, ((1, 1), (0, 0)))
    middle = np.median([padded[:-2], possible, padded[2:]], axis=0)
    return np.where(np.abs(frames) <= 1, frames, middle).astype(np.float32)
