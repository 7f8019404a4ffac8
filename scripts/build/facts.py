"""Rebuilds models/facts.npz. Run it when things.txt, themes.txt, kinds.toml or traits.toml changes.

uv run python -m scripts.build.facts
"""

import numpy as np

from voice.assets import store
from voice.assets.tables import VERSION
from voice.games.french_toast.minds.evidence import words_of
from voice.games.french_toast.minds.facts import FACTS, facts, themes
from voice.understanding.encoder import Encoder


def texts() -> list[str]:
    told = {fact.text for fact in facts()}
    words = {word.text for text in told for word in words_of(text)}
    return sorted({*told, *words, *(name for theme in themes() for name in theme.names)})


def main() -> None:
    wanted = texts()
    vectors = Encoder(store.ensure("minilm")).encode(wanted)
    np.savez_compressed(
        FACTS,
        version=VERSION,
        texts=np.frombuffer("\n".join(wanted).encode(), np.uint8),
        vectors=np.round(15 * vectors / np.abs(vectors).max(1, keepdims=True)).astype(np.int8),
    )
    print(f"{FACTS}: {len(wanted)} texts, {FACTS.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
