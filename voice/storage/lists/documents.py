"""Turns Word, Excel and rich text into the plain text that a person would have typed."""

import csv
import io
import warnings
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any
from zipfile import ZipFile

MOST_BYTES = 1_000_000  # of a file, and of its text once unpacked
# An empty Word document unpacks to most of a megabyte, and each line adds its own markup.
MOST_UNPACKED_BYTES = 8_000_000
MOST_LINES = 25_000
_TOP = 3  # lines from which a title in bold is judged


class Refused(Exception):
    """Why a list cannot be read. The message follows the file's name."""


def document_texts(data: bytes) -> list[str] | None:
    """None for a file that is no document. Its content decides, whatever it is called."""
    if data.startswith((b"%PDF", b"\xd0\xcf\x11\xe0")):
        raise Refused(
            "is a PDF, or an Office file that is old or has a password. "
            "Save it as plain text, .docx or .xlsx."
        )
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            if data.startswith(b"{\\rtf"):
                return [_rich_text(data)]
            return _office(io.BytesIO(data)) if data.startswith(b"PK\x03\x04") else None
    except Refused:
        raise
    except Exception as error:  # these libraries' errors have no common base
        raise Refused("is a damaged document. Save it again, or as plain text.") from error


def _rich_text(data: bytes) -> str:
    from striprtf.striprtf import rtf_to_text

    # The format is ASCII, and names its own code page.
    text: str = rtf_to_text(data.decode("cp1252", "replace"), errors="replace")  # type: ignore[no-untyped-call]
    return text


def _office(file: io.BytesIO) -> list[str]:
    # ZipFile gives no more of a part than the size that the archive states for it.
    with ZipFile(file) as archive:
        sizes = {part.filename: part.file_size for part in archive.infolist()}
    if sum(sizes.values()) > MOST_UNPACKED_BYTES:
        raise _too_big()
    if any(name.startswith("word/") for name in sizes):
        return _texts([_word_rows(file)])
    if any(name.startswith("xl/") for name in sizes):
        return _texts(_sheets(file))
    raise Refused("is not a Word or Excel file. Export it as plain text, .docx or .xlsx.")


def _word_rows(file: io.BytesIO) -> Iterator[list[str]]:
    import docx
    from docx.oxml.ns import qn
    from docx.table import Table

    document = docx.Document(file)
    styles = {style.style_id: (style.name or "").lower() for style in document.styles}
    tags = [qn(f"w:{tag}") for tag in ("t", "br", "cr", "tab", "noBreakHyphen")]
    written = (block for block in document.paragraphs if block.text.strip())
    top = [*islice(written, _TOP)]
    bold = [all(run.bold for run in block.runs if run.text.strip()) for block in top]
    title = top[0]._p if _is_titled(bold) and "\n" not in top[0].text.strip() else None
    for block in document.iter_inner_content():
        if isinstance(block, Table):
            for row in block.rows:
                # A merged cell comes once for each column that it spans.
                cells = row.cells
                yield [
                    "" if place and cell is cells[place - 1] else cell.text
                    for place, cell in enumerate(cells)
                ]
            continue
        # A paragraph's own `style` and `text` take too long for thousands of them.
        layout = block._p.pPr
        style = styles.get(layout.style, "") if layout is not None else ""
        listed = style.startswith("list") or (layout is not None and layout.numPr is not None)
        heading = style.startswith(("title", "subtitle", "heading"))
        mark = "# " if heading or (block._p is title and not listed) else "- " * listed
        text = "".join(
            str(part) for run in block._p.iter(qn("w:r")) for part in run if part.tag in tags
        )
        for line in text.split("\n"):
            yield [mark + line if line.strip() else ""]


def _sheets(file: io.BytesIO) -> Iterator[Iterator[list[str]]]:
    import openpyxl

    for sheet in openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # some programs state a wrong size
            yield _sheet_rows(sheet)


def _sheet_rows(sheet: Any) -> Iterator[list[str]]:
    filled = ([it for it in row if it.value is not None] for row in sheet.iter_rows(max_row=20))
    top = [*islice(filter(None, filled), _TOP)]
    titled = _is_titled([len(row) == 1 and bool(row[0].font.b) for row in top])
    for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
        if titled and number == top[0][0].row:
            yield [f"# {' '.join(str(top[0][0].value).split())}"]
        else:
            yield ["" if value is None else str(value) for value in row]


def _is_titled(bold: list[bool]) -> bool:
    """Of the lines at the top, only the first is in bold."""
    return len(bold) == _TOP and bold[0] and not any(bold[1:])


def _texts(sheets: Iterable[Iterable[list[str]]]) -> list[str]:
    """Stops at the limits, since a small file can repeat a long text without end."""
    texts, size, lines = [], 0, 0
    for rows in sheets:
        kept = []
        for row in rows:
            size += sum(map(len, row)) + len(row)
            lines += any(row)
            if size > MOST_BYTES:
                raise _too_big()
            if lines > MOST_LINES:
                raise too_many_lines()
            kept.append(row)
        texts.append(_tabulated(kept))
    return texts


def _tabulated(rows: list[list[str]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t")
    for row in rows:
        if len(row) > 1:
            writer.writerow(row)
        else:
            text.write("".join(row) + "\n")
    return text.getvalue()


def _too_big() -> Refused:
    return Refused("is too big once unpacked. The limit is 1 MB of text, or 8 MB with its markup.")


def too_many_lines() -> Refused:
    return Refused(f"is too long. The limit is 10,000 words, on {MOST_LINES:,} lines.")
