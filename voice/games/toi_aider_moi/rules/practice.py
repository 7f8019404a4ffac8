"""A lesson with blocks in hand: each sound is taught just before the step that needs it."""

from collections.abc import Sequence
from functools import cache, partial
from itertools import chain

from voice.games.toi_aider_moi.rules import intents as said
from voice.games.toi_aider_moi.rules.activities import DUE, SIGNAL, STOP, Activity
from voice.games.toi_aider_moi.rules.deck import Card
from voice.games.toi_aider_moi.rules.describe import Describer
from voice.games.toi_aider_moi.rules.host_architect import (
    AGAIN,
    DONE,
    NEXT,
    NUDGES,
    PACE,
    SLOWNESS,
    about_blocks,
)
from voice.games.toi_aider_moi.rules.lesson import Lesson, nth
from voice.games.toi_aider_moi.rules.lexicon import CORRECT, FLAT, WRONG, grunt
from voice.games.toi_aider_moi.rules.roles import Run, Step
from voice.games.toi_aider_moi.rules.state import State
from voice.games.toi_aider_moi.rules.timing import BREATH_S, PRACTICE_NUDGE_S
from voice.protocol.actions import Action, Cue, Gap, Hush, Say, Signal
from voice.protocol.common import (
    Mention,
    No,
    Pace,
    Repeat,
    Sounds,
    Yes,
)
from voice.protocol.events import Event
from voice.protocol.intents import Intent
from voice.protocol.listen import Listen
from voice.protocol.moves import Move, around, if_addressed
from voice.words.lines import listing

_TRIES = 3


def practice(state: State, card: Card) -> Activity:
    return (_Directing if state.setup.host == "builder" else _Building)(state, card)


class _Practice(Activity):
    is_practice = True

    def __init__(self, state: State, card: Card) -> None:
        super().__init__(state)
        self._card = card
        so_far = (each.adds for each in state.box.practice if each.number <= card.number)
        self._actions = tuple(chain(*so_far))
        self._adapt()
        self._untaught: list[str] = []
        self._lesson: Lesson | None = None
        self._at = self._nudges = 0

    def _adapt(self) -> None:
        self._built = self.state.toys.adapt(self._card.construction)
        self._plan = cache(partial(self.state.minds.plan, self._built, self._actions))

    @property
    def _steps(self) -> tuple[Step, ...]:
        return self._plan(self.state.toys.upright)

    @property
    def _turns(self) -> list[Run]:
        """What the players do or say in each turn."""
        return [tuple(chain(*step.runs)) for step in self._steps]

    def start(self) -> list[Action]:
        """Also after an interruption, which begins the building again."""
        self._adapt()  # only now is it known what they build with
        self._untaught, self._lesson, self._at = list(self._card.adds), None, 0
        key = "practice_directing" if self.state.setup.host == "builder" else "practice_building"
        keys = (f"{key} {self._card.name}", key)
        opening = self.state.say(next(it for it in keys if it in self.state.lines.wordings))
        return [opening, *self._begin_turn()]

    def listen(self) -> Listen:
        return self._lesson.listen() if self._lesson else self.hears

    def help(self) -> list[Action]:
        return self._lesson.help() if self._lesson else super().help()

    def moves(self) -> Sequence[Move]:
        if self._lesson:
            return around(self._lesson.moves(), lambda act, it: self._after_lesson(act(it)))
        return around(self._moves(), lambda act, it: (done := act(it)) and [STOP, *done])

    def step(self, event: Event) -> list[Action]:
        if self._lesson:
            return self._after_lesson(self._lesson.step(event))
        self._nudges += event == DUE
        return self._nudge() if event == DUE and self._nudges <= NUDGES else []

    def _after_lesson(self, actions: list[Action]) -> list[Action]:
        if not (self._lesson and self._lesson.over):
            return actions
        self._lesson = None
        return [*actions, *self._ask()]

    def _begin_turn(self) -> list[Action]:
        later = set(chain(*self._turns[self._at + 1 :])) - set(self._turns[self._at])
        new = [action for action in self._untaught if action not in later]
        self._untaught = [action for action in self._untaught if action in later]
        self._nudges = 0
        if not new:
            return self._ask()
        self._lesson = Lesson(self.state, [new], define=True, brief=True)
        return self._lesson.start()

    @property
    def _words(self) -> Describer:
        return Describer(self.state.box.block_words, self._actions, self.state.toys)

    def _recall(self, asked: said.AskNth) -> list[Action]:
        return [Hush(), self.state.meaning(nth(self._turns[self._at], asked)), self._wait()]

    def _wait(self) -> Signal:
        return Signal(SIGNAL, PRACTICE_NUDGE_S)

    def _ask(self) -> list[Action]:
        raise NotImplementedError

    def _nudge(self) -> list[Action]:
        raise NotImplementedError

    def _moves(self) -> Sequence[Move]:
        raise NotImplementedError


