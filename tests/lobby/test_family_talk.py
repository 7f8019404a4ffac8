"""The lobby, as a family with children puts things."""

import pytest

from tests.lobby.evenings import RETURNING, Evening
from voice.timing import DOZE_S, PROMPT_S

FOUR = "Jo, Peter, Amy and Tom"


def after(*lines):
    evening = Evening(RETURNING)
    evening.tell("French toast", *lines)
    return evening


def seated(*lines):
    return after(FOUR, "that's everyone", *lines)


def players(evening):
    return " ".join(evening.memory.settings.players)


@pytest.fixture(params=["tell", "speak"])
def say(request):
    return getattr(Evening, request.param)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("It's me Sarah and my husband Tom and the kids Lily and Max", "Sarah Tom Lily Max"),
        ("This is my big sister Amy", "Amy"),
        ("Lily's friend Emma is here", "Emma"),
        ("Ben and my mum", "Ben Mum"),
        ("I said Pete", "Pete"),
        ("I'm Lily.", "Lily"),
        ("My name's Rose.", "Rose"),
        ("We're Daisy, Jack and Poppy.", "Daisy Jack Poppy"),
        ("The players are Hunter and Grace", "Hunter Grace"),
        ("Poppy is playing", "Poppy"),
    ],
)
def test_introductions(say, text, names):
    evening = after()
    say(evening, text)
    assert players(evening) == names


@pytest.mark.parametrize("text", ["It's dinner.", "This is rubbish.", "I'm hungry", "I'm first"])
def test_talk_names_nobody(text):
    assert after().speak(text) == ""


@pytest.mark.parametrize("asked", [(), ("that's everyone",)])
@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("No, it's Pete, not Peter", "Jo Pete Amy Tom"),
        ("Not Tom, it's Dom", "Jo Peter Amy Dom"),
        ("I said Pete", "Jo Pete Amy Tom"),
        ("No, her name is Jamie", "Jo Peter Jamie Tom"),
        ("Amy's going to sit this one out", "Jo Peter Tom"),
        ("Tom's leaving", "Jo Peter Amy"),
        ("Sam's joining", "Jo Peter Amy Tom Sam"),
        ("Tom doesn't want to play", "Jo Peter Amy"),
        ("Tom's not hungry", "Jo Peter Amy Tom"),
        ("It's juice, not milk", "Jo Peter Amy Tom"),
    ],
)
def test_putting_the_names_right(say, asked, text, names):
    evening = after(FOUR, *asked)
    say(evening, text)
    assert players(evening) == names


def test_a_like_name_that_corrects_nobody_is_a_new_player(say):
    evening = after(FOUR)
    say(evening, "His name is Tim")
    assert players(evening) == "Jo Peter Amy Tom Tim"


def test_a_count_below_the_names_loses_none(say):
    evening = after(FOUR)
    assert FOUR in say(evening, "There's three of us")
    assert FOUR in evening.tell("who's playing")


@pytest.mark.parametrize("text", ["Yes, but Tom isn't here", "Everyone except Tom"])
def test_the_same_players_but_one(say, text):
    evening = Evening(seated().memory)
    evening.tell("French toast")
    say(evening, text)
    assert evening.lobby.listen().players == ("Jo", "Peter", "Amy")
    assert players(evening) == "Jo Peter Amy Tom"  # he is expected next time


@pytest.mark.parametrize(
    ("before", "text", "answer"),
    [
        ((), "Which one is easier for a six year old?", "French Toast is the easier"),
        ((), "How long does it take?", "five minutes"),
        ((), "What's the caveman one?", "when we start. Which game"),
        ((), "Can we do teams?", "Got it! Which game"),
        ((), "I said French toast", "in turns"),
        (("French toast",), "What's the difference?", "In turns, there's no clock"),
        (("French toast",), "We've never played", "I'll teach you"),
        (("caveman",), "Boys against girls", "my job"),
        (("caveman",), "Which is best?", "two sides race"),
        (("caveman",), "No, I was only asking", "Which game"),
        (("caveman", "together"), "What does that mean?", "I grunt and you build"),
        (("caveman", "together", "referee"), "What's the difference?", "expert has nine"),
    ],
)
def test_questions_while_choosing(say, before, text, answer):
    evening = seated(*before)
    assert answer in say(evening, text)
    assert evening.games == []


@pytest.mark.parametrize("before", [(), ("caveman",)])
def test_a_typed_wish_among_other_words(before):
    assert "in turns" in seated(*before).tell("mummy I want the toast one")


@pytest.mark.parametrize(
    ("text", "red"),
    [
        ("Swap Jo and Tom", {"Tom", "Amy"}),
        ("Peter wants to be with Jo", {"Jo", "Peter"}),
        ("Put Amy with Jo", {"Jo", "Amy"}),
    ],
)
def test_the_teams_can_be_changed_once_they_are_announced(say, text, red):
    evening = seated("French toast in teams")
    assert "Team Red" in say(evening, text)
    assert set(evening.setups[-1].teams[0].players) == red


def test_without_teams_a_wish_for_company_is_only_talk():
    assert seated("let's play French toast", "you choose").speak("Amy wants to go with Jo") == ""


