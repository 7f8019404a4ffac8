"""Finds the names in an introduction such as "I'm Ana, and this is Ben"."""

from collections.abc import Sequence

from voice.words.dictionary import lookup
from voice.words.fillers import fillers, leading, trailing
from voice.words.ideas import DETERMINERS, is_adjective, is_content
from voice.words.spelling import singular
from voice.words.tokens import NUMBER_WORDS, Token, clauses, normalise

_LONGEST = 3  # words
_MOST_LETTERS = 30


def names_in(tokens: Sequence[Token], *, spoken: bool) -> list[str]:
    """Capitalised, in order. None if speech holds anything else, as that is only talk."""
    parts = [_strip(part) for clause in clauses(tokens) for part in _between_ands(clause)]
    parts = [part for part in parts if part]
    if spoken and tuple(token.word for token in tokens) in fillers().noise:
        return []
    if not any(token.after == "comma" for part in parts[1:] for token in part):
        parts = [piece for part in parts for piece in _one_by_one(part)]
    cased = any(token.written[0].isupper() for token in tokens)
    names = [p for p in parts if is_name(p) and (not spoken or _sounds_like_one(p, cased))]
    # "I'm Sam and I'm six" still names Sam.
    if spoken and any(
        len(part) > 1 and not _is_spelled(part) for part in parts if part not in names
    ):
        return []
    return list(dict.fromkeys(map(capitalised, names)))


def is_name(tokens: Sequence[Token]) -> bool:
    words = [token.word for token in tokens]
    words = words[1:] if words[:1] == ["the"] else words
    return (
        0 < len(words) <= _LONGEST
        and len("".join(words)) <= _MOST_LETTERS
        and not (words[0].isdigit() or words[0] in NUMBER_WORDS)  # "I'm six"
        and not _is_spelled(tokens)
        and all(is_content(word) or word in fillers().name.familiar for word in words)
    )


def is_personal(name: str) -> bool:
    """Whether it could hardly be a thing."""
    first = normalise(name).split()[0]
    return first != "the" and _is_personal(first)


def are_people(names: Sequence[str]) -> bool:
    return len(names) > 1 and 2 * sum(map(is_personal, names)) >= len(names)


def capitalised(tokens: Sequence[Token]) -> str:
    """Keeps accents, hyphens, and the capitals of "McKay" and "JJ"."""
    name = ""
    for token in tokens:
        word = (
            token.written.lower()
            if token.written.isupper() and len(token.word) > 2
            else token.written
        )
        name += ("-" if token.after == "hyphen" else " ") + word[0].upper() + word[1:]
    return name[1:]


def _is_spelled(tokens: Sequence[Token]) -> bool:
    return len(tokens) > 1 and all(len(token.word) == 1 for token in tokens)


def _between_ands(clause: list[Token]) -> list[list[Token]]:
    parts: list[list[Token]] = [[]]
    for token in clause:
        if token.word == "and":
            parts.append([])
        elif token.word not in fillers().hesitations:
            parts[-1].append(token)
    return parts


def _strip(tokens: list[Token]) -> list[Token]:
    known = fillers()
    while n := leading([t.word for t in tokens], known.name.before, known.openers, known.host):
        tokens = tokens[n[0] :]
    tokens = _without_relation(tokens)
    while n := trailing([t.word for t in tokens], known.name.after, known.closers, known.host):
        tokens = tokens[: -n[0]]
    return tokens


def _without_relation(tokens: list[Token]) -> list[Token]:
    """The name in "my big sister Amy", "Lily's friend Emma" and "the twins Jo and Al"."""
    known = fillers().name
    if tokens and (tokens[0].word in DETERMINERS or tokens[0].word.endswith("'s")):
        for place, token in enumerate(tokens[1:3], 1):
            if token.word in known.relations:
                rest = tokens[place + 1 :]
                return rest[1:] if rest and rest[0].word in ("is", "are", "called") else rest
            if place + 1 == len(tokens) and token.word in known.familiar | known.titles:
                return [token]  # "my mum"
    return tokens


def _is_personal(word: str) -> bool:
    entry = lookup(word)
    known = fillers().name
    return not entry or entry.proper or not entry.defined or word in known.familiar | known.titles


def _one_by_one(tokens: list[Token]) -> list[list[Token]]:
    """Cuts "Ana Ben Chloe", but not "Uncle Bob", "Ben B" or "Red Dragons"."""
    common = [token.word for token in tokens if not _is_personal(token.word)]
    team = len(common) == len(tokens) or any(is_adjective(w) or singular(w) != w for w in common)
    if team or not all(is_name([token]) for token in tokens):
        return [tokens]
    names = [[tokens[0]]]
    for token in tokens[1:]:
        titled = names[-1][-1].word in fillers().name.titles
        if token.after == "hyphen" or len(token.word) == 1 or (titled and not _is_kin(token.word)):
            names[-1].append(token)
        else:
            names.append([token])
    return names


def _is_kin(word: str) -> bool:
    return word in fillers().name.titles or word in fillers().name.familiar


def _sounds_like_one(tokens: Sequence[Token], cased: bool) -> bool:
    """Tells "I'm Hunter" from "I'm hungry": a recogniser gives a name its capital."""
    last = tokens[-1]
    if _is_personal(last.word) or (last.written[0].isupper() and last.after != "stop"):
        return True
    if cased and last.written[0].islower():
        return False
    entry = lookup(last.word)
    acts = bool(entry and entry.verb_share > 0.9)
    return not (is_adjective(last.word) or acts or last.word in fillers().guess.talk)
