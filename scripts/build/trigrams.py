"""Builds models/trigrams.npz from grammars/en/examples, in a few seconds."""

from collections import Counter
from random import Random

import numpy as np

from scripts.train.intents.examples import sayings
from voice.hearing.trigrams import ANY, TABLE, grams, key

_DRAWS = 4  # of each line, so a word that follows in one line alone is counted so many times
_HIDDEN = "?"  # a noun or a name, which the ear must not favour


def main() -> None:
    rng = Random(0)
    counts = Counter(
        gram
        for _ in range(_DRAWS)
        for said in sayings(rng)
        for histories in grams([word if tag == "other" else _HIDDEN for word, tag in said])
        for gram in histories
    )
    # Witten-Bell: the more different words have followed a history, the likelier is a new one.
    seen, spare = Counter(), Counter()
    for gram, count in counts.items():
        seen[gram[:-1]] += count
        spare[gram[:-1]] += _DRAWS
    parts = {**counts, **{(*history, ANY): count for history, count in spare.items()}}
    shares = {key(it): part / (seen[it[:-1]] + spare[it[:-1]]) for it, part in parts.items()}
    keys = sorted(shares)
    np.savez_compressed(
        TABLE, keys=np.array(keys, np.uint32), shares=np.array([shares[it] for it in keys], "f2")
    )
    print(f"{TABLE.name}: {len(keys)} entries, {TABLE.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
