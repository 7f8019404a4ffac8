from itertools import permutations

import pytest

from tests.words.test_sameness import pairs
from voice.games.french_toast.box import deck
from voice.words.other_names import is_other_name, other_names


@pytest.mark.parametrize(
    ("guess", "secret"),
    pairs("""
        bunny/rabbit, Bunnies!/rabbit, a bunny rabbit/rabbit, rabbit/bunny, bike/bicycle,
        plane/airplane, plane/aeroplane, doggy/dog, doggies/dogs, lorry/truck, truck/Lorry,
        torch/flashlight, flashlight/torch, biscuit/cookie, chips/fries, granny/nana, T.V./telly,
        kitty kitty cat/cat, tuna fish/tuna, oak/oak tree, paper plane/paper airplane,
        snakey/snake, foxy/fox, sockie/sock, a pair of specs/glasses, jammies/pyjamas,
        T-Rex/tyrannosaurus, Father Christmas/Santa
    """),
)
def test_another_name_for_the_very_thing_wins(guess, secret):
    assert is_other_name(guess, secret)


@pytest.mark.parametrize(
    ("guess", "secret"),
    pairs("""
        toad/frog, poodle/dog, puppy/dog, hare/rabbit, wheel/bicycle, animal/dog, mug/cup,
        alligator/crocodile, tortoise/turtle, rainy/rain, hairy/hair, party/part, cookie/cook,
        grapefruit/grape, apple tree/apple, hot doggy/dog, doggy/hot dog, specs/glass,
        motorbike/bicycle, bicycle/motorcycle, apartment/flat fish, rabbit/rabbit, /rabbit, bunny/
    """),
)
def test_a_neighbour_a_part_or_a_kind_does_not(guess, secret):
    assert not is_other_name(guess, secret)


def test_a_word_that_is_mostly_something_else_wins_one_way_only():
    assert is_other_name("rocket", "arugula")
    assert not is_other_name("arugula", "rocket")


def test_every_name_that_is_listened_for_wins_and_no_card_wins_for_another():
    cards = [card.word for name in ("basic", "advanced") for card in deck(name)]
    assert "bunny" in other_names("rabbit")
    assert all(is_other_name(name, card) for card in cards for name in other_names(card))
    basic = [card.word for card in deck("basic")]
    assert [pair for pair in permutations(basic, 2) if is_other_name(*pair)] == []
