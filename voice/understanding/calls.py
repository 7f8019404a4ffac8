"""Runs of sounds, and the calls among them."""

from collections.abc import Sequence
from itertools import groupby

from voice.understanding.parse import Parse
from voice.words.phrases import phrase_table


def read_sounds(sounds: Sequence[str]) -> list[Parse]:
    """Parts the calls from the other sounds. A pause may have cut off a call's start."""
    calls = phrase_table().calls
    ends = [(key, call[cut:]) for key, call in calls.items() for cut in range(len(call))]
    ends.sort(key=lambda it: -len(it[1]))
    pieces, rest = [], tuple(sounds)
    while rest:
        key, said = next((it for it in ends if rest[: len(it[1])] == it[1]), ("sounds", rest[:1]))
        pieces.append((key, said[0]))
        rest = rest[len(said) :]
    found = []
    for key, same in groupby(pieces, lambda it: it[0]):
        run = calls.get(key) or tuple(sound for _, sound in same)
        found.append(Parse(key, " ".join(run), {"sounds": run}))
    return found


def as_sounds(words: list[str], lexicon: Sequence[str]) -> list[str]:
    """Nothing unless every word is a sound, or half of one: "zip zap"."""
    found, sounds = [], set(lexicon).union(*phrase_table().calls.values())
    while words:
        size = 1 if words[0] in sounds else 2
        found.append("".join(words[:size]))
        words = words[size:]
    return found if sounds.issuperset(found) else []
