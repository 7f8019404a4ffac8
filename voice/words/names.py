"""Which words are people's names."""

from collections.abc import Callable, Sequence

from voice.words.dictionary import lookup, pronunciations
from voice.words.fillers import fillers
from voice.words.first_names import first_names
from voice.words.noun_phrases import is_content
from voice.words.phonemes import likeness
from voice.words.tokens import normalise

_ALIKE = 0.75


def is_personal(word: str) -> bool:
    """Whether it could hardly be a thing."""
    entry = lookup(word)
    return not entry or entry.proper or not entry.defined or word in fillers().name.familiar


def is_a_name(word: str, players: Sequence[str] = ()) -> bool:
    """Whether it is a player's, or a usual one."""
    seated = (part for name in players for part in normalise(name).split())
    return word in first_names() or word in fillers().name.familiar or word in seated


def sound_alike(one: str, other: str) -> float:
    """From 0 to 1."""
    return max(likeness(a, b) for a in pronunciations(one) for b in pronunciations(other))


def player_named(text: str, players: Sequence[str]) -> str | None:
    """By its spelling, by its sound, by a part of it, or by a mishearing that is nobody's name."""
    said = normalise(text)
    tests: tuple[Callable[[str], bool], ...] = (
        lambda name: name == said,
        lambda name: is_content(said) and said.isascii() and sound_alike(said, name) == 1,
        lambda name: is_content(said) and said in name.split(),
        lambda name: (
            said.isascii()
            and not (lookup(said) or is_a_name(said))
            and sound_alike(said, name) >= _ALIKE
        ),
    )
    for test in tests:
        if found := [player for player in players if test(normalise(player))]:
            return found[0] if len(found) == 1 else None
    return None


def are_people(names: Sequence[str]) -> bool:
    firsts = [word for name in names for word in normalise(name).split()[:1]]
    return len(names) > 1 and 2 * sum(map(is_personal, firsts)) >= len(names)
