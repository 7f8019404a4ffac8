import pytest

from tests.games.toi_aider_moi.block_table import BlockTable
from tests.table import spoken
from voice.games.toi_aider_moi.rules import intents as cave
from voice.games.toi_aider_moi.rules.lexicon import LEVELS
from voice.protocol.actions import Learn
from voice.protocol.common import (
    Blurt,
    Sounds,
    Unclear,
)
from voice.protocol.moves import play
from voice.words.lines import wordings

LINES = wordings("toi_aider_moi")


def by_heart(host, **setup):
    """Newcomers who would rather hear the sounds all at once."""
    table = BlockTable(host, intro=True, **setup)
    table.say("no")
    if host != "builder":
        table.say("we have blocks")
    return table


def repeat_all(table):
    for _ in table.lexicon:
        table.say(table.said[-1])


@pytest.mark.parametrize("level", LEVELS)
def test_each_sound_is_taught_repeated_and_learned(level):
    table = by_heart("builder", level=level)
    repeat_all(table)
    assert table.learned == list(table.lexicon)
    assert table.said[-1] == LINES["offer_quiz"][0]
    assert LINES["means turn"][0] in table.said
    assert (LINES["means inside"][0] in table.said) == (level == "expert")


def test_the_rules_are_taught_only_to_a_new_table():
    assert LINES["rules"][0] in by_heart("architect").said
    assert BlockTable("architect", intro=True, teach=False).said[0] == LINES["lesson"][0]
    assert not [say for say in BlockTable("architect").spoken if say.kind == "lesson"]


def test_any_short_attempt_counts_but_talk_and_a_straggler_do_not():
    table = by_heart("builder")
    first, second, third, *rest = table.lexicon
    table.hear(spoken(Blurt("calm"), 0.5))
    assert table.hear(Sounds((first,))) == []
    assert table.say("has anyone seen where my glasses went") == []
    table.hear(Sounds((rest[-1],)))
    table.hear(Unclear())
    assert table.learned == [first, second, third]


def test_words_before_the_sound_has_been_said_are_no_attempt_at_it():
    table = by_heart("builder")
    _, second, *rest = table.lexicon
    play(table.game.moves(), cave.Next())  # its answer is still to be spoken
    assert play(table.game.moves(), Blurt("please")) == []
    assert play(table.game.moves(), Sounds((rest[-1],))) == []
    assert Learn(second) in play(table.game.moves(), Sounds((second,)))


def test_silence_moves_the_lesson_on_and_learns_nothing():
    table = by_heart("builder")
    assert table.wait(60)[-1] == LINES["offer_quiz"][0]
    assert table.learned == []


def test_again_repeats_the_sound():
    table = by_heart("builder")
    assert table.say("again")[-1] == table.sounds("square")


def test_architects_are_quizzed_on_making_the_sounds():
    table = by_heart("builder")
    table.wait(60), table.say("yes")
    for _ in range(5):
        question = table.said[-1]
        sound = next(s for s, action in table.lexicon.items() if question.endswith(f" {action}?"))
        assert table.say(sound)[0] in LINES["quiz_right"]
    assert len(table.learned) == 5
    assert any(text.startswith("All 5 right") for text in table.said)


def test_builders_are_quizzed_on_knowing_them_and_are_told_what_they_missed():
    table = by_heart("architect")
    table.wait(60), table.say("yes")
    for answer in (None, None, "banana", "I don't know"):
        sound = table.said[-1]
        action = table.lexicon[sound.lower()]
        reply = table.say(answer or action)[0]
        assert reply == f"{sound} means {action}." if answer else reply in LINES["quiz_right"]
    assert any("2 out of 5" in text for text in table.wait(9))


def test_in_practice_a_wrong_build_can_be_mended():
    table = BlockTable("builder", practice=True, card=2)
    table.grunt("square flat long stand above")
    assert "The round block is missing." in table.say("ooga booga bati")
    table.wait(1000), table.grunt("round stand above"), table.say("ooga booga bati")
    assert table.result == "won"
