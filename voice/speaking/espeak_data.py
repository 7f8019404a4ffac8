"""Finds the data of Piper's phonemiser, which ends the whole process if it cannot open it."""

import atexit
import ctypes
import os
import shutil
import sys
import tempfile
from functools import cache
from importlib.util import find_spec
from pathlib import Path


def find_espeak_data() -> Path | None:
    """None if Piper is not installed, or is where its phonemiser cannot read."""
    piper = find_spec("piper")
    if piper is None or piper.origin is None:
        return None
    folder = Path(piper.origin).with_name("espeak-ng-data")
    if not (folder / "phontab").is_file():
        return None
    if not _is_readable(folder):
        folder = _other_name(folder)
    return folder if _is_readable(folder) else None


def _is_readable(folder: Path) -> bool:
    """It keeps the path in a buffer of fixed size, and on Windows opens only ASCII ones."""
    if sys.platform == "win32":
        return str(folder).isascii() and len(str(folder)) < 230
    return len(os.fsencode(folder)) < 160


@cache
def _other_name(folder: Path) -> Path:
    """A short one if it can be had, or else the same."""
    if sys.platform == "win32":
        short = ctypes.create_unicode_buffer(1024)
        ctypes.windll.kernel32.GetShortPathNameW(str(folder), short, len(short))
        return Path(short.value or folder)
    try:
        link = Path(tempfile.mkdtemp(prefix="toastmaster-"), folder.name)
        atexit.register(shutil.rmtree, link.parent, ignore_errors=True)
        link.symlink_to(folder)
    except OSError:
        return folder
    return link
