from dataclasses import replace

import pytest

from scripts.bench.listening import guessing
from voice.hearing.rescoring import rescore
from voice.hearing.transcript import Transcript
from voice.protocol.expectation import Earlier, Expectation
from voice.protocol.listen import Listen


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


def test_a_sentence_is_read_as_an_answer_to_the_question_that_is_open():
    readings = {"so_we_have_not": 0.5, "no_we_have_not": 0.01}
    assert best(Listen(), **readings) == "so we have not"
    assert best(Listen(("yes", "no"), asks="openly"), **readings) == "no we have not"


@pytest.mark.parametrize(
    ("question", "readings", "answer"),
    [
        ({"asks": "firmly"}, {"mess": 0.5, "yes": 0.05}, "yes"),
        ({"wants": "number"}, {"fork": 0.5, "four": 0.05}, "four"),
        ({"idle": True}, {"rabbit": 0.5, "ready": 0.05}, "ready"),
    ],
)
def test_among_guesses_a_plain_answer_beats_a_noun_only_after_its_question(
    question, readings, answer
):
    assert best(**readings) != answer
    assert best(replace(guessing(), **question), **readings) == answer


def test_a_usual_sentence_does_not_outrun_the_names_that_were_asked_for():
    readings = {"it_was_a_bit_too_difficult_for_me": 0.001, "emily_jacob_nathan_and_abby": 0.001}
    assert best(naming(), **readings) == "emily jacob nathan and abby"


def test_a_name_in_doubt_is_rather_a_common_one():
    assert best(naming(), alice_and_rupert=0.3, alice_and_robert=0.25) == "alice and robert"


def test_a_team_is_heard_by_its_name_though_no_list_has_it():
    readings = {"it_was_the_zebras": 0.6, "it_was_the_zorblats": 0.01}
    assert best(Listen(), **readings) == "it was the zebras"
    offered = Listen(names=("Zorblats",), choices=("Zorblats",))
    assert best(offered, **readings) == "it was the zorblats"


def test_a_recogniser_that_repeats_itself_is_not_urged_on():
    assert best(Listen(), **{"ha_" * 11 + "ha": 0.01, "hannah_and_josh": 0.01}) == "hannah and josh"


def test_a_usual_wording_does_not_make_a_garbled_sound_sure():
    def confidence(fit):
        return rescore([("can we play again", fit)], Listen()).alternatives[0].confidence

    assert confidence(0.0005) < 0.3 and confidence(0.7) > 0.9


def naming(*players, earlier=Earlier()):  # noqa: B008
    return Listen(free="name", players=players, expected=Expectation(earlier=earlier))


def test_two_sayings_of_a_list_of_names_are_weighed_together():
    second = {"no_ruth_and_janice": 0.3, "no_ruth_and_denise": 0.1}
    first = Earlier("ruth and dennis", (("ruth and dennis", 0.5), ("ruth and denise", 0.4)))
    assert best(naming("Ruth", "Dennis"), **second) == "no ruth and janice"
    assert best(naming("Ruth", "Dennis", earlier=first), **second) == "no ruth and denise"


def test_a_list_that_is_said_again_differs_only_from_one_that_was_seated():
    second = {"ruth_and_dennis": 0.3, "ruth_and_denise": 0.1}
    first = Earlier("ruth and dennis", (("ruth and dennis", 0.5), ("ruth and denise", 0.2)))
    assert best(naming(earlier=first), **second) == "ruth and dennis"
    assert best(naming("Ruth", "Dennis", earlier=first), **second) == "ruth and denise"


@pytest.mark.parametrize(
    ("listen", "text", "ending"),
    [
        (Listen(), "louder", "whole"),
        (Listen(("yes", "no"), asks="openly"), "yes", "unknown"),
        (Listen(), "can we have the", "start"),
        (Listen(free="name"), "ana and ben", "start"),
    ],
)
def test_between_rounds_an_unfinished_sentence_is_waited_for(listen, text, ending):
    assert rescore([(text, 0.9)], listen).ending == ending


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


def expecting(**fields):
    return replace(guessing(), expected=Expectation(**fields))


def test_a_likely_word_wins_a_close_call_but_not_against_a_clear_wild_guess():
    boats = expecting(likely=(("sail", 4.0),))
    assert best(snail=0.5, sails=0.1) == "snail"
    assert best(boats, snail=0.5, sails=0.1) == "sails"
    assert best(boats, snail=0.95, sail=0.001) == "snail"


def test_what_the_engine_did_not_think_of_lowers_the_confidence():
    def confidence(fit):
        return rescore([("frog", fit)], guessing()).alternatives[0].confidence

    assert confidence(0.02) < 0.4 < confidence(0.1) < 0.7 and confidence(0.98) > 0.95


@pytest.mark.parametrize(("fit", "found"), [(0.03, True), (0.0001, False)])
def test_a_sought_word_needs_some_evidence_and_changes_no_other_reading(fit, found):
    readings = [("flyers", 0.4), ("fires", 0.3), ("pliers", fit)]
    seeking = rescore(readings, expecting(sought=("pliers",)))
    assert (seeking.sought.confidence > 0.5) == found
    assert replace(seeking, sought=None) == rescore(readings, guessing())


def test_a_word_said_again_is_not_given_the_same_wrong_reading():
    again = expecting(earlier=Earlier("bin", (("pin", 0.1),)))
    assert best(bin=0.7, pin=0.1, tin=0.15) == "bin"
    assert best(again, bin=0.7, pin=0.1, tin=0.15) == "pin"
    assert best(again, bin=0.99, pin=0.0001) == "bin"
