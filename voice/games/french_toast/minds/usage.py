"""How words are used, whatever their sense: models/usage.npz, from scripts/build/usage.py."""

from pathlib import Path

import numpy as np

from voice.assets.tables import read_arrays
from voice.data import MODELS
from voice.games.french_toast.minds.vectors import unit

USAGE = MODELS / "usage.npz"
SYNONYMS = 100  # the strength of the strongest link
# The cosine of two words' usage that is to be expected from the cosine of their meanings.
_USUAL_SLOPE, _USUAL_START = 0.66, 0.045
# To a language model, "ant" is also the start of "antler", so a short word is trusted less.
_TRUST, _TRUST_IF_SHORT, _SHORT = 0.58, 0.33, 3


class Usage:
    """Nouns are given by their keys."""

    def __init__(self, path: Path = USAGE) -> None:
        stored = read_arrays(path)
        keys = stored["keys"].tobytes().decode().split("\n")
        self._vectors = stored["vectors"]  # of the first so many keys
        # Row n's links are those from starts[n] to starts[n + 1].
        self._starts, self._linked = stored["starts"], stored["linked"]
        self._strengths = stored["strengths"]
        self._rows = {noun: row for row, noun in enumerate(keys)}

    def corrected(self, cosine: float, one: str, other: str) -> float:
        """The cosine of two nouns' meanings, raised if they are used more alike than it implies."""
        rows = [self._rows.get(noun, len(self._vectors)) for noun in (one, other)]
        if max(rows) >= len(self._vectors):
            return cosine
        first, second = unit(self._vectors[rows].astype(np.float32))
        surprise = float(first @ second) - _USUAL_SLOPE * cosine - _USUAL_START
        trust = _TRUST if min(len(one), len(other)) > _SHORT else _TRUST_IF_SHORT
        # It fades near the top, so that nothing draws level with the secret itself.
        return cosine + trust * surprise * (1 - cosine**4)

    def kinship(self, one: str, other: str) -> float:
        """1 for synonyms, less for a thing and its kind or two of a kind, and 0 for most nouns."""
        if one not in self._rows or other not in self._rows:
            return 0
        first, second = sorted((self._rows[one], self._rows[other]))
        links = slice(*self._starts[first : first + 2])
        return float(self._strengths[links][self._linked[links] == second].sum()) / SYNONYMS
