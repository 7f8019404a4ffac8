"""Whatever a family builds with: its names, its sets, and what it can hold."""

from itertools import product

import numpy as np
import pytest

from tests.games.toi_aider_moi.block_table import BlockTable, veterans
from voice.games.toi_aider_moi.box import find_card, practice_cards
from voice.games.toi_aider_moi.minds.architect import plan
from voice.games.toi_aider_moi.minds.toys import VECTORS, known_things, size_up
from voice.games.toi_aider_moi.rules.blocks import resting_on
from voice.games.toi_aider_moi.rules.lexicon import LEVELS, SHAPES
from voice.games.toi_aider_moi.rules.record import read_record
from voice.games.toi_aider_moi.rules.toy_box import ToyBox

SQUARE, ROUND, LONG = SHAPES
KITCHEN = {"kit": "kitchen", "things": dict(zip(SHAPES, ("tub", "jar", "ruler"), strict=True))}


def fetching(mode="clock"):
    table = BlockTable("architect", mode, intro=True)
    table.say("yes")
    return table


def names(table):
    return ", ".join(map(read_record(table.record).toys.call, SHAPES))


@pytest.mark.parametrize(
    ("words", "name", "shape", "form"),
    [
        ("empty pickle jar", "pickle jar", ROUND, "tin"),
        ("tin of tuna", "tin", ROUND, "disc"),
        ("pack of cards", "pack of cards", SQUARE, "box"),
        ("box of toothpaste", "toothpaste box", LONG, "bar"),
        ("pile of kapla", "pile of planks", SQUARE, "stack"),
        ("rolling pin", "rolling pin", LONG, "rod"),
        ("good idea", "", None, "odd"),
    ],
)
def test_a_thing_is_pictured_from_its_name(words, name, shape, form):
    toy = size_up(words)
    assert (toy.name, toy.shape, toy.form) == (name, shape, form)


@pytest.mark.parametrize(("words", "form"), [("novel", "tile"), ("clarinet", "rod")])
def test_a_stranger_takes_after_the_things_nearest_in_meaning(words, form):
    assert words not in known_things()
    assert (size_up(words).form, size_up(words).sure) == (form, False)


def test_every_known_thing_has_its_vector():
    with np.load(VECTORS) as stored:
        assert stored["names"].tolist() == list(known_things())


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        (["we have Duplo", "a mug"], "square brick, mug, long brick"),
        (["wooden blocks but no round one", "a cork"], f"{SQUARE}, cork, {LONG}"),
        (["a book, a cereal box and a mug", "the cereal box"], "book, mug, cereal box"),
        (["a book, a cereal box and a mug", "the book"], "cereal box, mug, book"),
        (["a big box, a little box and a cup", "the little box"], "big box, cup, little box"),
        (["a tub and a ruler", "for the round one, Dad's got a lid"], "tub, lid, ruler"),
        (["a tub and a ruler", "we need a wee", "pass me the book", "a can"], "tub, can, ruler"),
        (["Lego", "do we have any round ones?", "a jar I guess"], "square brick, jar, long brick"),
        (["books, jars and forks", "no, stick with the fork"], "book, jar, fork"),
        (["Jenga", "okay", "ready"], f"stack of planks, {ROUND}, plank"),
    ],
)
def test_each_thing_gets_its_part(answers, expected):
    table = fetching()
    assert "I grunt, you build" in table.tell(*answers)
    assert names(table) == expected


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("a tin, a tin and a ruler", "One tin is enough"),
        ("a mug, a jar and a book", "The mug and the jar are both round"),
        ("a tub, a tennis ball and a ruler", "The tennis ball would roll away"),
        ("a tub, a jar and a pencil", "The pencil would roll"),
        ("a tub, a jar and a long kitchen roll", "The kitchen roll would roll"),
        ("toy cars", "Nothing would sit on the car"),
    ],
)
def test_what_will_not_do_gets_a_reason_and_a_stand_in(words, why):
    answer = fetching().tell(words)
    assert why in answer and "fetch a" in answer


def test_only_one_thing_that_carries_nothing_may_be_kept():
    table = fetching()
    assert "keep it" in table.tell("a tub, an apple and a banana")
    answer = table.tell("keep it")
    assert "apple will go on top" in answer and "banana" in answer and "keep it" not in answer


def test_names_hold_in_teams_and_for_the_builder():
    table = fetching("teams")
    assert "The other team needs three like those" in table.tell("a tub, a jar and a ruler")
    for host, mode in (("referee", "teams"), ("architect", "teams"), ("builder", "clock")):
        again = BlockTable(host, mode, record=table.record)
        assert again.tell(f"what is {again.sounds('round')}").endswith("means jar.")


