"""How well a clue in a child's words, such as "it's got long ears", suits each noun."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from voice.games.french_toast.box import hints
from voice.games.french_toast.minds.beliefs import Beliefs
from voice.games.french_toast.minds.facts import Encoded, facts
from voice.games.french_toast.minds.meanings import Meanings
from voice.games.french_toast.minds.table import key
from voice.games.french_toast.minds.vectors import Floats, unit
from voice.understanding.encoder import Encoder
from voice.words.english import english
from voice.words.other_names import usual_name, usual_spelling
from voice.words.spelling import normalise, singular
from voice.words.tokens import clauses, tokenise

# The worth in log odds of each row of `_measures`, fitted on the development clues.
_WEIGHTS = np.array([0.95, -1.5, -4, 1.05, 4.2, 2.1], np.float32)
_NEGATION = re.compile(r"no|not|never|cannot|\w+n't")
_OPENING = re.compile(r"^(?:(?:it|he|she|they)(?:'s|'re| is| are)? )?(?:got )?")
_SLIP = re.compile(r"it(?:'s| is) an? \w+")
_WORTH_OF_A_SLIP = 2
_A_WHOLE_KIND = 25  # nouns: "it's an animal" is no slip
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|y|e)$")
_DOUBLED = re.compile(r"(\w)\1$")
_ALIKE = 0.5  # the cosine from which one word starts to stand for another
_SAME_STEM = 0.9
_SURPRISE = 0.1  # the fit left to a noun whose facts lack a word of the clue
_MIDDLE_RATING, _FIT_OF_A_SPACE = 3.5, 0.25
_SHARPNESS = 8.0
_MOST_WORDS = 16


class Word(NamedTuple):
    text: str
    denied: bool  # as "legs" is in "it has no legs"


def words_of(text: str) -> list[Word]:
    """The words that carry meaning, in their usual form."""
    found = []
    for clause in clauses(tokenise(text)):
        denied = False
        for word in (token.word for token in clause):
            if _NEGATION.fullmatch(word) or word in ("and", "but", "so", "because"):
                denied = bool(_NEGATION.fullmatch(word))
            elif word not in english().function_words:
                found.append(
                    Word(usual_name(usual_spelling(singular(word.removesuffix("'s")))), denied)
                )
    return list(dict.fromkeys(found))


def _stem(word: str) -> str:
    """The same for "stripe", "stripy" and "striped"."""
    return _DOUBLED.sub(r"\1", _ENDING.sub("", word))


class Evidence:
    """A clue is set beside each fact, both word by word and as a whole."""

    def __init__(
        self, beliefs: Beliefs, meanings: Meanings, encoded: Encoded, encoder: Encoder
    ) -> None:
        self._vectors, self._ratings = beliefs.vectors, beliefs.ratings
        self._meanings, self._encoder = meanings, encoder
        places = {key(normalise(noun)): place for place, noun in enumerate(beliefs.words)}
        known = [(places.get(key(normalise(fact.noun))), fact) for fact in facts()]
        kept = [(place, fact) for place, fact in known if place is not None]
        texts = {text: row for row, text in enumerate(dict.fromkeys(it.text for _, it in kept))}
        # Each fact of each noun: whose it is, which text, and how much it counts.
        self._owners = np.array([place for place, _ in kept])
        self._texts = np.array([texts[fact.text] for _, fact in kept])
        self._weights = np.array([fact.weight for _, fact in kept], np.float32)
        self._text_vectors = encoded.of(list(texts))
        self.nouns = np.array(beliefs.words)
        telling = self._text_vectors - self._text_vectors.mean(axis=0)
        sums = np.zeros((len(self.nouns), telling.shape[1]), np.float32)
        for owner, text, weight in zip(self._owners, self._texts, self._weights, strict=True):
            sums[owner] += weight**3 * telling[text]
        self._centres = unit(sums)
        # Each word of each text, likewise.
        used = [(row, word) for text, row in texts.items() for word in words_of(text)]
        words = {word: row for row, word in enumerate(dict.fromkeys(it.text for _, it in used))}
        self._users = np.array([row for row, _ in used])
        self._words = np.array([words[word.text] for _, word in used])
        self._denied = np.array([word.denied for _, word in used])
        self._word_vectors = encoded.of(list(words))
        self._stems = np.array(list(map(_stem, words)))
        self.log_odds = lru_cache(maxsize=64)(self._log_odds)

    def nearest_fact(self, clue: str) -> float:
        """The cosine."""
        whole = self._encoder.encode([_OPENING.sub("", clue.lower())])[0]
        return float((self._text_vectors @ whole).max())

    def _log_odds(self, clue: str) -> Floats:
        return np.asarray(_WEIGHTS @ self._measures(clue), np.float32)

    def _measures(self, clue: str) -> Floats:
        """A row for each way in which a clue can suit a noun."""
        words = words_of(clue)[:_MOST_WORDS]
        said = [word.text for word in words if not word.denied]
        none = np.zeros(len(self._vectors), np.float32)
        by_word = sum((np.log(_SURPRISE + self.fit(word)) for word in words), none)
        contrary = sum((self.fit(Word(it.text, denied=False)) for it in words if it.denied), none)
        # "It's like a horse" is never said of a horse, though a child may let slip "it's a horse".
        slip = len(said) == 1 and bool(_SLIP.fullmatch(clue))
        slip = slip and (self.fit(Word(said[0], denied=False)) > _ALIKE).sum() < _A_WHOLE_KIND
        named = np.isin(self.nouns, said) * (-_WORTH_OF_A_SLIP if slip else 1)
        rows = [by_word / max(len(words), 1) ** 0.5, contrary, named]
        return np.stack([*rows, *(self._as_a_whole(clue, said) if said else [none] * 3)])

    def fit(self, word: Word) -> Floats:
        """How plainly a word is true of each noun, from 0 to 1."""
        cosines = self._word_vectors @ self._encoder.encode([word.text])[0]
        alike = np.clip((cosines - _ALIKE) / (1 - _ALIKE), 0, 1) ** 1.5
        alike = np.maximum(alike, _SAME_STEM * (self._stems == _stem(word.text)))
        in_texts = np.zeros(len(self._text_vectors), np.float32)
        np.maximum.at(in_texts, self._users, alike[self._words] * (self._denied == word.denied))
        fit = np.zeros(len(self.nouns), np.float32)
        np.maximum.at(fit, self._owners, self._weights * in_texts[self._texts])
        if word.text in hints():
            above = self._ratings[:, hints().index(word.text)] - _MIDDLE_RATING
            fit = np.maximum(fit, _FIT_OF_A_SPACE * (-above if word.denied else above))
        return fit

    def _as_a_whole(self, clue: str, said: list[str]) -> list[Floats]:
        """Its likeness to a noun's nearest facts, to the mean of them all, and to the noun."""
        whole, gist = self._encoder.encode([_OPENING.sub("", clue.lower()), " ".join(said)])
        votes = self._weights * np.exp(_SHARPNESS * (self._text_vectors @ whole)[self._texts])
        return [
            np.log1p(np.bincount(self._owners, votes, len(self._vectors))).astype(np.float32),
            self._centres @ unit(whole + gist),
            self._vectors @ self._meanings.of(" ".join(said)).senses[0],
        ]
