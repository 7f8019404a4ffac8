"""Random lists, written in each layout of the manual and read back."""

import io
import re
import zipfile
from pathlib import Path
from random import Random

import docx
import openpyxl
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from openpyxl.styles import Font

from tests.storage.test_word_list import ENCODINGS
from voice.errors import UserError
from voice.games.french_toast.box import deck
from voice.games.french_toast.rules.cards import DECK_NAMES
from voice.storage.lists.word_list import read_word_list

NOUNS = [card.word for name in DECK_NAMES for card in deck(name)] + ["ice cream", "hot dog"] * 20
NAMES = ["Rosa", "Leo", "Ana", "Ben", "Chloe", "Dan", "Mum", "Noah"]
TITLES = ["Holiday words", "Our list", "Week 3", "# Kitchen", "For Sunday:", "Beach trip"]


def table(rng, *rows):
    separator = rng.choice([",", ", ", ";", "\t", " | "])
    quote = rng.choice(["", '"']) if "|" not in separator else ""
    return [separator.join(f"{quote}{cell}{quote}" for cell in row) for row in rows]


def twos(words):
    return [words[place : place + 2] for place in range(0, len(words), 2)]


LAYOUTS = {
    "lines": lambda rng, words: words,
    "header": lambda rng, words: ["Word", *words],
    "run": lambda rng, words: table(rng, words),
    "sentence": lambda rng, words: [f"{', '.join(words[:-1])} and {words[-1]}."],
    "bullets": lambda rng, words: [f"{rng.choice(['-', '*', '[ ]', '[x]'])} {w}" for w in words],
    "numbers": lambda rng, words: [f"{n}{rng.choice('.)')} {w}" for n, w in enumerate(words, 1)],
    "amounts": lambda rng, words: [f"{rng.choice(['2 x', '500g', '1 kg'])} {w}" for w in words],
    "sections": lambda rng, words: [
        line for two in twos(words) for line in (rng.choice(NOUNS), *(f"- {w}" for w in two))
    ],
    "labels": lambda rng, words: [f"Week {n}: {', '.join(w)}" for n, w in enumerate(twos(words))],
    "owners": lambda rng, words: [f"{rng.choice(NAMES)} - {word}" for word in words],
    "explained": lambda rng, words: [f"{word} - we saw one, at last" for word in words],
    "remarks": lambda rng, words: [f"{word} (big, red)" for word in words],
    "named column": lambda rng, words: table(
        rng, ("Time", "Name", "Your word"), *(("10:02", rng.choice(NAMES), w) for w in words)
    ),
    "no header": lambda rng, words: table(
        rng, *((n, word, rng.choice(NAMES)) for n, word in enumerate(words))
    ),
    "side by side": lambda rng, words: table(rng, ("Easy", "Hard"), *twos(words)),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_list_comes_back_however_it_is_saved(tmp_path, layout):
    for seed in range(40):
        rng = Random(f"{layout} {seed}")
        words = list(dict.fromkeys(rng.sample(NOUNS, rng.randint(5, 20))))
        lines = [*rng.sample(TITLES, rng.randint(0, 1)), *LAYOUTS[layout](rng, words)]
        for _ in range(rng.randint(0, 3)):
            lines.insert(rng.randint(0, len(lines)), rng.choice(["", " "]))
        if re.fullmatch(r" *[^ ] +[^ ]+ *", "".join("x" if it.strip() else " " for it in lines)):
            lines.insert(-2, "")  # one gap alone, under the first line, would make that a title
        text = rng.choice(["\n", "\r\n", "\r"]).join(lines)
        text = rng.choice([str, str.lower, str.upper, str.title])(text)
        (tmp_path / "list").write_bytes(text.encode(rng.choice(ENCODINGS)))
        assert list(read_word_list(tmp_path / "list").words) == words, text


def test_word_s_headings_lists_and_line_breaks(tmp_path):
    document = docx.Document()
    document.add_heading("Kitchen")
    document.add_paragraph("Bedroom")
    for text in ("café", "ice cream\nfrog"):
        document.add_paragraph(text, "List Bullet")
    document.save(tmp_path / "ours.docx")
    assert read_word_list(tmp_path / "ours.docx").words == ("café", "ice cream", "frog")


@pytest.mark.parametrize(("bold", "first"), [(1, 1), (0, 0), (4, 0)])
def test_a_first_line_that_alone_is_bold_is_a_title(tmp_path, bold, first):
    words = ("kitchen", "spoon", "fork", "cup")
    document, book = docx.Document(), openpyxl.Workbook()
    for place, word in enumerate(words):
        document.add_paragraph().add_run(word.title()).bold = place < bold
        book.active.cell(place + 2, 2, word.title()).font = Font(bold=place < bold)
    for name, file in (("ours.docx", document), ("ours.xlsx", book)):
        file.save(tmp_path / name)
        assert read_word_list(tmp_path / name).words == words[first:]


def test_a_table_in_word(tmp_path):
    document = docx.Document()
    document.add_paragraph("Kitchen")
    grid = document.add_table(4, 2)
    grid.cell(0, 0).merge(grid.cell(0, 1)).text = "Garden"
    for row, texts in enumerate([("Name", "Word"), ("Ivy", "kite\ndrum"), ("Leo", "frog")], 1):
        grid.cell(row, 0).text, grid.cell(row, 1).text = texts
    document.save(tmp_path / "ours.docx")
    assert read_word_list(tmp_path / "ours.docx").words == ("kite", "drum", "frog")


def test_word_s_content_controls_text_boxes_and_tracked_changes(tmp_path):
    def run(text):
        return f"<w:r><w:t>{text}</w:t></w:r>"

    def line(text):
        return f"<w:p>{run(text)}</w:p>"

    def control(content, flags=""):
        return f"<w:sdt><w:sdtPr>{flags}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"

    cell = f"<w:tc><w:p>{control(run('frog'))}</w:p></w:tc>"
    blocks = [
        control(line("kite")),
        f"<w:p>{run('ice ')}<w:bookmarkStart/>{control(run('cream'))}</w:p>",
        control(line("item"), "<w:showingPlcHdr/>"),
        f"<w:tbl>{control(f'<w:tr>{control(cell)}</w:tr>')}</w:tbl>",
        f"<w:p>{run('drum')}<w:r><w:txbxContent>{line('tent')}</w:txbxContent></w:r></w:p>",
        f"<w:p><w:moveFrom>{run('fork')}</w:moveFrom><w:ins>{run('spoon')}</w:ins></w:p>",
    ]
    document = docx.Document()
    document.element.body[:0] = parse_xml(f"<w:body {nsdecls('w')}>{''.join(blocks)}</w:body>")[:]
    document.save(tmp_path / "ours.docx")
    words = read_word_list(tmp_path / "ours.docx").words
    assert words == ("kite", "ice cream", "frog", "drum", "tent", "spoon")


@pytest.mark.parametrize("name", ["bingo.docx", "family.xlsx"])
def test_strict_open_xml_reads_as_the_usual_kind(tmp_path, name):
    usual = Path(__file__).parent / "lists" / "everyday" / name
    with zipfile.ZipFile(usual) as parts, zipfile.ZipFile(tmp_path / name, "w") as strict:
        for part in parts.namelist():
            content = parts.read(part)
            for area in (b"wordprocessingml", b"spreadsheetml", b"drawingml", b"officeDocument"):
                old = b"schemas.openxmlformats.org/%s/2006/" % area
                content = content.replace(old, b"purl.oclc.org/ooxml/%s/" % area)
            strict.writestr(part, content)
    assert b"purl.oclc.org" in (tmp_path / name).read_bytes()
    assert read_word_list(tmp_path / name) == read_word_list(usual)


def test_each_visible_sheet_of_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Kitchen"], [], [None, "No", "Word"], [None, 1, "café"], [None, 2, "frog"]):
        book.active.append(row)
    book.create_sheet().append(["kite"])
    book.create_sheet()
    hidden = book.create_sheet()
    hidden.append(["drum"])
    hidden.sheet_state = "hidden"
    book.save(tmp_path / "ours.xlsx")
    found = read_word_list(tmp_path / "ours.xlsx")
    assert (found.words, len(found.doubts)) == (("café", "frog", "kite"), 1)


def test_rich_text_as_textedit_saves_it(tmp_path):
    (tmp_path / "ours.txt").write_bytes(
        rb"{\rtf1\ansi\ansicpg1252\cocoartf2761{\fonttbl\f0\fswiss\fcharset0 Helvetica;}"
        rb"{\colortbl;\red255\green255\blue255;}\pard\f0\fs24 \cf0 Kitchen\par"
        b"\n{\\listtext\t\\uc0\\u8226 \t}caf\\'e9\\\n{\\listtext\t\\uc0\\u8226 \t}ice cream\\\n}"
    )
    assert read_word_list(tmp_path / "ours.txt").words == ("café", "ice cream")


def archive(name, content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as parts:
        parts.writestr(name, content)
    return file.getvalue()


def long_document():
    document, file = docx.Document(), io.BytesIO()
    document.add_paragraph("frog " * 200_001)
    document.save(file)
    return file.getvalue()


def repetitive_workbook():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for _ in range(40):
        book.active.append(["frog " * 6000])
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda: archive("word/document.xml", b" " * 8_000_001), "too big once unpacked"),
        (long_document, "too big once unpacked"),
        (repetitive_workbook, "too big once unpacked"),
        (lambda: archive("xl/workbook.xml", b"<"), "damaged document"),
        (lambda: archive("Index/Document.iwa", b"frog"), "not a Word or Excel file"),
    ],
    ids=["markup", "text", "cells", "damaged", "other"],
)
def test_a_bad_document_is_named(tmp_path, make, why):
    (tmp_path / "ours").write_bytes(make())
    with pytest.raises(UserError, match=f"ours .*{why}"):
        read_word_list(tmp_path / "ours")
