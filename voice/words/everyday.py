"""The nouns of grammars/en/kinds.toml: a couple of thousand things that a family might name."""

from functools import cache

from voice.data import Schema, grammar, read_toml
from voice.words.dictionary import lookup
from voice.words.spelling import singular

# Kinds outside the family "idea" that have no size or weight either.
_INTANGIBLE = (
    "a sport",
    "a pastime",
    "music or a performance",
    "a part of language",
    "a physical force or phenomenon",
    "a computer technology",
    "an illness or injury",
)


class Kinds(Schema):
    families: dict[str, dict[str, str]]
    never_guessed: str
    abstract: str


@cache
def kinds() -> Kinds:
    return read_toml(grammar("kinds.toml"), Kinds)


@cache
def everyday_nouns() -> frozenset[str]:
    rows = (row for family in kinds().families.values() for row in family.values())
    return frozenset(_noun(entry.lstrip("~")) for row in rows for entry in row.split())


def kind_of(noun: str) -> tuple[str, str] | None:
    """The family and the kind of its main sense."""
    return _kinds_by_noun().get(noun.lower()) or _kinds_by_noun().get(singular(noun))


def is_particular(noun: str) -> bool:
    """Whether it is one everyday thing, and not the name of a kind, such as "bird" or "toy"."""
    names = (kind.split() for rows in kinds().families.values() for kind in rows)
    return bool(kind_of(noun)) and not any(noun in name[-1:] + name[1:2] for name in names)


def is_abstract(noun: str) -> bool:
    """Whether it has no size, weight or shape."""
    if singular(noun) in kinds().abstract.split():
        return True
    if found := kind_of(noun):
        return found[0] == "idea" or found[1] in _INTANGIBLE
    entry = lookup(singular(noun))
    return bool(entry and entry.defined and not (entry.concrete or entry.proper or entry.kind))


@cache
def _kinds_by_noun() -> dict[str, tuple[str, str]]:
    return {
        _noun(entry).lower(): (family, kind)
        for family, rows in kinds().families.items()
        for kind, row in rows.items()
        for entry in row.split()
    }


def _noun(entry: str) -> str:
    return entry.partition("=")[0].replace("_", " ")
