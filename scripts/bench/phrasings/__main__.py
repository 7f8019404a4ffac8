"""How many phrasings are taken as meant, and how many do harm.

tuning.tsv and fresh.tsv are model-written, by writers who saw neither the grammars nor the
examples. Tune on the first alone.
"""

import argparse
from collections import Counter
from pathlib import Path
from random import Random

from scripts.bench.phrasings.cases import Case, Hear, as_recognised, play, read_cases
from voice.understanding.understand import match_typed


def report(title: str, cases: list[Case], hear: Hear, *, misses: bool) -> None:
    verdicts = [play(case, hear) for case in cases]
    right = Counter(case.state for case, it in zip(cases, verdicts, strict=True) if it.right)
    harms, count = sum(bool(it.harm) for it in verdicts), len(cases)
    print(
        f"{title}: {right.total()} of {count} as meant ({right.total() / count:.1%}), "
        f"{harms} did harm ({harms / count:.1%})"
    )
    states = Counter(case.state for case in cases)
    print("  " + ", ".join(f"{state} {right[state]}/{n}" for state, n in states.items()))
    for case, it in zip(cases, verdicts, strict=True):
        if misses and not it.right:
            harm = f" HARM: {it.harm}" if it.harm else ""
            print(f"  {case.state} | {case.said} | {case.expect[:40]} | {it.said[:70]}{harm}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="?", default="fresh", help="tuning, fresh, or a file")
    parser.add_argument("--misses", action="store_true", help="list them")
    parser.add_argument("--sample", type=int, metavar="N", help="only so many, drawn at random")
    parser.add_argument(
        "--spoken",
        type=Path,
        metavar="FOLDER",
        help="have synthetic voices say them in the party room, with this data folder",
    )
    options = parser.parse_args()
    own = Path(__file__).with_name(f"{Path(options.cases).name}.tsv")
    cases = read_cases(own if own.exists() else Path(options.cases))
    cases = Random(0).sample(cases, min(options.sample, len(cases))) if options.sample else cases
    if options.spoken:
        from scripts.bench.phrasings.spoken import Speakers

        report("Spoken", cases, Speakers(options.spoken).hear, misses=options.misses)
    else:
        report("Typed", cases, match_typed, misses=options.misses)
        report("As a recogniser writes", cases, as_recognised, misses=options.misses)


if __name__ == "__main__":
    main()
