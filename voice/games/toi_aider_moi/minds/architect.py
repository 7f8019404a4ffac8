"""The host as architect: the order in which to tell a construction, and the actions for it."""

from collections.abc import Iterator, Sequence

from voice.games.toi_aider_moi.minds.moves import Instruction, Puzzle, carry_out
from voice.games.toi_aider_moi.rules.blocks import (
    Block,
    Construction,
    beneath,
    bridges,
    feet,
    main_row,
    resting_on,
    roof_over,
    sites,
    tidy,
)
from voice.games.toi_aider_moi.rules.lexicon import (
    ABOVE,
    BEHIND,
    BELOW,
    BETWEEN,
    FLAT,
    FRONT,
    GREEN,
    INSIDE,
    LEFT,
    RED,
    RIGHT,
    SIDES,
    SQUARE,
    STAND,
    TURN,
)
from voice.games.toi_aider_moi.rules.roles import Run, Step

LONGEST_RUN = 5  # sounds; more are hard to keep in mind

_Way = tuple[tuple[str, ...], tuple[Block, ...]]  # places, and their landmarks


def plan(
    card: Construction, actions: Sequence[str], upright: Sequence[str] = ()
) -> tuple[Step, ...]:
    """The shortest telling found from either end of the construction, in these actions alone."""
    planner = _Planner(card, actions, upright)
    ground = [block for (_, row), block in sorted(sites(card).items()) if row == main_row(card)]
    tellings = [
        telling
        for first in dict.fromkeys([ground[0], ground[-1]])
        if (telling := planner.tell_from(first))
    ]
    if not tellings:
        raise ValueError("This construction cannot be told with these actions.")
    return min(tellings, key=lambda steps: sum(len(run) for step in steps for run in step.runs))


