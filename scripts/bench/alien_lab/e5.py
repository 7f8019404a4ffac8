"""e5-small-v2 in numpy: the simulated players' encoder, which the product never uses."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file
from scipy.special import erf, softmax
from tokenizers import Tokenizer

from voice.games.french_toast.minds.vectors import Floats, unit

_REPOSITORY = "intfloat/e5-small-v2"
_LAYERS = _HEADS = 12


@cache
def _model() -> tuple[dict[str, Floats], Tokenizer]:
    weights = load_file(hf_hub_download(_REPOSITORY, "model.safetensors"))
    return weights, Tokenizer.from_file(hf_hub_download(_REPOSITORY, "tokenizer.json"))


def encode(texts: Sequence[str]) -> Floats:
    weights, tokenizer = _model()
    ids = [tokenizer.encode(f"query: {text}").ids for text in texts]
    vectors = np.zeros((len(texts), 384), np.float32)
    for length in set(map(len, ids)):
        rows = [row for row, tokens in enumerate(ids) if len(tokens) == length]
        vectors[rows] = _bert(np.array([ids[row] for row in rows]), weights).mean(axis=1)
    return unit(vectors)


def _bert(ids: np.ndarray, weights: dict[str, Floats]) -> Floats:
    def dense(x: Floats, name: str) -> Floats:
        flat = x.reshape(-1, x.shape[-1]) @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]
        return flat.reshape(*ids.shape, -1)

    def norm(x: Floats, name: str) -> Floats:
        x = (x - x.mean(axis=-1, keepdims=True)) / x.std(axis=-1, keepdims=True)
        return x * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    x = weights["embeddings.word_embeddings.weight"][ids]
    x += weights["embeddings.position_embeddings.weight"][: ids.shape[1]]
    x = norm(x + weights["embeddings.token_type_embeddings.weight"][0], "embeddings")
    for layer in (f"encoder.layer.{number}" for number in range(_LAYERS)):
        query, key, value = (
            dense(x, f"{layer}.attention.self.{part}")
            .reshape(*ids.shape, _HEADS, -1)
            .swapaxes(1, 2)
            for part in ("query", "key", "value")
        )
        attention = softmax(query @ key.swapaxes(2, 3) / query.shape[-1] ** 0.5, axis=-1)
        mixed = (attention @ value).swapaxes(1, 2).reshape(x.shape)
        x = norm(x + dense(mixed, f"{layer}.attention.output.dense"), f"{layer}.attention.output")
        inner = dense(x, f"{layer}.intermediate.dense")
        inner *= (1 + erf(inner / 2**0.5)) / 2
        x = norm(x + dense(inner, f"{layer}.output.dense"), f"{layer}.output")
    return x
