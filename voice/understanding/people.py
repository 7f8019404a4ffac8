"""Finds the people and the teams that a sentence names."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from voice.understanding.classifier import Opinion, opinion
from voice.understanding.features import shape
from voice.understanding.parse import Parse
from voice.words.fillers import fillers
from voice.words.names import is_a_name, player_named
from voice.words.noun_phrases import DETERMINERS, LINKS, is_content, is_noun
from voice.words.rudeness import is_rude
from voice.words.spelling import singular
from voice.words.tokens import Token, clauses, normalise, text_of

_PERSONAL = ("NAME", "KIN", "GIVEN")  # shapes
_STAND_INS = ("sam", "anna", "tom", "lucy")
_ONE_PERSON = ("name is", "name's", "i'm", "i am", "call me", "called")
_LONGEST = 3  # words
_MOST_LETTERS = 30
_LEAST_FOR_A_NAME = 0.03  # of the tagger's belief, for a word that is a name in the dictionary too
_BEFORE_A_TOPIC = LINKS | DETERMINERS | {"is", "was", "it's", "to", "than", "not", "about"}
_SITTING_OUT = re.compile(
    r"(isn't|is not|won't|can't|doesn't want to)($| (be )?(play|join))"
    r"|(is |will )?(only |just )?(be )?(watch|sitting (this one )?out|not playing)"
    r"|but (\w+ ){0,2}(calls? (me|her|him)|go(es)? by)"
)


class _Mention(NamedTuple):
    start: int
    end: int


def opinion_of(tokens: Sequence[Token], players: Sequence[str]) -> Opinion:
    """The players go by plain names, so that "Hope, sit down" reads like "Sam, sit down"."""
    known = [normalise(player) for player in players]
    words: list[str] = []
    for token in tokens:
        stem, mark, ending = token.word.partition("'")
        if stem in known and not (words and words[-1] in DETERMINERS):
            stem = _STAND_INS[known.index(stem) % len(_STAND_INS)]
        words.append(stem + mark + ending)
    return opinion(tuple(words))


def is_for_another(tokens: Sequence[Token], players: Sequence[str]) -> bool:
    """Whether somebody is called by name: at the start, at the end or between commas."""
    words = [token.word for token in tokens]
    called = [is_a_name(it, players) or it in fillers().name.endearments for it in words]
    if len(words) < 2:
        return False
    first = called[0] and (words[1] == "can" or "your" in words[1:4] or "you" in words[1:3])
    last = called[-1] and words[-2] not in _BEFORE_A_TOPIC
    apart = any(len(it) == 1 and called[tokens.index(it[0])] for it in clauses(tokens))
    return first or last or apart or words[-2:] in (["you", "two"], ["you", "lot"])


def people_in(
    tokens: Sequence[Token], players: Sequence[str], *, expected: bool
) -> tuple[tuple[str, ...], ...]:
    """Names in groups, as in "Ana and Ben against Chloe". Any that are denied come last.

    Where names are `expected`, a doubtful word is rather taken for one than dropped, and those
    that are denied are left out.
    """
    groups: list[tuple[bool, list[str]]] = []
    end = 0
    for mention in _mentions(tokens, _named(tokens, players, expected), players):
        between = [token.word for token in tokens[end : mention.start]]
        out = expected and bool(_SITTING_OUT.match(text_of(tokens[mention.end :])))
        if not groups or out or between not in ([], ["and"]):
            groups.append((out or between[-1:] in (["not"], ["isn't"]), []))
        name = _written(tokens[mention.start : mention.end])
        if len(name) <= _MOST_LETTERS:
            groups[-1][1].append(player_named(name, players) or name)
        end = mention.end
    denied = {name for out, names in groups if out and expected for name in names[:1]}
    # Two people may share a name, but one that comes twice running is a stammer.
    kept = (
        tuple(name for name, _ in groupby(names) if name not in denied)
        for _, names in sorted(groups, key=lambda it: it[0])
    )
    return tuple(filter(None, kept))


def roll_call(tokens: Sequence[Token], players: Sequence[str]) -> tuple[str, ...]:
    """Usual names with nothing but the usual words between them need no second opinion."""
    named = [is_a_name(token.word, players) and is_content(token.word) for token in tokens]
    around = fillers().name.around
    plain = all(it or token.word in around for token, it in zip(tokens, named, strict=True))
    if not plain or any(token.word == "no" for token in tokens[1:]):
        return ()
    names = (_written(tokens[it.start : it.end]) for it in _mentions(tokens, named, players))
    return tuple(name for name, _ in groupby(player_named(it, players) or it for it in names))


def bare_name(tokens: Sequence[Token], *, spoken: bool) -> tuple[str, ...]:
    """Asked who is playing, a lone "hope" is Hope. A rude name arrives to be refused aloud."""
    text = text_of(tokens)
    known = text in fillers().name.given or (not spoken and is_noun(text))
    lone = len(tokens) == 1 and known and text not in fillers().guess.talk
    return (text.title(),) if lone or (len(tokens) <= _LONGEST + 1 and is_rude(text)) else ()


def introduction(names: tuple[str, ...]) -> list[Parse]:
    return [Parse("name", ", ".join(names), {"names": names})] if names else []


def team_in(tokens: Sequence[Token], teams: Sequence[str]) -> str:
    """The first that is mentioned. "The reds" are Team Red."""
    marks = {singular(word): team for team in teams for word in normalise(team).split()[-1:]}
    said = (singular(token.word.removesuffix("'s")) for token in tokens)
    return next((marks[word] for word in said if word in marks), "")


def new_team_names(tokens: Sequence[Token], players: Sequence[str]) -> tuple[str, ...]:
    chances = opinion_of(tokens, players).tagged("team")
    runs: list[list[Token]] = []
    for place, token in enumerate(tokens):
        if chances[place] > 0.5 and token.word not in ("the", "and", "to"):
            if not place or not runs or runs[-1][-1] is not tokens[place - 1]:
                titled = place > 1 and tokens[place - 1].word == "team"
                owned = tokens[place - 2].word in DETERMINERS or "'" in tokens[place - 2].word
                runs.append([tokens[place - 1]] if titled and not owned else [])
            runs[-1].append(token)
    return tuple(name for name in map(_written, runs) if len(name) <= _MOST_LETTERS)


def _named(tokens: Sequence[Token], players: Sequence[str], expected: bool) -> list[bool]:
    """For each word, whether it is part of a name."""
    chances = opinion_of(tokens, players).tagged("person")
    stems = [token.word.removesuffix("'s") for token in tokens]
    personal = [
        shape(stem) in _PERSONAL or stem in fillers().name.given or is_a_name(stem)
        for stem in stems
    ]
    # In "Ana, Pickle and Ben", the company it keeps makes a name of any word.
    listed = expected and 2 * sum(personal) >= len(stems) - stems.count("and")
    listed &= "and" in stems or any(token.after == "comma" for token in tokens)
    listed &= all(stem == "and" or it or is_content(stem) for stem, it in zip(stems, personal))  # noqa: B905
    named: list[bool] = []
    for place, (token, stem, chance) in enumerate(zip(tokens, stems, chances, strict=True)):
        capital = token.written[0].isupper() and token.after != "stop" and is_content(stem)
        likely = personal[place] or (expected and capital)
        plain = shape(stem) in ("NUMBER", "RELATION") or not (likely or is_content(stem))
        joined = token.after == "hyphen" and any(named[-1:]) and len(stem) > 1
        least = _LEAST_FOR_A_NAME if likely else 0.5
        named.append(joined or (not plain and (listed or chance > least)))
    return named


def _mentions(tokens: Sequence[Token], named: list[bool], players: Sequence[str]) -> list[_Mention]:
    """Parts "Ana Ben Chloe", but not "Uncle Bob", "Ben B" or "Mary Jane, Li Wei and Tom"."""
    known, words = fillers().name, [token.word for token in tokens]
    punctuated = any(
        token.after == "comma" and named[place] and named[place - 1]
        for place, token in enumerate(tokens)
    )
    found: list[_Mention] = []
    for place, token in enumerate(tokens):
        touches = bool(found) and found[-1].end == place and token.after in ("space", "hyphen")
        versus = token.word == "v" and any(named[place + 1 : place + 2])
        initial = len(token.word) == 1 and token.word not in ("a", "i") and not versus
        if initial or versus or not named[place]:
            if touches and initial and not any(len(it) == 1 for it in words[place + 1 : place + 2]):
                found[-1] = _Mention(found[-1].start, place + 1)
            continue
        start = found[-1].start if touches else place
        follows_kin = touches and token.word not in known.familiar
        if follows_kin and start and words[start] in known.familiar and _is_owner(words[start - 1]):
            found[-1] = _Mention(place, place + 1)  # "my mum Sarah"
        elif touches and (
            token.after == "hyphen"
            or (follows_kin and words[place - 1] in known.titles and not _is_paired(words[:place]))
            or (
                (punctuated or _is_one_person(words[:start], place - start, words[place + 1 :]))
                and place - start < _LONGEST
            )
            or " ".join(words[start : place + 1]) in map(normalise, players)
        ):
            found[-1] = _Mention(start, place + 1)
        else:
            found.append(_Mention(place, place + 1))
    # The Lily of "Lily's friend Emma" only says who Emma is, unlike "Emma is Lily's friend".
    return [
        it
        for it in found
        if not (_is_owner(words[it.end - 1]) and _has_kin(words[it.end : it.end + 2]))
        or (it is found[-1] and len(found) > 1 and player_named(words[it.end - 1][:-2], players))
    ]


def _is_one_person(before: Sequence[str], length: int, after: Sequence[str]) -> bool:
    """As the two words after "my name is" are."""
    return length == 1 and not after and " ".join(before[-3:]).endswith(_ONE_PERSON)


def _is_paired(words: Sequence[str]) -> bool:
    """As the last of "Granny, Grandad" is, who is then no "Grandad Imogen"."""
    return len(words) > 1 and fillers().name.grandparents.issuperset(words[-2:])


def _is_owner(word: str) -> bool:
    return word in DETERMINERS or (word.endswith("'s") and is_content(word))


def _has_kin(words: Sequence[str]) -> bool:
    return any(word in fillers().name.relations for word in words)


def _written(tokens: Sequence[Token]) -> str:
    """With a capital. Keeps accents, hyphens, and the capitals of "McKay" and "JJ"."""
    name = ""
    for token in (replace(it, written=it.written.removesuffix("'s")) for it in tokens):
        shouted = token.written.isupper() and len(token.word) > 2
        word = token.written.lower() if shouted else token.written
        name += ("-" if token.after == "hyphen" else " ") + word[0].upper() + word[1:]
    return name[1:]
