"""One round, from OOGA BOOGA to the verdict. Each of the host's roles has a kind of its own."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal

from voice.games.amounts import spell_time
from voice.games.toi_aider_moi.rules import intents as said
from voice.games.toi_aider_moi.rules import questions
from voice.games.toi_aider_moi.rules.lexicon import SQUARE
from voice.games.toi_aider_moi.rules.mix_ups import MixUp
from voice.games.toi_aider_moi.rules.review import Review, explain
from voice.games.toi_aider_moi.rules.roles import Step
from voice.games.toi_aider_moi.rules.state import State
from voice.games.toi_aider_moi.rules.timing import WARNINGS_S
from voice.protocol import actions as do
from voice.protocol.actions import Action, Hush, Say
from voice.protocol.common import GiveUp, No, Ready, Sounds, Yes
from voice.protocol.events import Event, TimeUp
from voice.protocol.intents import Intent
from voice.protocol.listen import Listen
from voice.protocol.moves import Act, Move, if_addressed

Phase = Literal["waiting", "building", "who", "telling", "judging", "over"]


class Round:
    def __init__(self, state: State) -> None:
        self.phase: Phase = "waiting"
        self.winner: int | None = None
        self.took_s: float | None = None  # by the clock, up to the call
        self._state, self._role = state, state.setup.host
        self._card = state.cards[0]
        self._caller = 0
        self._buzzed = self._differed = False

    def open(self, go: bool) -> list[Action]:
        """`go`: the players have already shouted OOGA BOOGA."""
        state, actions = self._state, self._hand_out()
        if not state.setup.intro:
            return [*actions, Say("OOGA BOOGA", tone="grunt"), do.Gap(0.5), *self._begin()]
        if go and self._role == "architect":
            return [*actions, *self._begin()]
        if state.rung:
            time, blocks = spell_time(round(state.round_s)), len(self._card.construction)
            actions.append(state.say("challenge", time=time, blocks=blocks))
        return [*actions, state.say("shout_first" if state.round == 1 else "shout")]

    def moves(self) -> Sequence[Move]:
        say, phase = self._state.say, self.phase
        waiting, building, judging = phase == "waiting", phase == "building", phase == "judging"

        def ask_give_up(intent: Intent) -> do.Confirm:
            return do.Confirm(say("ask_give_up", "aside"), intent)

        return (
            Move(said.OogaBooga | Ready, lambda _: [Hush(), *self._begin()], waiting),
            Move(said.Next, lambda _: [say("shout")], waiting),
            if_addressed(Sounds, lambda _: [say("shout")], waiting),  # aloud, they only rehearse
            Move(GiveUp, lambda _: [Hush(), *self._lose("given_up")], building, ask=ask_give_up),
            Move(Yes | said.Matches, lambda _: [Hush(), *self._finish(self._caller)], judging),
            Move(No | said.Differs, self._differs, judging),
            Move(said.Nearly, self._nearly, judging),
            Move(
                said.FalseAlarm, lambda _: self._play_on("false_alarm"), judging or phase == "who"
            ),
        )

    def listen(self) -> Listen:
        teams = ("cave_team",) if self._state.in_teams else ()
        return Listen(keywords=("cave_detail",) if self.phase == "judging" else teams)

    def step(self, event: Event) -> list[Action]:
        if not isinstance(event, TimeUp):
            return []
        self._buzzed = self._state.timed and self.phase != "waiting"
        return self._lose("time_up") if self._buzzed and self.phase == "building" else []

    def help(self) -> list[Action]:
        state, building = self._state, self.phase == "building"
        key = f"help_{self.phase}" + f"_{self._role}{'_teams' * state.in_teams}" * building
        first, second = state.teams[0].name, state.teams[-1].name
        return [state.say(key, "aside", first=first, second=second, block=state.call(SQUARE))]

    def review(self) -> Review:
        """For a lost card."""
        return Review(self._state, self._steps, self._mix_up(), self._differed)

    def diagnosis(self) -> list[Say]:
        """What can be said of a lost card without asking."""
        mix_up = self._mix_up() if self.winner is None else None
        return explain(self._state, mix_up) if mix_up else []

    def _hand_out(self) -> list[Action]:
        raise NotImplementedError

    @cached_property
    def _steps(self) -> tuple[Step, ...]:
        state = self._state
        return state.minds.plan(self._card.construction, state.actions, state.toys.upright)

    def _mix_up(self) -> MixUp | None:
        """Only from a slip that the host has seen. To ask about a sound is not to mistake it."""
        return None

    def _begin(self) -> list[Action]:
        return [self._state.say(f"go_{self._role}"), self._start_clock()]

    def _start_clock(self) -> Action:
        state = self._state
        self.phase = "building"
        if not state.timed:
            return do.Log("round", {"number": state.round})
        seconds = state.round_s
        due = [left for left in WARNINGS_S if left <= seconds / 2]
        warnings = tuple((float(left), state.lines(f"left_{left}")) for left in due)
        return do.StartTimer(seconds, state.round, warnings)

    def _in_time(self, act: Act, intent: Intent) -> list[Action]:
        """Plays what may end the building, unless it came after the buzzer."""
        self.took_s = intent.when.clock_s
        return [] if self._state.timed and not intent.when.on_clock else act(intent)

    def _differs(self, intent: Intent) -> list[Action]:
        if not self._state.timed:
            return self._play_on("play_on")
        return [Hush(), *self._finish(None, self._state.say("not_the_same"), *self._it_was())]

    def _nearly(self, intent: Intent) -> list[Action]:
        """They may mend it while time remains."""
        if self._buzzed:
            return self._differs(intent)
        self.phase, state = "building", self._state
        key = f"nearly_{self._role}" + "_teams" * (state.in_teams and self._role == "architect")
        team = state.teams[self._caller].name
        return [Hush(), state.say(key, "aside", team=team), do.HoldTimer(False)]

    def _it_was(self) -> list[Say]:
        state, card = self._state, self._card
        if state.from_a_model:
            return []
        held = "it_was_number" if card.name else "it_was_yours"
        key = "it_was" if self._role == "architect" else held
        return [state.say(key, number=card.number), *questions.describe(state, card, "lesson")]

    def _play_on(self, key: str) -> list[Action]:
        """A wrong call costs nothing but time."""
        if self._buzzed:
            return self._lose("time_up")
        self.phase = "building"
        return [Hush(), self._state.say(key), do.HoldTimer(False)]

    def _lose(self, key: str, *why: Say) -> list[Action]:
        shown = [] if self._state.in_teams else self._it_was()
        return self._finish(None, self._state.say(key), *why, *shown)

    def _finish(self, winner: int | None, *says: Say) -> list[Action]:
        state = self._state
        self.phase, self.winner = "over", winner
        result = "lost" if winner is None else "won"
        numbers = [] if state.from_a_model else [card.number for card in state.cards]
        actions = [
            do.StopTimer(),
            do.Peek(None),
            do.Log("card", {"cards": numbers, "result": result}),
        ]
        if winner is None:
            return [*actions, do.Cue("lose"), *says]
        key = "card_won_team" if state.in_teams else "card_won"
        return [*actions, do.Cue("win"), *says, state.say(key, team=state.teams[winner].name)]
