"""Keeps the game in play saved, and at most one of each kind."""

from dataclasses import replace

from voice.games.registry import GAMES
from voice.lobby.evening import Evening
from voice.protocol.setup import Setup, Snapshot
from voice.storage.memory import SavedGame


class Saving:
    def __init__(self, evening: Evening) -> None:
        self._evening = evening
        self._in_play = False  # the latest saved game is the one that is being played
        for game, saved in evening.memory.saved_games.items():
            if _is_newer(saved):
                self.spare(game)

    def save(self, setup: Setup, snapshot: Snapshot) -> None:
        if not self._in_play:
            self.decline(setup.game)
        self._in_play = True
        setup = replace(setup, used=(), record=None)
        self.turn_to(SavedGame(setup=setup, snapshot=snapshot, evening=self._evening.score))

    def turn_to(self, saved: SavedGame) -> None:
        """Makes it the latest."""
        self._drop(saved.setup.game)
        self._evening.store(
            saved_games={**self._evening.memory.saved_games, saved.setup.game: saved}
        )

    def take_up(self, saved: SavedGame) -> None:
        self._evening.take_up(saved)
        self._in_play = True

    def finish(self, game: str) -> None:
        if self._in_play:
            self._drop(game)
        self._in_play = False

    def decline(self, game: str) -> None:
        """It counts as a game that was left, but not on this evening."""
        evening, tonight = self._evening, self._evening.score
        if saved := evening.memory.saved_games.get(game):
            evening.record(GAMES[game].left_at(saved.setup, saved.snapshot))
            evening.score = tonight
            self._drop(game)

    def spare(self, game: str) -> None:
        """It cannot be played now, so it is kept for another evening."""
        self._drop(game)
        self._evening.store(spared=self._evening.memory.spared | {game})

    def _drop(self, game: str) -> None:
        games = self._evening.memory.saved_games
        self._evening.store(saved_games={kind: it for kind, it in games.items() if kind != game})


def _is_newer(saved: SavedGame) -> bool:
    """Whether a later release saved it."""
    spec, version = GAMES.get(saved.setup.game), saved.snapshot.get("version")
    if spec is None or spec.way_of(saved.setup) is None:
        return True
    return isinstance(version, int) and version > spec.snapshot_version
