"""What is remembered between runs, in the user's own folders."""

import os
import re
import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import platformdirs
from filelock import FileLock
from pydantic import AfterValidator, BaseModel, TypeAdapter

from voice.data import Schema
from voice.storage import merging
from voice.storage.checking import Newer
from voice.storage.json_folder import JsonFolder
from voice.storage.memory import Habits, Memory, Score, Settings
from voice.storage.records import RecordsFile, StoredBy
from voice.storage.saved_games import SavedGames

_LOCK_WAIT_S = 2.0
_CLOSE_WAIT_S = 10.0


class _Levels(Schema):
    volume: int = 0
    pace: int = 0


@dataclass(frozen=True)
class _File:
    shape: TypeAdapter[Any]
    empty: Any
    merge: Callable[[Any, Any, Any], Any] = merging.replaced


# A file for each, so that damage to one costs nothing of the others. They are written in this
# order, then the records and the saved games: a kill between may offer a finished game again, but
# loses no score.
_FILES = {
    "score": _File(TypeAdapter(Score), Score(), merging.score),
    "used": _File(TypeAdapter(tuple[str, ...]), (), merging.used),
    "settings": _File(TypeAdapter(Settings), Settings(), merging.settings),
    "habits": _File(TypeAdapter(Habits), Habits(), merging.habits),
    "levels": _File(TypeAdapter(_Levels), _Levels()),
    "sounds": _File(TypeAdapter(dict[str, Any] | None), None),
}
_REMEMBERED = ("settings", "habits", "score", "used", "records", "saved_games")
_IMPERSONAL = ("levels.json", "sounds.json")


