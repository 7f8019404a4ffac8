import pytest

from tests.games.french_toast.fakes import SlowMouth, closest, deal, rounds, says
from tests.table import spoken
from voice.protocol.common import (
    GiveUp,
)

EVERY_WAY = [{"mode": "coop"}, {"mode": "teams"}, {"mode": "turns"}, {"host": "earthling"}]


def lessons(table):
    return [say.text for say in table.spoken if say.kind == "lesson"]


@pytest.mark.parametrize("way", EVERY_WAY)
def test_the_lesson_is_a_sentence_or_two(way):
    assert 0 < len(" ".join(lessons(deal(intro=True, **way))).split()) <= 12


@pytest.mark.parametrize("way", EVERY_WAY)
@pytest.mark.parametrize("options", [{"intro": False}, {"intro": True, "teach": False}])
def test_the_lesson_can_be_left_out_and_comes_back_on_request(way, options):
    table = deal(**way, **options)
    assert lessons(table) == []
    table.say("how do we play?")
    assert 50 <= len(" ".join(lessons(table)).split()) <= 90


@pytest.mark.parametrize("way", EVERY_WAY)
@pytest.mark.parametrize("line", ["skip", "we know the rules", "banana"])
def test_talking_over_the_lesson_skips_it(way, line):
    mouth = SlowMouth()
    table = deal(intro=True, mouth=mouth, **way)
    table.say(line)
    assert mouth.finish(table) or table.said[1:]
    assert len(lessons(table)) == 1


def test_the_first_round_waits_for_ready():
    table = deal(intro=True)
    assert says(table.said[-1:], "ready")
    assert rounds(table) == []
    table.say("we're ready")
    assert rounds(table) == [1]


def test_the_game_starts_by_itself_unless_someone_says_not_yet():
    eager, slow = deal(intro=True), deal(intro=True)
    slow.say("not yet")
    eager.wait(15)
    slow.wait(600)
    assert (rounds(eager), rounds(slow)) == ([1], [])
    slow.say("ready")
    assert rounds(slow) == [1]


def test_a_guess_in_place_of_ready_starts_the_round_and_is_answered():
    table = deal(intro=True, teach=False)
    assert table.say("spoon")[-1] == "spoon"


def test_questions_are_answered_as_asides():
    table = deal()
    table.say("scissors")
    table.say("frog")
    assert says(table.say("what's closest?"), "scissors")
    assert says(table.say("what are the hints?"), f"{next(iter(table.game.progress.track))}?")
    assert table.say("what round is it?") == ["This is round 1 of 6."]
    assert says(table.say("what have we guessed?"), "scissors and frog")
    assert says(table.say("help"), "scratch that")
    assert {say.kind for say in table.spoken[-5:]} == {"aside"}
    assert closest(table) == "scissors"


def test_we_give_up_reveals_the_secret():
    table = deal()
    assert says(table.say("we give up"), "the secret word was pliers")
    assert (table.result, table.seconds_left) == ("lost", None)


@pytest.mark.parametrize(
    "despair",
    [GiveUp(personal=True), spoken(GiveUp(), 0.4)],
)
@pytest.mark.parametrize(("answer", "result"), [("yes", "lost"), ("no", None), ("frog", None)])
def test_one_voice_or_a_doubtful_one_is_asked_before_all_give_up(despair, answer, result):
    table = deal()
    assert says(table.hear(despair), "does everybody give up")
    assert table.say(answer)
    table.say("yes")
    assert table.result == result


def test_the_question_of_giving_up_lapses():
    table = deal()
    table.say("I give up")
    table.wait(11)
    table.say("yes")
    assert table.result is None


def test_the_view_shows_the_round_the_track_and_the_closest_guess():
    table = deal()
    table.say("scissors")
    table.wait(30)
    assert table.panels["French Toast"] == (("Round", "2 of 6"), ("Closest guess", "scissors"))
    spaces = [hint for _, hint in table.panels["Hint track"]]
    track = table.game.snapshot()["track"]
    assert (len(spaces), [spaces[at - 1] for at in track.values()]) == (6, list(track))


def test_a_long_trail_is_told_by_its_start_and_its_end():
    table = deal(host="earthling")
    table.say("no hint")
    for _ in range(8):
        table.say("closer")
    assert says(table.say("that's it"), "to frog, scissors, a few more, bear, window, tiger and")


@pytest.mark.parametrize("line", ["skip", "spoon"])
def test_the_rules_in_mid_round_stop_the_clock_until_someone_talks_over_them(line):
    mouth = SlowMouth()
    table = deal(mouth=mouth)
    mouth.finish(table)
    mouth.slow = True
    table.say("what are the rules?")
    table.wait(5)
    table.say(line)
    table.wait(2)
    mouth.finish(table)
    assert (len(lessons(table)), table.seconds_left) == (1, 28)
    assert not says(table.say("what have we guessed?"), "skip")


def test_an_okay_during_the_lesson_does_not_start_the_clock():
    mouth = SlowMouth()
    table = deal(intro=True, mouth=mouth)
    table.say("okay")
    mouth.finish(table)
    assert says(table.said[-1:], "ready")
    assert rounds(table) == []
