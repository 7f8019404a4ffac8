from random import Random

import pytest

from tests.games.toi_aider_moi.block_table import actions
from voice.games.toi_aider_moi.box import box
from voice.games.toi_aider_moi.minds.builder import BlockBuilder
from voice.games.toi_aider_moi.rules.describe import Describer
from voice.games.toi_aider_moi.rules.lexicon import COLOURS, LEVELS, WRONG, actions_of, colours_in
from voice.games.toi_aider_moi.rules.physics import fault

BRIDGE = "green square stand, blue square stand right, red long above between"


def told(runs, colours=COLOURS):
    builder, deeds = BlockBuilder(colours), []
    for run in runs.split(","):
        deeds = builder.hear(actions(run))
    return builder, [deed.what for deed in deeds]


def built(runs, colours=COLOURS):
    builder, _ = told(runs, colours)
    builder.finish()
    return builder.built


@pytest.mark.parametrize(
    "runs",
    [
        "flat square, above stand round",
        "square, round above stand",
        "square, stand round above square",
        "square, above square round stand",
        "square, round stand square above",
        "square, round, stand, above",
        "square, round above, stand",
        "square, round stand, above square",
        "square, round stand above, square",
        "square, above, round stand",
        "square flat round stand above",
        "square round stand",
        "square, round stand, correct",
        "square, round round stand stand above",
        "round stand, square below",
        "round stand above square",
        "square below round stand",
        "square, square below round stand",
        "square, round above, round stand",
        "square, round stand above turn, turn",
        "square, long above, wrong, round stand above",
        "square, long above wrong round stand above",
        "square, long, wrong, round stand above",
        "square, round stand below, above",
        "square, round stand below, wrong, above",
        "square, round stand above, turn, wrong",
        "square, round stand above, long above, wrong",
        "square, round stand above, round stand above",
        "round, square above, round stand above",
        "long, wrong wrong wrong, square, round stand above",
    ],
)
def test_many_ways_to_stand_a_round_block_on_a_square_one(runs):
    assert Describer(box().block_words, ()).whole(built(runs, ["green"])) == [
        "Square block, lying flat, on the table.",
        "Round block, standing up, on top of that.",
    ]


@pytest.mark.parametrize(
    "runs",
    [
        "square green, round blue right",
        "square, blue round right",
        "square, round right, blue",
        "square, round stand blue right, flat",
        "green, square, blue, round, right",
        "blue round, green square left",
        "green square, right blue round",
        "green square, blue round right square",
        "green square, blue round left, right",
        "green square, blue round above, right",
        "green square, blue round above, blue round right green square",
        "green square left blue round",
        "green square, red, blue round right",
    ],
)
def test_many_ways_to_put_a_blue_block_beside_a_green_one(runs):
    assert built(runs) == built("green square flat, blue round flat right green square")


@pytest.mark.parametrize(
    "runs",
    [
        f"{BRIDGE}, red round below",
        f"{BRIDGE}, red round between",
        f"{BRIDGE}, red round inside red long",
        "green square stand, red round right, blue square stand right, red long above between",
        "green square stand, blue square stand right, red round between, red long between above",
        "blue square stand, green square stand left, red long between, above, red round inside",
        "green square stand, blue square stand right,"
        " red long above green square blue square, red round inside",
    ],
)
def test_many_ways_to_put_a_block_inside_a_bridge(runs):
    assert built(runs) == built(f"{BRIDGE}, red round inside")


def test_beside_a_block_on_one_end_is_the_other_end():
    start = "green long, green square above left"
    assert built(f"{start}, blue square right") == built(f"{start}, blue square above right")


def test_wrong_goes_back_one_step_each_time():
    assert built("square, round above, long above, wrong, wrong") == built("square")
    assert told("wrong")[1] == ["nothing_to_undo"]


@pytest.mark.parametrize(
    ("start", "run", "why"),
    [
        ("green round stand", "green square above", "rolls"),
        ("green square", "green round above below", "muddle"),
        ("green square", "green round left right", "muddle"),
        ("green square", "green round stand flat above", "muddle"),
        ("green square", "green square above green square", "itself"),
        ("green square", "green round inside", "no_bridge"),
        ("green square", "green round between", "which_two"),
        ("green square", "green round above left", "no_end"),
        ("green square", "green round stand", "where"),
        ("green square", "blue stand", "which_block"),
        ("green square", "above", "which_block"),
        ("green square", "green square turn", "turn_unseen"),
        ("green square, blue square stand right", "red long above between", "uneven"),
        ("green square, blue square right", "red round above between", "too_short"),
        ("green square stand turn, green long above", "blue long stand above left", "topples"),
        (BRIDGE, "green long stand inside", "no_room"),
        (BRIDGE, "green square behind", "holds_up"),
    ],
)
def test_an_impossible_or_unfinished_instruction_says_why_and_loses_nothing(start, run, why):
    builder, deeds = told(f"{start}, {run}")
    assert deeds == [why]
    assert builder.built == built(start)
    builder.hear([WRONG])
    assert builder.built == built(start)


@pytest.mark.parametrize("seed", range(40))
def test_whatever_it_hears_the_blocks_stand_and_only_wrong_removes_one(seed):
    rng, known = Random(seed), actions_of(LEVELS[seed % 3])
    builder, words = BlockBuilder(colours_in(known)), Describer(box().block_words, known)
    for _ in range(200):
        run, before = rng.choices(known, k=rng.randint(1, 6)), builder.built
        assert builder.hear(run)
        assert fault(builder.built) is None
        assert len(words.whole(builder.built)) == len(builder.built)
        assert bool(words.differences(before, builder.built)) == (before != builder.built)
        assert WRONG in run or len(builder.built) >= len(before)
