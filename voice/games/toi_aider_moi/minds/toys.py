"""Pictures a thing from its name: its shape, and whether it rolls, stands or carries another."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from voice.assets.tables import read_arrays
from voice.data import MODELS, Schema, grammar, read_toml
from voice.games.toi_aider_moi.rules.lexicon import SHAPES
from voice.games.toi_aider_moi.rules.toy_box import Boxful, Form, Toy
from voice.understanding.encoder import Floats, shared_encoder
from voice.words.dictionary import lookup
from voice.words.noun_phrases import only_adjectives
from voice.words.rudeness import is_rude
from voice.words.spelling import singular

VECTORS = MODELS / "toy_box.npz"
_LONGEST_NAME = 3  # words
_NEIGHBOURS, _SHARPNESS = 7, 20.0
_NEAR, _AGREED = 0.55, 0.7  # the least cosine, and share of the neighbours' votes, for a guess
_PILES = ("stack", "pile", "tower")
_SHADES = ("light", "dark", "pale", "bright")


class _Boxful(Schema):
    makes: str
    pieces: str


class _File(Schema):
    looks: str
    vague: str
    shapes: dict[str, str]
    boxfuls: dict[Boxful, _Boxful]
    materials: dict[str, str]
    paints: dict[str, str]
    things: dict[
        Literal["square block", "round block", "rectangular block", "none"], dict[Form, str]
    ]


class Kind(NamedTuple):
    shape: str | None
    form: Form


_UNKNOWN = Kind(None, "odd")


@cache
def _file() -> _File:
    return read_toml(grammar("toy_box.toml"), _File)


def _listed(text: str) -> list[str]:
    return [it.strip() for it in text.split(",") if it.strip()]


@cache
def known_things() -> dict[str, Kind]:
    return {
        name: Kind(shape if shape in SHAPES else None, form)
        for shape, forms in _file().things.items()
        for form, names in forms.items()
        for name in _listed(names)
    }


def paint(label: str) -> tuple[float, float, float] | None:
    code = _file().paints.get(label.split()[-1])
    if code is None:
        return None
    red, green, blue = (part / 255 for part in bytes.fromhex(code))
    return red, green, blue


@lru_cache(maxsize=256)
def size_up(words: str) -> Toy:
    """`words` name one thing, with no article: "big box of kapla", "round", "red"."""
    if not words or is_rude(words):
        return Toy()
    toy = _whole(words)
    for make in _makes():
        name, label = (re.sub(rf"\b{make}\b", make.title(), it) for it in (toy.name, toy.label))
        toy = toy._replace(name=name, label=label)
    return toy


@cache
def _makes() -> dict[str, Boxful]:
    return {make: kind for kind, it in _file().boxfuls.items() for make in _listed(it.makes)}


def _whole(words: str) -> Toy:
    holder, _, contents = words.partition(" of ")
    toy, inner = _plain(holder), _plain(contents) if contents else None
    if inner is None or not inner.name:
        return _pictured(toy)
    if inner.boxful and toy.name in _PILES:
        return Toy(f"{toy.name} of {inner.boxful}", toy.said, SHAPES[0], "stack", sure=True)
    if inner.boxful or not toy.name:
        return _pictured(inner._replace(label=inner.label or toy.label))
    compound = f"{singular(inner.name)} {toy.name}"
    name = f"{toy.name} of {contents}" if toy.name in _file().vague.split() else toy.name
    pictured = _pictured(toy._replace(name=compound))
    return pictured._replace(name=compound if toy.name == "box" else name)


def _plain(text: str) -> Toy:
    """Parts a name from what is said about it."""
    file, words = _file(), text.split()
    shapes = {word: shape for shape, them in file.shapes.items() for word in them.split()}
    makes = _makes()
    labels = {**{it: it for it in file.paints}, **file.materials}
    about = {*shapes, *labels, *file.looks.split()}
    compounds = [at for at in range(len(words) - 1) if " ".join(words[at:]) in known_things()]
    start = min([len(words), *compounds, *(at for at, it in enumerate(words) if it not in about)])
    before, rest = words[:start], " ".join(words[start:])
    if rest and not _kind(rest) and (only_adjectives(words[start:]) or rest.endswith("'s")):
        before, rest = words, ""
    rest = rest or (text if text in known_things() else "")  # an orange may be the fruit
    make = next((it for it in makes if f" {it}" in f" {rest}"), "")
    label = next(_colours(before), next((labels[it] for it in before if it in labels), make))
    name = " ".join(rest.split()[-_LONGEST_NAME:])
    name = name if name in known_things() or not name else singular(name)
    head = name.rpartition(" ")[2]
    boxful = makes.get(make) or next(
        (kind for kind, it in file.boxfuls.items() if head in _listed(it.pieces)), None
    )
    of_one_shape = boxful == "blocks" and _kind(name) not in (None, _kind(head))
    many = bool(make and rest.removesuffix("s").endswith(make.removesuffix("s"))) or name != rest
    return Toy(
        name,
        next((shapes[it] for it in before if it in shapes), None),
        label=label,
        colours=tuple(_colours(before)),
        look=next((it for it in before if it not in shapes), ""),
        boxful=boxful if many and not of_one_shape else None,
    )


def _colours(words: list[str]) -> Iterator[str]:
    for before, word in pairwise(["", *words]):
        if word in _file().paints and word not in _file().materials:
            yield f"{before} {word}" if before in _SHADES else word


def _kind(name: str) -> Kind | None:
    """A compound is what its end is: a mustard jar is a jar."""
    words = name.split()
    ends = (" ".join(words[at:]) for at in range(len(words)))
    forms = (form for end in ends for form in (end, singular(end)))
    return next(filter(None, map(known_things().get, forms)), None)


def _pictured(toy: Toy) -> Toy:
    if not toy.name:
        return toy
    piece = {"planks": "plank", "bricks": "brick", "blocks": "block", None: toy.name}[toy.boxful]
    if kind := _kind(piece):
        return toy._replace(shape=kind.shape, form=kind.form, sure=True)
    toy = toy._replace(look=toy.look or toy.name * (" " not in toy.name))  # an unknown colour?
    entry = lookup(toy.name) or lookup(toy.name.split()[-1])
    if entry and entry.defined and not (entry.concrete or entry.proper):
        return toy._replace(name="")  # an idea, a go, a moment
    kind = take_after(_vectors() @ shared_encoder().encode([toy.name])[0])
    return toy._replace(shape=kind.shape, form=kind.form)


def take_after(cosines: Floats) -> Kind:
    """Of the known things that are nearest in meaning, if they agree."""
    kinds, nearest = list(known_things().values()), np.argsort(-cosines)[:_NEIGHBOURS]
    votes: dict[Kind, float] = defaultdict(float)
    for row in nearest:
        votes[kinds[row]] += float(np.exp(_SHARPNESS * cosines[row]))
    best = max(votes, key=lambda it: votes[it])
    agreed = votes[best] >= _AGREED * sum(votes.values())
    return best if agreed and cosines[nearest[0]] >= _NEAR else _UNKNOWN


@cache
def _vectors() -> Floats:
    stored = read_arrays(VECTORS)
    rows = {name: row for row, name in enumerate(stored["names"].tolist())}
    vectors = stored["vectors"][[rows[name] for name in known_things()]].astype(np.float32)
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True), np.float32)
