"""What the Earthlings are likely to say next, from what they know, and never from the secret."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np

from voice.games.french_toast.minds.beliefs import Beliefs
from voice.games.french_toast.minds.meanings import Meanings
from voice.games.french_toast.minds.table import Table
from voice.games.french_toast.minds.vectors import Floats, unit
from voice.games.french_toast.rules.progress import FRENCH_TOAST
from voice.protocol.expectation import Likely

# How often a guess follows on from each of these, for every guess that is wild.
_FROM_THE_CLOSEST, _FROM_THE_THEME, _FROM_THE_LATEST = 1.5, 1.0, (0.5, 0.3, 0.2)
_SHARPNESS, _NEAREST = 9.0, 0.6  # of the odds against a cosine, and the cosine at which they level
_HEED = 0.35  # people follow the hints only loosely
_TRUST = 0.75  # with more, a wild guess loses to a likely one
_LEAST_LIFT, _MOST_WORDS = 0.3, 1200


class Foresight:
    def __init__(self, table: Table, meanings: Meanings, beliefs: Beliefs) -> None:
        self._table, self._meanings, self._beliefs = table, meanings, beliefs
        self._everyday = np.flatnonzero(table.everyday)
        self._shares = table.everyday[self._everyday] / table.everyday.sum()
        self._near = lru_cache(maxsize=8)(self._nearness)

    def __call__(
        self, closest: str, guesses: Sequence[str], hints: Mapping[str, float], theme: str
    ) -> Likely:
        opening = closest == FRENCH_TOAST  # which nobody chose
        leads = [(closest, _FROM_THE_CLOSEST / (5 if opening else 1)), (theme, _FROM_THE_THEME)]
        leads += zip(reversed(guesses), _FROM_THE_LATEST, strict=False)
        odds = np.sum([weight * self._near(word) for word, weight in leads if word], axis=0)
        suited = np.ones_like(self._shares)
        for hint, rating in hints.items():
            suited *= self._beliefs.fit(hint, rating)[: len(suited)] ** _HEED  # the table's first
        odds[self._everyday] *= suited / (suited @ self._shares)
        lifts = _TRUST * np.log1p(odds)
        lifts -= np.median(lifts)
        rows = np.argsort(lifts)[-_MOST_WORDS:]
        # The likeliest of a noun's senses comes last, and so stands.
        likely = {self._table.words[it]: float(lifts[it]) for it in rows if lifts[it] > _LEAST_LIFT}
        return tuple(likely.items())

    def _nearness(self, word: str) -> Floats:
        """It averages 1, so that a word with many neighbours lifts each of them less."""
        vectors = self._table.vectors
        cosines = vectors @ unit(self._meanings.of(word).senses[0][: vectors.shape[1]])
        odds = np.exp(_SHARPNESS * np.minimum(cosines, _NEAREST))
        return np.asarray(odds / (odds[self._everyday] @ self._shares), np.float32)
