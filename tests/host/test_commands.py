import pytest

from tests.host.fakes import ROUND, Parrot, Timeline
from tests.table import Table
from voice.games.french_toast.box import find_card
from voice.hearing.transcript import Transcript
from voice.protocol.actions import Adjust, Say, StartTimer
from voice.protocol.common import (
    Goodnight,
    Guess,
    Unclear,
)
from voice.protocol.events import Alternative
from voice.understanding.understand import match
from voice.words.lines import wordings
from voice.words.spelling import normalise, singular


@pytest.fixture
def table():
    return Table(Parrot(Say("Here is a hint."), ROUND))


def aloud(text, table):
    return match(Transcript((Alternative(text, 0.9),)), table.host.listen)


def test_repeat_says_the_last_thing_again(table):
    assert table.say("say that again") == ["Here is a hint."]
    table.say("frog")
    table.say("how long")
    assert table.say("repeat") == ["frog"]


def test_repeat_in_mid_lesson_goes_back_a_line_and_then_carries_on():
    table = Timeline(Parrot(*(Say(text, "lesson") for text in "abcd")))
    table.wait(1.2)
    table.say("repeat")
    table.wait(3)
    assert table.said == list("abcbcd")


@pytest.mark.parametrize(
    ("seconds", "words"),
    [(1, "1 second left."), (60, "1 minute left."), (125, "2 minutes and 5 seconds left.")],
)
def test_how_long_tells_the_time_left(seconds, words):
    assert Table(Parrot(StartTimer(seconds, 1))).say("how long?") == [words]


def test_what_did_you_hear_repeats_the_guess_but_no_rude_word(table):
    table.say("frog")
    assert table.say("what did you hear?") == ["I heard: frog."]
    table.hear(Guess("shit"))
    assert "shit" not in table.say("what did you hear?")[0]


def test_a_pause_stops_the_clock_and_the_guesses(table):
    table.say("pause")
    assert table.wait(500) == table.say("frog") == []
    assert all("carry on" in table.say(call)[0] for call in ("help", "hello?", "are you there?"))
    table.say("carry on")
    table.wait(5)
    assert table.seconds_left == pytest.approx(25)
    assert table.say("frog") == ["frog"]


def test_a_line_that_a_pause_cut_off_is_said_again():
    table = Timeline(Parrot(Say("a very important hint")))
    table.say("pause")
    table.wait(9)
    table.say("resume")
    table.wait(9)
    assert table.said[-1] == "a very important hint"


def test_stop_only_pauses(table):
    table.say("stop")
    assert table.host.stage.paused and table.result is None


def test_a_typed_quit_ends_at_once(table):
    table.say("quit")
    assert table.result == "quit" and table.host.finished


@pytest.mark.parametrize(("answer", "result"), [("yes", "quit"), ("quit", "quit"), ("no", None)])
def test_a_lone_spoken_quit_is_confirmed(table, answer, result):
    assert "Yes or no" in table.hear(*aloud("Quit!", table))[0]
    assert table.result is None
    table.say(answer)
    assert table.result == result


def test_a_spoken_goodnight_is_confirmed_only_in_mid_game(table):
    goodnight = Goodnight()
    table.host.stage.log("game")
    assert "Yes or no" in table.hear(goodnight)[0]
    table.say("no")
    table.host.stage.log("end", result="won")
    table.hear(goodnight)
    assert table.host.finished


def test_an_unanswered_quit_lapses_and_costs_no_time():
    table = Timeline(Parrot(ROUND))
    table.hear(*aloud("Quit!", table))
    table.wait(9)
    assert table.seconds_left == 30
    table.wait(9)
    assert table.say("frog") == ["frog"]


def test_a_game_may_claim_a_command_word_as_a_guess():
    table = Table(Parrot(ROUND, claimed=["pause"]))
    assert table.say("pause") == ["pause"]
    assert not table.host.stage.paused


def test_loudness_and_pace_change_and_the_end_of_the_range_is_told():
    table = Timeline(Parrot())
    said = [table.say(words)[0] for words in ("louder", "slow down", "louder")]
    assert table.mouth.changes[:2] == [Adjust("volume", 1), Adjust("pace", -1)]
    assert "loudest" in said[2] and "loudest" not in said[0]


def test_after_unclear_speech_it_does_not_claim_to_have_heard_an_older_guess(table):
    table.say("frog")
    table.hear(Unclear())
    assert "frog" not in table.say("what did you hear?")[0]


def test_no_common_line_could_give_a_secret_away():
    words = {
        singular(word)
        for ways in wordings("common").values()
        for word in normalise(" ".join(ways)).split()
    }
    assert [word for word in words if find_card(word)] == []
