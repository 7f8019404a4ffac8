"""Gives each running host a file of its own for its game in progress."""

from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout
from pydantic import TypeAdapter

from voice.storage.json_folder import JsonFolder, NewerFormat
from voice.storage.memory import SavedGame

_SHAPE: TypeAdapter[SavedGame | None] = TypeAdapter(SavedGame | None)
_FIRST = "saved"


class SavedGames:
    """A host locks its file while it runs, and the system unlocks it if the host dies.

    The caller holds the folder's lock.
    """

    def __init__(self, folder: Path, files: JsonFolder, on_newer: Callable[[Path], None]) -> None:
        self._folder, self._files, self._on_newer = folder, files, on_newer
        self._name: str | None = None
        self._lock: BaseFileLock | None = None

    def adopt(self) -> SavedGame | None:
        """The latest game that no other host has. Its file becomes this host's."""
        paths = [*self._folder.glob(f"{_FIRST}.json"), *self._folder.glob(f"{_FIRST}-*.json")]
        for path in sorted(paths, key=lambda path: -path.lstat().st_mtime_ns):
            try:
                if self._claim(path.stem) and (game := self._files.read(path.stem, _SHAPE)):
                    return game
            except NewerFormat:
                self._on_newer(path)
            except OSError:
                self.release()
                raise
        self.release()
        return None

    def write(self, game: SavedGame | None) -> None:
        if self._name is None and game is None:
            return
        name = self._name or self._claim_empty()
        if game is None and name != _FIRST:
            self._files.path(name).unlink(missing_ok=True)
            self.release()
        else:
            self._files.write(name, _SHAPE.dump_python(game, mode="json"))

    def release(self) -> None:
        """Leaves the file as it is. The next game is written to another."""
        if self._lock:
            self._lock.release()
        self._name = self._lock = None

    def _claim_empty(self) -> str:
        names = (_FIRST if number == 1 else f"{_FIRST}-{number}" for number in count(1))
        return next(name for name in names if self._is_empty(name) and self._claim(name))

    def _is_empty(self, name: str) -> bool:
        with suppress(NewerFormat):
            return self._files.read(name, _SHAPE) is None
        return False

    def _claim(self, name: str) -> bool:
        self.release()
        lock = FileLock(self._folder / f"{name}.lock", timeout=0, thread_local=False)
        try:
            lock.acquire()
        except Timeout:
            return False
        except (OSError, NotImplementedError):
            pass  # a folder that cannot be locked can still be read
        self._name, self._lock = name, lock
        return True
