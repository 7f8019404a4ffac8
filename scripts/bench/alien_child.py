"""Measures French Toast for a young child: other names, clues in a child's words, and themes.

The cases in alien_lab/set_aside were written blind, so only their totals are printed.
"""

import argparse
import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from random import Random

from scripts.bench.alien import data_lines
from scripts.bench.alien_lab import e5
from scripts.bench.alien_lab.simulation import GUESSES_A_ROUND, OPENING, ROUNDS, EncoderAlien
from scripts.build.meanings_lab.encoders import remembered
from voice.games.french_toast.minds.facts import things
from voice.games.french_toast.minds.load import Minds
from voice.games.french_toast.minds.vectors import Floats, unit
from voice.games.french_toast.rules.roles import Earthling
from voice.games.french_toast.rules.winning import wins

PARTS = ("names", "clues", "themes")
FIRST_GUESSES, SECRETS_A_THEME = 6, 10


def cases(name: str, header: str) -> list[list[str]]:
    rows = (line.split("\t") for line in data_lines(name))
    return [row for row in rows if row[0] != header]


def names() -> None:
    rows = cases("set_aside/other_names.tsv", "secret")
    for label, expected in (("Other names", "yes"), ("Near things", "no")):
        won = [wins(guess, secret) for secret, guess, answer in rows if answer == expected]
        print(f"{label} that win: {sum(won)} of {len(won)}")


def guesses(
    earthling: Earthling, secret: str, clues: Sequence[str], alien: EncoderAlien | None, most: int
) -> list[str]:
    """Without an `alien` every answer is "no". Each round brings one more clue."""
    answers: list[tuple[str, str, int]] = []
    closest = OPENING
    while len(answers) < most and not (answers and wins(answers[-1][1], secret)):
        guess = earthling.guess(answers, {}, closest, clues[: 1 + len(answers) // GUESSES_A_ROUND])
        verdict = alien.compare(closest, guess) if alien else -1
        answers.append((closest, guess, verdict))
        closest = guess if verdict > 0 else closest
    return [guess for _, guess, _ in answers]


def clues(minds: Minds, name: str, cache_folder: Path) -> None:
    rows = cases(name, "thing")
    encode = remembered(e5.encode, cache_folder / "e5")
    centre = encode(list(things())).mean(axis=0)

    @cache
    def vector(text: str) -> Floats:
        return unit(encode([text])[0] - centre)

    encode([row[0] for row in rows])
    quick, whole = [], []
    for seed, (secret, *told) in enumerate(rows):
        earthling, alien = minds.earthling(seed), EncoderAlien(secret, vector, minds.estimate)
        quick.append(guesses(earthling, secret, told[:1], None, FIRST_GUESSES))
        whole.append(guesses(earthling, secret, told, alien, ROUNDS * GUESSES_A_ROUND))
    for label, games in (('One clue, then "no": in six guesses', quick), ("Two clues", whole)):
        found = sum(wins(game[-1], row[0]) for game, row in zip(games, rows, strict=True))
        said = [guess in things() for game in games for guess in game]
        print(f"{label}: {found} of {len(rows)} found, with {len(said)} guesses,", end=" ")
        print(f"{sum(said) / len(said):.0%} of them things that a child knows")


def themes(minds: Minds) -> None:
    """Prints the secrets, to be labelled."""
    for request in data_lines("set_aside/themes.txt"):
        nouns, nearest = minds.themes.deck(request)
        dealt = Random(0).sample(nouns, min(SECRETS_A_THEME, len(nouns)))
        print(f"{request}: {' '.join(dealt) or f'too few, so it offers {nearest}'}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS[:2])
    parser.add_argument("--development", action="store_true", help="the clues for choosing weights")
    parser.add_argument("--cache", type=Path, default=Path(tempfile.gettempdir(), "toastmaster"))
    options = parser.parse_args()
    if "names" in options.only:
        names()
    if "clues" in options.only:
        name = "development_clues.tsv" if options.development else "set_aside/clues.tsv"
        clues(Minds(), name, options.cache)
    if "themes" in options.only:
        themes(Minds())


if __name__ == "__main__":
    main()
