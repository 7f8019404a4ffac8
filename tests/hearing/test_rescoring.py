from math import log

import pytest

from voice.app.listening import guessing
from voice.hearing.rescoring import rescore
from voice.protocol.actions import Listen
from voice.words.ideas import doubled_noun


def best(listen=None, trust=1.0, **odds):
    readings = [(text.replace("_", " "), log(p)) for text, p in odds.items()]
    return rescore(readings, listen or guessing(), trust).alternatives[0].text


def test_a_noun_beats_a_likelier_word_that_nobody_would_guess():
    assert best(how=0.4, cow=0.05) == "cow"


@pytest.mark.parametrize("text", ["gargoyle", "democracy", "the_fbi", "how_long"])
def test_what_was_clearly_said_stands_however_unusual(text):
    assert best(**{text: 0.9, "dog": 0.005}) == text.replace("_", " ")


def test_the_prior_counts_for_more_in_noise():
    assert best(dude=0.6, door=0.1) == "dude"
    assert best(trust=0.6, dude=0.6, door=0.1) == "door"


def test_an_expected_answer_is_favoured():
    assert best(Listen(("yes", "no")), chess=0.5, yes=0.2) == "yes"


def test_a_word_with_no_likely_reading_is_unclear():
    assert rescore([("frog", log(0.001)), ("fog", log(0.001))], guessing(), 1).unclear
    assert not rescore([("frog", log(0.3))], guessing(), 1).unclear


@pytest.mark.parametrize(
    ("half", "noun"),
    [("yo", "yoyo"), ("pom", "pompom"), ("can", None), ("ha", None), ("no", None), ("frog", None)],
)
def test_some_nouns_are_a_word_said_twice(half, noun):
    assert (doubled_noun(half) or "").replace(" ", "") == (noun or "")


def test_a_doubtful_word_is_taken_the_innocent_way():
    assert best(cock_screw=0.5, corkscrew=0.1) == "corkscrew"
