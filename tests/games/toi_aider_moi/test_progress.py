"""When a card goes wrong, and getting better."""

import pytest

from tests.games.toi_aider_moi.block_table import BlockTable, veterans
from tests.lobby.evenings import Evening
from voice.protocol.setup import Setup

BATI = "ooga booga bati"


def playing(host, card=None, **record):
    table = BlockTable(host, intro=True, teach=False, card=card, record=veterans(**record))
    table.say("ooga booga")
    return table


def mixed_up(table, one, other):
    return f"I think you mixed up {table.sounds(one)} and {table.sounds(other)}."


@pytest.mark.parametrize("host", ["architect", "referee"])
def test_after_a_fall_it_says_where_building_starts_again(host):
    table = playing(host, card=2)
    table.say("next")
    assert "start again from the first" in table.tell("it fell over")
    if host == "architect":
        assert table.said[-1] == table.sounds("square flat")


@pytest.mark.parametrize(
    ("card", "report", "meant", "taken"),
    [
        (2, "our round block is lying flat", "stand", "flat"),
        (2, "the long one isn't standing up", "stand", "flat"),
        (2, "we put the square on top", "round", "square"),
        (1, "our round one is at the bottom", "long", "round"),
        (5, "the square is on top of the round one", "below", "above"),
    ],
)
def test_builders_say_what_differs_and_hear_which_sound_it_was(card, report, meant, taken):
    table = playing("architect", card)
    assert "on the table" in table.tell("next", "next", "next", "a tower")
    assert "different in yours" in table.tell("no")
    said = table.say(report)
    assert (said[0], said[-1]) == (mixed_up(table, meant, taken), "Shall we practise that sound?")


def test_a_wrong_check_gives_the_sound_away_and_the_drill_is_on_it():
    table = playing("architect", card=2)
    table.tell("next", "long block lying flat?", "next", "next", "a tower")
    assert mixed_up(table, "stand", "flat") in table.say("no")
    asked = [table.say(words)[-1] for words in ("yes", "stand up", "it means flat")]
    assert asked == table.sounds("stand flat stand").split()
    assert table.tell("standing").endswith("Another card? Say yes, no, or new sounds.")
    assert any(line.startswith("All 3 right") for line in table.said)


def test_builders_who_cannot_tell_are_offered_a_quiz_and_silence_moves_on():
    table = playing("architect", card=2)
    assert "Square block, lying flat, on the table." in table.wait(300)
    assert "quiz" in table.tell("I don't know")
    assert playing("architect").wait(330)[-1].startswith("Another card?")


@pytest.mark.parametrize(
    ("grunts", "meant", "taken"),
    [
        ("square flat long flat above round stand above", "stand", "flat"),
        ("round flat long stand above", "square", "round"),
        ("square flat long flat below", "above", "below"),
    ],
)
def test_the_builder_names_the_architects_slip(grunts, meant, taken):
    table = playing("builder", card=2)
    table.grunt(grunts)
    said = table.say(BATI)
    assert "Square block, lying flat, on the table." in said
    assert mixed_up(table, meant, taken) in said


def test_the_referee_tells_the_card_and_asks_for_the_sound():
    table = playing("referee", card=2)
    assert "Square block, lying flat" in table.tell(BATI, "no")
    assert f"was {table.sounds('turn')}. It means turn." in table.tell(table.sounds("turn"))


def test_two_losses_bring_an_offer_of_help():
    table = playing("architect")
    assert "help" not in table.tell("we give up", "no")
    assert "help with the next one" in table.tell("yes", "ooga booga", "we give up", "no")
    assert "That's the" in table.tell("yes", "ooga booga") and table.seconds_left is None
    assert "time" not in table.tell("next", "next", "next", "a tower", "yes")
    assert "That's the" not in table.tell("yes", "ooga booga") and table.seconds_left == 300


def test_a_run_of_wins_brings_an_offer_of_the_next_level():
    table = playing("referee")
    assert "next level" not in table.tell(BATI, "yes")
    assert "ready for advanced" in table.tell("yes", "ooga booga", BATI, "yes")
    assert "next level" not in table.tell("yes", "ooga booga", "we give up", "no")


@pytest.mark.parametrize("parting", ["no", "goodnight"])
def test_a_card_won_after_two_losses_is_a_win_of_the_evening(parting):
    evening = Evening(first=Setup("toi-aider-moi", "clock", "referee"))
    evening.tell("skip", "ooga booga", "we give up", "no", "yes", "ooga booga", "we give up")
    assert "Another card?" in evening.tell("no", "no", "yes", "ooga booga", BATI, "yes")
    evening.tell(parting)
    assert (evening.memory.score.won, evening.memory.score.lost) == (1, 0)
    assert not any("No wins" in line for line in evening.said)


def test_the_best_time_is_kept_and_stops_at_the_call():
    table = playing("referee")
    table.wait(90), table.say(BATI), table.wait(30)
    assert "1 minute and 30 seconds: your time to beat on easy" in table.tell("yes")
    times = {100: "Your best is 1 minute and 30", 90: "equals your best", 61: "best time on easy"}
    for seconds, news in times.items():
        table = playing("referee", best_s=table.record["best_s"])
        table.wait(seconds)
        assert news in table.tell(BATI, "yes")
    assert table.tell("what's our best time") == "Your best time on easy is 1 minute and 1 second."


@pytest.mark.parametrize("host", ["architect", "builder", "referee"])
def test_a_sound_that_was_only_asked_about_is_not_blamed(host):
    table = playing(host, card=2)
    assert "turn" in table.tell(f"what does {table.sounds('turn')} mean")
    said = " ".join(table.wait(300))
    assert "tricky sound" not in said and "Did a sound get you in a muddle?" in said
