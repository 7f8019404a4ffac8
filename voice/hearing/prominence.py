"""A second opinion on the detector, which can doubt a voice unlike those that it learned from."""

from collections import deque

import numpy as np

from voice.audio.samples import RATE_HZ, Samples
from voice.hearing.detector import DELAY_FRAMES, FRAME

# Hum is ignored, and hiss counts extra, since consonants are faint.
_WEIGHTS = np.interp(np.fft.rfftfreq(FRAME, 1 / RATE_HZ), [80, 250, 1000, 3000], [0, 1, 1, 2])
_ROOM_FRAMES, _LEAST_FRAMES = 125, 6
_OVER_THE_ROOM_DB, _CHANCES = (5.0, 11.0), (0.0, 0.8)
_RINGING_DB = 14.0  # further below an utterance's peak is the room's answer to it


class Prominence:
    def __init__(self) -> None:
        self._room: deque[float] = deque(maxlen=_ROOM_FRAMES)
        self._waiting = deque([-np.inf] * DELAY_FRAMES)
        self._usual_db, self._peak_db = np.inf, -np.inf

    def __call__(self, frame: Samples, masked: bool, in_utterance: bool) -> float:
        """The chance of a player `DELAY_FRAMES` ago, by loudness over the room's louder moments."""
        energy = float(_WEIGHTS @ np.abs(np.fft.rfft(frame)) ** 2)
        self._waiting.append(-np.inf if masked else 10 * np.log10(energy + 1e-10))
        level_db = self._waiting.popleft()
        if not in_utterance:
            known = len(self._room) >= _LEAST_FRAMES
            self._usual_db = sorted(self._room)[len(self._room) * 3 // 4] if known else np.inf
            self._peak_db = -np.inf
        self._peak_db = max(self._peak_db, level_db)
        if level_db == -np.inf:
            return 0.0
        self._room.append(level_db)
        if level_db < self._peak_db - _RINGING_DB:
            return 0.0
        return float(np.interp(level_db - self._usual_db, _OVER_THE_ROOM_DB, _CHANCES))
