"""How many phrasings are taken as meant, and how many do harm.

The files of cases are model-written. docs/phrases.md has their format, and says which to tune on.
"""

import argparse
from collections import Counter
from pathlib import Path
from random import Random

from scripts.bench.phrasings.cases import (
    Case,
    Hear,
    as_recognised,
    fault_in,
    introduce,
    play,
    read_cases,
    typed,
)

MOST_ASKED = 0.15  # of the lines; beyond it, a question that is answered counts as a miss


def report(title: str, cases: list[Case], hear: Hear, *, misses: bool) -> None:
    fours = [it for it in cases if it.state == "names" and it.expect.startswith("players:")]
    fours = [it for it in fours if it.expect.count(",") == 3]
    cases = [it for it in cases if it not in fours]  # they have a target of their own
    verdicts = {case: play(case, hear) for case in cases}
    beyond = [it for case, it in verdicts.items() if case.expect == "cannot"]
    within = {case: it for case, it in verdicts.items() if case.expect != "cannot"}
    count, asked = len(within) or 1, sum(it.asked for it in within.values())
    counted = asked <= MOST_ASKED * count
    right = Counter(c.state for c, it in within.items() if it.right and (counted or not it.asked))
    at_once = sum(it.right and not it.asked for it in within.values())
    harms = sum(bool(it.harm) for it in within.values())
    print(
        f"{title}: {right.total()} of {len(within)} as meant ({right.total() / count:.1%}), "
        f"{at_once / count:.1%} with no question, {asked / count:.1%} asked about, "
        f"{harms} did harm ({harms / count:.1%})"
    )
    states = Counter(case.state for case in within)
    print("  " + ", ".join(f"{state} {right[state]}/{n}" for state, n in states.items()))
    if beyond:
        told, false = sum(it.right for it in beyond), sum(bool(it.harm) for it in beyond)
        print(
            f"  Of {len(beyond)} impossible: {false} false yeses or other actions, {told} refused"
        )
    if fours:
        seated = sum(introduce(it, hear) for it in fours)
        print(f"  Of {len(fours)} introductions of four: {seated} seated within two exchanges")
    for case, it in verdicts.items():
        if misses and (it.asked or not it.right):
            mark = f" HARM: {it.harm}" if it.harm else " (then right)" if it.right else ""
            print(f"  {case.state} | {case.said} | {case.expect[:40]} | {it.said[:70]}{mark}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="?", default="fresh", help="a file, or one of this folder")
    parser.add_argument("--check", action="store_true", help="only check the rows' form")
    parser.add_argument("--misses", action="store_true", help="list them, and the questions")
    parser.add_argument("--sample", type=int, metavar="N", help="only so many, drawn at random")
    parser.add_argument(
        "--spoken",
        type=Path,
        metavar="FOLDER",
        help="have synthetic voices say them in the party room, with this data folder",
    )
    parser.add_argument("--voices", default="test", help="test, tuning, or names between commas")
    parser.add_argument("--cache", type=Path, metavar="FOLDER", help="keep the ear's readings here")
    options = parser.parse_args()
    own = Path(__file__).with_name(f"{Path(options.cases).name}.tsv")
    cases = read_cases(own if own.exists() else Path(options.cases))
    faults = [f"Line {n}: {fault}" for n, it in enumerate(cases, 2) if (fault := fault_in(it))]
    if faults:
        raise SystemExit("\n".join(faults))
    if options.check:
        print(f"{len(cases)} rows in {len({it.state for it in cases})} states are well formed.")
        return
    cases = Random(0).sample(cases, min(options.sample, len(cases))) if options.sample else cases
    if options.spoken:
        from scripts.bench.phrasings.spoken import VOICES, Speakers

        voices = VOICES.get(options.voices) or options.voices.split(",")
        speakers = Speakers(options.spoken, voices, options.cache)
        report("Spoken", cases, speakers.hear, misses=options.misses)
    else:
        report("Typed", cases, typed, misses=options.misses)
        report("As a recogniser writes", cases, as_recognised, misses=options.misses)


if __name__ == "__main__":
    main()
