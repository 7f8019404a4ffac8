"""A folder of versioned JSON files, each of which is whole or absent at every moment."""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter

from voice.data import salvage
from voice.files import move
from voice.storage.checking import Newer, find_damage

FORMAT = 1
Value = TypeVar("Value")


class JsonFolder:
    """The caller holds the folder's lock, so that no other program writes meanwhile."""

    def __init__(self, folder: Path, warn: Callable[[str], None]) -> None:
        self._folder, self._warn = folder, warn

    def path(self, name: str) -> Path:
        return self._folder / f"{name}.json"

    def read(self, name: str, shape: TypeAdapter[Value]) -> Value | None:
        """None if the file is missing, or nothing of it makes sense. May raise Newer or OSError."""
        kept, cause = {}, "it is not in Toastmaster's format"
        try:
            content = json.loads(self.path(name).read_bytes())
            if type(content["format"]) is int and content["format"] > FORMAT:
                raise Newer
            if content["format"] == FORMAT:
                if not (damage := find_damage(content["data"], shape)):
                    return shape.validate_python(content["data"])
                kept, cause = salvage(content["data"], shape), damage
        except (FileNotFoundError, NotADirectoryError):
            return None
        except Newer:
            self.warn_newer(str(self.path(name)))
            raise
        except json.JSONDecodeError as error:
            cause = f"line {error.lineno}, column {error.colno} is not JSON"
        except (ValueError, LookupError, TypeError, RecursionError, IsADirectoryError):
            pass
        self.set_aside(name, cause, kept)
        return shape.validate_python(kept) if kept else None

    def write(self, name: str, data: Any) -> None:
        path = self.path(name)
        draft = path.with_suffix(".draft")
        try:
            with draft.open("wb") as file:
                file.write(json.dumps({"format": FORMAT, "data": data}).encode() + b"\n")
                file.flush()
                os.fsync(file.fileno())
            move(draft, path)
        except OSError:
            with suppress(OSError):
                draft.unlink()
            raise

    def set_aside(self, name: str, cause: str, kept: Any = None) -> None:
        """Renames a damaged file. `kept` is what of it still makes sense, and takes its place."""
        path = self.path(name)
        places = (path.with_name(f"{path.name}.damaged-{n}") for n in count(1))
        place = next(place for place in places if not place.exists())
        move(path, place)
        then = "the rest carries on" if kept else "starts afresh"
        self._warn(f"{path} was damaged: {cause}. It is kept as {place.name}, and {then}.")
        if kept:
            self.write(name, kept)

    def warn_newer(self, what: str) -> None:
        self._warn(f"{what} is from a newer Toastmaster, so it is kept as it is.")
