"""A round in which a player holds the card, and may choose it."""

from collections.abc import Sequence

from voice.errors import UserError
from voice.games.toi_aider_moi.rules import intents as said
from voice.games.toi_aider_moi.rules import questions
from voice.games.toi_aider_moi.rules.dealing import invent_card, swap_card
from voice.games.toi_aider_moi.rules.deck import PER_LEVEL, Card, level_of
from voice.games.toi_aider_moi.rules.lexicon import LEVELS, levels_up_to
from voice.games.toi_aider_moi.rules.round import Round
from voice.protocol.actions import (
    Action,
    Hush,
    Peek,
)
from voice.protocol.intents import Intent
from voice.protocol.moves import Move, around


class HeldRound(Round):
    def moves(self) -> Sequence[Move]:
        state, level = self._state, self._state.setup.level
        waiting, building = self.phase == "waiting", self.phase == "building"
        has_a_choice = not (state.in_teams or state.from_a_model)
        choosing = has_a_choice and (waiting or self._role == "builder")
        return (
            *super().moves(),
            *around([Move(said.Bati, self._called, building)], self._in_time),
            Move(said.Claim, lambda _: [state.say("shout_now")], waiting),
            Move(said.Claim, lambda _: [state.say("call_it")], building),
            Move(said.ChooseCard, self._choose, choosing),
            # A bare number only now: in play, it is more likely a misheard sound.
            Move(said.CardNumber, self._choose, choosing and waiting, offer="offer_number"),
            Move(said.OtherCard, lambda _: self._swap(None), choosing),
            Move(said.InventCard, lambda _: self._swap(invent_card(state, level)), choosing),
        )

    def _called(self, call: Intent) -> list[Action]:
        raise NotImplementedError

    def _hand_out(self, chosen: bool = False) -> list[Action]:
        state, card = self._state, self._state.cards[0]
        actions: list[Action] = [Peek(None), *questions.hand_out(state)]
        if state.round > 1 and self._role == "referee" and not (state.architect(0) or chosen):
            actions.insert(0, state.say("new_architects" if state.in_teams else "new_architect"))
        if state.from_a_model:
            key = "build_tower" if state.setup.level == LEVELS[0] else "build_anything"
            return [*actions, state.say(key if state.round == 1 else "build_another")]
        named = chosen or (state.setup.card is not None and state.round == 1)
        unprinted = not card.name
        if self._role == "builder" and (unprinted or not (named or state.setup.intro)):
            return [*actions, *questions.describe(state, card, "aside")]
        if unprinted:
            return [*actions, state.say("peek_for_it")]
        if state.round == 1 and state.setup.intro and not named:
            actions.append(state.say(f"no_printer_{self._role}"))
        return actions

    def _choose(self, choice: said.ChooseCard) -> list[Action]:
        state, levels = self._state, levels_up_to(self._state.setup.level)
        try:
            allowed = level_of(choice.number) in levels
        except UserError:
            allowed = False
        if not allowed:
            return [state.say("no_such_card", "aside", last=PER_LEVEL * len(levels))]
        return self._swap(state.find_card(choice.number))

    def _swap(self, card: Card | None) -> list[Action]:
        swap_card(self._state, card)
        self._card = self._state.cards[0]
        prompt = [self._state.say("shout")] if self.phase == "waiting" else []
        return [Hush(), *self._hand_out(chosen=True), *prompt]
