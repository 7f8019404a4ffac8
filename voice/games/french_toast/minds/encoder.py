"""MiniLM, the sentence encoder that gives any phrase a meaning."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from voice.games.french_toast.minds.vectors import Floats, unit

# Longer than any guess; it bounds the time that a pasted paragraph can take.
_MOST_TOKENS = 48


class Encoder:
    def __init__(self, folder: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        # One thread that sleeps between guesses: the recogniser needs the cores.
        onnxruntime.disable_telemetry_events()  # its Windows builds ignore the variable
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.inter_op_num_threads = 1
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.enable_cpu_mem_arena = False
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(
            str(folder / "model.onnx"), options, providers=["CPUExecutionProvider"]
        )
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MOST_TOKENS)

    def encode(self, texts: Sequence[str]) -> Floats:
        """A unit vector for each text."""
        # One at a time, since in a quantized batch a text's vector depends on its neighbours.
        return unit(np.stack([self._encode(text) for text in texts]))

    def _encode(self, text: str) -> Floats:
        ids = np.array([self._tokenizer.encode(text).ids], np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        return np.asarray(self._session.run(None, inputs)[0][0].mean(axis=0), np.float32)
