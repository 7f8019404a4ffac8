"""The names of grammars/en/first_names.txt."""

from collections.abc import Mapping
from functools import cache

from voice.data import grammar


@cache
def first_names() -> Mapping[str, bool]:
    """In lower case, each with whether it is one of the commonest."""
    lines = grammar("first_names.txt").read_text("utf-8").splitlines()
    return {it.lower(): it.istitle() for line in lines for it in line.partition("#")[0].split()}
