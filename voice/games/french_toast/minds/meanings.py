"""Turns any word, name or phrase into a point in one space, where near means alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from voice.games.french_toast.box import deck, hints
from voice.games.french_toast.minds.ratings import Estimator
from voice.games.french_toast.minds.table import Table, key
from voice.games.french_toast.minds.traits import Trait, Traits
from voice.games.french_toast.minds.usage import Usage
from voice.games.french_toast.minds.vectors import Floats, chances, unit
from voice.games.french_toast.rules.cards import DECK_NAMES, Card
from voice.understanding.encoder import Encoder
from voice.words.dictionary import lookup
from voice.words.other_names import usual_name
from voice.words.spelling import normalise, singular

# The share of closeness that comes from the hints' ratings: what things are like.
_LIKENESS = 0.14

_DETERMINERS = {"a", "an", "the", "some", "my", "your", "our", "his", "her", "their"}
_PREPOSITIONS = {"of", "in", "on", "with", "for", "from", "at", "to", "that", "who", "which"}
# In "a slice of pizza", the pizza is what matters.
_MEASURES = {"kind", "type", "sort", "piece", "slice", "pair", "bit", "bunch", "lot", "set"}
_MEASURES |= {"cup", "glass", "bowl", "plate", "bar", "loaf", "herd", "flock", "pile", "sheet"}
_MOST_WORDS = 12


@dataclass(frozen=True)
class Meaning:
    name: str  # the same for every form of a word
    senses: Floats  # unit vectors, the main sense first
    ratings: Floats  # of the main sense, in the order of hints()
    doubt: Floats  # the error to expect in each rating
    synset: int  # 0 if it has none
    traits: Floats  # of each sense, listed or borrowed
    listed: Sequence[Sequence[Trait]]  # of each sense


class Meanings:
    def __init__(self, table: Table, encoder: Encoder) -> None:
        self._table = table
        self._encoder = encoder
        self.traits = Traits(table)
        self.usage = Usage()
        cards = [card for name in DECK_NAMES for card in deck(name)]
        self._cards = {table.rows[card.word][0]: _ratings(card) for card in cards}
        self._estimator = Estimator(
            table.vectors[list(self._cards)], np.stack(list(self._cards.values()))
        )
        self.of = lru_cache(maxsize=1024)(self._meaning)

    def of_rows(self, rows: Sequence[int]) -> tuple[Floats, Floats]:
        """The vectors and ratings of some rows of the table."""
        vectors = self._table.vectors[list(rows)]
        ratings = np.maximum(self._estimator.estimate(vectors), self.traits.floors[list(rows)])
        for place, row in enumerate(rows):
            if row in self._cards:
                ratings[place] = self._cards[row]
        return self._with_likeness(vectors, ratings), ratings

    def synonyms(self, synset: int) -> set[int]:
        pairs = self._table.synonyms
        return {synset, *pairs[pairs[:, 0] == synset, 1].tolist()} - {0}

    def is_known(self, text: str) -> bool:
        """Whether it is a noun of the table or of WordNet, or made of words of the dictionary."""
        words = _bare(text)
        noun = usual_name(" ".join(words))
        if self._rows(noun) or self._relative(noun):
            return True
        return bool(words) and all(lookup(word) or lookup(singular(word)) for word in words)

    def _meaning(self, text: str) -> Meaning:
        words = usual_name(" ".join(_bare(text))).split()
        if rows := self._rows(" ".join(words)):
            senses, ratings = self.of_rows(rows)
            main, table = rows[0], self._table
            doubt = self._estimator.doubt(table.vectors[main]) * (main not in self._cards)
            return Meaning(
                key(table.words[main]),
                senses,
                ratings[0],
                doubt,
                int(table.synsets[main]),
                self.traits.of(table.vectors[rows], rows),
                [self.traits.listed(row) for row in rows],
            )
        vector, synset = self._place(words)
        ratings = self._estimator.estimate(vector[None])
        senses = self._with_likeness(vector[None], ratings)
        return Meaning(
            key(singular(" ".join(words))),
            senses,
            ratings[0],
            self._estimator.doubt(vector),
            synset,
            self.traits.of(vector[None], [-1]),
            [()],
        )

    def _with_likeness(self, vectors: Floats, ratings: Floats) -> Floats:
        likeness = unit(ratings - self._estimator.mean)
        return np.hstack([(1 - _LIKENESS) ** 0.5 * vectors, _LIKENESS**0.5 * likeness])

    def _rows(self, noun: str) -> list[int]:
        entry = lookup(singular(noun))
        forms = map(key, (noun, singular(noun), entry.usual_spelling if entry else noun))
        return next((self._table.rows[form] for form in forms if form in self._table.rows), [])

    def _relative(self, noun: str) -> tuple[int, int] | None:
        return self._table.relative(singular(noun)) or self._table.relative(noun)

    def _place(self, words: list[str]) -> tuple[Floats, int]:
        """The vector and synset of something that has no row."""
        noun = " ".join(words)
        sensed = self._sensed(singular(noun))
        # To WordNet, "a cup of tea" and "a piece of cake" are only figures of speech.
        if (relative := self._relative(noun)) and _unmeasured(words) == words:
            row, steps = relative
            synset = 0 if steps else int(self._table.synsets[row])
            return unit(self._table.vectors[row] + sensed * (0.3 + 0.3 * min(steps, 3))), synset
        return unit(sensed + self._parts(words, sensed)), 0

    def _sensed(self, text: str) -> Floats:
        """What MiniLM makes of it, drawn towards the nearest nouns so as to be on their scale."""
        bridge, vectors = self._table.bridge, self._table.vectors
        rough = unit(self._encoder.encode([text])[0] @ bridge[:-1] + bridge[-1])
        cosines = vectors @ rough
        nearest = np.argpartition(cosines, -12)[-12:]
        return unit(rough + chances(15 * cosines[nearest]) @ vectors[nearest])

    def _parts(self, words: list[str], sensed: Floats) -> Floats:
        """The nouns inside a phrase. Its head counts most: a chocolate dog is a dog."""
        words = _unmeasured(words)
        end = next((i for i, word in enumerate(words) if i and word in _PREPOSITIONS), len(words))
        start = end - 2 if end > 1 and self._rows(" ".join(words[end - 2 : end])) else end - 1
        parts = [(" ".join(words[start:end]), 1.1)]
        parts += [(word, 0.3) for word in words[:start] + words[end:] if _is_noun(word)]
        total = np.zeros_like(sensed)
        for part, weight in parts:
            if rows := self._rows(part):
                fits = self._table.vectors[rows] @ sensed
                # A part that has nothing to do with the whole is only a name: Taylor Swift.
                trust = float(np.clip(2.5 * fits.max(), 0, 1))
                total += weight * trust * self._table.vectors[rows[int(fits.argmax())]]
        return total


def _bare(text: str) -> list[str]:
    words = normalise(text).split()[:_MOST_WORDS]
    while len(words) > 1 and words[0] in _DETERMINERS:
        words.pop(0)
    return words


def _unmeasured(words: list[str]) -> list[str]:
    while len(words) > 2 and words[1] == "of" and singular(words[0]) in _MEASURES:
        words = _bare(" ".join(words[2:]))
    return words


def _is_noun(word: str) -> bool:
    entry = lookup(word)
    return entry is not None and entry.noun_share >= 0.5


def _ratings(card: Card) -> Floats:
    return np.array([card.ratings[hint] for hint in hints()], np.float32)
