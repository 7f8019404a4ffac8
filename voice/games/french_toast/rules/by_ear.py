"""Which word a player meant, going by its sound."""

from collections.abc import Iterable

from rapidfuzz import fuzz

from voice.protocol.common import Guess
from voice.timing import AGAIN_S
from voice.words.dictionary import pronunciations
from voice.words.sameness import is_secret

# Likeness runs from 0 to 1.
_CONFUSABLE = 0.5
_RECOGNISABLE = 0.6
_CLEAR_LEAD = 0.08
_RIVAL_WEIGHT = 0.85  # an exact rival beats a rhyme of the best reading


def likeness(one: str, other: str) -> float:
    if is_secret(one, other):
        return 1.0
    pairs = ((a, b) for a in pronunciations(one) for b in pronunciations(other))
    return max((fuzz.ratio(a, b) / 100 for a, b in pairs), default=0.0)


def could_have_been(guess: Guess, text: str) -> bool:
    """Whether it is believable that the player said `text` and the host misheard."""
    return bool(guess.rivals) or _fit(guess, text) >= _CONFUSABLE


def is_said_again(first: Guess, second: Guess) -> bool:
    """Whether `second` is what a doubtful `first` really was."""
    soon = (second.when.clock_s or 0) - (first.when.clock_s or 0) <= AGAIN_S
    fresh = soon and not second.when.follows and not is_secret(second.text, first.text)
    return fresh and any(is_secret(second.text, rival) for rival in first.rivals if rival)


def which_of(guess: Guess, options: Iterable[str]) -> str | None:
    """The one option that was plainly said."""
    ranked = sorted(((_fit(guess, option), option) for option in set(options)), reverse=True)
    if not ranked or ranked[0][0] < _RECOGNISABLE:
        return None
    if len(ranked) > 1 and ranked[0][0] < 1 and ranked[0][0] - ranked[1][0] < _CLEAR_LEAD:
        return None
    return ranked[0][1]


def _fit(guess: Guess, text: str) -> float:
    others = (_RIVAL_WEIGHT * likeness(rival, text) for rival in guess.rivals if rival)
    return max([likeness(guess.text, text), *others])
