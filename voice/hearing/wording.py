"""The lift of some words: how much likelier they are at this moment of a game than anywhere.

A lift is a logarithm. The sayings give the frame of a sentence, and the moment fills it with the
players' names, the choices on offer and what was just said. The recogniser knows much of that
already, so its readings `gain` only part of a lift.
"""

import math
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from voice.hearing.sayings import EDGE, NAME, NOUN, Floats, sayings
from voice.protocol.expectation import Earlier
from voice.protocol.listen import Listen
from voice.words.dictionary import lookup
from voice.words.fillers import fillers
from voice.words.first_names import first_names
from voice.words.noun_phrases import is_content
from voice.words.tokens import normalise

_END_CHANCE, _UNKNOWN_ZIPF = 0.1, 1.5
_NOUNS = 0.12  # their share of all speech
_A_PLAYER, _WHILE_NAMING = 0.7, 0.21  # the chance that a name is one of those at the table
_ANY_NAME = 0.5  # the lift, as a factor, of a word on no list where a name is due
_FAME = 0.6  # a name that is ten times as often in print is not ten times as common
_ON_OFFER = 0.03  # the chance of a choice, wherever it stands
_AGAIN, _SECOND_THOUGHTS = 0.15, 0.7  # that of a word just heard, and a power that helps its rivals
# Without a cost for each word, any usual sentence would outrun a list of names.
_TRUST, _EACH_WORD = 0.45, -0.9
# The recogniser cannot foresee a name or an answer, and still less a player or a choice on offer.
_OF_ITS_KIND, _OF_THE_MOMENT, _IN_A_LIST = 1.2, 2.5, 2.9


class _Next(NamedTuple):
    chances: Floats  # of each known word
    so_far: Floats  # their running sum
    other: float  # the lift of any other word, as a factor
    noun: float  # the chance of a noun


def usual_chance(word: str) -> float:
    entry = lookup(word)
    return _END_CHANCE if word == EDGE else 10 ** ((entry.zipf if entry else _UNKNOWN_ZIPF) - 9)


