"""Finds a table's header, and the columns that hold the words."""

from collections import Counter
from collections.abc import Callable, Sequence

from voice.storage.lists.documents import Refused
from voice.storage.lists.entries import (
    PAIR,
    SAMPLE,
    Notes,
    are_categories,
    has_letters,
    is_group,
    is_one_of,
    is_thing,
    kind_of,
    mostly,
    style_of,
    terms,
    tidy,
    words_of,
)
from voice.storage.lists.rows import Row
from voice.words.spelling import singular

_MOST_TITLES = 10  # rows above a header
_MOST_COLUMNS = 100  # anything wider is a run of words
_TOTALS = frozenset(("total", "grand total", "sum"))
_REMEDY = 'put "word" above the column to play'


def find_header(rows: list[Row]) -> int | None:
    """The place of the row that names the columns. Only titles and details stand above it."""
    widest = 1
    for place, row in enumerate(rows[:_MOST_TITLES]):
        width, below = len(row.filled), rows[place + 1 : place + SAMPLE]
        if 1 < width <= _MOST_COLUMNS and not _is_labelled(row):
            named = (width > widest or row.opens) and _names_columns(row, below)
            if named or (widest == 1 and is_grid([row, *below]) and _stands_out(row, below)):
                # Above the columns' own names may stand those of groups of columns.
                return place + any(_heads_words(it) and not _heads_words(row) for it in below[:1])
        widest = max(widest, width)
    return None


def is_grid(rows: list[Row]) -> bool:
    """Whether most rows have the same number of cells, and none has more."""
    widths = Counter(len(row.cells) for row in rows)
    width = max(widths, default=0)
    lined_up = widths[width] > 1 and 3 * widths[width] >= 2 * len(rows)
    several = any(len(row.filled) > 1 for row in rows)
    return lined_up and several and width <= _MOST_COLUMNS and not any(map(_is_labelled, rows))


def read_table(header: Row | None, rows: list[Row], notes: Notes) -> list[tuple[int, str]]:
    """The cells to play, each with the number of its line."""
    heads = header.cells if header else ()
    if header:
        notes.skip(header.text, "a heading")
        rows = [row for row in rows if row.cells != heads]
        if rows and is_one_of(rows[-1].filled[0], _TOTALS):
            notes.skip(rows.pop().filled[0], "a heading")
    width = min(max((len(row.cells) for row in rows), default=0), _MOST_COLUMNS)
    labels = {place: heads[place] if place < len(heads) else "" for place in range(width)}
    columns = {place: _column(rows, place) for place in labels}
    chosen = _named(labels, columns) or _by_content(labels, columns, notes)
    for place, label in labels.items():
        if place not in chosen and columns[place]:
            notes.skip(label or f"column {place + 1}", "another column")
    if not header and len(chosen) > 1 and len(rows) > 2:
        notes.doubts.append(
            f"Line {rows[0].number} was read as words. If it is a header, put # before it."
        )
    cells = ((row, place) for row in rows for place in chosen if place < len(row.cells))
    return [(row.number, row.cells[place]) for row, place in cells if row.cells[place]]


def rank(label: str) -> int | None:
    """How surely it heads the words to play: 0 is the surest."""
    words = words_of(label)
    if not words or _is_detail(label):
        return None
    # "Your word" and "Which thing?" head words, but "credit card" is one.
    words = [singular(tidy(label))] if is_thing(label) else words
    return next((n for n, heads in enumerate(terms().wanted) if heads.intersection(words)), None)


def _is_detail(label: str) -> bool:
    words = [word for word in words_of(label) if not word.isdigit()]
    known = terms().details | terms().owners
    return bool(words) and words[-1] in known and (len(words) == 1 or not is_thing(label))


def _is_labelled(row: Row) -> bool:
    first, *rest = PAIR.split(row.filled[0], 1)
    return bool(rest) and has_letters(first) and has_letters(rest[0])


def _column(rows: Sequence[Row], place: int) -> list[str]:
    return [row.cells[place] for row in rows if place < len(row.cells) and row.cells[place]]


