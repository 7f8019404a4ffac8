"""Which words are people's names."""

from collections.abc import Sequence

from voice.words.dictionary import lookup
from voice.words.fillers import fillers
from voice.words.tokens import normalise


def is_personal(word: str) -> bool:
    """Whether it could hardly be a thing."""
    entry = lookup(word)
    return not entry or entry.proper or not entry.defined or word in fillers().name.familiar


def are_people(names: Sequence[str]) -> bool:
    firsts = [word for name in names for word in normalise(name).split()[:1]]
    return len(names) > 1 and 2 * sum(map(is_personal, firsts)) >= len(names)
