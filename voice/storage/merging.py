"""Adds this program's changes to a file that another program may have changed too.

Each function takes what is stored, what this program last knew, and what it has now.
"""

from collections.abc import Mapping
from typing import Any, TypeVar

from voice.protocol.setup import Record
from voice.protocol.stored import Joining
from voice.storage.memory import Habits, Score, Settings, spend

Value = TypeVar("Value")


def replaced(stored: Value, before: Value, now: Value) -> Value:
    return now


def record(stored: Record, before: Record, now: Record, joining: Mapping[str, Joining]) -> Record:
    return stored | {
        name: _joined(stored.get(name), before.get(name), value, joining.get(name))
        for name, value in now.items()
        if value != before.get(name) or name not in stored
    }


def _joined(stored: Any, before: Any, now: Any, how: Joining | None) -> Any:
    if how is None or not stored or stored == before:
        return now
    if isinstance(now, dict):
        return record(stored, before, now, dict.fromkeys(now, how))
    if how == "sum":
        gained = now - (before or 0)
        return stored + gained if gained >= 0 else now  # a count only falls when it starts afresh
    return max(stored, now) if how == "most" else min(stored, now or stored)


def habits(stored: Habits, before: Habits, now: Habits) -> Habits:
    dropped = before.levels.keys() - now.levels.keys()
    kept = {game: level for game, level in stored.levels.items() if game not in dropped}
    chosen = dict(now.levels.items() - before.levels.items())
    return Habits(last=stored.last if now.last == before.last else now.last, levels=kept | chosen)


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
