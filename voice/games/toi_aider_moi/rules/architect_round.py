"""The host as architect, for one team or both. The builders judge the building at the end."""

from collections.abc import Sequence

from voice.games.toi_aider_moi.rules import intents as said
from voice.games.toi_aider_moi.rules import questions
from voice.games.toi_aider_moi.rules.activities import DUE, SIGNAL, STOP
from voice.games.toi_aider_moi.rules.host_architect import NEXT, HostArchitect
from voice.games.toi_aider_moi.rules.mix_ups import MixUp, in_report
from voice.games.toi_aider_moi.rules.round import Round
from voice.games.toi_aider_moi.rules.state import State
from voice.games.toi_aider_moi.rules.timing import TELLING_WAIT_S
from voice.protocol.actions import Action, Cancel, Cue, Gap, HoldTimer, Hush, Say, Signal
from voice.protocol.common import (
    Mention,
    No,
    Skip,
    Yes,
)
from voice.protocol.events import Event, Signalled
from voice.protocol.intents import Intent, Stakes
from voice.protocol.listen import Listen
from voice.protocol.moves import Move, around, if_addressed, play


class ArchitectRound(Round):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._architects = [HostArchitect(state, team) for team in range(len(state.teams))]
        self._unaddressed: Intent | None = None  # a request from a team that gave no name
        self._asked: set[int] = set()  # teams that have had their say about the building

    def moves(self) -> Sequence[Move]:
        state = self._state
        if self.phase == "telling":
            return self._answers()
        if self.phase != "building":
            return (
                *super().moves(),
                Move(said.Next, lambda _: self.help(), self.phase == "judging"),
            )
        rows = (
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
        if self.phase not in ("building", "telling"):
            return listen
        return Listen(free="text", keywords=("cave_detail", *listen.keywords))

    def step(self, event: Event) -> list[Action]:
        if event == DUE and self.phase == "telling":
            return self._reveal()
        due = [it for it in self._architects if event == Signalled(it.signal)]
        return due[0].nudge() if due and self.phase == "building" else super().step(event)

    def _hand_out(self) -> list[Action]:
        state, prepared = self._state, [it.prepare() for it in self._architects]
        if state.round > 1:
            return [*prepared, state.say("my_next_cards" if state.in_teams else "my_next_card")]
        if not state.in_teams:
            return [*prepared, state.say("my_card")]
        voices = [it.say("my_voice") for it in self._architects]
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
        self._caller = team
        if team in self._asked:
            return [HoldTimer(True), *actions, *self._reveal()]
        self.phase = "telling"
        self._asked.add(team)
        question = self._architects[team].say("what_built")
        return [HoldTimer(True), *actions, question, Signal(SIGNAL, TELLING_WAIT_S)]

    def _answers(self) -> Sequence[Move]:
        """To "what did you build?". With no intro, players may go straight to the verdict."""
        verdict = Yes | No | said.Matches | said.Differs
        onward = NEXT | Skip | said.Dunno | said.DescribeCard | said.Finished | said.Nearly

        def at_once(intent: Intent) -> list[Action]:
            card, ruling = self._reveal()[:-1], play(self.moves(), intent)
            return [*card, *(it for it in ruling if not isinstance(it, Hush))]

        return (
            Move(verdict, at_once, not self._state.setup.intro),
            Move(verdict | onward, lambda _: self._reveal()),
            Move(Mention, self._hear_report, stakes=Stakes.OVERHEARD),
        )

    def _hear_report(self, report: Intent) -> list[Action]:
        architect = self._architects[self._caller]
        verdict = architect.judge(report)
        if verdict and not (verdict.correct or self._buzzed):
            # The card is still a secret, so they may mend it by the grunts.
            self.phase = "building"
            hint = architect.say("not_like_that", "aside")
            return [Hush(), STOP, hint, HoldTimer(False), *architect.mend(report)]
        key = "sounds_right" if verdict and verdict.correct else "lets_see"
        return [architect.say(key), *self._reveal()]

    def _reveal(self) -> list[Action]:
        state, team = self._state, self._caller
        self.phase, card = "judging", state.cards[team]
        opening = self._architects[team].say(
            "reveal_named" if card.name else "reveal", name=card.name
        )
        question = self._architects[team].say("same")
        return [STOP, opening, *questions.describe(state, card, "line", team), question]

    def _nearly(self, intent: Intent) -> list[Action]:
        self._architects[self._caller].finished = False
        return super()._nearly(intent)

    def _mix_up(self) -> MixUp | None:
        return self._architects[0].mix_up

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
