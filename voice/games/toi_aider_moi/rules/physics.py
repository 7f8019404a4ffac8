"""Where a construction's blocks are in space, and whether they would stay there.

Lengths are in block thicknesses. x runs to the builders' right, y away from them, and z up.
"""

from itertools import combinations
from math import hypot
from typing import Literal, NamedTuple

from voice.games.toi_aider_moi.rules.blocks import (
    Block,
    Construction,
    Piece,
    bottom_up,
    bridges,
    feet,
    is_wheel,
)
from voice.games.toi_aider_moi.rules.lexicon import RECTANGULAR, ROUND, SQUARE

WIDTH, LENGTH, THICKNESS = 2.0, 6.0, 1.0
END = (LENGTH - WIDTH) / 2  # from the middle of a rectangular block to a block on its end
GAP = 0.3  # between neighbours on the table
# The slope, as a fraction, by which the table may tilt under a card's construction: 4 degrees.
CARD_TILT = 0.07
_TOUCH = 1e-6

Fault = Literal["rolls", "uneven", "no_room", "topples"]


class Box(NamedTuple):
    """The centre of a block's underside, and its size along each axis."""

    x: float
    y: float
    z: float
    width: float
    depth: float
    height: float

    @property
    def top(self) -> float:
        return self.z + self.height


def _size(block: Block, piece: Piece) -> tuple[float, float, float]:
    long = LENGTH if block.shape == RECTANGULAR else WIDTH
    width, depth, height = (WIDTH, THICKNESS, long) if piece.standing else (long, WIDTH, THICKNESS)
    return (depth, width, height) if piece.turned else (width, depth, height)


def _stack(built: Construction, xs: dict[int, float], ys: dict[int, float]) -> dict[Block, Box]:
    boxes: dict[Block, Box] = {}
    for block in bottom_up(built):
        piece = built[block]
        x, y, z = xs.get(piece.column, 0.0), ys.get(piece.row, 0.0), 0.0
        if piece.on:
            first, last = boxes[piece.on[0]], boxes[piece.on[-1]]
            x, y, z = (first.x + last.x) / 2, (first.y + last.y) / 2, max(first.top, last.top)
            if built[piece.on[0]].turned:
                y += piece.end * END
            else:
                x += piece.end * END
        boxes[block] = Box(x, y, z, *_size(block, piece))
    return boxes


def lay_out(built: Construction, row_gap: float = GAP) -> dict[Block, Box]:
    """Sets the towers as close as they fit, and a bridge's legs under its ends."""
    under = {block: [built[foot] for foot in feet(built, block)] for block in built}
    towers = {block: found[0] for block, found in under.items() if len(found) == 1}
    spans = [(under[b][0].column, under[b][-1].column) for b in bridges(built) if b not in towers]

    boxes = _stack(built, {}, {})
    xs: dict[int, float] = {}
    for column in sorted({foot.column for foot in towers.values()}):
        least = [x + WIDTH + GAP for x in xs.values()]
        least += [xs[left] + 2 * END for left, right in spans if right == column and left in xs]
        least += [
            xs[left.column] + boxes[a].x - boxes[b].x + (boxes[a].width + boxes[b].width) / 2 + GAP
            for b, right in towers.items()
            if right.column == column
            for a, left in towers.items()
            if left.column < column and left.row == right.row
        ]
        xs[column] = max(least, default=0.0)

    boxes = _stack(built, xs, {})
    ys: dict[int, float] = {}
    for row in sorted({foot.row for foot in towers.values()}):
        least = [y + WIDTH + row_gap for y in ys.values()]
        least += [
            ys[under[a][0].row] + near.y - far.y + (near.depth + far.depth) / 2 + row_gap
            for b, far in boxes.items()
            if under[b][0].row == row
            for a, near in boxes.items()
            if under[a][0].row < row and abs(near.x - far.x) < (near.width + far.width) / 2
        ]
        ys[row] = max(least, default=0.0)
    return _stack(built, xs, ys)


def fault(built: Construction, tilt: float = 0.0) -> Fault | None:
    """Why the construction could not stand on a table that slopes by `tilt`, if it could not."""
    if any(is_wheel(built, lower) for piece in built.values() for lower in piece.on):
        return "rolls"
    boxes = lay_out(built)
    for bridge in bridges(built):
        left, right = (boxes[leg] for leg in built[bridge].on)
        if abs(left.top - right.top) > _TOUCH:
            return "uneven"
    if any(_collide(a, b) for a, b in combinations(boxes.values(), 2)):
        return "no_room"
    return None if _balanced(built, boxes, tilt) else "topples"


def is_steady(built: Construction) -> bool:
    """Whether things from the kitchen would stand so, whatever their sizes and weights.

    A tin rolls off its edge, a box on end carries nothing, and a seesaw needs equal weights.
    """
    for block, piece in built.items():
        if is_wheel(built, block):
            return False
        if len(piece.on) == 2:
            if any(leg.shape != SQUARE for leg in piece.on):
                return False
        elif piece.on:
            lower = built[piece.on[0]]
            if lower.standing or (piece.end and len(lower.on) == 1):
                return False
    return True


def _collide(a: Box, b: Box) -> bool:
    return (
        abs(a.x - b.x) < (a.width + b.width) / 2 - _TOUCH
        and abs(a.y - b.y) < (a.depth + b.depth) / 2 - _TOUCH
        and min(a.top, b.top) > max(a.z, b.z) + _TOUCH
    )


def _margin(block: Block, box: Box, x: float, y: float) -> float:
    """How far a point is inside a block's outline, seen from above."""
    if block.shape == ROUND and box.height == THICKNESS:
        return WIDTH / 2 - hypot(x - box.x, y - box.y)
    return min(box.width / 2 - abs(x - box.x), box.depth / 2 - abs(y - box.y))


def _balanced(built: Construction, boxes: dict[Block, Box], tilt: float) -> bool:
    """Passes weight down from the top. Each load must press well inside the faces that touch."""
    loads: dict[Block, list[tuple[float, float, float, float]]] = {block: [] for block in built}
    for block in reversed(bottom_up(built)):
        box, on = boxes[block], built[block].on
        own = box.width * box.depth * box.height * (0.785 if block.shape == ROUND else 1)
        weights = [*loads[block], (own, box.x, box.y, box.z + box.height / 2)]
        weight = sum(each[0] for each in weights)
        x, y, z = (sum(each[0] * each[axis] for each in weights) / weight for axis in (1, 2, 3))
        needed = tilt * (z - box.z) + _TOUCH
        if _margin(block, box, x, y) < needed:
            return False
        shares = [(lower, 1.0, x) for lower in on]
        if len(on) == 2:
            # The lever rule, between the middles of the two patches where the bridge rests.
            left, right = (_patch_middle(box, boxes[leg]) for leg in on)
            share = min(max((x - left) / (right - left), 0.0), 1.0)
            shares = [(on[0], 1 - share, min(left, x)), (on[1], share, max(right, x))]
        for lower, share, at in shares:
            if min(_margin(lower, boxes[lower], at, y), _margin(block, box, at, y)) < needed:
                return False
            loads[lower].append((weight * share, at, y, z))
    return True


def _patch_middle(upper: Box, lower: Box) -> float:
    start = max(upper.x - upper.width / 2, lower.x - lower.width / 2)
    return (start + min(upper.x + upper.width / 2, lower.x + lower.width / 2)) / 2
