"""What the host has yet to say and do, and which of it gives way to what."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import takewhile

from voice.protocol.actions import Cue, Gap, Queued, Say
from voice.timing import STALE_S


@dataclass(frozen=True, eq=False)
class Item:
    action: Queued
    queued_s: float
    turn: int  # the step that queued it; 0 for the host's own words
    interjection: bool = False  # goes ahead of the game's items, and is spoken during a pause


def is_kind(action: Queued, *kinds: str) -> bool:
    return isinstance(action, Say) and action.kind in kinds


def is_sound(action: Queued) -> bool:
    return isinstance(action, Say | Cue | Gap)


def is_chatter(action: Queued) -> bool:
    """Whether it only comments on the last guess, so that the next guess outdates it."""
    return is_kind(action, "remark") or action in (Cue("huh"), Cue("tap"))


def stops_the_clock(action: Queued) -> bool:
    return is_kind(action, "aside", "lesson") or action == Cue("huh")


def is_answer(action: Queued) -> bool:
    """Whether it answers a guess, so that the buzzer outdates it."""
    return is_kind(action, "reply") or is_chatter(action)


class Agenda(list[Item]):
    def add_first(self, items: Iterable[Item]) -> None:
        self[:0] = items

    def add_soon(self, item: Item) -> None:
        """Behind only the replies and interjections that are already waiting."""
        ahead = takewhile(lambda it: it.interjection or is_kind(it.action, "reply"), self)
        self.insert(len(list(ahead)), item)

    def drop(self, unwanted: Callable[[Queued], bool]) -> None:
        self[:] = [item for item in self if not unwanted(item.action)]

    def first(self, now_s: float, paused: bool) -> Item | None:
        if paused:
            return next((item for item in self if item.interjection), None)
        while self and self._is_stale(self[0], now_s):
            del self[0]
        return self[0] if self else None

    def next_line(self) -> Say | None:
        return next((item.action for item in self if isinstance(item.action, Say)), None)

    def _is_stale(self, item: Item, now_s: float) -> bool:
        return (
            is_kind(item.action, "reply")
            and now_s - item.queued_s > STALE_S
            and sum(is_kind(other.action, "reply") for other in self) > 1
        )
