"""Blocks, and constructions made of them.

A construction records what rests on what, not distances, so two that people would call the same
are equal however they were built.
"""

from collections.abc import Iterable, Mapping
from statistics import mode
from typing import NamedTuple

from voice.games.toi_aider_moi.rules.lexicon import COLOURS, RECTANGULAR, ROUND, SHAPES


class Block(NamedTuple):
    colour: str
    shape: str


class Piece(NamedTuple):
    """How and where a block is placed."""

    standing: bool = False
    turned: bool = False  # a quarter turn about the upright axis
    on: tuple[Block, ...] = ()  # none for the table; two, left then right, for a bridge
    end: int = 0  # on a rectangular block: -1 is its left or near end, 1 the other
    column: int = 0  # on the table: counted from the left
    row: int = 0  # on the table: counted from the front


# In the order last touched, which equality ignores.
Construction = Mapping[Block, Piece]


def blocks_in(colours: Iterable[str]) -> list[Block]:
    return [Block(colour, shape) for colour in colours for shape in SHAPES]


def shows_a_turn(block: Block, standing: bool) -> bool:
    return standing or block.shape == RECTANGULAR


def tidy(built: Construction) -> dict[Block, Piece]:
    """Closes empty columns and rows, and forgets turns that cannot be seen."""
    ground = [piece for piece in built.values() if not piece.on]
    columns = sorted({piece.column for piece in ground})
    rows = sorted({piece.row for piece in ground})
    return {
        block: Piece(
            piece.standing,
            piece.turned and shows_a_turn(block, piece.standing),
            piece.on,
            piece.end,
            0 if piece.on else columns.index(piece.column),
            0 if piece.on else rows.index(piece.row),
        )
        for block, piece in built.items()
    }


def is_shelf(built: Construction, block: Block) -> bool:
    """A rectangular block lying flat has room at both ends and in the middle."""
    return block.shape == RECTANGULAR and not built[block].standing


def is_wheel(built: Construction, block: Block) -> bool:
    return block.shape == ROUND and built[block].standing


def resting_on(built: Construction, block: Block) -> list[Block]:
    return [other for other, piece in built.items() if block in piece.on]


def beneath(built: Construction, block: Block) -> list[Block]:
    """The block and everything that carries it, nearest first."""
    return [block, *(lower for each in built[block].on for lower in beneath(built, each))]


def feet(built: Construction, block: Block) -> list[Block]:
    """The blocks on the table that carry this one, from left to right."""
    return list(dict.fromkeys(lower for lower in beneath(built, block) if not built[lower].on))


def sites(built: Construction) -> dict[tuple[int, int], Block]:
    return {(piece.column, piece.row): block for block, piece in built.items() if not piece.on}


def main_row(built: Construction) -> int:
    """The row that carries the most blocks."""
    return mode(sorted(built[feet(built, block)[0]].row for block in built))


def bridges(built: Construction) -> list[Block]:
    return [block for block, piece in built.items() if len(piece.on) == 2]


def shared_shelf(built: Construction, one: Block, other: Block) -> Block | None:
    """The block on whose two ends these two towers stand."""
    under_other = beneath(built, other)[1:]
    return next((lower for lower in beneath(built, one)[1:] if lower in under_other), None)


def is_between(built: Construction, block: Block, one: Block, other: Block) -> bool:
    piece = built[block]
    if shelf := shared_shelf(built, one, other):
        return piece.on == (shelf,) and piece.end == 0
    if piece.on:
        return False
    a, b = (built[feet(built, each)[0]] for each in (one, other))
    across = (
        a.row == b.row == piece.row and (a.column - piece.column) * (b.column - piece.column) < 0
    )
    along = a.column == b.column == piece.column and (a.row - piece.row) * (b.row - piece.row) < 0
    return across or along


def roof_over(built: Construction, block: Block) -> Block | None:
    """The bridge that this block is inside."""
    roofs = (bridge for bridge in bridges(built) if block not in beneath(built, bridge))
    return next((roof for roof in roofs if is_between(built, block, *built[roof].on)), None)


def bottom_up(built: Construction) -> list[Block]:
    """Every block after those that carry it."""
    return sorted(built, key=lambda block: len(beneath(built, block)))


def exchanged(built: Construction, others: Mapping[Block, Block]) -> Construction:
    """The same construction with other blocks in the place of some."""
    return {
        others.get(block, block): piece._replace(on=tuple(others.get(it, it) for it in piece.on))
        for block, piece in built.items()
    }


def by_height(built: Construction) -> Construction:
    """Where blocks have no colours, the lowest of each shape counts as the green one."""
    order = bottom_up(built)
    lower = {it: sum(b.shape == it.shape for b in order[:at]) for at, it in enumerate(order)}
    return exchanged(built, {it: it._replace(colour=COLOURS[lower[it]]) for it in order})
