"""The printable sheets, which fit both A4 and US Letter paper."""

from collections.abc import Callable, Sequence
from functools import partial
from io import BytesIO

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

from voice.games.toi_aider_moi.box import designed_cards
from voice.games.toi_aider_moi.drawing.polygons import (
    PAINTS,
    TABLE,
    Colour,
    Face,
    bounds,
    draw,
    paints_of,
)
from voice.games.toi_aider_moi.rules import lexicon as lex
from voice.games.toi_aider_moi.rules.blocks import Block, Construction, Piece, feet
from voice.games.toi_aider_moi.rules.deck import Card
from voice.games.toi_aider_moi.rules.describe import Describer
from voice.games.toi_aider_moi.rules.physics import THICKNESS, lay_out
from voice.games.toi_aider_moi.rules.toy_box import ToyBox
from voice.words.lines import wordings
from voice.words.sounds import sound_cards

_MM = 72 / 25.4  # points
_PAGE = (A4[0], LETTER[1])
_MARGIN, _PAD = 12 * _MM, 4 * _MM
_INK: Colour = (0.12, 0.10, 0.08)
_WHITE: Colour = (1, 1, 1)
_LEVEL_PAINTS = dict(zip(lex.LEVELS, PAINTS.values(), strict=True))
# On an action card, the block that the action is about stands out from the others.
_SPOTLIGHT = {
    "new": (1.0, 0.72, 0.15),
    "old": (0.72, 0.72, 0.72),
    "older": (0.72, 0.72, 0.72),
}

_Painter = Callable[[Canvas, float, float], None]  # draws a card of this width and height


def sheets(toys: ToyBox) -> dict[str, bytes]:
    constructions: list[_Painter] = [
        partial(_construction, card, toys) for card in designed_cards()
    ]
    sounds: list[_Painter] = [partial(_sound, sound.name) for sound in sound_cards()]
    actions: list[_Painter] = [
        partial(_action, action, level, toys)
        for level, handfuls in lex.HANDFULS.items()
        for handful in handfuls
        for action in handful
    ]
    return {
        "construction-cards.pdf": _document("Construction cards", [*constructions, _key], 2, 2),
        "sound-cards.pdf": _document("Sound cards", sounds, 4, 6),
        "action-cards.pdf": _document("Action cards", actions, 4, 5),
    }


def _document(title: str, cards: Sequence[_Painter], columns: int, rows: int) -> bytes:
    file = BytesIO()
    canvas = Canvas(file, pagesize=_PAGE, invariant=True)
    canvas.setTitle(f"Toi Aider Moi: {title}")
    width, height = (_PAGE[0] - 2 * _MARGIN) / columns, (_PAGE[1] - 2 * _MARGIN) / rows
    for index, paint in enumerate(cards):
        row, column = divmod(index % (columns * rows), columns)
        if index and not (row or column):
            canvas.showPage()
        canvas.saveState()
        canvas.translate(_MARGIN + column * width, _PAGE[1] - _MARGIN - (row + 1) * height)
        canvas.setStrokeGray(0.6)
        canvas.setDash(3, 3)
        canvas.rect(0, 0, width, height)
        canvas.setDash()
        canvas.setStrokeColorRGB(*_INK)
        canvas.setLineJoin(1)
        paint(canvas, width, height)
        canvas.restoreState()
    canvas.save()
    return file.getvalue()


def _text(
    canvas: Canvas, text: str, x: float, y: float, size: float, colour: Colour = _INK
) -> None:
    canvas.setFillColorRGB(*colour)
    canvas.setFont("Helvetica-Bold", size)
    canvas.drawCentredString(x, y, text)


def _banner(
    canvas: Canvas, text: str, colour: Colour, width: float, height: float, size: float
) -> float:
    """Returns the height left beneath it."""
    bottom = height - _PAD / 2 - 1.9 * size
    canvas.setFillColorRGB(*(part * 0.8 for part in colour))
    canvas.roundRect(_PAD / 2, bottom, width - _PAD, 1.9 * size, 2 * _MM, stroke=0, fill=1)
    _text(canvas, text, width / 2, bottom + 0.6 * size, size, _WHITE)
    return bottom


def _paragraphs(canvas: Canvas, texts: Sequence[str], width: float, size: float) -> float:
    """Sets them at the foot of the card, and returns the height of their top."""
    lines = [
        line for text in texts for line in simpleSplit(text, "Helvetica", size, width - 2 * _PAD)
    ]
    canvas.setFillColorRGB(*_INK)
    canvas.setFont("Helvetica", size)
    for index, line in enumerate(reversed(lines)):
        canvas.drawString(_PAD, _PAD + 1.25 * size * index, line)
    return _PAD + 1.25 * size * len(lines)


def _scene(
    canvas: Canvas, faces: list[Face], x: float, y: float, width: float, height: float
) -> None:
    """Draws the faces in the middle of that rectangle."""
    left, bottom, wide, tall = bounds(faces)
    scale = min(width / wide, height / tall, 11 * _MM)
    x, y = x + (width - wide * scale) / 2, y + (height - tall * scale) / 2
    canvas.setLineWidth(0.7)
    for face in faces:
        first, *rest = ((x + (u - left) * scale, y + (v - bottom) * scale) for u, v in face.points)
        path = canvas.beginPath()
        path.moveTo(*first)
        for point in rest:
            path.lineTo(*point)
        path.close()
        canvas.setFillColorRGB(*face.colour)
        canvas.drawPath(path, stroke=int(face.block is not None), fill=1)


