"""The nouns of grammars/en/kinds.toml: a couple of thousand things that a family might name."""

from functools import cache

from voice.data import Schema, grammar, read_toml


class Kinds(Schema):
    families: dict[str, dict[str, str]]
    never_guessed: str


@cache
def kinds() -> Kinds:
    return read_toml(grammar("kinds.toml"), Kinds)


@cache
def everyday_nouns() -> frozenset[str]:
    rows = (row for family in kinds().families.values() for row in family.values())
    entries = (word for row in rows for word in row.split())
    return frozenset(entry.partition("=")[0].lstrip("~").replace("_", " ") for entry in entries)
