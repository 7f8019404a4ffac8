"""The first lesson, with blocks in hand."""

import pytest

from tests.games.toi_aider_moi.block_table import BlockTable, veterans
from tests.lobby.evenings import Evening
from voice.games.toi_aider_moi.box import designed_cards, find_card, practice_cards
from voice.games.toi_aider_moi.minds.architect import plan
from voice.games.toi_aider_moi.rules.lexicon import LEVELS, actions_of
from voice.games.toi_aider_moi.rules.physics import is_steady
from voice.protocol.setup import Setup


def at_first_block(*answers, host="architect"):
    table = BlockTable(host, intro=True)
    table.tell("yes", *answers)
    table.say(table.said[-1])
    return table


def follow(table):
    """Does as it is asked, up to the first real card."""
    sound_of = {action: sound for sound, action in table.lexicon.items()}
    for _ in range(200):
        before, last = ["", *table.said][-2:]
        if "OOGA BOOGA!" in last:
            return
        if before.endswith("say:"):
            table.say(last)
        elif "in caveman: " in last:
            asked = last.split(": ")[1].rstrip(".").replace(" then", ",").split(", ")
            table.say(" ".join(sound_of[action] for action in asked))
        else:
            table.say("ready" if "ready" in last or "got?" in last else "next")
    raise AssertionError(table.said[-6:])


@pytest.mark.parametrize(
    ("host", "mode", "level"),
    [
        ("architect", "clock", "expert"),
        ("builder", "clock", "expert"),
        ("referee", "teams", "easy"),
    ],
)
def test_every_sound_is_taught_once_at_most_three_at_a_time_and_before_its_use(host, mode, level):
    table = BlockTable(host, mode, intro=True, level=level)
    table.say("yes"), follow(table)
    taught, in_a_row = [], 0
    for before, say in zip(table.spoken, table.spoken[1:], strict=False):
        if before.text.endswith("say:"):
            taught, in_a_row = [*taught, say.text], in_a_row + 1
            assert in_a_row <= 3
        elif say.tone == "grunt" or "in caveman" in say.text:
            assert say.tone != "grunt" or set(say.text.split()) <= set(taught)
            in_a_row = 0
    assert sorted(map(str.lower, taught)) == sorted(table.lexicon) == sorted(table.learned)
    assert sorted(table.record["known"]) == sorted(actions_of(level))
    assert not table.logged("round")


def test_it_waits_for_the_blocks_and_for_the_builders():
    table = BlockTable("architect", intro=True)
    assert "square, round and long" in table.tell("yes")
    assert all("found" in line for line in table.wait(600))
    table = at_first_block("got them")
    assert "That's the square block, lying flat, on the table." in table.wait(600)
    assert table.record["known"] == ["square block"]


def test_builders_can_check_a_block_and_hear_correct_or_wrong():
    table = BlockTable("architect", intro=True, record=veterans(known=["turn"]))
    while "check with me" not in table.said[-2]:
        table.say("next")
    assert table.say("square block, lying flat")[0] == table.sounds("wrong")
    assert table.say("square block, standing up")[0] == table.sounds("correct")


def test_a_wrong_building_is_gone_over_in_words():
    table = at_first_block("we have blocks")
    table.say("next"), table.wait(9)
    assert table.tell("next").endswith("Is that what you built?")
    assert "first block" in table.tell("no")
    assert table.said[-1] == "That's the square block, lying flat, on the table."


def test_an_architect_who_grunts_wrongly_is_shown_how():
    table = at_first_block(host="builder")
    said = table.grunt("round")
    assert (said[0], said[-1]) == (
        f"{table.sounds('round')} means round block.",
        table.sounds("square"),
    )


def test_a_lesson_that_was_cut_short_goes_on_the_next_evening():
    first = at_first_block("we have blocks")
    first.say("next"), first.wait(9)
    second = BlockTable("architect", intro=True, seed=7, record=first.record)
    assert second.lexicon == first.lexicon
    assert second.said[-1] == second.sounds("flat")


def test_the_flag_for_practice_asks_no_question_and_leaves_the_clock_off():
    table = BlockTable("architect", intro=True, practice=True)
    assert table.said[0].startswith("Fetch")
    follow(table), table.say("ooga booga")
    assert table.logged("round") and table.seconds_left is None


@pytest.mark.parametrize("words", ["we've never played", "yes please, teach us", "let's practise"])
def test_ways_to_take_up_the_offer(words):
    assert BlockTable("architect", intro=True).tell(words).startswith("Fetch")


def test_a_remark_does_not_change_the_level():
    evening = Evening(first=Setup("toi-aider-moi", "clock", "architect"))
    evening.tell("yes", "we have blocks", "next")
    evening.speak("Tricky!"), evening.speak("Turn.")
    assert len(evening.games) == 1


def test_a_building_that_is_interrupted_begins_again_with_its_sound():
    table = BlockTable("architect", intro=True)
    table.tell("yes", "we have blocks", "we're using kitchen things")
    assert table.tell("a tub", "a tin", "a ruler").endswith(f"tub, say: {table.sounds('square')}")
    assert "Lay this flat" in table.tell("next")
    assert "For tin, say" in table.tell("next")


def test_next_before_the_first_card_is_told_how_to_start():
    table = BlockTable("architect", intro=True, record=veterans())
    assert table.tell("skip", "next").endswith("hout OOGA BOOGA!")
    assert not table.logged("round")