@pytest.mark.parametrize(
    ("game", "text", "way"),
    [
        ("French toast together", "Can we take turns instead?", ("turns", "alien")),
        ("French toast together", "Can we do teams?", ("teams", "alien")),
        ("French toast together", "Can you do the guessing now?", ("coop", "earthling")),
        ("caveman game on easy", "Can you be the builder?", ("clock", "builder")),
        ("caveman game on easy", "I want to be the architect", ("clock", "builder")),
        ("caveman game on easy", "You be the referee", ("clock", "referee")),
    ],
)
def test_another_way_in_mid_game(game, text, way):
    typed, spoken = seated(game, "skip", "ready"), seated(game, "skip", "ready")
    typed.tell(text)
    assert "Shall we leave this game" in spoken.speak(text)
    spoken.speak("Yes.")
    assert typed.games[-1][1:] == spoken.games[-1][1:] == way


def test_a_referee_lets_the_players_share_out_their_parts():
    evening = seated("caveman game, you be the referee", "skip", "skip")
    assert evening.speak("I want to be the architect!") == ""


@pytest.mark.parametrize(
    ("text", "wakes"),
    [("Wake up!", True), ("Are you there?", True), ("I have to wake up early", False)],
)
def test_waking(text, wakes):
    evening = seated()
    evening.wait(PROMPT_S + DOZE_S + 1)
    assert ("Which game" in evening.speak(text)) == wakes


def test_thanks_are_answered_only_when_meant_for_the_host():
    evening = seated("French toast together")
    evening.win()
    assert evening.speak("Thank you.") == ""
    assert evening.speak("Thank you, Toastmaster!").startswith(("My pleasure", "I enjoyed"))


@pytest.mark.parametrize(
    "line",
    [
        "no, let's play French Toast and we'll think of the word",
        "French Toast, but I have the secret word",
        "French Toast, let me be the alien",
    ],
)
def test_asking_to_hold_the_secret(say, line):
    evening = seated()
    say(evening, line)
    assert evening.games == [("french-toast", "coop", "earthling")]


@pytest.mark.parametrize(
    "line", ["you guess", "let me be the alien", "no, I want to have the secret word and you guess"]
)
def test_asking_to_hold_the_secret_once_the_game_is_dealt(line):
    evening = seated("let's play French Toast together with the easy words", line)
    assert evening.games[-1] == ("french-toast", "coop", "earthling")


@pytest.mark.parametrize(
    "line",
    ["yes, but this time you be the architect for both teams", "can you be both architects?"],
)
def test_asking_for_both_architects(line):
    evening = seated("let's play the caveman game in teams with a referee", "skip", "skip")
    for _ in range(5):
        evening.tell("ooga booga", "Tigers, ooga booga bati", "yes")
        if not evening.results:
            evening.tell("no")
    evening.tell(line)
    assert evening.games[-1] == ("toi-aider-moi", "teams", "architect")


def test_teams_are_told_that_their_wins_go_by_a_new_name():
    evening = after("skip", "let's play French Toast in teams with the easy words")
    evening.win()
    said = evening.tell("let's play the caveman game in teams with a referee")
    assert "Team Red is now Mammoths. Team Blue is now Tigers." in said


def test_a_long_goodnight():
    evening = seated("that's all for tonight, thanks. goodnight!")
    assert evening.host.finished


def test_a_teams_wins_keep_its_name_through_a_game_without_teams():
    evening = after("skip", "let's play French Toast in teams with the easy words")
    evening.win()
    evening.tell("let's play the caveman game against the clock", "switch game")
    assert "Team Red" in evening.tell("who won")


@pytest.mark.parametrize("line", ["we're Mum, Dad, Lily and Sam", "Lily and Sam are playing"])
def test_names_may_come_late(say, line):
    evening = after("what games have you got")
    say(evening, line)
    assert players(evening).endswith("Lily Sam")


def test_a_complaint_is_no_list_of_names(say):
    evening = after("what games have you got")
    say(evening, "we're hungry and tired")
    assert not players(evening)


@pytest.mark.parametrize(
    ("game", "line", "way"),
    [
        (None, "we want to do the caveman game and you build it", ("clock", "builder")),
        (None, "caveman game, we want you to be the referee", ("clock", "referee")),
        ("French toast, you guess", "let's do the caveman game in teams", ("teams", "architect")),
        ("caveman game on easy", "no we want you to be the referee", ("clock", "referee")),
        ("caveman game, you be the referee", "let's do it in teams", ("teams", "referee")),
    ],
)
def test_more_ways_to_ask(game, line, way):
    evening = seated(*filter(None, (game, line)))
    assert evening.games[-1] == ("toi-aider-moi", *way)


def test_a_cry_to_do_it_together_does_not_interrupt_a_game_played_together():
    assert seated("French toast together", "ready").speak("Let's do it together!") == ""


def test_asking_for_hard_words_gives_the_secret_back_to_the_host():
    evening = seated("French toast, you guess", "let's play French Toast with hard words")
    assert (evening.setups[-1].host, evening.setups[-1].deck) == ("alien", "advanced")


def test_two_players_may_ask_to_be_on_one_team():
    assert "Peter and Jo" in seated().tell("can Jo and Peter be on the same team").replace(
        "Jo and Peter", "Peter and Jo"
    )


def test_being_done_for_tonight_ends_a_lesson_too():
    assert seated("caveman game on easy", "we're done for tonight").host.finished
