"""A room in place of a sound card: players speak in it, and the host's sound echoes."""

from collections import deque
from collections.abc import Callable

import numpy as np

from voice.audio.mixer import Track
from voice.audio.samples import BLOCK, BLOCK_S, Samples

_ECHO_BLOCKS = 3
_HISS = 3e-4
_THINK_S = 0.4  # after the host has finished
_PATIENCE_S = 2.0  # for an answer


class Room:
    ECHO_GAIN, PLAYER_GAIN = 0.4, 0.6

    keeps_lag = False

    def __init__(
        self, speak: Callable[[], Samples | None], record: Callable[[Samples], None]
    ) -> None:
        """`speak` is asked for a player's next words whenever it is their turn."""
        self.host_is_quiet: Callable[[], bool] = lambda: False
        self._speak, self._record = speak, record
        self._players = Track()
        self._on_its_way = deque(np.zeros((_ECHO_BLOCKS, BLOCK), np.float32))
        self._rng = np.random.default_rng(0)
        self._wait_s = _THINK_S

    def exchange(self, out: Samples) -> tuple[Samples, Samples]:
        if self._players.busy:
            self._wait_s = _PATIENCE_S
        elif not self.host_is_quiet():
            self._wait_s = _THINK_S
        else:
            self._wait_s -= BLOCK_S
        if self._wait_s <= 0:
            self._wait_s = _THINK_S
            if (words := self._speak()) is not None:
                self._players.add(words)
        voices = self._players.take() * self.PLAYER_GAIN
        self._record(out + voices)
        self._on_its_way.append(out)
        hiss = self._rng.standard_normal(BLOCK, np.float32) * _HISS
        return np.asarray(
            voices + self._on_its_way.popleft() * self.ECHO_GAIN + hiss, np.float32
        ), out

    def reopen(self) -> bool:
        return True
