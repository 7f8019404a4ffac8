"""Familiar nouns for whatever theme a family asks for."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import compress

import numpy as np

from voice.games.french_toast.minds.evidence import Evidence, Word, words_of
from voice.games.french_toast.minds.facts import Encoded, Theme, themes, things
from voice.games.french_toast.rules.roles import ThemeDeck
from voice.understanding.encoder import Encoder
from voice.words.noun_phrases import is_noun
from voice.words.spelling import normalise

_PADDING = frozenset(("thing", "word", "stuff", "theme", "themed", "noun", "card", "kind", "find"))
_SAME_THEME, _SAME_IF_NAMED = 0.78, 0.72  # cosines
_PLAINLY_TRUE = 0.7  # a fit
_FAMILIAR = 0.15  # in cosines
_FEWEST, _ENOUGH, _MOST = 8, 10, 12  # nouns


class Themes:
    def __init__(self, evidence: Evidence, encoded: Encoded, encoder: Encoder) -> None:
        self._evidence, self._encoder = evidence, encoder
        named = [(name, theme) for theme in themes() for name in theme.names]
        self._themes = [theme for _, theme in named]
        self._vectors = encoded.of([name for name, _ in named])
        self._by_words = {frozenset(_telling(name)): theme for name, theme in reversed(named)}
        self._dealable = np.array([it in things() and it.isalpha() for it in evidence.nouns])
        self.deck = lru_cache(maxsize=64)(self._deck)

    def _deck(self, request: str) -> ThemeDeck:
        words = _telling(request)
        if not words:
            return ThemeDeck((), self._themes[0].names[0])
        if theme := self._by_words.get(frozenset(words)):
            return ThemeDeck(self._best_of(theme, words), theme.names[0])
        gist = " ".join(word.text for word in words)
        cosines = (self._encoder.encode([request, gist]) @ self._vectors.T).max(axis=0)
        theme = self._themes[int(cosines.argmax())]
        named = any(set(_telling(name)) <= set(words) for name in theme.names)
        same = cosines.max() >= (_SAME_IF_NAMED if named else _SAME_THEME)
        near = self._best_of(theme, words) if same else ()
        # "Hats" asks for kinds of hat, not for whoever wears one.
        described = () if is_noun(normalise(request)) and " " not in request else words
        nouns = self._of_each(request) or near or self._described(described)
        holds = np.array([gist in it.nouns for it in self._themes])  # the jungle holds a tiger
        return ThemeDeck(nouns, self._themes[int((cosines + holds).argmax())].names[0])

    def _best_of(self, theme: Theme, words: Sequence[Word]) -> tuple[str, ...]:
        """A list serves several names, so the nouns that suit this one least are left out."""
        nouns = _secrets(theme.nouns, words)
        gist = " ".join(word.text for word in words)
        vectors = self._encoder.encode([gist, *nouns])
        familiar = np.array([it in things() for it in nouns])
        worth = vectors[1:] @ vectors[0] + _FAMILIAR * familiar
        kept = worth >= np.sort(worth)[-_ENOUGH:][0]
        if _telling(theme.names[0]) == words:
            kept |= familiar
        return tuple(compress(nouns, kept))

    def _of_each(self, request: str) -> tuple[str, ...]:
        """For "pirates and princesses"."""
        parts = re.split(" and | or ", normalise(request))
        found = [self._by_words.get(frozenset(_telling(part))) for part in parts]
        if not all(found):
            return ()
        return _secrets(tuple(noun for it in found if it for noun in it.nouns), _telling(request))

    def _described(self, words: Sequence[Word]) -> tuple[str, ...]:
        """The things of which every word is plainly true: "animals that swim"."""
        if not words:
            return ()
        fits = np.min([self._evidence.fit(word) for word in words], axis=0) * self._dealable
        ranked = np.argsort(-self._evidence.log_odds(" ".join(word.text for word in words)))
        best = ranked[fits[ranked] >= _PLAINLY_TRUE][:_MOST]
        nouns = _secrets(tuple(str(self._evidence.nouns[it]) for it in best), words)
        return nouns if len(nouns) >= _FEWEST else ()


def _telling(text: str) -> list[Word]:
    return [word for word in words_of(text) if word.text not in _PADDING]


def _secrets(nouns: tuple[str, ...], words: Sequence[Word]) -> tuple[str, ...]:
    """The host says the theme aloud, so "pirate" is no secret among pirates."""
    return tuple(it for it in dict.fromkeys(nouns) if set(words_of(it)).isdisjoint(words))
