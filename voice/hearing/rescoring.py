"""Ranks any engine's readings by their sound and by how likely each is to be said in this game."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from voice.hearing.prior import LIKELY, as_sought, by_wording, is_expected, noun_prior, prior
from voice.hearing.transcript import USUAL_NOISE, Ending, Transcript
from voice.hearing.wording import wording
from voice.protocol.events import Alternative
from voice.protocol.listen import Listen
from voice.words.dictionary import lookup, pronunciations
from voice.words.everyday import everyday_nouns
from voice.words.names import is_a_name

Reading = tuple[str, float]  # a text, and its probability on the sound alone

_MOST_ALTERNATIVES = 8
# These make the probabilities true ones on the tuning data (docs/hearing.md).
_SOUND_WEIGHT = 0.85
_UNFOUND = -2.5  # the prior of all that the engine did not think of
# A sentence has many ways to be a little wrong that mean the same, so each word counts for less.
# But what was not found would have gained by its wording too.
_UNFOUND_SENTENCE, _EACH_WORD, _UNFOUND_GAIN = -3.5, -0.3, 0.85
_AGAINST_A_WIN = 5.0  # times as much of that, or any garbled sound might be the secret
_LEAST_SHARE = 0.005  # of the engine's favourite: no prior makes a word out of a sound unlike it
_LEAST_CHANCE = 0.2
_SURE_FIT = 0.5
_TINY = 1e-100
SENTENCE_WORDS = 3
_GOES_ON = 0.1  # below this chance that a sentence is over


@dataclass(frozen=True)
class _Sound:
    """Texts such as "sun" and "son" are one reading, which goes by its likelier spelling."""

    text: str
    odds: float  # the prior
    fit: float


def rescore(readings: Iterable[Reading], listen: Listen) -> Transcript:
    sounds = _by_sound(list(readings), listen)
    if not sounds:
        return Transcript()
    least = _LEAST_SHARE * max(it.fit for it in sounds)

    def evidence(fit: float) -> float:
        return float(fit**_SOUND_WEIGHT * min(fit / least, 1))

    weights = {it.text: evidence(it.fit) * math.exp(it.odds) for it in sounds}
    sounds.sort(key=lambda it: -weights[it.text])
    text, fit = sounds[0].text, sounds[0].fit
    if not text:
        return Transcript()
    unfound = max(0.0, 1 - sum(it.fit for it in sounds))
    unknown = unfound**_SOUND_WEIGHT * math.exp(_unfound_odds(sounds[0], listen))
    total = sum(weights.values()) + unknown
    alternatives = tuple(
        Alternative(it.text, weights[it.text] / total) for it in sounds[:_MOST_ALTERNATIVES]
    )
    sought = None
    if named := [(it, *found) for it in sounds if (found := as_sought(it.text, listen))]:
        ours = [(evidence(it.fit) * math.exp(odds), name) for it, name, odds in named]
        rivals = sum(weights.values()) - sum(weights[it.text] for it, _, _ in named)
        others = max(0.0, rivals) + _AGAINST_A_WIN * unknown
        weight = sum(it for it, _ in ours)
        sought = Alternative(max(ours)[1], weight / (weight + others))
    return Transcript(
        alternatives,
        unclear=alternatives[0].confidence < _LEAST_CHANCE * 0.3 ** text.count(" "),
        fit=fit,
        noise=next((it.fit for it in sounds if not it.text), USUAL_NOISE),
        ending=_ending(text, fit, listen),
        sought=sought,
    )


def _unfound_odds(best: _Sound, listen: Listen) -> float:
    if " " not in best.text:
        return _UNFOUND
    gain = by_wording(best.text, listen)
    odds = _UNFOUND_SENTENCE + _EACH_WORD * best.text.count(" ") + _UNFOUND_GAIN * gain
    return odds + min(best.odds - gain, 0)


def _by_sound(readings: Sequence[Reading], listen: Listen) -> list[_Sound]:
    spellings: dict[str, list[tuple[float, str, float]]] = {}
    for text, fit in readings:
        weight = (fit + _TINY) * math.exp(prior(text, listen))
        spellings.setdefault(pronunciations(text)[0] or text, []).append(
            (weight, text, fit + _TINY)
        )
    sounds = []
    for ways in spellings.values():
        weight, fit = sum(it[0] for it in ways), sum(it[2] for it in ways)
        sounds.append(_Sound(max(ways)[1], math.log(weight / fit), fit))
    return sounds


def _ending(text: str, fit: float, listen: Listen) -> Ending:
    noun = text if lookup(text) else text.rpartition(" ")[2]
    if listen.free != "guess":
        goes_on = wording(listen).ends(text.replace(",", "").split()) < _GOES_ON
        if listen.free == "name" and is_a_name(noun):
            return "start"
        if is_expected(text, listen):
            return "unknown" if goes_on else "whole"
        return "start" if goes_on else "unknown"
    if is_expected(text, listen):
        return "unknown"
    if noun_prior(noun) < LIKELY or noun in _first_words():
        return "start"
    return "whole" if fit >= _SURE_FIT and noun not in _first_halves() else "unknown"


@cache
def _first_words() -> frozenset[str]:
    """Of everyday compounds that leave room for a breath, as "ice" of "ice cream"."""
    return frozenset(noun.partition(" ")[0] for noun in everyday_nouns() if " " in noun)


@cache
def _first_halves() -> frozenset[str]:
    """Of those that are said as one word, as "foot" of "football"."""
    nouns = everyday_nouns()
    cuts = ((noun, cut) for noun in nouns for cut in range(3, len(noun) - 2))
    return frozenset(noun[:cut] for noun, cut in cuts if noun[cut:] in nouns)
