"""Lengths of time as people say them: "two and a half minutes", "a minute forty"."""

import re
from collections.abc import Sequence

from voice.words.tokens import read_number

_UNITS_S = {"second": 1, "sec": 1, "s": 1, "minute": 60, "min": 60, "m": 60, "hour": 3600}
_PARTS = {"half": 0.5, "quarter": 0.25, "quarters": 0.25, "third": 1 / 3}
_LONGEST = 9  # words
_IDLE = ("and", "of", "full", "whole", "more", "extra", "fewer", "less")
_LESS = frozenset(
    ("shorter", "shorten", "less", "fewer", "off", "cut", "reduce", "down", "minus", "quicker")
)
_BEFORE_A_CHANGE = frozenset(("by", "add", "another", "extra", "additional", "plus", "minus"))
_AFTER_A_CHANGE = frozenset(("longer", "more", "extra", "shorter", "less", "fewer", "off"))


def with_units(text: str) -> str:
    """Writes out "1:30", "2.5" and "%", whose marks would be lost among the punctuation."""
    text = text.replace("%", " percent")
    text = re.sub(r"\b(\d{1,2}):(\d\d)\b( min\w*)?", r"\1 minutes \2 seconds", text)
    return re.sub(r"\b(\d{1,3})\.(\d{1,2}) ?min\w*", _in_seconds, text)


def _in_seconds(minutes: re.Match[str]) -> str:
    return f"{round(60 * float(f'{minutes[1]}.{minutes[2]}'))} seconds"


def durations_from(words: Sequence[str], start: int) -> list[tuple[int, int]]:
    """Each length of time that begins at `start`: where it ends, and its seconds."""
    ends = range(start + 1, min(start + _LONGEST, len(words)) + 1)
    return [(end, round(it)) for end in ends if (it := _seconds(words[start:end])) is not None]


def durations_in(words: Sequence[str]) -> list[tuple[int, int, int]]:
    """The start, end and seconds of each, taken at its longest."""
    found: list[tuple[int, int, int]] = []
    for start in range(len(words)):
        if not (found and start < found[-1][1]) and (here := durations_from(words, start)):
            found.append((start, *here[-1]))
    return found


def direction(words: Sequence[str]) -> int:
    """1 or -1 if the last length of time is to be added or taken off, and otherwise 0."""
    for start, end, _ in durations_in(words)[-1:]:
        before, within = words[max(0, start - 2) : start + 1], words[start : end + 1]
        if _BEFORE_A_CHANGE.intersection(before) or _AFTER_A_CHANGE.intersection(within):
            return 1 if _LESS.isdisjoint(words) else -1
    return 0


def splits_a_duration(words: Sequence[str], place: int) -> bool:
    """As a cut at the "and" of "one and a half minutes" would."""
    return any(start < place < end for start, end, _ in durations_in(words))


def _seconds(words: Sequence[str]) -> float | None:
    if words[0] in _IDLE or words[-1] in _IDLE or tuple(words) == ("a", "second"):
        return None
    units = [_UNITS_S.get(word) or _UNITS_S.get(word.removesuffix("s")) for word in words]
    place, unit_s = next(((n, unit) for n, unit in enumerate(units) if unit), (0, 0))
    if not unit_s or (count := _count(words[:place])) is None:
        return None
    rest = words[place + 1 :]
    rest = rest[1:] if rest and rest[0] == "and" else rest
    if not rest:
        return count * unit_s
    if (part := _part(rest)) is not None:  # "a minute and a half"
        return (count + part) * unit_s
    more_s = _seconds(rest)
    if more_s is None and (more := read_number(rest)) and 5 <= more < 60:  # "a minute forty"
        more_s = more * unit_s / 60
    return count * unit_s + more_s if more_s and 1 <= more_s < unit_s else None


def _count(words: Sequence[str]) -> float | None:
    """The "two and a half" of "two and a half minutes", or the "half a" of "half a minute"."""
    plain = [word for word in words if word not in _IDLE]
    if plain in (["a"], ["an"], ["another"]):
        return 1
    plain = plain[plain[:1] == ["another"] :]
    if plain in (["a", "couple"], ["couple"]):
        return 2
    if (number := read_number(words)) is not None or (number := read_number(plain)) is not None:
        return number
    if "and" in words:
        place = list(words).index("and")
        whole, part = read_number(words[:place]), _part(words[place + 1 :])
        return whole + part if whole and part else None
    return _part(plain[:-1] if plain[-1:] in (["a"], ["an"]) else plain)


def _part(words: Sequence[str]) -> float | None:
    if not 0 < len(words) <= 2 or words[-1] not in _PARTS:
        return None
    many = 1 if words[0] in ("a", words[-1]) else read_number(words[:1])
    return many * _PARTS[words[-1]] if many else None
