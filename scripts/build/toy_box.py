"""Rebuilds models/toy_box.npz. Run it when the things of grammars/en/toy_box.toml change.

uv run python -m scripts.build.toy_box
"""

import numpy as np

from voice.assets import store
from voice.games.toi_aider_moi.minds.toys import VECTORS, known_things, take_after
from voice.games.toi_aider_moi.rules.toy_box import AWKWARD
from voice.understanding.encoder import Encoder


def main() -> None:
    names, kinds = list(known_things()), list(known_things().values())
    vectors = Encoder(store.ensure("minilm")).encode(names)
    coarse = np.round(15 * vectors / np.abs(vectors).max(1, keepdims=True)).astype(np.int8)
    np.savez_compressed(VECTORS, names=names, vectors=coarse)

    # Each single word in turn is made a stranger, with every name that holds it.
    pairs = []
    for row in (row for row, name in enumerate(names) if " " not in name):
        strangers = np.array([names[row] in name.split() for name in names])
        pairs.append((kinds[row], take_after(np.where(strangers, -1, vectors @ vectors[row]))))
    guessed = [(kind, guess) for kind, guess in pairs if guess.form != "odd"]
    shapes = sum(kind.shape == guess.shape for kind, guess in guessed)
    bears = sum((kind.form in AWKWARD) == (guess.form in AWKWARD) for kind, guess in guessed)
    print(f"{VECTORS}: {len(names)} things. Of {len(pairs)} left out, {len(guessed)} are guessed:")
    print(f"{shapes} with the right shape, and {bears} rightly as to whether they carry another.")


if __name__ == "__main__":
    main()
