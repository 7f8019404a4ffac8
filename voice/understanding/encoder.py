"""MiniLM, the sentence encoder that gives any phrase a meaning."""

import threading
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from voice.assets import store

Floats = NDArray[np.float32]

# Longer than any guess; it bounds the time that a pasted paragraph can take.
_MOST_TOKENS = 48
_BATCH = 12  # sentences
_loading = threading.Lock()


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
        pieces = [self._tokenizer.encode(text).ids for text in texts]
        means = np.stack([self._run([it])[0].mean(axis=0) for it in pieces])
        return np.asarray(means / np.linalg.norm(means, axis=1, keepdims=True), np.float32)

    def in_context(self, words: Sequence[str]) -> Floats:
        """A row for the whole sentence, and then one for each word as it is used there."""
        return self.all_in_context([words])[0]

    def all_in_context(self, sentences: Sequence[Sequence[str]]) -> list[Floats]:
        """Quicker, by batches of one length, at the price of a little noise."""
        encoded = [self._tokenizer.encode(list(it), is_pretokenized=True) for it in sentences]
        by_length: dict[int, list[int]] = {}
        for place, pieces in enumerate(encoded):
            by_length.setdefault(len(pieces.ids), []).append(place)
        found: dict[int, Floats] = {}
        for places in by_length.values():
            for start in range(0, len(places), _BATCH):
                batch = places[start : start + _BATCH]
                all_states = self._run([encoded[place].ids for place in batch])
                for place, states in zip(batch, all_states, strict=True):
                    found[place] = _by_word(states, encoded[place].word_ids, len(sentences[place]))
        return [found[place] for place in range(len(sentences))]

    def _run(self, batch: Sequence[Sequence[int]]) -> Floats:
        ids = np.array(batch, np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        return np.asarray(self._session.run(None, inputs)[0], np.float32)


def _by_word(states: Floats, word_ids: Sequence[int | None], words: int) -> Floats:
    owners = np.array([-1 if owner is None else owner for owner in word_ids])
    shares = (owners == np.arange(words)[:, None]).astype(np.float32)
    shares /= np.maximum(shares.sum(axis=1, keepdims=True), 1)
    return np.vstack([states.mean(axis=0), shares @ states])


def shared_encoder() -> Encoder:
    """Loaded once, by whichever thread asks first."""
    with _loading:
        return _load(store.root())


@cache
def _load(_root: Path) -> Encoder:
    return store.load("minilm", Encoder)
