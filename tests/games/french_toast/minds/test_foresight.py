import pytest

from voice.games.french_toast.minds.load import Minds

pytestmark = pytest.mark.engines


@pytest.fixture(scope="module")
def minds():
    return Minds()


def lifts(minds, closest, guesses=(), hints=None, theme="", secret="piano"):
    return dict(minds.alien(secret).foresee(closest, guesses, hints or {}, theme))


def test_what_is_near_the_closest_guess_is_likeliest_and_then_the_latest(minds):
    likely = lifts(minds, "boat", ["boat", "carrot"])
    assert likely["ship"] > likely["potato"] > 1
    assert "trumpet" not in likely


def test_the_hints_and_the_theme_count(minds):
    big, small = (lifts(minds, "dog", hints={"big": degree}) for degree in (6, 1))
    assert big["horse"] > small.get("horse", 0) and small["hamster"] > big.get("hamster", 0)
    assert lifts(minds, "boat", theme="animals")["tiger"] > lifts(minds, "boat").get("tiger", 0)


def test_the_secret_makes_no_difference(minds):
    assert lifts(minds, "boat", secret="frog") == lifts(minds, "boat", secret="ship")
