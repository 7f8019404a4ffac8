"""Which word follows which in the sentences of models/sayings.npz, from scripts/build/sayings.py.

They are counted afresh for each `Listen`, and those that answer the open question count most.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from voice.assets.tables import read_arrays
from voice.data import MODELS
from voice.protocol.common import COMMON_INTENTS
from voice.protocol.listen import Listen
from voice.words.phrases import phrase_table

Floats = NDArray[np.float64]
TABLE = MODELS / "sayings.npz"
EDGE, NAME, NOUN = "$", "@", "?"  # a sentence's start or end, any person, and any thing
DRAWS = 4  # of each line, so a word that follows in one line alone is counted so many times

_OUT_OF_PLACE, _AN_ANSWER, _TALK = 0.2, 4.0, 3.0  # weights of a topic
_EVENNESS, _USUAL_SIZE = 0.35, 400  # a topic with ten times the lines is not ten times as likely
_NOVELTY = 2.0  # times Witten and Bell's estimate that a word is new in its place


class Sayings:
    def __init__(self) -> None:
        arrays = read_arrays(TABLE)
        self.words: list[str] = arrays["words"].tolist()  # sorted, and known by their numbers
        self.usual, self.noun_shares = arrays["usual"], arrays["noun_shares"]
        self._topics = [set(it.split()) for it in arrays["topics"].tolist()]
        self._sizes = arrays["sizes"]
        # Every run of three words, in the order of the middle one.
        text, edge = arrays["text"], self.words.index(EDGE)
        order = np.argsort(text[1:-1], kind="stable")
        order = order[(text[order + 1] != edge) | (text[order + 2] != edge)]
        self._first, self._third = text[order], text[order + 2]
        self._topic = arrays["topic"][order + 2]
        self._starts = np.searchsorted(text[order + 1], np.arange(len(self.words) + 1))

    def weights(self, listen: Listen) -> Floats:
        """For each topic."""
        open_ = {*listen.intents, *COMMON_INTENTS, *listen.keywords, listen.free}
        answers = {*listen.choices, listen.free, listen.wants, *phrase_table().awaited, "ready"}
        answers |= {"yes", "no"} if listen.asks else set()

        def weight(topic: set[str]) -> float:
            if open_.isdisjoint(topic):
                return _TALK if "talk" in topic else _OUT_OF_PLACE
            return 1 if answers.isdisjoint(topic) else _AN_ANSWER

        evenly = (self._sizes / _USUAL_SIZE) ** -_EVENNESS
        return np.asarray([*map(weight, self._topics)] * evenly, float)

    def counts(self, weights: Floats, places: NDArray[np.intp] | slice = slice(None)) -> Floats:
        weighed = weights[self._topic[places]]
        return np.bincount(self._third[places], weighed, len(self.words)).astype(float)

    def after(self, first: int, second: int, weights: Floats, alone: Floats) -> Floats:
        """Each word's chance, and last that of any other. `alone` are all the `counts`."""
        near = np.arange(self._starts[second], self._starts[second + 1])
        nearest = near[self._first[near] == first]
        chances, rest = np.zeros(len(self.words)), 1.0
        for counts in (self.counts(weights, nearest), self.counts(weights, near), alone):
            spare = _NOVELTY * np.minimum(counts, DRAWS).sum() + DRAWS
            chances += rest * counts / (counts.sum() + spare)
            rest *= spare / (counts.sum() + spare)
        return np.append(chances, rest)


sayings = cache(Sayings)
