"""The one place that weighs doubt: act, ask or ignore."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Literal, NamedTuple

from voice.protocol.common import Guess
from voice.protocol.intents import Intent, Stakes
from voice.words.sameness import is_secret


class Footing(IntEnum):
    """How plainly something was put to the host."""

    TALK = 0
    LOOSE = 1  # it was taken by its meaning
    EXACT = 2  # it fitted a template
    ADDRESSED = 3  # it was typed, or called the host by name


@dataclass(frozen=True)
class Weighed:
    intent: Intent
    belief: float = 1.0  # the probability that it was said, and meant so
    footing: Footing = Footing.ADDRESSED
    key: str = ""  # of its phrase, for the log
    text: str = ""  # as heard
    rivals: tuple["Weighed", ...] = ()  # what the other readings meant instead, likeliest first


class _Bar(NamedTuple):
    footing: Footing  # the least on which the host acts unasked
    act: float  # and the least belief
    ask: float  # the least belief that is worth a question


_BARS = {
    Stakes.OVERHEARD: _Bar(Footing.TALK, 0.0, 0.0),
    Stakes.HARMLESS: _Bar(Footing.LOOSE, 0.15, 0.0),
    Stakes.SLIGHT: _Bar(Footing.LOOSE, 0.45, 0.15),
    Stakes.UNDOABLE: _Bar(Footing.LOOSE, 0.7, 0.15),
    Stakes.COSTLY: _Bar(Footing.EXACT, 0.7, 0.15),
    Stakes.SERIOUS: _Bar(Footing.ADDRESSED, 0.7, 0.15),
    Stakes.GRAVE: _Bar(Footing.ADDRESSED, math.inf, 0.15),
}
_SURE_OF_A_GUESS = 0.6
# A lesser reading is taken for a claimed noun only if it nearly led; otherwise rhymes would win.
_LEAST_CLAIMED, _LEAST_SHARE_OF_BEST = 0.3, 0.5


def decide(said: Weighed, stakes: Stakes) -> Literal["act", "ask", "ignore"]:
    bar = _BARS[stakes]
    if said.footing >= bar.footing and said.belief >= bar.act:
        return "act"
    return "ask" if said.footing > Footing.TALK and said.belief >= bar.ask else "ignore"


def settle(best: Weighed, claimed: Sequence[str]) -> Weighed:
    """Lets a claimed noun overtake the best reading, and tells an unsure guess its rivals."""
    floor = max(_LEAST_CLAIMED, _LEAST_SHARE_OF_BEST * best.belief)
    ranked = (best, *best.rivals)
    for it in ranked:
        is_claimed = isinstance(it.intent, Guess) and any(is_secret(it.text, c) for c in claimed)
        if is_claimed and (it is best or it.belief >= floor):
            best = replace(it, rivals=tuple(other for other in ranked if other is not it))
            break
    if not isinstance(best.intent, Guess) or best.belief >= _SURE_OF_A_GUESS:
        return best
    rivals = tuple(it.text for it in best.rivals) or ("",)
    return replace(best, intent=replace(best.intent, rivals=rivals))