class Home:
    """Saves return at once and never raise. `warn` may be called from another thread."""

    def __init__(
        self,
        warn: Callable[[str], None],
        folder: Path | None = None,
        stored_by: StoredBy = lambda game: None,
    ) -> None:
        if chosen := folder or os.environ.get("TOASTMASTER_HOME"):
            self.folder = Path(chosen).expanduser().absolute()
            self.cache_dir = self.folder / "cache"
        else:
            self.folder = platformdirs.user_data_path("toastmaster", appauthor=False)
            self.cache_dir = platformdirs.user_cache_path("toastmaster", appauthor=False)
        self._warn = warn
        self._warned: set[str] = set()
        self._files = JsonFolder(self.folder, lambda text: self._warn_once(text, text))
        self._known = {name: file.empty for name, file in _FILES.items()}  # as last read or saved
        self._known |= {"records": {}, "saved_games": {}}
        self._shapes = {name: file.shape for name, file in _FILES.items()}
        self._spared: frozenset[str] = frozenset()
        self._forgotten = 0
        self._records = RecordsFile(self._files, stored_by)
        self._games = SavedGames(self.folder, self._files, stored_by)
        self._wanted: dict[str, Any] = {}
        self._news = threading.Condition()
        self._due = self._closed = False
        self._writer: threading.Thread | None = None

    def load_memory(self) -> Memory:
        return Memory(**self._load(*_REMEMBERED))

    def save_memory(self, memory: Memory) -> None:
        self._save(**dict(memory))

    def load_records(self) -> dict[str, Any]:
        """Unlike `load_memory`, it takes over no saved game."""
        return dict(self._load("records")["records"])

    def load_levels(self) -> tuple[int, int]:
        """The host's volume and pace, in notches from the usual."""
        levels = self._load("levels")["levels"]
        return levels.volume, levels.pace

    def save_levels(self, volume: int, pace: int) -> None:
        self._save(levels=_Levels(volume=volume, pace=pace))

    def load_sounds(self, model: type[BaseModel] | None = None) -> dict[str, Any] | None:
        """From now on the file is checked against `model`, which the recogniser owns."""
        if model:
            check = AfterValidator(lambda data: model.model_validate(data).model_dump())
            self._shapes["sounds"] = TypeAdapter(Annotated[dict[str, Any], check])
        sounds: dict[str, Any] | None = self._load("sounds")["sounds"]
        return sounds

    def save_sounds(self, data: dict[str, Any]) -> None:
        """`data` is JSON, and is not to be changed afterwards."""
        self._save(sounds=data)

    def close(self) -> None:
        """Waits for what is unsaved, and tries once more where a save failed."""
        with self._news:
            self._due = self._closed = True
            self._news.notify()
        if self._writer:
            self._writer.join(_CLOSE_WAIT_S)
        self._games.release()

    def keeps(self, name: str) -> bool:
        """Whether a file of this name in the folder is its own, or may come to be."""
        stems = "|".join((*_FILES, "records", r"saved(-\d+)?"))
        return bool(re.fullmatch(rf"(?i)lock|({stems})\.(json(\.damaged-\d+)?|draft|lock)", name))

    def _load(self, *names: str) -> dict[str, Any]:
        with ExitStack() as stack:
            # A folder that cannot be locked can still be read.
            with suppress(OSError):
                if self.folder.is_dir():
                    stack.enter_context(self._lock())
            for name in names:
                with self._coping("read"):
                    self._known[name] = self._read(name)
        return {name: self._known[name] for name in names}

    def _read(self, name: str) -> Any:
        if name == "saved_games":
            return self._games.adopt()
        if name == "records":
            return self._records.read()
        stored = self._files.read(name, self._shapes[name])
        return _FILES[name].empty if stored is None else stored

    def _save(self, **values: Any) -> None:
        with self._news:
            if all(self._wanted.get(name, ...) is value for name, value in values.items()):
                return
            self._wanted |= values
            self._due = True
            self._news.notify()
            if self._writer is None:
                self._writer = threading.Thread(target=self._work, name="saves", daemon=True)
                self._writer.start()

    def _work(self) -> None:
        closed = False
        while not closed:
            with self._news:
                self._news.wait_for(lambda: self._due)
                wanted, closed, self._due = dict(self._wanted), self._closed, False
            if wanted.get("forgotten", 0) != self._forgotten:
                with self._coping("erase"):
                    self._erase()
                    self._forgotten = wanted["forgotten"]
            for kind in wanted.get("spared", self._spared) - self._spared:
                self._games.release(kind)
                self._spared |= {kind}
            names = [
                name for name, known in self._known.items() if wanted.get(name, known) != known
            ]
            if names:
                with self._coping("save"):
                    self.folder.mkdir(parents=True, exist_ok=True)
                    with self._lock():
                        for name in names:
                            with self._coping("save"):
                                self._write(name, wanted[name])

    def _write(self, name: str, value: Any) -> None:
        before = self._known[name]
        if name == "saved_games":
            self._games.write(before, value)
        elif name == "records":
            self._records.write(before, value)
        else:
            file = _FILES[name]
            stored = self._files.read(name, self._shapes[name])
            merged = value if stored is None else file.merge(stored, before, value)
            self._files.write(name, file.shape.dump_python(merged, mode="json"))
        self._known[name] = value

    def _erase(self) -> None:
        """Whatever may hold a name, a score or a secret, even if it is damaged or newer."""
        self._games.release()
        self._spared = frozenset()
        self._known |= {name: getattr(Memory(), name) for name in _REMEMBERED}
        self.folder.mkdir(parents=True, exist_ok=True)
        with self._lock():
            for path in [*self.folder.iterdir()]:
                if self.keeps(path.name) and not path.name.endswith(("lock", *_IMPERSONAL)):
                    (shutil.rmtree if path.is_dir() else os.unlink)(path)
            # Or another host that is running would take them for lost, and write its own back.
            for name in _FILES.keys() & _REMEMBERED:
                self._write(name, self._known[name])
        for speech in self.cache_dir.glob("*.speech"):  # the host has said names and secrets
            speech.unlink(missing_ok=True)

    def _lock(self) -> FileLock:
        return FileLock(self.folder / "lock", timeout=_LOCK_WAIT_S)

    @contextmanager
    def _coping(self, doing: str) -> Iterator[None]:
        try:
            yield
        except Newer:
            pass  # it has been told of, and stays as it is
        except (OSError, ValueError, NotImplementedError) as error:
            reason = getattr(error, "strerror", None) or str(error).rstrip(".")
            self._warn_once(doing, f"Cannot {doing} in {self.folder}: {reason}. The game goes on.")

    def _warn_once(self, about: str, message: str) -> None:
        if about not in self._warned:
            self._warned.add(about)
            self._warn(message)
