"""What the classifier is shown of a sentence, in training as in play.

The encoder knows what a sentence is about, but little of who does what, or whether it is denied.
The words themselves, and their order, supply that.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from voice.understanding.encoder import Floats
from voice.understanding.template_fit import in_full
from voice.words.dictionary import lookup
from voice.words.fillers import fillers
from voice.words.noun_phrases import is_content
from voice.words.tokens import NUMBER_WORDS

TAGS = ("other", "noun", "person", "team")  # what a word may be part of


@lru_cache(maxsize=8192)
def shape(word: str) -> str:
    """Its part of speech, in capitals. A word that holds a sentence together stays itself."""
    stem, mark, ending = word.partition("'")
    if word in NUMBER_WORDS or word.isdigit():
        return "NUMBER"
    if word in fillers().name.familiar:
        return "KIN"
    if not is_content(word):
        return word
    if mark:
        return f"{shape(stem)}'{ending}"
    entry = lookup(word)
    if entry is None or entry.proper or not entry.defined:
        return "NAME"
    if word in fillers().name.given:
        return "GIVEN"
    if word in fillers().name.relations:
        return "RELATION"
    if entry.noun_share >= 0.3:
        return "THING" if entry.concrete else "NOUN"
    return "VERB" if entry.verb_share > entry.adjective_share else "ADJECTIVE"


def sentence_vector(states: Floats) -> Floats:
    """From `Encoder.in_context`. The maximum keeps a telling word that the mean would dilute."""
    return np.concatenate([states[0], states[1:].max(axis=0)])


def sentence_cues(words: Sequence[str]) -> list[str]:
    full = ["^", *(part for word in words for part in in_full(word)), "$"]
    shapes = ["^", *map(shape, words), "$"]
    cues = [*full[1:-1], *map(" ".join, pairwise(full)), *map(" ".join, pairwise(shapes))]
    cues += [" ".join(shapes[at : at + 3]) for at in range(len(shapes) - 2)]
    return list(dict.fromkeys([*cues, f"{min(len(words), 8)} words"]))


def word_cues(words: Sequence[str], place: int) -> list[str]:
    padded = ["^", "^", *words, "$", "$"][place : place + 5]
    shapes = [word if word in "^$" else shape(word) for word in padded]
    return [
        *(f"{at}={word}" for at, word in enumerate(padded)),
        *(f"{at}~{it}" for at, it in enumerate(shapes)),
        *(f"{at}~{' '.join(shapes[at : at + 3])}" for at in range(3)),
    ]
