import numpy as np
import pytest

from tests.host.fakes import ROUND, Parrot, Timeline
from tests.table import Table, spoken
from voice.protocol import actions
from voice.protocol.actions import Cancel, Gap, HoldTimer, Hush, Say, Signal, StartTimer, StopTimer
from voice.protocol.common import (
    Guess,
)
from voice.protocol.events import TimeUp


def test_the_clock_starts_when_the_opening_has_been_said():
    table = Timeline(Parrot(Say("one two three four"), ROUND))
    table.wait(5)
    assert [entry["t"] for entry in table.log if entry["event"] == "round"] == [2.0]
    assert table.seconds_left == pytest.approx(27)


def test_the_timer_warns_and_buzzes_on_time_however_long_the_wait():
    table = Table(Parrot(ROUND))
    table.wait(1000)
    times = {entry.get("text") or entry.get("name"): entry["t"] for entry in table.log}
    assert (times["Ten!"], times["buzzer"], times["Time!"]) == (20, 30, 30)


def test_the_ticks_quicken():
    table = Timeline(Parrot(ROUND))
    table.wait(40)
    early, middle, late = np.histogram(table.mouth.ticks, [10, 15, 20, 25, 30.1])[0][1:]
    assert early < middle < late
    assert max(table.mouth.ticks) < 30


def test_a_guess_begun_before_the_buzzer_counts_and_gets_no_stale_reply():
    game = Parrot(ROUND, remark="So close!")
    table = Timeline(game)
    table.wait(29.8)
    table.host.speech_since_s = 29.8
    table.wait(2)
    assert table.cues == ["buzzer"] and TimeUp() not in game.events
    table.host.hear([spoken(Guess("frog"))], 29.8, 30.3)
    table.host.speech_since_s = None
    assert table.wait(2) == ["Time!"]
    assert game.events[-2:] == [Guess("frog"), TimeUp()] and game.events[-2].when.on_clock
    assert "frog" not in table.said


def test_speech_begun_after_the_buzzer_is_off_the_clock_and_holds_nothing_up():
    game = Parrot(ROUND)
    table = Timeline(game)
    table.wait(29.9)
    table.host.speech_since_s = 30.1
    assert table.wait(1) == ["Time!"]
    table.host.hear([spoken(Guess("frog"))], 30.1, 30.6)
    assert not game.events[-1].when.on_clock


def test_the_buzzer_drops_replies_that_are_still_waiting():
    table = Timeline(Parrot(ROUND))
    table.wait(29.8)
    table.say("cat, dog, horse")
    table.wait(3)
    assert table.said == ["Ten!", "cat", "Time!"]


def test_piled_up_guesses_are_all_judged_in_order_and_the_replies_stay_current():
    game = Parrot(ROUND)
    table = Timeline(game)
    animals = ["cat", "dog", "horse", "cow", "pig", "sheep", "goat", "duck"]
    table.hear(*(Guess(animal) for animal in animals))
    table.wait(2.5)
    assert [event.text for event in game.events[1:]] == animals
    assert table.said == ["cat", "dog", "horse", "cow", "duck"]


def test_a_reply_cuts_in_on_a_remark():
    table = Timeline(Parrot(ROUND, remark="that was a very long remark"))
    table.say("cat")
    table.wait(1)
    assert table.say("dog") == ["dog"]
    assert table.mouth.cut == 1


def test_an_explanation_costs_no_game_time():
    table = Timeline(Parrot(ROUND))
    table.say("help")
    table.wait(4)
    assert table.seconds_left == pytest.approx(29)


def test_a_guess_over_an_explanation_ends_it_and_the_clock_runs_on():
    table = Timeline(Parrot(ROUND))
    table.say("help")
    table.wait(1)
    assert table.say("cat") == ["cat"]
    table.wait(1)
    assert table.seconds_left == pytest.approx(29)


def test_a_held_clock_keeps_its_time():
    table = Table(Parrot(ROUND))
    table.host.stage.take([HoldTimer(True)])
    table.wait(100)
    table.host.stage.take([HoldTimer(False)])
    table.wait(5)
    assert table.seconds_left == pytest.approx(25)


def test_a_stopped_timer_never_buzzes_even_if_it_had_not_started():
    table = Timeline(Parrot(Say("wait for it"), ROUND))
    table.host.stage.take([StopTimer()])
    table.wait(40)
    assert table.cues == [] and table.seconds_left is None


def test_hush_drops_sounds_but_not_what_follows_them():
    table = Timeline(Parrot(Say("a long lesson", "lesson"), Gap(5), Say("more"), Signal("done")))
    table.host.stage.take([Hush()])
    assert table.wait(0.1) == ["done"]


def test_a_signal_waits_for_a_player_in_mid_utterance_and_can_be_withdrawn():
    table = Timeline(Parrot(Signal("first", 1), Signal("second", 1)))
    table.host.speech_since_s = 0.5
    assert table.wait(3) == []
    table.host.stage.take([Cancel("first")])
    table.host.speech_since_s = None
    assert table.wait(3) == ["second"]


def test_a_warning_longer_than_the_round_is_not_given():
    table = Table(Parrot(StartTimer(5, 1, ROUND.warnings)))
    assert table.wait(9) == ["Time!"]


def test_every_kind_of_action_is_an_action():
    classes = {it for it in vars(actions).values() if hasattr(it, "__dataclass_fields__")}
    own = {it for it in classes if it.__module__ == actions.__name__}
    assert own == {*actions.Action.__subclasses__(), *actions.Queued.__subclasses__()}
