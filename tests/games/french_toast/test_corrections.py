import pytest

from tests.games.french_toast.fakes import SlowMouth, closest, deal, rounds, says
from tests.table import spoken
from voice.protocol.common import (
    Guess,
    Unclear,
)


def in_the_last_round():
    table = deal(gaps=True)
    table.wait(5 * 33 + 29)
    return table


def test_scratch_that_takes_back_one_guess():
    table = deal()
    table.say("spoon")
    table.say("scissors")
    assert says(table.say("scratch that"), "the closest guess is spoon")
    assert says(table.say("scratch that"), "nothing more to take back")
    assert closest(table) == "spoon"


def test_i_said_replaces_the_last_guess():
    table = deal()
    table.say("scissors")
    assert says(table.say("no, I said a spoon"), "the closest guess is spoon")
    assert says(table.say("we give up"), "from French Toast to spoon.")


def test_i_said_after_scratch_that_takes_back_nothing_more():
    table = deal()
    for line in ("spoon", "scissors", "scratch that", "I said frog"):
        table.say(line)
    assert closest(table) == "spoon"


def test_i_said_after_a_huh_keeps_the_guess_before_it():
    table = deal()
    table.say("scissors")
    table.hear(Unclear())
    table.say("I said frog")
    assert closest(table) == "scissors"


def test_a_correction_can_win():
    table = deal()
    table.say("flyers")
    table.say("I said pliers")
    assert table.result == "won"


def test_a_correction_stops_the_clock_but_a_second_one_is_just_a_guess():
    mouth = SlowMouth()
    table = deal(mouth=mouth)
    mouth.finish(table)
    table.say("frog")
    mouth.slow = True
    table.say("I said spoon")
    table.wait(4)
    assert table.seconds_left == 30
    assert table.say("I said wrench") == ["wrench"]
    table.wait(4)
    assert table.seconds_left == 26


def test_a_correction_just_after_the_buzzer_opens_the_next_round():
    table = deal(gaps=True)
    table.say("scissors")
    table.wait(32)
    answer = table.say("I said sisters")
    assert says(answer[:1], "the closest guess is French Toast")
    assert answer[-1].endswith("French Toast.")
    assert rounds(table) == [1, 2]


def test_scratch_that_works_after_the_buzzer():
    table = deal(gaps=True)
    table.say("scissors")
    table.wait(32)
    assert says(table.say("scratch that"), "the closest guess is French Toast")
    table.wait(3)
    assert rounds(table) == [1, 2]


@pytest.mark.parametrize("misheard", [Guess("flyers"), spoken(Guess("cow"), 0.3), Unclear()])
def test_a_mishearing_can_be_mended_after_the_last_buzzer(misheard):
    table = in_the_last_round()
    table.hear(misheard)
    table.wait(3.9)
    table.say("I said pliers")
    assert table.result == "won"


@pytest.mark.parametrize(
    "lines", [["I said pliers"], ["I said log", "I said pliers"], ["scratch that", "I said pliers"]]
)
def test_a_correction_after_the_buzzer_is_no_free_guess(lines):
    table = in_the_last_round()
    table.say("frog")
    table.wait(2)
    for line in lines:
        table.say(line)
    table.wait(3)
    assert table.result == "lost"


def test_an_early_guess_can_be_corrected_or_withdrawn():
    mouth = SlowMouth()
    table = deal(mouth=mouth)
    for line in ("wrench", "I said spoon", "scissors", "scratch that"):
        table.say(line)
    mouth.finish(table)
    assert closest(table) == "spoon"


@pytest.mark.parametrize("talk", ["I said that already", "we said frog", "never mind", "I said no"])
def test_table_talk_takes_nothing_back(talk):
    table = deal()
    for line in ("frog", "scissors", talk):
        table.say(line)
    assert closest(table) == "scissors"


@pytest.mark.parametrize("line", ["she said spoon", "I said spoon, not scissors", "I meant spoon"])
def test_other_ways_to_correct(line):
    table = deal()
    table.say("scissors")
    table.say(line)
    assert closest(table) == "spoon"


@pytest.mark.parametrize(
    ("line", "now"),
    [
        ("I didn't say scissors", "French Toast"),
        ("take that back", "French Toast"),
        ("I didn't say scissors, I said spoon", "spoon"),
    ],
)
def test_other_ways_to_deny_a_guess(line, now):
    table = deal()
    table.say("scissors")
    table.say(line)
    assert closest(table) == now
