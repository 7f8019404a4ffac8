"""The lexicon is the family's."""

from random import Random

import pytest

from tests.games.toi_aider_moi.block_table import BlockTable, veterans
from tests.lobby.evenings import Evening
from voice.games.toi_aider_moi.minds import new_game
from voice.games.toi_aider_moi.rules import intents as cave
from voice.games.toi_aider_moi.rules.lexicon import actions_of
from voice.protocol.actions import Hush, Say
from voice.protocol.common import (
    Skip,
)
from voice.protocol.events import Started
from voice.protocol.moves import play
from voice.protocol.setup import Setup
from voice.storage.memory import Memory
from voice.words.sounds import sound_cards

GAME = "toi-aider-moi"


def at_home(host="referee", **setup):
    return BlockTable(host, **{"intro": True, "teach": False, "record": veterans(), **setup})


def lexicons(evening):
    return [entry["sounds"] for entry in evening.log if entry["event"] == "lexicon"]


def test_it_stays_across_roles_levels_and_evenings_until_they_ask():
    evening = Evening(first=Setup(GAME, "clock", "architect"))
    evening.tell("no", "we have blocks"), evening.wait(60)
    evening.tell("let's play the caveman game and you be the builder")
    evening.tell("let's play the caveman game on expert")
    later = Evening(evening.memory, seed=9, first=Setup(GAME, "teams", "architect"))
    easy, builders, expert, next_evening = lexicons(evening) + lexicons(later)
    assert easy == builders == next_evening and easy.items() < expert.items()
    assert not any("quick reminder" in line for line in evening.said)
    assert any("quick reminder" in line for line in later.said)
    later.tell("new sounds")
    stored = later.memory.records[GAME]
    assert {s: action for action, s in stored["lexicon"].items()} == lexicons(later)[-1] != easy
    assert stored["known"] == [] and "tonight" not in stored


def test_a_seed_deals_the_same_in_any_home_and_spares_the_familys_lexicon():
    first = Setup(GAME, "clock", "referee")
    home = Memory(records={GAME: veterans()})
    fresh, old = (Evening(memory, first=first, seeded=True) for memory in (None, home))
    assert lexicons(fresh) == lexicons(old)
    assert old.memory.records == home.records


def test_the_refresher_can_be_skipped_and_a_new_levels_lesson_still_follows():
    setup = Setup(GAME, "clock", "builder", level="advanced", record=veterans())
    game = new_game(setup, Random(1))
    assert any("quick reminder" in getattr(it, "text", "") for it in game.step(Started()))
    actions = play(game.moves(), Skip())
    assert Hush() in actions and Say("For green, say:", "lesson") in actions


@pytest.mark.parametrize("damage", [{"best_s": 3}, {"known": None}, {"later": 1}])
def test_a_damaged_field_costs_nothing_of_the_others(damage):
    assert at_home(record=veterans(**damage)).lexicon == at_home().lexicon


def test_a_lexicon_with_one_sound_twice_is_dealt_afresh():
    table = at_home(record=veterans(lexicon={"above": "kong", "below": "kong"}))
    assert len(table.lexicon) == 10


def test_a_resumed_game_keeps_its_lexicon_and_the_family_theirs():
    saved = BlockTable("referee", seed=3)
    table = at_home(snapshot=saved.game.snapshot())
    assert table.lexicon == saved.lexicon
    assert table.record["lexicon"] == veterans()["lexicon"]


def test_a_game_that_was_saved_in_practice_goes_on_with_the_lesson():
    snapshot = BlockTable("builder").game.snapshot() | {"cards": [902], "rung": 1, "round": 2}
    table = BlockTable("builder", intro=True, practice=True, snapshot=snapshot, seed=4)
    assert table.said[-1] == snapshot["lexicon"]["square block"].upper()


class TestTheirOwn:
    def test_the_referee_says_when_to_lay_the_cards_out(self):
        assert any("lay out the action cards" in line for line in at_home().said)
        assert "lay out the action cards" in at_home().tell("new sounds")
        assert not any("lay out" in line for line in at_home("architect").said)

    def test_a_referee_who_takes_over_says_so_too_and_only_once(self):
        evening = Evening(first=Setup("toi-aider-moi", "clock", "architect"))
        evening.tell("no", "we have blocks", *["next"] * 10, "no")
        assert "lay out the action cards" in evening.tell("you be the referee", "we have cards")
        assert "lay out" not in evening.tell("you be the builder") + evening.tell("you referee")

    def test_they_read_out_their_cards(self):
        table = BlockTable("referee", intro=True)
        theirs = [*(card.name for card in sound_cards()[:-10:-1]), "bongo"]
        assert table.tell("we have our own cards").endswith("Which sound means square block?")
        table.tell("kong", "no")
        for sound in theirs:
            said = table.tell(sound)
        assert "BONGO means wrong." in said and "your card is number" in said
        assert table.lexicon == dict(zip(theirs, actions_of("easy"), strict=True))
        assert at_home(record=table.record).lexicon == table.lexicon

    @pytest.mark.parametrize("intro", [True, False])
    @pytest.mark.parametrize(
        ("words", "changes"),
        [
            ("twizzo means above", {"above": "twizzo"}),
            ("bongo means above", {"above": "bongo"}),
            ("change the sound for turn to moshpo", {"turn": "moshpo"}),
            ("KONG means round block", {"round block": "kong", "square block": "ooga"}),
            ("can we change kong to twizzo", {"square block": "twizzo"}),
            ("swap kong and bing", {"square block": "bing", "rectangular block": "kong"}),
            ("swap above and below", {"above": "snoofle", "below": "fizwee"}),
        ],
    )
    def test_one_is_changed_or_two_are_swapped(self, words, changes, intro):
        table = at_home("builder", intro=intro)
        said = table.say(words)
        assert sorted(said) == sorted(f"{s.upper()} now means {a}." for a, s in changes.items())
        assert table.record["lexicon"] == veterans()["lexicon"] | changes

    def test_it_asks_for_the_new_sound(self):
        table = at_home()
        assert table.tell("change the sound for above") == "Which sound means above?"
        assert "OOGA BOOGA" in table.tell("twizzo") and table.lexicon["twizzo"] == "above"

    def test_aloud_it_may_only_be_a_player_who_has_it_wrong(self):
        table = at_home()
        slip = cave.Pair("above", "kong", "kong")
        assert "Shall I change" in table.hear(slip)[0]
        assert table.say("no") == ["FIZWEE means above."]
        table.hear(slip), table.say("yes")
        assert table.lexicon["kong"] == "above"

    def test_a_harder_levels_sound_can_be_taken(self):
        record = veterans("advanced")
        table = at_home(record=record)
        table.say(f"{record['lexicon']['blue']} means above")
        harder = at_home(record=table.record, level="advanced")
        assert len(harder.lexicon) == 15 and "blue" not in table.record["known"]
