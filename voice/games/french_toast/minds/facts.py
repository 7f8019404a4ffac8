"""What a child would say of things, and the themes: their texts, and models/facts.npz."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from voice.assets.tables import read_arrays
from voice.data import MODELS, grammar
from voice.games.french_toast.box import selection
from voice.games.french_toast.minds.traits import traits
from voice.games.french_toast.minds.vectors import Floats, unit

FACTS = MODELS / "facts.npz"
# A thing's first fact counts in full, and each later one a little less.
_FADING, _FAINTEST = 0.04, 0.7
_SHARED = 0.8  # a fact of a whole section
_BORROWED = 0.6  # a kind or a trait


class Fact(NamedTuple):
    noun: str
    text: str
    weight: float  # how readily it comes to mind, up to 1


class Theme(NamedTuple):
    names: tuple[str, ...]  # the host says the first
    nouns: tuple[str, ...]


def _lines(name: str) -> Iterator[str]:
    lines = grammar(name).read_text("utf-8").splitlines()
    return (line for line in lines if line and not line.startswith("#"))


@cache
def things() -> dict[str, list[Fact]]:
    """The things that a six-year-old knows."""
    found: dict[str, list[Fact]] = {}
    shared: list[str] = []
    for line in _lines("things.txt"):
        if line.startswith("["):
            shared = list(filter(None, line.strip("[]").split(", ")))
            continue
        noun, _, listing = line.partition(": ")
        found[noun] = [Fact(noun, text, _SHARED) for text in shared] + [
            Fact(noun, text, max(1 - _FADING * place, _FAINTEST))
            for place, text in enumerate(listing.split(", "))
        ]
    return found


def facts() -> Iterator[Fact]:
    """Kinds and traits add a little about the nouns that only an adult knows."""
    for known in things().values():
        yield from known
    for trait in traits():
        yield from (Fact(noun, trait.text, _BORROWED) for noun in trait.nouns if noun[0] != "~")


@cache
def themes() -> tuple[Theme, ...]:
    rows = (line.split(":") for line in _lines("decks/themes.txt"))
    named = ((tuple(names.split(", ")), tuple(nouns.split())) for names, nouns in rows)
    return tuple(Theme(names, nouns or selection(names[0])) for names, nouns in named)


class Encoded:
    """MiniLM's vectors for those texts, from scripts/build/facts.py, since they take a while."""

    def __init__(self) -> None:
        stored = read_arrays(FACTS)
        texts = stored["texts"].tobytes().decode().split("\n")
        self._vectors = stored["vectors"]
        self.rows = {text: row for row, text in enumerate(texts)}

    def of(self, texts: Sequence[str]) -> Floats:
        return unit(self._vectors[[self.rows[text] for text in texts]].astype(np.float32))
