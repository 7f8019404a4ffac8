"""The host as an Earthling: it guesses a person's noun."""

from collections.abc import Mapping, Sequence

import numpy as np

from voice.games.french_toast.minds.beliefs import Answer, Beliefs, chance_closer
from voice.games.french_toast.minds.table import key
from voice.games.french_toast.minds.vectors import Floats, chances
from voice.words.guesses import forbidden
from voice.words.spelling import singular

_CANDIDATES = 150
_SUSPECTS = 600
# What a guess's chance of winning outright is worth, against one nat of information.
_WORTH_OF_A_WIN = 6.0
# Varies the opening from game to game, and fades so as not to spoil the ending.
_WHIM = 0.1


class Guesser:
    def __init__(self, beliefs: Beliefs, seed: int) -> None:
        self._beliefs = beliefs
        self._keys = [key(word) for word in beliefs.words]
        self._whims = _WHIM * np.random.default_rng(abs(seed)).random(len(beliefs.words))

    def guess(self, answers: Sequence[Answer], hints: Mapping[str, float], closest: str) -> str:
        said = {closest, *(word for answer in answers for word in answer[:2])}
        spent = {key(form) for word in said for form in (word.lower(), singular(word))}
        fresh = np.flatnonzero([each not in spent for each in self._keys])
        if not fresh.size:
            fresh = np.arange(len(self._keys))
        odds = self._beliefs.log_odds(answers, hints)
        suspects = fresh[np.argsort(-odds[fresh])[:_SUSPECTS]]
        belief = chances(odds[suspects])

        # Prefer a likely noun whose answer is hard to foresee, since that answer tells most.
        vectors = self._beliefs.vectors[suspects]
        bar = self._beliefs.cosines(closest)[suspects]
        closer = chance_closer(vectors[:_CANDIDATES] @ vectors.T - bar)
        information = _entropy(closer @ belief) - _entropy(closer) @ belief
        worth = information + _WORTH_OF_A_WIN * belief[:_CANDIDATES]
        worth += self._whims[suspects[:_CANDIDATES]] / (1 + len(answers))
        ranked = [self._beliefs.words[int(suspects[place])] for place in np.argsort(-worth)]
        # It keeps the rules that it holds players to.
        return next((word for word in ranked if not forbidden(word)), ranked[0])


def _entropy(chance: Floats) -> Floats:
    return np.asarray(-chance * np.log(chance) - (1 - chance) * np.log(1 - chance), np.float32)
