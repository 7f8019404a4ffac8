"""How likely each everyday noun is to be the secret, after some answers and hints."""

from collections.abc import Mapping, Sequence
from itertools import groupby

import numpy as np

from voice.games.french_toast.box import hints
from voice.games.french_toast.minds.facts import things
from voice.games.french_toast.minds.meanings import Meanings
from voice.games.french_toast.minds.table import Table, key
from voice.games.french_toast.minds.vectors import Floats, sigmoid
from voice.words.spelling import normalise

Answer = tuple[str, str, int]

OPENING = "French toast"
# The chance that an answer is plain wrong: misheard, or a change of mind.
_SLIPS = 0.08
# How far another mind's closeness strays from ours, in cosines.
_DISAGREEMENT = 0.14
# Five values of that error, in its standard deviations, and their chances (Gauss-Hermite).
_ERRORS = np.array([-2.86, -1.36, 0, 1.36, 2.86], np.float32)[:, None]
_ERROR_CHANCES = np.array([0.011, 0.222, 0.534, 0.222, 0.011], np.float32)
# How far from ours another mind places a hint, in spaces.
_HINT_SPREAD = 1.1
_UNLISTED = 0.1  # the odds of such a noun, where the commonest have 1


class Beliefs:
    def __init__(self, table: Table, meanings: Meanings) -> None:
        rows = np.flatnonzero(table.everyday).tolist()
        listed = {key(table.words[row]) for row in rows}
        # A child also knows a few things that the table lacks, such as the tooth fairy.
        others = [noun for noun in things() if key(normalise(noun)) not in listed]
        self.words = [*(table.words[row] for row in rows), *others]
        vectors, ratings = meanings.of_rows(rows)
        self.vectors = np.vstack([vectors, *(meanings.of(noun).senses[0] for noun in others)])
        self.ratings = np.vstack([ratings, *(meanings.of(noun).ratings for noun in others)])
        self.prior = np.log(np.append(table.everyday[rows], np.full(len(others), _UNLISTED)))
        self._meanings = meanings
        self._columns = {hint: column for column, hint in enumerate(hints())}

    def log_odds(
        self, answers: Sequence[Answer], placed: Mapping[str, float], careless: float = 0
    ) -> Floats:
        """No answer rules a noun out, so later answers can outvote a wrong one.

        `careless` is the chance that a run of "farther" only means "no, that's not it".
        """
        odds: Floats = self.prior.astype(np.float32)
        for hint, rating in placed.items():
            if hint in self._columns:
                odds += np.log(self.fit(hint, rating))
        for closest, run in groupby(answers, key=lambda answer: answer[0]):
            verdicts = [(guess, verdict) for _, guess, verdict in run]
            weighed = self._weigh(closest, verdicts)
            if careless and all(verdict < 0 for _, verdict in verdicts):
                weighed = np.logaddexp(np.log(careless), np.log(1 - careless) + weighed)
            odds += weighed
        return odds

    def fit(self, hint: str, rating: float) -> Floats:
        return suits(self.ratings[:, self._columns[hint]] - rating)

    def cosines(self, text: str) -> Floats:
        return np.asarray(self.vectors @ self._meanings.of(text).senses[0], np.float32)

    def _weigh(self, closest: str, verdicts: list[tuple[str, int]]) -> Floats:
        # If the Alien overrates the closest guess it does so every time, so answers that share
        # one are weighed together rather than as independent evidence.
        bar = self.cosines(closest) + _DISAGREEMENT * _ERRORS
        odds = np.zeros_like(bar)
        for guess, verdict in verdicts:
            closer = chance_closer(self.cosines(guess) - bar)
            if verdict:
                odds += np.log(closer if verdict > 0 else 1 - closer)
            else:
                odds += np.log(4 * closer * (1 - closer))
        best = odds.max(axis=0)
        return np.asarray(best + np.log(_ERROR_CHANCES @ np.exp(odds - best)), np.float32)


def suits(misses: Floats) -> Floats:
    """How well nouns that miss a hint by so many spaces suit it, from nearly 0 to about 1."""
    return np.asarray(0.03 + np.exp(-((misses / _HINT_SPREAD) ** 2) / 2), np.float32)


def chance_closer(leads: Floats) -> Floats:
    """The chance that the Alien calls a guess closer, when we think it leads by this much."""
    return np.asarray(_SLIPS + (1 - 2 * _SLIPS) * sigmoid(1.7 * leads / _DISAGREEMENT), np.float32)
