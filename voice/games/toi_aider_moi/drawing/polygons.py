"""A construction as flat polygons, seen from the front, a little above and to the right."""

from math import cos, pi, sin
from typing import NamedTuple

from voice.games.toi_aider_moi.minds.toys import paint
from voice.games.toi_aider_moi.rules.blocks import Block, Construction
from voice.games.toi_aider_moi.rules.lexicon import COLOURS, ROUND
from voice.games.toi_aider_moi.rules.physics import THICKNESS, Box, lay_out
from voice.games.toi_aider_moi.rules.toy_box import ToyBox

Point = tuple[float, float]
Colour = tuple[float, float, float]

PAINTS: dict[str, Colour] = {it: colour for it in COLOURS if (colour := paint(it))}
TABLE: Colour = (0.95, 0.90, 0.80)
_DEPTH = (0.32, 0.45)  # where one step away from the viewer lands on the page
_ROW_GAP = 1.6  # wider than on a table, so that rows do not hide each other
_ARC = 48
_TOUCH = 1e-6


class Face(NamedTuple):
    """A convex polygon. Later faces cover earlier ones."""

    points: list[Point]
    colour: Colour
    block: Block | None = None  # None is the table


def paints_of(toys: ToyBox) -> dict[str, Colour]:
    """A set that is not named for a colour is drawn in one that the others leave free."""
    own = {colour: paint(toys.call(colour)) for colour in PAINTS}
    spare = (it for it in (*PAINTS.values(), TABLE) if it not in own.values())
    return {colour: it or next(spare) for colour, it in own.items()}


def _project(x: float, y: float, z: float) -> Point:
    return x + _DEPTH[0] * y, z + _DEPTH[1] * y


def _shade(colour: Colour, light: float) -> Colour:
    """Above 0 is towards white, and below it towards black."""
    red, green, blue = (c + (1 - c) * light if light > 0 else c * (1 + light) for c in colour)
    return red, green, blue


def _extent(box: Box) -> tuple[Point, Point, Point]:
    return (
        (box.x - box.width / 2, box.x + box.width / 2),
        (box.y - box.depth / 2, box.y + box.depth / 2),
        (box.z, box.top),
    )


def _hull(points: list[Point]) -> list[Point]:
    def half(ordered: list[Point]) -> list[Point]:
        chain: list[Point] = []
        for x, y in ordered:
            while len(chain) > 1:
                (ax, ay), (bx, by) = chain[-2:]
                if (bx - ax) * (y - ay) - (by - ay) * (x - ax) > 0:
                    break
                chain.pop()
            chain.append((x, y))
        return chain[:-1]

    return half(sorted(points)) + half(sorted(points, reverse=True))


def _solid(block: Block, box: Box, paint: Colour) -> list[Face]:
    (x0, x1), (y0, y1), (z0, z1) = _extent(box)
    top, side = _shade(paint, 0.45), _shade(paint, -0.3)
    if block.shape != ROUND:
        corners = [
            ([(x0, y0, z0), (x1, y0, z0), (x1, y0, z1), (x0, y0, z1)], paint),
            ([(x0, y0, z1), (x1, y0, z1), (x1, y1, z1), (x0, y1, z1)], top),
            ([(x1, y0, z0), (x1, y1, z0), (x1, y1, z1), (x1, y0, z1)], side),
        ]
        return [Face([_project(*p) for p in points], colour, block) for points, colour in corners]

    radius, middle = max(box.width, box.depth) / 2, (z0 + z1) / 2
    circle = [
        (radius * cos(2 * pi * i / _ARC), radius * sin(2 * pi * i / _ARC)) for i in range(_ARC)
    ]
    if box.height == THICKNESS:
        near, far = ([_project(box.x + u, box.y + v, z) for u, v in circle] for z in (z1, z0))
        cap, rim = top, paint
    elif box.depth == THICKNESS:
        near, far = ([_project(box.x + u, y, middle + v) for u, v in circle] for y in (y0, y1))
        cap, rim = paint, side
    else:
        near, far = ([_project(x, box.y + u, middle + v) for u, v in circle] for x in (x1, x0))
        cap, rim = side, paint
    return [Face(_hull(near + far), rim, block), Face(near, cap, block)]


def _hides(one: Box, other: Box) -> bool:
    """Whether `one` is on the viewer's side of `other` along every axis that parts them."""
    verdicts = []
    for towards, (a0, a1), (b0, b1) in zip((1, -1, 1), _extent(one), _extent(other), strict=True):
        if a0 >= b1 - _TOUCH or a1 <= b0 + _TOUCH:
            verdicts.append((a0 - b0) * towards > 0)
    return bool(verdicts) and all(verdicts)


def draw(built: Construction, paints: dict[str, Colour] = PAINTS) -> list[Face]:
    boxes = lay_out(built, _ROW_GAP)
    extents = [_extent(box) for box in boxes.values()]
    x0, y0 = (min(extent[axis][0] for extent in extents) - 0.7 for axis in (0, 1))
    x1, y1 = (max(extent[axis][1] for extent in extents) + 0.7 for axis in (0, 1))
    mat = [_project(x, y, 0) for x, y in ((x0, y0), (x1, y0), (x1, y1), (x0, y1))]
    faces = [Face(mat, TABLE)]
    while boxes:
        block = min(boxes, key=lambda b: sum(_hides(boxes[b], other) for other in boxes.values()))
        faces += _solid(block, boxes.pop(block), paints[block.colour])
    return faces


def bounds(faces: list[Face]) -> tuple[float, float, float, float]:
    """Left, bottom, width and height."""
    xs, ys = zip(*(point for face in faces for point in face.points), strict=True)
    return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)


def rasterise(faces: list[Face], width: int, height: int) -> list[list[Face | None]]:
    """The face seen at each pixel, top row first, as large as fits."""
    left, bottom, wide, tall = bounds(faces)
    scale = min(width / wide, height / tall)
    rows: list[list[Face | None]] = []
    for line in reversed(range(round(tall * scale))):
        y = bottom + (line + 0.5) / scale
        row: list[Face | None] = [None] * round(wide * scale)
        for face in faces:
            edges = zip(face.points, face.points[1:] + face.points[:1], strict=True)
            crossings = [
                (ax + (y - ay) * (bx - ax) / (by - ay) - left) * scale
                for (ax, ay), (bx, by) in edges
                if (ay <= y) != (by <= y)
            ]
            if crossings:
                start, end = round(min(crossings)), min(round(max(crossings)), len(row))
                row[start:end] = [face] * (end - start)
        rows.append(row)
    return rows
