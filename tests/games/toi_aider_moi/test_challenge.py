"""The end of a card, cards that grow, and matches that shrink."""

import json

import pytest

from tests.games.toi_aider_moi.block_table import BlockTable, veterans
from tests.lobby.evenings import RETURNING, Evening
from voice.games.toi_aider_moi.box import find_card
from voice.games.toi_aider_moi.minds.architect import plan
from voice.games.toi_aider_moi.rules.lexicon import actions_of
from voice.protocol.setup import Setup
from voice.storage.memory import Memory

BATI = "ooga booga bati"
FOUR = ("Ana", "Ben", "Chloe", "Dan")


class TestWhatDidYouBuild:
    @pytest.fixture
    def table(self):
        table = BlockTable("architect", intro=True, card=2, record=veterans())
        table.say("ooga booga"), table.wait(100)
        assert table.tell("next", "next", "next").endswith("what did you build?")
        assert not any("on top of" in it for it in table.said)
        return table

    @pytest.mark.parametrize("words", ["a lollipop!", "it looks like a tree", "no idea", "okay"])
    def test_any_answer_brings_the_card_and_decides_nothing(self, table, words):
        assert table.tell(words).endswith("Is that what you built?")
        assert not table.logged("card")

    def test_a_right_report_is_praised(self, table):
        assert "sounds" in table.say("the round one is standing on the long one")[0]

    def test_a_wrong_report_is_mended_in_grunts_with_the_card_still_secret(self, table):
        said = table.say("the long one is lying flat")
        assert said[1:] == [table.sounds("wrong"), table.sounds("long stand above square")]
        table.wait(10)
        assert "That took 1 minute and 50 seconds" in table.tell("next", "yes")

    def test_nearly_runs_the_clock_on(self, table):
        assert "Mend it" in table.tell("a tower", "almost")
        table.wait(201)
        assert table.logged("card")[0]["result"] == "lost"


def test_the_architect_says_what_it_cannot_know_and_grunts_what_it_can():
    table = BlockTable("architect", card=2)
    assert table.tell("like this?").startswith("I can't see")
    assert table.say("like this, with the square flat?") == [table.sounds("correct")]
    assert table.say("is that the last one?") == [table.sounds("wrong")]
    assert table.say("what was the second word?") == [table.sounds("flat")]


class TestGrowingCards:
    @staticmethod
    def play(table, verdict="yes"):
        table.say("ooga booga")
        dealt = len(find_card(*table.game.snapshot()["cards"]).construction), table.seconds_left
        table.tell(BATI, verdict, *["no"] * (verdict == "no"), "yes")
        return dealt

    def test_the_rulebook_holds_until_they_ask(self):
        table = BlockTable("referee", intro=True, record=veterans())
        assert {self.play(table) for _ in range(4)} == {(3, 300)}
        assert any("challenge us" in it for it in table.said)

    def test_wins_bring_more_blocks_and_less_time_from_one_evening_to_the_next(self):
        table = BlockTable("referee", intro=True, record=veterans(streak={"easy": 3}))
        assert "challenge" in table.said[-1]
        table.tell("yes", "ready")
        assert [self.play(table) for _ in range(3)] == [(4, 240), (4, 190), (5, 150)]
        later = BlockTable("referee", intro=True, record=table.record)
        assert [self.play(later, it) for it in ("yes", "no", "yes")] == [
            (5, 120),
            (6, 100),
            (5, 120),
        ]
        later.say("the usual cards")
        assert self.play(later) == (3, 300)

    def test_with_no_spares_only_the_time_shrinks(self):
        table = BlockTable("referee", intro=True, record=veterans())
        table.tell("challenge us", "no")
        assert self.play(table) == (3, 240)

    def test_a_no_is_not_asked_again(self):
        table = BlockTable("referee", intro=True, record=veterans(streak={"easy": 3}))
        table.say("no")
        assert "challenge" not in " ".join(
            BlockTable("referee", intro=True, record=table.record).said
        )

    @pytest.mark.parametrize("number", range(8001, 8013))
    def test_the_builder_can_be_told_a_tall_card(self, number):
        table = BlockTable("builder", card=number)
        for step in plan(find_card(number).construction, actions_of("easy")):
            for run in step.runs:
                table.say(" ".join(s for it in run for s, a in table.lexicon.items() if a == it))
        table.say(BATI)
        assert table.result == "won"


class TestShortMatches:
    @staticmethod
    def at(*winners):
        table = BlockTable("referee", "teams")
        for team in winners:
            table.tell(f"{team}, {BATI}", "yes", "no")
        return table

    @pytest.mark.parametrize(
        ("words", "goal"),
        [
            ("first to two", 2),
            ("let's do best of five", 3),
            ("can we have a shorter match", 3),
            ("next card wins", 2),
            ("first to nought", 5),
            ("first to ninety", 5),
        ],
    )
    def test_the_goal_is_set_and_saved(self, words, goal):
        table = self.at("Tigers", "Mammoths")
        table.say(words)
        snapshot = json.loads(json.dumps(table.game.snapshot()))
        resumed = BlockTable("referee", "teams", snapshot=snapshot)
        assert f"{goal} cards win the game" in resumed.tell("what are the rules")

    def test_a_team_that_is_there_already_wins(self):
        table = self.at("Tigers", "Tigers", "Mammoths")
        assert "the winners: Tigers" in table.tell("first to two")

    def test_level_teams_play_one_more(self):
        table = self.at("Tigers", "Mammoths")
        assert "the next one wins" in table.tell("first to one")
        assert table.result is None

    def test_it_may_come_with_the_order(self):
        evening = Evening(RETURNING)
        evening.tell("French toast", "Ana, Ben, Chloe and Dan", "that's everyone")
        assert "first to 2 wins" in evening.tell(
            "let's play the caveman game in teams, first to two"
        )


@pytest.mark.parametrize(("players", "host"), [(FOUR, "referee"), (FOUR[2:3], "builder")])
def test_a_person_who_is_named_takes_over_from_the_hosts_architect(players, host):
    memory = Memory(records={"toi-aider-moi": veterans()})
    evening = Evening(memory, first=Setup("toi-aider-moi", "clock", "architect", players=players))
    assert "Chloe, you're the architect" in evening.tell("Chloe will be the architect")
    assert evening.games[-1][2] == host


@pytest.mark.usefixtures("by_meaning")
def test_a_guest_may_be_the_architect():
    table = BlockTable("referee", intro=True, record=veterans(), players=FOUR)
    assert table.tell("Grandma will be the architect") == "Grandma is the architect!"
    assert table.tell("which card is it").startswith("Grandma, you're")
