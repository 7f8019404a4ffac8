"""Ways for Piper to say a lone word, and the clearest for each common noun.

The models learned from sentences, and mumble a word that stands alone. So it is planned as part of
a phrase. Takes differ widely in clarity, and scripts/build/takes.py has auditioned them.
"""
# ruff: noqa: RUF001 (phonetic letters)

from functools import cache
from pathlib import Path

from voice.audio.samples import Samples
from voice.data import MODELS
from voice.speaking.pronouncing import pronounce
from voice.speaking.vits import Vits

HEADER = "toastmaster takes 2"
_LONG_TAIL = " and ðˈɛn wiː wɛnt hˈəʊm."
# The word's punctuation, the unheard phonemes after it, and its pace.
FRAMES = (
    (",", " and ðˈɛn.", 0.78),
    (",", _LONG_TAIL, 0.66),
    (",", " sˈɛd ðə mˈan.", 0.9),
    (".", "", 0.85),
)
_HUSH_FRAMES = 8  # before the word, so that its first consonant is whole


def perform(model: Vits, word: str, take: int, pace: float = 1.0) -> Samples:
    """Take 0 is the best for a word that has had no audition."""
    mark, after, own_pace = FRAMES[take]
    phonemes = pronounce(word, model.phonemes) + mark
    return model.sound(phonemes, after=after, pace=pace * own_pace, noise=0, hush=_HUSH_FRAMES)


def grunt(model: Vits, phonemes: str, pace: float) -> Samples:
    return model.sound(phonemes + ",", after=_LONG_TAIL, pace=pace * 0.87, noise=0.3)


def table(name: str) -> Path:
    return MODELS / "takes" / f"{name}.tsv"


@cache
def best_takes(name: str) -> dict[str, int]:
    """Of the model with that name. Most have had no audition."""
    if not table(name).exists():
        return {}
    header, *rows = table(name).read_text(encoding="utf-8").splitlines()
    if header != HEADER:
        raise ValueError(f"{table(name)} is of another version: run scripts/build/takes.py")
    return {word: int(take) for word, take, *_ in (row.split("\t") for row in rows)}
