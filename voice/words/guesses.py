"""Finds the guesses in what was said, and tells those that the rules or good manners forbid."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from voice.words import noun_phrases
from voice.words.dictionary import lookup
from voice.words.everyday import kind_of
from voice.words.fillers import Words, fillers, leading, trailing
from voice.words.rudeness import is_rude
from voice.words.spelling import normalise
from voice.words.tokens import Token, clauses, tokenise

__all__ = ["bare", "forbidden", "guesses_in", "is_rude", "split_guesses"]

Forbidden = Literal["adjective", "choice", "description"]
_MOST_TALK = 8  # words beside which a bare noun still counts as called out
_DESCRIBED = noun_phrases.DETERMINERS | noun_phrases.INDEFINITES
_SMALL = ("of", "the", "and", "in", "a")
_LONE_ARTICLES = {(article,) for article in noun_phrases.ARTICLES}


def forbidden(text: str) -> Forbidden | None:
    """Why the rules do not take this as a guess, if they do not."""
    words = noun_phrases.without_article(tuple(normalise(text).split()))
    if not words or noun_phrases.is_compound(words):
        return None
    if "or" in words[1:-1] and words not in fillers().guess.single:
        return "choice"
    vague = words[0] in ("thing", "things", "stuff") and words[1:2] in (("that",), ("you",))
    if (
        words[0] in noun_phrases.INDEFINITES
        or words[0] == "any"
        or vague
        or noun_phrases.is_question(words)
    ):
        return "description"
    if (
        len(words) > 1
        and words[-1] in ("thing", "one")
        and noun_phrases.only_adjectives(words[:-1])
    ):
        return "description"
    kind = kind_of(" ".join(words))  # "present" and "remote" are everyday things too
    thing = kind and kind[1] != "a color"
    return "adjective" if noun_phrases.only_adjectives(words) and not thing else None


def bare(text: str) -> str:
    """The idea alone: "um, is it a frog?" gives "frog"."""
    words = tuple(word for word in normalise(text).split() if word not in fillers().hesitations)
    return " ".join(noun_phrases.without_article(_strip(words)[0] or words))


def split_guesses(text: str) -> list[str]:
    """The bare ideas in a line that is meant as guessing, in order and without repeats."""
    return guesses_in(tokenise(text), spoken=False)


@dataclass(frozen=True)
class _Clause:
    guesses: tuple[Words, ...]  # none if it is talk
    carrier: noun_phrases.Carrier
    length: int
    sentence: bool  # stands between two stops


def guesses_in(tokens: Sequence[Token], *, spoken: bool) -> list[str]:
    """Like `split_guesses`. Speech may be talk among the players, so it is read strictly."""
    said = tuple(token.word for token in tokens if token.word not in fillers().hesitations)
    if (said in fillers().noise or said in fillers().guess.asides) and (spoken or len(said) > 1):
        return []
    if lone := _lone_noun(tokens, spoken=spoken):
        return [lone]
    found = _read_clauses(tokens, spoken=spoken)
    talk = sum(clause.length for clause in found if not clause.guesses)
    if spoken and talk:
        found = [clause for clause in found if _stands_out(clause, talk)]
    texts = (
        " ".join(noun_phrases.without_article(idea)) for clause in found for idea in clause.guesses
    )
    return list(dict.fromkeys(texts))


def _lone_noun(tokens: Sequence[Token], *, spoken: bool) -> str | None:
    """A word that would be a filler or talk in company, such as "well", "which" or "time"."""
    if len(tokens) != 1:
        return None
    known, word = fillers().guess, tokens[0].word
    if spoken and word in known.homophones:
        return known.homophones[word]
    entry = lookup(word)
    return word if word in known.nouns or (entry and entry.noun_share >= 0.6) else None


def _stands_out(clause: _Clause, talk: int) -> bool:
    entries = [lookup(idea[-1]) for idea in clause.guesses]
    things = all(entry and entry.concrete and entry.noun_share >= 0.3 for entry in entries)
    called = things and (clause.sentence or clause.carrier == "telling")
    return talk <= 2 * _MOST_TALK and (
        clause.carrier == "asking" or (called and talk <= _MOST_TALK)
    )


def _read_clauses(tokens: Sequence[Token], *, spoken: bool) -> list[_Clause]:
    found: list[_Clause] = []
    parts = _rejoin(clauses(tokens))
    carried: noun_phrases.Carrier = "none"
    for place, part in enumerate(parts):
        said = tuple(token.word for token in part if token.word not in fillers().hesitations)
        words, carrier = _strip(said)
        carrier = carried if carrier == "none" else carrier
        if all(map(noun_phrases.is_interjection, words)) and not noun_phrases.is_compound(words):
            carried = carrier  # "Is it... um... a frog?"
            continue
        carried = "none"
        pieces = noun_phrases.separate(words)
        if _is_written_as_one(part, words):
            pieces = [words]
        elif found and part[0].after == "comma" and words.count("and") == 1:
            pieces = _end_of_list(words)
        if spoken:
            fits = _is_title(part, words) or all(
                noun_phrases.is_spoken_idea(p, carrier) for p in pieces
            )
        else:
            fits = all(map(noun_phrases.is_typed_idea, pieces))
        ends = place + 1 == len(parts) or parts[place + 1][0].after == "stop"
        sentence = ends and part[0].after == "stop"
        found.append(_Clause(tuple(pieces) if fits else (), carrier, len(words), sentence))
    return found


def _is_written_as_one(part: Sequence[Token], words: Words) -> bool:
    hyphened = any(token.after == "hyphen" for token in part)
    return len(set(words)) == len(words) and (
        hyphened or (len(words) < 3 and _is_title(part, words))
    )


def _is_title(part: Sequence[Token], words: Words) -> bool:
    """A recogniser's capitals and hyphens mark "Lord of the Rings" and "jack-in-the-box"."""
    core = noun_phrases.without_article(words)
    later = [token for token in part[1:] if token.word in core[1:] and token.word not in _SMALL]
    marked = all(token.after == "hyphen" or not token.written[0].islower() for token in later)
    named = noun_phrases.is_noun(core[0]) and all(
        noun_phrases.is_content(token.word) for token in later
    )
    return marked and named and 0 < len(later) < 4 and core[0] not in fillers().guess.talk


