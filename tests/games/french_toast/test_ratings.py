from dataclasses import replace

from scripts.check.ratings import faults, outliers, wrong_senses
from voice.games.french_toast.box import deck, find_card
from voice.games.french_toast.rules.cards import DECK_NAMES

CARDS = [card for name in DECK_NAMES for card in deck(name)]


def rated(card, **ratings):
    return replace(card, ratings={**card.ratings, **ratings})


def decks_with(word, **ratings):
    return [rated(card, **ratings) if card.word == word else card for card in CARDS]


def test_the_shipped_ratings_are_consistent():
    assert faults(CARDS) == []


def test_a_hint_must_use_the_whole_scale():
    found = faults([rated(card, magical=1) for card in CARDS])
    assert "magical: no card is rated [2, 3, 4, 5, 6]" in found
    assert "magical: nearly every card has the same rating" in found


def test_a_hint_may_not_be_the_mere_opposite_of_another():
    found = faults([rated(card, cold=7 - card.ratings["hot"]) for card in CARDS])
    assert "hot and cold tell the same (r = -1.00)" in found


def test_an_anchor_must_stay_at_its_end():
    assert faults(decks_with("skunk", smelly=5)) == [
        "smelly: its anchor skunk must be a card rated 6"
    ]


def test_ratings_may_not_contradict_each_other():
    assert faults(decks_with("coin", heavy=5)) == ["coin breaks big<=1 -> heavy<=2"]


def test_hints_must_tell_any_two_cards_apart():
    toad = replace(rated(find_card("frog"), wet=4), word="toad")
    assert faults([*CARDS, toad]) == ["frog and toad differ by only 2 in all"]


def test_a_rating_unlike_those_of_similar_cards_is_an_outlier():
    found = [line for line in outliers(decks_with("grape", loud=6)) if line.startswith("grape")]
    assert [line.partition(",")[0] for line in found] == ["grape: loud 6"]


def test_a_sense_must_belong_to_its_word():
    index = "frog n 1 0 1 0 01639765\ndog n 1 0 1 0 01639765\n"
    assert list(wrong_senses([find_card("frog"), find_card("dog")], index)) == [
        "dog: 02084071 is not one of its senses in WordNet"
    ]
