"""Works out which sound was taken for which, from what was built."""

from collections.abc import Collection, Sequence
from itertools import chain
from typing import NamedTuple

from voice.games.toi_aider_moi.rules.blocks import Block, Construction, bottom_up, resting_on
from voice.games.toi_aider_moi.rules.lexicon import (
    ABOVE,
    BELOW,
    COLOURS,
    FLAT,
    PLACES,
    SHAPES,
    STAND,
    TURN,
)
from voice.games.toi_aider_moi.rules.roles import Step


class MixUp(NamedTuple):
    meant: str  # the action that the card needed
    taken: str | None = None  # the one that was done in its place


def in_building(steps: Sequence[Step], built: Construction, said: Collection[str]) -> MixUp | None:
    """The first slip of an architect, who `said` these actions. None if nothing was built."""
    card, needed = steps[-1].built, set(chain.from_iterable(map(actions_in, steps)))
    unsaid = [place for place in PLACES if place in needed and place not in said]
    stray = [place for place in PLACES if place in said and place not in needed]
    misplaced = any(piece.on != card.get(block, piece).on for block, piece in built.items())
    if unsaid and stray and misplaced:
        return MixUp(unsaid[0], stray[0])
    for step in steps if built else ():
        block, wanted, piece = step.block, card[step.block], built.get(step.block)
        if piece is None or piece.on != wanted.on:
            rivals = [it for it in built if built[it].on == wanted.on and card.get(it) != built[it]]
            if rivals:
                return _for_another(block, rivals[0])
            return MixUp(_places(step)[0] if piece and _places(step) else block.shape)
        if piece.standing != wanted.standing:
            return _pose(wanted.standing != step.upright)
        if piece.turned != wanted.turned:
            return MixUp(TURN)
    moved = (step for step in steps if built.get(step.block) != card[step.block] and built)
    return next((MixUp(place) for step in moved for place in _places(step)), None)


def in_report(steps: Sequence[Step], details: Sequence[str]) -> MixUp | None:
    """From what builders say of one block: "our round one is standing up"."""
    card, step = steps[-1].built, step_named(steps, details)
    said = [it for at, it in enumerate(details) if "not" not in details[max(at - 1, 0) : at]]
    denied = [it for it in details if it not in said]
    poses = [it == STAND for it in said if it in (FLAT, STAND)]
    poses += [it == FLAT for it in denied if it in (FLAT, STAND)]
    if step is None:
        return _pose(not poses[0]) if poses else MixUp(TURN) if TURN in details else None
    block, piece = step.block, card[step.block]
    if (rightful := _rightful(steps, said)) and block not in rightful:
        slid = any(BELOW in actions_in(it) for it in steps if it.block in (block, *rightful))
        return MixUp(BELOW, ABOVE) if slid else _for_another(rightful[0], block)
    if poses and poses[0] != (piece.standing != step.upright):
        return _pose(not poses[0])
    if (TURN in said) != piece.turned and (TURN in details or "unturned" in details):
        return MixUp(TURN)
    places = [it for it in said if it in PLACES]
    if places and not rightful and _places(step) and places[0] not in _places(step):
        return MixUp(_places(step)[-1], places[0])
    return None


def step_named(steps: Sequence[Step], details: Sequence[str]) -> Step | None:
    """The step of the first block that is named."""
    at = next((at for at, detail in enumerate(details) if detail in SHAPES), None)
    if at is None:
        return None
    colours = set(details[max(at - 1, 0) : at]) & set(COLOURS)
    alike = (step for step in reversed(steps) if step.block.shape == details[at])
    return next((step for step in alike if colours <= {step.block.colour}), None)


def actions_in(step: Step) -> list[str]:
    return list(dict.fromkeys(chain(*step.in_full)))


def _rightful(steps: Sequence[Step], said: Sequence[str]) -> list[Block]:
    """The blocks that the card has where they say that theirs is."""
    card = steps[-1].built
    if "on the table" in said:
        return [block for block in card if not card[block].on]
    if ABOVE not in said:
        return []
    if landmark := step_named(steps, said[said.index(ABOVE) :]):
        return resting_on(card, landmark.block)
    return [block for block in bottom_up(card)[::-1] if not resting_on(card, block)]


def _places(step: Step) -> list[str]:
    return [action for action in actions_in(step) if action in PLACES]


def _pose(standing: bool) -> MixUp:
    return MixUp(STAND, FLAT) if standing else MixUp(FLAT, STAND)


def _for_another(meant: Block, taken: Block) -> MixUp:
    if meant.shape == taken.shape:
        return MixUp(meant.colour, taken.colour)
    return MixUp(meant.shape, taken.shape)