def test_a_family_that_skipped_everything_is_still_sent_for_a_second_set():
    evening = Evening(first=Setup("toi-aider-moi", "clock", "architect"))
    evening.tell("skip", "ooga booga", "next", "next", "next", "a tower", "yes")
    assert "a second set" in evening.tell("next level")


class TestASecondSet:
    @pytest.fixture
    def evening(self):
        evening = Evening(first=Setup("toi-aider-moi", "clock", "architect"))
        evening.tell("yes", "a tub, a tin and a ruler", "skip")
        assert "call them tub, tin and ruler too" in evening.tell("let's play advanced")
        return evening

    @pytest.mark.parametrize("found", ["we've got a book, a mug and a remote", "a book and a cup"])
    def test_it_does_not_rename_the_first(self, evening, found):
        assert "For green, say" in evening.tell(found)
        assert "Tub:" in evening.tell("what are the sounds")

    @pytest.mark.parametrize("words", ["no", "we only have one tin", "we haven't got any more"])
    def test_a_family_that_has_none_is_shown_the_way_back(self, evening, words):
        assert evening.tell(words).endswith("Or say easier.")
        assert "on easy" in evening.tell("easier")


class TestKitchenThings:
    @pytest.mark.parametrize("words", ["it keeps falling off", "the ruler won't stand up"])
    def test_one_that_will_not_stay_may_be_held(self, words):
        in_lesson = at_first_block("a tub, a tin and a ruler")
        for table in (in_lesson, BlockTable("architect"), BlockTable("referee")):
            assert "someone can hold it" in table.tell(words)

    @pytest.mark.parametrize(
        ("answers", "names"),
        [
            (["a tub, a tin of tuna and a box of spaghetti"], "tub, tin, spaghetti box"),
            (["I found the remote, a jar and a book"], "book, jar, remote"),
            (["a long box, a mug and a square box"], "square box, mug, long box"),
            (["a sponge and a can", "a banana", "keep it"], "sponge, can, banana"),
            (["a gizmo, a doodah and a whatsit", "the doodah", "gizmo"], "doodah, gizmo, whatsit"),
            (["a box, a tin can and a wooden spoon", "the spoon"], "box, tin can, spoon"),
            (["kitchen things", "a waffle", "it's a bagel", "a book"], "waffle, bagel, book"),
            (["we don't have any blocks", "a tub", "a tin", "a ruler"], "tub, tin, ruler"),
        ],
    )
    def test_their_names_are_used(self, answers, names):
        table = at_first_block(*answers)
        square, round_, long = names.split(", ")
        assert table.record["things"] == {
            "square block": square,
            "round block": round_,
            "rectangular block": long,
        }
        assert table.tell(f"what is {table.sounds('round')}").endswith(f"means {round_}.")

    @pytest.mark.parametrize("words", ["our tub is on the table", "the tub is on the table"])
    def test_a_report_that_sounds_like_table_talk_is_heard(self, words):
        things = {"square block": "tub", "round block": "tin", "rectangular block": "ruler"}
        record = veterans(kit="kitchen", things=things)
        checking = BlockTable("architect", card=1, record=record)
        checking.say("next")
        assert checking.say(words)[0] == checking.sounds("wrong")
        table = BlockTable("architect", card=1, intro=True, record=record)
        table.tell("skip", "skip", "ooga booga", "next", "next", "next", "a tower", "no")
        assert "you mixed up" in table.tell(words)

    def test_they_can_ask_and_check_in_their_own_names(self):
        things = {"square block": "tin", "round block": "bagel", "rectangular block": "banana"}
        table = BlockTable("architect", card=1, record=veterans(kit="kitchen", things=things))
        assert table.say("is the banana lying flat?") == [table.sounds("correct")]
        table.say("next")
        assert table.say("the tin is on top of the banana") == [table.sounds("correct")]
        assert table.say("the bagel is on top")[0] == table.sounds("wrong")
        assert table.sounds("round") in table.tell("what's the sound for the bagel?")
        assert "Banana, lying flat, on the table." in table.say("we give up")

    @pytest.mark.parametrize("level", LEVELS)
    def test_only_steady_cards_are_dealt(self, level):
        table = BlockTable(
            "referee", intro=True, level=level, record=veterans(level, kit="kitchen")
        )
        for _ in range(8):
            table.tell("ooga booga", "ooga booga bati", "yes", "yes")
        cards = [find_card(entry["cards"][0]) for entry in table.logged("card")]
        assert len({card.number for card in cards}) == 8
        for card in cards:
            assert is_steady(card.construction) and plan(card.construction, actions_of(level))

    def test_a_card_that_would_not_stand_is_taken_back(self):
        used = tuple(f"card {number}" for number in range(1, 11) if number != 2)
        table = BlockTable("referee", intro=True, used=used, record=veterans())
        assert table.game.snapshot()["cards"] == [2]
        table.say("we're using a tub, a tin and a ruler")
        assert is_steady(find_card(*table.game.snapshot()["cards"]).construction)

    def test_which_cards_are_steady(self):
        easy = [card.name for card in designed_cards()[:10] if is_steady(card.construction)]
        assert easy == ["Birthday Cake", "Candle", "Diving Board", "Steamboat"]
        assert all(is_steady(card.construction) for card in practice_cards())
