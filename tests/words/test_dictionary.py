import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from voice.games.french_toast.box import deck
from voice.words.dictionary import CREDITS, HEADER, TABLE, common_nouns, lookup, pronunciations
from voice.words.guesses import is_rude
from voice.words.phonemes import FROM_ARPABET, from_ipa, likeness
from voice.words.spelling import normalise, singular
from voice.words.tokens import read_number, spell_digits


def test_an_entry_tells_how_a_word_is_used():
    frog, slowly, justice = map(lookup, ["Frog", "slowly", "justice"])
    assert frog.concrete and frog.noun_share > 0.8 and 3 < frog.zipf < 5
    assert slowly.noun_share == 0 and slowly.adjective_share == 1
    assert justice.noun_share > 0.8 and not justice.concrete
    assert lookup("ice-cream").concrete
    assert lookup("xqzzy") is None
    assert lookup("") is None


@pytest.mark.parametrize("word", ["who", "it", "are", "thanks", "oh", "ben", "john", "paris"])
def test_wordnets_rarest_nouns_do_not_count(word):
    assert lookup(word).noun_share <= 0.1


def test_common_nouns_are_clean_singular_nouns():
    nouns = common_nouns(12_000)
    assert len(set(nouns)) == 12_000
    assert nouns[:100] == common_nouns(100)
    assert {"frog", "scissors", "puppy", "wolf", "bacon", "selfie", "colour"} - set(nouns) == {
        "colour"
    }
    assert not {"frogs", "slowly", "london", "you", "think"} & set(nouns)
    assert not [noun for noun in nouns if is_rude(noun)]


def test_every_card_is_a_common_noun():
    cards = {card.word for name in ("basic", "advanced") for card in deck(name)}
    assert cards <= set(common_nouns(20_000))


@pytest.mark.parametrize(
    ("one", "other"),
    [("knight", "night"), ("7", "seven"), ("snorf", "snorph"), ("frogsuit", "frog suit")],
)
def test_known_and_unknown_words_are_pronounced(one, other):
    assert pronunciations(one)[0] == pronunciations(other)[0] != ""


def test_a_slip_within_a_family_of_sounds_is_nearer():
    bat, pat, sat = (pronunciations(word)[0] for word in ("bat", "pat", "sat"))
    assert 1 == likeness(bat, bat) > likeness(bat, pat) > likeness(bat, sat)
    assert from_ipa("tʃˈeɪndʒ") == pronunciations("change")[0]  # noqa: RUF001


@given(st.text(max_size=30))
def test_any_text_has_a_pronunciation(text):
    assert set("".join(pronunciations(text))) <= set(FROM_ARPABET.values())
    assert pronunciations(text)


def test_normalising_keeps_only_the_words():
    assert normalise("  The F.B.I.\u2019s Crème-Brûlée!! ") == "the fbi's creme brulee"


@pytest.mark.parametrize(
    "pair",
    "mice:mouse leaves:leaf Boxes:box puppies:puppy syringes:syringe firemen:fireman glass:glass "  # noqa: SIM905
    "bus:bus buses:bus gas:gas news:news scissors:scissors "
    "pianoes:piano hot-dogs:hot_dog snorfs:snorf".split(),
)
def test_singular(pair):
    word, expected = pair.replace("_", " ").split(":")
    assert singular(word) == expected


@given(st.integers(0, 999_999))
def test_a_spelled_number_reads_back(number):
    assert read_number(spell_digits(str(number)).split()) == number


@pytest.mark.parametrize("text", ["", "one two", "twenty twenty", "hundred frogs", "9" * 5000])
def test_other_words_are_no_number(text):
    assert read_number(text.split()) is None


def test_the_table_credits_its_sources_in_its_header():
    header = gzip.decompress(TABLE.read_bytes())[:600].decode()
    assert header.startswith(f"{HEADER}\n{CREDITS}\na\t")
