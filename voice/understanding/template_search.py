"""Finds the intent of the phrase table that some words mean."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import Indel, Levenshtein

from voice.protocol.common import COMMON_INTENTS
from voice.protocol.listen import Listen
from voice.understanding.keywords import Spotter, is_misspelt, spoken_forms
from voice.understanding.template_fit import (
    FREE_SLOTS,
    HOMOPHONE_COST,
    Fit,
    Pattern,
    Wording,
    in_full,
)
from voice.words.dictionary import lookup
from voice.words.fillers import Words, fillers, leading, trailing
from voice.words.noun_phrases import is_content
from voice.words.phonemes import blurred
from voice.words.phrases import phrase_table
from voice.words.tokens import text_of

_LIKENESS = 0.83  # of a misheard sentence to a listed one
_LONGEST_MISHEARD = 7  # words
_BARE_SLOT_COST = 0.25  # with no words around it, a slot must be said nearly right
_POINTERS = ("that", "it", "this", "so", "that already", "that one")  # as in "he said that"
# What a free slot cannot hold: "French Toast with Christmas words", "don't help her, Ben".
_UNFIT = {
    "people": re.compile(r"^(him|her) \w+$|^only | (words|theme|things)$"),
    "any": re.compile(r"\b(say|shout|yell)$"),
}
_NEGATIONS = frozenset(("not", "no", "never"))


@dataclass(frozen=True)
class Command:
    intent: str
    text: str  # as heard, without the padding
    slots: Mapping[str, str] = field(default_factory=dict)
    cost: float = 0.0  # 0 if it was said exactly
    words: Words = ()  # in full
    free: int = 0  # of them, in slots that take any

    @property
    def misheard(self) -> bool:
        """By more than a homophone."""
        return self.cost > 4 * HOMOPHONE_COST


@cache
def _patterns(intent: str) -> tuple[Pattern, ...]:
    return tuple(map(Pattern, phrase_table().intents.get(intent, ())))


@cache
def _forms(intent: str) -> dict[str, Words]:
    return spoken_forms(phrase_table().intents.get(intent, ()), optional=True)


class _Index:
    """The templates of some intents, arranged so that a line is tried against few of them."""

    def __init__(self, intents: tuple[str, ...]) -> None:
        self.patterns = [(intent, pattern) for intent in intents for pattern in _patterns(intent)]
        self.by_need: dict[str, list[int]] = {}
        for place, (_, pattern) in enumerate(self.patterns):
            for sound in pattern.narrowest_need or ("",):
                self.by_need.setdefault(sound, []).append(place)
        listed = [(intent, *form) for intent in intents[::-1] for form in _forms(intent).items()]
        self.by_sound = {sound: (intent, words) for intent, sound, words in listed}
        self.by_spelling = {" ".join(words): (intent, words) for intent, _, words in listed}

    def candidates(self, wording: Wording) -> list[tuple[str, Pattern]]:
        places = {n for sound in ("", *wording.sounds) for n in self.by_need.get(sound, ())}
        return [self.patterns[place] for place in sorted(places)]


_index = lru_cache(maxsize=64)(_Index)


@cache
def _padding() -> tuple[frozenset[Words], frozenset[Words]]:
    known = fillers()
    before = known.openers | known.command.before
    after = known.closers | known.command.after
    return _all_in_full(before), _all_in_full(after)


def _all_in_full(phrases: frozenset[Words]) -> frozenset[Words]:
    return frozenset(tuple(part for word in words for part in in_full(word)) for words in phrases)


def active_intents(listen: Listen) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*listen.intents, *COMMON_INTENTS)))


class Commands:
    """Three ways to find a command in one utterance, from the surest to the loosest."""

    def __init__(self, wording: Wording, listen: Listen) -> None:
        self._wording = wording
        self._listen = listen
        self._index = _index(active_intents(listen))
        self.spotter = Spotter(wording, listen)
        words, (before, after) = wording.words, _padding()
        self._starts = _reach(lambda n: leading(words[n:], before))
        tails = _reach(lambda n: trailing(words[: len(words) - n], after))
        self._ends = [len(words) - n for n in tails]

    def whole(self) -> Command | None:
        """All of the words are the command, but for padding such as "could you" and "now"."""
        found = [
            (self._rank(intent, fit, end), intent, fit, end)
            for intent, fit, end in self._fits(self._starts)
            if end in self._ends
        ]
        return self._command(*min(found)[1:]) if found else None

    @cached_property
    def at_either_end(self) -> list[Command]:
        """Those that fit the first words or the last, as beside a remark. The longest is first."""
        found = [
            self._command(intent, fit, end)
            for intent, fit, end in self._fits(range(len(self._wording.words)))
            if fit.literals and not fit.free and fit.cost <= HOMOPHONE_COST
            if fit.start in self._starts or end in self._ends
        ]
        return sorted(found, key=lambda it: (-len(it.words), it.intent not in self._listen.intents))

    def inside(self, *, addressed: bool) -> Command | None:
        """One of those that is most of the words, or any of them if the host was addressed."""
        core = max(1, min(self._ends) - max(self._starts))
        for it in self.at_either_end:
            denied = not {"not", "never"}.isdisjoint({*self._wording.words} - {*it.words})
            long, telling = len(it.words) >= 3, any(map(is_content, it.words))
            much = telling and len(it.words) >= (0.2 if addressed else 0.6) * core
            if not denied and ((long or much) if addressed else (long and much)):
                return it
        return None

    @cached_property
    def misheard(self) -> Command | None:
        """A listed sentence that sounds, or is spelled, nearly the same."""
        found = []
        for start in {0, *self._starts[-2:]}:
            for end in {len(self._wording.words), self._ends[-1]}:
                words = self._wording.words[start:end]
                entry = lookup(" ".join(words))
                # A real word is itself: "quilt" and "quite" are not "quit".
                short = len(words) <= _LONGEST_MISHEARD
                if short and not (entry and entry.defined) and any(map(is_content, words)):
                    found += list(self._near(start, end))
        return min(found, key=lambda command: command.cost, default=None)

    def _near(self, start: int, end: int) -> Iterator[Command]:
        words = self._wording.words[start:end]
        sounds = blurred("".join(self._wording.sounds[start:end]))
        tries: list[tuple[str, dict[str, tuple[str, Words]], Callable[..., float]]] = [
            (sounds, self._index.by_sound, Levenshtein.normalized_similarity)
        ]
        if is_misspelt(words):
            tries.append((" ".join(words), self._index.by_spelling, Indel.normalized_similarity))
        for heard, listed, scorer in tries:
            best = process.extractOne(heard, listed.keys(), scorer=scorer, score_cutoff=_LIKENESS)
            if best:
                intent, meant = listed[best[0]]
                if _NEGATIONS.isdisjoint(words) == _NEGATIONS.isdisjoint(meant):
                    text = text_of(self._wording.said(start, end))
                    yield Command(intent, text, {}, 1.1 - best[1], words)

    def _fits(self, starts: range | list[int]) -> Iterator[tuple[str, Fit, int]]:
        for intent, pattern in self._index.candidates(self._wording):
            for end, fit in pattern.fits(self._wording, starts, self.spotter.fill).items():
                vague = any(it.value in _POINTERS for name, it in fit.slots if name in FREE_SLOTS)
                vague |= any(_UNFIT[n].search(it.value) for n, it in fit.slots if n in _UNFIT)
                if not vague and (fit.literals or fit.cost <= _BARE_SLOT_COST):
                    yield intent, fit, end

    def _rank(self, intent: str, fit: Fit, end: int) -> tuple[float, ...]:
        said = self._wording.words[fit.start : end]
        return (
            any(name in ("text", "any") for name, _ in fit.slots),
            fit.cost > 4 * HOMOPHONE_COST,
            fit.free > 0,
            # "OK, again" is no "yes".
            len(said) < len(self._wording.words) and said in _padding()[0],
            intent not in self._listen.intents,
            fit.free - len(said),
            fit.free,
            fit.cost,
            active_intents(self._listen).index(intent),
        )

    def _command(self, intent: str, fit: Fit, end: int) -> Command:
        slots: dict[str, str] = {}
        for name, filling in fit.slots:
            # The second of two, as in "swap KONG and BING", is "sound_2".
            if slots.setdefault(name, filling.value) != filling.value and name not in FREE_SLOTS:
                slots.setdefault(f"{name}_2", filling.value)
        text, words = (
            text_of(self._wording.said(fit.start, end)),
            self._wording.words[fit.start : end],
        )
        return Command(intent, text, slots, fit.cost, words, fit.free)


def _reach(steps: Callable[[int], list[int]]) -> list[int]:
    """How many words can be padding, given the phrases that can follow so many."""
    reached = [0]
    for place in reached:
        reached += [place + n for n in steps(place) if place + n not in reached]
    return sorted(reached)
