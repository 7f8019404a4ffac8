"""The list of downloadable models, models/manifest.toml."""

from functools import cache
from typing import Literal

from pydantic import Field

from voice.data import MODELS, Schema, read_toml
from voice.errors import UserError


class Download(Schema):
    name: str
    source: str  # a path in the model's hub repository or, if it has none, an address
    size_bytes: int = Field(gt=0)
    sha256: str = Field(pattern="^[0-9a-f]{64}$")


class Model(Schema):
    purpose: str
    licence: str
    usual: bool = True  # whether `toastmaster models fetch` gets it unasked
    optional: bool = False  # others can do its job, so a failed download stops nothing
    repository: str | None = None
    revision: str | None = None
    prepare: Literal["keep", "convert-whisper", "unzip"] = "keep"
    files: tuple[Download, ...] = Field(min_length=1)

    @property
    def size_bytes(self) -> int:
        return sum(file.size_bytes for file in self.files)

    @property
    def checksums(self) -> list[str]:
        return [file.sha256 for file in self.files]


class _Manifest(Schema):
    version: Literal[1]
    models: dict[str, Model]


@cache
def models() -> dict[str, Model]:
    return read_toml(MODELS / "manifest.toml", _Manifest).models


def find_model(name: str) -> Model:
    if name not in models():
        raise UserError(f"There is no model called {name!r}. Choose from: {', '.join(models())}.")
    return models()[name]


def megabytes(size_bytes: int) -> str:
    return f"{max(1, round(size_bytes / 1e6))} MB"
