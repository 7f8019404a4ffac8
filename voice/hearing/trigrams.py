"""How much likelier a sentence is at a game than its words are anywhere: a smoothed trigram model.

scripts/build/trigrams.py counts the classifier's examples, without their nouns and names.
"""

import math
import zlib
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from voice.assets.tables import read_arrays
from voice.data import MODELS
from voice.words.dictionary import lookup

TABLE = MODELS / "trigrams.npz"
ANY = "*"  # in a word's place, it has the share that is left for a shorter history
_START, _END = "^", "$"
_END_CHANCE, _UNKNOWN_ZIPF = 0.1, 1.5

Gram = tuple[str, ...]


def grams(words: Sequence[str]) -> Iterator[tuple[Gram, Gram, Gram]]:
    """Each word and the end: alone, after one word, and after two."""
    padded = (_START, _START, *words, _END)
    for end in range(3, len(padded) + 1):
        yield padded[end - 1 : end], padded[end - 2 : end], padded[end - 3 : end]


def key(gram: Gram) -> int:
    return zlib.crc32(" ".join(gram).encode())


def lift(words: Sequence[str]) -> float:
    """As a logarithm."""
    total = 0.0
    for histories in grams(words):
        [word] = histories[0]
        entry = lookup(word)
        usual = (
            _END_CHANCE if word == _END else 10 ** ((entry.zipf if entry else _UNKNOWN_ZIPF) - 9)
        )
        chance = usual
        for gram in histories:
            chance = _share(gram, 0) + _share((*gram[:-1], ANY), 1) * chance
        total += math.log(chance / usual)
    return total


def _share(gram: Gram, unseen: float) -> float:
    keys, shares = _table()
    wanted = np.uint32(key(gram))
    place = int(keys.searchsorted(wanted))
    return float(shares[place]) if place < len(keys) and keys[place] == wanted else unseen


@cache
def _table() -> tuple[NDArray[np.uint32], NDArray[np.float16]]:
    arrays = read_arrays(TABLE)
    return arrays["keys"], arrays["shares"]
