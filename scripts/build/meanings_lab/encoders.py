"""The builder's encoders. Each remembers its answers on disk, so a rebuild takes seconds."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from voice.assets import store
from voice.games.french_toast.minds.vectors import Floats, unit
from voice.understanding.encoder import Encoder

Encode = Callable[[Sequence[str]], Floats]

_MPNET = "sentence-transformers/all-mpnet-base-v2"
_TEXTS_BETWEEN_SAVES = 4000


def minilm(cache: Path) -> Encode:
    return remembered(Encoder(store.ensure("minilm")).encode, cache / "minilm")


def mpnet(cache: Path) -> Encode:
    return remembered(_mpnet, cache / "mpnet")


def remembered(encode: Encode, folder: Path) -> Encode:
    folder.mkdir(parents=True, exist_ok=True)
    known: dict[str, Floats] = {}
    for path in sorted(folder.glob("*.npz")):
        with np.load(path) as part:
            known.update(zip(part["texts"].tolist(), part["vectors"], strict=True))

    def recall(texts: Sequence[str]) -> Floats:
        missing = sorted(set(texts) - known.keys(), key=lambda text: (len(text), text))
        for start in range(0, len(missing), _TEXTS_BETWEEN_SAVES):
            batch = missing[start : start + _TEXTS_BETWEEN_SAVES]
            vectors = encode(batch).astype(np.float16)
            np.savez(folder / f"{len(known):07}.npz", texts=batch, vectors=vectors)
            known.update(zip(batch, vectors, strict=True))
        return np.array([known[text] for text in texts], np.float32)

    return recall


def _mpnet(texts: Sequence[str]) -> Floats:
    import torch
    from transformers import AutoModel, AutoTokenizer

    torch.set_num_threads(1)
    model = AutoModel.from_pretrained(_MPNET, dtype=torch.bfloat16).eval()
    ids = AutoTokenizer.from_pretrained(_MPNET)(list(texts))["input_ids"]
    vectors = np.zeros((len(texts), model.config.hidden_size), np.float32)
    # Texts of one length need no padding.
    for length in set(map(len, ids)):
        rows = [row for row, tokens in enumerate(ids) if len(tokens) == length]
        for start in range(0, len(rows), 64):
            batch = rows[start : start + 64]
            with torch.inference_mode():
                states = model(torch.tensor([ids[row] for row in batch])).last_hidden_state
            vectors[batch] = states.float().mean(dim=1).numpy()
    return unit(vectors)
