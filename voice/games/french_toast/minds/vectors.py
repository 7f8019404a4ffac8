"""The few pieces of arithmetic that all the minds share."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


def unit(vectors: Floats) -> Floats:
    """Scaled to length 1 along the last axis, so that a dot product is a cosine."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-9), np.float32)


def sigmoid(values: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(values / 2), np.float32)


def chances(log_odds: Floats) -> Floats:
    """Log odds as probabilities that sum to 1."""
    odds = np.exp(log_odds - log_odds.max())
    return np.asarray(odds / odds.sum(), np.float32)
