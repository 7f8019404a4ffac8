import shutil
import tomllib
from itertools import combinations

import pytest
from pydantic import ValidationError

from voice.data import grammar
from voice.errors import UserError
from voice.games.french_toast import box as decks
from voice.games.french_toast.box import deck, find_card, hints
from voice.games.french_toast.rules.cards import DECK_NAMES
from voice.words.dictionary import pronunciations
from voice.words.phrases import sentences
from voice.words.spelling import singular

CARDS = [card for name in DECK_NAMES for card in deck(name)]
RATINGS = "123 456 111 | 222 333 444 | 555 666 111 | 112 113 654"


@pytest.fixture
def read_deck(tmp_path, monkeypatch):
    (tmp_path / "decks").mkdir()
    shutil.copy(grammar("hints.toml"), tmp_path)
    monkeypatch.setattr(decks, "grammar", tmp_path.joinpath)

    def read(line, version=1):
        (tmp_path / "decks" / "basic.toml").write_text(f"version = {version}\n[cards]\n{line}\n")
        return deck.__wrapped__("basic")

    return read


def test_each_deck_has_210_cards_and_no_word_or_sense_comes_twice():
    assert [len(deck(name)) for name in DECK_NAMES] == [210, 210]
    assert len({card.word for card in CARDS}) == len({card.sense for card in CARDS}) == 420


def test_every_card_is_rated_on_all_36_hints():
    promised = {"fragile", "smelly", "heavy", "big", "alive", "expensive", "loud", "dangerous"}
    assert len(hints()) == 36
    assert promised <= set(hints())
    assert {tuple(card.ratings) for card in CARDS} == {hints()}


@pytest.mark.parametrize(
    ("hint", "rising"),
    [
        ("big", "bee apple cat sheep horse whale"),
        ("heavy", "feather book watermelon pig cow whale"),
        ("fragile", "anvil chair doll guitar cup egg"),
        ("smelly", "spoon towel bread dog sock skunk"),
        ("loud", "snail mouse cat cow dog rocket"),
        ("dangerous", "pillow cat bicycle bee snake tornado"),
        ("expensive", "pencil pizza bicycle television horse house"),
    ],
)
def test_ratings_climb_the_whole_scale(hint, rising):
    assert [find_card(word).ratings[hint] for word in rising.split()] == [1, 2, 3, 4, 5, 6]


def test_a_card_is_found_in_either_deck_in_any_letter_case():
    assert find_card(" Frog ") in deck("basic")
    assert find_card("PLIERS") in deck("advanced")
    assert find_card("toast") is None


def test_a_card_has_the_sense_that_players_think_of():
    # WordNet lists first a fierce person, a sweater and a forged cheque.
    senses = [find_card(word).sense for word in ("tiger", "turtle", "kite")]
    assert senses == [2129604, 1662784, 3621473]


def test_cards_are_shared_so_they_can_be_hashed_but_not_changed():
    assert len(set(CARDS)) == len(CARDS)
    with pytest.raises(TypeError):
        find_card("frog").ratings["big"] = 6


def test_an_unknown_deck_is_named_with_the_choices():
    with pytest.raises(UserError, match=r"'expert'.*basic or advanced"):
        deck("expert")


def test_no_two_cards_sound_alike_or_are_forms_of_one_word():
    forms = {card.word: {*pronunciations(card.word), (singular(card.word),)} for card in CARDS}
    assert [(a, b) for a, b in combinations(forms, 2) if forms[a] & forms[b]] == []


def test_no_card_sounds_like_a_command():
    intents = tomllib.loads((grammar("phrases/common.toml")).read_text())["intents"]
    commands = {line for intent in intents for line in sentences(intent) if " " not in line}
    assert {"stop", "help", "pause"} <= commands
    sounds = {way for command in commands for way in pronunciations(command)}
    assert [card.word for card in CARDS if sounds & set(pronunciations(card.word))] == []


@pytest.mark.parametrize("name", DECK_NAMES)
def test_a_deck_file_names_its_columns_in_the_order_of_the_hints(name):
    lines = (grammar(f"decks/{name}.toml")).read_text().splitlines()
    header = " ".join(line for line in lines if line.startswith("#   "))
    assert tuple(word for word in header.split() if word.isalpha()) == hints()


def test_digits_go_to_the_hints_in_order(read_deck):
    (card,) = read_deck(f'frog = ["{RATINGS}", "01639765", "it hops"]')
    assert (card.word, card.sense, card.gloss) == ("frog", 1639765, "it hops")
    assert [card.ratings[hint] for hint in ("big", "heavy", "pointy", "outdoorsy")] == [1, 2, 6, 4]


@pytest.mark.parametrize(
    "line",
    [
        f'frog = ["{RATINGS[:-1]}", "01639765", "it hops"]',
        f'frog = ["{RATINGS.replace("123 456", "12 3456")}", "01639765", "it hops"]',
        f'frog = ["{RATINGS.replace("6", "7")}", "01639765", "it hops"]',
        f'frog = ["{RATINGS}", "frog.n.01", "it hops"]',
        f'frog = ["{RATINGS}", "01639765"]',
        f'"tree frog" = ["{RATINGS}", "01639765", "it hops"]',
        "",
    ],
)
def test_a_malformed_deck_is_refused(read_deck, line):
    with pytest.raises(ValidationError):
        read_deck(line)


def test_an_unknown_version_is_refused(read_deck):
    with pytest.raises(ValidationError, match="version"):
        read_deck(f'frog = ["{RATINGS}", "01639765", "it hops"]', version=2)
