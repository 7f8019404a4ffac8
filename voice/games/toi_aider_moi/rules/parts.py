"""The talk around the cards is a row of parts: a question, a lesson, a wait for blocks."""

from collections.abc import Callable, Sequence

from voice.games.toi_aider_moi.rules.party import Party
from voice.protocol.actions import Action, Cancel, Hush, Listen, Signal
from voice.protocol.events import Event, Heard, Signalled

SIGNAL = "cave_part"
STOP = Cancel(SIGNAL)
DUE = Signalled(SIGNAL)


class Part:
    """The game ends a part at "skip", and all of them at OOGA BOOGA."""

    help_key = ""
    at_a_prompt = False  # it awaits an answer for as long as that takes
    skipped_when_ready = False
    chatty = False  # players talk among themselves throughout
    course = ""  # to skip one part of a course is to skip the rest of it

    def __init__(self, party: Party) -> None:
        self.party = party
        self.over = False
        self.then: Sequence[Part] = ()  # what follows from it

    def start(self) -> list[Action]:
        raise NotImplementedError

    def listen(self) -> Listen:
        raise NotImplementedError

    def step(self, event: Event) -> list[Action]:
        raise NotImplementedError

    def help(self) -> list[Action]:
        return [self.party.say(self.help_key, "aside")]

    def goes_with(self, skipped: "Part") -> bool:
        return bool(self.course) and self.course == skipped.course

    def end(self, *then: "Part") -> list[Action]:
        self.over, self.then = True, then
        return [STOP]


class Speech(Part):
    """Players may talk over it. It is worded only when its turn comes."""

    help_key = "help_speech"
    skipped_when_ready = True

    def __init__(self, party: Party, words: Callable[[Party], Sequence[Action]]) -> None:
        super().__init__(party)
        self._words = words

    def start(self) -> list[Action]:
        return [*self._words(self.party), Signal(SIGNAL)]

    def listen(self) -> Listen:
        return Listen(("ready", "cave_next"))

    def step(self, event: Event) -> list[Action]:
        if intent_of(event) == "cave_next":
            return [Hush(), *self.end()]
        return self.end() if event == DUE else []


class Offer(Part):
    """A question with a yes or a no for its answer."""

    at_a_prompt = True

    def __init__(
        self,
        party: Party,
        key: str,
        yes: Callable[[], Sequence[Part]],
        no: Callable[[], Sequence[Part]] = tuple,
        wishes: tuple[str, ...] = (),
    ) -> None:
        """`wishes` are intents that ask for the very thing, and so are a yes."""
        super().__init__(party)
        self._key, self._yes, self._no = key, yes, no
        self._answers = ("yes", "no", "ready", *wishes)
        self.help_key = f"help_{key}"

    def start(self) -> list[Action]:
        return [self.party.say(self._key)]

    def listen(self) -> Listen:
        return Listen((*self._answers, "cave_translate"))

    def step(self, event: Event) -> list[Action]:
        if (intent := intent_of(event)) == "cave_translate":
            return self.help()
        if intent not in self._answers:
            return []
        return [Hush(), *self.end(*(self._no if intent == "no" else self._yes)())]


def intent_of(event: Event) -> str | None:
    return event.intent if isinstance(event, Heard) else None


def spotted(heard: Heard, *groups: str) -> list[str]:
    return [value for group, value in heard.keywords if group in groups]
