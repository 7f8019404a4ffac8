"""Adds this program's changes to a file that another program may have changed too.

Each function takes what is stored, what this program last knew, and what it has now.
"""

from typing import TypeVar

from voice.storage.memory import Score, Settings, spend

Value = TypeVar("Value")


def replaced(stored: Value, before: Value, now: Value) -> Value:
    return now


def by_key(
    stored: dict[str, Value], before: dict[str, Value], now: dict[str, Value]
) -> dict[str, Value]:
    others = {key: value for key, value in stored.items() if key in now or key not in before}
    return others | {key: value for key, value in now.items() if value != before.get(key)}


def settings(stored: Settings, before: Settings, now: Settings) -> Settings:
    changes = {name: value for name, value in now if value != getattr(before, name)}
    changes["taught"] = tuple(dict.fromkeys((*stored.taught, *now.taught)))
    return stored.model_copy(update=changes)


def score(stored: Score, before: Score, now: Score) -> Score:
    return stored.plus(now.plus(before, times=-1))


def used(stored: tuple[str, ...], before: tuple[str, ...], now: tuple[str, ...]) -> tuple[str, ...]:
    # Secrets only ever move to the end, so the new ones follow the longest run in the old order.
    older = iter(before)
    kept = next((place for place, word in enumerate(now) if word not in older), len(now))
    return spend(stored, now[kept:])
