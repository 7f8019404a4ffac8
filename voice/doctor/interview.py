"""What the host says and listens for while it makes a report. It does no I/O."""

from random import Random
from typing import Literal

from voice.protocol.actions import Action, Cancel, Exit, Gap, Hush, Log, Say, Signal
from voice.protocol.common import Guess, No, Yes
from voice.protocol.events import Event, Signalled, Started
from voice.protocol.listen import Listen
from voice.protocol.moves import Move
from voice.words.lines import Lines, wordings

REPEATED, OVER_THE_HOST = ("monkey", "pizza", "rocket"), "elephant"
_ANSWER_S = 6.0
_NOUN_S = 2.5

State = Literal["asking", "asking_again", "declined", "unheard", "recording", "done"]


class Interview:
    def __init__(self, *, consented: bool) -> None:
        self.state: State = "recording" if consented else "asking"
        self.guesses: list[str] = []
        self._lines = Lines(wordings("report"), Random(0))

    def step(self, event: Event) -> list[Action]:
        match self.state, event:
            case "asking", Started():
                return self._ask("consent")
            case "asking", Signalled():
                self.state = "asking_again"
                return self._ask("consent_again")
            case "asking_again", Signalled():
                return self._end("unheard")
            case "recording", Started():
                return self._record()
            case "recording", Signalled():
                return self._end("done")
        return []

    def moves(self) -> list[Move]:
        asking = self.state in ("asking", "asking_again")
        return [
            Move(Yes, lambda _: self._record(), asking),
            Move(No, lambda _: [Hush(), Cancel("answer"), *self._end("declined")], asking),
            Move(Guess, self._note, self.state == "recording"),
        ]

    def listen(self) -> Listen:
        return Listen(free="guess" if self.state == "recording" else "nothing")

    def snapshot(self) -> None:
        return None

    def farewell(self) -> list[Action]:
        return [Exit()]

    def _ask(self, key: str) -> list[Action]:
        return [Say(self._lines(key)), Signal("answer", _ANSWER_S)]

    def _record(self) -> list[Action]:
        self.state = "recording"
        return [Hush(), Cancel("answer"), *self._script()]

    def _note(self, guess: Guess) -> list[Action]:
        self.guesses.append(guess.text)
        return [Log("noted")]  # some action, so that it is logged as heard

    def _script(self) -> list[Action]:
        script: list[Action] = [Say(self._lines("alone")), Gap(1.0)]
        for noun in REPEATED:
            script += [Say(self._lines("repeat", noun=noun)), Gap(_NOUN_S)]
        script += [Say(self._lines("over", noun=OVER_THE_HOST)), Say(self._lines("counting"))]
        return [*script, Signal("end", 1.0)]

    def _end(self, state: State) -> list[Action]:
        self.state = state
        return [Say(self._lines(state)), Exit()]
