"""Synthetic players try each of the Alien's features aloud, over two evenings in the demo's room.

.venv/bin/python -m scripts.bench.alien_aloud
"""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.bench.hearing_lab.games import Sitting

Step = tuple[str, str]  # what a player says, and a pattern for the host's answer
_EVENINGS: tuple[tuple[Step, ...], ...] = (
    (
        ("French toast!", "who's playing"),
        ("Anna and Tom.", "Ann?a and Tom"),
        ("That's everyone.", "what shall we play"),
        ("Let's play French Toast with animals.", "with animals"),
        ("Ready!", "round 1"),
        ("Kitty!", "kitty"),
        ("Spell that.", "K, I, T"),
        ("Use it in a sentence.", "as in"),
        ("What does that mean?", "if something is"),
        ("Give us a clue.", "next round shorter"),
        ("Umbrella!", "kitty"),
        ("Is it a {secret}?", "from French Toast to kitty.*who"),
        ("It was Tom.", "Tom"),
        ("Why was kitty closer than umbrella?", "kitty.*(both|like)"),
        ("What is a giraffe?", "neck"),
        ("What's our record?", "Tom has one win"),
        ("Let's play again, it's for a six year old.", "young|little|easiest"),
    ),
    (
        ("Yes, please.", "ready|round 1"),
        ("Ready!", "round 1"),
        ("Doggy!", "doggy"),
        ("Stop the game.", "stop|leave|which game|what shall"),
        ("What's our record?", "Tom has one win"),
        ("Forget us.", "shall I forget"),
        ("Yes, please.", "all gone"),
    ),
)


def _try(sitting: Sitting, steps: Sequence[Step], marks: list[bool]) -> Iterator[str]:
    for words, pattern in steps:
        before = len(sitting.all("said", "text"))
        yield words.format(secret=(sitting.lobby.snapshot() or {}).get("secret"))
        answer = " ".join(sitting.all("said", "text")[before:])
        marks.append(bool(re.search(pattern, answer, re.IGNORECASE)))
        print(f"{'ok  ' if marks[-1] else 'MISS'} {words} > {answer}", flush=True)


def main() -> None:
    marks: list[bool] = []
    with TemporaryDirectory() as home:
        for seed, steps in enumerate(_EVENINGS):
            with Sitting(Path(home)) as sitting:
                sitting.play(None, _try(sitting, steps, marks), seed=seed)
            print(f"Said again: {sitting.repeated}")
    print(f"{sum(marks)} of {len(marks)} answered as meant")


if __name__ == "__main__":
    main()
