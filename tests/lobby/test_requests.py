"""Requests at any prompt, several at once, and what is asked before it is done."""

from dataclasses import replace

import pytest

from tests.lobby.evenings import TOAST, Evening, playing
from tests.table import spoken
from voice.protocol.common import (
    Ready,
)
from voice.protocol.setup import Setup
from voice.timing import CONFIRM_S

pytestmark = pytest.mark.engines
FOUR = ("Ana", "Ben", "Chloe", "Dan")


def at_ready(*lines):
    evening = Evening(first=replace(TOAST, players=FOUR))
    for line in lines:
        evening.tell(line)
    return evening


def rounds(evening):
    return sum(entry["event"] == "round" for entry in evening.log)


def test_several_requests_in_one_sentence():
    evening = at_ready("ready", "we give up")
    said = evening.speak("rosa is joining and let's play the caveman game with two minute rounds")
    setup = evening.setups[-1]
    assert (setup.game, setup.players[-1], setup.round_seconds) == ("toi-aider-moi", "Rosa", 120)
    assert "2 minutes" in said and "again?" not in said


def test_several_requests_at_the_ready_prompt_deal_once():
    evening = at_ready()
    evening.speak("rosa is joining and make the rounds one minute")
    assert [(len(it.players), it.round_seconds) for it in evening.setups[1:]] == [(5, 60)]


def test_a_length_is_for_the_game_that_is_named():
    evening = at_ready("ready", "we give up")
    assert "Toi Aider Moi now last 4 minutes" in evening.speak(
        "four minute rounds for the caveman game"
    )
    evening.tell("play again")
    assert evening.setups[-1].round_seconds is None


@pytest.mark.parametrize("lines", [(), ("ready",)])
def test_repeating_the_choice_restarts_nothing(lines):
    evening = at_ready(*lines)
    assert "what we're playing" in evening.tell("let's play French Toast")
    assert len(evening.games) == 1


def test_stopping_the_game_leaves_the_evening_going():
    evening = playing()
    assert "What shall we play" in evening.speak("stop the game")
    assert evening.results == ["quit"] and not evening.host.finished


@pytest.mark.parametrize(("answer", "started"), [("yes", 1), ("no", 0), ("pass the salt", 0)])
def test_a_doubtful_ready_starts_the_clock_only_after_a_yes(answer, started):
    evening = at_ready()
    assert evening.hear(spoken(Ready(), 0.4)) == ["Shall we start?"]
    evening.speak(answer)
    assert rounds(evening) == started


@pytest.mark.parametrize(("confidence", "started"), [(0.9, 1), (0.5, 0)])
def test_only_a_sure_guess_starts_the_clock(confidence, started):
    evening = at_ready()
    evening.speak("frog", confidence)
    assert rounds(evening) == started


def test_a_question_lapses():
    evening = playing()
    evening.speak("can we take turns instead")
    evening.wait(CONFIRM_S)
    evening.speak("yes")
    assert len(evening.games) == 1


@pytest.mark.parametrize("say", [Evening.tell, Evening.speak])
@pytest.mark.parametrize("text", ["no clue", "no idea", "no one told me", "no, he's upstairs"])
def test_only_a_real_no_deletes_a_saved_game(say, text):
    evening = Evening(playing().memory, first=TOAST)
    say(evening, text)
    assert evening.memory.saved


def test_a_doubtful_no_is_checked_before_the_save_is_left():
    evening = Evening(playing().memory)
    assert evening.speak("no", confidence=0.4) == "" and evening.log[-1]["name"] == "huh"
    assert "leave the saved game" in evening.speak("no", confidence=0.4)
    assert "Who's playing?" in evening.speak("yes")


def test_a_pause_outlasts_a_question_but_not_the_game():
    evening = playing()
    evening.tell("pause")
    assert "hint" in evening.speak("what are the hints").lower()
    assert evening.speak(evening.secret) == "" and evening.host.stage.paused
    assert "secret word was" in evening.speak("we give up")
    assert not evening.host.stage.paused


def test_teams_keep_their_chosen_names_in_the_next_game():
    evening = at_ready(
        "in teams", "call Ben's team the Badgers", "let's play the caveman game in teams"
    )
    assert [team.name for team in evening.setups[-1].teams] == ["Mammoths", "Badgers"]


def test_teams_may_change_during_the_caveman_lesson():
    evening = at_ready("let's play the caveman game in teams", "swap Ana and Dan")
    assert "Dan and Chloe" in evening.said[-1] and "next game" not in evening.said[-1]


@pytest.mark.parametrize("team", ["Team Red", "Team Blue"])
def test_either_team_may_start(team):
    evening = at_ready("in teams", f"{team} goes first", "ready")
    evening.tell(evening.secret)
    assert [entry["winners"] for entry in evening.log if entry["event"] == "end"][-1] == [team]


def test_the_order_of_turns_can_be_chosen():
    evening = at_ready("in turns", "Chloe goes first")
    assert evening.setups[-1].players == ("Chloe", "Dan", "Ana", "Ben")


def test_the_architect_can_be_chosen():
    evening = Evening(first=Setup("toi-aider-moi", "clock", "referee", players=FOUR))
    evening.tell("skip", "let Dan be the architect")
    assert "Dan" in evening.tell("who's the architect")


def test_a_remark_on_the_level_is_only_an_offer():
    evening = at_ready("ready", "we give up")
    assert "hard words?" in evening.speak("that was too easy")
    evening.speak("yes")
    assert evening.setups[-1].deck == "advanced"


@pytest.mark.parametrize("text", ["twa ay day mwa", "trois a day moi", "twah eday mwah"])
def test_the_french_name_as_the_french_say_it(text):
    evening = at_ready()
    evening.speak(f"let's play {text}")
    assert evening.games[-1][0] == "toi-aider-moi"


def test_a_noun_starts_no_clock_for_a_table_that_has_asked_for_time():
    evening = at_ready("not yet")
    evening.speak("biscuits")
    assert rounds(evening) == 0
    evening.speak("toastmaster is it a frog")
    assert rounds(evening) == 1
