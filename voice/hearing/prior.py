"""How likely a text is to be said, as log odds against an everyday, concrete noun.

It knows the language and what the game listens for, but never the deck or the secret.
"""

import math
from functools import cache, lru_cache

from voice.protocol.actions import Listen
from voice.words.dictionary import lookup
from voice.words.everyday import everyday_nouns
from voice.words.phrases import COMMON_INTENTS, phrase_table
from voice.words.rudeness import is_rude
from voice.words.templates import Template, expand, plain
from voice.words.tokens import normalise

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
_NOISE = -1.5
LIKELY = _UNUSUAL + _ABSTRACT / 2  # a noun that needs no more evidence than most


def prior(text: str, listen: Listen) -> float:
    expected = is_expected(text, listen)
    if listen.free != "guess":
        return _EXPECTED * expected
    if not text:
        return _NOISE
    words = text.split()
    odds = noun_prior(text)
    if len(words) > 1:  # a sentence, or a noun with words before it
        odds = max(odds, _TALK, noun_prior(words[-1]) + _EXTRA_WORD * min(len(words) - 1, 2))
    return max(odds, _COMMAND if expected else -math.inf) + _RUDE * is_rude(text)


def noun_prior(text: str) -> float:
    entry = lookup(text)
    if entry is None:
        return _UNKNOWN
    odds = (
        0.6 * math.log(0.02 + entry.noun_share)
        + _ABSTRACT * (not entry.concrete)
        + _UNUSUAL * everyday_nouns().isdisjoint({entry.word, entry.singular, entry.usual_spelling})
        + _RARITY * max(0.0, _FAMILIAR_ZIPF - entry.zipf)
    )
    return max(odds, _UNKNOWN)


def is_expected(text: str, listen: Listen) -> bool:
    """Whether it is word for word a short form of something that the game listens for."""
    return text in _expected(listen)


@lru_cache(maxsize=32)
def _expected(listen: Listen) -> frozenset[str]:
    table = phrase_table()
    groups = [table.intents.get(intent, ()) for intent in (*listen.intents, *COMMON_INTENTS)]
    groups += [it for group in listen.keywords for it in table.keywords.get(group, {}).values()]
    return frozenset(map(normalise, listen.names)).union(*map(_short_forms, groups))


@cache
def _short_forms(templates: tuple[Template, ...]) -> frozenset[str]:
    ways = (words for template in templates for words in expand(plain(template, optional=False)))
    return frozenset(" ".join(words) for words in ways if words)
