"""How likely a text is to be said, as log odds against an everyday, concrete noun.

It knows the language, and what the game listens for and expects, but never the deck or the secret.
"""

import math
from functools import cache, lru_cache

from voice.hearing.wording import wording
from voice.protocol.common import COMMON_INTENTS
from voice.protocol.expectation import Expectation
from voice.protocol.listen import Listen
from voice.words.dictionary import lookup
from voice.words.everyday import everyday_nouns
from voice.words.fillers import fillers
from voice.words.guesses import bare
from voice.words.names import is_a_name
from voice.words.phrases import phrase_table
from voice.words.rudeness import is_rude
from voice.words.sameness import is_secret
from voice.words.templates import Template, expand, plain
from voice.words.tokens import NUMBER_WORDS, normalise

COMMAND = -1.2
TALK = -4.2
EXTRA_WORD = -1.2
_UNUSUAL = -1.0
_ABSTRACT = -1.2
_NOT_A_NOUN = 1.0  # times the logarithm of its share of uses as one
_UNKNOWN = -7.0
_RUDE = -3.6  # scolding a child for an innocent word is worse than missing a rude one
_FAMILIAR_ZIPF = 3.3
_RARITY = -0.8  # for each point of Zipf below familiar
_ANSWER, _OVER_A_SOUND = 1.0, 2.4  # for what the game asked for, over any other speech
# Most answers are as plain as can be. The examples hide that, since they have each wording once.
_PLAIN_ANSWER = 4.0
_A_SENTENCE = -2.0  # against a noun, which gains nothing by its wording
_NOISE, _NOISE_FOR_AN_ANSWER = -1.8, -2.5
_SOUGHT = 4.5  # as if about one guess in twenty were the secret
_ANOTHER_NAME = -2.0
_AGAIN = 800  # odds, to be shared out among the things that the last guess may have been
_JUST_TAKEN = -2.0  # whoever says that again was probably misheard
_JUST_SEATED = -3.0  # and nobody puts a list right with the same list
LIKELY = _UNUSUAL + _ABSTRACT / 2  # a noun that needs no more evidence than most


def prior(text: str, listen: Listen) -> float:
    asked, bonus = is_expected(text, listen), _PLAIN_ANSWER * (text in _plain_answers(listen))
    if _may_be_a_sound(text, listen):
        return _OVER_A_SOUND * asked
    if not text:
        return _NOISE_FOR_AN_ANSWER if listen.keen else _NOISE
    if listen.free != "guess":
        odds = max(_ANSWER * asked, bonus) + _lift(text, listen.expected) + by_wording(text, listen)
        return odds + _JUST_SEATED * _are_just_seated(text, listen)
    words = text.split()
    odds = _guess_prior(text, listen.expected)
    for count in range(1, min(len(words), 3)):  # a sentence, or a noun with words before it
        noun, before = " ".join(words[-count:]), EXTRA_WORD * min(len(words) - count, 2)
        odds = max(odds, TALK, _guess_prior(noun, listen.expected) + before)
    odds = max(odds, bonus or (COMMAND if asked else -math.inf))
    return odds + by_wording(text, listen) + _RUDE * is_rude(text)


def _may_be_a_sound(text: str, listen: Listen) -> bool:
    """A grunt must not be bent into the nearest English, which would then win against it."""
    return listen.free == "sounds" and text.count(" ") < 2


def _are_just_seated(text: str, listen: Listen) -> bool:
    if listen.free != "name" or not listen.expected.earlier.taken:
        return False
    names = [it for it in text.split() if is_a_name(it, listen.players)]
    return len(names) > 1 and names == [*map(normalise, listen.players)]


def by_wording(text: str, listen: Listen) -> float:
    """Where guesses are expected, a word or a compound goes by its own odds, and nothing loses."""
    words = text.replace(",", "").split()
    if _may_be_a_sound(text, listen):
        return 0
    if listen.free != "guess":
        return wording(listen).gain(words)
    if len(words) < 2 or "," in text or lookup(text):
        return 0
    return max(wording(listen).gain(words) + _A_SENTENCE, 0)


def as_sought(text: str, listen: Listen) -> tuple[str, float] | None:
    """The sought word in a text, and a prior that is the same for every secret, however rare."""
    expected = listen.expected
    noun = bare(text) if expected.sought and " " in text else text
    for place, name in enumerate(expected.sought):
        if is_secret(noun, name):
            odds = _or_again(_SOUGHT, expected.earlier.sought) + _ANOTHER_NAME * bool(place)
            odds += by_wording(text, listen) if noun != text else 0
            return noun, odds + EXTRA_WORD * min(text.count(" ") - noun.count(" "), 2)
    return None


def favourites(listen: Listen) -> dict[str, float]:
    """The texts that are likelier now than they are at any time."""
    expected, answers = listen.expected, dict.fromkeys(_plain_answers(listen), _PLAIN_ANSWER)
    if listen.free != "guess":
        return dict(expected.likely) | answers
    nouns = {text: noun_prior(text) + odds for text, odds in expected.likely}
    nouns |= {text: prior(text, listen) for text, _ in expected.earlier.others}
    return dict.fromkeys(_expected(listen), COMMAND) | answers | nouns


def _guess_prior(text: str, expected: Expectation) -> float:
    odds, earlier = noun_prior(text) + _lift(text, expected), expected.earlier
    if earlier.taken and is_secret(text, earlier.taken):
        return min(odds, 0) + _JUST_TAKEN
    return _or_again(odds, dict(earlier.others).get(text, 0))


def _or_again(odds: float, chance: float) -> float:
    return math.log(math.exp(odds) + _AGAIN * chance)


def _lift(text: str, expected: Expectation) -> float:
    """A plural and another spelling are as likely as the noun itself."""
    entry, lifts = lookup(text), expected.lifts
    forms = (text, entry.singular, entry.usual_spelling) if entry else (text,)
    return max(lifts.get(form.replace(" ", ""), 0.0) for form in forms)


@lru_cache(maxsize=16384)
def noun_prior(text: str) -> float:
    entry = lookup(text)
    if entry is None:
        return _UNKNOWN
    odds = (
        _NOT_A_NOUN * math.log(0.02 + entry.noun_share)
        + _ABSTRACT * (not entry.concrete)
        + _UNUSUAL * everyday_nouns().isdisjoint({entry.word, entry.singular, entry.usual_spelling})
        + _RARITY * max(0.0, _FAMILIAR_ZIPF - entry.zipf)
    )
    return max(odds, _UNKNOWN)


def is_expected(text: str, listen: Listen) -> bool:
    """Whether it is word for word a short form of something that the game listens for."""
    return text in _expected(listen)


@lru_cache(maxsize=32)
def _plain_answers(listen: Listen) -> frozenset[str]:
    wanted = {"number": NUMBER_WORDS[2:9], "name": listen.names}.get(listen.wants, ())
    yes_or_no = fillers().answer.plain if listen.asks else ()
    ready = ["ready"] * (listen.idle and "ready" in listen.intents)
    return frozenset(map(normalise, (*yes_or_no, *wanted, *ready, *listen.choices)))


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
