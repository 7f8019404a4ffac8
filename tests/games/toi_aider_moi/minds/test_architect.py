from random import Random

import pytest

from tests.games.toi_aider_moi.block_table import actions
from voice.games.toi_aider_moi.box import designed_cards, find_card, practice_cards
from voice.games.toi_aider_moi.minds.architect import plan
from voice.games.toi_aider_moi.minds.builder import BlockBuilder
from voice.games.toi_aider_moi.rules.deck import generated_numbers
from voice.games.toi_aider_moi.rules.lexicon import CORRECT, LEVELS, WRONG, actions_of, colours_in
from voice.games.toi_aider_moi.rules.physics import CARD_TILT, fault


def runs_of(steps):
    return [run for step in steps for run in step.runs]


def built_from(runs, known):
    builder = BlockBuilder(colours_in(known))
    for run in runs:
        assert set(run) <= set(known)
        builder.hear(run)
    return builder.built


def test_each_of_the_thirty_is_built_exactly_at_its_own_level_and_those_above():
    for card in designed_cards():
        for level in LEVELS[LEVELS.index(card.level) :]:
            steps = plan(card.construction, actions_of(level))
            in_full = [run for step in steps for run in step.in_full]
            assert built_from(runs_of(steps), actions_of(level)) == card.construction, card.name
            assert built_from(in_full, actions_of(level)) == card.construction, card.name
            assert max(map(len, [*runs_of(steps), *in_full])) <= 5


@pytest.mark.parametrize(("level", "count"), [("easy", 100), ("advanced", 100), ("expert", 100)])
def test_generated_cards_stand_and_are_built_exactly(level, count):
    for number in generated_numbers(level)[:count]:
        card = find_card(number).construction
        runs = runs_of(plan(card, actions_of(level)))
        assert fault(card, CARD_TILT) is None, number
        assert built_from(runs, actions_of(level)) == card, number
        assert max(map(len, runs)) <= 5


@pytest.mark.parametrize("level", LEVELS)
def test_a_levels_own_cards_use_all_its_building_actions(level):
    cards = [card for card in designed_cards() if LEVELS.index(card.level) <= LEVELS.index(level)]
    used = {
        action
        for card in cards
        for run in runs_of(plan(card.construction, actions_of(card.level)))
        for action in run
    }
    assert used == set(actions_of(level)) - {CORRECT, WRONG}


def test_no_card_takes_more_sounds_than_fit_in_half_of_experts_time():
    for card in designed_cards():
        assert sum(map(len, runs_of(plan(card.construction, actions_of(card.level))))) <= 39


def test_a_practice_card_needs_what_it_adds_and_nothing_untaught():
    known = []
    for card in practice_cards():
        known += card.adds
        runs = runs_of(plan(card.construction, known))
        assert built_from(runs, known) == card.construction
        assert set(card.adds) - {CORRECT, WRONG} <= {action for run in runs for action in run}


def test_a_card_that_needs_other_actions_is_refused():
    with pytest.raises(ValueError, match="cannot be told"):
        plan(find_card(21).construction, actions_of("advanced"))


def test_a_tower_is_told_from_the_bottom():
    assert runs_of(plan(find_card(2).construction, actions_of("easy"))) == [
        tuple(actions(words)) for words in ("square flat", "long stand above", "round stand above")
    ]


@pytest.mark.parametrize("cut", ["one run", "sound by sound", "each step twice"])
def test_the_telling_survives_any_breathing(cut):
    for card in designed_cards():
        known = actions_of(card.level)
        steps = plan(card.construction, known)
        sounds = [action for run in runs_of(steps) for action in run]
        runs = {
            "one run": [sounds],
            "sound by sound": [[action] for action in sounds],
            "each step twice": [run for step in steps for run in step.runs * 2],
        }[cut]
        assert built_from(runs, known) == card.construction, card.name


def test_wrong_mends_any_misheard_sound():
    rng = Random(0)
    for card in designed_cards() * 4:
        known = actions_of(card.level)
        builder = BlockBuilder(colours_in(known))
        for step in plan(card.construction, known):
            before = builder.built
            garbled = list(step.runs[0])
            garbled[rng.randrange(len(garbled))] = rng.choice(
                [action for action in known if action not in (CORRECT, WRONG)]
            )
            builder.hear(garbled)
            for _ in range(4):
                builder.hear([WRONG])
                if builder.built == before:
                    break
            for run in step.in_full:
                builder.hear(run)
            assert builder.built == step.built, (card.name, garbled)
