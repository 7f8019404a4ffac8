"""Small networks on a tuned sentence encoder: for a sentence's meaning, its hint, and each word.

Their weights, and the encoder's tuning, are from scripts/train/intents.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache

import numpy as np

from voice.assets import store
from voice.assets.tables import read_arrays
from voice.data import MODELS
from voice.understanding import features
from voice.understanding.encoder import Encoder, Floats

WEIGHTS, PATCH = MODELS / "intents.npz", MODELS / "intents-encoder.npz"
VERSION = 1
MEANING = "meaning"  # the head whose values are intents; each other head fills a slot
TALK = "talk"  # the meaning of what is not for the host
NONE = "none"  # the value of a slot that a sentence leaves open


class Network:
    """One hidden layer over a vector and a bag of cues. Its outputs are named "head=value"."""

    def __init__(self, arrays: Mapping[str, np.ndarray], name: str) -> None:
        self._cues = {cue: row for row, cue in enumerate(_lines(arrays[f"{name}_cues"]))}
        self._bag, self._inner, self._inner_bias, self._outer, self._outer_bias = (
            arrays[f"{name}_{part}"].astype(np.float32)
            for part in ("bag", "inner", "inner_bias", "outer", "outer_bias")
        )
        self.heads: dict[str, dict[str, int]] = {}
        for column, output in enumerate(_lines(arrays[f"{name}_outputs"])):
            head, _, value = output.partition("=")
            self.heads.setdefault(head, {})[value] = column

    def scores(self, vectors: Floats, cues: Sequence[Sequence[str]]) -> Floats:
        rows = [[self._cues[cue] for cue in each if cue in self._cues] for each in cues]
        bags = np.stack([self._bag[each].sum(axis=0) for each in rows])
        hidden = np.maximum(np.hstack([vectors, bags]) @ self._inner + self._inner_bias, 0)
        return np.asarray(hidden @ self._outer + self._outer_bias, np.float32)

    def chances(self, scores: Floats, head: str) -> dict[str, float]:
        columns = self.heads[head]
        own = scores[list(columns.values())]
        odds = np.exp(own - own.max())
        return dict(zip(columns, (odds / odds.sum()).tolist(), strict=True))


def _lines(array: np.ndarray) -> list[str]:
    return array.tobytes().decode().split("\n")


@cache
def _networks() -> dict[str, Network]:
    arrays = read_arrays(WEIGHTS)
    names = [name.removesuffix("_cues") for name in arrays if name.endswith("_cues")]
    return {name: Network(arrays, name) for name in names}


@cache
def tuned_encoder() -> Encoder:
    """A copy of its own: tuning for requests would spoil the meanings that judge a guess."""
    patch = read_arrays(PATCH)["patch"]
    return store.load("minilm", lambda folder: Encoder(folder, patch))


@cache
def learned_intents() -> frozenset[str]:
    meanings = _networks()["sentence"].heads[MEANING]
    return frozenset(intent for meaning in meanings for intent in meaning.split())


@dataclass(frozen=True)
class Opinion:
    """What the networks make of some words. Nothing is worked out until it is asked for."""

    words: tuple[str, ...]
    _scores: dict[str, Floats] = field(default_factory=dict)  # by network

    def chances(self, head: str) -> dict[str, float]:
        """Of each value. A meaning lists intents, of which the first open one counts."""
        for name, network in _networks().items():
            if head in network.heads:
                if name not in self._scores:
                    vector = features.sentence_vector(self._states)
                    cues = features.sentence_cues(self.words)
                    self._scores[name] = network.scores(vector[None], [cues])[0]
                return network.chances(self._scores[name], head)
        return {NONE: 1.0}

    def tagged(self, tag: str) -> list[float]:
        """For each word, the chance that it is part of one of `features.TAGS`."""
        return [chances[tag] for chances in self._tags]

    @cached_property
    def _states(self) -> Floats:
        return tuned_encoder().in_context(self.words)

    @cached_property
    def _tags(self) -> list[dict[str, float]]:
        network = _networks()["word"]
        cues = [features.word_cues(self.words, place) for place in range(len(self.words))]
        return [network.chances(row, "tag") for row in network.scores(self._states[1:], cues)]


opinion = lru_cache(maxsize=64)(Opinion)
