"""Marks guesses against the nouns that were said."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from voice.games.french_toast.box import deck
from voice.protocol.common import (
    Guess,
)
from voice.understanding.policy import Weighed, settle
from voice.words.dictionary import common_nouns, pronunciations
from voice.words.sameness import is_secret

Track = tuple[Sequence[str], Sequence[Weighed]]  # the nouns said, and the guesses made of them
_VOWELS = "aAVoWReEiIYOQuU"


def guessed(text: str) -> Weighed:
    return Weighed(Guess(text), key="guess", text=text)


def wins(guess: Weighed, secret: str) -> bool:
    return is_secret(settle(guess, [secret]).text, secret)


def is_right(heard: Sequence[Weighed], label: str) -> bool:
    """The noun, and no other guess beside it."""
    guesses = [it.text for it in heard if it.key == "guess"]
    return bool(guesses) and all(is_secret(guess, label) for guess in guesses)


def marks(nouns: Sequence[str], heard: Sequence[Weighed]) -> list[bool]:
    """Which nouns were heard: as many as can be paired with guesses in the same order."""
    best: list[tuple[int, ...]] = [()] * (len(heard) + 1)
    for place, noun in enumerate(nouns):
        before, best = best, [()]
        for column, guess in enumerate(heard):
            paired = (*before[column], place) if is_secret(guess.text, noun) else ()
            best.append(max(paired, before[column + 1], best[-1], key=len))
    return [place in best[-1] for place in range(len(nouns))]


def false_wins(tracks: Sequence[Track]) -> tuple[float, float]:
    """In 1,000 wrong guesses: when the secret rhymes with the guess, and when it is any card."""
    cards = [card.word for card in (*deck("basic"), *deck("advanced"))]
    rhymes, others, count = [], 0.0, 0
    for nouns, heard in tracks:

        def won(secrets: Sequence[str], nouns=nouns, heard=heard) -> list[bool]:
            unsaid = (it for it in secrets if not any(is_secret(noun, it) for noun in nouns))
            return [any(wins(guess, secret) for guess in heard) for secret in unsaid]

        rhymes += [mark for noun in nouns for mark in won(_rhymes_of(noun))]
        others, count = others + float(np.mean(won(cards))), count + len(nouns)
    return 1000 * float(np.mean(rhymes)), 1000 * others / count


def percent(marks: Sequence[bool]) -> str:
    return f"{100 * np.mean(marks):.0f}% of {len(marks)}" if len(marks) else "none"


@cache
def _rhyme(word: str) -> str:
    sounds = pronunciations(word)[0]
    return sounds.lstrip("".join(set(sounds) - set(_VOWELS)))


def _rhymes_of(word: str) -> list[str]:
    return [noun for noun in common_nouns(3000) if _rhyme(noun) == _rhyme(word)]
