from random import Random

import pytest

from voice.games.french_toast.minds.load import Minds

pytestmark = pytest.mark.engines

SECRETS = ["giraffe", "toaster", "banana", "canoe", "dentist", "volcano", "trumpet", "sandal"]


@pytest.fixture(scope="module")
def minds():
    return Minds()


def play(minds, secret, lies, guesses=48):
    """The Earthling's guesses, against an Alien that turns its answer round when `lies()`."""
    alien, earthling = minds.alien(secret), minds.earthling(seed=1)
    answers, closest = [], "French toast"
    while len(answers) < guesses:
        guess = earthling.guess(answers, {}, closest)
        verdict = alien.compare(closest, guess) * (-1 if lies() else 1)
        answers.append((closest, guess, verdict))
        if guess == secret:
            break
        closest = guess if verdict > 0 else closest
    return [guess for _, guess, _ in answers]


def test_it_finds_most_nouns_without_a_hint(minds):
    assert sum(play(minds, secret, lambda: False)[-1] == secret for secret in SECRETS) >= 7


def test_it_survives_wrong_answers(minds):
    rng = Random(0)
    won = [play(minds, secret, lambda: rng.random() < 0.1)[-1] == secret for secret in SECRETS]
    assert sum(won) >= 5


def test_it_never_repeats_a_guess_even_when_the_answers_are_nonsense(minds):
    rng = Random(0)
    guesses = play(minds, "xqzzyv", lambda: rng.random() < 0.5, guesses=100)
    assert len(set(guesses) - {"french toast"}) == 100


def test_it_does_not_guess_what_the_alien_has_named(minds):
    earthling, placed = minds.earthling(0), {"furry": 6, "alive": 6}
    first = earthling.guess([], placed, "French toast")
    assert earthling.guess([], placed, f"the {first.upper()}") != first


@pytest.mark.parametrize("hint", ["tasty", "alive", "electric", "wearable"])
def test_it_follows_the_hints(minds, hint):
    guess = minds.earthling(0).guess([], {hint: 6, "no such hint": 1}, "French toast")
    assert minds.estimate(guess)[hint] > 4


def test_a_seed_repeats_its_game_and_seeds_differ(minds):
    openings = [minds.earthling(seed).guess([], {}, "French toast") for seed in (0, *range(8))]
    assert openings[0] == openings[1]
    assert len(set(openings)) > 3
