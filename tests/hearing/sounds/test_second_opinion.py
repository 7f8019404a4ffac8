from voice.hearing.sounds.phones import phones_of_words
from voice.hearing.sounds.second_opinion import odds_of_words, unlikeness
from voice.hearing.transcript import Transcript
from voice.protocol.events import Alternative


def read(text, fit):
    return Transcript((Alternative(text, fit),), fit=fit)


def test_a_common_word_beats_a_short_sound_and_a_rare_one_does_not():
    assert odds_of_words("kong", 3, 0.1, read("go", 0.9)) > 0
    assert odds_of_words("bing", 3, 0.1, read("big", 0.9)) > 0
    assert odds_of_words("kong", 3, 0.1, read("con", 0.9)) < 0


def test_a_hesitation_is_no_argh_but_another_spelling_of_it_is():
    assert odds_of_words("argh", 3, 0.1, read("um", 0.9)) > 0
    assert odds_of_words("argh", 3, 0.1, read("ah", 0.9)) < 0


def test_a_long_sound_gives_way_only_if_it_fits_badly():
    assert odds_of_words("kwaffle", 6, 0.9, read("waffle", 0.9)) < 0
    assert odds_of_words("kwaffle", 6, 2.9, read("waffle", 0.9)) > 0


def test_a_reading_speaks_for_the_run_that_it_resembles():
    near, far = (phones_of_words(word)[0] for word in ("kwaffle", "moshpo"))
    assert unlikeness(near, read("waffle", 0.5)) < unlikeness(far, read("waffle", 0.5))
