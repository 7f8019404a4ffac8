"""Checks French Toast's cards for consistency, and exits with 1 if it finds a fault."""

import argparse
import operator
import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from voice.games.french_toast.box import deck, hint_definitions, hints
from voice.games.french_toast.rules.cards import DECK_NAMES, Card

SCALE = range(1, 7)
MOST_ON_ONE_RATING = 0.9
MOST_CORRELATION = 0.85
# The sum of the differences over all hints, below which hints cannot tell two cards apart.
LEAST_DISTANCE = 6
NEIGHBOURS = 6
OUTLIER_GAP = 3
LISTED = 30

# Whatever meets the condition on the left must meet the one on the right.
IMPLICATIONS = (
    "heavy>=6 -> big>=3",
    "big<=1 -> heavy<=2",
    "hot>=5 -> cold<=3",
    "cold>=5 -> hot<=2",
    "metal>=5 -> soft<=3",
    "metal>=5 -> alive<=1",
    "metal>=5 -> natural<=3",
    "metal>=6 -> wooden<=4",
    "wooden>=5 -> soft<=2",
    "alive>=6 -> natural>=4",
    "alive>=6 -> electric<=1",
    "furry>=5 -> soft>=3",
    "fragile>=6 -> strong<=3",
    "strong>=6 -> fragile<=2",
    "tasty>=5 -> metal<=1",
    "tasty>=5 -> dangerous<=3",
    "tasty>=5 -> wearable<=1",
    "wearable>=5 -> heavy<=3",
    "wearable>=5 -> alive<=1",
    "dirty>=6 -> beautiful<=3",
    "beautiful>=6 -> dirty<=4",
)
_COMPARE = {">=": operator.ge, "<=": operator.le}


def poor_spread(cards: Sequence[Card]) -> Iterator[str]:
    for hint in hints():
        counts = Counter(card.ratings[hint] for card in cards)
        if unused := [rating for rating in SCALE if not counts[rating]]:
            yield f"{hint}: no card is rated {unused}"
        if max(counts.values()) > MOST_ON_ONE_RATING * len(cards):
            yield f"{hint}: nearly every card has the same rating"


def twin_hints(cards: Sequence[Card]) -> Iterator[str]:
    for r, first, second in _correlations(cards):
        if abs(r) > MOST_CORRELATION:
            yield f"{first} and {second} tell the same (r = {r:.2f})"


def moved_anchors(cards: Sequence[Card]) -> Iterator[str]:
    ratings = {card.word: card.ratings for card in cards}
    for hint, definition in hint_definitions().items():
        for words, end in ((definition.least, SCALE[0]), (definition.most, SCALE[-1])):
            for word in words:
                if word not in ratings or ratings[word][hint] != end:
                    yield f"{hint}: its anchor {word} must be a card rated {end}"


def contradictions(cards: Sequence[Card]) -> Iterator[str]:
    for rule in IMPLICATIONS:
        premise, conclusion = rule.split(" -> ")
        for card in cards:
            if _meets(card, premise) and not _meets(card, conclusion):
                yield f"{card.word} breaks {rule}"


def twin_cards(cards: Sequence[Card]) -> Iterator[str]:
    table = _table(cards)
    distances = np.abs(table[:, None] - table).sum(axis=2)
    for i, j in np.argwhere(np.triu(distances < LEAST_DISTANCE, 1)):
        yield f"{cards[i].word} and {cards[j].word} differ by only {distances[i, j]} in all"


def faults(cards: Sequence[Card]) -> list[str]:
    checks = (poor_spread, twin_hints, moved_anchors, contradictions, twin_cards)
    return [fault for check in checks for fault in check(cards)]


def wrong_senses(cards: Sequence[Card], index_noun: str) -> Iterator[str]:
    """`index_noun` is WordNet's file of that name, whose lines end in a word's synset offsets."""
    senses = {line.partition(" ")[0]: line.split() for line in index_noun.splitlines()}
    for card in cards:
        if f"{card.sense:08}" not in senses.get(card.word, ()):
            yield f"{card.word}: {card.sense:08} is not one of its senses in WordNet"


def outliers(cards: Sequence[Card]) -> Iterator[str]:
    """Ratings far from those of all the cards that are most alike on the other hints.

    These are for reading, not faults: a skunk really is smellier than its neighbours.
    """
    table = _table(cards)
    for i, card in enumerate(cards):
        gaps = np.abs(table - table[i])
        distances = gaps.sum(axis=1)
        for column, hint in enumerate(hints()):
            order = np.argsort(distances - gaps[:, column], kind="stable")
            near = order[order != i][:NEIGHBOURS]
            if gaps[near, column].min() >= OUTLIER_GAP:
                others = ", ".join(f"{cards[j].word} {table[j, column]}" for j in near[:3])
                yield f"{card.word}: {hint} {card.ratings[hint]}, but {others}"


def _meets(card: Card, condition: str) -> bool:
    hint, sign, limit = re.split("([<>]=)", condition)
    return bool(_COMPARE[sign](card.ratings[hint], int(limit)))


def _table(cards: Sequence[Card]) -> NDArray[np.int8]:
    return np.array([[card.ratings[hint] for hint in hints()] for card in cards], dtype=np.int8)


def _correlations(cards: Sequence[Card]) -> list[tuple[float, str, str]]:
    """Of every pair of hints, the strongest first. A hint that never varies has none."""
    with np.errstate(invalid="ignore", divide="ignore"):
        matrix = np.nan_to_num(np.atleast_2d(np.corrcoef(_table(cards).T)))
    pairs = [(float(matrix[i, j]), a, b) for (i, a), (j, b) in combinations(enumerate(hints()), 2)]
    return sorted(pairs, key=lambda pair: -abs(pair[0]))


def _print_hint(hint: str, cards: Sequence[Card], ratings: Sequence[int]) -> None:
    counts = Counter(card.ratings[hint] for card in cards)
    print(f"{hint}: {' '.join(str(counts[rating]) for rating in SCALE)} cards from 1 to 6")
    for rating in ratings:
        words = [card.word for card in cards if card.ratings[hint] == rating]
        # An even sample, since the decks are sorted by kind.
        step = 1 if len(ratings) == len(SCALE) else len(words) // LISTED + 1
        print(f"  {rating}: {' '.join(words[::step])}{' ...' if step > 1 else ''}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ends", action="store_true", help="list each hint's top and bottom")
    parser.add_argument("--hint", action="append", choices=hints(), help="list a hint in full")
    parser.add_argument("--outliers", action="store_true", help="list surprising ratings")
    parser.add_argument("--wordnet", type=Path, metavar="DIR", help="check the senses against it")
    options = parser.parse_args()
    cards = [card for name in DECK_NAMES for card in deck(name)]

    found = faults(cards)
    if options.wordnet:
        index = options.wordnet / "index.noun"
        if not index.is_file():
            parser.error(f"{options.wordnet} has no index.noun")
        found += wrong_senses(cards, index.read_text(encoding="utf-8"))
    for hint in hints() if options.ends else ():
        _print_hint(hint, cards, (SCALE[-1], SCALE[0]))
    for hint in options.hint or ():
        _print_hint(hint, cards, SCALE[::-1])
    for line in outliers(cards) if options.outliers else ():
        print(line)

    alike = ", ".join(f"{a} and {b} {r:.2f}" for r, a, b in _correlations(cards)[:3])
    print(f"Most correlated hints: {alike}")
    print(*found, f"{len(cards)} cards, {len(hints())} hints, {len(found)} faults", sep="\n")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
