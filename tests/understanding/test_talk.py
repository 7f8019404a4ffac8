"""Whole phrasings, played to the real lobby and games. talk.tsv is model-written."""

from pathlib import Path

import pytest

from scripts.bench.phrasings.cases import as_recognised, play, read_cases, typed

pytestmark = pytest.mark.engines
CASES = read_cases(Path(__file__).with_name("talk.tsv"))


@pytest.mark.parametrize("hear", [typed, as_recognised], ids=["typed", "spoken"])
@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.state}: {case.said}")
def test_it_is_taken_as_meant(case, hear):
    verdict = play(case, hear)
    assert verdict.right, verdict
