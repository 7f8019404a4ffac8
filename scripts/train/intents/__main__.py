"""Trains models/intents.npz from grammars/en/examples, in about four minutes of one core."""

import argparse
import pickle
import time
from pathlib import Path
from random import Random

import numpy as np

from scripts.train.intents import examples
from scripts.train.intents.examples import Example
from scripts.train.intents.network import fit
from voice.understanding import features
from voice.understanding.classifier import VERSION, WEIGHTS
from voice.understanding.encoder import shared_encoder
from voice.understanding.hints import QUALITY

_AT_ONCE = 4000  # sentences for the encoder
_UNTAGGED_SHARE = 0.25  # of the sentences with no word to find, which teach the tagger little


def encode(sentences: set[tuple[str, ...]], cache: Path | None) -> dict:
    known = pickle.loads(cache.read_bytes()) if cache and cache.exists() else {}
    new = sorted(sentences - known.keys())
    for start in range(0, len(new), _AT_ONCE):
        some = new[start : start + _AT_ONCE]
        for words, states in zip(some, shared_encoder().all_in_context(some), strict=True):
            known[words] = states.astype(np.float16)
    known = {words: known[words] for words in sentences}
    if cache and new:
        with cache.open("wb") as file:
            pickle.dump(known, file)
    return known


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cache", type=Path, help="a file that keeps the encoder's work")
    options = parser.parse_args()
    drawn = examples.draw()
    states = encode({it.words for it in drawn}, options.cache)
    print(f"{len([*examples.written()])} lines gave {len(states)} different sentences")

    def fit_sentences(chosen: list[Example], *, hints: bool, hidden: int, epochs: int) -> dict:
        return fit(
            np.array([features.sentence_vector(states[it.words]) for it in chosen], np.float32),
            [features.sentence_cues(it.words) for it in chosen],
            [{k: v for k, v in it.labels.items() if (k == QUALITY) == hints} for it in chosen],
            hidden=hidden,
            epochs=epochs,
        )

    sentence = fit_sentences(drawn, hints=False, hidden=384, epochs=13)
    # Hints are few and have many values, so among the rest they would be learned badly.
    hinting = [it for it in drawn if QUALITY in it.labels]
    hint = fit_sentences(hinting, hints=True, hidden=256, epochs=40)
    rng = Random(0)
    tagged = [
        it
        for it in drawn
        if any(tag != "other" for _, tag in it.tagged) or rng.random() < _UNTAGGED_SHARE
    ]
    word = fit(
        np.vstack([states[it.words][1:] for it in tagged]).astype(np.float32),
        [features.word_cues(it.words, place) for it in tagged for place in range(len(it.words))],
        [{"tag": tag} for it in tagged for _, tag in it.tagged],
        hidden=96,
        epochs=3,
    )
    networks = {"sentence": sentence, "hint": hint, "word": word}
    arrays = {
        f"{name}_{part}": it for name, parts in networks.items() for part, it in parts.items()
    }
    np.savez_compressed(WEIGHTS, version=VERSION, **arrays)
    print(f"{WEIGHTS.name}: {WEIGHTS.stat().st_size / 1e6:.1f} MB, in {time.process_time():.0f} s")


if __name__ == "__main__":
    main()
