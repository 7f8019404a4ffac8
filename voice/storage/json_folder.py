"""A folder of versioned JSON files, each of which is whole or absent at every moment."""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from voice.files import move

FORMAT = 1
_UNKNOWN_FIELD = ("extra_forbidden", "unexpected_keyword_argument")
Value = TypeVar("Value")


class NewerFormat(Exception):
    """The file is from a later release, so it is neither read nor written."""


class JsonFolder:
    """The caller holds the folder's lock, so that no other program writes meanwhile."""

    def __init__(self, folder: Path, warn: Callable[[str], None]) -> None:
        self._folder, self._warn = folder, warn

    def path(self, name: str) -> Path:
        return self._folder / f"{name}.json"

    def read(self, name: str, shape: TypeAdapter[Value]) -> Value | None:
        """None if the file is missing, or was damaged and is now set aside. May raise OSError."""
        path = self.path(name)
        try:
            content = json.loads(path.read_bytes())
            if type(content["format"]) is int and content["format"] > FORMAT:
                raise NewerFormat(path)
            if content["format"] == FORMAT:
                return shape.validate_python(content["data"])
        except (FileNotFoundError, NotADirectoryError):
            return None
        except ValidationError as error:
            # Damage does not add well-formed fields, but a later release may.
            if all(fault["type"] in _UNKNOWN_FIELD for fault in error.errors()):
                raise NewerFormat(path) from error
        except (ValueError, LookupError, TypeError, RecursionError, IsADirectoryError):
            pass
        self._set_aside(path)
        return None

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

    def _set_aside(self, path: Path) -> None:
        places = (path.with_name(f"{path.name}.damaged-{n}") for n in count(1))
        place = next(place for place in places if not place.exists())
        move(path, place)
        self._warn(f"{path} was damaged. It is kept as {place.name}, and starts afresh.")
