"""Gives each running host a file of its own for its saved game of each kind."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout
from pydantic import TypeAdapter

from voice.storage.checking import Newer, find_damage
from voice.storage.json_folder import JsonFolder
from voice.storage.memory import SavedGame
from voice.storage.records import StoredBy

_SHAPE: TypeAdapter[SavedGame | None] = TypeAdapter(SavedGame | None)
_FIRST = "saved"


class SavedGames:
    """A host locks its files while it runs, and the system unlocks them if the host dies.

    The caller holds the folder's lock.
    """

    def __init__(self, folder: Path, files: JsonFolder, stored_by: StoredBy) -> None:
        self._folder, self._files, self._stored_by = folder, files, stored_by
        self._held: dict[str, tuple[str, BaseFileLock]] = {}  # by game: a file's name, and lock

    def adopt(self) -> dict[str, SavedGame]:
        """The latest of each kind that no other host has, oldest first. Their files become ours."""
        self.release()
        paths = [*self._folder.glob(f"{_FIRST}.json"), *self._folder.glob(f"{_FIRST}-*.json")]
        games: dict[str, SavedGame] = {}
        try:
            for path in sorted(paths, key=lambda path: -path.lstat().st_mtime_ns):
                if lock := self._claim(path.stem):
                    game = self._read(path.stem)
                    if game and game.setup.game not in games:
                        games[game.setup.game] = game
                        self._held[game.setup.game] = path.stem, lock
                    else:
                        lock.release()
        except OSError:
            self.release()
            raise
        return dict(reversed(games.items()))

    def write(self, before: Mapping[str, SavedGame], now: Mapping[str, SavedGame]) -> None:
        for kind in self._held.keys() - now.keys():
            self._files.path(self._held[kind][0]).unlink(missing_ok=True)
            self.release(kind)
        for kind, game in now.items():
            if game != before.get(kind):
                if kind not in self._held:
                    self._held[kind] = self._claim_empty()
                self._files.write(self._held[kind][0], _SHAPE.dump_python(game, mode="json"))

    def release(self, *kinds: str) -> None:
        """Leaves these files, or all, as they are. The next game is written to another."""
        for kind in self._held.keys() & (kinds or self._held):
            self._held.pop(kind)[1].release()

    def _read(self, name: str) -> SavedGame | None:
        game = None
        # A later release's snapshot is passed on, so that the lobby can tell of it aloud.
        with suppress(Newer):
            game = self._files.read(name, _SHAPE)
            stored = self._stored_by(game.setup.game) if game else None
            if game and stored and (it := find_damage(game.snapshot, TypeAdapter(stored.snapshot))):
                self._files.set_aside(name, it)
                return None
        return game

    def _claim_empty(self) -> tuple[str, BaseFileLock]:
        names = (_FIRST if number == 1 else f"{_FIRST}-{number}" for number in count(1))
        return next((it, lock) for it in names if self._is_empty(it) and (lock := self._claim(it)))

    def _is_empty(self, name: str) -> bool:
        with suppress(Newer):
            return self._files.read(name, _SHAPE) is None
        return False

    def _claim(self, name: str) -> BaseFileLock | None:
        lock = FileLock(self._folder / f"{name}.lock", timeout=0, thread_local=False)
        try:
            lock.acquire()
        except Timeout:
            return None
        except (OSError, NotImplementedError):
            pass  # a folder that cannot be locked can still be read
        return lock
