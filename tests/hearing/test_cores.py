import os

import pytest

from voice.hearing.cores import threads


@pytest.mark.parametrize(("cores", "wanted"), [(1, 1), (2, 1), (4, 2), (16, 4)])
def test_a_model_leaves_half_of_the_cores_free(monkeypatch, cores, wanted):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(cores)), raising=False)
    assert threads(4) == wanted
