import pytest

from tests.games.french_toast.fakes import FakeAlien, SlowMouth, closest, deal, rounds, says
from tests.table import LATE, spoken
from voice.protocol.common import (
    Guess,
    Unclear,
)


def test_a_round_opens_with_a_hint_and_french_toast_and_then_the_clock():
    table = deal()
    assert table.said[0] == "Round 1."
    assert next(iter(table.game.progress.track)) in table.said[1]
    assert table.said[-1] == "French Toast!"
    assert (rounds(table), table.seconds_left) == ([1], 30)


def test_the_alien_repeats_the_closer_of_two():
    table = deal()
    assert table.say("frog") == ["French Toast"]
    assert table.say("um, is it scissors?") == ["scissors"]
    assert table.say("frog") == ["scissors"]
    assert {say.kind for say in table.spoken[-3:]} == {"reply"}


def test_an_equal_guess_is_the_same_and_changes_nothing():
    table = deal()
    table.say("spoon")
    assert table.say("fork") == ["same"]
    assert closest(table) == "spoon"


def test_repeating_the_closest_guess_gets_it_back():
    table = deal(echo="always")
    assert table.say("french toast") == ["French Toast"]
    table.say("spoon")
    assert table.say("spoons") == ["spoon"]


def test_the_next_round_opens_with_a_new_hint_and_the_closest_guess():
    table = deal()
    table.say("scissors")
    assert table.wait(20) == ["Ten seconds!"]
    opening = table.wait(10)
    assert "Round 2." in opening
    assert opening[-1].endswith("scissors.")
    assert (rounds(table), table.cues) == ([1, 2], ["buzzer"])


def test_rounds_can_be_longer():
    assert deal(round_seconds=45).seconds_left == 45


def test_the_secret_wins_and_the_trail_is_retold():
    table = deal()
    for guess in ("spoon", "frog", "wrench"):
        table.say(guess)
    ending = table.say("pliers")
    assert ending[0] == "pliers"
    assert ending[-3:] == [
        "The secret word was pliers.",
        "We went from French Toast to spoon, wrench and then pliers.",
        "The leap that won it was from spoon to wrench!",
    ]
    assert (table.result, table.seconds_left, table.panels) == ("won", None, {})


def test_six_buzzers_lose_at_once():
    table = deal()
    for _ in range(6):
        assert table.result is None
        ending = table.wait(30)
    assert says(ending, "the secret word was pliers")
    assert (table.result, rounds(table)) == ("lost", [1, 2, 3, 4, 5, 6])


@pytest.mark.parametrize(
    ("secret", "guess", "won"),
    [
        ("cup", "cups", True),
        ("cup", "is it a cup?", True),
        ("flower", "flour", True),
        ("donut", "doughnut", True),
        ("cup", "cap", False),
        ("dog", "doghouse", False),
        ("dog", "hot dog", False),
    ],
)
def test_what_counts_as_the_secret(secret, guess, won):
    table = deal(secret=secret)
    table.say(guess)
    assert (table.result == "won") == won


def test_piled_up_guesses_are_judged_in_order():
    table = deal()
    assert table.say("Spoon! Frog! Wrench!") == ["spoon", "spoon", "wrench"]


@pytest.mark.parametrize(
    ("secret", "word"), [("paw", "pause"), ("help", "help"), ("exit", "exit"), ("rule", "rules")]
)
def test_a_command_that_is_the_secret_wins(secret, word):
    table = deal(secret=secret)
    table.say(word)
    assert table.result == "won"


@pytest.mark.parametrize("word", ["stop", "help", "exit", "surrender", "bedtime"])
def test_a_guess_that_is_a_command_does_not_end_the_game(word):
    table = deal()
    table.say(word)
    assert table.result is None


def test_tone_tells_a_leap_a_step_and_a_synonym_apart():
    table = deal()
    for guess in ("scissors", "wrench", "frog"):
        table.say(guess)
    assert [say.tone for say in table.spoken[-3:]] == ["leap", "step", "plain"]
    assert table.say("pincers") == ["pincers", "So close!"]
    assert [(s.kind, s.tone) for s in table.spoken[-2:]] == [
        ("reply", "close"),
        ("remark", "close"),
    ]
    assert table.say("tongs") == ["pincers", "Tongs is so close, too!"]


def test_the_alien_taps_an_ignored_hint_once_a_round():
    table = deal(alien=FakeAlien(drift=True))
    hint = table.said[1]
    reply, tap = table.say("frog")
    assert (reply, table.cues) == ("French Toast", ["tap"])
    assert tap.endswith(hint)
    assert table.say("tiger") == ["French Toast"]


