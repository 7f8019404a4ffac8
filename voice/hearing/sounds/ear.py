"""Audio to phoneme odds: Whisper base's encoder, then a small network of our own."""

import math
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from voice.assets.tables import read_table
from voice.audio.samples import RATE_HZ, Samples
from voice.data import MODELS
from voice.hearing import cores
from voice.hearing.whisper.mel import log_mel

Matrix = NDArray[np.float32]
TABLE = MODELS / "sounds.npz"
TABLE_VERSION = 1
FRAME_S = 0.04
FEATURES = 256
CEPSTRA = 32
_THREADS = 2
_LEVEL = 0.15  # the RMS that the loudest 50 ms are brought to
_TIMBRE_RANGE = 1.25  # of log-mel below its peak: 50 dB
_LOUD_SHARE = 1 / 200  # of the loudest frame's power


@dataclass(frozen=True)
class Frames:
    """One row for every 40 ms."""

    costs: Matrix  # of each phoneme, in nats against the likeliest
    features: Matrix  # of unit variance, for comparing with a player's takes
    cepstra: Matrix  # two sets of 16: the timbre, which the network is trained to ignore
    loud: NDArray[np.bool_]


def network_id() -> str:
    return f"{zlib.crc32(TABLE.read_bytes()):08x}"


def levelled(samples: Samples) -> Samples:
    span = RATE_HZ // 20
    power = np.pad(samples, (0, -len(samples) % span)).reshape(-1, span) ** 2
    return np.asarray(samples * (_LEVEL / math.sqrt(power.mean(axis=1).max() + 1e-12)), np.float32)


def window_s(seconds: float) -> float:
    """The encoder's cost grows with its window, so the network is trained on tight ones."""
    return max(3, math.ceil(seconds / 0.4 + 0.25)) * 0.4


class Encoder:
    def __init__(self, whisper_base: Path, threads: int) -> None:
        import ctranslate2

        self._view = ctranslate2.StorageView.from_array
        self._model = ctranslate2.models.Whisper(
            str(whisper_base), compute_type="int8", intra_threads=threads
        )

    def __call__(self, mels: Matrix) -> Matrix:
        """From (clips, 80, 100 a second) to (clips, 50 a second, 512)."""
        return np.array(self._model.encode(self._view(np.ascontiguousarray(mels))), np.float32)


class Head:
    """Residual convolutions over pairs of encoder frames. scripts/train/sounds trains it."""

    def __init__(self, table: Path = TABLE) -> None:
        self._weights = read_table(table)

    def __call__(self, encoded: Matrix) -> tuple[Matrix, Matrix]:
        """The `costs` and `features` of Frames."""
        pairs = encoded[: len(encoded) // 2 * 2].reshape(len(encoded) // 2, -1)
        hidden = self._dense("entry", pairs)
        features = _standard(hidden)  # the later layers forget how this speaker said it
        for block in range(int(self._weights["blocks"])):
            padded = np.pad(_standard(hidden), ((1, 1), (0, 0)))
            context = np.hstack([padded[:-2], padded[1:-1], padded[2:]])
            hidden = hidden + np.maximum(self._dense(f"block{block}", context), 0)
        logits = self._dense("exit", _standard(hidden))
        return logits.max(axis=1, keepdims=True) - logits, features

    def _dense(self, name: str, rows: Matrix) -> Matrix:
        # einsum, because BLAS would wake threads that then compete with the encoder's.
        product = np.einsum("ti,oi->to", rows, self._weights[f"{name}.weight"])
        return np.asarray(product + self._weights[f"{name}.bias"], np.float32)


def _standard(rows: Matrix) -> Matrix:
    centred = rows - rows.mean(axis=1, keepdims=True)
    return np.asarray(centred / np.sqrt(centred.var(axis=1, keepdims=True) + 1e-5), np.float32)


class PhonemeEar:
    def __init__(self, whisper_base: Path) -> None:
        self._encoder = Encoder(whisper_base, cores.threads(_THREADS))
        self._head = Head()

    def __call__(self, samples: Samples) -> Frames:
        mel = log_mel(levelled(samples), window_s(len(samples) / RATE_HZ))
        costs, features = self._head(self._encoder(mel)[0])
        return Frames(costs, features, _cepstra(mel[0]), _loud(samples, len(costs)))


def _cepstra(mel: Matrix) -> Matrix:
    bands = len(mel)
    spectra = np.maximum(mel, mel.max() - _TIMBRE_RANGE).T.reshape(-1, 2, bands).mean(axis=1)
    cosines = np.cos(np.pi / bands * np.outer(np.arange(CEPSTRA // 2), np.arange(bands) + 0.5))
    cosines /= np.linalg.norm(cosines, axis=1, keepdims=True)
    return np.asarray(np.einsum("tb,cb->tc", spectra, cosines).reshape(-1, CEPSTRA), np.float32)


def _loud(samples: Samples, frames: int) -> NDArray[np.bool_]:
    span = round(FRAME_S * RATE_HZ)
    power = (np.pad(samples, (0, frames * span - len(samples))).reshape(frames, span) ** 2).mean(1)
    room = np.percentile(power[: len(samples) // span + 1], 15)
    return np.asarray(power > max(power.max() * _LOUD_SHARE, 4 * room))
