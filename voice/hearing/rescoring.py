"""Ranks any engine's readings by their sound and by how likely each is to be said in this game."""

import math
from collections.abc import Iterable, Sequence
from functools import cache

from voice.hearing.prior import LIKELY, is_expected, noun_prior, prior
from voice.hearing.transcript import Ending, Transcript
from voice.hearing.trigrams import lift
from voice.protocol.actions import Listen
from voice.protocol.events import Alternative
from voice.words.dictionary import lookup, pronunciations
from voice.words.everyday import everyday_nouns
from voice.words.tokens import normalise

Reading = tuple[str, float]  # a text, and its probability on the sound alone

_MOST_ALTERNATIVES = 8
_PRIOR_WEIGHT = 1.2
# The prior would make a noun of any noise, so a reading must both fit the sound and lead the rest.
_LEAST_EVIDENCE = 0.04
_LEAST_SHARE = 0.08  # of the engine's favourite
_SURE_FIT = 0.5
SENTENCE_WORDS = 3
_WORDING_WEIGHT, _A_PLAYER = 0.5, 2.0


def rescore(readings: Iterable[Reading], listen: Listen) -> Transcript:
    fits: dict[str, float] = {}
    weights: dict[str, float] = {}
    spellings: dict[str, tuple[float, str]] = {}
    readings = list(readings)
    oddness = _oddness([text for text, _ in readings], listen)
    for text, fit in readings:
        # "Sun" and "son" are one reading, which goes by its likelier spelling.
        sound = pronunciations(text)[0] or text
        weight = (fit + 1e-100) * math.exp(
            _PRIOR_WEIGHT * prior(text, listen) - oddness.get(text, 0)
        )
        fits[sound] = fits.get(sound, 1e-100) + fit
        weights[sound] = weights.get(sound, 0.0) + weight
        spellings[sound] = max(spellings.get(sound, (0.0, "")), (weight, text))
    for sound in fits:
        weights[sound] *= min(fits[sound] / (_LEAST_SHARE * max(fits.values())), 1) ** 2
    ranked = sorted(weights, key=lambda sound: -weights[sound])[:_MOST_ALTERNATIVES]
    if not ranked or not ranked[0]:
        return Transcript()
    total = sum(weights.values())
    alternatives = tuple(Alternative(spellings[it][1], weights[it] / total) for it in ranked)
    text, fit = alternatives[0].text, fits[ranked[0]]
    # Each further word takes its own share of the probability.
    unclear = fit * alternatives[0].confidence < _LEAST_EVIDENCE * 0.3 ** text.count(" ")
    return Transcript(alternatives, unclear=unclear, fit=fit, ending=_ending(text, fit, listen))


def _oddness(texts: Sequence[str], listen: Listen) -> dict[str, float]:
    """Of each sentence against the likeliest, so that no sentence gains on a bare noun."""
    players = {word for name in listen.players for word in normalise(name).split()}
    odds = {
        text: _WORDING_WEIGHT * lift(words)
        + _A_PLAYER * len(players.intersection(word.removesuffix("'s") for word in words))
        for text in texts
        if len(words := normalise(text).split()) >= SENTENCE_WORDS
    }
    best = max(odds.values(), default=0)
    return {text: best - it for text, it in odds.items()}


def _ending(text: str, fit: float, listen: Listen) -> Ending:
    noun = text if lookup(text) else text.rpartition(" ")[2]
    if listen.free != "guess" or is_expected(text, listen):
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
