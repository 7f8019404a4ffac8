"""The host as one team's architect. While the clock runs, it speaks only lexicon sounds."""

from functools import cache, partial
from itertools import chain

from voice.games.toi_aider_moi.rules import intents as said
from voice.games.toi_aider_moi.rules.lesson import nth, recap
from voice.games.toi_aider_moi.rules.lexicon import COLOURS, CORRECT, SHAPES, SQUARE, WRONG, grunt
from voice.games.toi_aider_moi.rules.mix_ups import MixUp, in_report
from voice.games.toi_aider_moi.rules.roles import Run, Step, Verdict
from voice.games.toi_aider_moi.rules.state import State
from voice.games.toi_aider_moi.rules.timing import BREATH_S, CLEARING_S, NUDGE_S
from voice.protocol.actions import Action, Cancel, Gap, Hush, Prepare, Say, SayKind, Signal
from voice.protocol.common import (
    Mention,
    Pace,
    Ready,
    Repeat,
    Resume,
)
from voice.protocol.intents import Intent, Stakes
from voice.protocol.moves import Act, Move, around

NUDGES = 2
SLOWNESS = ((1.0, 0.0), (0.85, 0.35), (0.75, 0.8))  # pace, and seconds between sounds

# Builders say "go on" for the next step, and "again" and "slower" about this one.
NEXT, DONE = said.Next | Ready | Resume, said.Finished | said.Bati
AGAIN, PACE = said.Again | Repeat, said.GruntPace | Pace


def about_blocks(state: State, act: Act) -> list[Move]:
    """A banana on a bagel sounds like table talk unless one knows that they are blocks."""

    def names_a_thing(intent: Intent) -> bool:
        named = not set(intent.spotted("name")).isdisjoint(state.toys.actions)
        return named and len(state.details_in(intent)) > 1

    return [
        Move(Mention, act, bool(state.toys.actions), Stakes.OVERHEARD, only=names_a_thing),
        Move(Mention, act, only=state.details_in),
    ]


