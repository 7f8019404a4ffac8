"""Whose round it is, and who gets the win. `Sides` is everyone together; teams.py has two."""

from collections.abc import Sequence

from voice.games.french_toast.rules.progress import ROUNDS
from voice.games.french_toast.rules.state import (
    State,
)
from voice.protocol.actions import Action, Say
from voice.protocol.moves import Move


class Sides:
    lesson = "lesson_coop"  # the key of its line

    def __init__(self, state: State) -> None:
        self._state = state

    def moves(self) -> Sequence[Move]:
        return ()

    def line_up(self) -> list[Action]:
        return []

    def ready_prompt(self) -> Say | None:
        """None if the next round starts unasked."""
        return None if self._state.progress.round else self._state.say("ready")

    def open_round(self, hint: list[Action], *, fresh: bool) -> list[Action]:
        """A round that is not `fresh` was interrupted."""
        return hint

    def plays_now(self, number: int) -> bool:
        """Whether those who are guessing now have a say in round `number`."""
        return number <= ROUNDS

    def round_of(self, name: str) -> int | None:
        """One that this player's side plays, where that matters."""
        return None

    def guesser(self) -> str | None:
        return None

    def winners(self, number: int) -> tuple[str, ...]:
        return ()

    def cheer(self, number: int) -> Say:
        return self._state.say("won")
