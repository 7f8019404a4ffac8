import json
import re
from random import Random

import pytest

from tests.games.toi_aider_moi.block_table import BlockTable
from voice.errors import UserError
from voice.games.toi_aider_moi.minds import new_game
from voice.games.toi_aider_moi.rules import intents as cave
from voice.games.toi_aider_moi.rules.lexicon import LEVELS, actions_of
from voice.protocol.actions import End, Log, Peek, Say, Show
from voice.protocol.common import (
    Help,
    Unclear,
)
from voice.protocol.events import Signalled, Started, TimeUp
from voice.protocol.intents import Intent, Item, Moment, build
from voice.protocol.moves import play
from voice.protocol.setup import Setup, Team
from voice.words.phrases import phrase_table
from voice.words.sounds import sound_cards

BATI = "ooga booga bati"
FOUR = ("Ann", "Bob", "Cy", "Di")
WAYS = [
    ("architect", "clock"),
    ("builder", "clock"),
    ("referee", "clock"),
    ("architect", "teams"),
    ("referee", "teams"),
]


def win_card(table, team="Mammoths"):
    table.say(BATI)
    table.say(team)
    return table.say("yes")


@pytest.mark.parametrize("level", LEVELS)
def test_a_seed_deals_one_lexicon_in_every_role_and_mode(level):
    tables = [BlockTable(host, mode, level=level, seed=5) for host, mode in WAYS]
    tables.append(BlockTable("builder", level=level, seed=5, card=3, intro=True, players=FOUR))
    lexicon = tables[0].lexicon
    assert all(table.lexicon == lexicon for table in tables)
    assert sorted(lexicon.values()) == sorted(actions_of(level))
    assert set(lexicon) <= {sound.name for sound in sound_cards()}
    assert {(sound.lower(), a) for sound, a in tables[0].panels["Lexicon"]} == set(lexicon.items())
    assert BlockTable("referee", level=level, seed=6).lexicon != lexicon


@pytest.mark.parametrize(("level", "last"), [("easy", 10), ("advanced", 20), ("expert", 30)])
def test_cards_come_from_the_level_and_those_below_and_none_twice(level, last):
    table = BlockTable("referee", level=level, intro=True)
    table.say("skip")
    for _ in range(last):
        for words in ("ooga booga", BATI, "yes", "yes"):
            table.say(words)
    assert sorted(entry["cards"][0] for entry in table.logged("card")) == list(range(1, last + 1))


def test_cards_of_earlier_games_are_avoided():
    used = tuple(f"card {number}" for number in range(1, 11) if number != 4)
    assert "number 4." in BlockTable("referee", used=used).said[0]


@pytest.mark.parametrize(
    ("setup", "message"),
    [
        ({"card": 31}, "no card 31"),
        ({"card": 0}, "no card 0"),
        ({"card": 25}, "needs the expert level"),
        ({"level": "hard"}, "no level 'hard'"),
        ({"host": "alien"}, "no role"),
        ({"mode": "turns"}, "no mode"),
        ({"round_seconds": float("nan")}, "round must last"),
        ({"mode": "teams", "host": "builder"}, "not a builder"),
        ({"mode": "teams", "practice": True}, "not for teams"),
        ({"mode": "teams", "players": FOUR[:3]}, "at least 4 players"),
        ({"mode": "teams", "teams": (Team("A"), Team("a"))}, "different names"),
    ],
)
def test_an_impossible_set_up_is_refused(setup, message):
    with pytest.raises(UserError, match=message):
        BlockTable(**{"host": "referee", **setup})


