"""Lines from two family evenings that once went wrong. Each is both typed and spoken."""

import pytest

from tests.games.toi_aider_moi.block_table import veterans
from tests.lobby.evenings import Evening
from voice.protocol.setup import Setup
from voice.storage.memory import Memory

GAME, BATI = "toi-aider-moi", "ooga booga bati"
FAMILY = ("Max", "Lily", "Grandma", "Ana")


@pytest.fixture(params=["tell", "speak"])
def say(request):
    return lambda evening, words: getattr(evening, request.param)(words)


def evening_of(host="architect", mode="clock", record=None, **setup):
    memory = Memory(records={GAME: record}) if record else None
    return Evening(memory, first=Setup(GAME, mode, host, **setup))


def asked_for_things(*answers):
    evening = evening_of()
    evening.tell("yes", *answers)
    return evening


def asked_which_is_round():
    evening = asked_for_things("kitchen things")
    assert "round" in evening.tell("a box")
    return evening


def record_of(evening):
    return evening.memory.records[GAME]


def sound(evening, action):
    return record_of(evening)["lexicon"][action].upper()


def test_a_box_of_kapla_is_planks_and_no_box(say):
    evening = asked_for_things()
    answer = say(evening, "we've got a big box of Kapla")
    assert "Planks alone won't do" in answer and "a tin or a mug" in answer
    assert "For stack of planks, say" in say(evening, "a mug")
    assert sorted(record_of(evening)["things"].values()) == ["mug", "plank", "stack of planks"]


@pytest.mark.parametrize(
    "words", ["none of them, they're all the same flat planks", "we don't have a round one"]
)
@pytest.mark.parametrize("before", ["a box", "we've got a big box of Kapla"])
def test_with_nothing_round_it_suggests_a_tin(say, before, words):
    evening = asked_for_things(before)
    assert " tin " in say(evening, words)
    assert not record_of(evening)["known"]


def test_it_gives_rough_sizes_and_asks_again(say):
    answer = say(asked_which_is_round(), "how big do they need to be?")
    assert "fit in your hand" in answer and answer.endswith("round?")


def test_a_toilet_roll_stands_on_its_end(say):
    evening = asked_for_things("a box and a ruler")
    say(evening, "a toilet roll")
    for _ in range(12):
        evening.say("next")
    assert any("toilet roll always stands on its end, like a tin" in it for it in evening.said)
    poses = {it.split(", ")[1] for it in evening.said if it.startswith("Toilet roll, ")}
    assert poses == {"standing on its end"}


def test_a_thing_is_renamed_in_the_lesson(say):
    evening = asked_for_things("a box, a tin and a ruler", "next")
    answer = say(evening, "the square one is a Duplo brick")
    assert answer == "All right, the square one is the Duplo brick."
    assert evening.tell(f"what is {sound(evening, 'square block')}").endswith("Duplo brick.")


def test_what_rolled_off_is_stood_on_its_end(say):
    evening = asked_for_things("a box, a toilet roll and a ruler", *["next"] * 5)
    assert evening.said[-1] == "Is that what you built?"
    answer = say(evening, "well it rolled off, a toilet roll rolls when it's lying down")
    assert answer.startswith("Stand the toilet roll on its end")


def test_the_first_word_is_said_again(say):
    evening = asked_for_things("we have blocks", "next", "next")
    answer = say(evening, "what was the first word again?")
    assert answer.startswith(f"{sound(evening, 'square block')} means square block.")
    assert answer.endswith(f"For round block, say: {sound(evening, 'round block')}")


def test_the_architect_grunts_whether_that_is_the_plank(say):
    things = {"square block": "box", "round block": "tin", "rectangular block": "kapla plank"}
    evening = evening_of(record=veterans(kit="kitchen", things=things), card=1)
    evening.say("ooga booga")
    assert say(evening, "is that the plank?") == sound(evening, "correct")
    evening.say("next")
    assert say(evening, "is that the plank?").startswith(sound(evening, "wrong"))


def test_planks_alone_before_a_card(say):
    evening = evening_of(record=veterans())
    answer = say(evening, "we only have Kapla, can we just use planks")
    assert "Planks alone won't do" in answer and "a tin or a mug" in answer
    assert say(evening, "a tin").endswith("OOGA BOOGA!")


def test_three_planks_must_differ(say):
    evening = asked_for_things("kitchen things")
    assert evening.said[-1] == "Which is square?"
    assert "three different shapes" in say(evening, "three Kapla planks")


@pytest.mark.parametrize(
    "words",
    ["we've only got red ones and yellow ones, can we call them that?", "ours are red and yellow"],
)
def test_their_colours_are_used(say, words):
    evening = evening_of(record=veterans(), level="advanced")
    assert "For red, say" in say(evening, words)
    for _ in range(40):
        evening.say("next")
    assert "For yellow, say:" in evening.said
    after = " ".join(evening.said[evening.said.index("For red, say:") :]).lower()
    assert "yellow round block" in after and "green" not in after and "blue" not in after


def test_um_no_wait_is_a_breath(say):
    evening = evening_of("builder", record=veterans())
    evening.say("ooga booga")
    assert say(evening, "um no wait") in ("Me wait.", "Me hold still.")
    assert evening.tell(sound(evening, "square block")).startswith("Square block.")
    assert evening.tell("pause").startswith("Paused")


def called():
    evening = evening_of("referee", record=veterans())
    evening.say("ooga booga"), evening.wait(200)
    assert evening.tell(BATI).endswith("Is the building right?")
    return evening


def test_a_no_with_a_reason_is_a_no(say):
    assert "card is lost" in say(called(), "no, she put it on the wrong way")


def test_nearly_lets_them_mend_it_while_time_remains(say):
    evening = called()
    assert "So close" in say(evening, "nearly")
    evening.wait(30)
    assert "That took 3 minutes and 50 seconds" in evening.tell(BATI, "yes")
    evening = called()
    say(evening, "nearly")
    evening.wait(101)
    assert [it["result"] for it in evening.log if it["event"] == "card"] == ["lost"]


@pytest.mark.parametrize("host", ["architect", "builder"])
def test_grandma_is_the_architect_of_the_new_game(say, host):
    evening = evening_of(host, record=veterans(), players=FAMILY)
    before = len(evening.said)
    if say(evening, "you be the referee, Grandma will be the architect").endswith("?"):
        say(evening, "yes")  # aloud, it asks before it leaves a game
    assert evening.games[-1][2] == "referee"
    named = [it for it in evening.said[before:] if "you're the architect" in it]
    assert [it.split(",")[0] for it in named] == ["Grandma"]


def test_bedtime_shortens_the_match_and_keeps_lily(say):
    evening = evening_of("referee", "teams", veterans(), players=FAMILY)
    assert say(evening, "it's Lily's bedtime, can we make it first to two?").endswith("2 wins!")
    win = ("ooga booga", f"Tigers, {BATI}", "yes")
    assert "the winners: Tigers" in evening.tell(*win, "no", *win)
    assert "Lily" in evening.tell("who's playing")
