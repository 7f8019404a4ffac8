"""French Toast, as a family with children puts things."""

import pytest

from tests.games.french_toast.fakes import closest, deal, rounds, says
from voice.hearing.transcript import Transcript
from voice.protocol.events import Alternative
from voice.understanding.understand import match

pytestmark = pytest.mark.usefixtures("by_meaning")


def speak(table, *readings):
    heard = Transcript(tuple(Alternative(text, 0.9 / len(readings)) for text in readings))
    return table.hear(*match(heard, table.host.listen))


@pytest.fixture(params=[speak, lambda table, text: table.say(text)], ids=["spoken", "typed"])
def say(request):
    return request.param


def guesses(table):
    return table.game.progress.guessed


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("Are we close?", "French Toast"),
        ("Can we have another hint?", "next round shorter"),
        ("Tell us all the clues", "One hint so far"),
        ("How many guesses left?", "round 1 of 6"),
        ("Shall we give up?", "Does everybody give up"),
        ("Should we give up?", "Does everybody give up"),
        ("Do you want to give up?", "Does everybody give up"),
        ("Just tell us!", "Does everybody give up"),
        ("This word's too hard, can we have a different one?", "Does everybody give up"),
    ],
)
def test_questions(say, text, answer):
    table = deal()
    assert says(say(table, text), answer)
    assert table.result is None and not guesses(table)


@pytest.mark.parametrize(
    "text",
    [
        *("Max sit down", "Ben's in the toilet", "Tom needs a wee", "Dinner's ready"),
        *("Eat your peas", "Be quiet", "Dad said frog", "Never give up"),
    ],
)
def test_a_remark_is_no_guess(say, text):
    table = deal()
    assert say(table, text) == []
    assert not guesses(table)


@pytest.mark.parametrize(
    "text",
    [
        "dog's dinner",
        "take away",
        "push up",
        "sit ups",
        "a stand off",
    ],
)
def test_a_typed_noun_that_holds_a_verb_is_a_guess(text):
    assert deal().say(text) == ["French Toast"]


@pytest.mark.parametrize("text", ["We're not ready", "Hang on, we're still thinking"])
def test_a_table_that_is_not_ready_is_waited_for(say, text):
    table = deal(intro=True)
    assert says(say(table, text), "No hurry")
    table.wait(60)
    assert rounds(table) == []


def test_a_child_who_is_stuck_hears_how_to_pass(say):
    assert says(say(deal(mode="turns", players=("Ana", "Ben")), "Um, I don't know"), "say pass")


@pytest.mark.parametrize(
    ("text", "noun"), [("Which?", "witch"), ("I", "eye"), ("Would.", "wood"), ("Rose!", "rose")]
)
def test_what_may_be_talk_is_a_guess_only_if_it_wins_or_is_repeated(text, noun):
    options = {"mode": "turns", "players": ("Rose", "Ben")}
    table = deal(**options)
    assert speak(table, text) == [] and table.cues[-1] == "huh"
    speak(table, text)
    assert list(guesses(table)) == [noun]
    table = deal(secret=noun, **options)
    speak(table, text)
    assert table.result == "won"


def test_a_second_reading_settles_the_doubt():
    table = deal()
    speak(table, "Which?", "Witch.")
    assert list(guesses(table)) == ["witch"]


@pytest.mark.parametrize("text", ["I...", "I,", "I-"])
def test_the_start_of_a_sentence_does_not_even_win(text):
    assert speak(deal(secret="eye"), text) == []


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Wrench is closer", "wrench"),
        ("Scissors is closer", "scissors"),
        ("Scissors is still better", "scissors"),
        ("Frog was closer", "frog"),
        ("No, it's still frog", "frog"),
        ("No wait, I meant the other one", "frog"),
        ("The first one is closer", "wrench"),
        ("The other one is closer", "scissors"),
        ("Neither is closer", "scissors"),
    ],
)
def test_a_person_says_which_is_closer(say, text, word):
    table = deal(host="earthling")
    table.say("no hint")
    table.say("frog")
    assert table.say("scissors") == ["Wrench?"]
    assert say(table, text)
    assert closest(table) == word


def test_a_person_has_a_word(say):
    assert says(say(deal(host="earthling", intro=True), "OK, we've got one"), "Now a hint")


def test_a_late_ready_is_told_that_the_round_has_begun():
    table = deal()
    assert says(table.say("Ready!"), "already started")
    assert not guesses(table)


@pytest.mark.parametrize("secret", ["Uncle Bob", "holy cow"])
def test_a_secret_that_sounds_like_talk_still_wins(say, secret):
    table = deal(secret=secret)
    say(table, secret.lower())
    assert table.result == "won"
