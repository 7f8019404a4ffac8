"""The one-page card of what to say."""

from io import BytesIO

from pydantic import RootModel
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfgen.canvas import Canvas

from voice.data import grammars, read_toml

_Card = RootModel[dict[str, dict[str, str]]]
_WIDTH, _HEIGHT = A4[0], LETTER[1]  # fits both papers
_MARGIN, _COLUMN = 50, 260


def sections() -> dict[str, dict[str, str]]:
    files = (read_toml(path, _Card).root for path in grammars("card.toml"))
    return {title: rows for file in files for title, rows in file.items()}


def sheet() -> bytes:
    file, card = BytesIO(), sections()
    canvas = Canvas(file, pagesize=(_WIDTH, _HEIGHT), invariant=True)
    canvas.setTitle("Toastmaster: what to say")
    y = _HEIGHT - _MARGIN
    step = (y - _MARGIN) / sum(2 + len(rows) for rows in card.values())

    def write(text: str, x: float, font: str, size: float) -> None:
        canvas.setFont(font, min(size, step))
        canvas.drawString(x, y, text)

    write("What to say to Toastmaster", _MARGIN, "Helvetica-Bold", 20)
    for title, rows in card.items():
        y -= 2 * step
        write(title, _MARGIN, "Helvetica-Bold", 15)
        canvas.line(_MARGIN, y - 4, _WIDTH - _MARGIN, y - 4)
        for phrase, purpose in rows.items():
            y -= step
            write(phrase, _MARGIN, "Helvetica-Bold", 12)
            write(purpose, _COLUMN, "Helvetica", 12)
    canvas.save()
    return file.getvalue()
