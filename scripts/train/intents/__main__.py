"""Trains models/intents.npz from grammars/en/examples, in about 10 minutes of one core."""

import time
from collections.abc import Iterable
from random import Random

import numpy as np

from scripts.train.intents import examples
from scripts.train.intents.examples import Example
from scripts.train.intents.network import fit
from voice.assets import store
from voice.games.french_toast.rules.intents import HINTS
from voice.understanding import features
from voice.understanding.classifier import VERSION, WEIGHTS, tuned_encoder
from voice.understanding.encoder import by_word, read_tokenizer

_UNTAGGED_SHARE = 0.25  # of the sentences with no word to find, which teach the tagger little
_BATCH = 12  # sentences: three times as fast as one, for a little more noise of quantization


def _encoded(sentences: Iterable[tuple[str, ...]]) -> dict[tuple[str, ...], np.ndarray]:
    tokenizer, states = read_tokenizer(store.ensure("minilm")), {}
    by_length: dict[int, list] = {}
    for words in dict.fromkeys(sentences):
        pieces = tokenizer.encode(list(words), is_pretokenized=True)
        by_length.setdefault(len(pieces.ids), []).append((words, pieces.ids, pieces.word_ids))
    for alike in by_length.values():
        for batch in (alike[at : at + _BATCH] for at in range(0, len(alike), _BATCH)):
            rows = tuned_encoder().states([ids for _, ids, _ in batch])
            for (words, _, owners), row in zip(batch, rows, strict=True):
                states[words] = by_word(row, owners, len(words)).astype(np.float16)
    return states


def main() -> None:
    drawn = examples.draw(seed=0)
    states = _encoded(it.words for it in drawn)
    print(f"{len([*examples.written()])} lines gave {len(states)} different sentences")

    def fit_sentences(chosen: list[Example], *, hints: bool, hidden: int, epochs: int) -> dict:
        return fit(
            np.array([features.sentence_vector(states[it.words]) for it in chosen], np.float32),
            [features.sentence_cues(it.words) for it in chosen],
            [
                {k: v for k, v in it.labels.items() if (k == HINTS.qualities) == hints}
                for it in chosen
            ],
            hidden=hidden,
            epochs=epochs,
        )

    sentence = fit_sentences(drawn, hints=False, hidden=384, epochs=13)
    # Hints are few and have many values, so among the rest they would be learned badly.
    hinting = [it for it in drawn if HINTS.qualities in it.labels]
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
