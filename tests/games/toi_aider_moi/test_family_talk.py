"""Toi Aider Moi, as a family with children puts things."""

import pytest

from tests.games.toi_aider_moi.block_table import BlockTable
from voice.protocol.listen import Listen
from voice.understanding.understand import match_typed

pytestmark = pytest.mark.usefixtures("by_meaning")


@pytest.mark.parametrize(
    ("host", "mode", "text", "intent"),
    [
        ("architect", "clock", "can we use lego", "cave_blocks"),
        ("architect", "clock", "in English please", "cave_translate"),
        ("architect", "clock", "which one is the last block", "cave_again"),
        ("architect", "clock", "huh", "cave_again"),
        ("architect", "teams", "tigers are done", "cave_next"),
        ("architect", "teams", "we're the tigers, what's next", "cave_next"),
        ("architect", "teams", "tiger next", "cave_next"),
        ("architect", "teams", "mammoths have finished", "cave_finished"),
        ("builder", "clock", "I haven't got the cards", "cave_no_cards"),
        ("builder", "clock", "read my card", "cave_describe"),
    ],
)
def test_requests(host, mode, text, intent):
    table = BlockTable(host, mode)
    assert table.say(text)
    assert table.logged("heard")[-1]["intent"] == intent


@pytest.mark.parametrize(
    ("host", "mode", "text"),
    [
        ("referee", "clock", "we've done it"),
        ("referee", "clock", "finished!"),
        ("referee", "teams", "mammoths finished"),
        ("referee", "teams", "tigers got it"),
        ("builder", "clock", "yay, you did it"),
    ],
)
def test_finishing_in_words_earns_a_reminder_of_the_call(host, mode, text):
    table = BlockTable(host, mode)
    assert table.say(text) == ["Finished? Then shout OOGA BOOGA BATI!"]
    assert table.result is None


@pytest.mark.parametrize("text", ["he said a word!", "she's cheating"])
def test_the_referee_answers_an_appeal(text):
    assert BlockTable("referee").say(text) == ["No words, and no pointing! Only grunts."]


@pytest.mark.parametrize(("text", "result"), [("we did it", "won"), ("it's different", "lost")])
def test_verdicts(text, result):
    table = BlockTable("referee")
    table.say("ooga booga bati")
    table.say(text)
    assert table.result == result


def test_a_sound_may_be_typed_in_two_halves():
    [heard] = match_typed("zip zap kong", Listen((), "sounds", sounds=("zipzap", "kong")))
    assert heard.intent.sounds == ("zipzap", "kong")


def test_a_referee_does_not_read_the_card_out_to_those_who_have_none():
    (line,) = BlockTable("referee").say("we haven't got any cards")
    assert "peek" in line


def test_one_next_too_many_is_told_what_to_answer():
    table = BlockTable("architect", card=1)
    while not any("BATI" in line for line in table.said):
        table.say("next")
    assert table.say("next")[-1] == "Is that what you built?"
    assert "say yes" in table.say("next")[0]
