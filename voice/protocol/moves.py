"""A state's table of moves: what is listened for, what it does, and what "help" offers."""

from collections.abc import Callable, Iterable
from functools import partial
from types import UnionType
from typing import Any, NamedTuple, get_args

from voice.protocol.actions import Action, Confirm
from voice.protocol.intents import Intent, Stakes

Kind = type[Intent] | UnionType
Act = Callable[[Any], list[Action]]
Test = Callable[[Any], object]


class Move(NamedTuple):
    """The host plays the first row that fits, whose stakes the policy accepts, and that acts."""

    kind: Kind
    act: Act  # no actions means that the intent meant nothing here
    when: bool = True
    stakes: Stakes | None = None  # if not the intent's own
    # In doubt the host asks this, or with True the phrase table's check, or with False nothing.
    ask: Callable[[Any], Confirm] | bool = True
    only: Test | None = None  # which of the intents of its kind
    offer: str = ""  # the key of the line with which "help" offers it
    wants: str = ""  # if it answers an open question, as in `Listen.wants`

    @property
    def phrases(self) -> list[str]:
        kinds: tuple[Any, ...] = get_args(self.kind) or (self.kind,)
        return [key for kind in kinds for key in kind.phrases]

    def fits(self, intent: Intent) -> bool:
        fitting = self.when and isinstance(intent, self.kind)
        return fitting and (self.only is None or bool(self.only(intent)))


def if_addressed(kind: Kind, act: Act, when: bool = True, only: Test | None = None) -> Move:
    """A row for what was typed, or said with the host's name. Otherwise the next row has it."""
    return Move(kind, act, when, Stakes.SERIOUS, ask=False, only=only)


def around(moves: Iterable[Move], wrap: Callable[[Act, Any], list[Action]]) -> list[Move]:
    """The open rows, each played as `wrap(act, intent)`."""
    return [move._replace(act=partial(wrap, move.act)) for move in moves if move.when]


def play(moves: Iterable[Move], intent: Intent) -> list[Action]:
    """For an intent that is beyond doubt."""
    return next(filter(None, (move.act(intent) for move in moves if move.fits(intent))), [])


def offers(moves: Iterable[Move]) -> list[str]:
    return list(dict.fromkeys(move.offer for move in moves if move.when and move.offer))