def test_a_strict_alien_shows_no_emphasis():
    table = deal(strict=True, alien=FakeAlien(drift=True))
    replies = [table.say(guess) for guess in ("frog", "scissors", "pincers", "tongs")]
    assert replies == [["French Toast"], ["scissors"], ["pincers"], ["pincers"]]
    assert ({say.tone for say in table.spoken}, table.cues) == ({"plain"}, [])


@pytest.mark.parametrize(
    ("echo", "confidence", "added"),
    [("unsure", 0.69, True), ("unsure", 0.7, False), ("always", 1, True), ("never", 0.2, False)],
)
def test_the_alien_adds_what_it_heard_when_unsure(echo, confidence, added):
    table = deal(echo=echo)
    assert table.hear(spoken(Guess("scissors"), confidence)) == ["scissors"]
    answer = table.hear(spoken(Guess("frog"), confidence))
    assert answer == ["scissors", *["Not frog."] * added]


def test_an_unclear_guess_gets_a_huh():
    table = deal()
    assert table.hear(Unclear()) == []
    assert table.cues == ["huh"]


@pytest.mark.parametrize("guess", ["slowly", "wrench or pliers", "something green and smelly"])
def test_a_forbidden_guess_gets_a_reminder_and_changes_nothing(guess):
    table = deal()
    assert says(table.say(guess), "thing")
    assert says(table.say(guess), "thing")
    assert [say.kind for say in table.spoken[-2:]] == ["aside", "line"]
    assert (table.game.snapshot()["guesses"], table.result) == ([], None)


def test_a_secret_that_looks_forbidden_still_wins():
    table = deal(secret="fast")
    table.say("fast")
    assert table.result == "won"


def test_a_rude_guess_is_repeated_only_when_profanity_is_on():
    polite, free = deal(echo="always"), deal(echo="always", profanity=True)
    for table in (polite, free):
        for line in ("shit", "I said shit", "what have we guessed", "we give up"):
            table.say(line)
    assert not says(polite.said, "shit")
    assert says(free.said, "not shit")


def test_a_guess_over_the_opening_is_answered_when_the_clock_starts():
    mouth = SlowMouth()
    table = deal(mouth=mouth)
    assert table.say("frog") == []
    assert mouth.finish(table)[-3:] == ["French Toast!", "French Toast", "Not frog."]


def test_the_secret_over_the_opening_wins_only_once_the_clock_runs():
    mouth = SlowMouth()
    table = deal(mouth=mouth)
    table.say("pliers")
    assert (table.result, rounds(table)) == (None, [])
    mouth.finish(table)
    assert (table.result, rounds(table)) == ("won", [1])


def test_only_a_few_early_guesses_are_kept_and_the_host_says_so():
    mouth = SlowMouth()
    table = deal(mouth=mouth)
    table.say("Frog! Tiger! Spoon! Pliers!")
    assert says(mouth.finish(table), "say them again")
    assert (table.result, closest(table)) == (None, "spoon")


def test_an_early_guess_that_is_decoded_on_the_clock_is_answered():
    assert deal().hear(Guess("spoon", when=LATE)) == ["spoon"]


def test_a_guess_after_a_buzzer_waits_for_the_next_round():
    table = deal(gaps=True)
    table.wait(31)
    assert table.say("pliers") == []
    assert table.result is None
    table.wait(2)
    assert (table.result, rounds(table)) == ("won", [1, 2])


def test_the_secret_after_the_last_buzzer_is_too_late():
    table = deal(gaps=True)
    table.wait(5 * 33 + 31)
    table.say("pliers")
    assert says(table.wait(2), "after the buzzer")
    assert table.result == "lost"


@pytest.mark.parametrize(("guess", "result"), [("pliers", "won"), ("wrench", None)])
def test_a_guess_before_the_buzzer_counts_though_it_is_decoded_after(guess, result):
    table = deal()
    table.host.speech_since_s = 29.5
    table.wait(30.5)
    table.host.hear([spoken(Guess(guess))], 29.5, 29.9)
    table.host.speech_since_s = None
    table.wait(0)
    assert table.result == result
    if result is None:
        assert "wrench" not in table.said
        assert table.said[-1].endswith("wrench.")


def test_speech_from_after_the_buzzer_cannot_jump_ahead_of_it():
    table = deal()
    table.wait(5 * 30)
    table.host.speech_since_s = 179.5
    table.wait(31)
    table.host.hear([spoken(Guess("pliers"))], 180.3, 180.8)
    table.host.speech_since_s = None
    table.wait(0)
    assert table.result == "lost"


def test_the_next_opening_is_prepared_while_the_buzzer_fades():
    mouth = SlowMouth()
    table = deal(mouth=mouth, gaps=True)
    mouth.finish(table)
    table.say("scissors")
    table.wait(30)
    prepared = [say.text for say in mouth.prepared]
    opening = table.wait(3)
    assert len(opening) >= 4
    assert set(opening) <= set(prepared)
