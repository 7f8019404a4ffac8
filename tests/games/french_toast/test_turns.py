import pytest

from tests.games.french_toast.fakes import closest, deal, rounds, says


def turns(**options):
    return deal(mode="turns", **{"players": ("Ann", "Bo")} | options)


def up(table):
    return dict(table.panels["French Toast"])["Guessing"]


def test_players_are_called_by_name_with_no_clock():
    table = turns()
    assert table.said[-1].endswith("Ann.")
    assert (rounds(table), table.seconds_left) == ([1], None)
    reply, call = table.say("frog")
    assert reply == "French Toast"
    assert call.endswith("Bo.")
    assert says(table.say("whose turn is it?"), "Bo")


def test_a_closer_guess_earns_another_go():
    table = turns()
    reply, again = table.say("spoon")
    assert (reply, up(table)) == ("spoon", "Ann")
    assert says([again], "Ann")


@pytest.mark.parametrize("line", ["fork", "spoon", "frog", "pass"])
def test_anything_not_closer_ends_the_turn(line):
    table = turns()
    table.say("spoon")
    table.say(line)
    assert up(table) == "Bo"


def test_a_forbidden_guess_costs_no_turn():
    table = turns()
    assert table.say("roses or daisies")
    assert up(table) == "Ann"


def test_a_new_hint_comes_when_play_returns_to_the_alien():
    table = turns()
    table.say("frog")
    assert "Round 2." in table.say("tiger")
    assert (rounds(table), up(table)) == ([1, 2], "Ann")


def test_each_has_one_last_turn_after_the_sixth_hint():
    table = turns()
    for _ in range(10):
        table.say("frog")
    assert (rounds(table), table.said[-1]) == ([1, 2, 3, 4, 5, 6], "Your last turn, Ann.")
    assert table.say("frog")[-1] == "Your last turn, Bo."
    table.say("spoon")
    assert table.result is None
    table.say("frog")
    assert table.result == "lost"


def test_the_secret_wins_for_everyone():
    table = turns()
    table.say("pliers")
    assert table.result == "won"


def test_without_names_the_host_asks_how_many_are_playing():
    table = turns(players=(), intro=True)
    assert says(table.said[-1:], "how many")
    assert says(table.say("ninety"), "from one to 20")
    assert table.say("there are four of us")[-1].endswith("Player 1.")
    for _ in range(3):
        table.say("frog")
    assert (up(table), rounds(table)) == ("Player 4", [1])


def test_without_names_or_questions_there_are_three_seats():
    table = turns(players=())
    for _ in range(3):
        table.say("frog")
    assert (up(table), rounds(table)) == ("Player 1", [1, 2])


def test_a_misheard_guess_gives_the_turn_back_without_a_second_hint():
    table = turns()
    table.say("frog")
    table.say("moon")
    table.say("I said spoon")
    assert (up(table), closest(table)) == ("Bo", "spoon")
    table.say("frog")
    assert (up(table), rounds(table)) == ("Ann", [1, 2])


def test_each_player_gets_one_turn_back_on_trust():
    table = turns()
    table.say("frog")
    table.say("scratch that")
    assert up(table) == "Ann"
    table.say("tiger")
    assert says(table.say("I said pliers"), "that turn is over")
    table.say("scratch that")
    assert (up(table), table.result) == ("Bo", None)


def test_the_very_last_guess_can_be_corrected():
    table = turns(gaps=True)
    for guess in ["frog"] * 11 + ["flyers"]:
        table.say(guess)
    table.wait(2)
    table.say("I said pliers")
    assert table.result == "won"


def test_a_silent_player_is_reminded_once():
    table = turns()
    (reminder,) = table.wait(600)
    assert reminder.startswith("Ann")


def test_one_breath_spends_one_turn():
    table = turns()
    table.say("Frog! Tiger!")
    assert (table.game.progress.guessed, up(table)) == (["frog"], "Bo")


def test_a_closer_guess_leaves_room_for_another_in_the_same_breath():
    table = turns()
    table.say("Spoon! Tiger!")
    assert (table.game.progress.guessed, up(table)) == (["spoon", "tiger"], "Bo")


@pytest.mark.parametrize(
    ("line", "first"), [("Mum, Dad and Lily", "Mum"), ("frog, tiger, spoon", "Player 1")]
)
def test_names_may_be_given_in_place_of_a_number(line, first):
    table = turns(players=(), intro=True)
    table.say(line)
    assert (list(table.game.progress.guessed), up(table)) == ([], first)


@pytest.mark.parametrize("line", ["my turn", "it's Bo's turn"])
def test_a_claim_to_the_turn_is_settled(line):
    table = turns()
    assert says(table.say(line), "Ann") and up(table) == "Ann"
