"""The timer's ticks and the game's signals: struck notes, which no one takes for speech."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from voice.audio.samples import RATE_HZ, Samples
from voice.protocol.actions import CueName
from voice.speaking.shaping import fade

# Each partial's multiple of the pitch, and its strength. Higher partials die sooner.
_Timbre = Sequence[tuple[float, float]]
_BELL: _Timbre = ((1, 1.0), (2, 0.3), (3, 0.12), (4.2, 0.05))
_MARIMBA: _Timbre = ((1, 1.0), (4, 0.25))
_WOOD: _Timbre = ((1, 1.0), (1.58, 0.4))
_REED: _Timbre = ((1, 1.0), (3, 0.6), (5, 0.4), (7, 0.25), (9, 0.15))

# A note's start in seconds, its MIDI pitch, and its length in seconds.
_Notes = Sequence[tuple[float, float, float]]
_CUES: dict[CueName, tuple[_Timbre, float, _Notes]] = {
    "huh": (_MARIMBA, 0.3, ((0, 72, 0.12), (0.09, 78, 0.19))),  # rises, as a question does
    "tap": (_WOOD, 0.35, ((0, 79, 0.07), (0.12, 79, 0.07))),
    "ready": (_BELL, 0.35, ((0, 79, 0.25), (0.11, 84, 0.34))),
    "win": (
        _BELL,
        0.5,
        (
            *((0.1 * step, pitch, 0.35) for step, pitch in enumerate((72, 76, 79, 84))),
            *((0.5, pitch, 0.9) for pitch in (76, 79, 84, 88)),
        ),
    ),
    "lose": (_MARIMBA, 0.4, ((0, 67, 0.35), (0.25, 66, 0.35), (0.5, 65, 0.35), (0.75, 64, 0.7))),
    "buzzer": (_REED, 0.45, tuple((0.06 * n, pitch, 0.3) for n in range(8) for pitch in (57, 63))),
}


@cache
def cue(name: CueName) -> Samples:
    return _play(*_CUES[name])


@cache
def tick(urgent: bool) -> Samples:
    """Shorter than any syllable, so that it can hide no part of a guess."""
    return _play(_WOOD, 0.12 if urgent else 0.07, ((0, 93 if urgent else 88, 0.02),))


def _play(timbre: _Timbre, peak: float, notes: _Notes) -> Samples:
    placed = [(round(at * RATE_HZ), _note(timbre, pitch, length)) for at, pitch, length in notes]
    mix = np.zeros(max(start + len(note) for start, note in placed), np.float32)
    for start, note in placed:
        mix[start : start + len(note)] += note
    mix *= peak / np.abs(mix).max()
    mix.flags.writeable = False
    return mix


def _note(timbre: _Timbre, pitch: float, seconds: float) -> Samples:
    time_s = np.arange(round(seconds * RATE_HZ)) / RATE_HZ
    pitch_hz = 440 * 2 ** ((pitch - 69) / 12)
    note = np.zeros(len(time_s), np.float32)
    for multiple, strength in timbre:
        decay = np.exp(-(4 + multiple / 2) * time_s / seconds)
        note += strength * decay * np.sin(2 * np.pi * pitch_hz * multiple * time_s)
    return fade(note, 0.002)
