"""Cuts a list's text into rows of cells, without what programs and pens put around the words."""

import csv
import html
import re
from typing import NamedTuple

from voice.storage.lists.notes import HEADING, MOST_LINES, TOO_LONG, Notes, Refused
from voice.storage.lists.things import SAMPLE, ends_in

# Between a label and its words, or a word and its explanation.
PAIR = re.compile(r" [-=#\u2013\u2014\u2192]+>? |: |(?<=[^\W\d]{2}):(?=[^\W\d])|\u2014")
_MARKER = re.compile(
    r"\s*(?:[-*+>\u2013\u2014]\s+|[\u2022\u2043\u25e6\u25aa\u2023\u00b7\u25cf\u2610-\u2612]\s*"
    r"|\[[ xX]?\]\s*|-(?=\w)|\*(?=\w[^*]*$)|\d\ufe0f?\u20e3|\d{1,5}[.)] +(?=\d)"
    r"|[(#]?\d{1,5}(?:[.):]+|\s+-)\s*(?=[^\d\s])|\(?[a-zA-Z]\)\s+|[a-z]\.\s+){1,4}"
)
_HEADING = re.compile(
    r'[" ]*+(?:#(?![\d,;\t|]| \|)|//|([-=~])\1{1,80} ?\w.{,60}\1\1\W*$|.*:[\t;,|" *_]*$'
    r"|Love, *$|(?i:look\W+(?:say\W+)?cover\b))"  # a letter's end, and how schools drill spelling
)
_RULE = re.compile(r"[-=_*~+|:\s]*|\W{,9}(?:sep=.?|```\w*)\W*", re.IGNORECASE)
_NOISE = re.compile(
    r"^(?:\[[\d/.,: APM-]{8,30}\]|[\d/.-]{6,10},? [\d:.]{4,8}(?: [AP]M)? -) (?:[^:]{1,40}:)?"
    r"|</?[a-z][^<>]{,200}>|https?://[^\s,;\"]+|_{3,}"  # after a chat's stamp: tags, links, blanks
    r"|(?<=\s)/[^/\s]{1,40}/(?!\w)|(?<= )(?:n|v|adj|adv)\.(?=\s|$)",  # a dictionary's notes
    re.IGNORECASE,
)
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
    lines, marked = html.unescape(text).splitlines(), set()
    if len(lines) == 1 and all("," in card for card in lines[0].rstrip(";").split(";")):
        lines = lines[0].split(";")  # flash cards: "word,meaning;word,meaning"
    if len(lines) > MOST_LINES and len(lines := [*dict.fromkeys(lines)]) > MOST_LINES:
        raise Refused(TOO_LONG)
    for at, (line, below) in enumerate(zip(lines, [*lines[1:], ""], strict=False)):
        underlined = below.startswith("===") and not (at and lines[at - 1])
        form = "___" in line and ends_in(line.partition("___")[0], "detail name")
        if _RULE.fullmatch(line):
            line = ""
        elif underlined or form or _HEADING.match(line):
            notes.skip(line.strip('\t;,|" '), HEADING)
            line = ""
        elif marker := _MARKER.match(line := _NOISE.sub(" ", line)):
            marked.add(at + 1)
            line = line[marker.end() :]
        line = line.replace(" - ", ", ") if line.count(" - ") > 2 else line
        # A remark's commas separate nothing.
        lines[at] = _BRACKETS.sub(lambda it: re.sub("[,;|:/]| - ", " ", it[0]), line)
    rows, opens = [], True
    for number, written in _split(lines):
        cells = tuple(map(_cell, written))
        if filled := [cell for cell in cells if cell]:
            rows.append(Row(number, cells, filled, ", ".join(filled), number in marked, opens))
        opens = not filled
    return rows


def style_of(text: str) -> str:
    letters = "".join(filter(str.isalpha, text[:40]))
    case = "upper" if letters.isupper() else "capital" if letters[:1].isupper() else "lower"
    return "emphasised" if text.startswith(("*", "__", "[")) else case


def _split(lines: list[str]) -> list[tuple[int, list[str]]]:
    """At the separator that is in most lines."""
    sample = [re.sub(r'"[^"]*"', "", line[:2000]) for line in [*filter(None, lines)][:SAMPLE]]
    sample = [PAIR.split(line)[0] if not line[:1].isdigit() else line for line in sample]
    separator = max("\t;,|", key=lambda mark: sum(mark in line for line in sample))
    ended = [(_GAP.sub("\t", line) if separator == "\t" else line) + "\n" for line in lines]
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return [(reader.line_num, cells) for cells in reader]
    except csv.Error:  # a stray quote must not swallow the lines after it
        return [*enumerate((line.split(separator) for line in ended), 1)]


def _cell(text: str) -> str:
    text = " ".join(text.strip().replace("\n", ", ").split())
    text = text[2:-1] if text.startswith('="') else text
    return text[marker.end() :] if (marker := _MARKER.match(text)) else text
