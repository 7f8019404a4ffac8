"""The variables inside a CTranslate2 model.bin, as arrays that lie in the file."""

import struct
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

Variables = dict[str, NDArray[Any]]
_VERSION = 6
_TYPES = ("<f4", "i1", "<i2", "<i4", "<f2")


def open_variables(path: Path) -> Variables:
    whole, variables = np.memmap(path, np.uint8, "r"), {}
    with path.open("rb") as file:
        if _read(file, "I") != (_VERSION,):
            raise ValueError(f"{path} is in a format other than {_VERSION}")
        _name(file)
        _, count = _read(file, "II")
        for _ in range(count):
            name, (rank,) = _name(file), _read(file, "B")
            *shape, kind, size = _read(file, f"{rank}IBI")
            start = file.seek(size, 1) - size
            variables[name] = whole[start : start + size].view(_TYPES[kind]).reshape(shape)
    return variables


def count_layers(variables: Variables) -> int:
    """Of the encoder. The decoder has as many."""
    return sum(it.startswith("encoder/") and it.endswith("ffn/linear_0/weight") for it in variables)


def floats(variables: Variables, name: str) -> NDArray[np.float32]:
    """A copy of one variable, with its quantization undone."""
    values = np.array(variables[name], np.float32)
    if (scale := variables.get(f"{name}_scale")) is not None:
        values /= np.array(scale).reshape(-1, *[1] * (values.ndim - 1))
    return values


def quantized(weight: NDArray[np.float32]) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """As CTranslate2 would do it, with a scale for each row. `weight` is spoiled."""
    rows = weight.reshape(len(weight), -1)
    peaks = np.maximum(rows.max(axis=1), -rows.min(axis=1))
    scale = 127 / np.where(peaks > 1e-30, peaks, np.float32(127))
    rows *= scale[:, None]
    rounded = np.asarray(np.rint(rows, out=rows), np.int8)
    return np.reshape(rounded, weight.shape), scale.astype(np.float32)


def _read(file: BinaryIO, fields: str) -> tuple[int, ...]:
    return struct.unpack(f"<{fields}", file.read(struct.calcsize(f"<{fields}")))


def _name(file: BinaryIO) -> str:
    return file.read(_read(file, "H")[0]).rstrip(b"\0").decode()
