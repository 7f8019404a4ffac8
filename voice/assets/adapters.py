"""Merges an adapter of models/ear into the stock Whisper that is installed, with no download.

An adapter is a table of changes, by the names of CTranslate2's variables. That of a large matrix is
the product of two thin ones, `NAME:up` and `NAME:down`.
"""

import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from voice.assets import store
from voice.assets.receipt import find_damage, sha256, write_receipt
from voice.assets.tables import damaged, read_table
from voice.assets.weights import floats, open_variables, quantized
from voice.data import MODELS
from voice.errors import UserError

Loaded = TypeVar("Loaded")
FOLDER = MODELS / "ear"
_MERGED = "adapted"  # inside the stock model's folder, so that they are removed together
_FILES = ("model.bin", "config.json", "vocabulary.json", "tokenizer.json")


def load(name: str, loader: Callable[[Path], Loaded]) -> Loaded:
    """What `loader` makes of the adapted model, which is merged first if need be."""
    return store.load(name, lambda stock: _load(name, stock, loader))


def prepare(name: str) -> None:
    """Merges now what the first game would otherwise wait for."""
    if (FOLDER / f"{name}.npz").exists():
        verify(name)
        load(name, lambda folder: None)


def verify(name: str) -> None:
    """Reads every byte. A damaged merged copy is then noticed at the next start, and made anew."""
    if (adapter := FOLDER / f"{name}.npz").exists():
        read_table(adapter)
        find_damage(store.root() / name / _MERGED, _sources(adapter), thorough=True)


def merge(stock: Path, adapter: Path, target: Path) -> None:
    changes = read_table(adapter)
    target.mkdir(exist_ok=True)
    for file in _FILES:
        shutil.copyfile(stock / file, target / file)
    variables = open_variables(target / "model.bin", "r+")
    for key, change in changes.items():
        name, _, half = key.partition(":")
        if half == "down":
            continue
        values = floats(variables, name)
        values += change @ changes[f"{name}:down"] if half else change
        if f"{name}_scale" in variables:
            variables[name][...], variables[f"{name}_scale"][...] = quantized(values)
        else:
            variables[name][...] = values


def _load(name: str, stock: Path, loader: Callable[[Path], Loaded]) -> Loaded:
    adapter, merged = FOLDER / f"{name}.npz", stock / _MERGED
    sources = _sources(adapter)
    if find_damage(merged, sources) is None:
        try:
            return loader(merged)
        except Exception:  # the engines' errors have no common base
            if find_damage(merged, sources, thorough=True) is None:
                raise
    read_table(adapter)
    # Damage that went into the copy would never be found again.
    store.ensure(name, thorough=True)
    print(f"Adapting {name} to living rooms. This takes a moment.", file=sys.stderr)
    try:
        with store.changing(name):
            if find_damage(merged, sources):  # another process may have been quicker
                shutil.rmtree(merged, ignore_errors=True)
                merge(stock, adapter, merged)
                write_receipt(merged, sources)
    except UserError as cause:  # the models may be on a disk that is full, or only for reading
        shutil.rmtree(merged, ignore_errors=True)
        try:
            with TemporaryDirectory() as folder:
                merge(stock, adapter, Path(folder))
                return loader(Path(folder))
        except OSError:
            raise cause from None
    return loader(merged)


def _sources(adapter: Path) -> list[str]:
    try:
        return [sha256(adapter)]
    except OSError as error:
        raise damaged(adapter) from error
