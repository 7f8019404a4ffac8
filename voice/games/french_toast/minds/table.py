"""What common nouns mean: models/meanings.npz, from scripts/build/meanings.py."""

from bisect import bisect_left
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from voice.assets.tables import read_arrays
from voice.data import MODELS
from voice.games.french_toast.minds.vectors import Floats, unit

TABLE = MODELS / "meanings.npz"


def key(noun: str) -> str:
    """Spacing makes no difference: a "dog house" is a doghouse."""
    return noun.replace(" ", "").replace("'", "")


@dataclass(frozen=True)
class Table:
    """A row for each sense of a noun, its main sense first."""

    words: list[str]
    rows: dict[str, list[int]]  # by key
    vectors: Floats
    synsets: NDArray[np.int32]  # WordNet offsets, or 0
    synonyms: NDArray[np.int32]  # pairs of synsets that are as good as each other, both ways
    everyday: Floats  # the odds that a person would think of this noun; 0 if not worth a guess
    bridge: Floats  # from MiniLM's vectors to these; the last row is a constant
    # WordNet's other nouns, sorted by key, each with the row of its synonym or nearest ancestor.
    rare_keys: list[str]
    rare_rows: NDArray[np.uint16]
    rare_steps: NDArray[np.uint8]

    def relative(self, noun: str) -> tuple[int, int] | None:
        """The row that a rare noun is a kind of, and how many steps down: 0 for a synonym."""
        place = bisect_left(self.rare_keys, key(noun))
        if self.rare_keys[place : place + 1] != [key(noun)]:
            return None
        return int(self.rare_rows[place]), int(self.rare_steps[place])


def read_table(path: Path = TABLE) -> Table:
    stored = read_arrays(path)
    words = stored["words"].tobytes().decode().split("\n")
    rows: dict[str, list[int]] = {}
    for row, word in enumerate(words):
        rows.setdefault(key(word), []).append(row)
    return Table(
        words=words,
        rows=rows,
        vectors=unit(stored["vectors"].astype(np.float32)),
        synsets=stored["synsets"],
        synonyms=stored["synonyms"],
        everyday=stored["everyday"].astype(np.float32),
        bridge=stored["bridge"].astype(np.float32),
        rare_keys=stored["rare_keys"].tobytes().decode().split("\n"),
        rare_rows=stored["rare_rows"],
        rare_steps=stored["rare_steps"],
    )
