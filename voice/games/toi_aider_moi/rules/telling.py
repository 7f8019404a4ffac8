"""The host as one team's architect. While the clock runs, it speaks only lexicon sounds."""

from itertools import chain

from voice.games.toi_aider_moi.rules.lesson import recap
from voice.games.toi_aider_moi.rules.lexicon import COLOURS, CORRECT, SHAPES, WRONG, grunt
from voice.games.toi_aider_moi.rules.mix_ups import MixUp, in_report
from voice.games.toi_aider_moi.rules.party import Party
from voice.games.toi_aider_moi.rules.roles import Minds, Run
from voice.games.toi_aider_moi.rules.timing import BREATH_S, CLEARING_S, NUDGE_S
from voice.protocol.actions import Action, Cancel, Gap, Hush, Prepare, Say, Signal
from voice.protocol.events import Heard

NUDGES = 2
SLOWNESS = ((1.0, 0.0), (0.85, 0.35), (0.75, 0.8))  # pace, and seconds between sounds
_LONGEST_UNNAMED = 8  # words

# Builders say "go on" for the next step, and "again" and "slower" about this one.
NEXT = ("cave_next", "ready", "resume")
_AGAIN = ("cave_again", "repeat")
SLOWER, _FASTER = ("cave_slower", "slower"), ("cave_faster", "faster")
DONE = ("cave_finished", "bati")
INTENTS = (
    *NEXT,
    *_AGAIN,
    *SLOWER,
    *_FASTER,
    *DONE,
    "cave_back",
    "cave_restart",
    "cave_translate",
)


def details_in(heard: Heard) -> list[str]:
    """What was said about the blocks. A long remark that names none is about something else."""
    details = [v for group, v in heard.keywords if group == "cave_detail" and v != "chatter"]
    named = any(detail in (*SHAPES, *COLOURS) for detail in details)
    return details if named or len(heard.text.split()) <= _LONGEST_UNNAMED else []


class Telling:
    def __init__(self, party: Party, minds: Minds, team: int) -> None:
        self.finished = False
        self.mix_up: MixUp | None = None  # the latest that a question gave away
        self.signal = f"cave_nudge_{team}"
        self._party, self._minds, self._voice = party, minds, team
        self.steps = minds.plan(party.cards[team].construction, party.actions)
        self._at = self._furthest = self._slowness = self._nudges = 0
        # After a detour, "the last block" no longer says which one is meant.
        self._in_full = self._detoured = False

    def prepare(self) -> Prepare:
        runs = [(CORRECT,), (WRONG,), *(run for step in self.steps for run in step.runs)]
        return Prepare(tuple(self._grunt(run) for run in runs))

    def tell(self) -> list[Action]:
        step = self.steps[self._at]
        runs = self._speak(step.in_full if self._in_full else step.runs)
        words = self._party.words.step(step.built, step.block)
        plainly = [self._party.say("in_words", step=words)] if self._party.helped else []
        return [*runs, *plainly, self._wait()]

    def from_the_top(self) -> list[Action]:
        self.finished = False
        key = "from_the_top" + "_team" * self._party.in_teams
        words = self._party.lines(key, team=self._party.teams[self._voice].name)
        return [Say(words, "aside", voice=self._voice), Gap(CLEARING_S), *self._go_to(0)]

    def nudge(self) -> list[Action]:
        self._nudges += 1
        return self.tell() if self._nudges <= NUDGES and not self.finished else []

    def hear(self, heard: Heard) -> list[Action]:
        actions = self._answer(heard)
        if not actions:
            return []
        self._nudges = 0
        # With two teams, what is being said may be the other one's step.
        hush: list[Action] = [] if self._party.in_teams else [Hush()]
        return [*hush, Cancel(self.signal), *actions]

    def _answer(self, heard: Heard) -> list[Action]:
        last = self._at == len(self.steps) - 1
        if heard.intent in (*NEXT, *DONE) and last:
            self.finished = True
            return [Say("OOGA BOOGA BATI", tone="grunt", voice=self._voice)]
        if heard.intent in NEXT:
            return self._go_to(self._at + 1)
        if heard.intent in DONE:
            return [self._grunt((WRONG,)), Gap(BREATH_S), *self._go_to(self._at + 1)]
        if heard.intent == "cave_back":
            return self._go_to(max(self._at - 1, 0))
        if heard.intent == "cave_restart":
            return self.from_the_top()
        if heard.intent in (*SLOWER, *_FASTER):
            notch = 1 if heard.intent in SLOWER else -1
            self._slowness = min(max(self._slowness + notch, 0), len(SLOWNESS) - 1)
            return self.tell()
        if heard.intent == "cave_translate":
            step = self.steps[self._at]
            runs = step.in_full if self._in_full else step.runs
            return [*recap(self._party, list(dict.fromkeys(chain(*runs)))), self._wait()]
        if heard.intent in _AGAIN:
            return self.tell()
        return self._check(heard) if heard.intent == "text" else []

    def _check(self, heard: Heard) -> list[Action]:
        verdict = self._minds.check(self.steps, self._at, details_in(heard))
        if verdict is None:
            return []
        if verdict.correct:
            return [self._grunt((CORRECT,)), self._wait()]
        self.mix_up = in_report(self.steps[: self._at + 1], details_in(heard)) or self.mix_up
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
        return grunt(self._party.lexicon, run, "line", self._voice, SLOWNESS[self._slowness][0])

    def _wait(self) -> Signal:
        return Signal(self.signal, NUDGE_S)
