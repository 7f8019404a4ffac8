"""A third game, in a folder of its own: `python -m tests.games.counting` is Toastmaster with it."""

from pathlib import Path
from random import Random

from voice.games.registry import register
from voice.games.spec import Maker, Option, Spec, Way
from voice.protocol.actions import End, Say
from voice.protocol.common import (
    Help,
)
from voice.protocol.events import Started
from voice.protocol.intents import Intent
from voice.protocol.listen import Listen
from voice.protocol.moves import Move
from voice.words.lines import Lines, wordings


class CountUp(Intent, phrases="counting_up"): ...


class Counting:
    """Players say "one more" until the count reaches the goal."""

    def __init__(self, goal, count):
        self._goal, self._count = goal, count
        self._lines = Lines(wordings("counting"), Random(0))

    def step(self, event):
        return self._ask() if isinstance(event, Started) else []

    def moves(self):
        return Move(Help, lambda _: self._ask()), Move(CountUp, self._count_up)

    def listen(self):
        return Listen()

    def _ask(self):
        return [Say(self._lines("ask", count=self._count))]

    def _count_up(self, intent):
        self._count += 1
        said = Say(self._lines("count", count=self._count))
        return [said, End("won")] if self._count == self._goal else [said]

    def snapshot(self):
        return {"count": self._count} if self._count < self._goal else None


class CountingMaker(Maker):
    def new_game(self, setup, rng, snapshot):
        return Counting(setup.card or 3, snapshot["count"] if snapshot else 0)


register(
    Spec(
        "counting",
        "Count together.",
        CountingMaker,
        lobby_lines="counting_lobby",
        ways=(Way("together", "coop", "referee"),),
        levels={"easy": "easy"},
        round_s={"easy": 60},
        options=(Option("goal", int, 3, "Where to stop.", "N", field="card"),),
        grammars=Path(__file__).parent / "grammars",
    )
)

from voice.cli.main import main  # noqa: E402 (it reads the registry)

main()
