"""Measures French Toast for a young child: other names, clues in a child's words, and themes.

The cases in alien_lab/set_aside were written blind, so only their totals are printed.
"""

import argparse
import re
import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from random import Random

from scripts.bench.alien import data_lines
from scripts.bench.alien_lab import e5
from scripts.bench.alien_lab.simulation import GUESSES_A_ROUND, OPENING, ROUNDS, EncoderAlien
from scripts.build.meanings_lab.encoders import remembered
from voice.app.game_factory import GameFactory
from voice.games.french_toast.minds.facts import things
from voice.games.french_toast.minds.load import Minds
from voice.games.french_toast.minds.vectors import Floats, unit
from voice.games.french_toast.rules.timing import GRACE_S, ROUND_S
from voice.games.french_toast.rules.winning import wins
from voice.host.host import Host
from voice.host.ports import Mouth, View
from voice.host.stage import Style
from voice.lobby.lobby import Lobby
from voice.protocol.actions import Say
from voice.protocol.setup import Setup
from voice.storage.memory import Memory
from voice.understanding.understand import match_typed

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


class Child(View):
    """Types to the real host, so that a clue that is taken for talk counts as lost."""

    def __init__(self, factory: GameFactory, seed: int) -> None:
        self.asked = ""
        setup = Setup("french-toast", "coop", "earthling", teach=False)
        game = factory.makers[setup.game].new_game(setup, Random(seed), None)
        lobby = Lobby(lambda *_: game, Memory(), Random(seed), first=setup)
        self._host = Host(lobby, Mouth(), self, lambda entry: None, Style())
        self._host.start()

    def said(self, say: Say) -> None:
        if say.kind != "aside" and re.fullmatch(r"[\w' -]+\?", say.text):
            self.asked = say.text[:-1].lower()

    def tell(self, line: str) -> None:
        now_s = self._host.stage.now_s
        self._host.hear(match_typed(line, self._host.listen), now_s, now_s)
        self._host.advance(0)

    def play(
        self, secret: str, clues: Sequence[str], alien: EncoderAlien | None, most: int
    ) -> list[str]:
        """Without an `alien` every answer is "no". Each round brings one more clue."""
        guesses, closest = [], OPENING
        for clue in (*clues, *[""] * (ROUNDS - len(clues))):
            self.tell(clue)
            if self._host.stage.timer.seconds_left is None:
                self.tell("no hint")
            for _ in range(GUESSES_A_ROUND):
                guesses.append(self.asked)
                if len(guesses) == most or wins(self.asked, secret):
                    return guesses
                closer = alien is not None and alien.compare(closest, self.asked) > 0
                closest = self.asked if closer else closest
                self.tell("closer" if closer else "no")
            self._host.advance(ROUND_S + GRACE_S)
        return guesses


def clues(name: str, cache_folder: Path, *, misses: bool) -> None:
    factory, minds = GameFactory(Random(0), print), Minds()
    rows = cases(name, "thing")
    encode = remembered(e5.encode, cache_folder / "e5")
    centre = encode(list(things())).mean(axis=0)

    @cache
    def vector(text: str) -> Floats:
        return unit(encode([text])[0] - centre)

    encode([row[0] for row in rows])
    quick, whole = [], []
    for seed, (secret, *told) in enumerate(rows):
        alien = EncoderAlien(secret, vector, minds.estimate)
        quick.append(Child(factory, seed).play(secret, told[:1], None, FIRST_GUESSES))
        whole.append(Child(factory, seed).play(secret, told, alien, ROUNDS * GUESSES_A_ROUND))
        if misses and not wins(quick[-1][-1], secret):
            print(f"{secret} ({told[0]}): {', '.join(quick[-1])}")
    for label, games in (('One clue, then "no": in six guesses', quick), ("Two clues", whole)):
        found = sum(wins(game[-1], row[0]) for game, row in zip(games, rows, strict=True))
        said = [guess in things() for game in games for guess in game]
        print(f"{label}: {found} of {len(rows)} found, with {len(said)} guesses,", end=" ")
        print(f"{sum(said) / len(said):.0%} of them things that a child knows")


def themes(minds: Minds, name: str) -> None:
    """Prints the secrets, to be labelled."""
    for request in data_lines(name):
        nouns, nearest = minds.themes.deck(request)
        dealt = Random(0).sample(nouns, min(SECRETS_A_THEME, len(nouns)))
        print(f"{request}: {' '.join(dealt) or f'too few, so it offers {nearest}'}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS[:2])
    parser.add_argument("--development", action="store_true", help="the cases for tuning")
    parser.add_argument("--cache", type=Path, default=Path(tempfile.gettempdir(), "toastmaster"))
    options = parser.parse_args()
    if "names" in options.only:
        names()
    if "clues" in options.only:
        name = "development_clues.tsv" if options.development else "set_aside/clues.tsv"
        clues(name, options.cache, misses=options.development)
    if "themes" in options.only:
        sets = ("set_aside/themes.txt", "set_aside/themes_second.txt")
        for name in ("development_themes.txt",) if options.development else sets:
            print(f"\n{name}")
            themes(Minds(), name)


if __name__ == "__main__":
    main()
