import pytest

from voice.app.listening import guessing
from voice.hearing.rescoring import rescore
from voice.hearing.transcript import Transcript
from voice.protocol.actions import Listen


def best(listen=None, **odds):
    readings = [(text.replace("_", " "), chance) for text, chance in odds.items()]
    return rescore(readings, listen or guessing()).alternatives[0].text


def test_a_noun_beats_a_likelier_word_that_nobody_would_guess():
    assert best(how=0.4, cow=0.05) == "cow"


@pytest.mark.parametrize("text", ["gargoyle", "democracy", "the_fbi", "how_long"])
def test_what_was_clearly_said_stands_however_unusual(text):
    assert best(**{text: 0.9, "dog": 0.005}) == text.replace("_", " ")


def test_an_expected_answer_is_favoured():
    assert best(Listen(("yes", "no")), chess=0.5, yes=0.2) == "yes"
    assert best(Listen(names=("Ben",)), pen=0.5, ben=0.2) == "ben"


def test_a_sentence_is_read_as_people_speak_at_a_game():
    assert best(can_we_escape_the_rules=0.5, can_we_skip_the_rules=0.3) == "can we skip the rules"


def test_a_sentence_is_rather_about_a_player_than_a_stranger():
    readings = {"swap_zoe_with_dan": 0.6, "swap_chloe_with_dan": 0.2}
    assert best(Listen(), **readings) == "swap zoe with dan"
    assert best(Listen(players=("Chloe", "Dan")), **readings) == "swap chloe with dan"


def test_no_sentence_gains_on_a_noun():
    assert best(lettuce=0.3, let_us_play=0.3) == "lettuce"


def test_a_word_with_no_likely_reading_is_unclear():
    assert rescore([("frog", 0.001), ("fog", 0.001)], guessing()).unclear
    assert not rescore([("frog", 0.3)], guessing()).unclear


def test_noise_is_not_made_into_a_noun():
    assert rescore([("", 0.8), ("room", 0.02)], guessing()) == Transcript()


def test_a_doubtful_word_is_taken_the_innocent_way():
    assert best(cock_screw=0.5, corkscrew=0.1) == "corkscrew"


@pytest.mark.parametrize(
    ("text", "fit", "ending"),
    [
        ("frog", 0.9, "whole"),
        ("is it a frog", 0.9, "whole"),
        ("hot dog", 0.9, "whole"),
        ("frog", 0.2, "unknown"),
        ("foot", 0.9, "unknown"),
        ("ice", 0.9, "start"),
        ("pause", 0.9, "unknown"),
        ("hot", 0.9, "start"),
        ("is it a", 0.9, "start"),
    ],
)
def test_the_words_tell_whether_more_is_coming(text, fit, ending):
    assert rescore([(text, fit)], guessing()).ending == ending
