"""What is kept of a game that is broken off."""

from typing import Literal

from pydantic import PositiveInt, ValidationError

from voice.data import Schema
from voice.errors import UserError
from voice.games.toi_aider_moi.rules.deck import Box, Card
from voice.games.toi_aider_moi.rules.lexicon import actions_of, levels_up_to
from voice.games.toi_aider_moi.rules.record import is_lexicon
from voice.games.toi_aider_moi.rules.toy_box import ToyBox
from voice.protocol.setup import Setup, Snapshot

CARDS_TO_WIN = 5


class Saved(Schema):
    version: Literal[1]
    lexicon: dict[str, str]
    round: int
    cards: tuple[int, ...]  # on the table; none between rounds
    played: tuple[int, ...]
    score: tuple[int, int]
    rung: int = 0  # of practice, which the record now follows
    goal: PositiveInt = CARDS_TO_WIN


def read_saved(
    snapshot: Snapshot, setup: Setup, box: Box, toys: ToyBox
) -> tuple[Saved, list[Card]]:
    """With the cards on the table."""
    problem = UserError("The saved game of Toi Aider Moi cannot be resumed by this version.")
    try:
        saved = Saved.model_validate(snapshot)
        cards = [box.find_card(number, toys) for number in saved.cards]
    except (ValidationError, UserError) as error:
        raise problem from error
    if (
        set(saved.lexicon) != set(actions_of(setup.level))
        or not is_lexicon(saved.lexicon)
        or len(cards) not in (0, 2 if setup.mode == "teams" else 1)
        or any(card.level not in levels_up_to(setup.level) for card in cards)
        or min(saved.round, *saved.score) < 0
    ):
        raise problem
    return saved, cards