class TestAgainstTheClock:
    @pytest.mark.parametrize("host", ["architect", "builder", "referee"])
    @pytest.mark.parametrize(("level", "minutes"), [("easy", 5), ("advanced", 3), ("expert", 2)])
    def test_the_time_runs_out_after_warnings(self, host, level, minutes):
        table = BlockTable(host, level=level)
        said = table.wait(60 * minutes - 1)
        assert said[-3:] == ["One minute left.", "Thirty seconds.", "Ten seconds!"]
        assert table.result is None
        table.wait(1)
        assert (table.result, "buzzer" in table.cues) == ("lost", True)

    @pytest.mark.parametrize(("answer", "result"), [("yes", "won"), ("it's wrong", "lost")])
    def test_the_referee_stops_the_clock_and_asks(self, answer, result):
        table = BlockTable("referee")
        assert "Is the building right?" in table.say(BATI)[0]
        table.wait(900)
        table.say(answer)
        assert table.result == result

    def test_a_false_alarm_costs_no_time(self):
        table = BlockTable("referee")
        table.wait(100), table.say(BATI), table.wait(50), table.say("false alarm"), table.wait(10)
        assert table.seconds_left == pytest.approx(190)

    def test_the_referee_ignores_grunts_and_talk(self):
        table = BlockTable("referee")
        assert table.grunt("square flat") == table.say("put it on top") == []

    def test_giving_up_loses(self):
        table = BlockTable("architect", card=2)
        assert "Square block, lying flat, on the table." in table.say("we give up")
        assert table.result == "lost"

    def test_between_cards_the_lexicon_is_kept_or_redealt_and_architects_rotate(self):
        table = BlockTable("referee", intro=True, players=FOUR[:2])
        assert table.say("skip")[0].startswith("Ann,")
        table.say("ooga booga"), table.say(BATI), table.say("yes")
        assert table.say("yes")[0].startswith("Bob,")
        assert len(table.logged("lexicon")) == 1
        table.say("ooga booga"), table.wait(300), table.say("new sounds")
        assert table.lexicon != table.logged("lexicon")[0]["sounds"]
        assert table.say("skip")[0].startswith("Ann,")
        table.say("ooga booga"), table.say(BATI), table.say("yes")
        assert table.say("no") == ["You've built 2 out of 3."]
        assert [entry["number"] for entry in table.logged("round")] == [1, 2, 3]
        assert table.result == "won"


class TestTeams:
    def test_five_cards_win_and_the_teams_never_share_a_card(self):
        table = BlockTable("referee", "teams", level="expert")
        for team in ["Mammoths", "Tigers"] * 4:
            win_card(table, team)
        assert (table.result, table.seconds_left) == (None, None)
        win_card(table, "the Tigers")
        assert table.logged("end")[0]["winners"] == ["Tigers"]
        assert [entry["number"] for entry in table.logged("round")] == list(range(1, 10))
        for one, other in (entry["cards"] for entry in table.logged("card")):
            assert one != other

    def test_a_wrong_call_lets_play_go_on(self):
        table = BlockTable("referee", "teams")
        assert "Who called" in table.say(BATI)[0]
        table.say("Tigers"), table.say("no")
        assert table.say("what's the score") == ["Mammoths, 0. Tigers, 0."]
        assert table.say(f"Mammoths, {BATI}")[0].startswith("Mammoths, show")
        assert "Mammoths, 1. Tigers, 0." in table.say("yes")

    @pytest.mark.parametrize(
        ("line", "score"),
        [
            ("wait, that was actually the tigers' point", "Mammoths, 0. Tigers, 1."),
            ("wrong team", "Mammoths, 0. Tigers, 1."),
            ("undo", "Mammoths, 0. Tigers, 0."),
            ("that was the mammoths", "Mammoths, 1. Tigers, 0."),
        ],
    )
    def test_a_card_can_be_given_again(self, line, score):
        table = BlockTable("referee", "teams")
        win_card(table, "Mammoths")
        assert score in table.say(line)
        assert table.say("what's the score") == [score]

    def test_a_card_stays_won_once_the_next_has_begun(self):
        table = BlockTable("referee", "teams")
        win_card(table, "Mammoths"), table.say("no"), table.say("what's the score")
        table.say("undo")
        assert table.say("what's the score") == ["Mammoths, 1. Tigers, 0."]

    def test_a_tie_is_settled_by_the_buildings(self):
        table = BlockTable("referee", "teams")
        table.say(BATI)
        assert table.say("both of us at the same time")[0].startswith("A tie!")
        assert table.say("Tigers")[0].startswith("Tigers, show")

    def test_a_fallen_tower_is_told_again(self):
        table = BlockTable("architect", "teams")
        first = table.say("mammoths again")
        table.say("mammoths next")
        assert table.say("mammoths, our tower fell over")[-1] == first[-1]

    def test_architects_rotate(self):
        teams = (Team("Owls", FOUR[:1]), Team("Foxes", FOUR[1:]))
        table = BlockTable("referee", "teams", teams=teams)
        for _ in range(3):
            win_card(table, "Ann")
            table.say("no")
        architects = [text.split()[2] for text in table.said if text.startswith("For Foxes")]
        assert architects == ["Bob", "Cy", "Di", "Bob"]

    @pytest.mark.parametrize(("answer", "lexicons"), [("yes", 2), ("keep them", 1)])
    def test_the_losing_team_may_redeal(self, answer, lexicons):
        table = BlockTable("referee", "teams")
        assert win_card(table)[-1].startswith("Tigers, you get to choose")
        table.say(answer)
        assert len({json.dumps(entry["sounds"]) for entry in table.logged("lexicon")}) == lexicons
        assert len(table.logged("round")) == 2

    def test_with_no_intro_the_next_round_starts_by_itself(self):
        table = BlockTable("referee", "teams")
        win_card(table), table.wait(7)
        assert len(table.logged("round")) == 2

    def test_an_architect_peeks_at_their_own_teams_card(self):
        table = BlockTable("referee", "teams", card=3)
        table.say("peek")
        assert table.peeked is None
        table.say("Mammoths, peek")
        assert table.peeked == 3
        win_card(table)
        assert table.peeked is None