class _Building(_Practice):
    """The host grunts, and waits for as long as the builders need."""

    help_key = "help_practice"
    hears = Listen(free="text", keywords=("cave_detail",))
    _plainly = False  # each step is also told in words
    _compared = False  # the building is finished, and they have been asked about it

    def start(self) -> list[Action]:
        self._compared = False
        return super().start()

    def listen(self) -> Listen:
        return Listen() if self._compared else super().listen()

    def help(self) -> list[Action]:
        return [self.state.say("help_judging", "aside")] if self._compared else super().help()

    def _ask(self) -> list[Action]:
        own = f"place {self._card.name} {self._at + 1}"
        key = own if own in self.state.lines.wordings else "place_next" if self._at else "place"
        step = self._steps[self._at]
        if self.state.toys.forms.get(step.block.shape) in ("tin", "cup", "odd"):
            key += " as it rests" * (f"{key} as it rests" in self.state.lines.wordings)
        pose = self._words.pose(step.block, step.built[step.block])
        plainly = [self._in_words()] if self._plainly else []
        return [self.state.say(key, pose=pose), *self._grunts(), *plainly, self._wait()]

    def _grunts(self, pace: float = 1.0) -> list[Action]:
        runs = self._steps[self._at].runs
        says = [grunt(self.state.lexicon, run, pace=pace) for run in runs]
        return [says[0], *(action for say in says[1:] for action in (Gap(BREATH_S), say))]

    def _in_words(self, at: int | None = None) -> Say:
        step = self._steps[self._at if at is None else at]
        return self.state.say("in_words", step=self._words.step(step.built, step.block))

    def _nudge(self) -> list[Action]:
        if self._compared:
            return self.help()
        return [*self._grunts(), self._in_words(), self.state.say("say_next"), self._wait()]

    def _moves(self) -> Sequence[Move]:
        say = self.state.say
        restart = Move(said.Restart, lambda _: [Hush(), say("from_the_top"), *self._again()])
        if self._compared:
            agreed = Yes | said.Matches | said.Next
            return (
                Move(agreed, lambda _: [Hush(), say("practice_good"), *self.end()]),
                Move(No | said.Differs | said.Nearly, self._differs),
                Move(said.AskNth, self._recall),
                restart,
            )
        return (
            Move(NEXT | DONE | Yes, lambda _: [Hush(), *self._next()]),
            Move(AGAIN | PACE, self._repeat, offer="offer_again"),
            Move(said.AskNth, self._recall),
            Move(said.IsIt | said.IsItRight, self._check),
            Move(
                said.Translate | said.Dunno | said.IsItRight,
                lambda _: [Hush(), *self._nudge()],
                offer="offer_translate",
            ),
            Move(said.Back, self._back),
            restart,
            *about_blocks(self.state, self._check),
        )

    def _differs(self, intent: Intent) -> list[Action]:
        if self._plainly:
            return [Hush(), self.state.say("practice_never_mind"), *self.end()]
        self._plainly = True
        return [Hush(), self.state.say("practice_again"), *self._again()]

    def _repeat(self, intent: Intent) -> list[Action]:
        slower = isinstance(intent, said.GruntPace | Pace) and intent.notches < 0
        return [Hush(), *self._grunts(SLOWNESS[-1][0] if slower else 1.0), self._wait()]

    def _back(self, intent: Intent) -> list[Action]:
        self._at = max(self._at - 1, 0)
        return [Hush(), self.state.say("one_back"), *self._nudge()]

    def _again(self) -> list[Action]:
        self._at, self._compared = 0, False
        return self._begin_turn()

    def _next(self) -> list[Action]:
        if self._at + 1 < len(self._steps):
            self._at += 1
            return self._begin_turn()
        if len(self._steps) == 1:
            return self.end()
        self._compared, self._nudges = True, 0
        whole = map(Say, self._words.whole(self._built))
        return [self.state.say("should_have"), *whole, self.state.say("same"), self._wait()]

    def _check(self, mention: Intent) -> list[Action]:
        state = self.state
        verdict = self.state.minds.check(self._steps, self._at, state.details_in(mention))
        if verdict is None:
            return []
        action = CORRECT if verdict.correct else WRONG
        answer = [grunt(state.lexicon, [action])] if action in self._actions else []
        fix = [] if verdict.correct else [self._in_words(verdict.step)]
        words = state.say(f"practice_{action}")
        return [Hush(), *answer, words, *fix, state.say("say_next"), self._wait()]


