"""Runs the graphs of assets/whisper_graphs.py."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from voice.assets.spelling import Tokens
from voice.hearing.cores import threads

Odds = NDArray[np.float32]  # the log probability of each piece
_THREADS = 4


def _session(path: Path) -> Any:
    onnxruntime.disable_telemetry_events()  # its Windows builds ignore the variable
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads(_THREADS)
    options.add_session_config_entry("session.force_spinning_stop", "1")  # idle between words
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False  # no two runs are of a size
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])


class Network:
    def __init__(self, model_dir: Path) -> None:
        self._encoder = _session(model_dir / "encoder.onnx")
        self._decoder = _session(model_dir / "decoder.onnx")
        self._names = [it.name for it in self._encoder.get_outputs()]

    def hear(self, mel: NDArray[np.float32]) -> "Hearing":
        heard = self._encoder.run(None, {"mel": mel, "places": np.arange(mel.shape[2] // 2)})
        return Hearing(self._decoder, dict(zip(self._names, heard, strict=True)))


class Hearing:
    """One sound, and what the decoder has worked out for each run of tokens so far."""

    def __init__(self, decoder: Any, heard: dict[str, NDArray[np.float32]]) -> None:
        self._decoder, self._heard = decoder, heard
        self._rows: dict[Tokens, int] = {}
        heads, size, _ = heard["keys_0"].shape
        self._past = [np.zeros((0, 2 * heads * size), np.float32)] * (len(heard) // 2)

    def after(self, runs: Sequence[Tokens]) -> list[Odds]:
        """What may follow each of these runs, none of which has been asked about before."""
        rows, known = self._rows, len(self._rows)
        starts = {run: [run[:end] for end in range(1, len(run) + 1)] for run in runs}
        fresh = list(dict.fromkeys(it for run in runs for it in starts[run] if it not in rows))
        rows.update((run, known + place) for place, run in enumerate(fresh))
        mask = np.full((len(fresh), len(rows)), -1e9, np.float32)
        for place, run in enumerate(fresh):
            mask[place, [rows[run[:end]] for end in range(1, len(run) + 1)]] = 0
        inputs = {
            "tokens": np.array([run[-1] for run in fresh], np.int64),
            "places": np.array([len(run) - 1 for run in fresh], np.int64),
            "mask": mask,
            **{f"past_{layer}": past for layer, past in enumerate(self._past)},
        }
        *self._past, odds = self._decoder.run(None, inputs | self._heard)
        return [odds[rows[run] - known] for run in runs]