class Wording:
    def __init__(self, listen: Listen, earlier: Earlier) -> None:
        table = sayings()
        self._weights = table.weights(listen)
        self._alone = table.counts(self._weights)
        players = _words_of((*listen.players, *listen.teams, *listen.names)) - {"team"}
        offered = _words_of((*listen.choices, *(listen.names if listen.wants == "name" else ())))
        self._naming = listen.free == "name"
        again = _words_of(text for text, _ in earlier.others)
        self._people = dict.fromkeys(first_names(), _OF_ITS_KIND)
        self._people |= dict.fromkeys(players, _OF_THE_MOMENT)
        self._bonuses = dict.fromkeys(filter(is_content, offered), _OF_THE_MOMENT) | self._people
        self._openings = fillers().answer.plain if listen.asks else frozenset()

        # The known words are the table's and this moment's, sorted so that a start is a range.
        strange = sorted((players | offered | again).difference(table.words))
        places = [bisect_left(table.words, word) for word in strange]
        self._words = sorted((*table.words, *strange))
        self._numbers = {word: number for number, word in enumerate(self._words)}
        self._in_table = np.insert(np.arange(len(table.words)), places, -1)
        self._usual = np.insert(table.usual.astype(float), places, [*map(usual_chance, strange)])
        self._usual_so_far = np.append(0, np.cumsum(self._usual))
        self._nouns = self._usual * np.insert(table.noun_shares, places, 0) / _NOUNS

        self._offered = _ON_OFFER * self._spread(offered)
        for text, chance in earlier.others:
            self._offered += _AGAIN * chance**_SECOND_THOUGHTS * self._spread(_words_of([text]))
        # Names that are being said again may have been seated wrongly, so they count only once.
        seated = _WHILE_NAMING * (not again) if self._naming else _A_PLAYER
        commonest = self._spread({name for name, it in first_names().items() if it})
        common = (self._spread({*first_names()}) + commonest) * self._usual**_FAME
        self._names = seated * self._spread(players)
        self._names += (1 - self._names.sum()) * common / common.sum()

    def gain(self, words: Sequence[str]) -> float:
        """Of a whole sentence."""
        gains = (self.of_word(words[:place], it) for place, it in enumerate(words))
        return sum(gains) + _TRUST * self._lift(words, EDGE) - _EACH_WORD

    def of_word(self, before: Sequence[str], word: str) -> float:
        return _TRUST * self._lift(before, word) + _EACH_WORD + self._bonus(before, word)

    def of_start(self, before: Sequence[str], start: str) -> float:
        """Of a word that may not be finished."""
        gain = self.of_word(before, start)
        low, high = (bisect_left(self._words, it) for it in (start, f"{start}~"))
        if low < high and not _repeats(before, start):
            ours, usual = self._following(before).so_far, self._usual_so_far
            lift = math.log((ours[high] - ours[low]) / (usual[high] - usual[low]) + 1e-9)
            gain = max(gain, _TRUST * lift + _EACH_WORD / 2)
        return gain - _EACH_WORD

    def ends(self, words: Sequence[str]) -> float:
        """The chance that nothing follows."""
        return math.exp(self._lift(words, EDGE)) * _END_CHANCE

    def _bonus(self, before: Sequence[str], word: str) -> float:
        if word in before:
            return 0
        if not before and word in self._openings:
            return _OF_ITS_KIND
        # Any word may pass for one name, but talk seldom passes for a list of them.
        if self._naming and word in self._people and any(it in self._people for it in before):
            return _IN_A_LIST
        return self._bonuses.get(word.removesuffix("'s"), 0)

    def _lift(self, before: Sequence[str], word: str) -> float:
        following = self._following(before)
        if word not in self._numbers and word.removesuffix("'s") in self._people:
            word = word.removesuffix("'s")
        if (number := self._numbers.get(word)) is not None:
            lift = math.log(following.chances[number] / self._usual[number])
        else:
            share = entry.noun_share if (entry := lookup(word)) else 0
            lift = math.log(following.other + following.noun * share / _NOUNS)
        return min(lift, 0) if _repeats(before, word) else lift

    def _following(self, before: Sequence[str]) -> _Next:
        return _after(self, *map(self._kind_of, (EDGE, EDGE, *before)[-2:]))

    def _kind_of(self, word: str) -> int:
        """Its number in the table, where a name is any name, and an unknown word any noun."""
        word = NAME if word.removesuffix("'s") in self._people else word
        number = self._in_table[self._numbers[word]] if word in self._numbers else -1
        return int(number if number >= 0 else self._in_table[self._numbers[NOUN]])

    def _after(self, first: int, second: int) -> _Next:
        counted = sayings().after(first, second, self._weights, self._alone)
        chances = np.where(self._in_table >= 0, counted[self._in_table], 0)
        kinds = [self._numbers[NAME], self._numbers[NOUN]]
        (name, noun), chances[kinds] = chances[kinds], 0
        other = counted[-1] + name * _ANY_NAME
        chances += other * self._usual + name * self._names + noun * self._nouns + self._offered
        return _Next(chances, np.append(0, np.cumsum(chances)), other, noun)

    def _spread(self, words: set[str]) -> Floats:
        shares = np.zeros(len(self._words))
        shares[[self._numbers[it] for it in words if it in self._numbers]] = 1 / (len(words) or 1)
        return shares


_wording, _after = lru_cache(maxsize=2)(Wording), lru_cache(maxsize=64)(Wording._after)


def wording(listen: Listen) -> Wording:
    """A guess that is said again is weighed as a whole, by the prior."""
    return _wording(listen, Earlier() if listen.free == "guess" else listen.expected.earlier)


def _repeats(before: Sequence[str], word: str) -> bool:
    """A recogniser that has said "ha ha" is sure of a third, and must not be urged on."""
    return word in before[-2:] or (bool(before) and (before[-1], word) in pairwise(before))


def _words_of(texts: Iterable[str]) -> set[str]:
    return {word for text in texts for word in normalise(text).split()}
