"""Small minds with fixed opinions, and a table to seat them at."""

from random import Random

from tests.table import Table
from voice.games.french_toast.box import box
from voice.games.french_toast.rules.deal import new_game
from voice.games.french_toast.rules.roles import Reason
from voice.host.ports import Mouth
from voice.protocol.setup import Setup

# How close each guess is to the secret, whatever that is. Any other guess is far away.
CLOSENESS = {
    "french toast": 0.2,
    "spoon": 0.3,
    "fork": 0.31,
    "scissors": 0.6,
    "hot dog": 0.65,
    "wrench": 0.7,
    "pincers": 0.9,
    "tongs": 0.85,
}
RATINGS = {
    "metal": 6,
    "useful": 6,
    "strong": 5,
    "shiny": 4,
    "heavy": 3,
    "dangerous": 3,
    "round": 2,
    "expensive": 2,
    "fragile": 1,
    "smelly": 1,
    "alive": 1,
    "loud": 1,
}
NOUNS = ("frog", "scissors", "wrench", "light", "pear", "bear", "window", "tiger")


class FakeAlien:
    def __init__(self, ratings=RATINGS, favourites=(), drift=False):
        self._ratings, self._favourites, self._drift = ratings, favourites, drift
        self.hands = []

    def closeness(self, guess):
        return CLOSENESS.get(guess.lower(), 0.1)

    def compare(self, closest, guess):
        lead = self.closeness(guess) - self.closeness(closest)
        return 0 if abs(lead) < 0.02 else 1 if lead > 0 else -1

    def is_leap(self, closest, guess):
        return self.closeness(guess) - self.closeness(closest) > 0.25

    def is_synonym(self, guess):
        return self.closeness(guess) > 0.8

    def foresee(self, closest, guesses, hints, theme):
        self.foreseen_from = closest, list(guesses), dict(hints), theme
        return (("spoon", 2.0),)

    def heed(self, given):
        self.heeded = list(given)

    def reason(self, nearer, farther):
        return Reason("trait", "cut things")

    def knows(self, guess):
        return guess != "requin"

    def kind_of(self, noun):
        return {"scissors": "a hand tool", "pear": "a fruit"}.get(noun)

    def ratings(self):
        return self._ratings

    def pick_hint(self, drawn, given, guesses, peers=()):
        self.hands.append(tuple(drawn))
        return next((hint for hint in self._favourites if hint in drawn), drawn[0])

    def drifted_from(self, given, guesses):
        return given[0] if self._drift else None


class FakeEarthling:
    """Guesses down a list, and keeps what it was last told."""

    def recognises(self, clue):
        return "candles" in clue

    def bears_out(self, clue, hint, rating):
        return "ears" not in clue and "hutch" not in clue

    def guess(self, answers, hints, closest, clues=()):
        self.clues = list(clues)
        self.answers, self.hints, self.closest = list(answers), dict(hints), closest
        tried = {word for answer in answers for word in answer[:2]}
        return next((noun for noun in NOUNS if noun not in tried), f"thing {len(answers)}")


class SlowMouth(Mouth):
    """Speech lasts until the test calls `finish`, so that players can talk over it."""

    def __init__(self):
        self.talking, self.slow, self.prepared = False, True, []

    def play(self, sound):
        self.talking = self.slow
        return True

    def busy(self):
        return self.talking

    def stop(self):
        self.talking = False

    def prepare(self, says):
        self.prepared += says

    def finish(self, table):
        self.slow = self.talking = False
        return table.wait(0)


def make(*, seed=1, words=("pliers",), alien=None, earthling=None, snapshot=None, **options):
    defaults = {"mode": "coop", "host": "alien", "intro": False}
    return new_game(
        Setup("french-toast", **defaults | options),
        Random(seed),
        box=box(),
        words=words,
        alien_for=lambda secret: alien or FakeAlien(),
        earthling=earthling or FakeEarthling(),
        snapshot=snapshot,
    )


def deal(*, mouth=None, gaps=False, **options):
    return Table(make(**options), mouth, gaps)


def rounds(table):
    return [entry["number"] for entry in table.log if entry["event"] == "round"]


def closest(table):
    return dict(table.panels["French Toast"])["Closest guess"]


def winners(table):
    return next(entry["winners"] for entry in table.log if entry["event"] == "end")


def says(lines, words):
    return words.lower() in " ".join(lines).lower()
