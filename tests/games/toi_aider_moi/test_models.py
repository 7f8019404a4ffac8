"""A referee's evening with no screen, no paper and no covered ears."""

import pytest

from tests.games.toi_aider_moi.block_table import BlockTable, veterans
from tests.games.toi_aider_moi.test_practice import follow
from tests.lobby.evenings import Evening
from voice.protocol.setup import Setup

BATI = "ooga booga bati"
FOUR = ("Ana", "Ben", "Chloe", "Dan")


def offered(mode="clock", **setup):
    table = BlockTable("referee", mode, intro=True, record=veterans(plans=None), **setup)
    assert "secret model" in table.said[0] and len(table.said) == 1
    return table


def test_from_a_fresh_home_to_goodnight():
    evening = Evening(first=Setup("toi-aider-moi", "clock", "referee", players=FOUR))
    evening.tell("yes", "a tub, a jar and a remote")
    while "secret model" not in evening.said[-1]:
        evening.say("next")
    start = len(evening.said)
    assert "Ana, you're the architect. Behind the cereal box" in evening.tell("yes", "ready")
    evening.say("ooga booga"), evening.wait(50)
    assert "Lift the cereal box" in evening.tell(BATI)
    assert "That took 50 seconds" in evening.tell("yes")
    assert "Ben, you're the architect" in evening.tell("yes")
    evening.tell("peek", "read my card", "ooga booga"), evening.wait(300)
    assert "built 1 out of 2" in evening.tell("no", "no")
    evening.say("goodnight")
    assert evening.host.finished and evening.peeked is None
    told = [it for it in evening.said[start:] if not it.startswith("There's no card")]
    assert not [
        it for it in told for word in ("card", "screen", " ears", "on top of") if word in it
    ]
    assert not evening.memory.used


def test_teams_play_a_match_from_models():
    table = offered("teams", players=FOUR)
    assert table.tell("yes").startswith("Each team needs a cereal box")
    table.tell("ready", "first to one", "ooga booga")
    assert "Tigers, lift your cereal box" in table.tell(f"Tigers, {BATI}")
    table.say("yes")
    assert table.logged("end")[0]["winners"] == ["Tigers"]


@pytest.mark.parametrize("words", ["only one set", "we haven't got any more", "no"])
def test_with_one_set_the_architect_goes_by_memory(words):
    table = offered()
    assert "take it down, and give them to the builders" in table.tell("yes", words)
    assert "is that just what you built?" in table.tell("ooga booga", BATI)


def test_it_is_asked_once_and_can_be_changed_either_way():
    table = offered()
    assert "card is number" in table.tell("we have cards")
    again = BlockTable("referee", intro=True, record=table.record)
    assert not any("secret model" in it for it in again.said)
    assert "Behind the cereal box" in again.tell("we haven't got a printer", "ready")
    assert "card is number" in again.tell("we have cards")
    assert again.game.snapshot()["round"] == 1


@pytest.mark.parametrize("setup", [{"card": 3, "intro": True}, {"intro": False}])
def test_a_card_from_the_command_line_is_dealt(setup):
    table = BlockTable("referee", record=veterans(plans="model"), **setup)
    assert any("card is number" in it for it in table.said)


def test_models_have_a_best_time_of_their_own():
    table = BlockTable("referee", intro=True, record=veterans(plans="model", best_s={"easy": 90}))
    table.tell("ooga booga", BATI, "yes")
    assert table.record["best_s"] == {"easy": 90, "your own easy models": 1}


def test_newcomers_who_say_next_to_everything_get_there():
    table = BlockTable("referee", intro=True)
    table.say("yes"), follow(table)
    assert table.record["plans"] == "model"
