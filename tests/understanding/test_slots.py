"""The typed slots: lengths of time, people and hints."""

import pytest

from voice.games.french_toast.rules.intents import HINTS
from voice.protocol.intents import Rating
from voice.protocol.listen import Listen
from voice.understanding import classifier
from voice.understanding.sentence import read
from voice.understanding.understand import match_typed
from voice.words.rudeness import is_rude, is_rude_name

pytestmark = pytest.mark.engines
HINTING = Listen(("toast_tell_hint",), "text", HINTS, scale=HINTS)


@pytest.mark.parametrize(
    ("length", "seconds"),
    {
        "45 seconds": 45,
        "a hundred and twenty seconds": 120,
        "two and a half minutes": 150,
        "a minute and a half": 90,
        "half a minute": 30,
        "three quarters of a minute": 45,
        "a minute forty five": 105,
        "two minutes and ten seconds": 130,
        "a couple of minutes": 120,
        "1:30": 90,
        "2.5 minutes": 150,
        "ninety": 90,
    }.items(),
)
def test_a_length_of_time(length, seconds):
    [heard] = match_typed(f"make the rounds {length}", Listen(("lobby_seconds",)))
    assert heard.intent.seconds == seconds


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("i'm wanjiku and this is my mum sarah", "Wanjiku|Sarah"),
        ("uncle bob faith and oluwadamilare", "Uncle Bob|Faith|Oluwadamilare"),
        ("Mary Jane, Li Wei and Tom", "Mary Jane|Li Wei|Tom"),
        ("ana pickle and ben", "Ana|Pickle|Ben"),
        ("hope", "Hope"),
        ("ben sit down", ""),
    ],
)
def test_names(text, names):
    assert (
        "|".join(name for it in match_typed(text, Listen(free="name")) for name in it.intent.names)
        == names
    )


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("it's not at all loud", Rating("loud", 1)),
        ("it's hard to lift", Rating("heavy", 6)),
        ("you can't eat it", Rating("tasty", 1)),
        ("it doesn't cost much", Rating("expensive", 1)),
        ("it's sticky", None),
    ],
)
def test_hints(text, hint):
    assert [heard.intent.rating for heard in match_typed(text, HINTING)] == [hint]


def test_a_comparison_brings_its_measure():
    [heard] = match_typed("it's the size of a shoe", HINTING)
    assert (heard.intent.rating.quality, heard.intent.rating.like) == ("big", "shoe")


@pytest.mark.parametrize(
    "text", ["frog", "a zeppelin", "pikachu", "weight", "ice cream", "pause button", "is it a frog"]
)
def test_a_bare_noun_never_reaches_the_encoder(text, monkeypatch):
    monkeypatch.setattr(classifier, "tuned_encoder", pytest.fail)
    read.cache_clear()
    classifier.opinion.cache_clear()
    assert [heard.key for heard in match_typed(text, Listen(free="guess"))] == ["guess"]


def test_rude_compounds_are_caught():
    words = "dickbrain pissface asshat cockbreath twatface clusterfuck megashit shitgibbon"
    assert [word for word in words.split() if not is_rude(word)] == []


def test_names_and_words_that_hold_a_rude_one_pass():
    words = """
        Yoshitaka Matsushita Akshita Shital Kshitij Hassan Cassandra Titus Hardik Hancock Cummings
        Dickinson Assisi Wankel Penistone cockatiel cockapoo titmouse shitake shih-tzu booby-trap
    """
    assert [word for word in words.split() if is_rude(word)] == []
    assert [name for name in ("Dick", "Fanny", "Uncle Willy") if is_rude_name(name)] == []
    assert is_rude("dick") and is_rude_name("Dick Shitface")
