"""What the recogniser of words adds: whether a run was plain English, and which run it was."""

import math
from collections.abc import Sequence

from rapidfuzz.distance import Levenshtein

from voice.hearing.sounds.phones import phones_of_words
from voice.hearing.transcript import Transcript
from voice.words.dictionary import lookup
from voice.words.noun_phrases import is_interjection
from voice.words.sounds import sound_cards

# Log odds that plain words were said. They go by what was read and how common it is, and little
# by how sure the recogniser was, which varies.
_BIAS = -1.8
_COMMON = 1.8  # for each point of Zipf above `_EVERYDAY_ZIPF`
_COST = 0.9  # for each nat by which the sounds fit badly
_PHONEME = -2.8  # for each one past `WORD_SIZE`
_OWN = -1.8  # for each tenfold rise in the chance that the recogniser wrote the sound itself
_FIT = 1.3
WORD_SIZE = 3  # phonemes: "go" and "up" can fit KONG and ARGH perfectly
_LONG = 6  # phonemes, past which a run is no safer
_RARE_ZIPF, _FAMILIAR_ZIPF, _EVERYDAY_ZIPF, _COMMONEST_ZIPF = 2.0, 2.8, 5.0, 6.2
_SLIGHT = 0.02
_NATS_A_SLIP = 2.0  # for each phoneme by which a reading differs from a run


def odds_of_words(text: str, size: float, misfit: float, words: Transcript) -> float:
    """The log odds that plain words were said, and not the run `text`.

    KONG is read as "con" as surely as "go" is read as "go", but hardly anybody says "con".
    """
    own = [it for it in words.alternatives if it.text in _spellings(text)]
    others = [it for it in words.alternatives if it.text and it not in own]
    uses = 10**_RARE_ZIPF + sum(it.confidence * 10 ** _zipf(it.text) for it in others)
    size = min(size, _LONG)
    return (
        _BIAS
        + _COMMON * (math.log10(uses) - _EVERYDAY_ZIPF)
        + _COST * misfit * size
        + _PHONEME * max(size - WORD_SIZE, 0)
        + _OWN * math.log10(1 + sum(it.confidence for it in own) / _SLIGHT)
        + _FIT * words.fit * (words.alternatives[0] in others)
    )


def is_plain_english(reading: str, text: str) -> bool:
    """Whether it is familiar words, and not just a way to spell the run `text`."""
    return reading not in _spellings(text) and _zipf(reading) >= _FAMILIAR_ZIPF


def unlikeness(phones: Sequence[int], words: Transcript) -> float:
    """In nats: "waffle" is no sound, but it speaks for KWAFFLE over MOSHPO."""
    chance = sum(
        reading.confidence * math.exp(-_NATS_A_SLIP * Levenshtein.distance(phones, way))
        for reading in words.alternatives
        for way in phones_of_words(reading.text)[:1]
    )
    return -math.log(chance + 1e-30)


def _spellings(text: str) -> list[str]:
    return [text, *(it for card in sound_cards() if card.name == text for it in card.written)]


def _zipf(text: str) -> float:
    """People say "uh" far more often than they write it."""
    entries = (lookup(word) for word in text.split() if not is_interjection(word))
    return min([_COMMONEST_ZIPF, *(entry.zipf if entry else 0.0 for entry in entries)])
