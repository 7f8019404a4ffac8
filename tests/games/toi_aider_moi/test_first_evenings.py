"""A family that has read nothing, from a fresh home to the second level."""

from contextlib import closing
from random import Random

import pytest

from scripts.bench.cave_family import Family
from tests.lobby.evenings import Evening
from voice.games.toi_aider_moi.rules.deck import level_of
from voice.games.toi_aider_moi.rules.lexicon import actions_of
from voice.protocol.setup import Setup
from voice.storage.home import Home
from voice.storage.memory import Memory


def play(family, folder, seed, moves_up=False, each=lambda evening: None):
    family.begin_evening(moves_up)
    with closing(Home(pytest.fail, folder)) as home:
        evening, heard = Evening(home.load_memory(), seed=seed), 0
        for _ in range(600):
            for entry in evening.log[heard:]:
                family.notice(entry)
            heard = len(evening.log)
            if evening.host.finished:
                break
            words = family.speak()
            assert words, evening.said[-5:]
            evening.wait(2), evening.say(words), each(evening)
        home.save_memory(evening.memory)
    assert evening.host.finished
    return evening


def logged(evening, event):
    return [entry for entry in evening.log if entry["event"] == event]


@pytest.mark.parametrize("seed", range(3))
def test_a_forgetful_family_wins_and_moves_up_on_its_second_evening(seed, tmp_path):
    family = Family(Random(seed))
    first = play(family, tmp_path, seed)
    assert family.words_to_first_block <= 60
    assert logged(first, "card")[-1]["result"] == "won"
    easy = logged(first, "lexicon")[-1]["sounds"]
    assert {sound.lower(): action for sound, action in family.meanings.items()} == easy

    second = play(family, tmp_path, seed + 100, moves_up=True)
    advanced = logged(second, "lexicon")[-1]["sounds"]
    assert sorted(advanced.values()) == sorted(actions_of("advanced"))
    assert easy.items() < advanced.items()
    taught = [b.lower() for a, b in zip(second.said, second.said[1:], strict=False) if "say:" in a]
    assert sorted(taught) == sorted(advanced.keys() - easy.keys())
    cards = logged(second, "card")
    assert "advanced" in [level_of(entry["cards"][0]) for entry in cards]
    assert cards[-1]["result"] == "won"
    assert sum("quick reminder" in line for line in second.said) == 1
    assert sum("Welcome to the Stone" in line for line in first.said + second.said) == 1
    assert family.slipped


def test_a_kill_at_any_point_loses_neither_the_lexicon_nor_the_best_time(tmp_path):
    bests = []

    def kill(evening):
        if not (dealt := logged(evening, "lexicon")):
            return
        stored = Memory.model_validate_json(evening.memory.model_dump_json())
        after = Evening(stored, seed=99, first=Setup("toi-aider-moi", "clock", "architect"))
        if not after.games:
            after.say("yes" if len(evening.said) % 2 else "no")  # to the saved game
        assert logged(after, "lexicon")[-1]["sounds"] == dealt[-1]["sounds"]
        if any("time to beat" in line for line in evening.said):
            bests.append(after.tell("what's our best time"))

    play(Family(Random(0), slips=0), tmp_path, 0, each=kill)
    assert bests and all(line.startswith("Your best time on easy") for line in bests)
