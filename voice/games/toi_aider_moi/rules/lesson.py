"""Teaching sounds aloud, and the quiz on them."""

from collections.abc import Sequence

from voice.games.toi_aider_moi.rules import intents as said
from voice.games.toi_aider_moi.rules.activities import DUE, SIGNAL, STOP, Activity
from voice.games.toi_aider_moi.rules.blocks import Block, Piece
from voice.games.toi_aider_moi.rules.lexicon import GREEN, SHAPES, STAND, grunt
from voice.games.toi_aider_moi.rules.naming import poses
from voice.games.toi_aider_moi.rules.state import State
from voice.games.toi_aider_moi.rules.timing import ANSWER_WAIT_S, REPEAT_WAIT_S
from voice.protocol.actions import Action, Cue, Gap, Hush, Learn, Prepare, Say, Signal
from voice.protocol.common import (
    Blurt,
    Mention,
    Repeat,
    Sounds,
    Unclear,
)
from voice.protocol.events import Event, Signalled
from voice.protocol.intents import Intent
from voice.protocol.listen import Listen
from voice.protocol.moves import Move, if_addressed

QUESTIONS = 5
_LONGEST_ATTEMPT = 3  # sounds
_SAYING = "cave_saying"  # the host has come to the sound itself


def _is_attempt(intent: Intent) -> bool:
    return not isinstance(intent, Sounds) or len(intent.sounds) <= _LONGEST_ATTEMPT


def _sounds_in(intent: Intent) -> tuple[str, ...]:
    return intent.sounds if isinstance(intent, Sounds) else ()


def _learn(sound: str, attempt: Intent) -> list[Action]:
    """The recogniser learns from a single take, not from a chant."""
    return [] if len(_sounds_in(attempt)) > 1 else [Learn(sound)]


def definition(state: State, action: str) -> list[Action]:
    key = f"means {action}"
    if action in SHAPES and state.toys.names.get(action):
        return [*poses(state, [action])]
    says: list[Action] = [state.say(key, "aside")] if key in state.lines.wordings else []
    for shape in state.toys.upright if action == STAND else ():
        pose = state.words.pose(Block(GREEN, shape), Piece())
        says.append(state.say("means_upright", "aside", block=state.call(shape), pose=pose))
    return says


def nth(actions: Sequence[str], asked: said.AskNth) -> str:
    return actions[min(asked.place, len(actions) - 1)]


def recap(state: State, actions: Sequence[str]) -> list[Action]:
    return [
        step
        for action in actions
        for step in (
            state.say("recap", "lesson", action=state.call(action).capitalize()),
            grunt(state.lexicon, [action], "lesson"),
            Gap(0.3),
        )
    ]


def lay_cards(state: State) -> list[Say]:
    """Where people direct each other, those who own the box keep the lexicon on the table."""
    if state.setup.host != "referee" or state.from_a_model:
        return []
    state.record.tonight.laid_out = True
    return [state.say("lay_cards", "lesson")]


