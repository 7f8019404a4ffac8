"""The JSON Lines log of `--log`."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from voice.errors import UserError

Logger = Callable[[Mapping[str, object]], None]


@contextmanager
def open_log(path: Path | None, warn: Callable[[str], None]) -> Iterator[Logger]:
    if path is None:
        yield lambda entry: None
        return
    try:
        # Unbuffered, so that each line is there as it happens and closing cannot fail.
        file = path.open("wb", buffering=0)
    except OSError as error:
        raise UserError(f"Cannot write the log {path}: {error.strerror}.") from error
    warned = False

    def write(entry: Mapping[str, object]) -> None:
        nonlocal warned
        try:
            file.write(json.dumps(entry).encode() + b"\n")
        except OSError as error:
            if not warned:
                warn(f"Cannot write the log {path}: {error.strerror}. The game goes on.")
            warned = True

    with file:
        yield write
