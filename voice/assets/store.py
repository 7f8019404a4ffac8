"""Where downloaded models live. Finding an installed one reads one small file, and no network."""

import os
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import platformdirs

from voice.assets.manifest import find_model
from voice.assets.receipt import find_damage
from voice.errors import UserError

Loaded = TypeVar("Loaded")
_QUICK_TO_READ_BYTES = 30_000_000


def root() -> Path:
    if chosen := os.environ.get("TOASTMASTER_MODELS"):
        return Path(chosen).expanduser().absolute()
    return platformdirs.user_cache_path("toastmaster", appauthor=False) / "models"


def is_installed(name: str) -> bool:
    """Whether `ensure` would return at once."""
    return find_damage(root() / name, find_model(name).checksums) is None


def damage(name: str, *, thorough: bool = False) -> str | None:
    """What is wrong with the model's folder, if it has one. `thorough` reads every byte."""
    model, folder = find_model(name), root() / name
    return find_damage(folder, model.checksums, thorough=thorough) if folder.is_dir() else None


def ensure(name: str, *, thorough: bool = False) -> Path:
    """The model's folder, fetched first if it is missing or damaged."""
    model, folder = find_model(name), root() / name
    if find_damage(folder, model.checksums, thorough=thorough) is None:
        return folder
    from voice.assets.install import install  # slow to import, and seldom needed

    with changing(name):
        # Another process may have fetched it while this one waited.
        if fault := find_damage(folder, model.checksums, thorough=thorough):
            if folder.is_dir() and any(folder.iterdir()):
                print(f"The model {name} must be replaced: {fault}.", file=sys.stderr)
            install(name, model, folder, _workshop(name))
    return folder


def load(name: str, loader: Callable[[Path], Loaded]) -> Loaded:
    """What `loader` makes of the model's folder. Damage that it trips on is mended."""
    folder = ensure(name, thorough=find_model(name).size_bytes < _QUICK_TO_READ_BYTES)
    try:
        return loader(folder)
    except Exception as error:  # the engines' errors have no common base
        # A failing disk changes a file, but neither its size nor its date.
        if damage(name, thorough=True):
            ensure(name, thorough=True)
            return loader(folder)
        if isinstance(error, UserError):
            raise
        cause = str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
        raise UserError(f"Cannot load the model {name}, whose files are sound: {cause}.") from error


def ensure_all(names: Iterable[str], *, thorough: bool = False) -> list[str]:
    """Fetches each, and returns those that are ready: an optional one may fail."""
    ready, skipped = [], []
    for name in names:
        try:
            ensure(name, thorough=thorough)
        except UserError as error:
            if not find_model(name).optional:
                raise
            skipped.append(error)
        else:
            ready.append(name)
    if skipped and not ready:
        raise skipped[0]
    for reason in skipped:
        print(f"{reason} Toastmaster works without it.", file=sys.stderr)
    return ready


def remove(name: str) -> bool:
    """Deletes the model and any partial download. Returns whether there was anything."""
    find_model(name)
    folders = [folder for folder in (root() / name, _workshop(name)) if folder.exists()]
    if folders:
        with changing(name):
            for folder in filter(Path.exists, folders):
                shutil.rmtree(folder)
    return bool(folders)


def _workshop(name: str) -> Path:
    return root() / f".{name}.partial"


@contextmanager
def changing(name: str) -> Iterator[None]:
    from filelock import FileLock, Timeout

    try:
        root().mkdir(parents=True, exist_ok=True)
        lock = FileLock(root() / f".{name}.lock")
        try:
            lock.acquire(timeout=0)
        except Timeout:
            print(f"Waiting for another Toastmaster, which is fetching {name}.", file=sys.stderr)
            lock.acquire()
        try:
            yield
        finally:
            lock.release()
    except OSError as error:
        raise UserError(
            f"Cannot change the model {name} in {root()}: {error.strerror or error}. "
            "TOASTMASTER_MODELS can name another folder."
        ) from error
