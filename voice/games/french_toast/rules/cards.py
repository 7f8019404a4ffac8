"""French Toast's cards, and all else that its rules are handed, so that they read no file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from voice.words.lines import Wordings

DECK_NAMES = ("basic", "advanced")
THEMES = ("animals", "food", "house", "clothes", "toys", "vehicles", "nature", "stories")
SELECTIONS = ("young", *THEMES)  # of the basic cards


@dataclass(frozen=True)
class Card:
    word: str
    sense: int  # The synset's offset in WordNet 3.0's data.noun.
    gloss: str
    ratings: Mapping[str, int] = field(hash=False)  # From 1 (not at all) to 6 (very).


class Box(NamedTuple):
    cards: Mapping[str, Card]  # of both decks, by word
    basic: tuple[str, ...]
    hints: Mapping[str, str]  # what each means
    lines: Wordings
    stand_ins: Wordings  # for a word of those lines that is the secret

    def find_card(self, word: str) -> Card | None:
        """The card with this very word, in any letter case."""
        return self.cards.get(word.strip().lower())
