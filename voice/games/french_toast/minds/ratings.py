"""Estimates how any noun rates on the hints, from the cards that are like it."""

import numpy as np

from voice.games.french_toast.minds.vectors import Floats
from voice.games.french_toast.rules.roles import HINT_SPACES

_RIDGE = 0.1
# How much of a noun's doubt comes from the cards near it, rather than from all of them.
_NEIGHBOURLINESS = 14.0


class Estimator:
    """Kernel ridge regression. Fitted at start-up, so that it always follows the decks."""

    def __init__(self, vectors: Floats, ratings: Floats) -> None:
        self._vectors = vectors
        self.mean: Floats = ratings.mean(axis=0)
        inverse = np.linalg.inv(_kernel(vectors @ vectors.T) + _RIDGE * np.eye(len(vectors)))
        self._weights = (inverse @ (ratings - self.mean)).astype(np.float32)
        # Each card's error if it had been left out, which ridge regression gives for free.
        left_out = ratings - self._weights / np.diag(inverse)[:, None]
        self._errors = (np.clip(left_out, 1, HINT_SPACES) - ratings).astype(np.float32)

    def estimate(self, vectors: Floats) -> Floats:
        ratings = self.mean + _kernel(vectors @ self._vectors.T) @ self._weights
        return np.asarray(np.clip(ratings, 1, HINT_SPACES), np.float32)

    def doubt(self, vector: Floats) -> Floats:
        """The error to expect on each hint, in spaces: that of the cards like this noun."""
        nearness = np.exp(_NEIGHBOURLINESS * np.minimum(self._vectors @ vector, 0.5))
        return np.asarray(np.sqrt(nearness @ self._errors**2 / nearness.sum()), np.float32)


def _kernel(cosines: Floats) -> Floats:
    # The curve lets close cousins count for more than a straight line would.
    return np.asarray(np.exp(1.5 * cosines), np.float32)
