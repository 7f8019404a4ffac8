"""What the game needs from the host's architect and builder. Both deal in actions, not sounds."""

from collections.abc import Callable, Sequence
from types import MappingProxyType
from typing import NamedTuple, Protocol

from voice.games.toi_aider_moi.rules.blocks import Block, Construction
from voice.games.toi_aider_moi.rules.toy_box import Toy

Run = tuple[str, ...]


class Step(NamedTuple):
    """How to place one block."""

    block: Block
    runs: tuple[Run, ...]  # may lean on "the last block you placed"
    in_full: tuple[Run, ...]  # names the block to go by, for telling out of order
    built: Construction  # what stands after this step
    upright: bool = False  # its thing is at rest on its end, so the two poses change names


class Verdict(NamedTuple):
    correct: bool
    step: int  # the step that the question was about


class Deed(NamedTuple):
    """Something the builder did, or why it did nothing. `what` is the key of a line."""

    what: str
    block: Block | None = None
    landmarks: tuple[Block, ...] = ()
    built: Construction = MappingProxyType({})  # the table just after it


class Builder(Protocol):
    """It is never given the card."""

    @property
    def built(self) -> Construction: ...

    def hear(self, run: Sequence[str]) -> list[Deed]: ...

    def finish(self) -> None:
        """Puts down a block that it is still holding."""


class Minds(NamedTuple):
    # With these actions alone, and these shapes upright.
    plan: Callable[[Construction, Sequence[str], Sequence[str]], tuple[Step, ...]]
    check: Callable[[Sequence[Step], int, Sequence[str]], Verdict | None]  # at a step, details
    builder: Callable[[Sequence[str], Sequence[str]], Builder]  # of these colours, likewise
    size_up: Callable[[str], Toy]
