"""Turns Word, Excel and rich text into the plain text that a person would have typed."""

import csv
import io
import re
import warnings
from collections.abc import Iterable, Iterator
from typing import Any
from zipfile import ZipFile

from voice.storage.lists.notes import MOST_BYTES, MOST_LINES, TOO_LONG, Refused

# An empty Word document unpacks to most of a megabyte, and each line adds its own markup.
_MOST_UNPACKED_BYTES = 8_000_000
_TOO_BIG = "is too big once unpacked. The limit is 1 MB of text, or 8 MB with its markup."
_TOP = 40  # rows among which a title in bold is looked for
# Strict Open XML is the usual kind under other names, which the libraries do not know.
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
_USUAL = rb"http://schemas.openxmlformats.org/\1/2006/"
# A text box's second copy, words since moved, and the prompt of an empty content control.
_UNSEEN = ".//*[local-name()='Fallback'] | .//w:moveFrom | .//w:sdt[*/w:showingPlcHdr]"
_WRITTEN = ("{*}t", "{*}br", "{*}cr", "{*}tab", "{*}noBreakHyphen")

_Rows = Iterator[tuple[list[str], bool]]  # the cells of each, and whether it is a line in bold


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
                from striprtf.striprtf import rtf_to_text

                # The format is ASCII, and names its own code page.
                return [rtf_to_text(data.decode("cp1252", "replace"), errors="replace")]  # type: ignore[no-untyped-call]
            return _office(data) if data.startswith(b"PK\x03\x04") else None
    except Refused:
        raise
    except Exception as error:  # these libraries' errors have no common base
        raise Refused("is a damaged document. Save it again, or as plain text.") from error


def _office(data: bytes) -> list[str]:
    file = io.BytesIO()
    with ZipFile(io.BytesIO(data)) as archive, ZipFile(file, "w") as usual:
        # ZipFile gives no more of a part than the size that the archive states for it.
        if sum(part.file_size for part in archive.infolist()) > _MOST_UNPACKED_BYTES:
            raise Refused(_TOO_BIG)
        for name in (names := dict.fromkeys(archive.namelist())):
            usual.writestr(name, _STRICT.sub(_USUAL, archive.read(name)))
    if any(name.startswith("word/") for name in names):
        return _texts([_word_rows(file)])
    if any(name.startswith("xl/") for name in names):
        import openpyxl

        sheets = openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets
        return _texts(_sheet_rows(sheet) for sheet in sheets if sheet.sheet_state == "visible")
    raise Refused("is not a Word or Excel file. Export it as plain text, .docx or .xlsx.")


def _word_rows(file: io.BytesIO) -> _Rows:
    """Walks the whole tree, as the library's own walk misses content controls and text boxes."""
    import docx

    document = docx.Document(file)
    styles = {style.style_id: (style.name or "").lower() for style in document.styles}
    for unseen in document.element.xpath(_UNSEEN):
        unseen.clear()
    for at, block in enumerate(_own(document.element.body, "{*}p", "{*}tr", within="{*}tr")):
        if block.tag.endswith("}tr"):
            cells = _own(block, "{*}tc", within="{*}tr")
            texts = [("\n".join(map(_text, it.iter("{*}p"))), it.grid_span) for it in cells]
            yield [it for text, span in texts for it in [text, *[""] * min(span - 1, 63)]], False
            continue
        layout = block.pPr  # a paragraph's own `style` takes too long for thousands of them
        style = styles.get(layout.style, "") if layout is not None else ""
        listed = style.startswith("list") or (layout is not None and layout.numPr is not None)
        mark = "# " if style.startswith(("title", "subtitle", "heading")) else "- " * listed
        bold = at < _TOP and not block.xpath(".//w:r[normalize-space(w:t)][not(*/w:b[not(@*=0)])]")
        for line in _text(block).split("\n"):
            yield [mark + line if line.strip() else ""], bold and not listed


def _own(element: Any, *tags: str, within: str) -> Iterator[Any]:
    """Its descendants with these tags, but not those within a further such element."""
    return (it for it in element.iter(*tags) if next(it.iterancestors(within), element) is element)


def _text(paragraph: Any) -> str:
    runs = _own(paragraph, "{*}r", within="{*}p")
    return "".join(str(part) for run in runs for part in run.iterchildren(*_WRITTEN))


def _sheet_rows(sheet: Any) -> _Rows:
    sheet.reset_dimensions()  # some programs state a wrong size
    for at, row in enumerate(sheet.iter_rows()):
        bold = at < _TOP and [cell.font.b for cell in row if cell.value is not None] == [True]
        yield ["" if cell.value is None else str(cell.value) for cell in row], bold


def _texts(sheets: Iterable[_Rows]) -> list[str]:
    """Stops at the limits, since a small file can repeat a long text without end."""
    texts, size, lines = [], 0, 0
    for rows in sheets:
        kept = []
        for row, bold in rows:
            size, lines = size + sum(map(len, row)) + len(row), lines + any(row)
            if size > MOST_BYTES or lines > MOST_LINES:
                raise Refused(_TOO_BIG if size > MOST_BYTES else TOO_LONG)
            kept.append((row, bold))
        top = [(row, bold) for row, bold in kept[:_TOP] if any(row)][:3]
        if [bold for _, bold in top] == [True, False, False]:
            top[0][0][:] = ["# " + " ".join("".join(top[0][0]).split())]
        writer = csv.writer(text := io.StringIO(), delimiter="\t")
        for row, _ in kept:
            if row[1:]:
                writer.writerow(row)
            else:
                text.write("".join(row) + "\n")
        texts.append(text.getvalue())
    return texts
