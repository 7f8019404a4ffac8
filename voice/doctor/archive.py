"""The report's file: a zip of two sound tracks and what is known about them."""

import io
import json
import os
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import soundfile

from voice.audio.samples import RATE_HZ, Samples
from voice.errors import UserError

FORMAT = 1
_TRACKS, _FACTS = ("microphone.wav", "played.wav"), "report.json"


def check_place(path: Path) -> None:
    """Before anyone is recorded in vain. It leaves an existing file as it is."""
    if os.path.isdir(path):  # noqa: PTH112 (Path's raises for a name that is too long)
        raise UserError(f"Cannot write the report {path}: that is a folder. Name a file.")
    if not (os.path.isdir(path.parent) and os.access(path.parent, os.W_OK)):  # noqa: PTH112
        raise UserError(f"Cannot write the report {path}: its folder is missing or read-only.")


def write_report(
    path: Path, microphone: Samples, played: Samples, facts: Mapping[str, object]
) -> None:
    try:
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(_FACTS, json.dumps({"format": FORMAT, **facts}, indent=1))
            for name, samples in zip(_TRACKS, (microphone, played), strict=True):
                sound = io.BytesIO()
                soundfile.write(sound, samples, RATE_HZ, "FLOAT", format="WAV")
                archive.writestr(name, sound.getvalue())
    except OSError as error:
        raise UserError(f"Cannot write the report {path}: {error.strerror}.") from error


def read_tracks(path: Path) -> tuple[Samples, Samples]:
    """The microphone, and what was played."""
    try:
        with zipfile.ZipFile(path) as archive:
            if json.loads(archive.read(_FACTS))["format"] != FORMAT:
                raise UserError(f"{path} is a report from a later release of Toastmaster.")
            microphone, played = (_read_track(archive.read(name)) for name in _TRACKS)
    except (
        zipfile.BadZipFile,
        zlib.error,
        LookupError,
        TypeError,
        ValueError,
        RuntimeError,
    ) as error:
        raise UserError(f"{path} is not a whole report of `toastmaster doctor`.") from error
    return microphone, played


def _read_track(content: bytes) -> Samples:
    frames, _ = soundfile.read(io.BytesIO(content), dtype="float32", always_2d=True)
    return np.asarray(frames[:, 0], np.float32)
