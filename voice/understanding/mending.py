"""Corrections in the same breath: "forty second rounds, no, fifty"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from voice.protocol.listen import Listen
from voice.understanding.durations import durations_in
from voice.understanding.keywords import Spotter
from voice.understanding.template_fit import Wording
from voice.words.fillers import fillers, leading
from voice.words.names import is_a_name
from voice.words.noun_phrases import ARTICLES, is_content, is_noun
from voice.words.phrases import phrase_table
from voice.words.tokens import NUMBER_WORDS, Token

_Span = tuple[str, int, int]  # the kind of a value, its start and its end


class Mend(NamedTuple):
    before: Sequence[Token]
    after: Sequence[Token]
    sure: bool  # "no wait" always takes something back, and a plain "no" only between two alike


def mend_in(tokens: Sequence[Token]) -> Mend | None:
    """The last one."""
    known, words = fillers(), [token.word for token in tokens]
    starts = [n for n in range(1, len(words)) if leading(words[n:], known.retractions, known.mends)]
    while starts:
        start = starts.pop()
        end = start + leading(words[start:], known.retractions, known.mends)[0]
        sure = bool(leading(words[start:], known.retractions))
        while (
            starts
            and starts[-1] >= start - 2
            and not any(map(is_content, words[starts[-1] : start]))
        ):
            start = starts.pop()  # "no, sorry, I mean"
            sure |= bool(leading(words[start:], known.retractions))
        plain = tokens[start].after == "space" and words[start - 1] in known.before_a_plain_no
        said = start > 2 or any(is_content(it) or it in ("go", "one") for it in words[:start])
        if said and (sure or (end < len(words) and not plain)):
            return Mend(tokens[:start], tokens[end:], sure)
    return None


def ways_to_mend(mend: Mend, listen: Listen) -> Iterator[Sequence[Token]]:
    """The correction in place of a value of its own kind, or of the last words, or by itself."""
    before, after = mend.before, mend.after
    if not after:
        return
    words = [token.word for token in before]
    if len(after) > 2 and after[0].word == "not" and after[1].word in words:  # "not Ruth, Rose"
        cut = words.index(after[1].word)
        yield [
            *before[:cut],
            replace(after[2], after=before[cut].after),
            *after[3:],
            *before[cut + 1 :],
        ]
    wrong = _values(before, listen)
    remarked: list[Sequence[Token]] = []
    for kind, start, end in _values(after, listen):
        alone = not any(is_content(it.word) for it in (*after[:start], *after[end:]))
        # After a bare answer, a remark may come too: "expert, no, who am I kidding, easy".
        edge = not start or (end == len(after) and after[start - 1].word not in ("not", "too"))
        for _, cut, rest in [it for it in wrong if it[0] == kind][-1:]:
            mended = [*before[:cut], *after[start:end], *before[rest:]]
            if alone:
                yield mended
            elif edge and rest - cut == len(before) and kind not in ("noun", "name"):
                remarked.append(mended)
    # A longer one repeats a word of what it replaces: "swap Ben and Dan, no, Ben and Ana".
    start = len(before) - len(after)
    if start > 0 and any(it.word == before[start + n].word for n, it in enumerate(after)):
        yield [*before[:start], *after]
    yield from (after, *remarked)


def _values(tokens: Sequence[Token], listen: Listen) -> list[_Span]:
    """The more telling kinds come first."""
    words, wording = [token.word for token in tokens], Wording.of(tokens)
    found = [("duration", start, end) for start, end, _ in durations_in(words)]
    found += _runs("number", [it in NUMBER_WORDS or it.isdigit() for it in words])
    people = (*listen.players, *listen.teams)
    found += [("name", n, n + 1) for n, it in enumerate(words) if is_a_name(it, people)]
    spotter, sources = Spotter(wording, listen), wording.sources
    for group in phrase_table().keywords:
        exact = (it for it in spotter.all_of(group) if not it.cost)
        longest = sorted(exact, key=lambda it: (it.end, -it.start))[-1:]
        found += [(group, sources[it.start], sources[it.end - 1] + 1) for it in longest]
    return found + _runs("noun", [it in ARTICLES or is_noun(it) for it in words])


def _runs(kind: str, marked: Sequence[bool]) -> list[_Span]:
    runs = ([*run] for it, run in groupby(range(len(marked)), marked.__getitem__) if it)
    return [(kind, run[0], run[-1] + 1) for run in runs]
