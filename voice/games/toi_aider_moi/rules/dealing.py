"""Whether a game can be dealt, and which card comes next."""

from collections.abc import Sequence

from voice.errors import UserError
from voice.games.toi_aider_moi.rules.deck import (
    TALL,
    Card,
    as_used,
    generated_numbers,
    level_of,
    spares_on,
)
from voice.games.toi_aider_moi.rules.lexicon import LEVELS, levels_up_to
from voice.games.toi_aider_moi.rules.physics import is_steady
from voice.games.toi_aider_moi.rules.state import State
from voice.games.toi_aider_moi.rules.timing import MAX_ROUND_S
from voice.protocol.setup import Setup

_TRIES = 12  # at a card that differs from the recent ones


def refuse_impossible(setup: Setup) -> None:
    for what, value, known in (
        ("mode", setup.mode, ("clock", "teams")),
        ("role for the host", setup.host, ("architect", "builder", "referee")),
        ("level", setup.level, LEVELS),
    ):
        if value not in known:
            raise UserError(f"Toi Aider Moi has no {what} {value!r}. Choose {', '.join(known)}.")
    if setup.card is not None and (level := level_of(setup.card)) not in levels_up_to(setup.level):
        raise UserError(f"Card {setup.card} needs the {level} level, not {setup.level}.")
    if setup.round_seconds is not None and not 0 < setup.round_seconds <= MAX_ROUND_S:
        raise UserError("A round must last more than no time, and at most a day.")
    if setup.mode != "teams":
        return
    if setup.host == "builder":
        raise UserError("In teams, the host can be the referee or both architects, not a builder.")
    if setup.practice:
        raise UserError("Practice is for everyone together, not for teams.")
    if setup.teams and len({team.name.casefold() for team in setup.teams}) != 2:
        raise UserError("Toi Aider Moi needs exactly two teams, with different names.")
    needed = 4 if setup.host == "referee" else 2
    if 0 < len(setup.players) < needed:
        raise UserError(f"Teams need at least {needed} players. Try playing against the clock.")


def deal(state: State) -> None:
    """A round's cards, unless those on the table will do. Two teams get the same level."""
    asked = state.setup.card if state.round == 0 or (state.cards and state.round == 1) else None
    if state.cards and all(state.stands(card) or card.number == asked for card in state.cards):
        return
    state.round += not state.cards
    levels = levels_up_to(state.setup.level)
    # Whoever has just moved up wants a card that shows it.
    moved_up = state.round == 1 and set(state.record.streak) & set(levels) == set(levels[:-1])
    own = moved_up or state.rung or state.from_a_model
    first = state.find_card(asked) if asked else _draw(state, levels[-1:] if own else levels)
    state.cards = ()
    _take(state, first)
    if state.in_teams:
        _take(state, _draw(state, (first.level,)))


def withdraw_cards(state: State) -> None:
    """Cards that nobody has begun are dealt afresh, for the same round."""
    state.round -= bool(state.cards)
    state.cards = ()


def swap_card(state: State, card: Card | None) -> None:
    """None draws another."""
    card = card or _draw(state, levels_up_to(state.setup.level))
    state.cards = ()
    _take(state, card)


def invent_card(state: State, level: str) -> Card:
    numbers: Sequence[int] = generated_numbers(level, steady=state.toys.makeshift)
    if _spares(state):
        numbers = [number for number in TALL if spares_on(number) == _spares(state)]
    fresh = [number for number in numbers if number not in state.played[-500:]]
    # Three things make few towers, so two numbers may well be the same one.
    for _ in range(_TRIES):
        card = state.find_card(state.card_rng.choice(fresh or numbers))
        if card.construction not in state.recent:
            break
    return card


def _spares(state: State) -> int:
    has_them = state.record.spares or state.setup.host == "builder"
    easy = state.setup.level == LEVELS[0] and not state.from_a_model
    return (state.rung + 1) // 2 if has_them and easy else 0


def _take(state: State, card: Card) -> None:
    state.cards += (card,)
    state.recent.append(card.construction)
    if not state.from_a_model:  # the card then only stands for the architect's own
        state.played.append(card.number)


def _draw(state: State, levels: Sequence[str]) -> Card:
    if _spares(state):
        return invent_card(state, levels[-1])
    pile = [card for card in state.box.designed if card.level in levels and state.stands(card)]
    state.card_rng.shuffle(pile)
    if state.record.kit != "blocks" and state.setup.host != "builder":
        # Nobody has said that these are real blocks.
        pile.sort(key=lambda card: not is_steady(card.construction))
    spent = [*state.setup.used, *map(as_used, state.played)]
    last_use = {name: at for at, name in enumerate(spent)}
    card = min(pile, key=lambda it: last_use.get(as_used(it.number), -1), default=None)
    # Few printed cards stand with things from the kitchen, and hardly any of the harder ones.
    if card is None or (state.toys.makeshift and as_used(card.number) in last_use):
        return invent_card(state, levels[-1])
    # People hold printed cards, so theirs come round again; the host can make up new ones.
    if as_used(card.number) in last_use and state.setup.host == "architect":
        return invent_card(state, state.card_rng.choice(levels))
    return card
