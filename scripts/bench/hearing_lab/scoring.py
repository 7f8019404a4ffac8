"""Marks what the host made of the nouns that were said."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from voice.words.sameness import is_secret

_ECHO = re.compile(r"(Not|I heard) .+\.")


class Outcome(NamedTuple):
    """Of one noun in a game."""

    right: bool
    others: int  # guesses beside the noun, or in its place
    asked: bool  # for it to be said again
    echoed: bool  # "Not frog."
    shown: bool  # a wrong word was spoken by the host, if only as its reply


def outcome(noun: str, log: Sequence[Mapping[str, Any]]) -> Outcome:
    """`log` runs from the noun's start to the next one's."""
    guesses = [it["text"] for it in log if it["event"] == "heard" and it["intent"] == "guess"]
    others = [it for it in guesses if not is_secret(it, noun)]
    lines = [it["text"] for it in log if it["event"] == "said"]
    return Outcome(
        right=len(others) < len(guesses),
        others=len(others),
        asked=any(it["event"] == "cue" and it["name"] == "huh" for it in log),
        echoed=any(map(_ECHO.fullmatch, lines)),
        shown=any(word in line.lower() for word in others for line in lines),
    )


def is_right(guesses: Sequence[str], noun: str) -> bool:
    """The noun, and no other guess beside it."""
    return bool(guesses) and all(is_secret(guess, noun) for guess in guesses)


def percent(marks: Sequence[bool]) -> str:
    return f"{100 * np.mean(marks):.1f}% of {len(marks)}" if len(marks) else "none"
