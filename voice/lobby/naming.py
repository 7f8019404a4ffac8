"""Which names the host will say, and which of them it may have got wrong."""

from collections.abc import Iterable, Sequence

from rapidfuzz import fuzz

from voice.lobby.intents import Misnamed
from voice.words.dictionary import pronunciations
from voice.words.rudeness import is_rude_name
from voice.words.tokens import normalise

_MISTAKABLE, _SAME = 55, 70  # of 100: how alike two names are spelled or said


def sayable(names: Iterable[str]) -> list[str]:
    return [name for name in names if not is_rude_name(name)]


def with_newcomers(players: Sequence[str], names: Sequence[str]) -> list[str]:
    """A list that is said again takes the place of the first, which was misheard."""
    known = [it for it in names if any(_likeness(it, player) >= _SAME for player in players)]
    if len(known) < 2 or len(names) < len(players) - 1:
        return [*players, *names]
    # Whoever repeats "Grandpa Hugo" to no purpose means two people.
    return " ".join(names).split() if [*names] == [*players] else [*names]


def misnamed(told: Misnamed, players: tuple[str, ...]) -> tuple[str, str] | None:
    """The wrong name and the right one, from "it's Pete, not Peter" or from "I said Pete"."""
    if not (players and 0 < len(told.names) == len(told.people) <= 2):
        return None
    meant, *denied = told.names
    if meant in players or is_rude_name(meant):
        return None
    if denied:
        return (denied[0], meant) if denied[0] in players else None
    alike, old = max((_likeness(meant, player), player) for player in players)
    return (old, meant) if alike >= _MISTAKABLE else None


def _likeness(one: str, other: str) -> float:
    sounds = (fuzz.ratio(a, b) for a in pronunciations(one) for b in pronunciations(other))
    return max([fuzz.token_set_ratio(normalise(one), normalise(other)), *sounds])
