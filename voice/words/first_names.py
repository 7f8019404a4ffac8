"""The names of grammars/en/first_names.txt."""

from functools import cache

from voice.data import grammar


@cache
def first_names() -> tuple[str, ...]:
    """In lower case."""
    lines = grammar("first_names.txt").read_text("utf-8").splitlines()
    return tuple(name for line in lines for name in line.partition("#")[0].split())
