"""Weighs a recogniser's readings by how likely each is to be said in this game.

The prior knows the language and what the game listens for, but never the deck or the secret.
"""

import math
from collections.abc import Iterable

from voice.hearing.transcript import Transcript
from voice.protocol.actions import Listen
from voice.protocol.events import Alternative, Heard
from voice.understanding.sentence import read
from voice.words.dictionary import lookup, pronunciations
from voice.words.everyday import everyday_nouns
from voice.words.rudeness import is_rude

_MOST_ALTERNATIVES = 8
# Log odds against an everyday, concrete noun.
_COMMAND = -1.0
_TALK = -3.5
_UNUSUAL = -1.3
_ABSTRACT = -1.2
_UNKNOWN = -5.0
_EXTRA_WORD = -1.0
_RUDE = -3.0  # scolding a child for an innocent word is worse than missing a rude one
_FAMILIAR_ZIPF = 3.3
_RARITY = -0.8  # for each point of Zipf below familiar
_EXPECTED = 2.0  # for an answer that the game asked for, over any other speech
# The prior would make a noun of any noise, so the recogniser's own probability must reach these.
_LEAST_FIT, _LEAST_UNUSUAL_FIT = 0.025, 0.1
_LEAST_SHARE = 0.08  # of the recogniser's favourite


def _noun_prior(text: str) -> float:
    words = text.split()
    entry, extra = lookup(text), 0.0
    if entry is None and len(words) > 1:
        entry, extra = lookup(words[-1]), _EXTRA_WORD * (len(words) - 1)
    if entry is None:
        return _UNKNOWN + extra
    prior = (
        0.6 * math.log(0.02 + entry.noun_share)
        + _ABSTRACT * (not entry.concrete)
        + _UNUSUAL * everyday_nouns().isdisjoint({entry.word, entry.singular, entry.usual_spelling})
        + _RARITY * max(0.0, _FAMILIAR_ZIPF - entry.zipf)
    )
    return max(prior, _UNKNOWN) + extra


def is_likely_guess(text: str, listen: Listen) -> bool:
    """Whether it is one noun, and so familiar that the prior would not overrule it."""
    heard = read(text, listen, spoken=True)
    one = len(heard) == 1 and heard[0].intent == "guess"
    return one and _prior(heard, listen) >= _UNUSUAL + _ABSTRACT / 2


def _prior(heard: tuple[Heard, ...], listen: Listen) -> float:
    if listen.free != "guess":
        return _EXPECTED * any(it.intent != "text" or it.keywords for it in heard)
    if not heard:
        return _TALK
    priors = [_noun_prior(it.text) if it.intent == "guess" else _COMMAND for it in heard]
    rude = any(is_rude(it.text) for it in heard)
    return sum(priors) / len(priors) + _EXTRA_WORD * (len(priors) - 1) + _RUDE * rude


def rescore(readings: Iterable[tuple[str, float]], listen: Listen, trust: float) -> Transcript:
    """`readings` are texts with log probabilities. Below a `trust` of 1 the prior counts more."""
    fits: dict[str, float] = {}
    weights: dict[str, float] = {}
    spellings: dict[str, tuple[float, str]] = {}
    for text, score in readings:
        # "Sun" and "son" are one reading, which goes by its likelier spelling.
        sound, fit = pronunciations(text)[0], math.exp(score) + 1e-300
        weight = fit * math.exp(_prior(read(text, listen, spoken=True), listen) / trust)
        fits[sound] = fits.get(sound, 0.0) + fit
        weights[sound] = weights.get(sound, 0.0) + weight
        spellings[sound] = max(spellings.get(sound, (0.0, "")), (weight, text))
    if not fits:
        return Transcript()
    for sound in fits:
        if fits[sound] < _LEAST_SHARE * max(fits.values()):
            weights[sound] *= (fits[sound] / (_LEAST_SHARE * max(fits.values()))) ** 2
    total = sum(weights.values())
    ranked = sorted(weights, key=lambda sound: -weights[sound])[:_MOST_ALTERNATIVES]
    alternatives = tuple(Alternative(spellings[it][1], weights[it] / total) for it in ranked)
    fit, least = fits[ranked[0]], _least_fit(alternatives[0].text, listen)
    return Transcript(alternatives, unclear=fit < least, fit=fit)


def _least_fit(text: str, listen: Listen) -> float:
    heard = read(text, listen, spoken=True)
    if not heard:
        return 0.0
    unusual = all(it.intent == "guess" and _noun_prior(it.text) < _UNUSUAL for it in heard)
    # Each further word takes its own share of the probability.
    return (_LEAST_UNUSUAL_FIT if unusual else _LEAST_FIT) * 0.5 ** (len(text.split()) - 1)
