"""Finds the shipped data, which is beside the package in a checkout and inside it in a wheel."""

import tomllib
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

MODELS = _ROOT / "models"


class Language(NamedTuple):
    """What the host hears and speaks. Its words are in a folder named `code` in each of `roots`."""

    code: str = "en"
    roots: tuple[Path, ...] = (_ROOT / "grammars",)


_language = Language()


def use_language(chosen: Language) -> None:
    """Call it before any grammar is read, since each is read once."""
    global _language
    _language = chosen


def language() -> Language:
    return _language


def grammars(name: str) -> list[Path]:
    """The file or folder of that name in each root that has one."""
    paths = [root / _language.code / name for root in _language.roots]
    return [path for path in paths if path.exists()] or paths


def grammar(name: str) -> Path:
    return grammars(name)[0]


class Schema(BaseModel):
    """The base of every data file's schema: a misspelled key is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True)


Model = TypeVar("Model", bound=BaseModel)


def read_toml(path: Path, schema: type[Model]) -> Model:
    return schema.model_validate(tomllib.loads(path.read_text(encoding="utf-8")))


def salvage(data: Any, shape: TypeAdapter[Any]) -> dict[str, Any]:
    """The fields that still make sense, so that one bad value costs nothing of the others."""
    kept: dict[str, Any] = {}
    for name, value in data.items() if isinstance(data, dict) else ():
        try:
            shape.validate_python({**kept, name: value})
        except ValidationError:
            continue
        kept[name] = value
    return kept
