"""Answers the builders' questions, such as "round block on top, lying flat?"."""

from collections.abc import Sequence

from voice.games.toi_aider_moi.minds.parsing import Item, Name, itemise
from voice.games.toi_aider_moi.rules.blocks import (
    Block,
    Construction,
    bridges,
    is_between,
    resting_on,
    roof_over,
    shows_a_turn,
    sites,
)
from voice.games.toi_aider_moi.rules.lexicon import (
    ABOVE,
    BELOW,
    BETWEEN,
    FLAT,
    INSIDE,
    PLACES,
    SIDES,
    STAND,
    TURN,
)
from voice.games.toi_aider_moi.rules.physics import lay_out
from voice.games.toi_aider_moi.rules.roles import Step, Verdict

# Details that people ask about, for which there is no action card.
ON_TABLE, UNTURNED, BRIDGE, BESIDE, NOT = "on the table", "unturned", "bridge", "beside", "not"
_OTHER_POSE: dict[Item, Item] = {FLAT: STAND, STAND: FLAT}
_TAKES_LANDMARKS = (*PLACES, BRIDGE, BESIDE)


def check(steps: Sequence[Step], at: int, details: Sequence[str]) -> Verdict | None:
    """Judges the details against what has been told up to step `at`. None: nothing was asked."""
    claims = _claims(itemise(details))
    if not claims:
        return None
    built = steps[at].built
    told = [step.block for step in steps[: at + 1]]
    about = at
    for name, parts in claims:
        # "Is it flat?" is about the latest block, and so is "the square", if that is one.
        # Where one is placed, though, it may be any block of that name.
        placed = name and not set(parts).isdisjoint((*_TAKES_LANDMARKS, ON_TABLE))
        blocks = (name.among(told) if name else told)[0 if placed else -1 :]
        if not blocks or (len(claims) == 1 and not parts and blocks != told[-1:]):
            return Verdict(False, at)  # "is that the plank?" is about this step
        fitting = [it for it in blocks if _fits(built, steps[told.index(it)], parts)]
        about = told.index((fitting or blocks)[-1])
        if not fitting:
            return Verdict(False, about)
    return Verdict(True, about)


def _fits(built: Construction, step: Step, parts: Sequence[Item]) -> bool:
    parts = [_OTHER_POSE.get(part, part) for part in parts] if step.upright else parts
    return _holds(built, step.block, parts, {action for run in step.runs for action in run})


def _claims(items: Sequence[Item]) -> list[tuple[Name | None, list[Item]]]:
    """Each block that is asked about, with what is said of it. Names in there are landmarks."""
    claims: list[tuple[Name | None, list[Item]]] = [(None, [])]
    for at, item in enumerate(items):
        name, parts = claims[-1]
        second_of_two = len(parts) > 1 and parts[-2] in (BETWEEN, BRIDGE)
        ahead = items[at + 1] if at + 1 < len(items) else None
        # In "square at the bottom, round on top", the round block is no landmark.
        starts_claim = name is not None and ahead in _TAKES_LANDMARKS and not second_of_two
        led = bool(parts) and (parts[-1] in _TAKES_LANDMARKS or second_of_two)
        if not isinstance(item, Name) or (led and not starts_claim):
            parts.append(item)
        elif name is None:
            claims[-1] = (item, parts)
        else:
            claims.append((item, []))
    return [(name, parts) for name, parts in claims if name or set(parts) - {NOT}]


def _holds(built: Construction, block: Block, parts: Sequence[Item], said: set[str]) -> bool:
    others = [other for other in built if other != block]
    names = [part for part in parts if isinstance(part, Name)]
    if not all(name.among(others) for name in names):
        return False
    landmarks = [name.among(others) for name in names]
    for at, part in enumerate(parts):
        if isinstance(part, str) and part != NOT:
            denied = at > 0 and parts[at - 1] == NOT
            if _is_true(built, block, part, landmarks, said) == denied:
                return False
    return True


def _is_true(
    built: Construction, block: Block, detail: str, landmarks: list[list[Block]], said: set[str]
) -> bool:
    """Each of `landmarks` lists the blocks that a name may mean."""
    piece = built[block]

    def all_among(blocks: Sequence[Block | None]) -> bool:
        return any(blocks) and all(set(meant) & set(blocks) for meant in landmarks)

    if detail in (FLAT, STAND):
        return piece.standing == (detail == STAND)
    if detail in (TURN, UNTURNED):
        return piece.turned == (detail == TURN) or not shows_a_turn(block, piece.standing)
    if detail == ON_TABLE:
        return not piece.on
    if detail == ABOVE:
        return all_among(piece.on)
    if detail == BELOW:
        return all_among([*resting_on(built, block), roof_over(built, block)])
    if detail == INSIDE:
        return roof_over(built, block) is not None
    if detail == BRIDGE:
        near = [*piece.on, *resting_on(built, block), roof_over(built, block)]
        if block in bridges(built):
            return all_among(piece.on)
        return any(bridge in near for bridge in bridges(built))
    ground = list(sites(built).values())
    if detail == BETWEEN:
        if block in bridges(built):
            return all_among(piece.on)
        pairs = [(a, b) for a in built for b in built if block not in (a, b) and a != b]
        middle_of_shelf = len(piece.on) == 1 and not piece.end and not landmarks
        return any(is_between(built, block, *pair) and all_among(pair) for pair in pairs) or (
            middle_of_shelf and ABOVE in said
        )
    if detail == BESIDE:
        near = [
            other
            for other in ground
            if abs(built[other].column - piece.column) + abs(built[other].row - piece.row) == 1
        ]
        return not piece.on and all_among(near)
    dx, dy = SIDES[detail]
    along = {each: box.x * dx + box.y * dy for each, box in lay_out(built).items()}
    passed = [other for other in built if along[other] < along[block] - 0.5]
    if landmarks:
        return all_among(passed)
    return detail in said or (bool(passed) and along[block] >= max(along.values()) - 0.5)
