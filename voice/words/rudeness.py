"""Profanities and slurs, which the host does not repeat."""

import re

from voice.words.dictionary import lookup
from voice.words.english import rudeness
from voice.words.spelling import normalise, singular

# Rude inside any word, unless it is a name or one of the harmless parts.
_ROOTS = re.compile("fuck|shit|bitch|cunt|nigg[ae]|asshole|arsehole|fagg?ot|whore|wank")
_MASKED = re.compile(r"\b[a-z]+\*{2,}|\b[a-z]+\*[a-z]", re.IGNORECASE)
_DISGUISES = str.maketrans("013457@$", "oieastas")


def is_rude(text: str) -> bool:
    """Goes by whole words, so "cockpit" and "grape" are innocent."""
    if _MASKED.search(text):
        return True
    undisguised = re.sub(r"(?<=[a-z])!(?=[a-z])", "i", text.lower()).translate(_DISGUISES)
    words = re.sub(
        r"'s\b", "", normalise(undisguised if re.search("[a-z]", text) else text)
    ).split()
    place = 0
    while place < len(words):
        runs = [" ".join(words[place : place + size]) for size in (4, 3, 2, 1)]
        if innocent := next((run for run in runs if singular(run) in rudeness().phrases), None):
            place += len(innocent.split())
        elif any(entry and entry.rude for entry in map(lookup, runs)) or _hides(words[place]):
            return True
        else:
            place += 1
    return False


def is_rude_name(name: str) -> bool:
    """Dick and Fanny are names, though rude as guesses."""
    others = [word for word in normalise(name).split() if word not in rudeness().names]
    return is_rude(" ".join(others) if len(others) < len(normalise(name).split()) else name)


def _hides(word: str) -> bool:
    """A new compound of a rude word, or one drawn out: "fuuuck"."""
    entry = lookup(word)
    if entry and entry.defined:
        return not entry.proper and (_has_a_root(word) and bool(re.search("fuck|shit|bitch", word)))
    shortened = [re.sub(r"(.)\1{2,}", repeats, word) for repeats in (r"\1", r"\1\1")]
    return any(
        _has_a_root(form) or _is_a_compound(form) or ((found := lookup(form)) and found.rude)
        for form in shortened
    )


def _has_a_root(word: str) -> bool:
    for part in rudeness().harmless_parts:
        word = re.sub(part, " ", word)
    return bool(_ROOTS.search(word))


def _is_a_compound(word: str) -> bool:
    """A rude word and an everyday one, as in "dickbrain". The "ass" of "Hassan" is neither."""
    entry = lookup(word)
    if entry and entry.proper:
        return False
    halves = ((word[:cut], word[cut:]) for cut in range(3, min(len(word), 30) - 2))
    return any(
        rude in rudeness().roots and (other in rudeness().roots or _is_everyday(other))
        for pair in halves
        for rude, other in (pair, pair[::-1])
    )


def _is_everyday(word: str) -> bool:
    entry = lookup(word)
    return bool(entry and entry.defined and not entry.proper and entry.zipf >= 3.2)
