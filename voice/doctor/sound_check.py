"""The doctor's test of the microphone and speaker: what it measures, and what to make of that."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from voice.audio import acoustics
from voice.audio.acoustics import Echo
from voice.audio.device import DeviceStream
from voice.audio.samples import BLOCK, Samples, silence
from voice.errors import UserError

INSTRUCTIONS = _HUSH, _SPEAK, _LISTEN = "Quiet, please.", "Now say: French toast.", "I heard this."

_QUIET_S = 1.0
_ANSWER_S = 3.0
_PATIENCE = 4  # quarter seconds without audio

_NOISY_DB = -38
_FAINT_DB = -45
_SPEECH_OVER_NOISE_DB = 10
_LOUD_ECHO_DB = 3
_LATE_ECHO_S = 0.3  # the most that the echo canceller is measured for
_UNSTEADY_ECHO_S = 0.02  # more than the gap between a room's strongest reflections
_CLIPPED = 0.002
_DROPOUTS = 3

_PERMISSION = {
    "darwin": "allow your terminal under System Settings, Privacy & Security, Microphone",
    "win32": "allow desktop apps under Settings, Privacy & security, Microphone",
}.get(sys.platform, "check its level in the sound settings")


@dataclass(frozen=True)
class Finding:
    """A fault prevents a spoken game. Advice only makes it better."""

    kind: Literal["ok", "advice", "fault"]
    text: str


@dataclass(frozen=True)
class Measures:
    noise_db: float
    echoes: tuple[Echo | None, ...]  # one for each sweep
    echo_clipped: float  # share of samples
    speech_db: float
    speech_clipped: float
    dropouts: int


def measure(stream: DeviceStream, announce: Callable[[str], Samples]) -> Measures:
    """`announce` shows an instruction, and returns it as speech if it can."""

    def tell(text: str) -> None:
        _record(stream, announce(text), silence(0.5))

    tell(_HUSH)
    noise_db = acoustics.level_db(_record(stream, silence(_QUIET_S))[0])
    pause = silence(acoustics.LONGEST_ECHO_S)
    sweeps = [_record(stream, acoustics.sweep(), pause) for _ in range(2)]
    tell(_SPEAK)
    answer = _record(stream, silence(_ANSWER_S))[0]
    speech_db = acoustics.loudest_db(answer)
    if _stands_out(speech_db, noise_db):
        tell(_LISTEN)
        _record(stream, answer * min(30, 0.5 / np.abs(answer).max()), silence(0.3))
    return Measures(
        noise_db=noise_db,
        echoes=tuple(acoustics.find_echo(*tracks, noise_db) for tracks in sweeps),
        echo_clipped=max(acoustics.clipped_share(microphone) for microphone, _ in sweeps),
        speech_db=speech_db,
        speech_clipped=acoustics.clipped_share(answer),
        dropouts=stream.dropouts,
    )


def judge(found: Measures) -> Iterator[Finding]:
    echoes = [echo for echo in found.echoes if echo]
    if max(found.noise_db, found.speech_db) == acoustics.SILENT_DB and not echoes:
        yield Finding(
            "fault",
            f"The microphone gives pure silence. Unmute it, {_PERMISSION}, or choose another "
            "with --input-device.",
        )
        return
    yield _judge_noise(found.noise_db)
    yield _judge_echo(echoes, found.echo_clipped)
    yield _judge_speech(found)
    if found.dropouts > _DROPOUTS:
        yield Finding(
            "advice",
            f"The sound broke up {found.dropouts} times. Close busy programs, and plug the laptop "
            "in.",
        )


def _judge_noise(noise_db: float) -> Finding:
    fact = f"Background noise is at {noise_db:.0f} dBFS"
    if noise_db > _NOISY_DB:
        return Finding("advice", f"{fact}, which is loud. Turn off music, fans and the television.")
    if noise_db == acoustics.SILENT_DB:
        return Finding("ok", "There is no background noise.")
    return Finding("ok", f"{fact}.")


def _judge_echo(echoes: list[Echo], clipped: float) -> Finding:
    if not echoes:
        return Finding(
            "advice",
            "The microphone did not hear the two whistles. If you did, all is well. If not, turn "
            "the volume up, or choose another speaker with --output-device.",
        )
    first, last = echoes[0], echoes[-1]
    fact = f"The echo comes back after {last.delay_s * 1000:.0f} ms, at {last.gain_db:+.0f} dB."
    if clipped > _CLIPPED or last.gain_db > _LOUD_ECHO_DB:
        remedy = "That can drown the players. Turn the speaker down, or move it further away."
    elif last.delay_s > _LATE_ECHO_S:
        remedy = "That is late, as with Bluetooth. The laptop's own speaker will be quicker."
    elif abs(first.delay_s - last.delay_s) > _UNSTEADY_ECHO_S:
        remedy = "Its delay wanders. Use the laptop's own speaker and microphone."
    else:
        return Finding("ok", fact)
    return Finding("advice", f"{fact} {remedy}")


def _judge_speech(found: Measures) -> Finding:
    if not _stands_out(found.speech_db, found.noise_db):
        return Finding(
            "advice",
            "Nobody was heard. If you spoke, come closer, turn the microphone up, or choose "
            "another with --input-device.",
        )
    fact = f"Your voice is at {found.speech_db:.0f} dBFS"
    if found.speech_clipped > _CLIPPED:
        return Finding("advice", f"{fact}, and distorts. Turn the microphone down.")
    if found.speech_db < _FAINT_DB:
        return Finding("advice", f"{fact}, which is faint. Come closer, or turn the microphone up.")
    return Finding("ok", f"{fact}.")


def _stands_out(speech_db: float, noise_db: float) -> bool:
    return speech_db >= noise_db + _SPEECH_OVER_NOISE_DB


def _record(stream: DeviceStream, *sounds: Samples) -> tuple[Samples, Samples]:
    """Plays the sounds, and returns the microphone and what was played meanwhile."""
    joined = np.concatenate(sounds)
    blocks = []
    for block in np.pad(joined, (0, -len(joined) % BLOCK)).reshape(-1, BLOCK):
        tries = (stream.exchange(block) for _ in range(_PATIENCE))
        if (pair := next(filter(None, tries), None)) is None:
            raise UserError(
                "The sound card stopped giving audio. Plug the device in again, or choose others "
                "with --input-device and --output-device."
            )
        blocks.append(pair)
    microphone, played = np.concatenate(blocks, axis=1)
    return microphone, played
