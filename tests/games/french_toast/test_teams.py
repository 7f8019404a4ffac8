import pytest

from tests.games.french_toast.fakes import closest, deal, rounds, says, winners
from voice.games.french_toast.rules.intents import Starts
from voice.protocol.setup import Team

TEAMS = (Team("Lions"), Team("Owls"))


def teams(**options):
    """The table, with the team that plays first and the other."""
    table = deal(mode="teams", teams=TEAMS, **options)
    first = guessing(table)
    return table, first, ({"Lions", "Owls"} - {first}).pop()


def guessing(table):
    return dict(table.panels["French Toast"])["Guessing"]


def at_the_steal(**options):
    table, first, _ = teams(**options)
    table.wait(6 * (33 if options.get("gaps") else 30))
    return table, first


def test_either_team_may_play_first():
    assert {teams(seed=seed)[1] for seed in range(8)} == {"Lions", "Owls"}


def test_teams_alternate_each_with_its_own_aliens_voice():
    table, first, second = teams()
    order, voices = [], []
    for _ in range(6):
        order.append(guessing(table))
        assert says(table.said[-7:], order[-1])
        table.say("frog")
        voices.append(table.spoken[-1].voice)
        table.wait(30)
    assert order == [first, second] * 3
    assert voices == [int(name == "Owls") for name in order]


def test_the_team_whose_round_it_is_wins():
    table, _, second = teams()
    table.wait(30)
    assert says(table.say("pliers"), second)
    assert (table.result, winners(table)) == ("won", [second])


def test_the_incoming_alien_may_change_the_closest_guess():
    table, _, _ = teams()
    table.say("spoon")
    assert table.say("fork") == ["same"]
    opening = table.wait(30)
    assert says(opening, "changing the closest guess")
    assert opening[-1].endswith("fork.")
    assert not says(table.wait(30), "changing")
    assert closest(table) == "fork"


def test_a_late_guess_is_not_handed_to_the_other_team():
    table, _, _ = teams(gaps=True)
    table.wait(31)
    table.say("pliers")
    assert says(table.wait(5), "after the buzzer")
    assert table.result is None


@pytest.mark.parametrize("gaps", [True, False])
def test_a_correction_after_the_buzzer_belongs_to_the_team_that_was_misheard(gaps):
    table, first, _ = teams(gaps=gaps)
    table.say("flyers")
    table.wait(31)
    table.say("I said pliers")
    assert winners(table) == [first]


def test_a_team_cannot_take_back_the_other_teams_guess():
    table, _, _ = teams()
    table.say("scissors")
    table.wait(40)
    table.say("I said frog")
    assert closest(table) == "scissors"


def test_each_team_says_ready_for_its_round():
    table, _, second = teams(intro=True)
    table.say("ready")
    assert says(table.wait(30), second)
    assert rounds(table) == [1]
    table.say("ready")
    assert rounds(table) == [1, 2]


def test_players_are_split_when_there_are_no_teams():
    table = deal(mode="teams", players=("Ann", "Bo", "Cy"))
    assert {"Team Red is Ann and Cy.", "Team Blue is Bo."} <= set(table.said)


def test_the_other_team_steals_with_one_confirmed_guess():
    table, first = at_the_steal()
    assert says(table.said[-1:], f"{first}, you can steal")
    assert table.say("pliers") == [f"{first}, is that your final guess? Yes or no?"]
    assert table.result is None
    table.say("yes")
    assert (table.result, winners(table)) == ("won", [first])


def test_the_question_is_the_same_for_a_wrong_guess_and_then_both_lose():
    table, first = at_the_steal()
    assert table.say("frog") == [f"{first}, is that your final guess? Yes or no?"]
    assert says(table.say("yes"), "both teams lose")
    assert (table.result, winners(table)) == ("lost", [])


@pytest.mark.parametrize(
    ("lines", "result"),
    [
        (["frog", "no", "pliers", "yes"], "won"),
        (["frog", "pliers", "pliers"], "won"),
        (["pliers", "no", "yes"], None),
        (["our final answer is pliers"], "won"),
        (["pliers or wrench", "yes"], None),
        (["we pass"], "lost"),
    ],
)
def test_the_final_guess_is_spent_only_on_purpose(lines, result):
    table, _ = at_the_steal()
    for line in lines:
        table.say(line)
    assert table.result == result


@pytest.mark.parametrize(("guess", "result"), [("flyers", "won"), ("frog", "lost")])
def test_a_misheard_final_guess_can_be_mended_but_not_changed(guess, result):
    table, _ = at_the_steal(gaps=True)
    table.say(guess)
    assert says(table.say("yes"), f"I heard {guess}")
    table.say("I said pliers")
    table.wait(3)
    assert table.result == result


def test_a_final_guess_waits_for_a_slow_yes():
    table, _ = at_the_steal()
    table.say("pliers")
    table.wait(15)
    table.say("yes")
    assert table.result == "won"


@pytest.mark.parametrize(("lines", "result"), [(["pliers"], "won"), (["pliers", "no"], "lost")])
def test_silence_spends_a_final_guess_unless_it_was_withdrawn(lines, result):
    table, _ = at_the_steal()
    for line in lines:
        table.say(line)
    table.wait(45)
    assert table.result == result


def test_a_silent_steal_gets_a_reminder_and_then_ends():
    table, _ = at_the_steal()
    assert says(table.wait(20), "final guess")
    table.wait(20)
    assert table.result == "lost"


def test_one_team_cannot_give_up_for_both():
    table, _, _ = teams()
    assert says(table.say("we give up"), "everybody")
    assert table.result is None


def test_the_final_guess_can_be_changed_at_the_question():
    table, first = at_the_steal()
    table.say("frog")
    assert table.say("change it to pliers") == [f"{first}, is that your final guess? Yes or no?"]
    table.say("yes")
    assert (table.result, winners(table)) == ("won", [first])


def test_a_team_that_takes_the_start_gets_its_first_hint_from_its_own_alien():
    table, _, second = teams(intro=True, teach=False)
    before = table.spoken[-1].voice
    table.hear(Starts(team=second))
    hint = table.say("ready")
    assert {say.voice for say in table.spoken[-len(hint) :]} == {1 - before}


def test_the_ear_is_keen_for_a_request_until_the_round_starts():
    table = deal(mode="teams", teams=TEAMS, intro=True)
    assert table.host.listen.keen
    table.say("ready")
    assert not table.host.listen.keen
