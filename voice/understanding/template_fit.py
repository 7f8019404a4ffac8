"""Fits the templates of the phrase table to the words that were heard."""

import re
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from voice.words.dictionary import pronunciations
from voice.words.english import english
from voice.words.fillers import fillers
from voice.words.templates import Choice, Slot, Template
from voice.words.tokens import Token, spell_digits, text_of

# These take any words, which are looked into later.
FREE_SLOTS = ("text", "than", "people", "team", "any")
HOMOPHONE_COST = 0.01
_SKIP_COST = 0.001
_SKIPPED = frozenset(("just", "really", "actually", "exactly"))
_ENDINGS = {"'s": "is", "'re": "are", "'m": "am", "'ll": "will", "'ve": "have", "'d": "would"}


@cache
def _apostrophes() -> dict[str, str]:
    """Typists write "whats" and "dont"."""
    known = english().function_words
    real = known | {"well", "ill", "shell", "shed", "hell", "wed", "id"}
    return {bare: word for word in known if (bare := word.replace("'", "")) not in real}


@lru_cache(maxsize=8192)
def in_full(word: str) -> tuple[str, ...]:
    """Makes "what's" and "what is", or "2" and "two", the same words."""
    word = _apostrophes().get(word, word)
    if full := fillers().short_forms.get(word):
        return tuple(full.split())
    if word.endswith("n't"):
        return (word[:-3], "not")
    if found := re.fullmatch(r"(\w+)('\w+)", word):
        return (found[1], _ENDINGS.get(found[2], found[2][1:]))
    return tuple(spell_digits(word).split())


def sound_of(word: str) -> str:
    return pronunciations(word)[0] or word


class Filling(NamedTuple):
    """A slot's value, found in the words from `start` up to `end`."""

    start: int
    end: int
    value: str
    cost: float = 0.0  # 0 if it was said exactly, and up to 1


class Fit(NamedTuple):
    cost: float = 0.0
    start: int = 0
    literals: int = 0  # words of the template itself
    slots: tuple[tuple[str, Filling], ...] = ()

    @property
    def free(self) -> int:
        """How many words its free slots took."""
        return sum(it.end - it.start for name, it in self.slots if name in FREE_SLOTS)


@dataclass(frozen=True)
class Wording:
    """Heard words in full and without hesitations, and the token that each came from."""

    tokens: tuple[Token, ...]
    words: tuple[str, ...]
    sources: tuple[int, ...]

    @classmethod
    def of(cls, tokens: Sequence[Token]) -> "Wording":
        pairs = [
            (word, place)
            for place, token in enumerate(tokens)
            if token.word not in fillers().hesitations
            for word in in_full(token.word)
        ]
        return cls(tuple(tokens), tuple(w for w, _ in pairs), tuple(p for _, p in pairs))

    @cached_property
    def sounds(self) -> tuple[str, ...]:
        return tuple(map(sound_of, self.words))

    @cached_property
    def all_sounds(self) -> frozenset[str]:
        return frozenset(self.sounds)

    def said(self, start: int, end: int) -> list[Token]:
        return [self.tokens[place] for place in dict.fromkeys(self.sources[start:end])]

    def text(self, start: int, end: int) -> str:
        """As said, but for an ending that lies beyond: the "Ben" of "Ben's leaving"."""
        said = text_of(self.said(start, end))
        cut = end < len(self.words) and self.sources[end] == self.sources[end - 1]
        return re.sub(r"'(s|re|m|ll|ve|d)$", "", said) if cut else said


class _Word(NamedTuple):
    spelling: str
    sound: str


class _Branch(NamedTuple):
    options: tuple["_Steps", ...]


_Steps = tuple[_Word | Slot | _Branch, ...]
Fill = Callable[[str, int], Iterable[Filling]]  # a slot's name and where it starts


def _steps(template: Template) -> _Steps:
    steps: list[_Word | Slot | _Branch] = []
    for part in template:
        if isinstance(part, Choice):
            steps.append(_Branch(tuple(map(_steps, part.options))))
        elif isinstance(part, Slot):
            steps.append(part)
        elif part not in fillers().hesitations:
            steps += [_Word(word, sound_of(word)) for word in in_full(part)]
    return tuple(steps)


def _needs(steps: _Steps) -> list[frozenset[str]]:
    """Sets of sounds: words that lack one from each cannot fit."""
    needs = []
    for step in steps:
        if isinstance(step, _Word):
            needs.append(frozenset([step.sound]))
        elif isinstance(step, _Branch) and all(inner := [_needs(o) for o in step.options]):
            needs.append(frozenset[str]().union(*(option[-1] for option in inner)))
    return needs


def _openings(steps: _Steps) -> set[str | None]:
    """The sounds that can come first. None stands for a slot, and "" for no word at all."""
    found: set[str | None] = set()
    for step in steps:
        if isinstance(step, _Branch):
            found = found.union(*map(_openings, step.options))
        else:
            found.add(step.sound if isinstance(step, _Word) else None)
        if "" not in found:
            return found
        found.remove("")
    return found | {""}


class Pattern:
    """A template, ready to be fitted."""

    def __init__(self, template: Template) -> None:
        self._steps = _steps(template)
        self._needs = _needs(self._steps)
        self.narrowest_need = min(reversed(self._needs), key=len, default=frozenset[str]())
        self._openings = _openings(self._steps)

    def starts(self, wording: Wording) -> list[int]:
        """The places from which a fit is worth trying."""
        if any(map(wording.all_sounds.isdisjoint, self._needs)):
            return []
        anywhere = None in self._openings
        return [n for n, sound in enumerate(wording.sounds) if anywhere or sound in self._openings]

    def fits(self, wording: Wording, starts: Container[int], fill: Fill) -> Mapping[int, Fit]:
        """The best fit for each place at which one can end."""
        begun = {start: Fit(start=start) for start in self.starts(wording) if start in starts}
        fits = _walk(self._steps, begun, wording, fill) if begun else {}
        return {end: fit for end, fit in fits.items() if end > fit.start}


def _walk(steps: _Steps, fits: dict[int, Fit], wording: Wording, fill: Fill) -> dict[int, Fit]:
    for step in steps:
        moves: list[tuple[int, Fit]] = []
        if isinstance(step, _Word):
            for place, fit in fits.items():
                moves += _say(step, place, fit, wording)
        elif isinstance(step, _Branch):
            for option in step.options:
                moves += _walk(option, fits, wording, fill).items()
        else:
            for place, (cost, start, literals, slots) in fits.items():
                moves += [
                    (it.end, Fit(cost + it.cost, start, literals, (*slots, (step.name, it))))
                    for it in fill(step.name, place)
                ]
        fits = {}
        for place, fit in moves:
            if place not in fits or _rank(fit) < _rank(fits[place]):
                fits[place] = fit
        if not fits:
            break
    return fits


def _rank(fit: Fit) -> tuple[float, ...]:
    return -fit.literals, fit.cost, fit.free if fit.slots else 0, fit.start, len(fit.slots)


def _say(word: _Word, place: int, fit: Fit, wording: Wording) -> list[tuple[int, Fit]]:
    cost = fit.cost
    while place < len(wording.words):
        heard = wording.words[place]
        if wording.sounds[place] == word.sound:
            cost += HOMOPHONE_COST * (heard != word.spelling)
            return [(place + 1, Fit(cost, fit.start, fit.literals + 1, fit.slots))]
        if heard not in _SKIPPED or place == fit.start:
            break
        place, cost = place + 1, cost + _SKIP_COST
    return []