@pytest.mark.parametrize(("host", "mode"), WAYS)
def test_the_lexicon_and_the_rules_can_be_asked_for_in_play(host, mode):
    table = BlockTable(host, mode)
    above = table.sounds("above")
    assert table.say(f"what is {above}?") == [f"{above} means above."]
    assert table.say("what's the sound for above?") == [f"For above, say {above}."]
    assert table.say("what's the sound for red?") == ["This game has no sound for red."]
    assert "quarter turn" in table.say("what does turn mean")[0]
    assert len(table.say("what are the sounds")) == 20
    assert "Stone Age" in table.say("what are the rules")[0]
    assert any("tuna" in text for text in table.say("we don't have any blocks"))
    assert {say.kind for say in table.spoken[-25:]} == {"aside", "lesson"}


def test_an_unanswered_question_gets_one_prompt():
    table = BlockTable("referee")
    table.say(BATI)
    assert table.wait(600) == table.say("help")


class TestResuming:
    def test_the_lexicon_cards_and_score_come_back(self):
        table = BlockTable("referee", "teams")
        win_card(table), table.say("yes")
        snapshot = json.loads(json.dumps(table.game.snapshot()))
        resumed = BlockTable("referee", "teams", seed=99, snapshot=snapshot)
        assert resumed.lexicon == table.lexicon
        assert resumed.say("which card is mine") == table.say("which card is mine")
        assert "Mammoths, 2. Tigers, 0." in win_card(resumed)

    def test_a_game_left_in_its_lesson_teaches_again(self):
        snapshot = BlockTable("builder", intro=True).game.snapshot()
        table = BlockTable("builder", intro=True, snapshot=snapshot)
        assert table.say("yes")[-1] == table.sounds("square")

    def test_a_finished_game_keeps_nothing(self):
        table = BlockTable("referee")
        table.wait(300)
        assert table.game.snapshot() is None

    @pytest.mark.parametrize(
        "damage", [{"version": 2}, {"cards": [77]}, {"cards": [25]}, {"lexicon": {}}, {"round": -1}]
    )
    def test_a_snapshot_that_makes_no_sense_is_refused(self, damage):
        snapshot = BlockTable("referee").game.snapshot() | damage
        with pytest.raises(UserError, match="cannot be resumed"):
            BlockTable("referee", snapshot=snapshot)


def keys_of(game):
    return [key for move in game.moves() if move.when for key in move.phrases]


