"""Cuts the microphone's sound into utterances, where the detector hears a player."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from voice.audio.samples import Samples
from voice.hearing.detector import DELAY_FRAMES, FRAME, FRAME_S, Detector
from voice.hearing.prominence import Prominence

# Chances of a player. The detector doubts a sentence, since the television speaks in them too.
_STARTS, _GOES_ON, _FOR_A_SENTENCE = 0.25, 0.2, 0.45
_LEAD_FRAMES = 7
# It is often sure of only part of a sentence, so the faint frames on either side go with that part.
_FAINT, _MOST_FAINT_FRAMES = 0.04, 32
_SHORTEST_FRAMES = 3
# After so much silence recognition starts, in case that was all. Until the sound has died away, a
# word's weak end may be lost in it.
PAUSE_FRAMES, _DROWNED_FRAMES = 4, 8
_DIED_AWAY = 10 ** (-25 / 10)  # of the loudest frame's energy
_LONGEST_FRAMES = 190  # 6 s, after which the next dip ends the utterance
_LIMIT_FRAMES = 240


@dataclass(frozen=True)
class Utterance:
    number: int
    samples: Samples  # with some of the room before and after
    start_s: float
    end_s: float
    voice: float  # how sure the detector was of a player, in the surer half of it


class UtteranceFinder:
    """An utterance stays open until `close`, since only its words tell how long a pause ends it."""

    def __init__(self) -> None:
        self.number = 0
        self.paused: Utterance | None = None  # all there is so far, while the player is silent
        self._detector, self._prominence = Detector(), Prominence()
        # A recording may start at its word, which with no lead-in would seem cut out of talk.
        lead = [np.zeros(FRAME, np.float32)] * (_LEAD_FRAMES + DELAY_FRAMES)
        self._lead: deque[Samples] = deque(lead, len(lead) + _MOST_FAINT_FRAMES)
        self._faint = 0  # frames in a row
        self._masked = deque([False] * (DELAY_FRAMES + 1), maxlen=DELAY_FRAMES + 1)
        self._frames: list[Samples] = []  # of the open utterance, with its lead-in
        self._chances: list[float] = []  # of those that hold the voice
        self._count = self._first = self._last = 0  # in frames since the start
        self._loudest = 0.0

    @property
    def since_s(self) -> float | None:
        """When the utterance that is still open began."""
        return self._first * FRAME_S if self._frames else None

    @property
    def silent_s(self) -> float:
        """Since the voice was last heard. An utterance that is too long counts as long over."""
        overlong = len(self._frames) >= _LONGEST_FRAMES
        return np.inf if overlong and self.paused else (self._count - self._last) * FRAME_S

    def so_far(self, skip: int) -> list[Samples]:
        """The open utterance's frames, lead-in included, after the first `skip`."""
        return self._frames[skip:]

    def push(self, frame: Samples, masked: bool, *, keen: bool = False) -> None:
        """A masked frame holds only the host's own sound. Be `keen` where sentences are due."""
        self._count += 1
        self._masked.append(masked)
        by_loudness = self._prominence(frame, masked, bool(self._frames))
        chance = max(self._detector(frame, masked), by_loudness) * (not self._masked[0])
        least = _GOES_ON if self._frames and not self.paused else _STARTS
        speaking = chance >= least * (_FOR_A_SENTENCE if keen else 1)
        faint = keen and not speaking and chance >= _FAINT
        if speaking and not self._frames:
            early = min(self._faint, _MOST_FAINT_FRAMES)
            self._frames = [*self._lead][-(early + _LEAD_FRAMES + DELAY_FRAMES) :]
            self._first = max(0, self._count - DELAY_FRAMES - 1)
            self._loudest = max((float(it @ it) for it in self._frames), default=0.0)
        self._faint = self._faint + 1 if faint else 0
        self._lead.append(frame)
        if not self._frames:
            return
        self._frames.append(frame)
        if speaking:
            self._chances.append(chance)
            self._last, self.paused = self._count - DELAY_FRAMES, None
        elif faint and not self.paused and self._faint <= _MOST_FAINT_FRAMES:
            self._last = self._count - DELAY_FRAMES
        energy = float(frame @ frame)
        self._loudest = max(self._loudest, energy)
        wait = PAUSE_FRAMES if energy <= _DIED_AWAY * self._loudest else _DROWNED_FRAMES
        over = self._count - self._last >= wait or len(self._frames) >= _LIMIT_FRAMES
        if over and len(self._chances) < _SHORTEST_FRAMES:
            self._forget()
        elif over and not self.paused:
            start_s, end_s = self._first * FRAME_S, self._last * FRAME_S
            voice = float(np.percentile(self._chances, 75))
            self.paused = Utterance(
                self.number, np.concatenate(self._frames), start_s, end_s, voice
            )

    def close(self) -> None:
        # The next lead-in holds none of these words.
        while len(self._lead) > self._count - self._last:
            self._lead.popleft()
        self._forget()

    def _forget(self) -> None:
        self._frames, self._chances, self.paused = [], [], None
        self.number += 1
