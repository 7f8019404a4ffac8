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

import numpy as np
from numpy.typing import NDArray

from voice.assets import store
from voice.assets.receipt import find_damage, sha256, write_receipt
from voice.assets.spelling import Spelling
from voice.assets.tables import damaged, read_table
from voice.assets.weights import count_layers, floats, open_variables
from voice.data import MODELS
from voice.errors import UserError

Loaded = TypeVar("Loaded")
FOLDER = MODELS / "ear"
_MERGED = "adapted"  # inside the stock model's folder, so that they are removed together
_LAYOUT = "onnx 1"  # change it with whisper_graphs.py, so that older copies are made again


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
    from voice.assets.whisper_graphs import write_graphs  # slow to import, and seldom needed

    changes, variables = read_table(adapter), open_variables(stock / "model.bin")

    def adapted(name: str) -> NDArray[np.float32]:
        values = floats(variables, name)
        if f"{name}:up" in changes:
            values += changes[f"{name}:up"] @ changes[f"{name}:down"]
        elif name in changes:
            values += changes[name]
        return values

    target.mkdir(exist_ok=True)
    shutil.copyfile(stock / "tokenizer.json", target / "tokenizer.json")
    write_graphs(adapted, count_layers(variables), Spelling(stock).pieces, target)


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
        return [sha256(adapter), _LAYOUT]
    except OSError as error:
        raise damaged(adapter) from error
