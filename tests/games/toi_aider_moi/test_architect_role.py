import pytest

from tests.games.toi_aider_moi.block_table import BlockTable
from tests.table import LATE
from voice.games.toi_aider_moi.box import designed_cards
from voice.games.toi_aider_moi.rules import intents as cave
from voice.protocol.actions import StartTimer
from voice.protocol.moves import play

BATI = "OOGA BOOGA BATI"


@pytest.fixture
def table():
    return BlockTable("architect", card=2)


def tell_all(table, request="next"):
    for _ in range(9):
        if BATI in (said := table.say(request)):
            return said
    raise AssertionError("the architect never finished")


def test_it_gives_one_step_at_a_time(table):
    assert table.said[-1] == table.sounds("square flat")
    assert table.say("next") == [table.sounds("long stand above")]
    assert table.say("again") == [table.sounds("long stand above")]
    assert table.say("go back") == [table.sounds("square flat")]


@pytest.mark.parametrize("words", ["done", "OK, next one please", "got it", "go on", "ready"])
def test_ways_to_ask_for_the_next_step(table, words):
    assert table.say(words) == [table.sounds("long stand above")]


def test_slower_parts_the_sounds_and_faster_joins_them(table):
    assert table.say("slower") == table.sounds("square flat").split()
    assert table.spoken[-1].pace < 1
    assert table.say("faster") == [table.sounds("square flat")]


def test_a_steps_sounds_can_be_looked_up_off_the_clock(table):
    said = table.say("what does that mean?")
    assert said == ["Square block:", table.sounds("square"), "Lie flat:", table.sounds("flat")]
    assert {say.kind for say in table.spoken[-4:]} == {"lesson"}


def test_silence_brings_the_step_again_but_only_twice(table):
    assert table.wait(100) == [table.sounds("square flat")] * 2


def test_a_wrong_check_gets_wrong_and_then_the_fix(table):
    table.say("next"), table.say("next")
    assert table.say("round block on top, lying flat?") == [
        table.sounds("wrong"),
        table.sounds("round stand above long"),
    ]


@pytest.mark.parametrize(
    ("card", "steps", "question", "verdict"),
    [
        (2, 0, "square block lying flat?", "correct"),
        (2, 0, "is it standing up?", "wrong"),
        (2, 0, "the round one?", "wrong"),
        (2, 0, "it's not standing, right?", "correct"),
        (2, 1, "rectangle standing on the square, is that right?", "correct"),
        (2, 1, "the square is under the long one", "correct"),
        (2, 1, "long block on the table?", "wrong"),
        (2, 1, "should it be turned?", "wrong"),
        (2, 2, "round on top of the square?", "wrong"),
        (2, 2, "square at the bottom, round block on top", "correct"),
        (2, 2, "square on top, round block at the bottom", "wrong"),
        (2, 2, "round block on top of the rectangle which is on the square", "correct"),
        (2, 2, "the round is standing on the rectangle, and the square is flat", "correct"),
        (21, 8, "red round block inside?", "correct"),
        (21, 8, "red round block on top?", "wrong"),
        (21, 8, "red rectangle across the green square and the blue square?", "correct"),
        (21, 8, "red round between the green square and the blue square?", "correct"),
        (21, 8, "blue round in front of the red round?", "correct"),
        (21, 8, "blue round behind the red round?", "wrong"),
        (21, 8, "green square to the left of the blue square?", "correct"),
        (21, 8, "green square to the right of the blue square?", "wrong"),
        (21, 8, "green rectangle next to the green square?", "correct"),
        (17, 1, "green square on the left end of the green rectangle?", "correct"),
        (17, 1, "green square on the right end of the green rectangle?", "wrong"),
    ],
)
def test_checks(card, steps, question, verdict):
    table = BlockTable("architect", card=card, level=designed_cards()[card - 1].level)
    for _ in range(steps):
        table.say("next")
    assert table.say(question)[0] == table.sounds(verdict)


def test_it_never_pretends_to_see_the_table(table):
    assert "can't see" in table.say("is this right?")[0]


