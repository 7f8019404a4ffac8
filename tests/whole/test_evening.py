"""A whole evening through a sound card. It is the longest test, so it has a file to itself."""

import pytest

from tests.whole.live import playing

pytestmark = [pytest.mark.engines, pytest.mark.real_time]


def test_an_evening_from_greeting_to_goodnight_with_no_key_and_no_network(tmp_path):
    with playing(tmp_path, "--seed", "1", "--no-ticks", repeats=2) as family:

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
        family.hears("Guess my secret word")
        skips("Skip the rules.", to="Round 1")
        assert family.wait_for(lambda: family.all("round", "number"))
        family.says("Monkey!", "guess")
        family.says("We give up.", "give_up")
        family.hears("The secret word was")
        family.hears("?")  # the offer of another game, in any of its wordings
        orders("Let's play the caveman game with a referee.")
        family.hears("Stone Age")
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
