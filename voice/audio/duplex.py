"""The buffers between a sound card's callback and the loop.

The loop hands over one block to play for each block that it hears. So when it is late, and the
card has played silence meanwhile, the blocks with which it catches up would wait in line for ever
after. The line is shortened again by leaving out silent blocks, which loses no speech.
"""

import math
import time
from queue import Empty, SimpleQueue
from typing import Any

import numpy as np

from voice.audio.channels import Downmix
from voice.audio.live_resampler import LiveResampler
from voice.audio.samples import BLOCK, BLOCK_S, RATE_HZ, Samples

# The cushion is how many blocks may wait to be played. It grows by one after an underrun, and
# shrinks by one when a block of it has gone unused for a while.
_CUSHIONS = 2, 8  # the least and the most
_WIRELESS_CUSHIONS = 7, 20  # Bluetooth takes its sound in long bursts
_CALM_CALLBACKS = 250
_LONGEST_LINE = round(2 / BLOCK_S)  # blocks; past this even sound is left out, as too stale
_INAUDIBLE = 1e-3
_SAMPLE_BYTES = 4


class Duplex:
    def __init__(
        self, rate_hz: int, input_channels: int, output_channels: int, *, wireless: bool = False
    ) -> None:
        # A callback's worth is a whole number of samples at both rates: 441 at 44.1 kHz. With any
        # other, callbacks and blocks would beat slowly, and each beat would bring an underrun.
        step = rate_hz // math.gcd(rate_hz, RATE_HZ)
        self.frames = step * max(1, rate_hz * BLOCK // RATE_HZ // step)
        self.glitches = 0  # times that the card itself lost or lacked audio
        self.underruns = 0  # times that the loop was late
        self.stalled_s = 0.0  # about how long the card's glitches lasted, in all
        self._called_s = math.inf
        self._gap_s = 0.0  # the longest between callbacks, since the last glitch
        self._channels = input_channels, output_channels
        self._block_bytes = round(rate_hz * BLOCK_S) * output_channels * _SAMPLE_BYTES
        self._least, self._most = _WIRELESS_CUSHIONS if wireless else _CUSHIONS
        self._cushion = self._least
        self._calm_callbacks = 0
        self._starved = False
        self._to_play = bytearray((self._cushion - 1) * self._block_bytes)
        # Microphone bytes, played bytes, and the bytes left in line (negative: missing).
        self._moved: SimpleQueue[tuple[bytes, bytes, int] | Exception] = SimpleQueue()
        self._up = LiveResampler(RATE_HZ, rate_hz)
        self._downmix = Downmix(input_channels)
        self._down = LiveResampler(rate_hz, RATE_HZ), LiveResampler(rate_hz, RATE_HZ)
        self._ready: Samples = np.zeros((2, 0), np.float32)  # microphone and played, at 16 kHz

    def callback(self, heard: Any, out: Any, _frames: int, _time: Any, status: Any) -> None:
        """Runs on the card's thread. It takes no lock, and calls nothing that gives up the GIL."""
        try:
            size = len(out)
            left = len(self._to_play) - size
            if left < 0:
                # Wholly silent even if little is missing, so that the line grows by a whole block.
                played = bytes(size)
            else:
                played = bytes(self._to_play[:size])
                del self._to_play[:size]
            out[:] = played
            self._moved.put((bytes(heard), played, left))
            self._note_stall(bool(status))
        except Exception as error:  # it would end the stream and be seen by no one
            self._moved.put(error)

    def play(self, block: Samples) -> None:
        waiting = len(self._to_play) / self._block_bytes
        silent = np.abs(block).max() < _INAUDIBLE
        if waiting + 0.5 >= self._cushion:
            self._calm_callbacks = 0  # a line longer than the cushion is no proof that it suffices
        if waiting + 0.5 < (self._cushion if silent else _LONGEST_LINE):
            native = np.clip(self._up(np.asarray(block, np.float32)), -1, 1)
            self._to_play.extend(np.repeat(native, self._channels[1]).tobytes())

    def wait(self, timeout_s: float) -> bool:
        """Whether a block is ready to take, after waiting for one."""
        while self._ready.shape[1] < BLOCK:
            try:
                moved = self._moved.get(timeout=timeout_s)
            except Empty:
                return False
            if isinstance(moved, Exception):
                raise moved
            self._adapt(moved[2])
            heard, played = (
                np.frombuffer(data, np.float32).reshape(-1, channels)
                for data, channels in zip(moved[:2], self._channels, strict=True)
            )
            pair = [self._down[0](self._downmix(heard)), self._down[1](played[:, 0])]
            self._ready = np.concatenate((self._ready, pair), axis=1)
        return True

    def take(self) -> tuple[Samples, Samples]:
        block, self._ready = self._ready[:, :BLOCK], self._ready[:, BLOCK:]
        return block[0], block[1]

    def _note_stall(self, glitch: bool) -> None:
        # A gap alone proves nothing: some cards call in bursts.
        now_s = time.perf_counter()  # on Windows the monotonic clock is as coarse as a block
        self._gap_s, self._called_s = max(self._gap_s, now_s - self._called_s), now_s
        if glitch:
            self.glitches += 1
            self.stalled_s += self._gap_s
            self._gap_s = 0.0

    def _adapt(self, left_bytes: int) -> None:
        if left_bytes < 0 and not self._starved:
            self.underruns += 1
            self._cushion = min(self._cushion + 1, self._most)
        self._starved = left_bytes < 0
        self._calm_callbacks = self._calm_callbacks + 1 if left_bytes >= self._block_bytes else 0
        if self._calm_callbacks >= _CALM_CALLBACKS:
            self._cushion = max(self._cushion - 1, self._least)
            self._calm_callbacks = 0
