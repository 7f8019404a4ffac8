"""One way to take one text, before it is weighed against the other readings."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from voice.protocol.intents import Stakes, kind_of
from voice.words.phrases import phrase_table

# The chance that words were meant so, where no classifier gives one.
SURE, HEDGED, DOUBTFUL, UNLIKELY = 0.8, 0.6, 0.4, 0.1


@dataclass(frozen=True)
class Parse:
    key: str  # of the phrase table, or of free speech
    text: str  # as heard, without the padding
    slots: Mapping[str, Any] = field(default_factory=dict)  # for the fields of its intent
    chance: float = 1.0  # that these words mean this, and were said to the host
    loose: bool = False  # it fitted no template, and was taken by its meaning
    partial: bool = False  # it is only the nearest thing to what was asked for
    called: bool = False  # the host was called by its name

    def with_slots(self, **slots: Any) -> "Parse":
        return replace(self, slots={**self.slots, **slots})


def is_weighty(key: str) -> bool:
    """Whether it changes something, and so must not be taken from a report or a denial."""
    return key != "name" and (
        kind_of(key).stakes > Stakes.HARMLESS or key in phrase_table().together
    )


def in_order(requests: Iterable[Parse]) -> list[Parse]:
    """Requests of a kind add up. What starts a game comes last, and tells the rest which game."""
    starting, each = phrase_table().starts_a_game, dict[tuple[str, str], Parse]()
    for it in requests:
        kind = it.key, it.text if it.key == "guess" else ""
        before = each.get(kind, it).slots
        names = tuple(dict.fromkeys((*before.get("names", ()), *it.slots.get("names", ()))))
        each[kind] = replace(
            it, slots={**before, **it.slots, **({"names": names} if names else {})}
        )
    starts = [it for it in each.values() if it.key in starting]
    wished = {slot: value for it in starts for slot, value in it.slots.items()}
    game = {slot: value for slot, value in wished.items() if slot == "lobby_game"}
    others = [replace(it, slots={**game, **it.slots}) for it in each.values() if it not in starts]
    others.sort(key=lambda it: it.key == "resume")  # nothing is to be set while the clock runs
    fullest = sorted(starts, key=lambda it: len(it.slots))[-1:]
    return [*others, *(replace(it, slots=wished) for it in fullest)]
