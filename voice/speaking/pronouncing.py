"""A lone word's phonemes, checked against the dictionary.

The models learned their American speech from British phonemes. Within a sentence they put back
the Rs that those drop, but alone they cannot tell "farmer" from "pharma".
"""
# ruff: noqa: RUF001 (phonetic letters)

import re
from collections.abc import Callable

from rapidfuzz.distance import Levenshtein

from voice.words.dictionary import lookup, pronunciations
from voice.words.phonemes import from_ipa

_VOWELS = "aeiouɐɑɒɔəɛɜɪʊʌæᵻ"
_PART = re.compile(f"(?P<vowels>[ˈˌ]?[{_VOWELS}][{_VOWELS}ːˈˌʲ̃]*)|tʃ|dʒ|.")
# Nouns that the phonemiser gets wrong even after "the".
_NOUNS = {"mall": "mˈɔːl", "sow": "sˈaʊ", "produce": "pɹˈəʊduːs", "refuse": "ɹˈɛfjuːs"}


def pronounce(word: str, phonemise: Callable[[str], str]) -> str:
    """As a noun, where it has two pronunciations."""
    phonemes = _NOUNS.get(word.lower()) or phonemise(f"the {word}").partition(" ")[2]
    found = list(_PART.finditer(phonemes or phonemise(word)))
    parts = [part[0] for part in found]
    # Accents differ on vowels, so only the consonants are compared.
    ours = "".join("V" if part["vowels"] else from_ipa(part[0]) or "?" for part in found)
    ways = [re.sub("r+", "r", _skeleton(way)) for way in pronunciations(word)]
    theirs = min(ways, key=lambda way: Levenshtein.distance(ours, way), default=ours)
    entry = lookup(word)
    for edit in Levenshtein.editops(ours, theirs):
        at, sound = edit.src_pos, theirs[edit.dest_pos : edit.dest_pos + 1]
        if edit.tag == "insert" and sound == "r" and ours[:at].endswith("V"):
            parts[at - 1] += "ɹ"
        elif edit.tag == "replace" and (ours[at], sound) == ("s", "z") and entry and entry.sounds:
            parts[at] = "z"
    return "".join(parts)


def _skeleton(sounds: str) -> str:
    return re.sub("[aAVoWYeEiIOQuU]+", "V", sounds.replace("R", "Vr"))
