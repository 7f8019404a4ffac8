"""What the Alien expects, and what it does when it may have misheard."""

import pytest

from tests.games.french_toast.fakes import FakeAlien, SlowMouth, closest, deal
from voice.hearing.rescoring import rescore
from voice.protocol.common import Guess, Unclear
from voice.understanding.understand import match


def shout(table, **fits):
    readings = [(text.replace("_", " "), fit) for text, fit in fits.items()]
    return table.hear(*match(rescore(readings, table.host.listen), table.host.listen))


def test_the_ear_is_told_what_the_players_know_and_what_to_seek():
    alien = FakeAlien(favourites=("metal",))
    table = deal(alien=alien, words=("rabbit",))
    table.hear(Guess("scissors"), Guess("frog"))
    expected = table.host.listen.expected
    assert alien.foreseen_from[:2] == ("scissors", ["scissors", "frog"])
    assert list(alien.foreseen_from[2]) == list(table.game.progress.track)
    assert expected.likely == (("spoon", 2.0),)
    assert expected.sought[0] == "rabbit" and "bunny" in expected.sought


@pytest.mark.parametrize(
    ("fits", "result"),
    [
        ({"flyers": 0.6, "fires": 0.2, "pliers": 0.05}, "won"),
        ({"is_it_a_flyer": 0.6, "is_it_a_plier": 0.1}, "won"),
        ({"fires": 0.1, "tires": 0.1, "wires": 0.1, "pyres": 0.1, "pliers": 0.02}, "won"),
        ({"fires": 0.97, "pliers": 0.001}, None),
    ],
)
def test_the_secret_wins_on_its_own_evidence(fits, result):
    table = deal()
    shout(table, **fits)
    assert table.result == result


def test_a_command_that_sounds_like_the_secret_does_not_win():
    table = deal(words=("ladder",))
    shout(table, louder=0.9, ladder=0.03)
    assert table.result is None


@pytest.mark.parametrize("fits", [{"frog": 0.5, "fog": 0.4}, {"frog": 0.02, "fog": 0.02}])
def test_what_it_does_in_doubt_is_the_same_whatever_the_secret(fits):
    near, far = deal(words=("flag",)), deal(words=("piano",))
    assert shout(near, **fits, flag=0.0001) == shout(far, **fits, flag=0.0001)
    assert near.cues == far.cues


@pytest.mark.parametrize(
    ("rivals", "told"), [((), False), (("fog",), False), (("wrench",), True), (("",), True)]
)
def test_it_says_what_it_heard_only_if_another_reading_would_get_another_reply(rivals, told):
    said = deal().hear(Guess("french", rivals))
    assert said == ["French Toast", *["Not french."] * told]


@pytest.mark.parametrize("heard", [Guess("french", ("wrench",)), Unclear()])
def test_its_doubt_costs_no_game_time(heard):
    mouth = SlowMouth()
    table = deal(mouth=mouth)
    mouth.finish(table)
    mouth.slow = True
    table.hear(heard)
    if isinstance(heard, Guess):
        mouth.stop()  # the bare reply, which does take time
    table.wait(0)
    before = table.seconds_left
    table.wait(1)
    assert table.seconds_left == before == 30


@pytest.mark.parametrize("mode", ["coop", "turns"])
def test_a_word_said_again_replaces_what_it_was_taken_for(mode):
    table = deal(mode=mode, players=("Ana", "Ben"))
    table.hear(Guess("scissors", ("spoon",)))
    turn = table.game.progress.turn
    table.hear(Guess("spoon"))
    assert (closest(table), table.game.progress.guessed) == ("spoon", ["spoon"])
    assert table.game.progress.turn == turn


@pytest.mark.parametrize(("rivals", "wait_s"), [((), 1), (("spoon",), 10)])
def test_a_sure_guess_or_an_old_one_is_not_replaced(rivals, wait_s):
    table = deal()
    table.hear(Guess("scissors", rivals))
    table.wait(wait_s)
    assert table.hear(Guess("spoon")) == ["scissors"]
