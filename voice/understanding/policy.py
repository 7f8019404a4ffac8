"""The one place that weighs doubt: act, ask or ignore."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Literal, NamedTuple

from voice.protocol.common import Guess, Unclear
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
    partial: bool = False  # it is only the nearest thing to what was asked for
    called: bool = False  # by the host's name, so that silence would be rude


class _Bar(NamedTuple):
    footing: Footing  # the least on which the host acts unasked
    act: float  # and the least belief
    ask: float  # the least belief that is worth a question


# scripts.bench.phrasings.fit suggests `act` for speech. A typed request must clear the same bars
# without a question, so these are up to 0.1 lower.
_BARS = {
    Stakes.OVERHEARD: _Bar(Footing.TALK, 0.0, 0.0),
    Stakes.HARMLESS: _Bar(Footing.LOOSE, 0.15, 0.0),
    Stakes.SLIGHT: _Bar(Footing.LOOSE, 0.45, 0.15),
    Stakes.UNDOABLE: _Bar(Footing.LOOSE, 0.75, 0.15),
    Stakes.COSTLY: _Bar(Footing.EXACT, 0.9, 0.15),
    Stakes.SERIOUS: _Bar(Footing.ADDRESSED, 0.9, 0.15),
    Stakes.GRAVE: _Bar(Footing.ADDRESSED, math.inf, 0.15),
}
_SURE_OF_A_GUESS, _A_RIVAL, _AN_UNKNOWN_RIVAL = 0.7, 0.02, 0.08
# "Louder" is said far more often than any one noun, and must not win against "ladder".
_FOUND_OVER_A_GUESS, _FOUND_OVER_OTHER_SPEECH = 0.5, 0.95
_SURELY_TALK, _AN_ANSWER = 0.7, 0.45
TALK_WEIGHT = 0.5  # of a reading that is talk, against a request, which may yet be doubted


def decide(said: Weighed, stakes: Stakes) -> Literal["act", "ask", "ignore"]:
    bar = _BARS[stakes]
    if said.footing >= bar.footing and said.belief >= bar.act and not said.partial:
        return "act"
    return "ask" if said.footing > Footing.TALK and said.belief >= bar.ask else "ignore"


def is_found(chance: float, instead: Sequence[Weighed]) -> bool:
    """Whether a sought word, with this chance, overtakes what the best reading means."""
    guessing = all(isinstance(it.intent, Guess | Unclear) for it in instead) and instead
    return chance >= (_FOUND_OVER_A_GUESS if guessing else _FOUND_OVER_OTHER_SPEECH)


def is_lost(said: Sequence[Weighed], talk: float) -> bool:
    """Whether what came in place of an answer gets a "sorry?". `talk` is the chance of that."""
    return talk < _SURELY_TALK and all(it.belief < _AN_ANSWER for it in said)


def settle(best: Weighed) -> Weighed:
    """Tells an unsure guess its rivals. Its own plural is none."""
    if not isinstance(best.intent, Guess):
        return best
    guesses = [it for it in best.rivals if isinstance(it.intent, Guess)]
    others = [it for it in guesses if not is_secret(it.text, best.text)]
    belief = best.belief + sum(it.belief for it in guesses if it not in others)
    if belief >= _SURE_OF_A_GUESS:
        return best
    near = [it for it in others if it.belief >= _A_RIVAL]
    unknown = 1 - belief - sum(it.belief for it in near) >= _AN_UNKNOWN_RIVAL
    rivals = (*(it.text for it in near), *[""] * unknown)
    return replace(best, intent=replace(best.intent, rivals=rivals))
