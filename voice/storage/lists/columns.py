"""Of a table's columns, or the two sides of a colon or a dash, picks what holds the things."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from voice.storage.lists import things
from voice.storage.lists.headings import without_headings
from voice.storage.lists.notes import EXPLANATION, HEADING, Notes, Refused
from voice.storage.lists.rows import PAIR, Row, style_of
from voice.storage.lists.things import SAMPLE, has_letters, is_term, items, kind_of, mostly, tidy
from voice.words.spelling import normalise

_MOST_TITLES = 10  # rows above a header
_MOST_COLUMNS = 100  # anything wider is a run of words
_WANTED = ("english", "word", "item")  # headers of the column to play, the surest first
_REMEDY = 'put "word" above the column to play'


def cells_to_play(rows: list[Row], notes: Notes) -> list[tuple[int, str]]:
    """Every row whole, unless they make a table. Each comes with the number of its line."""
    top = _find_header(rows)
    heads = () if top is None else rows[top].cells
    notes.skip_all([row.text for row in rows[: 0 if top is None else top + 1]], HEADING)
    rows = [row for row in without_headings(rows[top:], notes) if row.cells != heads]
    if heads and rows and is_term(rows[-1].filled[0], "total"):
        notes.skip(rows.pop().filled[0], HEADING)
    if not heads and not _is_grid(rows):
        return [(row.number, row.text) for row in rows]
    width = min(max((len(row.cells) for row in rows), default=0), _MOST_COLUMNS)
    labels, columns = [*heads, *[""] * width][:width], [_column(rows, at) for at in range(width)]
    chosen = _choose(labels, columns, notes)
    others = [at for at in range(width) if columns[at] and at not in chosen]
    notes.skip_all([labels[at] or f"column {at + 1}" for at in others], "another column")
    if not heads and chosen[1:] and rows[2:]:
        line = f"Line {rows[0].number}"
        notes.doubts.append(f"{line} was read as words. If it is a header, put # before it.")
    return [(row.number, cell) for row in rows for at in chosen for cell in _column([row], at)]


def _column(rows: list[Row], at: int) -> list[str]:
    return [row.cells[at] for row in rows if at < len(row.cells) and row.cells[at]]


def _is_grid(rows: list[Row]) -> bool:
    """Most rows have the same number of cells, and none has more."""
    width, count = max(Counter(len(row.cells) for row in rows).items(), default=(0, 0))
    lined_up = count > 1 and 3 * count >= 2 * len(rows) and width <= _MOST_COLUMNS
    return lined_up and any(row.filled[1:] for row in rows) and not any(map(_is_labelled, rows))


def _is_labelled(row: Row) -> bool:
    return sum(map(has_letters, PAIR.split(row.filled[0], 1))) == 2


def _find_header(rows: list[Row]) -> int | None:
    widest, sure = 1, [any(_rank(it) < 2 for it in row.filled[:SAMPLE]) for row in rows[:SAMPLE]]
    for at, row in enumerate(rows[:_MOST_TITLES]):
        width, below = len(row.filled), rows[at + 1 : at + SAMPLE]
        if 1 < width <= _MOST_COLUMNS and not _is_labelled(row):
            # "Card, frog" may begin a run of words, and "Class, 4B" describes the list.
            named = 2 * sum(map(_is_label, row.filled)) > width or (below and sure[at])
            unlike = widest == 1 and _is_grid([row, *below]) and _stands_out(row, below)
            if unlike or (named and (width > widest or row.opens)):
                # Above the columns' own names may stand those of groups of columns.
                return at + (sure[at : at + 2] == [False, True])
        widest = max(widest, width)
    return None


def _rank(label: str) -> int:
    """Its place among the wanted headers: "Your word" has one, but "credit card" has none."""
    words = [label] if things.is_noun(label) else normalise(tidy(label)).split()
    ranks = (n for n, key in enumerate(_WANTED) if any(is_term(word, key) for word in words))
    return len(_WANTED) if things.ends_in(label, "detail owner") else next(ranks, len(_WANTED))


def _is_label(text: str) -> bool:
    return _rank(text) < len(_WANTED) or things.ends_in(text, "detail owner name unsure")


def _stands_out(row: Row, below: list[Row]) -> bool:
    """Whether it is unlike the rows under it."""
    columns = [
        (head, it) for at, head in enumerate(row.cells) if head and (it := _column(below, at))
    ]
    if not columns or not all(has_letters(head) for head, _ in columns):
        return False

    def unlike(trait: Callable[[str], object], head: str, cells: list[str]) -> bool:
        return len(traits := set(map(trait, cells))) == 1 and not traits & {trait(head), ""}

    named = not is_term(columns[0][0], "also_word") and _is_category(columns[0][0])
    if (named and unlike(_is_category, *columns[0])) or any(
        unlike(has_letters, *c) for c in columns
    ):
        return True
    # Columns that end at different rows are lists side by side, and each has a name.
    uneven = len(below[-1].cells) == len(row.cells) and len({len(c) for _, c in columns}) > 1
    if uneven and not any(kind_of(head) in {*map(kind_of, c)} - {""} for head, c in columns):
        return len(below) > 1 and all(_are_things(cells) for _, cells in columns[:2])
    traits = (style_of, things.is_plural, things.sort_of, kind_of) if below[1:] else (style_of,)
    return all(any(unlike(trait, *column) for trait in traits) for column in columns)


def _choose(labels: list[str], columns: list[list[str]], notes: Notes) -> list[int]:
    worded = [at for at, cells in enumerate(columns) if mostly(has_letters, cells)]
    for rank in range(len(_WANTED)):
        # An empty column headed "word" must not make secrets of the categories beside it.
        headed = [at for at, label in enumerate(labels) if _rank(label) == rank]
        if headed := [at for at in headed if rank < 2 or at in worded]:
            return headed
    if worded and not (
        worded := [n for n in worded if not things.ends_in(labels[n], "detail owner")]
    ):
        notes.why_empty = f"has no column that is plainly the words. Please {_REMEDY}."
    best = _likeliest(columns, worded)
    if worded[1:] and not (_are_things(it := columns[best[0]]) or things.are_foreign(it)):
        which = " or ".join(f'"{labels[n][:40]}"' if labels[n] else str(n + 1) for n in worded[:3])
        raise Refused(
            f"can be read in two ways: the words are in column {which}. Please {_REMEDY}."
        )
    if best[1:] and (named := [at for at in best if is_term(labels[at], "name unsure")]):
        notes.doubts.append(f'Read the column "{labels[named[0]]}". For another, {_REMEDY}.')
        return named[:1]
    if best[1:] and any(labels):
        notes.doubts.append(f"Read {len(best)} columns as words. For just one, {_REMEDY}.")
    return best


def _likeliest(columns: Sequence[Sequence[str]], places: list[int]) -> list[int]:
    """Sets aside categories, then what is no thing, then people, as long as something is left."""
    for test, wanted in ((_are_categories, False), (_are_things, True), (_are_people, False)):
        places = [at for at in places if test(columns[at]) == wanted] or places
    return places


def _is_category(text: str) -> bool:
    return is_term(text, "group owner name unsure item") or things.is_date(text)


def _are_categories(texts: Sequence[str]) -> bool:
    recur = len({*map(tidy, texts[:SAMPLE])}) < 0.7 * len(texts[:SAMPLE])
    return recur or mostly(_is_category, texts)


def _are_things(texts: Sequence[str]) -> bool:
    """Not explanations or translations, though some of those pass for things: "hot rock", "pan"."""
    firsts = [items(text, run=True)[0] for text in texts[:SAMPLE]]
    described = len(firsts) > 2 and not any(map(things.is_noun, firsts))
    return mostly(things.is_thing, firsts) and not (described or things.are_foreign(firsts, 0.25))


def _are_people(texts: Sequence[str]) -> bool:
    return mostly(lambda it: things.is_person(it) and it.count(" ") < 2, texts, 0.7)


def sides_to_play(cells: list[tuple[int, str]], notes: Notes) -> Iterator[tuple[str, bool]]:
    """Each cell, or one side of it if it is a pair, and whether that follows a label."""
    pairs = [(line, *_pair(cell)) for line, cell in cells]
    follows = {"label": True}
    for sign in ("colon", "dash"):  # all lines with the same sign are read alike
        if alike := [pair for pair in pairs if pair[1] == sign]:
            lines, _, lefts, rights = zip(*alike[:SAMPLE], strict=True)
            follows[sign] = _words_follow(lefts, rights, sign, lines[0], notes)
    for _, sign, left, right in pairs:
        if sign == "detail":
            notes.skip(f"{left}: {right}", HEADING)
            continue
        if sign:
            notes.skip(*((left, "a label") if follows[sign] else (right, EXPLANATION)))
        yield (right, True) if follows.get(sign) else (left, False)


def _pair(cell: str) -> tuple[str, str, str]:
    if not (mark := PAIR.search(cell)):
        return "", cell, ""
    left, right = cell[: mark.start()], cell[mark.end() :]
    label = "label" if _is_category(left) or things.ends_in(left, "english word") else "colon"
    sign = "dash" if ":" not in mark[0] else "detail" if is_term(left, "detail name") else label
    return sign, left, right


def _words_follow(
    lefts: Sequence[str], rights: Sequence[str], sign: str, line: int, notes: Notes
) -> bool:
    if len(best := _likeliest([lefts, rights], [0, 1])) == 1:
        return best == [1] and (_are_things(rights) or not _are_things(lefts))
    if not _are_things(rights) or mostly(lambda it: it.lower().startswith(("a ", "an ")), rights):
        return False
    if mostly(lambda text: items(text, run=True)[1:], rights):
        return True
    if sign == "dash":
        raise Refused(
            f"can be read in two ways: on line {line}, the word may stand before the dash or "
            "after it. Please keep only the words to play, one on each line."
        )
    remedy = "If the one before it is meant, put the other in brackets."
    notes.doubts.append(f"On line {line}, the word after the colon was read. {remedy}")
    return True
