"""A Piper model, run in two halves.

The first half plans each phoneme's sound and length, and the second turns frames into audio. With
the gap between them in our hands, a word can be planned inside a phrase and then sounded alone,
and the model's randomness is the same every time.
"""
# ruff: noqa: RUF001 (phonetic letters)

import json
import os
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime
from piper.phonemize_espeak import EspeakPhonemizer

from voice.assets import store
from voice.audio.samples import Samples, resample
from voice.files import move
from voice.speaking.espeak_data import find_espeak_data

# Each half's inputs and outputs, by their names in Piper's exported graph.
_HALVES = {
    "planner-1.onnx": (
        ("input", "input_lengths", "scales"),
        ("/enc_p/Split_output_0", "/enc_p/Split_output_1", "/Exp_output_0"),
    ),
    "sounder-1.onnx": (("/Add_output_0", "/Cast_2_output_0"), ("output",)),
}
# Common nouns that the phonemiser gets wrong, or that sound odd in an American voice.
_MISREADINGS = {
    "sˈɪsəz": "sˈɪzəz",
    "hˈʌsbənd": "hˈʌzbənd",
    "ɹˈasbəɹi": "ɹˈazbɛɹi",
    "ɡˈaɹɪdʒ": "ɡəɹˈɑːʒ",
    "lɛftˈɛnənt": "luːtˈɛnənt",
    "ɡˈiːzə": "ɡˈaɪzə",
    "klˈɑːk": "klˈɜːk",
    "vˈɪtəmɪn": "vˈaɪtəmɪn",
    "zˈɛbɹə": "zˈiːbɹə",
    "jˈɒɡɜːt": "jˈəʊɡət",
    "vˈɑːz": "vˈeɪs",
    "ʃˈɛdjuːl": "skˈɛdʒuːl",
}
_ESPEAK = threading.Lock()  # one instance for the process, and not safe between threads
_LOADING = threading.Lock()
_loaded: dict[str, "Vits"] = {}


class Vits:
    def __init__(self, folder: Path) -> None:
        config = json.loads((folder / "voice.onnx.json").read_bytes())
        self._ids: dict[str, list[int]] = config["phoneme_id_map"]
        self._accent: str = config["espeak"]["voice"]
        self._rate_hz: int = config["audio"]["sample_rate"]
        self._planner, self._sounder = (_open_half(folder, name) for name in _HALVES)

    def phonemes(self, text: str) -> str:
        found = phonemise(self._accent, text)
        phonemes = " ".join("".join(sentence).strip() for sentence in found)
        for wrong, right in _MISREADINGS.items():
            phonemes = phonemes.replace(wrong, right)
        return phonemes

    def sound(
        self,
        phonemes: str,
        *,
        after: str = "",
        pace: float = 1.0,
        noise: float = 0.5,
        hush: int = 0,
    ) -> Samples:
        """Sounds `phonemes` as if the unheard `after` followed, with `hush` frames before them."""
        own, tail = self._encode(phonemes), self._encode(after)
        ids = np.array([[*self._encode("^"), *own, *tail, *self._ids["$"]]], np.int64)
        (means,), (log_spreads,), lengths = self._planner.run(
            None,
            {
                "input": ids,
                "input_lengths": np.array([ids.shape[1]], np.int64),
                "scales": np.array([0, 1, 0], np.float32),
            },
        )
        frames = np.ceil(lengths.ravel() / pace).astype(int)
        frames[0] += hush
        if tail:
            frames[2 + len(own) :] = 0
        means, log_spreads = np.repeat(means, frames, 1), np.repeat(log_spreads, frames, 1)
        # RandomState's stream is the one that NumPy promises never to change.
        jitter = np.random.RandomState(0).standard_normal(means.shape[::-1]).T
        latent = (means + noise * jitter * np.exp(log_spreads)).astype(np.float32)[None]
        (audio,) = self._sounder.run(
            None, {"/Add_output_0": latent, "/Cast_2_output_0": np.ones_like(latent[:, :1])}
        )
        return resample(audio.ravel(), self._rate_hz)

    def _encode(self, phonemes: str) -> list[int]:
        known = (self._ids[phoneme] for phoneme in phonemes if phoneme in self._ids)
        return [number for ids in known for number in ids + self._ids["_"]]


def phonemise(accent: str, text: str) -> list[list[str]]:
    """By sentence. Every Piper voice must come here, since espeak crashes if it is set up twice."""
    with _ESPEAK:
        return _phonemizer().phonemize(accent, text)


def load(name: str) -> Vits:
    """One copy of each model serves the host and the synthetic players."""
    if (model := _loaded.get(name)) is None:
        with _LOADING:
            model = _loaded[name] = _loaded.get(name) or store.load(name, Vits)
    return model


def unload(name: str) -> None:
    """A line that is being rendered keeps the model until it is done."""
    _loaded.pop(name, None)


def is_cut(name: str) -> bool:
    """Whether `load` would be quick."""
    return all((store.root() / name / half).exists() for half in _HALVES)


@cache
def _phonemizer() -> EspeakPhonemizer:
    if (folder := find_espeak_data()) is None:
        raise RuntimeError("Piper cannot read its own data")
    return EspeakPhonemizer(folder)


def _open_half(folder: Path, name: str) -> onnxruntime.InferenceSession:
    """Cutting takes seconds, so the halves are kept beside the model where the disk allows."""
    path = folder / name
    with suppress(Exception):  # missing or damaged; onnxruntime's errors have no common base
        return _session(str(path))
    half = _cut(folder / "voice.onnx", *_HALVES[name])
    draft = path.with_suffix(f".{os.getpid()}.onnx")
    try:
        # Saved with its constants folded, it loads several times faster.
        _session(half, save_as=draft)
        session = _session(draft.read_bytes())
        move(draft, path)
    except Exception:
        session = _session(half)
        with suppress(OSError):
            draft.unlink()
    return session


def _session(model: str | bytes, save_as: Path | None = None) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()  # its Windows builds ignore the variable
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1  # Whisper needs the cores
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.enable_cpu_mem_arena = False  # it would keep what the longest line ever needed
    options.log_severity_level = 4
    if save_as:
        # Higher levels would tie the file to this processor.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
        options.optimized_model_filepath = str(save_as)
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def _cut(path: Path, inputs: tuple[str, ...], outputs: tuple[str, ...]) -> bytes:
    """The part of the graph between two sets of tensors."""
    import onnx  # slow to import, and needed once

    def tensor(name: str, shape: list[int | str] | None) -> onnx.ValueInfoProto:
        return onnx.helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, shape)

    model = onnx.load(path)
    needed, nodes = set(outputs), []
    for node in reversed(model.graph.node):
        if needed.intersection(node.output).difference(inputs):
            nodes.append(node)
            needed.update(node.input)
    declared = {value.name: value for value in model.graph.input}
    graph = onnx.helper.make_graph(
        nodes[::-1],
        "half",
        [declared.get(name, tensor(name, [1, f"{name} rows", "frames"])) for name in inputs],
        [tensor(name, None) for name in outputs],
        [weights for weights in model.graph.initializer if weights.name in needed],
    )
    half = onnx.helper.make_model(
        graph, opset_imports=model.opset_import, ir_version=model.ir_version
    )
    return bytes(half.SerializeToString())
