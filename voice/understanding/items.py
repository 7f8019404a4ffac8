"""The things that a sentence lists, in any words: "a tub, two tins, but nothing long"."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from voice.protocol.intents import MANY, Item
from voice.protocol.listen import Listen
from voice.understanding.classifier import TALK
from voice.understanding.keywords import Spotter
from voice.understanding.mending import mend_in
from voice.understanding.parse import Parse
from voice.understanding.template_fit import in_full
from voice.words.dictionary import lookup
from voice.words.fillers import fillers
from voice.words.first_names import first_names
from voice.words.noun_phrases import DETERMINERS, is_content, separate
from voice.words.spelling import singular
from voice.words.tokens import Token, clauses, normalise, read_number

_LONGEST = 7  # words


class Stock(NamedTuple):
    items: tuple[Item, ...] = ()
    plain: bool = False  # the sentence says nothing else
    owned: bool = False  # it says that they have or use them, or what to call them


@dataclass
class _Clause:
    items: list[Item] = field(default_factory=list)
    links: list[set[str]] = field(default_factory=lambda: [set()])  # the words around each item
    plain: bool = True
    denied: bool = False


def stock_in(tokens: Sequence[Token], players: Sequence[str]) -> Stock:
    if (mend := mend_in(tokens)) and mend.sure:
        said, meant = stock_in(mend.before, players), stock_in(mend.after, players)
        return Stock((*said.items[:-1], *meant.items), said.plain, said.owned or meant.owned)
    people = {*map(normalise, players), *fillers().name.familiar}
    found: list[Item] = []
    plain, owned, last = True, False, _Clause()
    for words in _parts(tokens):
        # Whoever asks whether they have a thing has not found one.
        wonders = words[0] in ("do", "does", "is", "are") and not {"have", "there"}.isdisjoint(
            words
        )
        clause = _read(words, people, denied=wonders or (last.denied and words[0] == "or"))
        # "Pass the salt and the pepper" offers neither.
        goes_on = clause.links[0] <= DETERMINERS | fillers().things.joiners and last.items
        clause.plain &= last.plain or not goes_on
        items = [it._replace(offered=clause.plain) for it in _paired(clause)]
        found, last, plain = found + items, clause, plain and clause.plain
        owned |= not fillers().things.owning.isdisjoint(words) or any(it.stands_for for it in items)
    return Stock(tuple(found), plain and bool(found), owned)


def is_a_list(stock: Stock, found: Sequence[Parse], spotter: Spotter, listen: Listen) -> bool:
    """A list of things sounds like table talk, or like one of players."""
    told = stock.owned and any(map(spotter.all_of, listen.listed))
    vague = stock.plain and all(it.loose or "names" in it.slots for it in found)
    idle = vague or all(it.key in (TALK, "text") for it in found)
    idle &= all(it.key != "cannot" for it in found)
    return idle and (told or listen.asks_for_things) and any(it.offered for it in stock.items)


def _parts(tokens: Sequence[Token]) -> Iterator[list[str]]:
    part: list[str] = []
    for clause in clauses(tokens):
        for token in clause:
            if token.word in fillers().things.joiners and part:
                yield part
                part = []
            # "One's red" is a sentence, and "Lily's" a name for a set.
            whole = in_full(token.word)
            part += whole if _is_carrier(whole[0]) else [token.word]
        if part and part[0] != "for":  # "for the round one, a mug"
            yield part
            part = []
    yield from [part] if part else []


def _read(words: list[str], people: set[str], *, denied: bool) -> _Clause:
    clause, at, count = _Clause(denied=denied), 0, 0
    while at < len(words):
        word, end = words[at], _phrase_end(words, at)
        if end == at:
            clause.denied |= word in fillers().things.denials
            carries = _is_carrier(word) or words[at + 1 : at + 2] == ["with"]
            clause.plain &= carries and word not in fillers().things.places
            clause.links[-1].add(word)
            count = read_number([word]) or (MANY if word in fillers().things.plenty else count)
            at += 1
            continue
        phrase, before = words[at:end], clause.links[-1]
        bare = before.isdisjoint(DETERMINERS)
        owner = words[end : end + 1] in (["has"], ["got"], ["found"])  # "Dad's got a tin"
        named = word.removesuffix("'s") if owner else word
        if named in people or (bare and phrase == [word] and _is_given_name(named)):
            clause.plain &= owner
        elif bare or before.isdisjoint(("from", "in")):  # not "from the kitchen"
            for each in separate(tuple(phrase)) if bare and end - at > 2 else [tuple(phrase)]:
                head = each[each.index("of") - 1] if "of" in each else each[-1]
                many = count or (MANY if singular(head) != head else 1)
                clause.items.append(Item(" ".join(each), 0 if clause.denied else many))
                clause.links.append(set())
        at, count = end, 0
    return clause


def _is_given_name(word: str) -> bool:
    entry = lookup(word)
    return word in first_names() and (entry is None or entry.proper)


def _is_carrier(word: str) -> bool:
    entry = lookup(word)
    if word.endswith("ly") and entry and not entry.noun_share and entry.zipf > 4:  # "mostly"
        return True
    known = fillers().things
    carrying = (known.carrying, known.owning, known.changing, known.plenty)
    return any(word in it for it in carrying) or not is_content(word) or bool(read_number([word]))


def _phrase_end(words: list[str], start: int) -> int:
    end = start
    while end < min(len(words), start + _LONGEST):
        if _describes(words, end, opens=end == start):
            end += 1
        elif end > start and words[end] == "of" and _phrase_end(words, end + 1) > end + 1:
            return _phrase_end(words, end + 1)
        else:
            break
    return end


def _describes(words: list[str], at: int, *, opens: bool) -> bool:
    """Whether this word is a part of a thing's name."""
    word, then = words[at], words[at + 1] if at + 1 < len(words) else ""
    determined = at > 0 and words[at - 1] in DETERMINERS
    if word == "can":
        return then == "of" or determined or not (opens or then in ("be", "go", "we", "do"))
    if opens and then == "with" and not determined:  # "stick with the spoon"
        return False
    if (
        _is_carrier(word)
        or word in fillers().things.verbs
        or word in fillers().guess.talk - {"case"}
    ):
        return False
    entry = lookup(word)
    if entry is None or entry.verb_share < 0.7 or determined:
        return True
    return word.endswith(("ing", "ed")) and bool(then) and not _is_carrier(then)


def _paired(clause: _Clause) -> list[Item]:
    """Two that are said to be one: "the round one is a tin", "a mug instead of the tin"."""
    if len(clause.items) != 2 or not all(it.amount for it in clause.items):
        return clause.items
    (first, second), (before, between, _) = clause.items, clause.links
    known = fillers().things
    replaces = between & known.in_place_of
    if before & (known.changing | known.in_place_of) or (between & known.same and not replaces):
        return [second._replace(stands_for=first.words)]
    return [first._replace(stands_for=second.words)] if replaces else clause.items
