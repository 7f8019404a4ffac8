import pytest

from tests.games.french_toast.fakes import FakeEarthling, closest, deal, rounds, says
from tests.table import spoken
from voice.games.french_toast.box import hints
from voice.games.french_toast.rules.intents import TellHint
from voice.protocol.common import Guess
from voice.protocol.intents import Rating

START = "French Toast"


def guessing(**options):
    """The table after the first hint, with "Frog?" asked."""
    mind = FakeEarthling()
    table = deal(host="earthling", earthling=mind, **options)
    table.say("it's very heavy")
    return table, mind


def test_a_hint_starts_the_round_and_the_first_guess():
    table, mind = guessing()
    assert "Heavy? Very!" in table.said
    assert table.said[-1] == "Frog?"
    assert (mind.hints, rounds(table), table.seconds_left) == ({"heavy": 6}, [1], 30)


def test_a_hint_that_was_probably_misheard_is_asked_for_again():
    mind, hint = FakeEarthling(), TellHint(Rating("heavy", 6), "it's very heavy")
    table = deal(host="earthling", earthling=mind)
    assert "Tell me again" in " ".join(table.hear(spoken(hint, 0.3)))
    assert (rounds(table), table.seconds_left) == ([], None)
    table.hear(spoken(hint, 0.6))
    assert (mind.hints, rounds(table)) == ({"heavy": 6}, [1])


@pytest.mark.parametrize(
    ("line", "hint", "rating"),
    [
        ("not at all loud", "loud", 1),
        ("it's not loud at all", "loud", 1),
        ("it isn't alive", "alive", 1),
        ("it's not very big", "big", 2),
        ("fragile? hardly at all", "fragile", 2),
        ("it's a bit smelly", "smelly", 3),
        ("it's kind of dangerous", "dangerous", 4),
        ("it's pretty expensive", "expensive", 5),
        ("it's made of metal", "metal", 5),
        ("you can eat it", "tasty", 5),
        ("it's really tiny", "big", 1),
        ("it's not cheap", "expensive", 4),
        ("heavy, four out of six", "heavy", 4),
        ("it's heavy but not loud", "heavy", 5),
    ],
)
def test_hints_are_given_in_plain_words(line, hint, rating):
    mind = FakeEarthling()
    table = deal(host="earthling", earthling=mind)
    table.by_meaning = True
    table.say(line)
    assert mind.hints == {hint: rating}


def test_every_hint_card_can_be_given():
    for hint in hints():
        mind = FakeEarthling()
        deal(host="earthling", earthling=mind).say(f"it's very {hint}")
        assert mind.hints == {hint: 6}


def test_a_clue_that_is_no_hint_of_the_box_starts_the_round_too():
    mind = FakeEarthling()
    table = deal(host="earthling", earthling=mind)
    assert says(table.say("it's purple"), "It's purple?")
    assert (mind.clues, mind.hints, rounds(table)) == (["it's purple"], {}, [1])


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("frog", 1),
        ("a frog!", 1),
        ("fog", 1),
        ("closer", 1),
        ("getting warmer", 1),
        ("French toast", -1),
        ("toast", -1),
        ("no", -1),
        ("colder", -1),
        ("same", 0),
        ("about the same", 0),
    ],
)
def test_the_alien_answers_with_either_word_or_a_verdict(answer, verdict):
    table, mind = guessing()
    assert table.say(answer) == ["Scissors?"]
    assert mind.answers == [(START, "frog", verdict)]
    assert mind.closest == ("frog" if verdict == 1 else START)


def test_an_answer_is_found_among_the_alternatives():
    table, mind = guessing()
    table.hear(Guess("truck", rivals=("frog",)))
    assert mind.closest == "frog"


def test_rhyming_words_are_told_apart_or_asked_again():
    table, mind = guessing()
    for answer in ("no", "no", "no", "no", "pear"):
        table.say(answer)
    assert table.say("chair") == ["Which is closer: bear, or pear?"]
    table.say("bare")
    assert mind.closest == "bear"


def test_a_guess_that_is_a_hint_word_is_an_answer():
    table, mind = guessing()
    for answer in ("no", "no", "no", "light"):
        table.say(answer)
    assert (mind.closest, mind.hints) == ("light", {"heavy": 6})


@pytest.mark.parametrize("line", ["yes that's it", "you got it!", "that's it", "correct"])
def test_thats_it_wins(line):
    table, _ = guessing()
    assert says(table.say(line), "frog")
    assert table.result == "won"


