"""Finds the texts that fit a sound, looking first where the prior says that they will matter."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from heapq import nlargest

import numpy as np

from voice.assets.spelling import Spelling, Tokens
from voice.hearing.prior import EXTRA_WORD, TALK
from voice.hearing.whisper.network import Hearing, Odds
from voice.hearing.wording import Wording

# A beam keeps so many by their sound alone, and so many in all. A guess wants a quick reply, so in
# a round it narrows after the few steps that a noun takes.
_BY_SOUND, _BEAM, _HURRIED_BEAM = 3, 12, 6
_WORD_STEPS = 3
_TRIED = 150  # ways to go on, at each step
_MARGIN = 6.0  # in nats: what is further behind the best whole reading is given up
_SOUGHT_MARGIN = 9.0


class Guide:
    """The best prior of all the texts that start with some tokens."""

    def __init__(self, priors: Mapping[Tokens, float]) -> None:
        self.priors = priors
        self.best: dict[Tokens, float] = {}
        for tokens, odds in priors.items():
            for end in range(1, len(tokens) + 1):
                self.best[tokens[:end]] = max(odds, self.best.get(tokens[:end], odds))


@dataclass(frozen=True)
class _Path:
    tokens: Tokens
    fit: float  # as a logarithm
    last_word: int  # where it starts
    hope: float  # the fit, and the best prior that it may end with
    words: tuple[str, ...] = ()
    earned: float = 0.0  # the gain of the words before the last


class Search:
    def __init__(
        self,
        spelling: Spelling,
        guides: Iterable[Guide],
        sought: Iterable[Tokens],
        prior: Callable[[str], float],
        wording: Wording,
        guessing: bool,
    ) -> None:
        """`sought` are always followed."""
        self._usual = TALK if guessing else 0.0  # the prior of what no guide knows
        self._wording, self._hurried = wording, guessing
        self._spelling, self._guides, self._prior = spelling, list(guides), prior
        self._sought = {it[:end] for it in sought for end in range(1, len(it) + 1)}

    def run(self, hearing: Hearing, most_tokens: int) -> list[tuple[str, float]]:
        """Each text that was followed to its end, with its probability on the sound alone."""
        found: dict[str, float] = {}
        beam, best, best_fit = [_Path((), 0.0, 0, 0.0)], -np.inf, -np.inf
        for step in range(most_tokens + 1):
            odds = hearing.after([self._spelling.start + it.tokens for it in beam])
            for path, following in zip(beam, odds, strict=True):
                text, fit = self._spelling.read(path.tokens), path.fit + float(following[-1])
                found[text] = found.get(text, 0.0) + float(np.exp(fit))
                best_fit = max(best_fit, fit)
                if fit > best_fit - _MARGIN:
                    best = max(best, fit + self._prior(text))
            paths = self._extend(beam, odds)
            bar = max(best, *(it.hope for it in paths)) - _MARGIN
            kept = nlargest(_BY_SOUND, paths, key=lambda it: it.fit)
            width = _HURRIED_BEAM if self._hurried and step >= _WORD_STEPS else _BEAM
            kept += nlargest(width - _BY_SOUND + 1, paths, key=lambda it: it.hope)
            kept = [it for it in kept if it.hope > bar or it.fit > best_fit]
            kept += self._seek(beam, odds, best_fit - _SOUGHT_MARGIN)
            if not (beam := list(dict.fromkeys(kept))):
                break
        return list(found.items())

    def _extend(self, beam: list[_Path], odds: list[Odds]) -> list[_Path]:
        fits = np.stack([it[:-1] + path.fit for path, it in zip(beam, odds, strict=True)])
        near = np.flatnonzero(fits > fits.max() - 2 * _MARGIN)
        tried = near[np.argsort(-fits.ravel()[near])[:_TRIED]]
        rows, columns = np.unravel_index(tried, fits.shape)
        return [
            self._longer(beam[row], odds[row], column)
            for row, column in zip(rows.tolist(), columns.tolist(), strict=True)
        ]

    def _seek(self, beam: list[_Path], odds: list[Odds], least: float) -> list[_Path]:
        paths = (
            self._longer(path, following, self._spelling.columns[tokens[-1]])
            for path, following in zip(beam, odds, strict=True)
            for tokens in self._sought
            if tokens[:-1] == path.tokens and tokens[-1] in self._spelling.columns
        )
        return [it for it in paths if it.fit > least]

    def _longer(self, path: _Path, odds: Odds, column: int) -> _Path:
        token, fit = self._spelling.pieces[column], path.fit + float(odds[column])
        tokens = (*path.tokens, token)
        piece, opens = self._spelling.letters[column], token in self._spelling.openers
        last_word, words, earned = path.last_word, path.words, path.earned
        if opens or not words:
            earned += self._wording.of_word(words[:-1], words[-1]) if words else 0
            last_word, words = len(path.tokens), (*words, piece)
        else:
            words = (*words[:-1], words[-1] + piece)
        prior = self._usual + self._wording.of_start(words[:-1], words[-1])
        for guide in self._guides:
            ending = guide.best.get(tokens[last_word:], -np.inf) + EXTRA_WORD * bool(last_word)
            prior = max(prior, guide.best.get(tokens, -np.inf), ending)
        return _Path(tokens, fit, last_word, fit + prior + earned, words, earned)
