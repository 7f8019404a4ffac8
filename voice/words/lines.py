"""What the host says: the files of grammars/en/lines."""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from random import Random

from pydantic import RootModel

from voice.data import grammar, read_toml

Wordings = Mapping[str, tuple[str, ...]]


class _LineFile(RootModel[dict[str, str | list[str]]]):
    """Each key has one wording, or several that take turns."""


@cache
def wordings(name: str) -> dict[str, tuple[str, ...]]:
    entries = read_toml(grammar(f"lines/{name}.toml"), _LineFile).root
    return {key: (v,) if isinstance(v, str) else tuple(v) for key, v in entries.items()}


class Lines:
    """`lines("won", secret="frog")` words a line in the way that it has used least."""

    def __init__(self, wordings: Wordings, rng: Random) -> None:
        self.wordings = wordings
        # Its own stream, so that what was said never changes what is dealt.
        self._rng = Random(rng.random())
        self._last: dict[str, str] = {}
        self._said: Counter[str] = Counter()

    def __call__(self, key: str, /, **slots: object) -> str:
        options = self.wordings[key]
        fresh = [option for option in options if option != self._last.get(key)]
        self._last[key] = self._rng.choice(least_said(fresh or list(options), self._said))
        self._said[self._last[key]] += 1
        return self._last[key].format(**slots)


def least_said(lines: list[str], said: Counter[str]) -> list[str]:
    fewest = min(said[line] for line in lines)
    return [line for line in lines if said[line] == fewest]


def listing(items: list[str] | tuple[str, ...], last: str = "and") -> str:
    """Words a list for the ear: "a, b and c"."""
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {last} {items[-1]}"