@pytest.mark.parametrize(("answer", "result"), [("yes", "won"), ("no", None)])
def test_a_bare_yes_is_checked(answer, result):
    table, mind = guessing()
    assert table.say("yes") == ["Is your secret word frog? Yes or no?"]
    table.say(answer)
    assert table.result == result
    assert result or mind.closest == "frog"


def test_silence_gets_the_choice_again():
    table, _ = guessing()
    assert table.wait(9) == ["Which is closer: frog, or French Toast?"]


def test_one_new_hint_a_round_but_old_ones_may_move():
    table, mind = guessing()
    assert says(table.say("it's very loud"), "only one new hint")
    table.say("it's a bit heavy")
    table.wait(30)
    table.say("it's very loud")
    assert (mind.hints, rounds(table)) == ({"heavy": 3, "loud": 6}, [1, 2])


def test_a_misheard_hint_can_be_mended():
    table, mind = guessing()
    table.say("I said very hairy")
    table.say("same")
    assert mind.hints == {"furry": 6}


def test_scratch_that_asks_the_last_guess_again():
    table, mind = guessing()
    table.say("frog")
    assert table.say("scratch that")[-1] == "Which is closer: frog, or French Toast?"
    table.say("French toast")
    assert mind.answers == [(START, "frog", -1)]


def test_i_said_turns_the_last_answer_round():
    table, mind = guessing()
    table.say("French toast")
    assert says(table.say("no, I said frog"), "the closest guess is frog")
    assert mind.answers == [(START, "frog", 1)]


@pytest.mark.parametrize(
    "lines", [["correction, frog"], ["go back to frog"], ["I changed my mind", "frog"]]
)
def test_the_alien_may_correct_the_closest_guess_to_any_earlier_one(lines):
    table, mind = guessing()
    for line in ("frog", "scissors", "scissors", *lines):
        table.say(line)
    assert closest(table) == mind.closest == "frog"
    assert ("scissors", "frog", 1) in mind.answers
    assert ("frog", "scissors", 1) not in mind.answers


def test_a_correction_to_a_word_never_guessed_changes_nothing():
    table, _ = guessing()
    assert says(table.say("correction, umbrella"), "don't think I guessed that")
    assert closest(table) == START


def test_the_answer_to_a_guess_made_before_the_buzzer_counts():
    table, _ = guessing(gaps=True)
    table.wait(31)
    table.say("that's it")
    assert table.result == "won"


def test_rounds_start_by_themselves_and_a_lost_game_asks_for_the_secret():
    table = deal(host="earthling")
    assert table.wait(6 * 40)[-1] == "What was your secret word?"
    assert (rounds(table), table.result) == ([1, 2, 3, 4, 5, 6], None)
    assert says(table.say("it was a kettle"), "kettle")
    assert table.result == "lost"


def test_an_untold_or_rude_secret_still_ends_the_game():
    silent, rude = guessing()[0], guessing()[0]
    for table in (silent, rude):
        table.say("we give up")
    silent.wait(20)
    rude.say("shit")
    assert (silent.result, rude.result, says(rude.said, "shit")) == ("lost", "lost", False)


@pytest.mark.parametrize("line", ["ready", "OK, I've got one"])
def test_having_a_word_is_followed_by_a_hint(line):
    table = deal(host="earthling", intro=True)
    assert says(table.say(line), "now a hint")
    assert rounds(table) == []
    table.say("ready")
    assert rounds(table) == [1]


def test_a_late_you_got_it_names_the_earlier_guess():
    table, _ = guessing()
    table.say("yeah that one")
    assert closest(table) == "frog"
    table.say("hmm, neither really")
    assert says(table.say("wait, it was frog, you got it!"), "It was frog")
    assert table.result == "won"


def test_a_word_that_was_never_guessed_wins_nothing():
    table, _ = guessing()
    table.say("it was xylophone, you got it")
    assert table.result is None


def test_a_newcomer_is_told_that_a_no_or_a_clue_will_do():
    table = deal(host="earthling", intro=True)
    for lesson in (table.say("it's very heavy"), table.say("the rules")):
        assert says(lesson, "just say no") and says(lesson, "a clue in your own words")


@pytest.mark.parametrize("seed", range(6))
def test_nobody_is_told_of_a_win_in_a_game_that_is_lost(seed):
    told, _ = guessing(seed=seed)
    told.say("it was a rabbit")
    stumped, _ = guessing(seed=seed)
    stumped.wait(250)
    for table in (told, stumped):
        assert table.result == "lost"
        assert not says(table.said, "you win") and not says(table.said, "you beat me")
    assert says(told.said, "beat us both")
