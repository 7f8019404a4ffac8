"""Cuts a run of actions into instructions, in whatever order a person says their parts."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from voice.games.toi_aider_moi.rules.blocks import Block, Construction
from voice.games.toi_aider_moi.rules.lexicon import (
    ABOVE,
    BEHIND,
    BELOW,
    BETWEEN,
    COLOURS,
    FLAT,
    FRONT,
    INSIDE,
    LEFT,
    PLACES,
    RECTANGULAR,
    RIGHT,
    SHAPES,
    SIDES,
    STAND,
    TURN,
)

OPPOSITE = {ABOVE: BELOW, BELOW: ABOVE, LEFT: RIGHT, RIGHT: LEFT, FRONT: BEHIND, BEHIND: FRONT}


class Name(NamedTuple):
    """A block as it was named, which may be by halves."""

    colour: str | None = None
    shape: str | None = None

    def among(self, blocks: Sequence[Block]) -> list[Block]:
        return [
            b for b in blocks if self.colour in (None, b.colour) and self.shape in (None, b.shape)
        ]


Item = Name | str


@dataclass
class Draft:
    """The parts of one instruction."""

    name: Name | None = None
    poses: list[str] = field(default_factory=list)
    turns: int = 0
    places: list[str] = field(default_factory=list)
    landmarks: list[Name] = field(default_factory=list)


def itemise(actions: Sequence[str]) -> list[Item]:
    """Joins colours to shapes: "green square", "square green" and "square, stand up, green"."""
    items: list[Item] = []
    for index, action in enumerate(actions):
        if action not in COLOURS and action not in SHAPES:
            items.append(action)
            continue
        half, others = (0, SHAPES) if action in COLOURS else (1, COLOURS)
        pairs_on = index + 1 < len(actions) and actions[index + 1] in others
        for at in reversed(range(len(items))):
            earlier = items[at]
            adjacent = at == len(items) - 1
            if isinstance(earlier, Name) and earlier[half] is None and (adjacent or not pairs_on):
                items[at] = earlier._replace(**{Name._fields[half]: action})
                break
        else:
            items.append(Name(action, None) if half == 0 else Name(None, action))
    return items


def go_together(one: str, other: str) -> bool:
    pair = {one, other}
    if ABOVE in pair:
        return not pair & {BELOW, INSIDE}
    return pair <= {INSIDE, BETWEEN, BELOW} or (pair <= set(SIDES) and OPPOSITE[one] != other)


def _before_next_name(items: Sequence[Item]) -> list[Item]:
    ends = [at for at, item in enumerate(items) if isinstance(item, Name)]
    return list(items[: ends[0]] if ends else items)


def first_draft(
    items: Sequence[Item], built: Construction, spare: Sequence[Block], in_hand: Block | None
) -> tuple[Draft, list[Item]]:
    """One instruction, and what is left of the run. `in_hand` is a block that awaits a place."""
    draft = Draft()
    for at, item in enumerate(items):
        rest = list(items[at + 1 :])
        more_names = any(isinstance(later, Name) for later in rest)
        if not isinstance(item, Name):
            if draft.name and more_names and _clashes(draft, item):
                return draft, [item, *rest]
            if item == TURN:
                draft.turns += 1
            elif item not in (said := draft.places if item in PLACES else draft.poses):
                said.append(item)
            continue

        follows_place = at > 0 and items[at - 1] in PLACES
        own_place = any(later in PLACES for later in _before_next_name(rest))
        is_up, is_spare = bool(item.among(list(built))), bool(item.among(spare))
        if is_up and not is_spare and _names_second_leg(draft, items[at - 1], rest):
            draft.places.append(BETWEEN)
        has_room = len(draft.landmarks) < (2 if BETWEEN in draft.places else 1)
        if draft.name is None:
            led = follows_place or bool(draft.landmarks)
            if is_up and led and has_room and (in_hand or not is_spare):
                draft.landmarks.append(item)
            else:
                draft.name = item
        elif item == draft.name and not draft.places:
            continue  # said twice for luck
        elif (
            has_room and (is_up or item == draft.name) and _is_landmark(draft, is_spare, own_place)
        ):
            draft.landmarks.append(item)
        elif follows_place and not own_place and not (built and draft.name.among(spare)):
            # "Square above round", with no round block yet: it goes below the square.
            turned_round = [OPPOSITE[place] for place in draft.places if place in OPPOSITE]
            draft.places = []
            return draft, [item, *turned_round, *rest]
        else:
            return draft, [item, *rest]
    return draft, []


def _names_second_leg(draft: Draft, previous: Item, rest: Sequence[Item]) -> bool:
    """A rectangular block "above" two blocks is a bridge."""
    long = draft.name is not None and draft.name.shape == RECTANGULAR
    after_first = draft.landmarks == [previous] and not _before_next_name(rest)
    return long and draft.places == [ABOVE] and after_first


def _is_landmark(draft: Draft, is_spare: bool, own_place: bool) -> bool:
    if draft.places:
        return not (is_spare and own_place)
    return own_place and not is_spare and not draft.poses


def _clashes(draft: Draft, action: str) -> bool:
    if action in (FLAT, STAND):
        return bool(draft.poses)
    return action in PLACES and any(p == action or not go_together(p, action) for p in draft.places)
