"""The host as referee: it keeps the time, and asks whether a building is right."""

from collections.abc import Sequence
from dataclasses import replace

from voice.games.toi_aider_moi.rules import intents as said
from voice.games.toi_aider_moi.rules.held_round import HeldRound
from voice.protocol.actions import Action, HoldTimer, Hush
from voice.protocol.common import (
    Mention,
)
from voice.protocol.intents import Intent
from voice.protocol.listen import Listen
from voice.protocol.moves import Move, if_addressed


class RefereeRound(HeldRound):
    def moves(self) -> Sequence[Move]:
        state, building, who = self._state, self.phase == "building", self.phase == "who"
        return (
            *super().moves(),
            Move(said.Foul, lambda _: [state.say("foul")], building),
            Move(said.Restart, lambda _: [state.say("from_the_top_referee", "aside")], building),
            Move(said.Tie, lambda _: self._ask_who("tie"), who),
            Move(
                Mention | said.Bati,
                self._ask_about,
                who,
                only=lambda it: state.team_in(it) is not None,
            ),
            if_addressed(Mention | said.Bati, lambda _: self._ask_who(), who),
        )

    def listen(self) -> Listen:
        if self.phase != "who":
            return replace(super().listen(), free="nothing")
        teams = tuple(team.name for team in self._state.teams)
        return replace(super().listen(), free="text", choices=teams)

    def _called(self, call: Intent) -> list[Action]:
        return [HoldTimer(True), *self._ask_about(call)]

    def _ask_about(self, call: Intent) -> list[Action]:
        state, team = self._state, self._state.team_in(call)
        if team is None:
            return self._ask_who()
        self.phase, self._caller = "judging", team
        key = "show_card_team" if state.in_teams else "show_card"
        return [Hush(), state.say(key, team=state.teams[team].name)]

    def _ask_who(self, key: str = "who_called") -> list[Action]:
        self.phase = "who"
        first, second = (team.name for team in self._state.teams)
        return [self._state.say(key, first=first, second=second)]
