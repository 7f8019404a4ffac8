"""MiniLM, the sentence encoder that gives any phrase a meaning."""

import threading
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from voice.assets import store

if TYPE_CHECKING:
    from tokenizers import Tokenizer

Floats = NDArray[np.float32]

# Longer than any guess; it bounds the time that a pasted paragraph can take.
_MOST_TOKENS = 48
_loading = threading.Lock()


class Encoder:
    def __init__(self, folder: Path, patch: NDArray[np.uint8] | None = None) -> None:
        """A `patch` is added to the bytes of the model, whose file the manifest pins."""
        import onnxruntime

        # One thread that sleeps between guesses: the recogniser needs the cores.
        onnxruntime.disable_telemetry_events()  # its Windows builds ignore the variable
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.inter_op_num_threads = 1
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.enable_cpu_mem_arena = False
        options.log_severity_level = 3
        path = folder / "model.onnx"
        model = str(path) if patch is None else (np.fromfile(path, np.uint8) + patch).tobytes()
        self._session = onnxruntime.InferenceSession(
            model, options, providers=["CPUExecutionProvider"]
        )
        self._tokenizer = read_tokenizer(folder)

    def encode(self, texts: Sequence[str]) -> Floats:
        """A unit vector for each text."""
        # One at a time, since in a quantized batch a text's vector depends on its neighbours.
        pieces = (self._tokenizer.encode(it).ids for it in texts)
        means = np.stack([self.states([it])[0].mean(axis=0) for it in pieces])
        return np.asarray(means / np.linalg.norm(means, axis=1, keepdims=True), np.float32)

    def in_context(self, words: Sequence[str]) -> Floats:
        pieces = self._tokenizer.encode(list(words), is_pretokenized=True)
        return by_word(self.states([pieces.ids])[0], pieces.word_ids, len(words))

    def states(self, batch: Sequence[Sequence[int]]) -> Floats:
        """For each piece of some texts, which must have as many pieces as each other."""
        ids = np.array(batch, np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        return np.asarray(self._session.run(None, inputs)[0], np.float32)


def by_word(states: Floats, owners: Sequence[int | None], words: int) -> Floats:
    """A row for the whole sentence, and then one for each word as it is used there."""
    return np.vstack([states.mean(axis=0), word_shares(owners, words) @ states])


def read_tokenizer(folder: Path) -> "Tokenizer":
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(_MOST_TOKENS)
    return tokenizer


def word_shares(owners: Sequence[int | None], words: int) -> Floats:
    """A row for each word, which averages the pieces that it owns."""
    places = np.array([-1 if owner is None else owner for owner in owners])
    shares = (places == np.arange(words)[:, None]).astype(np.float32)
    return np.asarray(shares / np.maximum(shares.sum(axis=1, keepdims=True), 1), np.float32)


def shared_encoder() -> Encoder:
    """Loaded once, by whichever thread asks first."""
    with _loading:
        return _load(store.root())


@cache
def _load(_root: Path) -> Encoder:
    return store.load("minilm", Encoder)
