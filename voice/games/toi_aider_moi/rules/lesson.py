"""Teaching sounds aloud, and the quiz on them."""

from collections.abc import Sequence

from voice.games.toi_aider_moi.rules.lexicon import grunt
from voice.games.toi_aider_moi.rules.parts import DUE, SIGNAL, STOP, Part, intent_of, spotted
from voice.games.toi_aider_moi.rules.party import Party
from voice.games.toi_aider_moi.rules.timing import ANSWER_WAIT_S, REPEAT_WAIT_S
from voice.protocol.actions import Action, Cue, Gap, Hush, Learn, Listen, Prepare, Say, Signal
from voice.protocol.events import Event, Heard, Signalled, Unclear
from voice.words.lines import wordings

QUESTIONS = 5
_LONGEST_ATTEMPT = 3  # words: a misheard sound can come out as several
_SAYING = "cave_saying"  # the host has come to the sound itself


def _is_attempt(event: Event) -> bool:
    if isinstance(event, Heard) and event.intent in ("sounds", "text"):
        return len(event.text.split()) <= _LONGEST_ATTEMPT
    return isinstance(event, Unclear)


def _moves_on(event: Event) -> bool:
    return event == DUE or intent_of(event) in ("cave_next", "ready")


def _learn(sound: str, event: Event) -> list[Action]:
    """The recogniser learns from a single take, not from a chant."""
    return [] if isinstance(event, Heard) and len(event.sounds) > 1 else [Learn(sound)]


def definition(party: Party, action: str) -> list[Action]:
    key = f"means {action}"
    needed = key in wordings("toi_aider_moi") and action not in party.things
    return [party.say(key, "aside")] if needed else []


def recap(party: Party, actions: Sequence[str]) -> list[Action]:
    return [
        step
        for action in actions
        for step in (
            party.say("recap", "lesson", action=party.call(action).capitalize()),
            grunt(party.lexicon, [action], "lesson"),
            Gap(0.3),
        )
    ]


def lay_cards(party: Party) -> list[Say]:
    """Where people direct each other, those who own the box keep the lexicon on the table."""
    if party.setup.host != "referee":
        return []
    party.record.tonight.laid_out = True
    return [party.say("lay_cards", "lesson")]


class Lesson(Part):
    """One sound at a time, each repeated by the players.

    Unless it is `brief`, it has an opening, and a recap after each handful.
    """

    help_key = "help_lesson"
    skipped_when_ready = True

    def __init__(
        self,
        party: Party,
        handfuls: Sequence[Sequence[str]],
        *,
        define: bool,
        brief: bool = False,
        then: Part | None = None,
    ) -> None:
        super().__init__(party)
        self._handfuls, self._define, self._brief = handfuls, define, brief
        self._sequel = [then] if then else []
        self._actions = [action for handful in handfuls for action in handful]
        self._at = 0
        self._said = False

    def start(self) -> list[Action]:
        party = self.party
        sounds = tuple(grunt(party.lexicon, [action], "lesson") for action in self._actions)
        opening = [] if self._brief else [party.say("lesson", "lesson"), *lay_cards(party)]
        return [Prepare(sounds), *opening, *self._teach()]

    def listen(self) -> Listen:
        return Listen(("ready", "cave_next", "repeat"), "sounds")

    def step(self, event: Event) -> list[Action]:
        party, action = self.party, self._actions[self._at]
        if intent_of(event) == "repeat":
            return [Hush(), STOP, *self._teach()]
        if _moves_on(event):
            return [STOP, *self._next()]
        self._said |= event == Signalled(_SAYING)
        known = isinstance(event, Heard) and event.sounds == (party.lexicon[action],)
        # The end of "next, please" must not be learned as their way to say the next sound.
        if not (_is_attempt(event) and (self._said or known)):
            return []
        earlier = {party.lexicon[each] for each in self._actions[: self._at][-1:]}
        if isinstance(event, Heard) and event.sounds and set(event.sounds) <= earlier:
            return []  # a straggler, still on the sound before
        return [STOP, *_learn(party.lexicon[action], event), Cue("tap"), *self._next()]

    def _teach(self) -> list[Action]:
        party, action = self.party, self._actions[self._at]
        self._said = False
        return [
            *(definition(party, action) if self._define else []),
            party.say("teach", "lesson", action=party.call(action)),
            Signal(_SAYING),
            grunt(party.lexicon, [action], "lesson"),
            Signal(SIGNAL, REPEAT_WAIT_S),
        ]

    def _next(self) -> list[Action]:
        action = self._actions[self._at]
        self.party.learn([action])
        self._at += 1
        actions: list[Action] = []
        for handful in () if self._brief else self._handfuls:
            if handful[-1] == action and len(handful) > 1:
                actions += [self.party.say("handful", "lesson"), *recap(self.party, handful)]
        done = self._at == len(self._actions)
        return [*actions, *(self.end(*self._sequel) if done else self._teach())]


class Quiz(Part):
    """Asks for the skill that the players will need: making the sounds, or knowing them."""

    help_key = "help_quiz"
    chatty = True
    skipped_when_ready = True

    def __init__(self, party: Party, actions: Sequence[str] = ()) -> None:
        super().__init__(party)
        self._actions = actions or party.quiz_rng.sample(party.actions, QUESTIONS)
        self._at = self._right = 0

    @property
    def _asks_for_sound(self) -> bool:
        role = self.party.setup.host
        return role == "builder" or (role == "referee" and self._at % 2 == 0)

    def start(self) -> list[Action]:
        party, action = self.party, self._actions[self._at]
        wait = Signal(SIGNAL, ANSWER_WAIT_S)
        if self._asks_for_sound:
            return [party.say("quiz_sound", action=party.call(action)), wait]
        return [party.say("quiz_meaning"), grunt(party.lexicon, [action]), wait]

    def listen(self) -> Listen:
        intents = ("ready", "cave_next", "cave_dunno", "repeat")
        if self._asks_for_sound:
            return Listen(intents, "sounds")
        return Listen((*intents, "cave_answer"), "text", ("cave_action",))

    def step(self, event: Event) -> list[Action]:
        party, action = self.party, self._actions[self._at]
        sound = party.lexicon[action]
        if intent_of(event) == "repeat":
            return [Hush(), STOP, *self.start()]
        actions: list[Action] = [STOP]
        if _moves_on(event) or intent_of(event) == "cave_dunno":
            right = False
        elif not isinstance(event, Heard):
            return []
        elif self._asks_for_sound and _is_attempt(event):
            right = set(event.sounds) == {sound}
            actions += _learn(sound, event) if right else []
        elif not self._asks_for_sound and event.intent in ("text", "cave_answer", "talk"):
            named = set(spotted(event, "cave_action"))
            if not named and not (_is_attempt(event) or event.typed):
                return []
            right = named == {action}
        else:
            return []
        self._at += 1
        self._right += right
        actions.append(party.say("quiz_right") if right else party.meaning(action))
        if self._at < len(self._actions):
            return [*actions, *self.start()]
        key = "quiz_perfect" if self._right == self._at else "quiz_over"
        return [*actions, party.say(key, right=self._right, asked=self._at), *self.end()]
