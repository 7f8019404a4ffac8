"""Tells a clue in a child's words from a bare rating, and from talk."""

import re

from voice.words.dictionary import lookup
from voice.words.fillers import fillers
from voice.words.noun_phrases import is_content
from voice.words.sameness import is_secret

_LEAD = (
    r"(?:(?:no|nope|well|and|but|um|er|oo?h|okay|ok|so|also|i think|i know|sometimes"
    r"|(?:here's |here is )?(?:a|the|my|our|your|another) (?:clue|hint)(?: is(?: that)?)?) )*"
)
_ABOUT_IT = re.compile(
    _LEAD
    + r"(?:(?:it|he|she|they)(?:'s|'re)? .+"
    + r"|(?:you|we|i|people|\w{3,}(?<!s)s|my \w+) .*\b(?:it|them|one|there)\b.*"
    + r"|(?:(?:has|have) (?:an?|no|got|lots)|got|lives|goes|made|used|its) .+)"
)
_BEFORE_THE_CLUE = re.compile(_LEAD + r"(?=(?:it|its|he|she|they|you|we)\b)")
_DENIAL = re.compile(_LEAD + r"(?:it's not|it is not|it isn't|not) (.+?)(?: silly)?")
_JOINERS = frozenset(("and", "but", "with", "when", "because", "goes", "says", "inside"))
_OF_DEGREE = ("bit", "lot", "thing", "metal", "wood", "clue", "hint", "touch", "sort", "kind")
_HEDGES = ("suppose", "guess", "reckon", "think", "thinking")
_HARDLY = 0.1  # the share of a word's use as an adjective


def describes(text: str) -> bool:
    """As "it goes moo" and "you sit on it" do, but not "it's your turn"."""
    talk = fillers().guess.talk
    content = [word for word in text.split() if is_content(word)]
    return bool(_ABOUT_IT.fullmatch(text)) and not talk.issuperset(content)


def says_more_than_a_rating(text: str) -> bool:
    """As "it's got long ears", "it goes boom" and "it's big and grey" do."""
    words = text.split()
    entries = (lookup(it) for it in words if is_content(it) and it not in (*_OF_DEGREE, *_HEDGES))
    named = any(not it or not it.defined or it.adjective_share < _HARDLY for it in entries)
    return named or not _JOINERS.isdisjoint(words[1:])


def clue_in(text: str) -> str:
    """The "no" of "no, it's got a tail" answers the guess, and denies no tail."""
    lead = _BEFORE_THE_CLUE.match(text)
    return text[lead.end() :] if lead else text


def only_denies(text: str, noun: str) -> bool:
    """As "no, it's not a castle" does a castle."""
    denial = _DENIAL.fullmatch(text)
    return bool(denial and is_secret(denial[1], noun))
