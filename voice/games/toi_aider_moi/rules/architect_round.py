"""The host as architect, for one team or both. The builders judge the building at the end."""

from collections.abc import Sequence

from voice.games.toi_aider_moi.rules import intents as said
from voice.games.toi_aider_moi.rules import questions
from voice.games.toi_aider_moi.rules.host_architect import HostArchitect
from voice.games.toi_aider_moi.rules.mix_ups import MixUp, in_report
from voice.games.toi_aider_moi.rules.roles import Minds
from voice.games.toi_aider_moi.rules.round import Round
from voice.games.toi_aider_moi.rules.state import State
from voice.protocol.actions import Action, Cancel, Cue, Gap, Hush, Say, StopTimer
from voice.protocol.common import (
    Mention,
)
from voice.protocol.events import Event, Signalled
from voice.protocol.intents import Intent
from voice.protocol.listen import Listen
from voice.protocol.moves import Move, around, if_addressed, play


class ArchitectRound(Round):
    def __init__(self, state: State, minds: Minds) -> None:
        super().__init__(state, minds)
        self._architects = [HostArchitect(state, minds, team) for team in range(len(state.teams))]
        self._unaddressed: Intent | None = None  # a request from a team that gave no name

    def moves(self) -> Sequence[Move]:
        state = self._state
        if self.phase != "building":
            return (
                *super().moves(),
                Move(said.Next, lambda _: self.help(), self.phase == "judging"),
            )
        rows = (
            Move(said.IsItRight, lambda _: [state.say("cannot_see", "aside")]),
            # Both teams' architects have the same moves.
            *around(self._architects[0].moves(), lambda _, it: self._request(it, it)),
            Move(
                Mention,
                lambda it: self._request(self._unaddressed, it),
                only=lambda it: state.team_in(it) is not None,
            ),
            if_addressed(Mention, lambda _: [Cue("huh")]),
        )
        return (*around(rows, self._in_time), *super().moves())

    def listen(self) -> Listen:
        listen = super().listen()
        if self.phase != "building":
            return listen
        return Listen(free="text", keywords=("cave_detail", *listen.keywords))

    def step(self, event: Event) -> list[Action]:
        due = [it for it in self._architects if event == Signalled(it.signal)]
        return due[0].nudge() if due and self.phase == "building" else super().step(event)

    def _hand_out(self) -> list[Action]:
        state, prepared = self._state, [it.prepare() for it in self._architects]
        if state.round > 1:
            return [*prepared, state.say("my_next_cards" if state.in_teams else "my_next_card")]
        if not state.in_teams:
            return [*prepared, state.say("my_card")]
        voices = [
            Say(state.lines("my_voice", team=team.name), voice=index)
            for index, team in enumerate(state.teams)
        ]
        return [*prepared, *voices, state.say("name_first", team=state.teams[0].name)]

    def _begin(self) -> list[Action]:
        return [self._start_clock(), *self._architects[0].tell(), *self._tell_others(0)]

    def _tell_others(self, team: int) -> list[Action]:
        others = (it for it in self._architects if it is not self._architects[team])
        return [action for other in others for action in (Gap(0.8), *other.tell())]

    def _request(self, request: Intent | None, named_in: Intent) -> list[Action]:
        state, team = self._state, self._state.team_in(named_in)
        if team is None:
            self._unaddressed = request
            return [state.say("which_team", "aside")]
        if not (actions := play(self._architects[team].moves(), request) if request else []):
            return []
        self._unaddressed = None
        if not self._architects[team].finished:
            return actions
        self.phase, self._caller = "judging", team
        card = state.cards[team]
        opening = state.lines("reveal_named" if card.name else "reveal", name=card.name)
        question = state.lines(
            "same_team" if state.in_teams else "same", team=state.teams[team].name
        )
        return [
            StopTimer(),
            *actions,
            Say(opening, voice=team),
            *questions.describe(state, card, "line", team),
            Say(question, voice=team),
        ]

    def _mix_up(self) -> MixUp | None:
        return self._architects[0].mix_up or super()._mix_up()

    def _differs(self, intent: Intent) -> list[Action]:
        state, architect = self._state, self._architects[0]
        if state.in_teams:
            return self._play_on("play_on")
        architect.mix_up = in_report(architect.steps, state.details_in(intent)) or architect.mix_up
        if state.timed:
            self._differed = True
            return [Hush(), *self._finish(None, state.say("not_the_same"))]
        explained = self.diagnosis()
        hush, *again = self._play_on("play_on")
        return [hush, *explained, *again]

    def _play_on(self, key: str) -> list[Action]:
        if self._state.timed:
            # The host made this call itself, and has shown its card.
            return self._lose("time_up") if self._buzzed else []
        again = [*super()._play_on(key), *self._architects[self._caller].from_the_top()]
        return [*again, *self._tell_others(self._caller)]

    def _finish(self, winner: int | None, *says: Say) -> list[Action]:
        return [*(Cancel(it.signal) for it in self._architects), *super()._finish(winner, *says)]