def _end_of_list(words: Words) -> list[Words]:
    """The "dog and horse" of "cat, dog and horse"."""
    place = words.index("and")
    halves = [words[:place], words[place + 1 :]]
    apart = all(half and noun_phrases.is_noun(half[-1]) for half in halves)
    return halves if apart and not noun_phrases.is_compound(words) else [words]


def _rejoin(parts: list[list[Token]]) -> list[list[Token]]:
    """Undoes the commas of "roses, or daisies" and of "a big, red ball"."""
    joined: list[list[Token]] = []
    for part in parts:
        if joined and part[0].after == "comma":
            before = _strip(tuple(token.word for token in joined[-1]))[0]
            described = before[1:] if before and before[0] in _DESCRIBED else ()
            waiting = bool(before) and (before[-1] == "or" or before in _LONE_ARTICLES)
            if (
                waiting
                or (before and part[0].word == "or")
                or noun_phrases.only_adjectives(described)
            ):
                joined[-1] = joined[-1] + part
                continue
        joined.append(part)
    return joined


def _strip(words: Words) -> tuple[Words, noun_phrases.Carrier]:
    """Takes off fillers and carriers, but not the "great" of "great white shark"."""
    known = fillers()
    carrier: noun_phrases.Carrier = "none"
    while not (noun_phrases.is_compound(words[:2]) and noun_phrases.is_content(words[1])):
        lists = (known.guess.asking, known.guess.telling, known.openers, known.host)
        if not (lengths := leading(words, *lists)) or (
            lengths[0] == 1 and _is_kept(words, carrier)
        ):
            break
        start, words = words[: lengths[0]], words[lengths[0] :]
        if start in known.guess.asking or start in known.host:
            carrier = "asking"
        elif start in known.guess.telling and carrier == "none":
            carrier = "telling"
    while lengths := trailing(words, known.closers, known.guess.after, known.host):
        if words[-lengths[0] :] in known.host:
            carrier = "asking"
        words = words[: -lengths[0]]
    return words, carrier


def _is_kept(words: Words, carrier: noun_phrases.Carrier) -> bool:
    """Whether an opener is part of the phrase: "is it well", "right hand", "no idea"."""
    known = fillers().guess
    if len(words) == 1:
        return carrier != "none" and words[0] in known.nouns
    if words[0] in known.modifiers:
        return noun_phrases.is_content(words[1])
    return (words[0] == "no" and words[1] in known.talk) or words[:2] in known.continuations
