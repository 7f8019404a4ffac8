"""Passes over the lines that would pass for things, but head a list or sign it off."""

import re
from itertools import pairwise

from voice.storage.lists import things
from voice.storage.lists.notes import HEADING, Notes
from voice.storage.lists.rows import PAIR, Row, style_of
from voice.storage.lists.things import Sort, ends_in, is_noun, is_term, is_thing, items, sort_of

_MOST_HEADINGS = 3  # in a row
_LONGEST_INITIALS = 3  # "TV" and "UFO" have their capitals in any list
_ABOUT_THE_LIST = re.compile(
    r"(?i)\w \W*(?:words|nouns|vocabulary|spellings|list)\b|\b(?:19|20)\d\d\b|\btoastmaster\b"
    r"|^(?:list of|words|vocabulary|spellings?|french toast) \w"
)


def without_headings(rows: list[Row], notes: Notes) -> list[Row]:
    if len(rows) > 2 and all(row.opens for row in rows[2:]):  # double spacing sets nothing apart
        rows = [rows[0], *(row._replace(opens=False) for row in rows[1:])]
    # Where the words have bullets or numbers, the lines above them that have none are headings.
    marked = [at for at, row in enumerate(rows) if row.marked]
    runs = pairwise([-1, *marked] if 3 * len(marked) >= len(rows) else [])
    above = (row for a, b in runs if b - a - 1 <= _MOST_HEADINGS for row in rows[a + 1 : b])
    found = {it.number for it in above if _is_lone(it) and not re.search(things.PICTURE, it.text)}
    first = True
    for at, row in enumerate(rows):
        last = at and len(rows) - at <= _MOST_HEADINGS and _signs_off(rows[:at], rows[at:])
        lone = _is_lone(row) and (last or _reads_as_heading(row, rows[at + 1 : at + 6], first))
        # "Spelling list 4: Farms" is a title, and "New words: barn, hen" is not.
        title = first and not row.marked and not items(row.text, run=True)[1:] and rows[at + 1 :]
        if lone or (title and _speaks_of_list(PAIR.split(row.text)[0])):
            found.add(row.number)
        first = first and row.number in found
    found |= _stand_out([row for row in rows if row.number not in found], notes)
    notes.skip_all([row.text for row in rows if row.number in found], HEADING)
    return [row for row in rows if row.number not in found]


def _is_lone(row: Row) -> bool:
    return not row.marked and len(items(row.text)) == 1 and not PAIR.search(row.text)


def _signs_off(body: list[Row], rest: list[Row]) -> bool:
    """It is a name or a motto at the end, apart from a list of nouns."""
    text, above = rest[0].text, body[-1]
    apart = rest[0].opens or above.marked or above.cells[1:] or sort_of(above.text) is Sort.TALK
    alone = all(sort_of(row.text) is Sort.TALK for row in rest[1:])
    motto = sort_of(text) is Sort.NOTION and _are_nouns(body[-5:])
    return bool(apart) and alone and (motto or _is_somebody(text))


def _speaks_of_list(text: str) -> bool:
    return " " in text and bool(_ABOUT_THE_LIST.search(text[:200])) and not is_noun(text)


def _is_somebody(text: str) -> bool:
    return things.is_person(text) and (not is_noun(text) or is_term(text, "person"))


def _are_nouns(rows: list[Row]) -> bool:
    return things.mostly(is_noun, [row.filled[0] for row in rows])


def _reads_as_heading(row: Row, below: list[Row], first: bool) -> bool:
    text = row.text
    if things.is_date(text) or _speaks_of_list(text):
        return True
    if not below:
        return False
    unlike, set_off = style_of(text) not in ("lower", style_of(below[0].text)), below[0].opens
    if is_term(text, "group word"):
        # "Fruit" heads no list that goes on "chair, bicycle".
        mixed = len({things.kind_of(it.text) for it in below[:3]} - {"", "animal"}) > 1
        word = mixed and is_term(text, "also_word") and not set_off
        return unlike or things.is_plural(text) or ((first or row.opens) and not word)
    if (first or row.opens or unlike) and things.is_plural(text) and ends_in(text, "group"):
        return True  # "Farm animals" is a heading, and "cuddly toy" is a thing
    if row.opens and _is_somebody(text) and " " not in text and not _is_somebody(below[0].text):
        return _are_nouns(below[:2])  # whose words follow
    if not first or is_term(text, "detail name unsure english item"):
        return first and not is_term(text, "also_word")
    if is_noun(text):
        return (set_off or (unlike and " " in text)) and is_term(text.split()[-1], "title")
    odd = not is_thing(text) and _are_nouns(below)
    return ends_in(text, "title") or (" " in text and (odd or set_off))


def _stand_out(rows: list[Row], notes: Notes) -> set[int]:
    """Nouns that their looks make headings: the first line, and others written like it."""
    if len(rows) < 2 or not _is_lone(top := rows[0]):
        return set()
    styles, set_off = [style_of(row.text) for row in rows], rows[1].opens
    alike = [at for at, style in enumerate(styles) if style == styles[0]]
    apart = styles[0] != "lower" and all(b - a > 1 for a, b in pairwise([*alike, len(rows)]))
    loud = styles[0] != "capital" and len(top.text) > _LONGEST_INITIALS
    sections = all(rows[at].opens for at in alike) and len({*styles}) == 2 if alike[1:] else set_off
    found = {rows[at].number for at in alike if apart and (loud or sections) and _is_lone(rows[at])}
    one_gap = set_off and rows[3:] and not any(row.opens for row in rows[2:])
    if one_gap and top.number == 1 and styles[0] != "lower":
        found.add(top.number)
    line = f"Line {top.number} was read as"
    if found:
        notes.doubts.append(f"{line} a title. If it is a word to play, move it down the list.")
    elif set_off or (apart and not alike[1:]) or all(items(row.text)[1:] for row in rows[1:]):
        notes.doubts.append(f"{line} a word. If it is a title, put # before it.")
    return found
