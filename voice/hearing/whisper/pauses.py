"""The adapted models write no punctuation, so two shouts in a row would read as one thing."""

import numpy as np

from voice.audio.samples import RATE_HZ, Samples
from voice.words.dictionary import lookup
from voice.words.everyday import everyday_nouns

_STEP = RATE_HZ // 100
_QUIET = 10 ** (-30 / 10)  # of the loudest step's power
_LEAST_STEPS = 10  # longer than the stop in a consonant


def count_pauses(samples: Samples) -> int:
    power = (samples[: len(samples) // _STEP * _STEP].reshape(-1, _STEP) ** 2).mean(axis=1)
    loud = np.flatnonzero(power >= _QUIET * power.max(initial=0))
    return int((np.diff(loud) > _LEAST_STEPS).sum())


def with_commas(text: str, pauses: int) -> str:
    """Parts nouns that were said apart, unless together they are a thing: "ice ... cream"."""
    words = text.split()
    apart = len(words) <= pauses + 1 and not lookup(text) and everyday_nouns().issuperset(words)
    return ", ".join(words) if apart else text
