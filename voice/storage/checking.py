"""The one rule for every stored file, and for every record inside one."""

from collections.abc import Mapping
from typing import Any

from pydantic import TypeAdapter, ValidationError

_UNKNOWN_FIELD = ("extra_forbidden", "unexpected_keyword_argument")


class Newer(Exception):
    """It is from a later release, so it is neither read nor written."""


def find_damage(data: Any, shape: TypeAdapter[Any]) -> str | None:
    """What is wrong with it, as a clause. Raises Newer."""
    try:
        shape.validate_python(data)
    except ValidationError as error:
        faults = error.errors()
        # Damage does not add well-formed fields or count a version up, but a later release may.
        if any(map(_is_later, faults)) or all(it["type"] in _UNKNOWN_FIELD for it in faults):
            raise Newer from error
        field = ascii("/".join(map(str, faults[0]["loc"])) or "data")
        return f"{field:.60} makes no sense"
    return None


def _is_later(fault: Mapping[str, Any]) -> bool:
    return fault["loc"] == ("version",) and type(fault["input"]) is int and fault["input"] > 1
