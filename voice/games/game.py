"""What every game offers the host."""

from collections.abc import Sequence
from typing import Protocol

from voice.protocol.actions import Action
from voice.protocol.events import Event
from voice.protocol.listen import Listen
from voice.protocol.moves import Move
from voice.protocol.setup import Snapshot


class Game(Protocol):
    def step(self, event: Event) -> list[Action]:
        """No actions means that the event meant nothing here."""

    def moves(self) -> Sequence[Move]:
        """What players can do now. Every state has a move for `Help`."""

    def listen(self) -> Listen:
        """The setting in which those moves are heard. The host adds their intents."""

    def snapshot(self) -> Snapshot | None:
        """JSON data from which the game's constructor can resume, or None with nothing to keep."""


class Programme(Game, Protocol):
    """What the host runs: games one after another, until it asks for `Exit`."""

    def farewell(self) -> list[Action]:
        """The players are leaving. Ends any game as "quit", and finishes with `Exit`."""
