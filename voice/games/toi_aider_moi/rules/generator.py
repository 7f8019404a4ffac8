"""More constructions than the thirty, grown one block at a time."""

from collections.abc import Callable, Iterator, Sequence
from itertools import permutations
from random import Random

from voice.games.toi_aider_moi.rules.blocks import (
    Block,
    Construction,
    Piece,
    blocks_in,
    by_height,
    feet,
    is_shelf,
    main_row,
    resting_on,
    roof_over,
    sites,
    tidy,
)
from voice.games.toi_aider_moi.rules.lexicon import RECTANGULAR, actions_of, colours_in
from voice.games.toi_aider_moi.rules.physics import CARD_TILT, THICKNESS, fault, lay_out

MAX_HEIGHT, MAX_WIDTH = 10, 14  # in block thicknesses
MAX_POSES = 5  # blocks stood up, plus blocks turned: each costs a sound, and Expert time is short


def generate(
    level: str,
    rng: Random,
    holds: Callable[[Construction], bool] = lambda built: True,
    spares: Sequence[Block] = (),
) -> Construction:
    """A construction of all the level's blocks, which stands at every stage of its growth.

    `holds` tells whether the family's things can make it. `spares` make an Easy tower taller.
    """
    while True:
        blocks = [*blocks_in(colours_in(actions_of(level))), *spares]
        rng.shuffle(blocks)
        built = _start(blocks, level, rng)
        if not holds(built):
            continue
        for block in blocks:
            if block not in built:
                grown = (tidy({**built, block: p}) for p in _options(built, block, level, rng))
                built = next((it for it in grown if holds(it) and _sound(it, level)), built)
        if len(built) == len(blocks):
            return by_height(built) if spares else built


def _start(blocks: list[Block], level: str, rng: Random) -> Construction:
    """Chance seldom makes a bridge, so half of the larger constructions begin as one."""
    if level == "easy" or rng.random() < 0.5:
        return tidy({blocks[0]: Piece(rng.random() < 0.4, rng.random() < 0.3)})
    roof = next(block for block in blocks if block.shape == RECTANGULAR)
    legs = next(p for p in permutations(blocks, 2) if p[0].shape == p[1].shape and roof not in p)
    leg = Piece(standing=True, turned=rng.random() < 0.5)
    built = {legs[0]: leg, legs[1]: leg._replace(column=2), roof: Piece(on=legs)}
    if level == "expert":
        small = next(b for b in blocks if b not in built and b.shape != RECTANGULAR)
        built[small] = Piece(column=1)
    return tidy(built) if _sound(tidy(built), level) else _start(blocks, level, rng)


def _options(built: Construction, block: Block, level: str, rng: Random) -> Iterator[Piece]:
    places = [Piece(on=(lower,)) for lower in built if not resting_on(built, lower)]
    if level != "easy":
        places += [
            Piece(on=(shelf,), end=end)
            for shelf in built
            if is_shelf(built, shelf) and not built[shelf].turned
            for end in (-1, 1)
        ]
        taken = sites(built)
        main = _first_row(built)
        columns = [column for column, row in taken if row == main]
        free = [(min(columns) - 1, main), (max(columns) + 1, main)]
        if level == "expert":
            free += [(column, main + side) for column in columns for side in (-1, 1)]
        places += [Piece(column=c, row=r) for c, r in free if (c, r) not in taken]
    rng.shuffle(places)
    for place in places:
        yield place._replace(standing=rng.random() < 0.5, turned=rng.random() < 0.2)


def _first_row(built: Construction) -> int:
    return built[feet(built, next(iter(built)))[0]].row


def _sound(built: Construction, level: str) -> bool:
    """It stands, fits on a card, and hides none of its blocks from the front."""
    if fault(built, CARD_TILT):
        return False
    if sum(piece.standing + piece.turned for piece in built.values()) > MAX_POSES:
        return False
    if level != "expert" and any(roof_over(built, block) for block in built):
        return False
    boxes, main = lay_out(built), _first_row(built)
    left = min(box.x - box.width / 2 for box in boxes.values())
    if max(box.x + box.width / 2 for box in boxes.values()) - left > MAX_WIDTH:
        return False
    if main != main_row(built) and len(built) > 4:
        return False
    rows = {block: built[feet(built, block)[0]].row for block in built}
    if sum(row < main for row in rows.values()) > 1:
        return False
    for block, box in boxes.items():
        tall = built[block].standing and block.shape == RECTANGULAR
        low_roof = is_shelf(built, block) and box.z == THICKNESS and level != "easy"
        if box.top > MAX_HEIGHT or low_roof:
            return False
        if (rows[block] < main and tall) or (rows[block] > main and not (tall or box.z)):
            return False
    return True
