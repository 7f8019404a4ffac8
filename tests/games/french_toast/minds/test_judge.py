"""The Alien's judgement and hints, with the real encoder and table."""

from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voice.games.french_toast.box import deck, find_card, hints
from voice.games.french_toast.minds.load import Minds
from voice.words.everyday import is_abstract

pytestmark = pytest.mark.engines

CARDS = [*deck("basic"), *deck("advanced")]


@pytest.fixture(scope="module")
def minds():
    return Minds()


@pytest.mark.parametrize(
    ("secret", "nearer", "farther"),
    [
        # The rulebook's examples.
        ("pliers", "scissors", "French toast"),
        ("pliers", "scissors", "frog"),
        ("airplane", "truck", "doctor"),
        # Meaning, not spelling.
        ("car", "bus", "carpet"),
        ("monkey", "squirrel", "monk"),
        ("dog", "fox", "hot dog"),
        ("pliers", "monkey wrench", "monkey"),
        # French toast is a dish.
        ("pancake", "French toast", "French horn"),
        ("trumpet", "French horn", "French toast"),
        # The same kind of thing, then what goes with it, then anything else.
        ("cow", "goat", "milk"),
        ("cow", "milk", "pencil"),
        ("hammer", "wrench", "carpenter"),
        ("hammer", "carpenter", "ballerina"),
        # A word for the same thing, before one that only goes with it.
        ("blizzard", "snowstorm", "winter"),
        ("advice", "suggestion", "friend"),
        ("voyage", "journey", "ship"),
        # Phrases, names and rare words.
        ("elephant", "a land mammal", "a kitchen gadget"),
        ("detective", "the FBI", "a sandy beach"),
        ("library", "the Great Library of Alexandria", "my dog"),
        ("wizard", "Harry Potter", "Toyota"),
        ("cake", "a slice of pie", "a slice of wood"),
        ("horse", "a chocolate pony", "chocolate"),
        ("zebra", "okapi", "oboe"),
        ("okapi", "giraffe", "okra"),
        # A card has one sense, and a guess may have several.
        ("mouse", "hamster", "keyboard"),
        ("keyboard", "mouse", "hamster"),
        ("shepherd", "farmer", "poodle"),
        ("bat", "squirrel", "baseball"),
    ],
)
def test_it_judges_as_a_person_would(minds, secret, nearer, farther):
    alien = minds.alien(secret)
    assert alien.compare(farther, nearer) == 1
    assert alien.compare(nearer, farther) == -1


@pytest.mark.parametrize(
    "forms",
    [
        ("frog", "Frog", "a frog", "the FROGS!", "my frog", "some frogs"),
        ("mouse", "mice"),
        ("tooth", "teeth"),
        ("leg", "legs"),
        ("doghouse", "dog house", "dog-houses"),
        ("okapi", "An Okapi", "okapis"),
        ("purple spotted cow", "the purple spotted cows"),
        ("color", "colour"),
        ("dog", "doggy", "a doggie", "doggies"),
        ("cat", "kitty", "kitty cat"),
        ("potato", "spuds"),
        ("boot", "wellies"),
    ],
)
def test_the_form_of_a_word_makes_no_difference(minds, forms):
    for secret in ("horse", "pliers"):
        assert len({minds.alien(secret).closeness(form) for form in forms}) == 1
    assert len({minds.alien(form).closeness("rabbit") for form in forms}) == 1


def test_verdicts_never_contradict_and_same_is_rare(minds):
    alien = minds.alien("violin")
    words = sorted((card.word for card in CARDS[::4]), key=alien.closeness)
    verdicts = Counter(alien.compare(far, near) for far, near in combinations(words, 2))
    assert verdicts[-1] == 0
    assert verdicts[0] < 0.01 * verdicts[1]
    assert alien.compare("frog", "frogs") == 0


@settings(derandomize=True, deadline=None, max_examples=60)
@given(text=st.text(max_size=60) | st.sampled_from(["", "the", "of of of", "cup of", "dog " * 999]))
def test_any_text_can_be_a_guess_or_a_secret(minds, text):
    assert 0 <= minds.alien("dog").closeness(text) <= 1
    ratings = minds.alien(text).ratings()
    assert len(ratings) >= 12
    assert all(1 <= rating <= 6 for rating in ratings.values())


def test_a_phrase_is_on_the_same_scale_as_a_noun(minds):
    alien = minds.alien("tiger")
    order = ["pencil", "a bright green frog", "zebra", "a hungry lion"]
    assert sorted(order, key=alien.closeness) == order


@pytest.mark.parametrize(
    ("secret", "guess"),
    [("couch", "sofa"), ("airplane", "plane"), ("rabbit", "bunny"), ("car", "motorcar")],
)
def test_another_name_for_the_secret_is_a_synonym(minds, secret, guess):
    assert minds.alien(secret).is_synonym(guess)


