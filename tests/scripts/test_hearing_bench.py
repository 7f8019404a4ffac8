import pytest

from scripts.bench.hearing_lab.scenes import takes
from scripts.bench.hearing_lab.scoring import false_wins, guessed, marks
from scripts.train.ear import set_aside


def guesses(text):
    return [guessed(word) for word in text.split()]


@pytest.mark.parametrize(
    ("heard", "right"),
    [
        ("cat dog fish", "111"),
        ("mat cats phone fish", "101"),
        ("fish cat dog", "110"),
        ("cat cat cat", "100"),
        ("", "000"),
    ],
)
def test_a_noun_counts_once_and_only_in_its_place(heard, right):
    assert marks(["cat", "dog", "fish"], guesses(heard)) == [mark == "1" for mark in right]


def test_only_a_misheard_guess_wins_falsely():
    assert false_wins([(["cat"], guesses("cat"))]) == (0, 0)
    assert false_wins([(["cat"], guesses("hat"))])[0] > 0


def test_speakers_weigh_the_same():
    assert sorted(takes([["a1", "a2", "a3"], ["b1"]], 2)) == ["a1", "a2", "b1", "b1"]


@pytest.mark.parametrize(
    "speaker", ["Muldoonsamuel55", "Naomi Persephone Amethyst (NaomiAmethyst)"]
)
def test_a_test_speaker_is_not_trained_on_under_another_name(speaker):
    assert set_aside.use_of_training_speaker(speaker) == "test"


@pytest.mark.parametrize("speaker", ["Dvortygirl", "Vealhurl", "Wodencafe"])
def test_a_trained_speaker_is_not_reported_on(speaker):
    assert set_aside.use_of_speaker(speaker) != "test"
