"""Turns a line into what a voice is given: plain words, and lexicon sounds."""

import re
import unicodedata
from functools import cache

from voice.words.sounds import Sound, calls, sound_cards

# A voice's time and memory grow with the length of a sentence, so a longer one is broken up.
_LONGEST_CHARS = 160
_SENTENCE_END = re.compile(r"(?<=[.!?…])[\"'”)]*\s+")
_ABBREVIATION = re.compile(r"(\b(Mr|Mrs|Ms|Dr|St|Mt|vs)|\b[A-Za-z]\.[A-Za-z])\.$")
_STAND_INS = str.maketrans(
    {"\u2019": "'", "\u2018": "'", "…": "...", "\u2014": ", ", "\u2013": ", ", "(": ", ", ")": ", "}
)
# The word beside it tells which of its two sounds a spelling has, and no voice looks there.
_TWO_SOUNDS = (
    (r"\b(sea|striped|black|largemouth|smallmouth) bass\b", r"\1 bas"),
    (r"\bbass (fish|fishing)\b", r"bas \1"),
    (r"\blead (pipe|weight|pencil|paint|balloon|soldier)(s?)\b", r"led \1\2"),
    (r"\b(pencil) lead\b", r"\1 led"),
    (r"\btear ?(drop|gas)", r"tier \1"),
    (r"\bwind[ -]up\b", "wined up"),
)
_KEPT_MARKS = frozenset(".,!?:;'-%&$£€+")


@cache
def _sounds() -> dict[str, Sound]:
    return {sound.name.upper(): sound for sound in sound_cards() + calls()}


def clean(text: str) -> str:
    """Keeps only what is spoken: engines obey <tags>, [[codes]] and control characters."""
    text = unicodedata.normalize("NFKC", text.translate(_STAND_INS))
    kept = (c if c in _KEPT_MARKS or unicodedata.category(c)[0] in "LMN" else " " for c in text)
    return re.sub(r" (?=[.,!?:;](?!\d))", "", " ".join("".join(kept).split()))


def sentences(text: str) -> list[str]:
    found: list[str] = []
    for part in _SENTENCE_END.split(text.strip()):
        if found and (_ABBREVIATION.search(found[-1]) or not _has_words(part)):
            found[-1] += f" {part}"
        else:
            found.append(part)
    return [breath for sentence in found for breath in _breaths(sentence)]


def _breaths(sentence: str) -> list[str]:
    breaths = []
    while len(sentence) > _LONGEST_CHARS:
        head = sentence[:_LONGEST_CHARS]
        pause = max(head.rfind(mark) for mark in (", ", "; ", ": "))
        cut = pause + 1 if pause > 0 else head.rfind(" ") + 1 or _LONGEST_CHARS
        breaths.append(sentence[:cut].strip())
        sentence = sentence[cut:].strip()
    return [*breaths, sentence]


def pieces(sentence: str) -> list[str | Sound]:
    """A sound in capitals is a piece of its own, so that it is always said the same way."""
    for written, said in _TWO_SOUNDS:
        sentence = re.sub(written, said, sentence, flags=re.IGNORECASE)
    names = "|".join(_sounds())
    parts = re.split(rf"\b({names})\b(?:'s\b)?", clean(sentence))
    found: list[str | Sound] = []
    for index, part in enumerate(parts):
        if index % 2:
            found.append(_sounds()[part])
        elif _has_words(part):
            words = re.sub(r"^(?:[\s,!?:;'-]|\.(?!\d))+", "", part).rstrip(" '-")
            ending = "." if index == len(parts) - 1 else ","
            found.append(words if words[-1] in ".,!?:;" else words + ending)
    return found


def _has_words(text: str) -> bool:
    return any(character.isalnum() for character in text)