class Lesson(Activity):
    """One sound at a time, each repeated by the players.

    Unless it is `brief`, it has an opening, and a recap after each handful.
    """

    help_key = "help_lesson"
    hears = Listen(free="sounds")
    skipped_when_ready = True

    def __init__(
        self,
        state: State,
        handfuls: Sequence[Sequence[str]],
        *,
        define: bool,
        brief: bool = False,
        then: Activity | None = None,
    ) -> None:
        super().__init__(state)
        self._handfuls, self._define, self._brief = handfuls, define, brief
        self._sequel = [then] if then else []
        self._actions = [action for handful in handfuls for action in handful]
        self._at = 0
        self._said = False

    def start(self) -> list[Action]:
        state = self.state
        sounds = tuple(grunt(state.lexicon, [action], "lesson") for action in self._actions)
        opening = [] if self._brief else [state.say("lesson", "lesson"), *lay_cards(state)]
        return [Prepare(sounds), *opening, *self._teach()]

    def moves(self) -> Sequence[Move]:
        return (
            Move(Repeat, lambda _: [Hush(), STOP, *self._teach()], offer="offer_again"),
            Move(said.Next, lambda _: [STOP, *self._next()], offer="offer_next"),
            Move(said.AskNth, self._recall),
            Move(Sounds | Blurt | Unclear, self._attempt, only=_is_attempt),
        )

    def step(self, event: Event) -> list[Action]:
        self._said |= event == Signalled(_SAYING)
        return [STOP, *self._next()] if event == DUE else []

    def _recall(self, asked: said.AskNth) -> list[Action]:
        """Of the sounds so far: those of this lesson, or at its start, all that they know."""
        now = self._actions[self._at]
        taught = self._actions[: self._at] or [it for it in self.state.record.known if it != now]
        action = nth([*taught, now], asked)
        before = [] if action == now else [self.state.meaning(action)]
        return [Hush(), STOP, *before, *self._teach()]

    def _attempt(self, attempt: Intent) -> list[Action]:
        lexicon, sounds = self.state.lexicon, _sounds_in(attempt)
        sound = lexicon[self._actions[self._at]]
        # The end of "next, please" must not be learned as their way to say the next sound.
        if not (self._said or sounds == (sound,)):
            return []
        if sounds and set(sounds) <= {lexicon[it] for it in self._actions[: self._at][-1:]}:
            return []  # a straggler, still on the sound before
        return [STOP, *_learn(sound, attempt), Cue("tap"), *self._next()]

    def _teach(self) -> list[Action]:
        state, action = self.state, self._actions[self._at]
        self._said = False
        return [
            *(definition(state, action) if self._define else []),
            state.say("teach", "lesson", action=state.call(action)),
            Signal(_SAYING),
            grunt(state.lexicon, [action], "lesson"),
            Signal(SIGNAL, REPEAT_WAIT_S),
        ]

    def _next(self) -> list[Action]:
        action = self._actions[self._at]
        self.state.learn([action])
        self._at += 1
        actions: list[Action] = []
        for handful in () if self._brief else self._handfuls:
            if handful[-1] == action and len(handful) > 1:
                actions += [self.state.say("handful", "lesson"), *recap(self.state, handful)]
        done = self._at == len(self._actions)
        return [*actions, *(self.end(*self._sequel) if done else self._teach())]


class Quiz(Activity):
    """Asks for the skill that the players will need: making the sounds, or knowing them."""

    help_key = "help_quiz"
    skipped_when_ready = True

    def __init__(self, state: State, actions: Sequence[str] = ()) -> None:
        super().__init__(state)
        self._actions = actions or state.quiz_rng.sample(state.actions, QUESTIONS)
        self._at = self._right = 0

    @property
    def _asks_for_sound(self) -> bool:
        role = self.state.setup.host
        return role == "builder" or (role == "referee" and self._at % 2 == 0)

    def start(self) -> list[Action]:
        state, action = self.state, self._actions[self._at]
        wait = Signal(SIGNAL, ANSWER_WAIT_S)
        if self._asks_for_sound:
            return [state.say("quiz_sound", action=state.call(action)), wait]
        return [state.say("quiz_meaning"), grunt(state.lexicon, [action]), wait]

    def moves(self) -> Sequence[Move]:
        meaning = not self._asks_for_sound
        return (
            Move(Repeat, lambda _: [Hush(), STOP, *self.start()], offer="offer_again"),
            Move(said.Dunno | said.Next, lambda _: self._mark(right=False), offer="offer_dunno"),
            Move(Sounds | Blurt, self._hear_sound, not meaning, only=_is_attempt),
            Move(said.Answer | Mention, self._hear_meaning, meaning, only=self._named),
            Move(Blurt, self._hear_meaning, meaning),
            if_addressed(Mention, self._hear_meaning, meaning),
        )

    def listen(self) -> Listen:
        if self._asks_for_sound:
            return Listen(free="sounds")
        return Listen(free="text", keywords=("cave_action",))

    def step(self, event: Event) -> list[Action]:
        return self._mark(right=False) if event == DUE else []

    def _named(self, intent: Intent) -> set[str]:
        return set(self.state.spotted(intent, "cave_action"))

    def _hear_meaning(self, intent: Intent) -> list[Action]:
        return self._mark(right=self._named(intent) == {self._actions[self._at]})

    def _hear_sound(self, attempt: Intent) -> list[Action]:
        sound = self.state.lexicon[self._actions[self._at]]
        right = set(_sounds_in(attempt)) == {sound}
        return [*(_learn(sound, attempt) if right else []), *self._mark(right=right)]

    def _mark(self, *, right: bool) -> list[Action]:
        state, action = self.state, self._actions[self._at]
        actions: list[Action] = [STOP]
        self._at += 1
        self._right += right
        actions.append(state.say("quiz_right") if right else state.meaning(action))
        if self._at < len(self._actions):
            return [*actions, *self.start()]
        key = "quiz_perfect" if self._right == self._at else "quiz_over"
        return [*actions, state.say(key, right=self._right, asked=self._at), *self.end()]
