"""Deals any game of the registry."""

from collections.abc import Callable
from random import Random

from voice.games.game import Game
from voice.games.registry import GAMES
from voice.protocol.setup import Setup, Snapshot
from voice.protocol.stored import Stored


def stored_by(game: str) -> Stored | None:
    return GAMES[game].stored if game in GAMES else None


class GameFactory:
    def __init__(self, rng: Random, warn: Callable[[str], None]) -> None:
        self._rng = rng
        self.makers = {game: spec.maker(warn) for game, spec in GAMES.items()}

    def warm(self) -> None:
        for maker in self.makers.values():
            maker.warm()

    def new_game(self, setup: Setup, snapshot: Snapshot | None) -> Game:
        return self.makers[setup.game].new_game(setup, Random(self._rng.getrandbits(64)), snapshot)
