from itertools import groupby, product

import numpy as np
import pytest

from voice.hearing.sounds.search import best_run, spelled


def costs_of(frames, columns=4):
    """Each frame is plainly one column, and 0 is the blank."""
    return 10 * (1 - np.eye(columns, dtype=np.float32)[frames])


def names(run):
    return [name for stretch in run for name in stretch.way.names]


WAYS = [spelled(("a",), (1, 2), 1), spelled(("b",), (3, 3), 1), spelled(("c",), (2, 3, 1), 1)]


def test_a_run_is_found_in_order_with_its_places():
    run = best_run(costs_of([0, 1, 1, 0, 2, 0, 0, 2, 3, 1, 0]), WAYS)
    assert names(run) == ["a", "c"]
    assert [(stretch.start, stretch.end, stretch.cost) for stretch in run] == [
        (1, 5, 0),
        (7, 10, 0),
    ]


def test_a_sound_said_twice_is_two_sounds():
    assert names(best_run(costs_of([1, 2, 1, 2]), WAYS)) == ["a", "a"]


def test_a_single_sound_pays_for_what_it_leaves_unexplained():
    (stretch,) = best_run(costs_of([1, 2, 0, 2, 3, 1]), WAYS, single=True)
    assert (stretch.way.names, stretch.cost) == (("c",), 20)


def test_too_few_frames_or_no_ways_give_no_run():
    assert best_run(costs_of([1]), WAYS) == []
    assert best_run(costs_of([1, 2]), []) == []


@pytest.mark.parametrize("seed", range(10))
def test_the_cost_is_that_of_the_cheapest_of_all_alignments(seed):
    costs = np.random.default_rng(seed).uniform(0, 5, (6, 4)).astype(np.float32)
    for phones in ((1, 2), (3, 3), (2, 3, 1)):
        cheapest = min(
            costs[range(6), path].sum()
            for path in product(range(4), repeat=6)
            if tuple(phone for phone, _ in groupby(path) if phone) == phones
        )
        (stretch,) = best_run(costs, [spelled((), phones)], single=True)
        assert stretch.cost == pytest.approx(cheapest, abs=1e-4)