class _Planner:
    def __init__(self, card: Construction, actions: Sequence[str], upright: Sequence[str]) -> None:
        self._card, self._actions, self._upright = card, set(actions), upright
        self._sites, self._main_row = sites(card), main_row(card)
        self._dead_ends: set[frozenset[Block]] = set()
        # Blocks that go in after their neighbours, as "inside" or "between the two".
        self.fillers = {block: way for block in card if (way := self._filling(block))}

    def _filling(self, block: Block) -> _Way | None:
        card = self._card
        if roof := roof_over(card, block):
            return ((INSIDE,), (roof,)) if INSIDE in self._actions else None
        row = [b for (_, at), b in sorted(self._sites.items()) if at == self._main_row]
        if len(row) == 3 and row[1] == block and not bridges(card):
            close = card[row[2]].column - card[row[0]].column == 2
            if close and row[0].shape == row[2].shape and BETWEEN in self._actions:
                return (BETWEEN,), (row[0], row[2])
        return None

    def tell_from(self, first: Block) -> tuple[Step, ...] | None:
        card, riders = self._card, resting_on(self._card, first)
        # For variety, a lone tower's square base slides in below: one flat block is easy to lift.
        lone_tower = len(self._sites) == 1 and len(riders) == 1
        if BELOW in self._actions and lone_tower and first.shape == SQUARE:
            upper = riders[0]
            if not (card[first].standing or card[upper].standing or card[upper].end):
                start = self._step({}, self._order(upper, ((), ())), ())
                below = self._order(first, ((BELOW,), (upper,)))
                second = self._step(start.built, below, ())
                return self._go_on((start, second))
        return self._go_on((self._step({}, self._order(first, ((), ())), ()),))

    def _go_on(self, steps: tuple[Step, ...]) -> tuple[Step, ...] | None:
        built = steps[-1].built
        if len(built) == len(self._card):
            return steps
        if frozenset(built) in self._dead_ends:
            return None
        options = [
            (order, () if self._goes_without_saying(built, order) else order.landmarks)
            for block in self._card
            if block not in built
            for way in self._ways(built, block)
            if self._actions.issuperset(way[0]) and all(landmark in built for landmark in way[1])
            for order in [self._order(block, way)]
        ]
        # Fewest names first; then finish a tower before starting the next.
        options.sort(key=lambda o: (len(o[1]), ABOVE not in o[0].places, INSIDE not in o[0].places))
        for order, named in options:
            try:
                step = self._step(built, order, named)
            except Puzzle:
                continue
            on_course = step.built == tidy({block: self._card[block] for block in step.built})
            if on_course and (telling := self._go_on((*steps, step))):
                return telling
        self._dead_ends.add(frozenset(built))
        return None

    def _ways(self, built: Construction, block: Block) -> Iterator[_Way]:
        piece = self._card[block]
        if block in self.fillers:
            yield self.fillers[block]
        elif len(piece.on) == 2:
            yield (ABOVE, BETWEEN), piece.on
        elif piece.end:
            ends = (FRONT, BEHIND) if self._card[piece.on[0]].turned else (LEFT, RIGHT)
            yield (ABOVE, ends[piece.end > 0]), piece.on
        elif piece.on:
            yield (ABOVE,), piece.on
        else:
            for place, (dx, dy) in SIDES.items():
                neighbour = self._sites.get((piece.column - dx, piece.row - dy))
                if dx and neighbour in self.fillers and neighbour not in built:
                    neighbour = self._sites.get((piece.column - 2 * dx, piece.row))
                # Off the main row, only "in front" and "behind" line a block up with its column.
                if neighbour and (dy or piece.row == self._main_row):
                    yield (place,), (neighbour,)

    def _goes_without_saying(self, built: Construction, order: Instruction) -> bool:
        """Whether anyone who goes by the last block would pick the right landmark."""
        last, landmarks = list(built)[-1], order.landmarks
        if INSIDE in order.places:
            return len(bridges(built)) == 1 or last == landmarks[0]
        if BETWEEN in order.places:
            tops = [block for block in built if not resting_on(built, block)][-2:]
            if ABOVE in order.places:
                return set(tops) == set(landmarks)
            return {feet(built, top)[0] for top in tops} == set(landmarks)
        if ABOVE in order.places:
            on_other_end = len(order.places) == 2 and built[last].on == landmarks
            return last == landmarks[0] or (on_other_end and last.shape != landmarks[0].shape)
        tower = beneath(built, last)
        return feet(built, last) == list(landmarks) and not any(built[b].end for b in tower)

    def _order(self, block: Block, way: _Way) -> Instruction:
        piece = self._card[block]
        return Instruction(block, piece.standing, int(piece.turned), *way)

    def _step(self, built: Construction, order: Instruction, named: tuple[Block, ...]) -> Step:
        short = order._replace(landmarks=named)
        # Expert has nine blocks and two minutes, so "lie flat" is kept for fixes.
        runs = self._runs(short, brief=RED in self._actions and bool(built))
        upright = order.block.shape in self._upright
        return Step(order.block, runs, self._runs(order), carry_out(built, short), upright)

    def _name(self, block: Block) -> Run:
        return tuple(block) if GREEN in self._actions else (block.shape,)

    def _runs(self, order: Instruction, brief: bool = False) -> tuple[Run, ...]:
        name = self._name(order.block)
        upright = order.block.shape in self._upright
        pose = (STAND if order.standing != upright else FLAT, *[TURN] * order.turns)
        landmarks = tuple(action for block in order.landmarks for action in self._name(block))
        where = (*order.places, *landmarks)
        # Flat goes without saying when that saves a breath, or before its sound is known.
        brief |= FLAT not in self._actions or len(name + where) == LONGEST_RUN
        if (pose == (FLAT,) and brief and not upright) or pose[0] not in self._actions:
            pose = ()
        if len(name + pose + where) <= LONGEST_RUN:
            return (name + pose + where,)
        if len(where) <= LONGEST_RUN:
            return name + pose, where
        return name + pose + order.places, landmarks
