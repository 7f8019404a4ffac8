"""Two teams race for cards. The one that loses a card may ask for new sounds."""

from collections.abc import Sequence

from voice.games.toi_aider_moi.rules import intents as said
from voice.games.toi_aider_moi.rules import questions
from voice.games.toi_aider_moi.rules.activities import DUE, SIGNAL, STOP
from voice.games.toi_aider_moi.rules.game import GOALS, ONWARD, ToiAiderMoi
from voice.games.toi_aider_moi.rules.round import Round
from voice.games.toi_aider_moi.rules.timing import REDEAL_WAIT_S
from voice.protocol.actions import Action, End, Hush, Peek, Show, Signal, StopTimer
from voice.protocol.common import No, Yes
from voice.protocol.events import Event
from voice.protocol.moves import Move, play

MOST_CARDS = 20


class Match(ToiAiderMoi):
    _help_key = "help_redeal"
    _awarded: int | None = None  # the team with the last card, until the next begins

    def _answers(self) -> Sequence[Move]:
        return (
            Move(Yes, lambda _: [STOP, *self._redeal()]),
            Move(ONWARD | No | said.Next, lambda _: [STOP, *self._deal()]),
            # Players who are already at the next card have answered by playing on.
            Move(said.Bati, lambda it: [STOP, *self._deal(), *play(self._own_moves(), it)]),
        )

    def _score_moves(self) -> Sequence[Move]:
        return (
            Move(GOALS, self._shorten),
            Move(said.Misawarded, self._award_again, self._awarded is not None),
        )

    def _react(self, event: Event) -> list[Action]:
        unanswered = event == DUE and not self._under_way
        return [STOP, *self._deal()] if unanswered else super()._react(event)

    def _round_off(self, actions: list[Action]) -> list[Action]:
        if actions and not self._between_cards:
            self._awarded = None
        return super()._round_off(actions)

    def _settle(self, played: Round) -> list[Action]:
        self._state.cards, self._round = (), None
        return self._deal() if played.winner is None else self._award(played.winner)

    def _award(self, winner: int) -> list[Action]:
        state = self._state
        state.score[winner] += 1
        self._awarded = winner
        if state.score[winner] >= state.goal:
            return self._champions(winner)
        self._activities, self._round = [], None
        offer = state.say("offer_redeal", team=state.teams[1 - winner].name)
        wait = [] if state.setup.intro else [Signal(SIGNAL, REDEAL_WAIT_S)]
        return [questions.score(state), offer, *wait]

    def _award_again(self, claim: said.Misawarded) -> list[Action]:
        """The host cannot tell voices apart, so a card may have gone to the wrong team."""
        state, was = self._state, self._awarded
        assert was is not None
        team = 1 - was if claim.to_the_other else state.team_in(claim)
        if team == was:
            return [questions.score(state, "aside")]
        state.score[was] -= 1
        self._awarded = None
        if team is None:
            return [
                Hush(),
                STOP,
                state.say("card_taken_back"),
                questions.score(state),
                *self._deal(),
            ]
        moved = state.say("card_moved", team=state.teams[team].name)
        return [Hush(), STOP, moved, *self._award(team)]

    def _shorten(self, wish: said.FirstTo | said.Shorten) -> list[Action]:
        """A team that has so many cards already has won, unless the teams are level."""
        state, most = self._state, max(self._state.score)
        if isinstance(wish, said.Shorten):
            cards = max(min(most + wish.ahead, state.goal - 1), most + 1)
        elif not 1 <= (cards := wish.cards) <= MOST_CARDS:
            return [state.say("goal_range", "aside", most=MOST_CARDS)]
        if cards <= most and len(set(state.score)) > 1:
            return [
                Hush(),
                STOP,
                StopTimer(),
                Peek(None),
                *self._champions(state.score.index(most)),
            ]
        state.goal = max(cards, most + 1)
        key = "goal_next_card" if state.goal == min(state.score) + 1 else "goal_now"
        return [state.say(key, "aside", cards=state.goal)]

    def _champions(self, winner: int) -> list[Action]:
        state, name = self._state, self._state.teams[winner].name
        self._over, self._activities, self._round = True, [], None
        says = [questions.score(state), state.say("champions", team=name)]
        return [*says, Show("Lexicon"), End("won", (name,), state.used)]
