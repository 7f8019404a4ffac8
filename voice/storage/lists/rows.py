"""Cuts a list's text into rows of cells."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from voice.storage.lists.documents import MOST_LINES, too_many_lines
from voice.storage.lists.entries import PAIR, SAMPLE, Notes

_SEPARATORS = "\t;,|"
_MARKER = re.compile(
    r"\s*(?:(?:[-*+>\u2013\u2014]\s+|[\u2022\u2043\u25e6\u25aa\u2023\u00b7\u25cf\u2610-\u2612]\s*"
    r"|\[[ xX]?\]\s*|[-*](?=\w)"
    r"|[(#]?\d{1,5}(?:[.):]+|\s+-)\s*(?=[^\d\s])|\(?[a-zA-Z]\)\s+|[a-z]\.\s+))+"
)
_COMMENT = re.compile(r"#(?![\d,;\t|]| \|)|//")
_FRAMED = re.compile(r"([-=~#])\1+ ?\w.{,60}\1\1")
_RULE = re.compile(r"[-=_*~+|:\s]*|\W*(?:sep=.?|```\w*)\W*", re.IGNORECASE)
_BRACKETS = re.compile(r"\([^()\t]{,200}\)")
_GAP = re.compile(r"(?<=\S) {3,}(?=\S)")  # columns lined up with spaces


class Row(NamedTuple):
    number: int  # of its line
    cells: tuple[str, ...]
    filled: list[str]  # the cells that hold something
    text: str  # those, with commas between
    marked: bool  # with a bullet, a number or a tick box
    opens: bool  # it is the first, or follows a blank line


def read_rows(text: str, notes: Notes) -> list[Row]:
    """Those that hold something, less the lines that are marked as headings."""
    lines, marked = _bare_lines(text.splitlines(), notes)
    rows: list[Row] = []
    opens = True
    for number, cells in _split(lines, _separator(lines)):
        tidied = tuple(map(_cell, cells))
        if filled := [cell for cell in tidied if cell]:
            rows.append(Row(number, tidied, filled, ", ".join(filled), number in marked, opens))
        opens = not filled
    return rows


def _bare_lines(lines: list[str], notes: Notes) -> tuple[list[str], set[int]]:
    """Every line keeps its place. Also gives the numbers of those that had a marker."""
    if len(lines) > MOST_LINES and len(lines := [*dict.fromkeys(lines)]) > MOST_LINES:
        raise too_many_lines()
    bare: list[str] = []
    marked = set()
    for number, (line, below) in enumerate(zip(lines, [*lines[1:], ""], strict=False), 1):
        underlined = below.startswith("===") and not any(bare[-1:])
        if line.isalpha() and not underlined:
            bare.append(line)
            continue
        text = line.strip(_SEPARATORS + '" ')
        if _RULE.fullmatch(line):
            line = ""
        elif underlined or _is_heading(line.lstrip('" '), text):
            notes.skip(text, "a heading")
            line = ""
        elif marker := _MARKER.match(line):
            marked.add(number)
            line = line[marker.end() :]
        # A remark's commas separate nothing.
        bare.append(_BRACKETS.sub(lambda it: re.sub("[,;|:]| - ", " ", it[0]), line))
    return bare, marked


def _is_heading(line: str, text: str) -> bool:
    return bool(_COMMENT.match(line) or _FRAMED.fullmatch(text) or text.rstrip("*_").endswith(":"))


def _separator(lines: list[str]) -> str:
    """The one in most lines."""
    sample = [re.sub(r'"[^"]*"', "", line[:2000]) for line in lines if line][:SAMPLE]
    sample = [PAIR.split(line)[0] if not line[:1].isdigit() else line for line in sample]
    return max(_SEPARATORS, key=lambda mark: sum(mark in line for line in sample))


def _split(lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    if separator == "\t":
        lines = [_GAP.sub("\t", line) for line in lines]
    ended = (line + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return iter([(reader.line_num, cells) for cells in reader])
    except csv.Error:
        # A stray quote must not swallow the lines after it.
        return enumerate((line.split(separator) for line in lines), 1)


def _cell(text: str) -> str:
    if text.isalpha():
        return text
    text = " ".join(text.strip().replace("\n", ", ").split())
    text = text[2:-1] if text.startswith('="') else text
    return text[marker.end() :] if (marker := _MARKER.match(text)) else text
