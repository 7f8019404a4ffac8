"""What everyday nouns have in common: the kinds of kinds.toml, and the traits of traits.toml."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Literal, NamedTuple

import numpy as np

from voice.data import Schema, grammar, read_toml
from voice.games.french_toast.box import hints
from voice.games.french_toast.minds.table import Table, key
from voice.games.french_toast.minds.vectors import Floats, unit
from voice.words.everyday import kinds

# Each group's share of closeness, chosen on the benchmark's development data.
SHARES = {"kind": 0.03, "likeness": 0.11, "company": 0.16}
_IMPLIED = 5.0  # a rating
_NEIGHBOURS = 60
_NEIGHBOURLINESS = 10.0
_BORROWED = 0.35  # the weight of the neighbours' traits, beside a noun's own


class _TraitFile(Schema):
    version: Literal[1]
    likeness: dict[str, str]
    company: dict[str, str]
    implied: dict[str, list[str]]


class Trait(NamedTuple):
    group: str  # a key of SHARES
    text: str
    nouns: tuple[str, ...]  # `~` before one marks a lesser sense


@cache
def _file() -> _TraitFile:
    return read_toml(grammar("traits.toml"), _TraitFile)


def traits() -> Iterator[Trait]:
    def nouns(listing: str) -> tuple[str, ...]:
        return tuple(key(it.partition("=")[0].replace("_", "").lower()) for it in listing.split())

    for listings in kinds().families.values():
        yield from (Trait("kind", kind, nouns(listing)) for kind, listing in listings.items())
    file = _file()
    for group, listings in (("likeness", file.likeness), ("company", file.company)):
        yield from (Trait(group, text, nouns(listing)) for text, listing in listings.items())


class Traits:
    def __init__(self, table: Table) -> None:
        self._all = list(traits())
        members = [_rows(trait, table) for trait in self._all]
        rows = sorted({row for each in members for row in each})
        self._places = {row: place for place, row in enumerate(rows)}
        self._vectors = table.vectors[rows]
        # The last row, which is empty, serves every noun that is not listed.
        self._labels = np.zeros((len(rows) + 1, len(self._all)), np.float32)
        for column, each in enumerate(members):
            rarity = np.log(len(rows) / len(each))
            self._labels[[self._places[row] for row in each], column] = rarity
        groups = np.array([trait.group for trait in self._all])
        self._columns = {group: np.flatnonzero(groups == group) for group in SHARES}
        for columns in self._columns.values():
            self._labels[:, columns] = unit(self._labels[:, columns])
        by_text = {trait.text: each for trait, each in zip(self._all, members, strict=True)}
        # The least that each row of the table rates on each hint.
        self.floors = np.ones((len(table.words), len(hints())), np.float32)
        for hint, texts in _file().implied.items():
            for text in texts:
                self.floors[by_text[text], hints().index(hint)] = _IMPLIED

    def listed(self, row: int) -> list[Trait]:
        """The traits that a row of the table is listed under, the rarest first."""
        columns = np.flatnonzero(self._labels[self._places.get(row, -1)])
        return sorted((self._all[column] for column in columns), key=lambda it: len(it.nouns))

    def of(self, vectors: Floats, rows: Sequence[int]) -> Floats:
        """A column for each trait. A noun takes after its listed neighbours; its row may be -1."""
        cosines = vectors @ self._vectors.T
        nearest = np.argpartition(cosines, -_NEIGHBOURS, axis=1)[:, -_NEIGHBOURS:]
        votes = np.take_along_axis(cosines, nearest, axis=1)
        votes = np.exp(_NEIGHBOURLINESS * np.where(votes > 0.999, 0, votes))  # not its own
        votes *= _BORROWED / votes.sum(axis=1, keepdims=True)
        found = self._labels[[self._places.get(row, -1) for row in rows]]
        found += np.einsum("nk,nkt->nt", votes, self._labels[nearest])
        for columns in self._columns.values():
            # Where the neighbours disagree, the traits stay faint.
            lengths = np.linalg.norm(found[:, columns], axis=1, keepdims=True)
            found[:, columns] /= np.maximum(lengths, _BORROWED)
        return found

    def shared(self, senses: Floats, other: Floats) -> dict[str, Floats]:
        """Each group's part of the closeness of some senses to another, all as given by `of`."""
        # The root, since the first thing in common counts for more than the third.
        return {
            group: SHARES[group] * np.sqrt(senses[:, columns] @ other[columns])
            for group, columns in self._columns.items()
        }


def _rows(trait: Trait, table: Table) -> list[int]:
    main = [table.rows[noun][0] for noun in trait.nouns if noun[0] != "~"]
    lesser = [table.rows[noun[1:]] for noun in trait.nouns if noun[0] == "~"]
    centre = table.vectors[main].sum(axis=0)
    return [*main, *(rows[int(np.argmax(table.vectors[rows] @ centre))] for rows in lesser)]
