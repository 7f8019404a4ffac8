"""What the loop needs of a duplex stream, and the one that has files in place of devices."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Protocol

import numpy as np
import soundfile

from voice.audio.samples import BLOCK, RATE_HZ, Samples, read_audio
from voice.errors import UserError


class Stream(Protocol):
    keeps_lag: bool  # whether each stall adds to its delay, until it is opened again

    def exchange(self, out: Samples) -> tuple[Samples, Samples] | None:
        """Plays a block. Gives a block of microphone and what was played then, or None for now."""

    def reopen(self) -> bool:
        """Tries to get the audio flowing again."""


class FileStream:
    """After its samples it gives silence, so that the host can finish what it is saying."""

    keeps_lag = False

    def __init__(self, microphone: Samples, record: Callable[[Samples], None]) -> None:
        self._microphone, self._record = microphone, record
        self._place = 0

    @property
    def ended(self) -> bool:
        return self._place >= len(self._microphone)

    def exchange(self, out: Samples) -> tuple[Samples, Samples]:
        block = self._microphone[self._place : self._place + BLOCK]
        self._place += BLOCK
        self._record(out)
        return np.pad(block, (0, BLOCK - len(block))), out

    def reopen(self) -> bool:
        return True


@contextmanager
def open_recording(
    path: Path | None, warn: Callable[[str], None]
) -> Iterator[Callable[[Samples], None]]:
    """Gives a function that adds samples to a WAV file. A full disk only ends the recording."""
    if path is None:
        yield lambda samples: None
        return
    try:
        # Python says why a file cannot be made; libsndfile does not.
        path.open("wb").close()
        file = soundfile.SoundFile(path, "w", RATE_HZ, 1, "PCM_16", format="WAV")
    except (OSError, soundfile.SoundFileError) as error:
        reason = getattr(error, "strerror", None) or "the disk may be full"
        raise UserError(f"Cannot write the audio file {path}: {reason}.") from error

    def close() -> None:
        with suppress(soundfile.SoundFileError):
            file.close()

    def record(samples: Samples) -> None:
        if not file.closed:
            try:
                file.write(np.clip(samples, -1, 1))
            except (soundfile.SoundFileError, AssertionError):  # it asserts on a short write
                warn(f"Cannot write more to {path}: the disk may be full. The game goes on.")
                close()

    with ExitStack() as stack:
        stack.callback(close)
        yield record


@contextmanager
def open_files(
    microphone: Path, speaker: Path | None, warn: Callable[[str], None]
) -> Iterator[FileStream]:
    samples = read_audio(microphone)
    if speaker is not None and speaker.exists() and speaker.samefile(microphone):
        raise UserError(f"{speaker} is the microphone's file. Give the speaker another.")
    with open_recording(speaker, warn) as record:
        yield FileStream(samples, record)