class _Directing(_Practice):
    """The host says what to grunt, and builds it when they have."""

    help_key = "help_directing"
    hears = Listen(free="sounds")

    def __init__(self, state: State, card: Card) -> None:
        super().__init__(state, card)
        self._said: set[str] = set()
        self._tries = 0

    @property
    def _turns(self) -> list[Run]:
        return [*super()._turns, *((it,) for it in (WRONG, CORRECT) if it in self._card.adds)]

    def _ask(self) -> list[Action]:
        turn = self._turns[self._at]
        self._said = set()
        key = "direct" if self._at < len(self._steps) else f"direct_{turn[0]}"
        actions = listing([self.state.call(action) for action in turn], "then")
        return [self.state.say(key, actions=actions), self._wait()]

    def _nudge(self) -> list[Action]:
        self._said = set()
        model = grunt(self.state.lexicon, self._turns[self._at])
        return [self.state.say("direct_model"), model, self._wait()]

    def _moves(self) -> Sequence[Move]:
        return (
            Move(Repeat, lambda _: [Hush(), *self._ask()], offer="offer_again"),
            Move(said.AskNth, self._recall),
            Move(said.Breath, lambda _: [Cue("tap"), self._wait()]),
            Move(said.Dunno, lambda _: [Hush(), *self._nudge()], offer="offer_dunno"),
            Move(said.Next, lambda _: [Hush(), *self._next()]),
            Move(Sounds, self._hear),
            if_addressed(Mention, lambda _: [Hush(), *self._nudge()]),
        )

    def _hear(self, run: Sounds) -> list[Action]:
        state, turn = self.state, self._turns[self._at]
        meant = state.meanings(run.sounds)
        self._said.update(meant)
        if stray := [action for action in meant if action not in (*turn, FLAT)]:
            self._tries += 1
            if self._tries < _TRIES:
                return [Hush(), state.meaning(stray[0]), *self._nudge()]
        elif meant and not self._said >= set(turn):
            return [Cue("tap"), self._wait()]
        return [Hush(), *self._next()]

    def _next(self) -> list[Action]:
        state, done = self.state, []
        if self._at < len(self._steps):
            step = self._steps[self._at]
            done = [state.say("directed", step=self._words.step(step.built, step.block))]
        self._at, self._tries = self._at + 1, 0
        return [*done, *(self._begin_turn() if self._at < len(self._turns) else self.end())]
