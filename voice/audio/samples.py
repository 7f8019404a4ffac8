"""The one sample format, mono float32 at 16 kHz, and files in it."""

import io
from pathlib import Path

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from voice.audio.channels import Downmix
from voice.errors import UserError

Samples = NDArray[np.float32]
RATE_HZ = 16_000
BLOCK = 256  # samples that the loop moves at a time: 16 ms
BLOCK_S = BLOCK / RATE_HZ


def silence(seconds: float) -> Samples:
    return np.zeros(round(seconds * RATE_HZ), np.float32)


def resample(samples: Samples, from_hz: float, to_hz: float = RATE_HZ) -> Samples:
    if from_hz == to_hz:
        return samples
    return np.asarray(soxr.resample(samples, from_hz, to_hz), np.float32)


def read_audio(path: Path) -> Samples:
    try:
        with path.open("rb") as file:
            channels, rate_hz = soundfile.read(file, dtype="float32", always_2d=True)
        if not len(channels):
            whole = io.BytesIO(_open_ended(path.read_bytes()))
            channels, rate_hz = soundfile.read(whole, dtype="float32", always_2d=True)
    except OSError as error:
        raise UserError(f"Cannot read the audio file {path}: {error.strerror}.") from error
    except soundfile.SoundFileError as error:
        raise UserError(f"Cannot read {path}: it is not WAV, FLAC, Ogg or MP3 audio.") from error
    return resample(Downmix(channels.shape[1])(channels), rate_hz)


def _open_ended(wav: bytes) -> bytes:
    """A recorder that streams, or is cut off, leaves the length at 0. This makes it "unknown"."""
    return wav.replace(b"data\0\0\0\0", b"data\xff\xff\xff\xff", 1)


def write_audio(path: Path, samples: Samples) -> None:
    try:
        with path.open("wb") as file:
            soundfile.write(file, np.clip(samples, -1, 1), RATE_HZ, "PCM_16", format="WAV")
    except OSError as error:
        raise UserError(f"Cannot write the audio file {path}: {error.strerror}.") from error
