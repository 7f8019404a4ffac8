import pytest

from voice.errors import UserError
from voice.games.french_toast.deck import load_deck
from voice.games.french_toast.rules.cards import deck


def test_a_built_in_deck_needs_no_mind():
    words = load_deck("Advanced", pytest.fail, False, pytest.fail)
    assert words == tuple(card.word for card in deck("advanced"))


def test_an_unknown_name_says_which_decks_exist():
    with pytest.raises(UserError, match=r"'hard'.*basic, advanced"):
        load_deck("hard", bool, False, pytest.fail)


def test_each_word_that_cannot_be_played_is_named(tmp_path):
    path = tmp_path / "ours"
    path.write_text("Frogs\nsandcastle\nice cream\nblorptang\nquark\nshit\nFrench toast\n42\n")
    notes = []
    words = load_deck(path, lambda word: word != "quark", False, notes.append)
    assert words == ("frogs", "sandcastle", "ice cream")
    reasons = {
        "blorptang": "hear",
        "quark": "judge",
        "shit": "rude",
        "french": "starts",
        "42": "letters",
    }
    for word, reason in reasons.items():
        assert any(word in note and reason in note for note in notes), word
    assert "shit" in load_deck(path, bool, True, notes.append)


def test_a_list_with_nothing_to_play_gets_one_message(tmp_path):
    path = tmp_path / "ours.txt"
    path.write_text("blorptang")
    with pytest.raises(UserError, match=r"ours\.txt.*blorptang"):
        load_deck(path, bool, False, pytest.fail)
