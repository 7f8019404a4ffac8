from itertools import pairwise
from random import Random

import pytest

from voice.errors import UserError
from voice.games.toi_aider_moi.box import box, designed_cards, find_card, practice_cards
from voice.games.toi_aider_moi.rules.blocks import Block, Piece, blocks_in
from voice.games.toi_aider_moi.rules.deck import level_of
from voice.games.toi_aider_moi.rules.describe import Describer
from voice.games.toi_aider_moi.rules.generator import generate
from voice.games.toi_aider_moi.rules.lexicon import LEVELS, actions_of, colours_in
from voice.games.toi_aider_moi.rules.physics import CARD_TILT, fault

SQUARE, ROUND, LONG = blocks_in(["green"])
BLUE_SQUARE, BLUE_ROUND, BLUE_LONG = blocks_in(["blue"])
STANDING = Piece(standing=True)


def test_the_levels_have_10_15_and_19_actions_and_3_6_and_9_blocks():
    assert [len(set(actions_of(level))) for level in LEVELS] == [10, 15, 19]
    assert [len(blocks_in(colours_in(actions_of(level)))) for level in LEVELS] == [3, 6, 9]


def test_there_are_ten_different_cards_a_level_and_each_uses_all_its_blocks():
    cards = designed_cards()
    assert [card.level for card in cards] == [level for level in LEVELS for _ in range(10)]
    assert len({frozenset(card.construction.items()) for card in cards}) == 30
    assert len({card.name for card in cards}) == 30
    for card in cards:
        assert set(card.construction) == set(blocks_in(colours_in(actions_of(card.level))))


def test_every_card_stands_on_a_tilted_table():
    for card in (*designed_cards(), *practice_cards()):
        assert fault(card.construction, CARD_TILT) is None, card.name


def test_practice_brings_in_every_action_once_and_at_most_three_at_a_time():
    for level in LEVELS:
        ladder = [c for c in practice_cards() if LEVELS.index(c.level) <= LEVELS.index(level)]
        assert sorted(action for c in ladder for action in c.adds) == sorted(actions_of(level))
    assert max(len(card.adds) for card in practice_cards()) == 3


@pytest.mark.parametrize(("level", "count"), [("easy", 334), ("advanced", 333), ("expert", 333)])
def test_a_thousand_generated_cards_stand_and_use_all_their_blocks(level, count):
    for seed in range(count):
        card = generate(level, Random(seed))
        assert fault(card, CARD_TILT) is None, seed
        assert set(card) == set(blocks_in(colours_in(actions_of(level)))), seed


def test_the_generator_is_seeded():
    assert generate("expert", Random(3)) == generate("expert", Random(3))
    assert generate("expert", Random(3)) != generate("expert", Random(4))
    assert find_card(2007) == find_card(2007)


@pytest.mark.parametrize("number", [-1, 0, 31, 901, 1000, 4001])
def test_a_number_that_is_no_card_is_refused(number):
    with pytest.raises(UserError, match=f"no card {number}"):
        level_of(number)


@pytest.mark.parametrize(
    ("built", "why"),
    [
        ({ROUND: STANDING, SQUARE: Piece(on=(ROUND,))}, "rolls"),
        (
            {SQUARE: STANDING, ROUND: Piece(column=1), LONG: Piece(on=(SQUARE, ROUND))},
            "uneven",
        ),
        (
            {
                SQUARE: Piece(),
                BLUE_ROUND: Piece(standing=True, column=1),
                ROUND: Piece(column=2),
                LONG: Piece(on=(SQUARE, ROUND)),
            },
            "no_room",
        ),
        (
            {
                SQUARE: Piece(standing=True, turned=True),
                LONG: Piece(on=(SQUARE,)),
                BLUE_LONG: Piece(standing=True, on=(LONG,), end=1),
            },
            "topples",
        ),
        (
            {
                SQUARE: Piece(),
                BLUE_LONG: Piece(column=1),
                BLUE_SQUARE: Piece(standing=True, on=(SQUARE,)),
                ROUND: Piece(column=2),
                BLUE_ROUND: Piece(on=(ROUND,)),
                Block("red", ROUND.shape): Piece(on=(BLUE_ROUND,)),
                LONG: Piece(on=(BLUE_SQUARE, Block("red", ROUND.shape))),
            },
            "topples",  # the bridge does not reach
        ),
    ],
)
def test_what_would_not_stand(built, why):
    assert fault(built) == why


def test_a_counterweight_balances_a_seesaw():
    seesaw = {
        SQUARE: Piece(standing=True, turned=True),
        LONG: Piece(on=(SQUARE,)),
        BLUE_SQUARE: Piece(on=(LONG,), end=1),
    }
    assert fault(seesaw) == "topples"
    assert fault({**seesaw, BLUE_ROUND: Piece(on=(LONG,), end=-1)}) is None


def test_a_tall_thin_tower_stands_only_on_a_level_table():
    red_long = Block("red", LONG.shape)
    tower = {
        LONG: STANDING,
        BLUE_LONG: STANDING._replace(on=(LONG,)),
        red_long: STANDING._replace(on=(BLUE_LONG,)),
    }
    assert (fault(tower), fault(tower, CARD_TILT)) == (None, "topples")


def test_a_card_in_plain_words():
    assert Describer(box().block_words, actions_of("easy")).whole(find_card(2).construction) == [
        "Square block, lying flat, on the table.",
        "Rectangular block, standing up, on top of that.",
        "Round block, standing up, on top of that.",
    ]
    bear_cave = Describer(box().block_words, actions_of("expert")).whole(find_card(21).construction)
    assert "Red round block, lying flat, inside the bridge." in bear_cave


def test_no_two_constructions_have_the_same_description_and_any_difference_is_named():
    words = Describer(box().block_words, actions_of("expert"))
    cards = [generate("expert", Random(seed)) for seed in range(40)]
    cards += [card.construction for card in designed_cards()]
    assert len({tuple(words.whole(card)) for card in cards}) == len(cards)
    for card, other in pairwise(cards):
        assert len(words.whole(card)) == len(card)
        assert words.differences(card, other)
        assert not words.differences(card, card)


def test_towers_in_the_wrong_order_are_named():
    card = {SQUARE: Piece(), ROUND: Piece(column=1)}
    built = {SQUARE: Piece(column=1), ROUND: Piece()}
    assert Describer(box().block_words, ()).differences(built, card) == [
        "I have the round block to the left of the square block."
        " It should be to the right of the square block."
    ]
