"""What an instruction does to the blocks on the table."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from voice.games.toi_aider_moi.rules.blocks import (
    Block,
    Construction,
    Piece,
    beneath,
    bridges,
    feet,
    is_between,
    is_shelf,
    resting_on,
    roof_over,
    shared_shelf,
    sites,
    tidy,
)
from voice.games.toi_aider_moi.rules.lexicon import (
    ABOVE,
    BELOW,
    BETWEEN,
    INSIDE,
    RECTANGULAR,
    SIDES,
)
from voice.games.toi_aider_moi.rules.physics import fault


class Instruction(NamedTuple):
    block: Block
    standing: bool | None = None  # None leaves it as it is, which for a new block is flat
    turns: int = 0
    places: tuple[str, ...] = ()
    landmarks: tuple[Block, ...] = ()  # none means the block last touched


class Puzzle(Exception):
    """The instruction cannot be carried out. `reason` is the key of a line."""

    def __init__(self, reason: str) -> None:
        self.reason = reason


def carry_out(built: Construction, order: Instruction) -> Construction:
    """The table after the instruction, with its block as the last one touched."""
    block, old = order.block, built.get(order.block)
    pose = old if old and order.standing is None else Piece(bool(order.standing))
    standing, turned = pose.standing, pose.turned != bool(order.turns % 2)
    if block in order.landmarks or not set(order.landmarks) <= set(built):
        raise Puzzle("itself")

    if old and (not order.places or (order.landmarks and is_there(built, order))):
        options: Iterator[Construction] = iter([built])
    else:
        options = _placings(_lift(built, block) if old else built, order)
    reasons: list[str] = []
    for option in options:
        others = {other: piece for other, piece in option.items() if other != block}
        result = tidy({**others, block: option[block]._replace(standing=standing, turned=turned)})
        if not (reason := fault(result)):
            return result
        reasons.append(reason)
    raise Puzzle(reasons[0] if reasons else "which_two")


def is_there(built: Construction, order: Instruction) -> bool:
    """Whether a block already is where the instruction says, by the landmarks that it names."""
    block, piece, places = order.block, built[order.block], set(order.places)
    landmark, sides = order.landmarks[0], [SIDES[p] for p in order.places if p in SIDES]
    if places == {ABOVE, BETWEEN}:
        return len(piece.on) == 2 and set(order.landmarks) <= set(piece.on)
    if places == {BETWEEN}:
        return len(order.landmarks) == 2 and is_between(built, block, *order.landmarks)
    if places == {INSIDE}:
        return roof_over(built, block) == landmark
    if places == {BELOW}:
        return block in built[landmark].on
    if ABOVE in places:
        end = sum(side[built[landmark].turned] for side in sides)
        return piece.on == (landmark,) and piece.end == end and len(places) == 1 + abs(end)
    if len(places) != 1 or not sides or piece.on:
        return False
    foot = built[feet(built, landmark)[0]]
    steps = (piece.column - foot.column, piece.row - foot.row)
    return tuple((step > 0) - (step < 0) for step in steps) == sides[0]


def _lift(built: Construction, block: Block) -> Construction:
    """Pulls a block out. One that rested on it settles into its place."""
    riders, gone = resting_on(built, block), built[block]
    if len(riders) > 1 or any(len(built[rider].on) == 2 for rider in riders):
        raise Puzzle("holds_up")
    return {
        other: gone._replace(standing=piece.standing, turned=piece.turned)
        if other in riders
        else piece
        for other, piece in built.items()
        if other != block
    }


def _placings(built: Construction, order: Instruction) -> Iterator[Construction]:
    """The ways to read where the block goes, likeliest first."""
    block, places = order.block, set(order.places)
    sides = [SIDES[place] for place in places if place in SIDES]
    if not built:
        if places:
            raise Puzzle("empty_table")
        yield {block: Piece()}
        return
    landmark = order.landmarks[0] if order.landmarks else list(built)[-1]
    if places <= {ABOVE}:
        yield {**built, block: Piece(on=(_top(built, landmark),))}
    elif places == {BELOW}:
        yield _slide_under(built, block, landmark)
    elif places == {ABOVE, BETWEEN}:
        if block.shape != RECTANGULAR or order.standing:
            raise Puzzle("too_short")
        for pair in _pairs(built, order.landmarks):
            if legs := _legs(built, *pair):
                yield {**built, block: Piece(on=legs)}
    elif places == {BETWEEN}:
        for pair in _pairs(built, order.landmarks):
            yield from _into_gap(built, block, *pair)
    elif places <= {INSIDE, BETWEEN, BELOW}:
        roofs = [b for b in reversed(bridges(built)) if set(order.landmarks) <= {b, *built[b].on}]
        options = [option for b in roofs for option in _into_gap(built, block, *built[b].on)]
        if not options:
            raise Puzzle("no_room" if roofs else "no_bridge")
        yield from options
    elif ABOVE in places and len(places) == 2 and sides:
        others = [] if order.landmarks else list(built)[::-1]
        yield _onto_end(built, block, [*beneath(built, landmark), *others], sides[0])
    elif len(sides) == len(places) and any(step := tuple(map(sum, zip(*sides, strict=True)))):
        yield _beside(built, block, landmark, step[0], step[1])
    else:
        raise Puzzle("muddle")


def _top(built: Construction, block: Block) -> Block:
    riders = [rider for rider in resting_on(built, block) if built[rider].end == 0]
    return _top(built, riders[0]) if riders else block


def _slide_under(built: Construction, block: Block, landmark: Block) -> Construction:
    upper = built[landmark]
    if len(upper.on) == 2:
        for option in _into_gap(built, block, *upper.on):
            return option
        raise Puzzle("no_room")
    return {**built, block: upper, landmark: upper._replace(on=(block,), end=0)}


def _onto_end(
    built: Construction, block: Block, shelves: list[Block], side: tuple[int, int]
) -> Construction:
    for shelf in shelves:
        if is_shelf(built, shelf) and (end := side[built[shelf].turned]):
            return {**built, block: Piece(on=(shelf,), end=end)}
    raise Puzzle("no_end")


def _beside(built: Construction, block: Block, landmark: Block, dx: int, dy: int) -> Construction:
    """The first free place on that side: along the landmark's shelf, or else on the table."""
    piece = built[landmark]
    if piece.end and (dx, dy)[built[piece.on[0]].turned] == -piece.end:
        far_end = Piece(on=piece.on, end=-piece.end)
        if not any((p.on, p.end) == (far_end.on, far_end.end) for p in built.values()):
            return {**built, block: far_end}
    under = [built[foot] for foot in feet(built, landmark)]
    column, row = under[-1 if dx > 0 else 0].column, under[0].row
    if not dx and len(under) > 1:
        column += 1
        if column == under[-1].column:
            built = _make_room(built, column, None)
    taken = sites(built)
    column, row = column + dx, row + dy
    while (column, row) in taken:
        column, row = column + dx, row + dy
    return {**built, block: Piece(column=column, row=row)}


