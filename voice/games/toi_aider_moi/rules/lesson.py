"""Teaching the lexicon aloud, and the quiz that follows."""

from collections.abc import Sequence

from voice.games.toi_aider_moi.rules.lexicon import grunt
from voice.games.toi_aider_moi.rules.party import Party
from voice.games.toi_aider_moi.rules.timing import ANSWER_WAIT_S, REPEAT_WAIT_S
from voice.protocol.actions import Action, Cancel, Cue, Gap, Hush, Learn, Prepare, Signal
from voice.protocol.events import Event, Heard, Signalled, Unclear
from voice.words.lines import wordings

QUESTIONS = 5
_LONGEST_ATTEMPT = 3  # words: a misheard sound can come out as several
_SIGNAL = "cave_lesson"
STOP = Cancel(_SIGNAL)


def _is_attempt(event: Event) -> bool:
    if isinstance(event, Heard) and event.intent in ("sounds", "text"):
        return len(event.text.split()) <= _LONGEST_ATTEMPT
    return isinstance(event, Unclear)


def _moves_on(event: Event) -> bool:
    return event == Signalled(_SIGNAL) or (isinstance(event, Heard) and event.intent == "cave_next")


def _learn(sound: str, event: Event) -> list[Action]:
    """The recogniser learns from a single take, not from a chant."""
    return [] if isinstance(event, Heard) and len(event.sounds) > 1 else [Learn(sound)]


def definition(party: Party, action: str) -> list[Action]:
    key = f"means {action}"
    return [party.say(key, "aside")] if key in wordings("toi_aider_moi") else []


def recap(party: Party, actions: Sequence[str]) -> list[Action]:
    return [
        step
        for action in actions
        for step in (
            party.say("recap", "lesson", action=action.capitalize()),
            grunt(party.lexicon, [action], "lesson"),
            Gap(0.3),
        )
    ]


class Lesson:
    """One sound at a time, each repeated by the players, with a recap after each handful."""

    def __init__(self, party: Party, handfuls: Sequence[Sequence[str]], define: bool) -> None:
        self._party, self._handfuls, self._define = party, handfuls, define
        self._actions = [action for handful in handfuls for action in handful]
        self._at = 0

    @property
    def over(self) -> bool:
        return self._at == len(self._actions)

    def start(self) -> list[Action]:
        sounds = tuple(grunt(self._party.lexicon, [action], "lesson") for action in self._actions)
        return [Prepare(sounds), *self._teach()]

    def step(self, event: Event) -> list[Action]:
        party, action = self._party, self._actions[self._at]
        if isinstance(event, Heard) and event.intent == "repeat":
            return [Hush(), STOP, *self._teach()]
        if _moves_on(event):
            return [STOP, *self._next()]
        if not _is_attempt(event):
            return []
        earlier = {party.lexicon[each] for each in self._actions[: self._at][-1:]}
        if isinstance(event, Heard) and event.sounds and set(event.sounds) <= earlier:
            return []  # a straggler, still on the sound before
        return [STOP, *_learn(party.lexicon[action], event), Cue("tap"), *self._next()]

    def _teach(self) -> list[Action]:
        party, action = self._party, self._actions[self._at]
        return [
            *(definition(party, action) if self._define else []),
            party.say("teach", "lesson", action=action),
            grunt(party.lexicon, [action], "lesson"),
            Signal(_SIGNAL, REPEAT_WAIT_S),
        ]

    def _next(self) -> list[Action]:
        action = self._actions[self._at]
        self._at += 1
        actions: list[Action] = []
        for handful in self._handfuls:
            if handful[-1] == action and len(handful) > 1:
                actions += [self._party.say("handful", "lesson"), *recap(self._party, handful)]
        return actions if self.over else [*actions, *self._teach()]


class Quiz:
    """Asks for the skill that the players will need: making the sounds, or knowing them."""

    def __init__(self, party: Party) -> None:
        self._party = party
        self._actions = party.quiz_rng.sample(party.actions, min(QUESTIONS, len(party.actions)))
        self._at = self._right = 0

    @property
    def over(self) -> bool:
        return self._at == len(self._actions)

    @property
    def asks_for_sound(self) -> bool:
        role = self._party.setup.host
        return role == "builder" or (role == "referee" and self._at % 2 == 0)

    def start(self) -> list[Action]:
        party, action = self._party, self._actions[self._at]
        wait = Signal(_SIGNAL, ANSWER_WAIT_S)
        if self.asks_for_sound:
            return [party.say("quiz_sound", action=action), wait]
        return [party.say("quiz_meaning"), grunt(party.lexicon, [action]), wait]

    def step(self, event: Event) -> list[Action]:
        party, action = self._party, self._actions[self._at]
        sound = party.lexicon[action]
        if isinstance(event, Unclear):
            return [Cue("huh")]
        if isinstance(event, Heard) and event.intent == "repeat":
            return [Hush(), STOP, *self.start()]
        actions: list[Action] = [STOP]
        if _moves_on(event):
            right = False
        elif not isinstance(event, Heard):
            return []
        elif self.asks_for_sound and (_is_attempt(event) or event.intent == "cave_dunno"):
            right = set(event.sounds) == {sound}
            actions += _learn(sound, event) if right else []
        elif not self.asks_for_sound and event.intent in ("text", "cave_dunno"):
            named = {value for group, value in event.keywords if group == "cave_action"}
            if not named and event.intent == "text" and not _is_attempt(event):
                return []
            right = named == {action}
        else:
            return []
        self._at += 1
        self._right += right
        key = "quiz_right" if right else "quiz_wrong"
        actions.append(party.say(key, sound=sound.upper(), action=action))
        if self.over:
            key = "quiz_perfect" if self._right == self._at else "quiz_over"
            return [*actions, party.say(key, right=self._right, asked=self._at)]
        return [*actions, *self.start()]
