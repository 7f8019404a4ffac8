"""The trained weights that come with Toastmaster, in models/."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from voice.errors import UserError

VERSION = 1


def read_table(path: Path) -> dict[str, NDArray[np.float32]]:
    return {name: array.astype(np.float32) for name, array in read_arrays(path).items()}


def read_arrays(path: Path) -> dict[str, NDArray[Any]]:
    """Each in the type in which it is stored. The archive's own checksums show any damage."""
    try:
        with path.open("rb") as file, np.load(file) as arrays:
            if arrays.get("version", VERSION) != VERSION:
                raise ValueError("another version")
            return {it: arrays[it] for it in arrays.files if it != "version"}
    except Exception as error:  # a broken archive's errors have no common base
        raise damaged(path) from error


def write_table(path: Path, arrays: Mapping[str, NDArray[Any]]) -> None:
    halved: dict[str, Any] = {name: array.astype(np.float16) for name, array in arrays.items()}
    np.savez_compressed(path, version=VERSION, **halved)


def damaged(path: Path) -> UserError:
    return UserError(
        f"Toastmaster's own file {path} is damaged or missing. Install Toastmaster again, or in a "
        "clone run `git restore models`."
    )
