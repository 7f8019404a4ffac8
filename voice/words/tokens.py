"""Text as plain lower-case words, and numbers in words or digits."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

_PUNCTUATION = str.maketrans({"\u2019": "'", "\u2018": "'", "`": "'", "&": " and "})
_LETTERS = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o"})
_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
_INITIALS = re.compile(r"\b(?:[a-z]\.){1,8}[a-z]\b\.?", re.IGNORECASE)
_ABBREVIATION = re.compile(r"\b(mr|mrs|ms|dr|st|mt|t(?=\. ?rex))\.", re.IGNORECASE)

_SMALL = (  # noqa: SIM905
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
).split()
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_SCALES = (("thousand", 1000), ("hundred", 100))
_LONGEST_NUMBER = 6  # digits
NUMBER_WORDS = (*_SMALL, *_TENS, "hundred", "thousand")


def _fold(text: str) -> str:
    """Lower case, without accents or the dots of initials. Other punctuation stays."""
    if not text.isascii():
        parts = unicodedata.normalize("NFKD", text)
        text = unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", parts))
    text = text.casefold().translate(_LETTERS).translate(_PUNCTUATION)
    return _INITIALS.sub(lambda initials: initials[0].replace(".", ""), text)


def normalise(text: str) -> str:
    """Lower-case words with single spaces, and no accents or punctuation but inner apostrophes."""
    if text.isascii() and text.isalpha():
        return text.lower()
    return " ".join(_WORD.findall(_fold(text)))


def _spell(number: int) -> list[str]:
    for name, size in _SCALES:
        if number >= size:
            return [
                *_spell(number // size),
                name,
                *(_spell(number % size) if number % size else ()),
            ]
    if number < len(_SMALL):
        return [_SMALL[number]]
    return [_TENS[number // 10 - 2], *([_SMALL[number % 10]] if number % 10 else ())]


def spell_digits(text: str) -> str:
    """Turns "7up" into "seven up", and "1st" into "first"."""

    def spelled(digits: re.Match[str]) -> str:
        parts = [digits[0]] if len(digits[0]) <= _LONGEST_NUMBER else list(digits[0])
        return f" {' '.join(word for part in parts for word in _spell(int(part)))} "

    text = re.sub(r"\b(1st|2nd|3rd|[4-9]th)\b", lambda it: _ORDINALS[int(it[0][0]) - 1], text)
    return " ".join(re.sub("[0-9]+", spelled, text).split())


def read_number(words: Sequence[str]) -> int | None:
    """The whole number that these words are, if they are one."""
    if len(words) == 1 and re.fullmatch(f"[0-9]{{1,{_LONGEST_NUMBER}}}", words[0]):
        return int(words[0])
    for name, size in _SCALES:
        if name in words:
            place = words.index(name)
            before, after = list(words[:place]), [w for w in words[place + 1 :] if w != "and"]
            many = 1 if before in ([], ["a"]) else read_number(before)
            rest = read_number(after) if words[place + 1 :] else 0
            return many * size + rest if many and rest is not None and rest < size else None
    if len(words) == 1 and words[0] in _SMALL:
        return _SMALL.index(words[0])
    if 1 <= len(words) <= 2 and words[0] in _TENS and all(w in _SMALL[1:10] for w in words[1:]):
        return 10 * (_TENS.index(words[0]) + 2) + sum(map(_SMALL.index, words[1:]))
    return None


@dataclass(frozen=True)
class Token:
    word: str  # normalised
    written: str
    after: Literal["space", "hyphen", "comma", "stop"]  # what parts it from the word before


def tokenise(text: str) -> list[Token]:
    """Words with their punctuation. The first comes after a "stop"."""
    text = unicodedata.normalize("NFC", text).translate(_PUNCTUATION)
    text = _INITIALS.sub(lambda initials: initials[0].replace(".", ""), text)
    text = _ABBREVIATION.sub(r"\1 ", text)
    tokens: list[Token] = []
    end = 0
    for found in _WORD.finditer(text):
        gap, end = text[end : found.start()], found.end()
        after: Literal["space", "hyphen", "comma", "stop"] = "hyphen" if gap == "-" else "space"
        if not tokens or re.search(r"[.!?;\n]", gap.replace("...", "")):
            after = "stop"
        elif re.search("[,:\u2013\u2014\u2026]|\\.\\.\\.|- |--", gap):
            after = "comma"
        tokens += [Token(word, found[0], after) for word in normalise(found[0]).split()]
    return tokens


def clauses(tokens: Sequence[Token]) -> list[list[Token]]:
    """Cuts at commas and stops."""
    found: list[list[Token]] = []
    for token in tokens:
        if not found or token.after in ("comma", "stop"):
            found.append([])
        found[-1].append(token)
    return found


def text_of(tokens: Sequence[Token]) -> str:
    return " ".join(token.word for token in tokens)
