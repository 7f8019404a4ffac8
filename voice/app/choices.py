"""What the command line chose, beyond a game's own set-up."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

Engine = Literal["whisper", "vosk"]
WhisperSize = Literal["small", "base", "tiny"]
VoiceName = Literal["system", "piper"]


@dataclass(frozen=True)
class Hearing:
    engine: Engine | None = None
    vosk_model: Path | None = None
    whisper_model: WhisperSize | None = None  # None steps down by itself on a slow laptop


@dataclass(frozen=True)
class Choices:
    hearing: Hearing
    voice: VoiceName | None = None
    seed: int | None = None
    ticks: bool = True
    typed: bool = False
    mic_file: Path | None = None
    speaker_file: Path | None = None
    log: Path | None = None
    input_device: str | None = None
    output_device: str | None = None
