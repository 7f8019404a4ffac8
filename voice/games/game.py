"""What every game offers the host."""

from typing import Protocol

from voice.protocol.actions import Action
from voice.protocol.events import Event, Heard
from voice.protocol.setup import Snapshot


class Game(Protocol):
    """Every game answers the intent "help" in every state, with what can be said now."""

    def step(self, event: Event) -> list[Action]:
        """No actions means that the event meant nothing here."""

    def claims(self, heard: Heard) -> bool:
        """Whether a command of every state is really a move, as "pause" is for the secret "paw"."""

    def snapshot(self) -> Snapshot | None:
        """JSON data from which the game's constructor can resume, or None with nothing to keep."""


class Programme(Game, Protocol):
    """What the host runs: games one after another, until it asks for `Exit`."""

    def farewell(self) -> list[Action]:
        """The players are leaving. Ends any game as "quit", and finishes with `Exit`."""