@pytest.mark.parametrize(
    "talk",
    [
        "pass the crisps",
        "come on Ben",
        "it's your turn Dad",
        "I told him to stand by the door until we got home",
    ],
)
def test_chatter_gets_no_answer(table, talk):
    table.by_meaning = True
    assert table.say(talk) == []


def test_finishing_early_is_wrong(table):
    assert table.say("we're finished") == [table.sounds("wrong"), table.sounds("long stand above")]


@pytest.mark.parametrize(("answer", "result"), [("yes", "won"), ("no", "lost")])
def test_after_the_last_step_it_calls_stops_the_clock_and_describes(table, answer, result):
    said = tell_all(table)
    assert said[0] == BATI
    assert said[1:] == ["That means finished! Before I show my card, tell me: what did you build?"]
    assert "Rectangular block, standing up, on top of that." in table.wait(600)
    assert (table.result, table.seconds_left) == (None, 300)
    table.say(answer)
    assert table.result == result


def test_next_after_the_buzzer_does_not_finish(table):
    table.say("next"), table.say("next")
    assert table.hear(cave.Next(when=LATE)) == []


def test_its_card_cannot_be_peeked_at(table):
    for words in ("peek", "describe the card", "which card is it"):
        assert table.say(words) == ["No peeking! This card is my secret."]
    assert table.peeked is None


@pytest.mark.parametrize("card", designed_cards(), ids=lambda card: str(card.number))
def test_its_grunts_win_with_the_builder(card):
    setup = {"seed": card.number, "card": card.number, "level": card.level}
    architect = BlockTable("architect", **setup)
    started = len(architect.spoken) - 1
    for words in ("again", "next", "again", "back", "next", "is it behind?", "slower", "faster"):
        architect.say(words)
    tell_all(architect)
    on_the_clock = architect.spoken[started : architect.said.index(BATI) + 1]
    assert {say.tone for say in on_the_clock} == {"grunt"}

    builder = BlockTable("builder", **setup)
    assert builder.lexicon == architect.lexicon
    for say in architect.spoken:
        if say.tone == "grunt":
            builder.say(say.text)
    assert builder.result == "won"


def test_the_clock_starts_on_ooga_booga():
    table = BlockTable("architect", intro=True)
    table.say("skip")
    table.wait(60)
    assert table.seconds_left is None
    assert any(isinstance(a, StartTimer) for a in play(table.game.moves(), cave.OogaBooga()))


class TestTwoTeams:
    @pytest.fixture
    def table(self):
        return BlockTable("architect", "teams", card=2)

    def test_each_team_has_its_own_voice_card_and_place(self, table):
        assert [say.voice for say in table.spoken[-2:]] == [0, 1]
        tigers_first = table.said[-1]
        assert table.say("Mammoths, next") == [table.sounds("long stand above")]
        assert table.say("Tigers, again") == [tigers_first]
        assert table.spoken[-1].voice == 1

    @pytest.mark.parametrize("words", ["team one next", "this is the Mammoths, next please"])
    def test_other_ways_to_name_the_team(self, table, words):
        assert table.say(words) == [table.sounds("long stand above")]

    def test_it_asks_which_team_spoke(self, table):
        assert table.say("next") == ["Which team?"]
        assert table.say("Mammoths") == [table.sounds("long stand above")]

    def test_a_wrong_build_lets_play_go_on(self, table):
        tell_all(table, "Mammoths next")
        assert table.sounds("square flat") in table.say("no")
        tell_all(table, "Tigers next")
        assert "Mammoths, 0. Tigers, 1." in table.say("yes")

    def test_it_makes_up_cards_when_the_deck_is_spent(self, table):
        for team in ["Mammoths", "Tigers"] * 4 + ["Tigers"]:
            tell_all(table, f"{team} next")
            table.say("yes")
            table.wait(7)
        numbers = [number for entry in table.logged("card") for number in entry["cards"]]
        assert sorted(numbers[:10]) == list(range(1, 11))
        assert len(set(numbers)) == 18
        assert table.logged("end")[0]["winners"] == ["Tigers"]
