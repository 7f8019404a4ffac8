"""Lets an output replace only a file of its own kind, and none that is read or stored."""

import json
import os
import stat
import sys
import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from voice.assets import store
from voice.assets.manifest import models
from voice.errors import UserError
from voice.storage.home import Home

_Place = tuple[int, int] | str
_MOST_FILES = 1000  # no model has more, and a mistaken folder may have millions
_STORED = "a file that Toastmaster keeps"


class Kind(NamedTuple):
    name: str
    fits: Callable[[Path], bool]  # may raise for a file that does not


def _is_log(path: Path) -> bool:
    with path.open("rb") as file:
        return {"t", "event"} <= set(json.loads(file.readline(1_000_000)).keys())


def _is_audio(path: Path) -> bool:
    import soundfile

    from voice.audio.samples import RATE_HZ

    with path.open("rb") as file, soundfile.SoundFile(file) as it:
        return (it.format, it.subtype, it.samplerate, it.channels) == ("WAV", "PCM_16", RATE_HZ, 1)


def _is_report(path: Path) -> bool:
    with zipfile.ZipFile(path) as archive:
        return {"report.json", "microphone.wav"} <= set(archive.namelist())


def _is_sheet(path: Path) -> bool:
    with path.open("rb") as file:
        content = file.read(10_000_000)
    return content.startswith(b"%PDF") and b"ReportLab" in content


LOG = Kind("a log", _is_log)
AUDIO = Kind("a recording", _is_audio)
REPORT = Kind("a report", _is_report)
SHEET = Kind("a sheet", _is_sheet)


def check_outputs(
    outputs: Mapping[str, tuple[Path | None, Kind]],
    inputs: Mapping[str, Path | None] | None = None,
) -> None:
    """Raises UserError before anything is written. Each key says what its path is for."""
    wanted = {name: path for name, (path, _) in outputs.items() if path and _holds_data(name, path)}
    if not wanted:
        return
    home = Home(print)
    given = {name: path for name, path in (inputs or {}).items() if path}
    folders = [store.root() / name for name in models()]
    # The files themselves, since a hard link to one can be anywhere.
    taken = {_place(path): _STORED for folder in folders for path in _files_in(folder)}
    with suppress(OSError):
        taken |= {_place(path): _STORED for path in home.folder.iterdir() if home.keeps(path.name)}
    for name, path in given.items():
        taken |= {_place(file): f"also {name}" for file in (path, *_files_in(path))}
    own_folders = {_place(folder) for folder in (*folders, home.cache_dir)}
    for name, path in wanted.items():
        real = Path(os.path.realpath(path))
        uses = [taken.get(_place(path)), *_streams(path)]
        at_home = _place(real.parent) == _place(home.folder) and home.keeps(real.name)
        if at_home or own_folders.intersection(map(_place, real.parents)):
            uses.append(_STORED)
        if not _is_replaceable(path, kind := outputs[name][1]):
            uses.append(f"not {kind.name} that Toastmaster wrote")
        if use := next(filter(None, uses), None):
            raise UserError(f"{name} would overwrite {path}, which is {use}. Name another file.")
        taken[_place(path)] = f"also {name}"


def _is_replaceable(path: Path, kind: Kind) -> bool:
    if _is_stream(path) or not path.exists() or not path.stat().st_size:
        return True
    try:
        return kind.fits(path)
    except (OSError, ValueError, AttributeError, RuntimeError, zipfile.BadZipFile):
        return False


def _is_stream(path: Path) -> bool:
    """Such a name is asked for on purpose, wherever it leads."""
    return str(path) in ("/dev/stdout", "/dev/stderr") or path.is_relative_to("/dev/fd")


def _holds_data(name: str, path: Path) -> bool:
    """A terminal, a pipe or the null device has nothing to lose."""
    try:
        return stat.S_ISREG(path.stat().st_mode)
    except FileNotFoundError:
        return True
    except OSError as error:
        raise UserError(f"{name} cannot write {path}: {error.strerror}.") from error


def _place(path: Path) -> _Place:
    """Equal for every name of one file, whether or not it exists yet."""
    try:
        found = path.stat()
    except OSError:
        real = os.path.realpath(path)
        return real.casefold() if sys.platform in ("darwin", "win32") else real
    return found.st_dev, found.st_ino


def _files_in(folder: Path) -> Iterator[Path]:
    paths = (Path(at, name) for at, _, names in os.walk(folder) for name in names)
    return islice(paths, _MOST_FILES)


def _streams(path: Path) -> Iterator[str]:
    streams = {"input": sys.stdin}
    if not _is_stream(path):
        streams |= {"output": sys.stdout, "error": sys.stderr}
    for name, stream in streams.items():
        with suppress(OSError, ValueError, AttributeError):  # closed, or not a file
            if os.path.samestat(os.fstat(stream.fileno()), path.stat()):
                yield f"also standard {name}"