def _names_columns(row: Row, below: list[Row]) -> bool:
    ranks = [rank(cell) for cell in row.filled]
    known = sum(
        at is not None or _is_detail(cell) or is_one_of(cell, terms().unsure)
        for cell, at in zip(row.filled, ranks, strict=True)
    )
    if not below:
        return known == len(ranks)
    # "Card, frog" may begin a run of words, and "Class, 4B" describes the list.
    return _heads_words(row) or 2 * known > len(ranks)


def _heads_words(row: Row) -> bool:
    return any(rank(cell) in (0, 1) for cell in row.filled)


def _stands_out(row: Row, below: list[Row]) -> bool:
    """Whether it is unlike the rows under it."""
    columns = [(cell, _column(below, place)) for place, cell in enumerate(row.cells) if cell]
    columns = [(head, cells) for head, cells in columns if cells]
    if not columns or not all(has_letters(head) for head, _ in columns):
        return False

    def unlike(trait: Callable[[str], object], head: str, cells: list[str]) -> bool:
        traits = set(map(trait, cells))
        return len(traits) == 1 and trait(head) not in traits and "" not in traits

    if any(unlike(has_letters, *column) for column in columns):
        return True
    if any(_is_heading(head) and not any(map(_is_heading, cells)) for head, cells in columns[:1]):
        return True
    # Columns that end at different rows are lists side by side, and each has a name.
    uneven = len(below[-1].cells) == len(row.cells) and len({len(c) for _, c in columns}) > 1
    if uneven and not any(kind_of(head) in {*map(kind_of, c)} - {""} for head, c in columns):
        return len(below) > 1 and all(mostly(is_thing, cells) for _, cells in columns[:2])
    traits = (style_of, _is_plural, kind_of) if len(below) > 1 else (style_of,)
    return all(any(unlike(trait, *column) for trait in traits) for column in columns)


def _is_heading(text: str) -> bool:
    known = terms()
    heads = known.unsure.union(known.owners, known.wanted[-1]) - known.also_words
    return is_group(text) or is_one_of(text, heads)


def _is_plural(text: str) -> bool:
    return tidy(text).endswith("s") and not singular(tidy(text)).endswith("s")


def _named(labels: dict[int, str], columns: dict[int, list[str]]) -> list[int]:
    ranks = {place: rank(label) for place, label in labels.items()}
    for best in range(len(terms().wanted)):
        places = [place for place, at in ranks.items() if at == best]
        # An empty column of words must not make secrets of the categories beside it.
        if places := [p for p in places if best < 2 or mostly(has_letters, columns[p])]:
            return places
    return []


def _by_content(labels: dict[int, str], columns: dict[int, list[str]], notes: Notes) -> list[int]:
    worded = [place for place, cells in columns.items() if mostly(_is_wordy, cells)]
    if worded and all(_is_detail(labels[place]) for place in worded):
        raise Refused(f"has no column that is plainly the words. Please {_REMEDY}.")
    worded = [place for place in worded if not _is_detail(labels[place])]
    worded = [place for place in worded if not are_categories(columns[place])] or worded
    things = [place for place in worded if mostly(is_thing, columns[place])]
    unsure = [place for place in things if is_one_of(labels[place], terms().unsure)]
    if unsure and len(things) > 1:
        sample = columns[unsure[0]][:SAMPLE]
        if sum(map(is_thing, sample)) < 0.8 * len(sample):
            raise _which(labels, things)
        notes.doubts.append(f'Read the column "{labels[unsure[0]]}". For another, {_REMEDY}.')
        return unsure[:1]
    if len(things) > 1 and any(labels.values()):
        notes.doubts.append(f"Read {len(things)} columns as words. For just one, {_REMEDY}.")
    if not things and len(worded) > 1:
        raise _which(labels, worded)
    return things or worded


def _is_wordy(text: str) -> bool:
    return sum(map(str.isalpha, text)) > sum(map(str.isdigit, text)) and "@" not in text


def _which(labels: dict[int, str], places: list[int]) -> Refused:
    names = " or ".join(f'"{labels[p][:40]}"' if labels[p] else str(p + 1) for p in places[:3])
    return Refused(f"can be read in two ways: the words are in column {names}. Please {_REMEDY}.")
