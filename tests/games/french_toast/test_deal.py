import json

import pytest

from tests.games.french_toast.fakes import FakeEarthling, closest, deal, make, rounds, says
from voice.errors import UserError
from voice.protocol.actions import End
from voice.protocol.common import (
    GiveUp,
)
from voice.protocol.events import Started
from voice.protocol.moves import play
from voice.protocol.setup import Team

WORDS = ("apple", "boat", "candle", "drum")


def secret(**options):
    game = make(**{"words": WORDS} | options)
    game.step(Started())
    (end,) = (a for a in play(game.moves(), GiveUp()) if isinstance(a, End))
    return end.used[0]


def saved(table):
    return json.loads(json.dumps(table.game.snapshot()))


def test_a_seed_repeats_the_deal():
    assert deal(words=WORDS, seed=4).said == deal(words=WORDS, seed=4).said
    assert {secret(seed=seed) for seed in range(30)} == set(WORDS)


def test_no_secret_comes_back_until_the_deck_is_spent():
    used = ()
    for seed in range(8):
        used += (secret(seed=seed, used=used),)
    assert set(used[:4]) == set(WORDS)
    assert used[4:] == used[:4]


def test_a_given_secret_need_not_be_in_the_deck():
    assert secret(secret=" kazoo ") == "kazoo"


def test_a_rude_word_is_a_secret_only_with_profanity_on():
    assert {secret(words=("shit", "boat"), seed=seed) for seed in range(6)} == {"boat"}
    assert secret(secret="shit", profanity=True) == "shit"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"secret": "shit"}, "rude"),
        ({"secret": " ?"}, "no letters"),
        ({"secret": "french toast"}, "starts from"),
        ({"words": ()}, "no word"),
        ({"mode": "clock"}, "no mode 'clock'"),
        ({"host": "builder"}, "no host 'builder'"),
        ({"host": "earthling", "mode": "teams"}, "only in coop"),
        ({"host": "earthling", "mode": "turns"}, "only in coop"),
        ({"round_seconds": 0}, "more than 0"),
        ({"round_seconds": float("nan")}, "more than 0"),
        ({"mode": "teams", "players": ("Ann",)}, "two players"),
        ({"mode": "teams", "teams": (Team("A"),)}, "two teams"),
        ({"mode": "turns", "players": ("Ann",) * 21}, "At most 20"),
    ],
)
def test_an_impossible_set_up_names_its_cause(options, cause):
    with pytest.raises(UserError, match=cause):
        make(**options)


@pytest.mark.parametrize("mode", ["coop", "teams"])
def test_a_saved_game_plays_its_round_again(mode):
    table = deal(mode=mode)
    table.say("scissors")
    table.wait(40)
    again = deal(mode=mode, seed=99, words=WORDS, intro=True, snapshot=saved(table))
    assert again.panels == table.panels
    assert (rounds(again), again.seconds_left) == ([2], 30)
    again.say("pliers")
    assert again.result == "won"


def test_a_game_saved_after_a_buzzer_goes_on_to_the_next_round():
    table = deal(gaps=True)
    table.wait(31)
    assert rounds(deal(snapshot=saved(table))) == [2]


def test_a_saved_steal_is_still_to_play():
    table = deal(mode="teams")
    table.wait(180)
    assert says(deal(mode="teams", snapshot=saved(table)).said, "final guess")


def test_saved_turns_resume_with_the_same_player():
    options = {"mode": "turns", "players": ("Ann", "Bo")}
    table = deal(**options)
    for guess in ("spoon", "frog", "frog", "frog"):
        table.say(guess)
    again = deal(**options, snapshot=saved(table))
    assert again.said[-1].endswith("Bo.")
    assert (again.panels, rounds(again)) == (table.panels, [2])


def test_a_saved_earthling_remembers_what_it_was_told():
    table, mind = deal(host="earthling"), FakeEarthling()
    table.say("very heavy")
    table.say("frog")
    again = deal(host="earthling", earthling=mind, snapshot=saved(table))
    assert (again.said[-1], closest(again)) == ("Scissors?", "frog")
    assert (mind.answers, mind.hints) == ([("French Toast", "frog", 1)], {"heavy": 6})


def test_there_is_nothing_to_save_before_the_first_round_or_after_the_end():
    table = deal(intro=True)
    assert table.game.snapshot() is None
    table.say("pliers")
    assert (table.result, table.game.snapshot()) == ("won", None)


@pytest.mark.parametrize(
    "damage",
    [
        {"version": 4},
        {"round": 9},
        {"guesses": [3]},
        {"mode": "teams"},
        {"secret": ""},
        {"track": {"big": 9}},
        {"track": dict.fromkeys("abcdef", 1)},
        {"guesses": [{"text": "frog", "against": "toad", "verdict": 5}]},
    ],
)
def test_a_damaged_snapshot_is_refused(damage):
    with pytest.raises(UserError, match="saved game"):
        make(snapshot=saved(deal()) | damage)
