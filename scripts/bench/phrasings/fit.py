"""Fits the policy's thresholds to tuning phrasings, said aloud by the tuning voices."""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

from scripts.bench.phrasings.cases import Case, play, read_cases
from scripts.bench.phrasings.spoken import VOICES, Speakers
from scripts.bench.phrasings.states import Evening
from voice.protocol.common import FREE
from voice.protocol.intents import Stakes

# What each costs, against one question.
_IGNORED = 3
_WRONG = {Stakes.HARMLESS: 1.5, Stakes.SLIGHT: 3, Stakes.UNDOABLE: 6, Stakes.COSTLY: 12}
_STEPS = [step / 20 for step in range(21)]


def trials(cases: list[Case], speakers: Speakers) -> Iterator[tuple[float, bool]]:
    """The belief in each request that was heard, and whether it would be right to act on it."""
    for case in cases:
        said = speakers.hear(case.said, Evening(case.state).host.listen, case.state)
        if requests := [it for it in said if it.key and it.key not in (*FREE, "name")]:
            sure = [replace(it, belief=1.0) for it in said]
            verdict = play(case, lambda *_, sure=sure: sure)
            yield min(it.belief for it in requests), verdict.right or verdict.asked


def cost(found: list[tuple[float, bool]], wrong: float, act: float, ask: float) -> float:
    return sum(
        wrong * (not right) if belief >= act else 1 if belief >= ask else _IGNORED * right
        for belief, right in found
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the benchmarks' data folder")
    parser.add_argument("--sample", type=int, default=300, help="of each file of cases")
    parser.add_argument("--cache", type=Path, help="keep the ear's readings here")
    options = parser.parse_args()
    files = (Path(__file__).with_name(f"{name}.tsv") for name in ("questions", "tuning"))
    cases = [it for file in files for it in Random(0).sample(read_cases(file), options.sample)]
    cases = [it for it in cases if it.state not in ("names", "hinting") and "{" not in it.said]
    found = [*trials(cases, Speakers(options.data, VOICES["tuning"], options.cache))]
    print(f"{len(found)} requests in {len(cases)} lines; {sum(it for _, it in found)} were right")
    for low in _STEPS[:-1:4]:
        band = [right for belief, right in found if low < belief <= low + 0.2]
        print(f"  belief above {low:.1f}: {sum(band)} of {len(band)}")
    for stakes, wrong in _WRONG.items():
        bars = ((act, ask) for act in _STEPS for ask in _STEPS if ask <= act)
        act, ask = min(bars, key=lambda bar: cost(found, wrong, *bar))
        print(f"{stakes.name}: act from {act}, ask from {ask}")


if __name__ == "__main__":
    main()
