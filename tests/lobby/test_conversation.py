from dataclasses import replace

import pytest

from tests.games.french_toast.fakes import SlowMouth
from tests.lobby.evenings import RETURNING, TOAST, Evening, playing
from voice.games.registry import GAMES
from voice.hearing.transcript import Transcript
from voice.protocol.common import Unclear
from voice.protocol.events import Alternative
from voice.protocol.setup import Team
from voice.timing import DOZE_S, PROMPT_S
from voice.understanding.understand import match
from voice.words.lines import wordings
from voice.words.phrases import phrase_table

FOUR = "Ana, Ben, Chloe and Dan"


def seated(names=FOUR, memory=RETURNING):
    evening = Evening(memory)
    evening.tell("French toast", names, "that's everyone")
    return evening


def after_a_game():
    evening = seated()
    evening.tell("French toast", "together", "easy")
    evening.win()
    return evening


def test_from_the_greeting_to_goodnight():
    evening = Evening()
    assert "Say: French toast" in evening.said[-1]
    assert "Who's playing" in evening.speak("French toast!")
    assert FOUR in evening.speak(f"{FOUR}.")
    assert "What shall we play" in evening.speak("No.")
    assert "teams" in evening.speak("French toast.")
    assert "Team Red: Ana and Chloe" in evening.speak("In teams.")
    assert evening.games == [("french-toast", "teams", "alien")]
    evening.win()
    assert "1 game to Team" in evening.tell("goodnight")
    assert evening.results == ["won"]
    assert evening.host.finished


@pytest.mark.parametrize("before", [(), ("French toast",), ("French toast", FOUR, "no")])
@pytest.mark.parametrize(
    ("request_", "expected"),
    [
        ("Let's play French Toast in teams with the hard words", ("teams", "alien", "advanced")),
        ("can we play French Toast, you guess", ("coop", "earthling", "basic")),
        ("hard words, French toast, taking turns", ("turns", "alien", "advanced")),
        ("play Toi Aider Moi on expert with you as builder", ("clock", "builder", "expert")),
        ("the caveman game, and I'm the architect", ("clock", "builder", "easy")),
        ("toy aider moi in teams, you be the referee", ("teams", "referee", "easy")),
    ],
)
def test_a_full_request_skips_every_question(before, request_, expected):
    evening = Evening()
    evening.tell(*before, request_)
    [setup] = evening.setups
    assert (setup.mode, setup.host, GAMES[setup.game].level_of(setup)) == expected


@pytest.mark.parametrize(
    "lines",
    [
        ("Ana, Ben and Chloe", "let's play French toast"),
        ("I'm Ana, and this is my brother Ben", "Chloe", "play French toast"),
        ("let's play French toast with Ana, Ben and Chloe",),
    ],
)
def test_names_are_not_stuck_behind_the_hearing_check(lines):
    evening = Evening()
    evening.tell(*lines)
    assert evening.setups[0].players == ("Ana", "Ben", "Chloe")


def test_an_unclear_check_is_tried_once_more_and_then_let_through():
    evening = Evening()
    assert "French toast" in evening.speak("Fred's coat.")
    assert "Who's playing" in evening.speak("Fred's coat.")


def test_table_talk_at_the_check_is_no_try_at_it():
    assert Evening().speak("Mum, come and sit down, it's starting.") == ""


@pytest.mark.parametrize(
    ("names", "turns", "teams"),
    [("Ana", False, False), ("Ana, Ben and Chloe", True, False), (FOUR, True, True)],
)
def test_the_modes_on_offer_suit_the_table(names, turns, teams):
    offer = seated(names).tell("French toast")
    assert ("turns" in offer, "teams" in offer) == (turns, teams)


def test_one_player_is_offered_no_referee_and_is_refused_teams():
    evening = Evening(RETURNING)
    offer = evening.tell("it's just me", "the second one")
    assert "builder" in offer
    assert "referee" not in offer
    assert "at least 2" in evening.tell("let's play French toast in teams")
    assert not evening.games


def test_a_way_that_a_game_lacks_is_refused():
    evening = seated()
    assert "can't be played that way" in evening.tell("let's play Toi Aider Moi in turns")
    assert not evening.games


def test_players_pick_their_teams_and_keep_them_as_others_come_and_go():
    evening = seated()
    evening.tell("Ana and Ben against Chloe and Dan", "Dan is leaving", "Eve is joining")
    evening.tell("French toast in teams")
    red, blue = Team("Team Red", ("Ana", "Ben")), Team("Team Blue", ("Chloe", "Eve"))
    assert evening.setups[0].teams == (red, blue)


def test_shuffling_changes_the_teams():
    evening = seated()
    evening.tell("shuffle the teams", "French toast in teams")
    assert {"Ana", "Chloe"} not in [set(team.players) for team in evening.setups[0].teams]


def test_a_teams_wins_follow_it_into_the_other_game():
    evening = seated()
    evening.tell("French toast in teams")
    evening.win()
    [winner] = next(entry["winners"] for entry in evening.log if entry["event"] == "end")
    evening.tell("let's play Toi Aider Moi in teams")
    side = ["Team Red", "Team Blue"].index(winner)
    assert f"1 game to {evening.setups[-1].teams[side].name}" in evening.tell("goodnight")


def test_the_next_evening_asks_after_the_same_players():
    evening = Evening(seated().memory)
    assert f"Is it {FOUR} again" in evening.tell("French toast")
    evening.tell("Dan isn't playing", "let's play French toast")
    assert evening.setups[0].players == ("Ana", "Ben", "Chloe")