def _from_above(built: Construction, paints: dict[str, Colour]) -> list[Face]:
    faces = []
    for block, box in sorted(lay_out(built).items(), key=lambda item: item[1].top):
        corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
        if block.shape == lex.ROUND and box.height == THICKNESS:
            corners = [((1j ** (i / 8)).real, (1j ** (i / 8)).imag) for i in range(32)]
        points = [(box.x + u * box.width / 2, box.y + v * box.depth / 2) for u, v in corners]
        faces.append(Face(points, paints[block.colour], block))
    return faces


def _construction(card: Card, toys: ToyBox, canvas: Canvas, width: float, height: float) -> None:
    built, paints = card.construction, paints_of(toys)
    title = f"{card.number}   {card.name}"
    top = _banner(canvas, title, _LEVEL_PAINTS[card.level], width, height, 16)
    describer = Describer(wordings("toi_aider_moi_blocks"), lex.actions_of(card.level), toys)
    words = describer.whole(built)
    bottom = _paragraphs(canvas, words, width, 9 if card.level == "easy" else 7) + _PAD / 2
    _text(canvas, card.level.upper(), width - 11 * _MM, top - _PAD, 7)
    if len({built[feet(built, block)[0]].row for block in built}) > 1:
        _scene(canvas, _from_above(built, paints), _PAD, bottom, 26 * _MM, 14 * _MM)
        _text(canvas, "from above", _PAD + 34 * _MM, bottom + 6 * _MM, 7)
        bottom += 15 * _MM
    _scene(canvas, draw(built, paints), _PAD, bottom, width - 2 * _PAD, top - bottom - _PAD / 2)


def _key(canvas: Canvas, width: float, height: float) -> None:
    _banner(canvas, "What the actions mean", (0.6, 0.45, 0.3), width, height, 16)
    lines = wordings("toi_aider_moi")
    meanings = [texts[0] for key, texts in lines.items() if key.startswith("means ")]
    texts = [*meanings, lines["order"][0], lines["order_flat"][0]]
    canvas.translate(0, 2 * _PAD)
    for text in reversed(texts):
        canvas.translate(0, _paragraphs(canvas, [text], width, 10) - _PAD / 2)


def _sound(name: str, canvas: Canvas, width: float, height: float) -> None:
    canvas.setFillColorRGB(*TABLE)
    canvas.roundRect(_PAD / 2, _PAD / 2, width - _PAD, height - _PAD, 4 * _MM, stroke=0, fill=1)
    wide = canvas.stringWidth(name.upper(), "Helvetica-Bold", 1)
    size = min(26, (width - 2 * _PAD) / wide)
    _text(canvas, name.upper(), width / 2, height / 2 - size / 3, size)


def _action(
    action: str, level: str, toys: ToyBox, canvas: Canvas, width: float, height: float
) -> None:
    title = toys.call(action).capitalize()
    fitting = (width - 1.5 * _PAD) / canvas.stringWidth(title, "Helvetica-Bold", 1)
    top = _banner(canvas, title, _LEVEL_PAINTS[level], width, height, min(11, fitting))
    if action in (lex.CORRECT, lex.WRONG):
        tick = [(-9, 0, -3, -7), (-3, -7, 10, 9)]
        cross = [(-8, -8, 8, 8), (-8, 8, 8, -8)]
        canvas.translate(width / 2, top / 2)
        canvas.setLineWidth(3 * _MM)
        canvas.setLineCap(1)
        for stroke in tick if action == lex.CORRECT else cross:
            canvas.line(*(_MM * part for part in stroke))
        return
    faces = draw(_example(action), paints_of(toys) | _SPOTLIGHT)
    _scene(canvas, faces, _PAD, _PAD, width - 2 * _PAD, top - 1.5 * _PAD)


def _example(action: str) -> Construction:
    new, old, older = (Block(colour, lex.SQUARE) for colour in ("new", "old", "older"))
    long, roof = Block("new", lex.RECTANGULAR), Block("old", lex.RECTANGULAR)
    leg = Piece(standing=True)
    if action in lex.SHAPES:
        return {Block("new", action): Piece()}
    if action in lex.COLOURS:
        return {Block(action, lex.SQUARE): Piece(), Block(action, lex.ROUND): Piece(column=1)}
    if action in lex.SIDES:
        column, row = lex.SIDES[action]
        return {old: Piece(), new: Piece(column=column, row=row)}
    examples: dict[str, Construction] = {
        lex.FLAT: {roof: leg, long: Piece(column=1)},
        lex.STAND: {roof: Piece(), long: leg._replace(column=1)},
        lex.TURN: {roof: Piece(), long: Piece(turned=True, on=(roof,))},
        lex.ABOVE: {old: Piece(), new: Piece(on=(old,))},
        lex.BELOW: {new: Piece(), old: Piece(on=(new,))},
        lex.BETWEEN: {old: Piece(), new: Piece(column=1), older: Piece(column=2)},
        lex.INSIDE: {
            old: leg,
            new: Piece(column=1),
            older: leg._replace(column=2),
            roof: Piece(on=(old, older)),
        },
    }
    return examples[action]
