"""The talk around the cards is a row of activities: a question, a lesson, a wait for blocks."""

from collections.abc import Callable, Sequence

from voice.games.toi_aider_moi.rules import intents as said
from voice.games.toi_aider_moi.rules.state import State
from voice.protocol.actions import Action, Cancel, Hush, Signal
from voice.protocol.common import (
    No,
    Ready,
    Yes,
)
from voice.protocol.events import Event, Signalled
from voice.protocol.listen import Listen
from voice.protocol.moves import Kind, Move

SIGNAL = "cave_part"
STOP = Cancel(SIGNAL)
DUE = Signalled(SIGNAL)


class Activity:
    """The game ends an activity at "skip", and all of them at OOGA BOOGA."""

    help_key = ""
    at_a_prompt = False  # it awaits an answer for as long as that takes
    skipped_when_ready = False
    hears = Listen()  # unless that changes as it goes
    is_practice = False  # to skip one practice card is to skip them all

    def __init__(self, state: State) -> None:
        self.state = state
        self.over = False
        self.then: Sequence[Activity] = ()  # what follows from it

    def start(self) -> list[Action]:
        raise NotImplementedError

    def moves(self) -> Sequence[Move]:
        raise NotImplementedError

    def listen(self) -> Listen:
        return self.hears

    def step(self, event: Event) -> list[Action]:
        return []

    def help(self) -> list[Action]:
        return [self.state.say(self.help_key, "aside")]

    def end(self, *then: "Activity") -> list[Action]:
        self.over, self.then = True, then
        return [STOP]


class Speech(Activity):
    """Players may talk over it. It is worded only when its turn comes."""

    help_key = "help_speech"
    skipped_when_ready = True

    def __init__(self, state: State, words: Callable[[State], Sequence[Action]]) -> None:
        super().__init__(state)
        self._words = words

    def start(self) -> list[Action]:
        words = self._words(self.state)
        return [*words, Signal(SIGNAL)] if words else self.end()

    def moves(self) -> Sequence[Move]:
        return (Move(said.Next, lambda _: [Hush(), *self.end()]),)

    def step(self, event: Event) -> list[Action]:
        return self.end() if event == DUE else []


class Offer(Activity):
    """A question with a yes or a no for its answer."""

    at_a_prompt = True

    def __init__(
        self,
        state: State,
        key: str,
        yes: Callable[[], Sequence[Activity]],
        no: Callable[[], Sequence[Activity]] = tuple,
        wishes: Kind = Yes,
    ) -> None:
        """`wishes` are intents that ask for the very thing, and so are a yes."""
        super().__init__(state)
        self._key, self._yes, self._no = key, yes, no
        self._wishes = wishes
        self.help_key = f"help_{key}"

    def start(self) -> list[Action]:
        return [self.state.say(self._key)]

    def moves(self) -> Sequence[Move]:
        return (
            Move(Yes | Ready | self._wishes, lambda _: [Hush(), *self.end(*self._yes())]),
            Move(No, lambda _: [Hush(), *self.end(*self._no())]),
            Move(said.Translate, lambda _: self.help()),
        )
