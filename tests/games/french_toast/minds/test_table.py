"""The shipped table is up to date with the data that it is built from."""

import tomllib

import numpy as np
import pytest

from scripts.build.usage import suits_cards, thesaurus
from voice.data import grammar
from voice.errors import UserError
from voice.games.french_toast.box import deck
from voice.games.french_toast.minds.table import key, read_table
from voice.games.french_toast.minds.usage import Usage
from voice.words.guesses import is_rude


@pytest.fixture(scope="module")
def table():
    return read_table()


def test_every_card_has_its_pinned_sense(table):
    for card in (*deck("basic"), *deck("advanced")):
        assert table.synsets[table.rows[card.word][0]] == card.sense, card.word


def test_every_listed_noun_can_be_guessed(table):
    families = tomllib.loads((grammar("kinds.toml")).read_text("utf-8"))["families"]
    for listing in " ".join(w for kinds in families.values() for w in kinds.values()).split():
        noun = listing.lstrip("~").partition("=")[0].replace("_", " ").lower()
        assert key(noun) in table.rows
        assert listing.startswith("~") or table.everyday[table.rows[key(noun)][0]] > 0, noun


def test_the_earthling_has_thousands_of_nouns_and_none_is_rude(table):
    nouns = [table.words[row] for row in np.flatnonzero(table.everyday)]
    assert len(set(map(key, nouns))) == len(nouns) > 3000
    assert not {"heroin", "slave", "idiot"} & set(nouns)
    assert not list(filter(is_rude, nouns))


def test_a_rare_noun_leads_to_a_synonym_or_an_ancestor(table):
    row, steps = table.relative("monkey wrench")
    assert table.words[row] in {"wrench", "spanner"}
    assert steps > 0
    assert table.relative("motorcar")[1] == 0
    assert table.relative("zzzzzz") is None


def test_the_thesaurus_links_its_synonyms_but_not_a_card_in_another_sense(table):
    usage = Usage()
    for one, other in thesaurus():
        assert usage.kinship(one, other) >= 0.7 or not suits_cards((one, other), table)
    assert usage.kinship("chair", "president") == usage.kinship("chair", "zzzzzz") == 0


@pytest.mark.parametrize("read", [read_table, Usage])
def test_a_table_of_another_version_is_refused(tmp_path, read):
    np.savez(tmp_path / "meanings.npz", version=0)
    with pytest.raises(UserError, match="Install Toastmaster again") as refusal:
        read(tmp_path / "meanings.npz")
    assert str(refusal.value.__cause__) == "another version"