def _pairs(built: Construction, named: tuple[Block, ...]) -> Iterator[tuple[Block, Block]]:
    """What "the two" may be: blocks of different towers, the last touched first."""
    recent = [*named, *(block for block in reversed(list(built)) if block not in named)]
    for one, other in combinations(recent, 2):
        apart = one not in beneath(built, other) and other not in beneath(built, one)
        if apart and set(named) <= {one, other}:
            yield one, other


def _legs(built: Construction, one: Block, other: Block) -> tuple[Block, ...]:
    """The tops of two towers that stand side by side, left then right."""
    tops = [_top(built, one), _top(built, other)]
    a, b = (built[feet(built, top)[0]] for top in tops)
    if a.row != b.row or tops[0] in beneath(built, tops[1]) or tops[1] in beneath(built, tops[0]):
        return ()
    lefts = [
        (foot.column, sum(built[lower].end for lower in beneath(built, top)))
        for foot, top in zip((a, b), tops, strict=True)
    ]
    if lefts[0] == lefts[1]:
        return ()
    return tuple(tops if lefts[0] < lefts[1] else reversed(tops))


def _into_gap(
    built: Construction, block: Block, one: Block, other: Block
) -> Iterator[Construction]:
    """Between two towers, which are nudged apart if they are neighbours."""
    if shelf := shared_shelf(built, one, other):
        if _top(built, shelf) == shelf:
            yield {**built, block: Piece(on=(shelf,))}
        return
    (c1, r1), (c2, r2) = sorted(built[feet(built, each)[0]][-2:] for each in (one, other))
    if r1 == r2 and c1 != c2:
        site, roomy = (c1 + 1, r1), _make_room(built, c2, None) if c2 == c1 + 1 else built
    elif c1 == c2 and r1 != r2:
        site, roomy = (c1, r1 + 1), _make_room(built, None, r2) if r2 == r1 + 1 else built
    else:
        return
    if site not in sites(roomy):
        yield {**roomy, block: Piece(column=site[0], row=site[1])}


def _make_room(built: Construction, column: int | None, row: int | None) -> Construction:
    return {
        block: piece._replace(
            column=piece.column + (column is not None and piece.column >= column),
            row=piece.row + (row is not None and piece.row >= row),
        )
        for block, piece in built.items()
    }
