"""Turns down the bands in which the filter has left echo, and tells who can be heard.

A small network does it, trained by scripts/train/echo. It leaves the room's own noise as it is, so
that the room sounds the same whether the host talks or not.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from voice.assets.tables import read_table
from voice.audio.echo.clues import Clues
from voice.audio.echo.spectra import BANDS, IN_BANDS, OVERLAP, SHARE, WINDOW, Powers
from voice.audio.samples import BLOCK, Samples
from voice.data import MODELS

_HEADROOM = 1.06  # the network never quite says 1


@dataclass(frozen=True)
class Suppressed:
    samples: Samples  # half a block late
    player: float = 1.0  # the probability that one is speaking, or 1 if the host is out of it
    echo: float = 0.0  # the probability that the filter left enough to matter


@cache
def _weights() -> dict[str, Powers]:
    return read_table(MODELS / "echo.npz")


def _layer(name: str, inputs: Powers) -> Powers:
    return inputs @ _weights()[f"{name}.weight"].T + _weights()[f"{name}.bias"]


def _sigmoid(values: Powers) -> Powers:
    return np.asarray(0.5 + 0.5 * np.tanh(0.5 * values), np.float32)


class Suppressor:
    def __init__(self) -> None:
        self._memory = np.zeros(_weights()["memory.weight_hh_l0"].shape[1], np.float32)
        self._carried = np.zeros(OVERLAP, np.float32)

    def let_through(self, frame: Samples) -> Suppressed:
        return Suppressed(self._join(frame[-len(SHARE) :] * SHARE))

    def suppress(self, clues: Clues) -> Suppressed:
        gains, (player, echo) = self._ask(clues)
        frame = np.fft.irfft(clues.spectrum * (IN_BANDS @ gains))
        piece = frame[-len(SHARE) :] * SHARE / WINDOW[-len(SHARE) :]
        return Suppressed(self._join(piece.astype(np.float32)), float(player), float(echo))

    def _join(self, piece: Samples) -> Samples:
        piece[:OVERLAP] += self._carried
        self._carried = piece[BLOCK:]
        return piece[:BLOCK]

    def _ask(self, clues: Clues) -> tuple[Powers, Powers]:
        local = np.maximum(_layer("local", clues.bands) + _weights()["place"], 0)
        summary = [_layer("summary", local).ravel(), local.mean(axis=0), clues.overall]
        gathered = np.maximum(_layer("gather", np.concatenate(summary)), 0)
        self._remember(gathered)
        advice = _layer("advice", self._memory).reshape(BANDS, -1)
        mixed = np.maximum(_layer("mix", np.hstack([local, advice])), 0)
        gains = np.minimum(_HEADROOM * _sigmoid(_layer("gain", mixed)[:, 0]), 1) ** 2
        return gains, _sigmoid(_layer("present", np.concatenate([self._memory, gathered])))

    def _remember(self, news: Powers) -> None:
        """One step of a gated recurrent unit."""
        weights = _weights()
        new, old = (
            (
                weights[f"memory.weight_{part}_l0"] @ values + weights[f"memory.bias_{part}_l0"]
            ).reshape(3, -1)
            for part, values in (("ih", news), ("hh", self._memory))
        )
        reset, keep = _sigmoid(new[:2] + old[:2])
        self._memory = keep * self._memory + (1 - keep) * np.tanh(new[2] + reset * old[2])