def any_event(rng, game):
    listen, keys = game.listen(), keys_of(game) or ["help"]
    if rng.random() < 0.12:
        names = (
            "cave_part",
            "cave_part",
            "cave_redeal",
            "cave_idle",
            "cave_nudge_0",
            "cave_nudge_1",
        )
        return rng.choice([TimeUp(), Unclear(), Started(), *map(Signalled, names)])
    table = phrase_table()
    moves = [*keys[:14], *keys[-30::7], *[it for it in keys if it == listen.free] * 6]
    intent = rng.choice(moves if rng.random() < 0.8 else [*table.intents, "text", "sounds"])
    keywords = [("cave_detail", value) for value in table.keywords["cave_detail"]]
    keywords += [("name", name) for name in listen.names] * 6
    sounds = rng.choices([*listen.sounds, "zzz"], k=rng.randint(1, 5))
    slots = {
        "sound": sounds[0],
        "number": rng.choice([3, 12, 0, 3005]),
        "cave_action": rng.choice(actions_of("expert")),
    }
    spotted = tuple(rng.choices(keywords, k=rng.randint(0, 6)))
    slots |= {"keywords": spotted, "sounds": tuple(sounds), "when": Moment(rng.random() < 0.9)}
    words = ("", "round", "long", "red", "blue", "tin", "mug", "ball", "spoon", "kapla", "blocks")
    slots["items"] = tuple(
        Item(rng.choice(words[1:]), rng.choice([0, 1, 1, 3]), rng.choice(["", rng.choice(words)]))
        for _ in range(rng.randint(0, 3))
    )
    return build(intent, slots)


@pytest.mark.parametrize("seed", range(60))
def test_no_sequence_of_events_crashes_hangs_or_shows_a_hidden_card(seed):
    rng = Random(seed)
    host, mode = WAYS[seed % len(WAYS)]
    setup = Setup(
        "toi-aider-moi",
        mode,
        host,
        level=rng.choice(LEVELS),
        players=rng.choice([(), FOUR]),
        intro=rng.random() < 0.7,
        practice=mode == "clock" and rng.random() < 0.3,
    )
    game, ended = new_game(setup, Random(seed)), False

    last_grunt = ""

    def step(event):
        nonlocal ended, last_grunt
        called = "BATI" in last_grunt
        actions = play(game.moves(), event) if isinstance(event, Intent) else game.step(event)
        assert not (ended and actions)
        ended |= any(isinstance(action, End) for action in actions)
        texts = [action.text for action in actions if isinstance(action, Say)]
        if any(isinstance(action, Peek) and action.card for action in actions):
            assert (event, host != "architect") == (cave.ShowCard(), True)
        assert {action.title for action in actions if isinstance(action, Show)} <= {"Lexicon"}
        settled = any(isinstance(action, Log) and action.event == "card" for action in actions)
        in_play = not ended and game.snapshot()["cards"]
        hidden = host != "builder" and in_play and not {"cave_dunno", "skip"} & {*keys_of(game)}
        if hidden and any(re.fullmatch("(?!That).*, on the table.", text) for text in texts):
            asked = host == "referee" and event == cave.DescribeCard()
            assert asked or settled or called or "OOGA BOOGA BATI" in texts
        if any(isinstance(action, Say) and action.tone == "grunt" for action in actions):
            last_grunt = [it.text for it in actions if getattr(it, "tone", "") == "grunt"][-1]
        return actions

    step(Started())
    for _ in range(300):
        step(any_event(rng, game))
        assert ended or step(Help())
    if not ended:
        new_game(setup, Random(0), json.loads(json.dumps(game.snapshot()))).step(Started())

    # Wherever that left it, plain play finishes it.
    mammoths = (("name", "Mammoths"),)
    for _ in range(300):
        moves = ["give_up"] if mode == "clock" else ["cave_keep", "yes"]
        for intent in ["skip", *moves, "ooga_booga", "bati", "no", "cave_matches", "cave_next"]:
            if intent in keys_of(game):
                break
        else:
            intent = "text"
        open_ = {"cave_another", "cave_back", "cave_none_such", "no"} & {*keys_of(game)}
        if mode == "clock" and open_ == {"cave_another", "no"}:
            intent = "no"
        step(build(intent, {"keywords": mammoths}))
    assert ended


def test_a_lesson_and_a_quiz_can_be_turned_down():
    table = BlockTable("builder", intro=True, teach=False)
    assert "OOGA BOOGA" in table.say("can we skip this bit")[-1]
    table = BlockTable("builder", intro=True, teach=False)
    while "quiz" not in table.said[-1]:
        table.wait(1)
    assert "OOGA BOOGA" in table.say("no quiz thanks")[-1]
