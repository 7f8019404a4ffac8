"""Runs a real program on the virtual sound card, and times it from the audio."""

import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from scripts.bench.virtual_card import VirtualCard
from voice.audio.samples import RATE_HZ, Samples

_AUDIBLE = 2e-3
_PATIENCE_S = 3.0
Said = tuple[Samples, float | None]  # with the end of its speech, if noise goes on after that


@dataclass(frozen=True)
class Timing:
    start_s: float
    latencies_s: list[float]  # of the clips that got an answer
    peak_bytes: int


def to_last_speech(samples: Samples) -> Samples:
    """Cuts a clip after its last 10 ms that are within 30 dB of the loudest."""
    power = np.convolve(samples**2, np.ones(160), "same")
    return samples[: np.flatnonzero(power > power.max() / 1000)[-1] + 1]


def time_replies(command: Sequence[str], clips: Sequence[Said], echo: float = 0.0) -> Timing:
    with VirtualCard(echo) as card, TemporaryDirectory() as home:
        launched_s = card.now_s
        environment = {**card.env, "TOASTMASTER_HOME": home}
        with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as program:
            try:
                first_s = _first_sound_s(card, launched_s, 60)
                if first_s is None:
                    raise SystemExit(f"{' '.join(command)} never spoke.")
                card.wait_for_quiet(1.5)
                latencies = [_reply_s(card, *clip) for clip in clips]
                answered = [seconds for seconds in latencies if seconds is not None]
                return Timing(first_s - launched_s, answered, _peak_bytes(program.pid))
            finally:
                program.terminate()


def _reply_s(card: VirtualCard, clip: Samples, speech_s: float | None) -> float | None:
    since_s = card.now_s
    card.speak(clip if speech_s else to_last_speech(clip))
    time.sleep(0.2)
    end_s = since_s + np.flatnonzero(card.recording(since_s).voices)[-1] / RATE_HZ
    end_s -= len(clip) / RATE_HZ - speech_s if speech_s else 0
    reply_s = _first_sound_s(card, end_s, _PATIENCE_S)
    card.wait_for_quiet(0.6)
    return None if reply_s is None else reply_s - end_s


def _first_sound_s(card: VirtualCard, since_s: float, patience_s: float) -> float | None:
    while True:
        loud = np.flatnonzero(np.abs(card.recording(since_s).speaker) > _AUDIBLE)
        if len(loud):
            return since_s + float(loud[0]) / RATE_HZ
        if card.now_s > since_s + patience_s:
            return None
        time.sleep(0.2)


def _peak_bytes(pid: int) -> int:
    """Of a process and its children, added up."""
    folder = Path(f"/proc/{pid}")
    own = next(line for line in (folder / "status").read_text().splitlines() if "VmHWM" in line)
    children = [int(n) for file in folder.glob("task/*/children") for n in file.read_text().split()]
    return int(own.split()[1]) * 1024 + sum(map(_peak_bytes, children))
