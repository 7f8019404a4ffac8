"""Converts OpenAI's Whisper weights to CTranslate2's int8 format, without torch."""

import json
import shutil
import sys
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from safetensors import safe_open
from tokenizers import Tokenizer

from voice.assets.weights import quantized


def convert_whisper(source: Path, target: Path) -> None:
    """`source` holds config.json, tokenizer.json and model.safetensors."""
    config = json.loads((source / "config.json").read_text(encoding="utf-8"))
    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    _Filler(source / "model.safetensors").fill(spec)
    vocabulary = Tokenizer.from_file(str(source / "tokenizer.json")).get_vocab()
    tokens = sorted(vocabulary, key=vocabulary.__getitem__)
    timestamps = range(config["vocab_size"] - len(tokens))
    spec.register_vocabulary(tokens + [f"<|{step * 0.02:.2f}|>" for step in timestamps])
    spec.config.suppress_ids = config["suppress_tokens"]
    spec.config.suppress_ids_begin = config["begin_suppress_tokens"]
    spec.config.lang_ids = [vocabulary["<|en|>"]]
    spec.config.alignment_heads = [(config["decoder_layers"] - 1, 0)]
    spec.validate()
    spec.optimize()
    target.mkdir(parents=True, exist_ok=True)
    spec.save(str(target))
    shutil.copy(source / "tokenizer.json", target)


def _set_weight(spec: Any, weight: Any) -> None:
    """Quantizes as CTranslate2 would, but at once, so that the floats are never all in memory."""
    if not hasattr(spec, "weight_scale"):
        spec.weight = weight
        return
    spec.weight, spec.weight_scale = quantized(weight)


class _Filler:
    def __init__(self, weights: Path) -> None:
        self._weights = weights

    def fill(self, spec: Any) -> None:
        self._dense(spec.encoder.conv1, "encoder.conv1")
        self._dense(spec.encoder.conv2, "encoder.conv2")
        _set_weight(spec.decoder.embeddings, self._get("decoder.embed_tokens.weight"))
        # Saved as an alias, which shares the scale too.
        spec.decoder.projection.weight = spec.decoder.embeddings.weight
        for side in ("encoder", "decoder"):
            stack = getattr(spec, side)
            stack.position_encodings.encodings = self._get(f"{side}.embed_positions.weight")
            self._norm(stack.layer_norm, f"{side}.layer_norm")
            for number, layer in enumerate(stack.layer):
                name = f"{side}.layers.{number}"
                self._attention(layer.self_attention, f"{name}.self_attn", ("qkv", "o"))
                if side == "decoder":
                    self._attention(layer.attention, f"{name}.encoder_attn", ("q", "kv", "o"))
                self._dense(layer.ffn.linear_0, f"{name}.fc1")
                self._dense(layer.ffn.linear_1, f"{name}.fc2")
                self._norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")

    def _get(self, name: str) -> Any:
        # Opened for each tensor, or the whole mapped file would end up in memory.
        with safe_open(self._weights, "numpy") as weights:
            return weights.get_tensor(f"model.{name}").astype(np.float32, copy=False)

    def _dense(self, spec: Any, name: str) -> None:
        _set_weight(spec, self._get(f"{name}.weight"))
        spec.bias = self._get(f"{name}.bias")

    def _norm(self, spec: Any, name: str) -> None:
        spec.gamma, spec.beta = self._get(f"{name}.weight"), self._get(f"{name}.bias")

    def _attention(self, spec: Any, name: str, fused: tuple[str, ...]) -> None:
        self._norm(spec.layer_norm, f"{name}_layer_norm")
        for linear, parts in zip(spec.linear, fused, strict=True):
            names = [f"{name}.{'out' if part == 'o' else part}_proj" for part in parts]
            matrices = [self._get(f"{each}.weight") for each in names]
            _set_weight(linear, np.concatenate(matrices))
            # Whisper's keys have no bias.
            linear.bias = np.concatenate(
                [
                    np.zeros(len(matrix), np.float32) if part == "k" else self._get(f"{each}.bias")
                    for part, each, matrix in zip(parts, names, matrices, strict=True)
                ]
            )


if __name__ == "__main__":
    convert_whisper(Path(sys.argv[1]), Path(sys.argv[2]))
