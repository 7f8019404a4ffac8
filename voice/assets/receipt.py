"""The record in an installed model's folder, by which damage is noticed without reading it all."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from voice.data import Schema
from voice.files import move

_NAME = "receipt.json"


class _File(Schema):
    size_bytes: int
    modified_ns: int
    sha256: str


class _Receipt(Schema):
    version: Literal[1]
    sources: list[str]  # the checksums of the files that it was made from
    files: dict[str, _File]


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def write_receipt(folder: Path, sources: list[str]) -> None:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    files = {path.relative_to(folder).as_posix(): _describe(path) for path in paths}
    _save(folder, _Receipt(version=1, sources=sources, files=files))


def find_damage(folder: Path, sources: list[str], *, thorough: bool = False) -> str | None:
    """Says what is wrong. Unless `thorough`, a file of unchanged size and date is trusted."""
    try:
        receipt = _Receipt.model_validate_json((folder / _NAME).read_bytes())
    except (OSError, ValidationError):
        return f"{_NAME} cannot be read"
    if receipt.sources != sources:
        return "it is another version"
    files = dict(receipt.files)
    for name, recorded in receipt.files.items():
        try:
            found = (folder / name).stat()
            if found.st_size != recorded.size_bytes:
                return f"{name} has the wrong size"
            if thorough or found.st_mtime_ns != recorded.modified_ns:
                files[name] = _describe(folder / name)
        except OSError:
            return f"{name} cannot be read"
        if files[name].sha256 != recorded.sha256:
            with suppress(OSError):
                os.utime(folder / name, (0, 0))  # so that the quick check sees it from now on
            return f"{name} has the wrong checksum"
    if files != receipt.files:
        # A copied folder has new dates. Noting them keeps the next check quick.
        with suppress(OSError):
            _save(folder, receipt.model_copy(update={"files": files}))
    return None


def _describe(path: Path) -> _File:
    found = path.stat()
    return _File(size_bytes=found.st_size, modified_ns=found.st_mtime_ns, sha256=sha256(path))


def _save(folder: Path, receipt: _Receipt) -> None:
    draft = folder / f"{_NAME}.{os.getpid()}"
    draft.write_text(receipt.model_dump_json(indent=1), encoding="utf-8")
    move(draft, folder / _NAME)
