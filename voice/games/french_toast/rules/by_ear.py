"""Which word a player meant, going by its sound."""

from collections.abc import Iterable

from rapidfuzz import fuzz

from voice.protocol.events import Heard
from voice.words.dictionary import pronunciations
from voice.words.sameness import is_secret

UNSURE_BELOW = 0.6  # the recogniser's confidence

# Likeness runs from 0 to 1.
_CONFUSABLE = 0.5
_RECOGNISABLE = 0.6
_CLEAR_LEAD = 0.08
_ALTERNATIVE_WEIGHT = 0.85  # an exact alternative beats a rhyme of the best reading


def likeness(one: str, other: str) -> float:
    if is_secret(one, other):
        return 1.0
    pairs = ((a, b) for a in pronunciations(one) for b in pronunciations(other))
    return max((fuzz.ratio(a, b) / 100 for a, b in pairs), default=0.0)


def could_have_been(heard: Heard, text: str) -> bool:
    """Whether it is believable that the player said `text` and the host misheard."""
    return heard.confidence < UNSURE_BELOW or _fit(heard, text) >= _CONFUSABLE


def which_of(heard: Heard, options: Iterable[str]) -> str | None:
    """The one option that was plainly said."""
    ranked = sorted(((_fit(heard, option), option) for option in set(options)), reverse=True)
    if not ranked or ranked[0][0] < _RECOGNISABLE:
        return None
    if len(ranked) > 1 and ranked[0][0] < 1 and ranked[0][0] - ranked[1][0] < _CLEAR_LEAD:
        return None
    return ranked[0][1]


def _fit(heard: Heard, text: str) -> float:
    others = (_ALTERNATIVE_WEIGHT * likeness(a.text, text) for a in heard.alternatives)
    return max([likeness(heard.text, text), *others])
