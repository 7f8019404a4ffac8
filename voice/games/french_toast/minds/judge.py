"""The host as the Alien: how close each guess is to one secret, and which hint would help."""

import math
from collections.abc import Mapping, Sequence
from itertools import compress

import numpy as np

from voice.games.french_toast.minds.beliefs import Answer, Beliefs
from voice.games.french_toast.minds.meanings import Meanings
from voice.games.french_toast.minds.vectors import Floats, chances
from voice.games.french_toast.rules.cards import hints
from voice.games.french_toast.rules.roles import HINT_SPACES

_OPENING = "French toast"
# Closeness comes in steps, and "same" means the same step. So "same" is rare, and unlike a
# margin around the closest guess, it cannot lead round in a circle.
_STEPS = 2000
# A guess is taken in a lesser sense ("bat", for a secret of baseball) at this discount.
_LESSER_SENSE = 0.85
# Encoders overrate words that look alike. This takes that back, least where they also mean alike.
_SPELLING = 0.3
_SYNONYM = 0.88  # a cosine
_LEAP = 0.15  # in closeness
_SURE = 0.9  # the error to expect of a rating, in spaces
_FEWEST_SURE = 12
_DISLIKE_OF_LOW_HINTS = 0.08  # for each space below the top
_DRIFT_GUESSES = 3
_DRIFT_SPACES = 2.5


def sure_of(doubt: Floats) -> list[bool]:
    """Which ratings are fit to be hints. A game needs a dozen, however odd its secret."""
    limit = max(_SURE, np.sort(doubt)[_FEWEST_SURE - 1])
    return [bool(each <= limit) for each in doubt]


def _look_alike(one: str, other: str) -> float:
    """The share of their runs of three letters that two words have in common."""
    first, second = ({f" {word} "[i : i + 3] for i in range(len(word))} for word in (one, other))
    return len(first & second) / math.sqrt(len(first) * len(second) or 1)


class Judge:
    def __init__(self, secret: str, meanings: Meanings, beliefs: Beliefs) -> None:
        self._meanings = meanings
        self._beliefs = beliefs
        self._secret = meanings.of(secret)
        self._synonyms = meanings.synonyms(self._secret.synset)
        self._ratings = dict(zip(hints(), self._secret.ratings.tolist(), strict=True))

    def closeness(self, guess: str) -> float:
        # Unrelated things scatter round a cosine of 0, and hardly any fall below -1/3.
        closeness = min(max(0.25 + 0.75 * self._cosine(guess), 0), 1)
        return round(closeness * _STEPS) / _STEPS

    def compare(self, closest: str, guess: str) -> int:
        return int(np.sign(self.closeness(guess) - self.closeness(closest)))

    def is_leap(self, closest: str, guess: str) -> bool:
        return self.closeness(guess) - self.closeness(closest) >= _LEAP

    def is_synonym(self, guess: str) -> bool:
        return self._meanings.of(guess).synset in self._synonyms or self._cosine(guess) >= _SYNONYM

    def ratings(self) -> Mapping[str, float]:
        return dict(compress(self._ratings.items(), sure_of(self._secret.doubt)))

    def pick_hint(self, drawn: Sequence[str], given: Sequence[str], guesses: Sequence[str]) -> str:
        """The hint that the fewest of the nouns which players may still suspect would suit."""
        placed = {hint: self._ratings[hint] for hint in given}
        # Players neither remember every answer nor reason perfectly from it.
        odds = self._beliefs.log_odds(self._answers(guesses), placed) / 1.5
        belief = chances(odds)
        sure = self.ratings()
        choices = [hint for hint in drawn if hint in sure] or drawn

        def survivors(hint: str) -> float:
            rating = self._ratings[hint]
            share = float(belief @ self._beliefs.fit(hint, rating))
            # People can think of shiny things far more readily than of things that are not rare.
            return float(share * (1 + _DISLIKE_OF_LOW_HINTS * (HINT_SPACES - rating)))

        return min(choices, key=survivors)

    def drifted_from(self, given: Sequence[str], guesses: Sequence[str]) -> str | None:
        if len(guesses) < _DRIFT_GUESSES or not given:
            return None
        latest = np.stack([self._meanings.of(guess).ratings for guess in guesses[-_DRIFT_GUESSES:]])
        misses = dict(zip(hints(), np.abs(latest - self._secret.ratings).min(axis=0), strict=True))
        worst = max(given, key=lambda hint: misses[hint])
        return worst if misses[worst] >= _DRIFT_SPACES else None

    def _cosine(self, guess: str) -> float:
        meaning = self._meanings.of(guess)
        main, *lesser = (meaning.senses @ self._secret.senses[0]).tolist()
        cosine = float(max([main, *(_LESSER_SENSE * each for each in lesser if each > 0.2)]))
        return cosine - _SPELLING * _look_alike(meaning.name, self._secret.name) * (1 - cosine)

    def _answers(self, guesses: Sequence[str]) -> list[Answer]:
        answers, closest = [], _OPENING
        for guess in guesses:
            verdict = self.compare(closest, guess)
            answers.append((closest, guess, verdict))
            if verdict > 0:
                closest = guess
        return answers
