import pytest

from scripts.bench.hearing_lab.scenes import takes, unseen_and_seen
from scripts.bench.hearing_lab.scoring import Outcome, outcome
from scripts.bench.hearing_lab.situations import neighbours
from scripts.train.ear import set_aside


def heard(text):
    return {"event": "heard", "intent": "guess", "text": text}


def said(text):
    return {"event": "said", "text": text}


@pytest.mark.parametrize(
    ("log", "expected"),
    [
        ([heard("cats"), said("dog")], Outcome(True, 0, False, False, False)),
        ([heard("hat"), said("dog")], Outcome(False, 1, False, False, False)),
        ([heard("hat"), said("hat")], Outcome(False, 1, False, False, True)),
        ([heard("hat"), said("dog"), said("Not hat.")], Outcome(False, 1, False, True, True)),
        ([{"event": "cue", "name": "huh"}], Outcome(False, 0, True, False, False)),
    ],
)
def test_a_noun_is_marked_by_what_the_host_took_and_showed(log, expected):
    assert outcome("cat", log) == expected


def test_a_neighbour_is_one_sound_away_and_is_another_thing():
    near = neighbours("cat")
    assert {"hat", "cap", "coat"} <= set(near) and not {"cat", "cats", "dog"} & set(near)


def test_no_speaker_swamps_the_others():
    assert takes([["a1", "a2", "a3"], ["b1"]], 2) == ["a1", "b1", "a2"]


def test_an_unseen_word_is_paired_with_a_seen_one_like_it():
    words = [f"{letter}aaaa" for letter in "abcdefghijklmnopqrstuvwxyz"]
    pairs = unseen_and_seen([(word, by, None) for by in ("Ana", "Ben") for word in words])
    assert pairs
    for (unseen, one, _), (seen, other, _) in pairs:
        assert set_aside.is_unseen_word(unseen) and not set_aside.is_unseen_word(seen)
        assert one == other


@pytest.mark.parametrize(
    "speaker", ["Muldoonsamuel55", "Naomi Persephone Amethyst (NaomiAmethyst)"]
)
def test_a_test_speaker_is_not_trained_on_under_another_name(speaker):
    assert set_aside.use_of_training_speaker(speaker) == "test"


@pytest.mark.parametrize("speaker", ["Dvortygirl", "Vealhurl", "Wodencafe"])
def test_a_trained_speaker_is_not_reported_on(speaker):
    assert set_aside.use_of_speaker(speaker) != "test"
