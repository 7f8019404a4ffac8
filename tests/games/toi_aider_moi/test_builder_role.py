from random import Random

import pytest

from tests.games.toi_aider_moi.block_table import BlockTable
from tests.table import LATE
from voice.games.toi_aider_moi.minds import new_game
from voice.games.toi_aider_moi.rules import intents as cave
from voice.games.toi_aider_moi.rules.timing import PATIENCE_S
from voice.protocol.actions import Prepare
from voice.protocol.common import (
    Sounds,
)
from voice.protocol.events import Started
from voice.protocol.setup import Setup
from voice.words.lines import wordings

LINES = wordings("toi_aider_moi")
LOLLIPOP = ("square flat", "long stand above", "round stand above")


@pytest.fixture
def table():
    return BlockTable("builder", card=2)


def test_it_says_what_it_did(table):
    table.grunt("square")
    assert table.grunt("long stand above") == [
        "Rectangular block.",
        "Standing up, on top of the square block.",
    ]
    assert table.grunt("wrong")[1] == "Me take away rectangular block."
    assert table.grunt("correct")[0] in LINES["pleased"]
    assert table.say("what have you built?")[1:] == ["Square block, lying flat, on the table."]


def test_the_right_construction_wins(table):
    for run in LOLLIPOP:
        table.grunt(run)
    assert table.result is None
    table.say("OOGA, BOOGA, BATI!")
    assert table.result == "won"


def test_a_wrong_one_loses_and_each_difference_is_named(table):
    table.grunt("square flat long flat above")
    assert table.say("ooga booga bati")[1:3] == [
        "I have the rectangular block lying flat. It should be standing up.",
        "The round block is missing.",
    ]
    assert table.result == "lost"


def test_a_plain_word_is_scolded_and_moves_nothing(table):
    assert table.say("put the square down")[0] in LINES["scold"]
    assert table.say("what have you built") == ["Me build nothing yet."]


def test_a_stray_number_does_not_change_the_card(table):
    table.say("seven")
    assert table.say("which card is mine") == ["Architect, your card is number 2."]


def test_its_replies_do_not_depend_on_the_card():
    tables = [BlockTable("builder", card=card) for card in (2, 7)]
    for run in (*LOLLIPOP, "wrong", "turn", "round below"):
        assert tables[0].grunt(run) == tables[1].grunt(run)


def test_ooga_as_a_card_is_no_call():
    tables = (BlockTable("builder", card=2, seed=seed) for seed in range(200))
    table = next(each for each in tables if each.lexicon.get("ooga") == "square block")
    assert table.say("ooga booga")[0] in LINES["go_builder"]
    assert table.say("what have you built") == ["Me build nothing yet."]
    assert table.say("ooga")[0] == "Square block."
    table.say(f"{table.sounds('long stand above round stand above')} ooga booga bati")
    assert table.result == "won"


def test_a_call_after_the_buzzer_does_not_count(table):
    for run in LOLLIPOP:
        table.grunt(run)
    assert table.hear(cave.Bati(when=LATE)) == []
    table.wait(300)
    assert table.result == "lost"


def test_the_architect_may_name_a_card_peek_at_it_or_hear_it():
    table = BlockTable("builder", intro=True)
    table.say("skip")
    assert "from 1 to 10" in table.say("card twelve")[0]
    assert "number 2." in table.say("card two")[0]
    assert table.peeked is None
    table.say("let me peek")
    assert table.peeked == 2
    table.say("hide it")
    assert table.peeked is None
    assert table.say("describe it")[0] == "Square block, lying flat, on the table."
    assert "made a card" in table.say("make one up")[0]


def test_a_card_that_nobody_named_is_described_before_the_clock_starts():
    table = BlockTable("builder")
    before = table.log[: table.log.index(table.logged("round")[0])]
    assert sum("block," in entry.get("text", "") for entry in before) == 3


def test_every_reply_opens_with_a_prepared_line(table):
    game = new_game(Setup("toi-aider-moi", "clock", "builder", intro=False), Random(1))
    prepared = {s for a in game.step(Started()) if isinstance(a, Prepare) for s in a.lines}
    for run in ("above", *LOLLIPOP, "long above", "wrong", "correct", "turn", "stand flat"):
        table.grunt(run)
    table.say("hello")
    replies = {say for say in table.spoken if say.kind == "reply"}
    assert len(replies) >= 5
    assert replies <= prepared


def aloud(table, words):
    sounds = tuple(table.sounds(words).lower().split())
    return table.hear(Sounds(sounds))


def test_an_architect_who_pauses_in_mid_step_is_not_interrupted():
    table = BlockTable("builder", level="advanced", card=13)
    aloud(table, "green square flat")
    for part in ("blue", "long stand"):
        assert aloud(table, part) + table.wait(PATIENCE_S - 0.1) == []
        assert table.cues[-1] == "tap"
    assert aloud(table, "above")[0] == "Blue rectangular block."
    assert table.wait(2 * PATIENCE_S) == []


@pytest.mark.parametrize(("part", "question"), [("blue", "Which block?"), ("blue long", "Where")])
def test_a_step_left_unfinished_is_asked_about(part, question):
    table = BlockTable("builder", level="advanced", card=13)
    aloud(table, "green square flat")
    aloud(table, part)
    assert question in table.wait(PATIENCE_S)[-1]
