"""Whether a guess is the secret."""

import re
from functools import lru_cache

from voice.words.dictionary import lookup, pronunciations
from voice.words.english import english
from voice.words.other_names import usual_spelling
from voice.words.spelling import normalise, plurals, singular
from voice.words.tokens import spell_digits

_ARTICLE = re.compile(r"^(?:(?:an?|the|some|one(?= hundred| thousand)) )?(?:pair of )?")
_FAMILIAR_ZIPF = 2.7


def is_secret(guess: str, secret: str) -> bool:
    """True in the plural, with an article, in another spelling or as a homophone."""
    spellings, sounds = _forms(secret)
    whole = spell_digits(normalise(guess))
    return any(
        not spellings.isdisjoint(_spellings(reading))
        or (_is_real(reading) and not sounds.isdisjoint(_sounds(reading)))
        for reading in (whole, _ARTICLE.sub("", whole))
        if reading
    )


@lru_cache(maxsize=1024)
def _forms(secret: str) -> tuple[frozenset[str], frozenset[str]]:
    noun = _ARTICLE.sub("", spell_digits(normalise(secret)))
    nouns = {noun, _usual(noun), _usual(noun.replace(" ", ""))}
    halves = set()
    if noun not in english().plural_things:
        nouns.add(singular(noun))
        halves = _halves(noun)
    many = [[plural for plural in plurals(noun) if _may_be(plural, noun)] for noun in nouns]
    # Only the usual plural has homophones: "pease" would let "peace" win for "pea".
    said = nouns | {max(forms, key=_zipf) for forms in many if forms}
    written = nouns.union(halves, *many)
    return (
        frozenset(spelling for form in written for spelling in _spellings(form)),
        frozenset(way for form in said for way in _sounds(form)),
    )


def _halves(noun: str) -> set[str]:
    """Children say "a scissor", though the dictionary gives "scissors" no singular."""
    last = noun.rpartition(" ")[2]
    entry = lookup(last)
    if not entry or entry.proper or not re.search("[^aiosu]s$", last):
        return set()
    stem = re.sub("(?<=ss)es$|s$", "", last)
    half = lookup(stem)
    # "Good" is a word of its own, and no half of "goods".
    if not half or not half.defined or half.proper or (half.zipf > 4 and half.noun_share < 0.5):
        return set()
    return {noun.removesuffix(last) + stem}


def _zipf(text: str) -> float:
    entry = lookup(text.rpartition(" ")[2])
    return entry.zipf if entry else 0


def _may_be(plural: str, noun: str) -> bool:
    """Adding an ending can make another word: "omen" is not the plural of "Oman"."""
    entry = lookup(plural)
    return not (entry and plural.endswith("men") and entry.singular != noun and entry.defined)


def _usual(text: str) -> str:
    return " ".join(map(usual_spelling, text.split()))


def _spellings(text: str) -> set[str]:
    forms = {text, _usual(text), _usual(text.replace(" ", ""))}
    if (one := singular(text)) != text and _usual(one) != one:
        forms.update(plurals(_usual(one)))
    return {re.sub("[ ']", "", form) for form in forms}


def _is_real(text: str) -> bool:
    """A misspelling is no homophone, whatever the rules of pronunciation make of it."""
    return all(
        entry and entry.sounds and (entry.defined or entry.zipf >= _FAMILIAR_ZIPF)
        for entry in map(lookup, text.split())
    )


def _sounds(text: str) -> set[str]:
    # Speakers differ on the weak vowel of an ending, and so does the dictionary.
    return {re.sub("(?<=[szSZCJ])iz$", "Vz", way) for way in pronunciations(text) if way}