def test_rules_are_taught_once_for_each_way_and_come_back_on_request():
    first = after_a_game()
    evening = seated(memory=first.memory)
    evening.tell("French toast together")
    evening.win()
    assert "call out things" in evening.tell("what are the rules?")
    evening.tell("play again")
    evening.win()
    evening.tell("play again", "let's play in turns")
    assert [setup.teach for setup in first.setups + evening.setups] == [
        *(True, False, True, False, True)
    ]


@pytest.mark.parametrize("heard", ["Toy eater.", "The caveman gain.", "Toy eater more."])
def test_a_recognisers_spelling_picks_the_game(heard):
    assert "against the clock" in seated().speak(heard)


def test_a_garbled_answer_gets_one_hint():
    evening = seated()
    assert "the caveman game" in evening.speak("Let's play to our day, mister.")
    assert evening.speak("Pass the salt.") == ""
    evening.tell("let's play chess")
    assert not evening.games


def taken_as(evening, text, confidence):
    transcript = Transcript((Alternative(text, confidence),))
    return [type(it.intent) for it in match(transcript, evening.host.listen)]


def test_a_lost_answer_is_asked_for_again_but_a_television_only_once():
    evening, mumble = seated(), "pass the salt"
    assert taken_as(evening, mumble, 0.95) == []
    assert taken_as(evening, mumble, 0.25) == [Unclear]
    evening.speak(mumble, 0.25)
    assert taken_as(evening, mumble, 0.25) == []
    evening.speak("French toast")
    assert taken_as(evening, mumble, 0.25) == [Unclear]


def test_again_repeats_a_question_but_replays_a_game():
    evening = seated()
    assert evening.tell("French toast") == evening.tell("again")
    evening.tell("you choose")
    evening.win()
    evening.tell("again")
    assert len(evening.games) == 2


def test_silence_brings_one_prompt_and_then_a_doze():
    evening = after_a_game()
    evening.tell("all of us")
    assert evening.wait(PROMPT_S) == ["You can say: play again, switch game, or goodnight."]
    assert "Toastmaster" in evening.wait(DOZE_S)[0]
    assert evening.wait(3600) == []


@pytest.mark.parametrize(
    "call", ["Toastmaster!", "Hey, toast master.", "Postmaster, wake up.", "Toast mess."]
)
def test_only_its_name_wakes_the_host(call):
    evening = after_a_game()
    evening.wait(600)
    for talk in ("Yes.", "Let's play again.", "What?", "Wait.", "French toast.", "Help!"):
        assert evening.speak(talk) == ""
    assert evening.speak(call)
    evening.speak("Yes.")
    assert len(evening.games) == 2


@pytest.mark.parametrize("name", ["Toastmaster", "Post master"])
def test_a_call_can_carry_its_request(name):
    evening = Evening()
    evening.wait(600)
    evening.speak(f"{name}, let's play French toast in turns.")
    assert evening.games == [("french-toast", "turns", "alien")]


def test_goodnight_needs_no_waking():
    evening = Evening()
    evening.wait(600)
    evening.tell("goodnight")
    assert evening.host.finished
    assert evening.results == []


@pytest.mark.parametrize(
    "chatter",
    [
        "I had French toast for breakfast.",
        "We should play French toast at Christmas.",
        "Easy!",
        "That was hard.",
        "Yes, I'll have some tea.",
        "Dinner is here.",
        "It is Christmas.",
        "There are three.",
        "Spain against France.",
        "Whatever.",
        "The dog wants to play.",
    ],
)
def test_chatter_starts_and_changes_nothing(chatter):
    evening = after_a_game()
    memory = evening.memory
    assert evening.speak(chatter) == ""
    if "French toast" in chatter:
        evening.tell(chatter)
    assert (len(evening.games), evening.memory) == (1, memory)


def just_won():
    """The host is still speaking the game's last words."""
    mouth = SlowMouth()
    mouth.slow = False
    evening = Evening(first=TOAST, mouth=mouth)
    evening.tell("ready")
    mouth.slow = True
    evening.tell(evening.secret)
    return evening, mouth


def test_a_cheer_over_the_last_words_is_no_answer():
    evening, mouth = just_won()
    evening.speak("Yes!")
    assert any("secret word was" in line for line in mouth.finish(evening))
    assert len(evening.games) == 1


def test_a_request_over_the_last_words_waits_for_them():
    evening, mouth = just_won()
    evening.tell("play again")
    assert any("secret word was" in line for line in mouth.finish(evening))
    events = [entry["event"] for entry in evening.log if entry["event"] in ("game", "end")]
    assert events == ["game", "end", "game"]


def test_a_game_that_cannot_start_is_explained():
    evening = Evening(defaults=replace(TOAST, deck="gone.txt"))
    assert "There is no deck gone.txt" in evening.tell("let's play French toast")
    evening.tell("French toast with the easy words")
    assert evening.setups[0].deck == "basic"


def test_a_list_of_ones_own_is_kept_for_the_next_game():
    evening = playing(deck="ours.txt")
    evening.tell("yak", "switch game", "French toast", "together")
    assert [setup.deck for setup in evening.setups] == ["ours.txt", "ours.txt"]


@pytest.mark.parametrize("entry", GAMES.values(), ids=lambda entry: entry.game)
def test_every_way_in_the_registry_can_be_asked_for_and_played(entry):
    keywords = phrase_table().keywords
    assert set(entry.levels) <= set(keywords["lobby_level"])
    for way in entry.ways:
        evening = seated()
        role = f"you be the {way.host}"
        evening.tell(f"let's play {wordings(entry.lobby_lines)['name'][0]} {way.asked_as} {role}")
        assert evening.games == [(entry.game, way.mode, way.host)]
