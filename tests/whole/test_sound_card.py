"""Whole games through a sound card, with the host's own sound looped back."""

import signal

import pytest

from tests.whole.live import playing

pytestmark = [pytest.mark.engines, pytest.mark.real_time]
GAME = ("french-toast", "--no-intro", "--seed", "1")


@pytest.fixture(scope="module", autouse=True)
def losers(tmp_path_factory):
    """Six rounds take a minute and a half of waiting, so they pass beside the other games."""
    folder = tmp_path_factory.mktemp("losers")
    with playing(folder, *GAME, "--secret", "elephant", "--round-seconds", "1") as family:
        assert family.wait_for(lambda: family.all("round", "number"))
        family.says("Banana!", "guess")
        yield family


def test_a_family_wins_at_french_toast(tmp_path):
    with playing(tmp_path, *GAME, "--secret", "elephant", "--round-seconds", "120") as family:
        assert family.wait_for(lambda: family.all("round", "number"))
        family.says("Monkey!", "guess", over_the_host=True)
        family.hears("monkey")
        family.card.wait_for_quiet(0.3)
        family.says("Is it an elephant?", "guess", over_the_host=True)
        assert family.program.wait(60) == 0
        assert family.all("end", "result") == ["won"]
        assert set(family.all("heard", "text")) == {"monkey", "elephant"}


def test_the_game_waits_for_an_unplugged_device_and_ctrl_c_stops_it_cleanly(tmp_path):
    with playing(tmp_path, *GAME, "--secret", "elephant", "--round-seconds", "120") as family:
        assert family.wait_for(lambda: family.all("round", "number"))
        family.card.unplug()
        assert family.wait_for(lambda: "device" in family.all("fault", "name"))
        family.card.plug_in()
        family.hears("lost the sound")
        family.program.send_signal(signal.SIGINT)
        assert family.program.wait(30) == 0
        assert family.all("end", "result") == ["quit"]


def test_an_evening_from_greeting_to_goodnight_with_no_key_and_no_network(tmp_path):
    with playing(tmp_path, "--seed", "1", "--no-ticks") as family:

        def orders(words):
            # A request whose first word is drowned has another intent, and the same effect.
            games = len(family.all("game", "game"))
            family.insists(words, lambda: len(family.all("game", "game")) > games)

        def skips(words, to):
            family.insists(words, lambda: family.has_heard(to), over_the_host=True)
            family.hears(to)

        family.hears("Say: French toast")
        family.insists("French toast!", lambda: family.has_heard("Who's playing?"))
        family.hears("Who's playing?")
        family.says("There are four of us.", "lobby_heads")
        family.hears("What shall we play?")
        orders("Let's play French Toast together with the easy words.")
        family.hears("I'm an Alien")
        skips("Skip the rules.", to="Round 1")
        assert family.wait_for(lambda: family.all("round", "number"))
        family.says("Monkey!", "guess")
        family.says("We give up.", "give_up")
        family.hears("The secret word was")
        family.hears("?")  # the offer of another game, in any of its wordings
        orders("Let's play the caveman game with a referee.")
        family.hears("Stone Age")
        skips("Skip the rules.", to="Time to learn caveman")
        skips("Skip the lesson.", to="your card is number")
        family.hears("shouts OOGA BOOGA")
        family.says("OOGA BOOGA", "ooga_booga")
        assert family.wait_for(lambda: len(family.all("round", "number")) == 2)
        family.says("OOGA BOOGA BATI", "bati")
        family.hears("Is the building right?")
        family.says("Yes, it is.", "yes")
        family.hears("Another card?")
        family.says("No, thank you.", "no")
        assert family.wait_for(lambda: len(family.all("end", "result")) == 2)
        family.hears("Which game")
        family.says("Goodnight, everyone.", "goodnight")
        family.wait_for(lambda: family.log[-1]["event"] != "heard")
        if "Yes or no" in family.all("said", "text")[-1]:  # it was not sure of the words
            family.says("Yes, please.", "yes")
        assert family.program.wait(60) == 0
        assert family.all("game", "game") == ["french-toast", "toi-aider-moi"]
        assert family.all("game", "host") == ["alien", "referee"]
        assert family.all("end", "result") == ["lost", "won"]
        assert "skip" in family.all("heard", "intent")


def test_a_family_loses_after_six_rounds_and_the_host_never_answers_itself(losers):
    assert losers.program.wait(180) == 0
    assert losers.all("round", "number") == [1, 2, 3, 4, 5, 6]
    assert losers.all("end", "result") == ["lost"]
    assert set(losers.all("heard", "text")) == {"banana"}
