"""A puppet game and a mouth that takes time, for timelines on virtual time."""

from tests.table import Table
from voice.host.ports import Mouth
from voice.protocol.actions import Cue, Say, StartTimer
from voice.protocol.common import (
    Guess,
    Help,
    Unclear,
)
from voice.protocol.events import Signalled, Started, TimeUp
from voice.protocol.listen import Listen
from voice.protocol.moves import Move

WORD_S = 0.5


class SlowMouth(Mouth):
    """Half a second a word, and as long for a cue."""

    def __init__(self):
        self.now_s, self.until_s, self.ticks, self.cut, self.changes = lambda: 0.0, 0.0, [], 0, []

    def play(self, sound):
        words = 1 if isinstance(sound, Cue) else len(sound.text.split())
        self.until_s = self.now_s() + WORD_S * words
        return True

    def busy(self):
        return self.now_s() < self.until_s - 1e-9

    def stop(self):
        self.cut += self.busy()
        self.until_s = 0.0

    def tick(self, urgent):
        self.ticks.append(self.now_s())

    def adjust(self, change):
        self.changes.append(change)
        return len(self.changes) < 3


class Parrot:
    """Repeats each guess, and notes every event."""

    def __init__(self, *opening, remark=None, claimed=()):
        self.opening, self.remark, self.claimed, self.events = opening, remark, claimed, []

    def step(self, event):
        self.events.append(event)
        match event:
            case Started():
                return [*self.opening]
            case TimeUp():
                return [Say("Time!")]
            case Signalled(name=name):
                return [Say(name)]
        return []

    def moves(self):
        return (
            Move(Help, lambda _: [Say("Call out any thing you like.", "aside")]),
            Move(Guess, self._repeat),
            Move(Unclear, lambda _: [Cue("huh")]),
        )

    def listen(self):
        return Listen(free="guess", claimed=tuple(self.claimed))

    def _repeat(self, guess):
        self.events.append(guess)
        return [Say(guess.text, "reply"), *([Say(self.remark, "remark")] if self.remark else [])]

    def snapshot(self):
        return None


ROUND = StartTimer(30, 1, ((10, "Ten!"),))


class Timeline(Table):
    def __init__(self, game):
        self.mouth = SlowMouth()
        super().__init__(game, self.mouth, gaps=True)
        self.mouth.now_s = lambda: self.host.stage.now_s

    def wait(self, seconds):
        before = len(self.spoken)
        for _ in range(round(seconds * 20)):
            self.host.advance(0.05)
        return self.said[before:]
