import pytest

from scripts.build.facts import texts
from voice.games.french_toast.box import deck
from voice.games.french_toast.deck import _fault
from voice.games.french_toast.minds.facts import Encoded, themes, things
from voice.games.french_toast.minds.load import Minds

pytestmark = pytest.mark.engines


@pytest.fixture(scope="module")
def minds():
    return Minds()


def guesses(minds, *clues, count=6):
    """Against a child who only ever says "no"."""
    earthling, answers = minds.earthling(0), []
    for _ in range(count):
        answers.append(("French toast", earthling.guess(answers, {}, "French toast", clues), -1))
    return [guess for _, guess, _ in answers]


def test_the_table_is_up_to_date_and_knows_every_basic_card():
    assert list(Encoded().rows) == texts()
    assert {card.word for card in deck("basic")} <= set(things())


@pytest.mark.parametrize(
    ("clue", "secret"),
    [
        ("it's got long ears", "rabbit"),
        ("it's pink", "pig"),
        ("it's got a horn", "unicorn"),
        ("it's a very soft animal", "cat"),
        ("it hasn't got any legs", "snake"),
        ("you use it to see when the lights go out", "flashlight"),
    ],
)
def test_a_childs_clue_leads_to_the_thing_by_guesses_that_a_child_knows(minds, clue, secret):
    said = guesses(minds, clue)
    assert secret in said
    assert set(said) <= set(things())


def test_clues_add_up_and_a_denial_counts_against(minds):
    assert guesses(minds, "it's pink", "it's a bird", count=1) == ["flamingo"]
    assert {"penguin", "ostrich"} & set(guesses(minds, "it's a bird but it can't fly", count=2))


def test_it_does_not_guess_another_name_of_an_earlier_guess(minds):
    assert "bunny" not in guesses(minds, "it's got long ears and it hops", count=20)


@pytest.mark.parametrize("clue", ["", "?!", "it is", "not", "xqzzyv " * 500, "🐰"])
def test_a_clue_that_says_nothing_does_no_harm(minds, clue):
    assert set(guesses(minds, clue, count=2)) <= set(things())


@pytest.mark.parametrize(
    ("request_", "fits"),
    [
        ("Christmas", "reindeer"),
        ("dinosaur words", "fossil"),
        ("a day at the seaside", "sandcastle"),
        ("pirates and princesses", "tiara"),
        ("animals that swim", "otter"),
    ],
)
def test_a_theme_is_found_by_meaning(minds, request_, fits):
    assert fits in minds.themes.deck(request_).nouns


def test_the_name_of_a_theme_is_never_its_secret(minds):
    assert "pirate" not in minds.themes.deck("Pirates").nouns


def test_when_too_few_fit_the_nearest_theme_is_offered(minds):
    assert minds.themes.deck("hats") == ((), "clothes")
    assert not any(minds.themes.deck(it).nouns for it in ("tax law", "asdfgh", "words", ""))


def test_every_noun_of_a_theme_can_be_heard_judged_and_won(minds):
    nouns = {noun.lower() for theme in themes() for noun in theme.nouns}
    assert [noun for noun in nouns if _fault(noun, minds.knows, False)] == []


def test_a_hint_tells_the_secret_from_the_rest_of_its_theme(minds):
    alien, drawn = minds.alien("lion"), ["alive", "dangerous"]
    assert alien.pick_hint(drawn, ["natural"], [], minds.themes.deck("pets").nouns) == "dangerous"
    assert alien.pick_hint(drawn, [], [], ("volcano", "knife", "fire", "sword")) == "alive"
