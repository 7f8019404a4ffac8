"""Fits one of the classifier's networks, with numpy alone."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy import sparse

_BAG, _BATCH = 48, 256
_RATE, _DECAY, _SMOOTHING = 3e-3, 0.05, 0.02
_DROP_INPUTS, _DROP_CUES, _DROP_HIDDEN = 0.25, 0.35, 0.2
_FEWEST_USES = 7  # of a cue


def fit(
    vectors: np.ndarray,
    cues: Sequence[Sequence[str]],
    labels: Sequence[dict[str, str]],
    *,
    hidden: int,
    epochs: int,
) -> dict[str, np.ndarray]:
    """A sample teaches only the heads for which it has a label."""
    rng = np.random.default_rng(0)
    counts = Counter(cue for each in cues for cue in each)
    known = {
        cue: n for n, cue in enumerate(c for c, uses in counts.items() if uses >= _FEWEST_USES)
    }
    pairs = [(row, known[cue]) for row, each in enumerate(cues) for cue in each if cue in known]
    bags = sparse.csr_array(
        (np.ones(len(pairs), np.float32), np.array(pairs).T), shape=(len(cues), len(known))
    )
    outputs = sorted({(head, value) for each in labels for head, value in each.items()})
    column = {output: n for n, output in enumerate(outputs)}
    targets = np.zeros((len(labels), len(outputs)), np.float32)
    for row, each in enumerate(labels):
        targets[row, [column[output] for output in each.items()]] = 1
    names = [head for head, _ in outputs]
    heads = [slice(names.index(it), names.index(it) + names.count(it)) for it in sorted(set(names))]
    mean, spread = vectors.mean(axis=0), np.maximum(vectors.std(axis=0), 0.05)
    vectors, width = (vectors - mean) / spread, vectors.shape[1]

    def random(*shape: int, scale: float) -> np.ndarray:
        return rng.normal(0, scale, shape).astype(np.float32)

    def kept(shape: tuple[int, ...], drop: float) -> np.ndarray:
        return (rng.random(shape, np.float32) >= drop) / np.float32(1 - drop)

    weights = [
        random(len(known), _BAG, scale=0.02),
        random(width + _BAG, hidden, scale=width**-0.5),
        random(hidden, scale=0),
        random(hidden, len(outputs), scale=0.02),
        random(len(outputs), scale=0),
    ]
    bag, inner, inner_bias, outer, outer_bias = weights
    # Cues are seldom met, so they learn faster.
    adam = _Adam(weights, (6, 0.5, 1, 1, 1))
    batches = len(labels) // _BATCH
    for step in range(epochs * batches):
        if step % batches == 0:
            order = rng.permutation(len(labels))
        rows = order[step % batches * _BATCH :][:_BATCH]
        some = bags[rows]
        some.data *= kept(some.data.shape, _DROP_CUES)
        given = np.hstack([vectors[rows] * kept((_BATCH, width), _DROP_INPUTS), some @ bag])
        sums = given @ inner + inner_bias
        gate = (sums > 0) * kept(sums.shape, _DROP_HIDDEN)
        active = sums * gate
        error = _error(active @ outer + outer_bias, targets[rows], heads) / _BATCH
        back = error @ outer.T * gate
        slopes = [some.T @ (back @ inner[width:].T), given.T @ back, back.sum(axis=0)]
        done = step / (epochs * batches)
        adam.step([*slopes, active.T @ error, error.sum(axis=0)], min(done * 20, 1 - done) * _RATE)
    # The scaling of the vectors is folded into the first layer.
    inner[:width] /= spread[:, None]
    inner_bias -= mean @ inner[:width].astype(np.float16)
    return {
        "cues": _text(known),
        "outputs": _text([f"{head}={value}" for head, value in outputs]),
        "bag": bag.astype(np.float16),
        "inner": inner.astype(np.float16),
        "inner_bias": inner_bias,
        "outer": outer.astype(np.float16),
        "outer_bias": outer_bias,
    }


def _error(scores: np.ndarray, targets: np.ndarray, heads: list[slice]) -> np.ndarray:
    """The slope of the cross-entropy of each head that has a label."""
    for head in heads:
        odds = np.exp(scores[:, head] - scores[:, head].max(axis=1, keepdims=True))
        wanted = targets[:, head] * (1 - _SMOOTHING) + _SMOOTHING / odds.shape[1]
        taught = targets[:, head].sum(axis=1, keepdims=True)
        scores[:, head] = (odds / odds.sum(axis=1, keepdims=True) - wanted) * taught
    return scores


def _text(lines) -> np.ndarray:
    return np.frombuffer("\n".join(lines).encode(), np.uint8)


class _Adam:
    def __init__(self, weights: list[np.ndarray], paces: Sequence[float]) -> None:
        self._parts = [
            (it, np.zeros_like(it), np.full_like(it, 1e-12), pace)
            for it, pace in zip(weights, paces, strict=True)
        ]

    def step(self, slopes: list[np.ndarray], rate: float) -> None:
        for (weight, mean, square, pace), slope in zip(self._parts, slopes, strict=True):
            # The small terms keep idle weights clear of denormal numbers, which are slow.
            mean += 0.1 * (slope - mean + 1e-20)
            square += 0.01 * (slope * slope - square + 1e-12)
            weight -= rate * pace * (mean / np.sqrt(square) + _DECAY * weight)
