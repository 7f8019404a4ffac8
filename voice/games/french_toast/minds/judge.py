"""The host as the Alien: how close each guess is to one secret, and which hint would help."""

import math
from collections.abc import Mapping, Sequence
from itertools import compress

import numpy as np

from voice.games.french_toast.box import hints
from voice.games.french_toast.minds.beliefs import OPENING, Answer, Beliefs, suits
from voice.games.french_toast.minds.foresight import Foresight
from voice.games.french_toast.minds.meanings import Meaning, Meanings
from voice.games.french_toast.minds.traits import SHARES
from voice.games.french_toast.minds.vectors import Floats, chances
from voice.games.french_toast.rules.roles import HINT_SPACES, Reason
from voice.words.everyday import is_abstract

# Closeness comes in steps, and "same" means the same step. So "same" is rare, and unlike a
# margin around the closest guess, it cannot lead round in a circle.
_STEPS = 2000
# A guess is taken in a lesser sense ("bat", for a secret of baseball) at this discount.
_LESSER_SENSE = 0.85
_FAINT = 0.25  # a cosine below which that sense cannot have been meant
# Encoders overrate words that look alike. This takes that back, least where they also mean alike.
_SPELLING = 0.3
_KINSHIP = 0.4  # the share of the remaining way by which synonyms are drawn together
_PLAIN_KINSHIP = 0.85  # from which the thesaurus and WordNet agree that two words mean the same
_SYNONYM = 0.88  # a cosine
_LEAP = 0.15  # in closeness
# A guess loses this much cosine for each space by which it misses a given hint, beyond the slack.
_HEED, _SLACK = 0.01, 1.0
_PLAIN_SPACES = 1.5  # by which a guess must lead on a hint, for that to be given as the reason
_BODILY = ("big", "heavy", "long", "round", "flat", "pointy", "hollow")
_SURE = 0.9  # the error to expect of a rating, in spaces
_FEWEST_SURE = 12
_DISLIKE_OF_LOW_HINTS = 0.08  # for each space below the top
_LATEST = 8  # guesses, which show what the players have in mind
_WEIGHT_OF_GUESSES = 0.3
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
    def __init__(
        self, secret: str, meanings: Meanings, beliefs: Beliefs, foresee: Foresight
    ) -> None:
        self.foresee, self.knows = foresee, meanings.is_known
        self._meanings = meanings
        self._beliefs = beliefs
        self._secret = meanings.of(secret)
        self._synonyms = meanings.synonyms(self._secret.synset)
        self._ratings = dict(zip(hints(), self._secret.ratings.tolist(), strict=True))
        self._abstract = is_abstract(secret)
        self._given: list[int] = []

    def heed(self, given: Sequence[str]) -> None:
        self._given = [hints().index(hint) for hint in given if hint in self._ratings]

    def closeness(self, guess: str) -> float:
        meaning = self._meanings.of(guess)
        misses = np.abs(meaning.ratings - self._secret.ratings)[self._given]
        cosine = self._cosine(meaning)[0] - _HEED * float(np.maximum(misses - _SLACK, 0).sum())
        # Unrelated things scatter round a cosine of 0, and hardly any fall below -1/3.
        closeness = min(max(0.25 + 0.75 * cosine, 0), 1)
        return round(closeness * _STEPS) / _STEPS

    def compare(self, closest: str, guess: str) -> int:
        return int(np.sign(self.closeness(guess) - self.closeness(closest)))

    def is_leap(self, closest: str, guess: str) -> bool:
        return self.closeness(guess) - self.closeness(closest) >= _LEAP

    def is_synonym(self, guess: str) -> bool:
        meaning = self._meanings.of(guess)
        alike = float((meaning.senses @ self._secret.senses[0]).max()) >= _SYNONYM
        return alike or meaning.synset in self._synonyms

    def kind_of(self, noun: str) -> str | None:
        listed = self._meanings.of(noun).listed[0]
        return next((trait.text for trait in listed if trait.group == "kind"), None)

    def reason(self, nearer: str, farther: str) -> Reason:
        near, far = self._meanings.of(nearer), self._meanings.of(farther)
        if self._kinship(near) >= _PLAIN_KINSHIP > self._kinship(far):
            return Reason("synonym")
        at_near, at_far = self._cosine(near)[1], self._cosine(far)[1]
        shared = self._meanings.traits.shared
        ahead, behind = (shared(it.traits, self._secret.traits[0]) for it in (near, far))
        for trait in near.listed[at_near]:
            apart = trait in self._secret.listed[0] and trait not in far.listed[at_far]
            if apart and ahead[trait.group][at_near] > behind[trait.group][at_far]:
                return Reason("kind" if trait.group == "kind" else "trait", trait.text)
        return self._quality(near, far) or Reason("usage")

    def ratings(self) -> Mapping[str, float]:
        unfit = [self._abstract and hint in _BODILY for hint in hints()]
        doubt = np.where(unfit, np.inf, self._secret.doubt).astype(np.float32)
        return dict(compress(self._ratings.items(), sure_of(doubt)))

    def pick_hint(
        self,
        drawn: Sequence[str],
        given: Sequence[str],
        guesses: Sequence[str],
        peers: Sequence[str] = (),
    ) -> str:
        """The hint that best parts the secret from the guesses, and from what they suggest."""
        placed = {hint: self._ratings[hint] for hint in given}
        # Players neither remember every answer nor reason perfectly from it.
        odds = self._beliefs.log_odds(self._answers(guesses), placed) / 1.5
        belief = chances(odds)
        sure = self.ratings()
        choices = [hint for hint in drawn if hint in sure] or drawn
        tried = [self._meanings.of(guess).ratings for guess in (*guesses[-_LATEST:], *peers)]

        def survivors(hint: str) -> float:
            rating = self._ratings[hint]
            share = float(belief @ self._beliefs.fit(hint, rating))
            if tried:
                misses = np.array(tried)[:, hints().index(hint)] - rating
                share += _WEIGHT_OF_GUESSES * (float(suits(misses).mean()) - share)
            # People can think of shiny things far more readily than of things that are not rare.
            return float(share * (1 + _DISLIKE_OF_LOW_HINTS * (HINT_SPACES - rating)))

        return min(choices, key=survivors)

    def drifted_from(self, given: Sequence[str], guesses: Sequence[str]) -> str | None:
        if len(guesses) < _DRIFT_GUESSES or not given:
            return None
        latest = np.stack([self._meanings.of(guess).ratings for guess in guesses[-_DRIFT_GUESSES:]])
        misses = dict(zip(hints(), np.abs(latest - self._secret.ratings).min(axis=0), strict=True))
        return next((hint for hint in reversed(given) if misses[hint] >= _DRIFT_SPACES), None)

    def _cosine(self, guess: Meaning) -> tuple[float, int]:
        """How alike it is to the secret, and in which of its senses."""
        secret = self._secret
        cosines = (1 - sum(SHARES.values())) * (guess.senses @ secret.senses[0])
        cosines += sum(self._meanings.traits.shared(guess.traits, secret.traits[0]).values())
        cosines[1:] = np.where(cosines[1:] > _FAINT, _LESSER_SENSE * cosines[1:], -1)
        cosine, sense = float(cosines.max()), int(cosines.argmax())
        cosine = self._meanings.usage.corrected(cosine, guess.name, secret.name)
        cosine += _KINSHIP * self._kinship(guess) * (1 - cosine)
        return cosine - _SPELLING * _look_alike(guess.name, secret.name) * (1 - cosine), sense

    def _kinship(self, guess: Meaning) -> float:
        return self._meanings.usage.kinship(guess.name, self._secret.name)

    def _quality(self, near: Meaning, far: Meaning) -> Reason | None:
        """A hint on which the nearer guess is plainly like the secret, and the other is not."""
        secret, sure = self._secret.ratings, self.ratings()
        misses = np.abs(near.ratings - secret)
        leads = np.abs(far.ratings - secret) - misses
        plain = (leads >= _PLAIN_SPACES) & (misses <= 1) & ((secret >= 4.5) | (secret <= 2))
        columns = [it for it in np.flatnonzero(plain).tolist() if hints()[it] in sure]
        if not columns or leads.sum() <= 0:
            return None
        best = max(columns, key=lambda it: leads[it] + (secret[it] > 2) + (it in self._given))
        return Reason("high" if secret[best] > 2 else "low", hints()[best])

    def _answers(self, guesses: Sequence[str]) -> list[Answer]:
        answers, closest = [], OPENING
        for guess in guesses:
            verdict = self.compare(closest, guess)
            answers.append((closest, guess, verdict))
            if verdict > 0:
                closest = guess
        return answers
