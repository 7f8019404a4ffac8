"""The recogniser writes no capitals, so nothing may need them to be taken as a guess."""

import pytest

from scripts.bench.listening import guessing
from voice.games.french_toast.box import deck
from voice.hearing.transcript import Transcript
from voice.protocol.events import Alternative
from voice.understanding.understand import match
from voice.words.sameness import is_secret


def wins_when_said(secret):
    heard = match(Transcript((Alternative(secret.lower(), 1.0),)), guessing())
    return any(it.key == "guess" and is_secret(it.text, secret) for it in heard)


@pytest.mark.parametrize("name", ["basic", "advanced"])
def test_every_card_wins(name):
    assert [card.word for card in deck(name) if not wins_when_said(card.word)] == []


@pytest.mark.parametrize("secret", ["French toast", "Harry Potter", "Big Ben", "New York"])
def test_a_name_of_two_words_wins(secret):
    assert wins_when_said(secret)