@pytest.mark.parametrize(
    ("secret", "guess"), [("dog", "cat"), ("car", "truck"), ("apple", "pear"), ("bee", "honey")]
)
def test_a_near_thing_is_not_a_synonym(minds, secret, guess):
    assert not minds.alien(secret).is_synonym(guess)


def test_a_leap_is_more_than_a_step(minds):
    alien = minds.alien("tiger")
    assert alien.is_leap("French toast", "lion")
    assert not alien.is_leap("lion", "French toast")
    assert not alien.is_leap("cow", "sheep")
    assert not alien.is_leap("sheep", "cow")


def test_every_card_is_hinted_by_its_own_ratings(minds):
    for card in CARDS:
        ratings = minds.alien(card.word).ratings()
        assert ratings.items() <= card.ratings.items()
        assert len(ratings) == 36 or is_abstract(card.word)


@pytest.mark.parametrize(
    ("secret", "high", "low"),
    [("bison", "alive", "electric"), ("ravioli", "tasty", "alive"), ("crowbar", "metal", "furry")],
)
def test_another_secret_gets_only_the_hints_that_are_sure(minds, secret, high, low):
    assert not find_card(secret)
    estimate, sure = minds.estimate(secret), minds.alien(secret).ratings()
    assert list(estimate) == list(hints())
    assert estimate[high] > 4
    assert estimate[low] < 2
    assert 12 <= len(sure) < 36
    assert sure.items() <= estimate.items()


def test_it_picks_the_hint_that_tells_most(minds):
    assert minds.alien("cow").pick_hint(["magical", "furry", "electric"], [], []) == "furry"


def test_it_does_not_hint_at_what_the_players_have_learned(minds):
    alien, drawn = minds.alien("elephant"), ["alive", "loud"]
    animals = ["dog", "car", "horse", "tree", "apple", "house", "lion", "man", "chair"]
    assert alien.pick_hint(drawn, [], []) == "alive"
    assert alien.pick_hint(drawn, ["natural", "smart"], animals) == "loud"


def test_it_notices_guesses_that_ignore_a_hint(minds):
    alien, given_hints = minds.alien("whale"), ["alive", "big"]
    assert alien.drifted_from(given_hints, ["ant", "bee", "mouse"]) == "big"
    assert alien.drifted_from(given_hints, ["ant", "bee", "elephant"]) is None
    assert alien.drifted_from(given_hints, ["ant"]) is None
    assert alien.drifted_from([], ["ant", "bee", "mouse"]) is None


def test_a_reminder_is_of_the_newest_hint_that_is_ignored(minds):
    alien, guesses = minds.alien("whale"), ["ant", "bee", "mouse"]
    assert alien.drifted_from(["big", "wet"], guesses) == "wet"
    assert alien.drifted_from(["wet", "big"], guesses) == "big"


def test_verdicts_lean_towards_the_hints_given(minds):
    alien = minds.alien("dream")
    lead = alien.closeness("wand") - alien.closeness("cat")
    alien.heed(["magical"])
    assert alien.closeness("wand") - alien.closeness("cat") > lead
    assert alien.compare("cat", "wand") == 1


@pytest.mark.parametrize("secret", ["dream", "song", "tax", "courage", "honesty"])
def test_an_abstract_word_has_no_size_or_weight(minds, secret):
    ratings = minds.alien(secret).ratings()
    assert len(ratings) >= 12
    assert not {"big", "heavy", "long"} & set(ratings)


@pytest.mark.parametrize(
    ("secret", "nearer", "farther", "reason"),
    [
        ("fork", "spoon", "cat", "are for eating with"),
        ("tiger", "lion", "wolf", "belong to the cat family"),
        ("honey", "bee", "spider", "go with bees and flowers"),
    ],
)
def test_a_reason_is_what_only_the_nearer_guess_shares(minds, secret, nearer, farther, reason):
    assert minds.alien(secret).reason(nearer, farther).text == reason
    assert minds.alien(secret).reason(farther, nearer).text != reason


def test_a_synonym_is_its_own_reason_and_still_short_of_the_secret(minds):
    alien = minds.alien("labyrinth")
    assert alien.reason("maze", "castle").basis == "synonym"
    assert alien.reason("castle", "frog").basis != "synonym"
    assert alien.compare("maze", "labyrinth") == 1


def test_it_knows_words_but_not_gibberish(minds):
    assert all(map(minds.knows, ["Frogs", "okapi", "fire engine", "pink elephant"]))
    assert not any(map(minds.knows, ["xqzzyv", "", "?!", "blorptastic frog"]))