class HostArchitect:
    def __init__(self, state: State, team: int) -> None:
        self.finished = False
        self.mix_up: MixUp | None = None  # the latest that a question gave away
        self.signal = f"cave_nudge_{team}"
        self._state, self._voice = state, team
        # They may change a thing at any time, and with it the name of its pose.
        self._plan = cache(partial(state.minds.plan, state.cards[team].construction, state.actions))
        self._at = self._furthest = self._slowness = self._nudges = 0
        # After a detour, "the last block" no longer says which one is meant.
        self._in_full = self._detoured = False

    @property
    def steps(self) -> tuple[Step, ...]:
        return self._plan(self._state.toys.upright)

    def prepare(self) -> Prepare:
        runs = [(CORRECT,), (WRONG,), *(run for step in self.steps for run in step.runs)]
        return Prepare(tuple(self._grunt(run) for run in runs))

    def tell(self) -> list[Action]:
        step = self.steps[self._at]
        words = self._state.words.step(step.built, step.block)
        plainly = [self._state.say("in_words", step=words)] if self._state.helped else []
        return [*self._speak(self._runs), *plainly, self._wait()]

    @property
    def _runs(self) -> tuple[Run, ...]:
        step = self.steps[self._at]
        return step.in_full if self._in_full else step.runs

    def say(self, key: str, kind: SayKind = "line", **slots: object) -> Say:
        """In its own voice, and with teams in the wording that names its own, if there is one."""
        state = self._state
        key += "_team" * (state.in_teams and f"{key}_team" in state.lines.wordings)
        words = state.lines(key, team=state.teams[self._voice].name, **slots)
        return Say(words, kind, voice=self._voice)

    def from_the_top(self) -> list[Action]:
        self.finished = False
        return [self.say("from_the_top", "aside"), Gap(CLEARING_S), *self._go_to(0)]

    def nudge(self) -> list[Action]:
        self._nudges += 1
        return self.tell() if self._nudges <= NUDGES and not self.finished else []

    def moves(self) -> list[Move]:
        rows = (
            Move(NEXT, lambda _: self._next(), offer="offer_next"),
            Move(DONE, lambda _: self._next(claimed=True)),
            Move(AGAIN, lambda _: self.tell(), offer="offer_again"),
            Move(PACE, self._change_pace, offer="offer_slower"),
            Move(said.Back, lambda _: self._go_to(max(self._at - 1, 0)), offer="offer_back"),
            Move(said.Restart, lambda _: self.from_the_top(), offer="offer_restart"),
            Move(said.Translate, self._translate),
            Move(said.AskNth, self._say_one),
            Move(said.IsItLast, lambda _: self._answer(self._at == len(self.steps) - 1)),
            Move(said.IsIt | said.IsItRight, lambda it: self._check(it) or self._cannot_see()),
            *about_blocks(self._state, self._check),
        )
        return around(rows, self._cut_in)

    def _cut_in(self, act: Act, intent: Intent) -> list[Action]:
        if not (actions := act(intent)):
            return []
        self._nudges = 0
        # With two teams, what is being said may be the other one's step.
        hush: list[Action] = [] if self._state.in_teams else [Hush()]
        return [*hush, Cancel(self.signal), *actions]

    def _next(self, *, claimed: bool = False) -> list[Action]:
        if self._at == len(self.steps) - 1:
            self.finished = True
            return [Say("OOGA BOOGA BATI", tone="grunt", voice=self._voice)]
        wrong: list[Action] = [self._grunt((WRONG,)), Gap(BREATH_S)] if claimed else []
        return [*wrong, *self._go_to(self._at + 1)]

    def _change_pace(self, pace: said.GruntPace | Pace) -> list[Action]:
        self._slowness = min(max(self._slowness - pace.notches, 0), len(SLOWNESS) - 1)
        return self.tell()

    def _translate(self, intent: Intent) -> list[Action]:
        return [*recap(self._state, list(dict.fromkeys(chain(*self._runs)))), self._wait()]

    def _say_one(self, asked: said.AskNth) -> list[Action]:
        return [self._grunt((nth(list(chain(*self._runs)), asked),)), self._wait()]

    def _answer(self, correct: bool) -> list[Action]:
        return [self._grunt((CORRECT if correct else WRONG,)), self._wait()]

    def _cannot_see(self) -> list[Action]:
        """Its example is always the same block, and so gives nothing away."""
        block = self._state.call(SQUARE)
        return [self._state.say("cannot_see", "aside", block=block), self._wait()]

    def judge(self, report: Intent) -> Verdict | None:
        """Of the finished building. A bare list of its blocks says nothing about it."""
        details = self._state.details_in(report)
        placed = set(details) - {*SHAPES, *COLOURS}
        return self._state.minds.check(self.steps, self._at, details) if placed else None

    def mend(self, report: Intent) -> list[Action]:
        self.finished = False
        return self._check(report)

    def _check(self, mention: Intent) -> list[Action]:
        details = self._state.details_in(mention)
        verdict = self._state.minds.check(self.steps, self._at, details)
        if verdict is None:
            return []
        if verdict.correct:
            return self._answer(True)
        self.mix_up = in_report(self.steps[: self._at + 1], details) or self.mix_up
        self._detoured |= verdict.step != self._at
        self._in_full = True
        fix = self._speak(self.steps[verdict.step].in_full)
        return [self._grunt((WRONG,)), Gap(BREATH_S), *fix, self._wait()]

    def _go_to(self, at: int) -> list[Action]:
        self._in_full = at <= self._furthest or self._detoured
        self._at, self._furthest = at, max(at, self._furthest)
        self._detoured = False
        return self.tell()

    def _speak(self, runs: tuple[Run, ...]) -> list[Action]:
        pause_s = SLOWNESS[self._slowness][1]
        actions: list[Action] = []
        for run in runs:
            for part in [(action,) for action in run] if pause_s else [run]:
                actions += [self._grunt(part), Gap(pause_s)]
            actions[-1] = Gap(BREATH_S + pause_s)
        return actions[:-1]

    def _grunt(self, run: Run) -> Say:
        return grunt(self._state.lexicon, run, "line", self._voice, SLOWNESS[self._slowness][0])

    def _wait(self) -> Signal:
        return Signal(self.signal, NUDGE_S)