@pytest.mark.parametrize("host", ["architect", "builder", "referee"])
@pytest.mark.parametrize(
    "words",
    [
        "the round one is a mug now",
        "we're using a mug instead of the jar",
        "swap the jar for a mug",
        "swap the round one for a mug",
        "call the jar the mug",
        "the mug is the round one",
    ],
)
def test_a_thing_is_renamed_in_mid_card(host, words):
    table = BlockTable(host, record=veterans(**KITCHEN))
    assert table.tell(words).startswith("All right, the round one is the mug.")
    assert (names(table), table.seconds_left) == ("tub, mug, ruler", 300)


@pytest.mark.parametrize(
    "words", ["the long one is a bridge", "our round one is lying flat", "the jar is wrong"]
)
def test_a_report_renames_nothing(words):
    table = BlockTable("architect", record=veterans(**KITCHEN))
    table.say(words)
    assert names(table) == "tub, jar, ruler"


def test_two_things_cannot_share_a_name():
    table = BlockTable("referee", record=veterans(**KITCHEN))
    assert "already have one called tub" in table.tell("the long one is a tub")


def test_a_card_that_a_new_thing_cannot_build_is_taken_back():
    used = tuple(f"card {number}" for number in range(1, 11) if number != 5)
    table = BlockTable("referee", intro=True, used=used, record=veterans())
    assert table.game.snapshot()["cards"] == [5]  # the long one stands
    table.say("the long one is a ruler")
    assert table.game.snapshot()["cards"] != [5]


@pytest.mark.parametrize("level", LEVELS)
def test_cards_ask_only_what_the_things_can_do(level):
    things = dict(zip(SHAPES, ("book", "toilet roll", "banana"), strict=True))
    record = veterans(level, kit="kitchen", things=things)
    table = BlockTable("referee", intro=True, level=level, record=record)
    for _ in range(4):
        table.tell("ooga booga", "ooga booga bati", "yes", "yes")
    toys = read_record(table.record).toys
    cards = [find_card(it["cards"][0], toys).construction for it in table.logged("card")]
    assert len(cards) == 4
    for card in cards:
        assert not any(piece.standing for piece in card.values())
        assert not any(resting_on(card, it) for it in card if it.shape == LONG)


@pytest.mark.parametrize("forms", [*product(("box", "cube"), ("tin", "disc"), ("bar", "tile"))])
def test_the_lesson_is_made_to_fit_the_things(forms):
    toys, actions = ToyBox(forms=dict(zip(SHAPES, forms, strict=True)), makeshift=True), []
    for card in practice_cards():
        actions += card.adds
        built = toys.adapt(card.construction)
        assert toys.holds(built) and len(built) == len(card.construction)
        steps = plan(built, actions, toys.upright)
        assert {it for step in steps for run in step.runs for it in run} <= set(actions)


def test_stand_up_means_on_its_end_for_a_jar_in_every_role():
    record = veterans(**KITCHEN)
    architect = BlockTable("architect", card=7, record=record)
    assert architect.said[-1] == architect.sounds("round stand")
    assert architect.say("is the jar on its end?") == [architect.sounds("correct")]
    assert architect.say("is the jar on its side?")[0] == architect.sounds("wrong")
    builder = BlockTable("builder", card=7, record=record)
    assert builder.grunt("round stand") == ["Jar.", "Standing on its end, on the table."]
    builder.grunt("square flat above"), builder.grunt("long flat turn above")
    builder.say("ooga booga bati")
    assert builder.result == "won"


class TestSets:
    @pytest.mark.parametrize(
        ("answers", "sets"),
        [
            (["we have Duplo and wood"], ["Duplo", "wooden"]),
            (["we've got light blue and dark blue"], ["light blue", "dark blue"]),
            (["big ones and small ones"], ["big", "small"]),
            (["one's ochre and the other's cerise"], ["ochre", "cerise"]),
            (["pink white"], ["pink", "white"]),
            (["yellow", "pink"], ["pink", "yellow"]),
            (["we've only got red ones", "kitchen"], ["red", "kitchen"]),
        ],
    )
    def test_any_two_that_can_be_told_apart(self, answers, sets):
        table = BlockTable("architect", intro=True, level="advanced", record=veterans())
        assert f"For {sets[0]}, say" in table.tell(*answers)
        assert table.record["sets"] == dict(zip(("green", "blue"), sets, strict=True))

    def test_their_red_is_not_the_rulebooks(self):
        record = veterans("expert", sets={"green": "red", "blue": "yellow"})
        table = BlockTable("architect", level="expert", card=1, record=record)
        assert table.say("is that the red rectangle?") == [table.sounds("correct")]
        assert table.say("is that the green rectangle?")[0] == table.sounds("wrong")
        assert table.tell("what's the sound for red") == f"For red, say {table.sounds('green')}."
        assert table.tell(f"what is {table.sounds('red')}").endswith("means green.")

    def test_one_is_renamed_in_mid_card(self):
        table = BlockTable("builder", level="advanced", record=veterans("advanced"))
        assert table.tell("the blue ones are purple").endswith("now called purple.")
        assert table.grunt("blue round flat")[0] == "Purple round block."
