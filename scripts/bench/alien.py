"""Measures French Toast's minds beside a bare MiniLM. docs/figures.md explains each row."""

import argparse
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from itertools import combinations, pairwise
from pathlib import Path
from random import Random

import numpy as np

from scripts.bench.alien_lab import e5
from scripts.bench.alien_lab.simulation import (
    HINT_NOISE,
    Child,
    EncoderAlien,
    Game,
    Knowledge,
    Player,
    play,
)
from scripts.build.meanings_lab.encoders import remembered
from scripts.build.meanings_lab.senses import listed_nouns
from voice.assets import store
from voice.games.french_toast.box import deck, find_card, hints, selection
from voice.games.french_toast.minds.judge import sure_of
from voice.games.french_toast.minds.load import Minds
from voice.games.french_toast.minds.ratings import Estimator
from voice.games.french_toast.minds.table import read_table
from voice.games.french_toast.minds.vectors import Floats
from voice.games.french_toast.rules.cards import DECK_NAMES
from voice.games.french_toast.rules.roles import HINT_SPACES, Alien
from voice.understanding.encoder import Encoder
from voice.words.dictionary import common_nouns, lookup

DATA = Path(__file__).parent / "alien_lab"
PARTS = ("judgement", "hints", "players", "children", "earthling", "time")
CARDS = [card for name in DECK_NAMES for card in deck(name)]

Triple = tuple[str, str, str]  # the secret, the nearer guess, the farther guess
AlienFor = Callable[[str], Alien | EncoderAlien]


def men_triples(path: Path) -> list[Triple]:
    """Two rated pairs of nouns that share a word, 10 or more points apart."""
    rated = defaultdict(list)
    for one, other, rating in map(str.split, path.read_text("utf-8").splitlines()):
        if one.endswith("-n") and other.endswith("-n"):
            rated[one[:-2]].append((float(rating), other[:-2]))
            rated[other[:-2]].append((float(rating), one[:-2]))
    return [
        (secret, near, far)
        for secret, guesses in rated.items()
        for (high, near), (low, far) in combinations(sorted(guesses, reverse=True), 2)
        if high - low >= 10
    ]


def data_lines(name: str) -> list[str]:
    return [line for line in (DATA / name).read_text("utf-8").splitlines() if line[0] != "#"]


def traps(name: str) -> list[Triple]:
    return [(a, b, c) for a, b, c in (line.split(", ") for line in data_lines(name))]


def ranked_triples(name: str, *, neighbours: bool = False) -> list[Triple]:
    """Guesses from any two steps of a ranking, or only from `neighbours`, which is harder."""
    triples = []
    for secret, _, ranking in (line.partition(": ") for line in data_lines(name)):
        steps = ranking.split(" > ")
        for nearer, farther in pairwise(steps) if neighbours else combinations(steps, 2):
            triples += [(secret, a, b) for a in nearer.split(", ") for b in farther.split(", ")]
    return triples


def rated_triples(name: str, scale: str = "") -> list[Triple]:
    """Guesses rated 2 or more apart, on one scale or on either."""
    triples = []
    for line in data_lines(name):
        head, _, listing = line.partition(": ")
        rated = [(int(it.split()[1]), it.split()[0]) for it in listing.split(", ")]
        for (high, near), (low, far) in combinations(sorted(rated, reverse=True), 2):
            if head.startswith(scale) and high - low >= 2:
                triples.append((head.split()[1], near, far))
    return triples


def agreement(alien_for: AlienFor, triples: Sequence[Triple]) -> str:
    """An answer of "same" counts as wrong."""
    alien = cache(alien_for)
    return percent(alien(secret).compare(far, near) > 0 for secret, near, far in triples)


def percent(results: Iterable[bool]) -> str:
    return f"{100 * np.mean(list(results)):.1f}%"


def row(label: str, ours: str, baseline: str = "", target: str = "") -> None:
    print(f"| {label:<72} | {ours:>11} | {baseline:>11} | {target:>7} |", flush=True)


class Bench:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        start = time.process_time()
        self.minds = Minds()
        self.load_seconds = time.process_time() - start
        self.minilm = Encoder(store.ensure("minilm"))
        self.e5 = remembered(e5.encode, options.cache / "e5")
        vector = cache(lambda text: self.minilm.encode([text])[0])
        self.aliens: list[AlienFor] = [
            self.minds.alien,
            lambda secret: EncoderAlien(secret, vector, self.minds.estimate),
        ]
        self.nouns = sorted({*listed_nouns(), *(card.word for card in CARDS)} - {"french toast"})

    def judgement(self) -> None:
        if self.options.development:
            sets = [
                ("Development triples", ranked_triples("development.txt"), ""),
                ("Development game triples", ranked_triples("development_games.txt"), ""),
                ("Development rated triples", rated_triples("development_rated.txt"), ""),
                ("Development traps", traps("development_traps.txt"), ""),
            ]
        else:
            sets = [
                ("MEN noun triples", men_triples(self.options.shared / "words/men.txt"), "93%"),
                ("Game triples", ranked_triples("games.txt"), ""),
                ("  of neighbouring steps", ranked_triples("games.txt", neighbours=True), ""),
                ("Rated triples", rated_triples("rated.txt"), ""),
                ("  by likeness", rated_triples("rated.txt", "likeness"), ""),
                ("  by association", rated_triples("rated.txt", "association"), ""),
                ("Spelling traps", traps("traps.txt"), "95%"),
            ]
        for name, triples, target in sets:
            ours, baseline = (agreement(alien_for, triples) for alien_for in self.aliens)
            row(f"{name} ({len(triples)})", ours, baseline, target)

    def hints(self) -> None:
        """Each tenth of the cards is estimated from the other nine."""
        table, words = read_table(), [card.word for card in CARDS]
        truth = np.array([[card.ratings[hint] for hint in hints()] for card in CARDS], np.float32)
        errors, sure = np.zeros((2, *truth.shape)), np.zeros(truth.shape, bool)
        spaces = table.vectors[[table.rows[word][0] for word in words]], self.minilm.encode(words)
        for fold in range(10):
            held = np.arange(len(CARDS)) % 10 == fold
            for side, vectors in enumerate(spaces):
                estimator = Estimator(vectors[~held], truth[~held])
                errors[side, held] = np.abs(estimator.estimate(vectors[held]) - truth[held])
                if side == 0:
                    sure[held] = [sure_of(estimator.doubt(vector)) for vector in vectors[held]]
        row("Held-out ratings: mean error in spaces", *(f"{e.mean():.2f}" for e in errors))
        row("  within one space", *(percent((e <= 1).flat) for e in errors))
        share = f"{sure.sum(axis=1).mean():.0f} of 36"
        row(f"  the hints it is sure of ({share}): within one space", percent(errors[0][sure] <= 1))
        row("  the hints it is sure of: over two spaces out", percent(errors[0][sure] > 2))

    def players(self) -> None:
        knowledge = Knowledge(self.nouns, self.e5, self.minds.estimate)
        self._play_decks(f"Simulated players, {len(self.nouns)} nouns", knowledge, ("65%", "less"))
        knowledge.ratings = guessed_ratings(knowledge)
        self._play_decks("  with only their encoder's idea of the hints", knowledge, ("", ""))

    def children(self) -> None:
        """Four guesses a round, which is half the adults' rate."""
        known = {*" ".join(data_lines("child.txt")).split(), *(it.word for it in deck("basic"))}
        knowledge = Knowledge(sorted(known), self.e5, self.minds.estimate)
        secrets = self._sample(selection("young"))
        ours, baseline = (
            [play(s, alien_for(s), Child(knowledge, n), n, 0, 4) for n, s in enumerate(secrets)]
            for alien_for in self.aliens
        )
        self._report(f"Children, {len(known)} nouns: young deck won", ours, baseline, "70%")

    def _play_decks(self, title: str, knowledge: Knowledge, targets: tuple[str, str]) -> None:
        for name, target in zip(DECK_NAMES, targets, strict=True):
            secrets = self._sample([card.word for card in deck(name)])
            ours, baseline = (
                [play(s, alien_for(s), Player(knowledge, n), n) for n, s in enumerate(secrets)]
                for alien_for in self.aliens
            )
            self._report(f"{title}: {name} deck won", ours, baseline, target)

    def earthling(self) -> None:
        outsiders = [w for w in common_nouns(1500) if lookup(w).concrete and not find_card(w)]
        self.e5([*outsiders, *self.nouns, *read_everyday()])
        person = Knowledge(self.nouns, self.e5, self.minds.estimate)
        bare = Knowledge(self.nouns, self.minilm.encode, self.minds.estimate)
        # The stand-in's ratings of other nouns come from its own encoder, not from ours.
        own = Estimator(
            np.stack([person.vector(card.word) for card in CARDS]),
            np.array([[card.ratings[hint] for hint in hints()] for card in CARDS], np.float32),
        )

        def alien(secret: str, seed: int) -> EncoderAlien:
            card = find_card(secret)
            ratings = own.estimate(person.vector(secret)[None])[0]
            ratings = np.array([card.ratings[hint] for hint in hints()]) if card else ratings
            noisy = ratings + np.random.default_rng(seed).normal(0, HINT_NOISE, len(ratings))
            opinion: Mapping[str, float] = dict(
                zip(hints(), np.clip(noisy, 1, HINT_SPACES), strict=True)
            )
            return EncoderAlien(secret, cache(person.vector), lambda _: opinion)

        for name, words, target in (
            ("cards of both decks", [card.word for card in CARDS], "50%"),
            ("other common concrete nouns", outsiders, ""),
        ):
            secrets = self._sample(words)
            ours, baseline = (
                [play(s, alien(s, n), guesser(n), n, wrong=0.1) for n, s in enumerate(secrets)]
                for guesser in (self.minds.earthling, lambda n: Player(bare, n, hint_noise=0))
            )
            self._report(f"Earthling wins: {name}", ours, baseline, target)

    def time(self) -> None:
        """Every guess is new, so that nothing comes from a cache."""
        nouns = Random(0).sample(self.nouns, 200)
        for name, guesses in (("a noun", nouns), ("a phrase", [f"a big old {n}" for n in nouns])):
            vector = cache(lambda text: self.minilm.encode([text])[0])
            aliens = Minds().alien("pliers"), EncoderAlien("pliers", vector, self.minds.estimate)
            ours, baseline = (
                slowest([lambda a=alien, g=guess: a.compare("frog", g) for guess in guesses])
                for alien in aliens
            )
            row(f"Time to judge {name}, 95th percentile", ours, baseline, "10 ms")
        answers = [(nouns[n // 6], nouns[n + 10], -1) for n in range(47)]
        earthling = self.minds.earthling(0)
        last_guess = [lambda: earthling.guess(answers, {"big": 2}, nouns[7])] * 40
        row("Time for the Earthling's 48th guess", slowest(last_guess))
        row("Time to load", f"{self.load_seconds:.2f} s")

    def _sample(self, words: Sequence[str]) -> list[str]:
        return Random(self.options.seed).sample(words, min(self.options.games, len(words)))

    def _report(self, label: str, ours: list[Game], baseline: list[Game], target: str) -> None:
        wins = (percent(game.won for game in games) for games in (ours, baseline))
        row(f"{label} ({len(ours)})", *wins, target)
        for game in ours[: self.options.transcripts]:
            print(f"{game.secret} ({'won' if game.won else 'lost'}):", *game.transcript)


def guessed_ratings(knowledge: Knowledge) -> Floats:
    """Ratings regressed from the stand-in's own vectors, never from the noun's own card."""
    cards = np.array([knowledge.rows[card.word] for card in CARDS])
    ratings = np.zeros_like(knowledge.ratings)
    for fold in range(10):
        taught = cards[cards % 10 != fold]
        estimator = Estimator(knowledge.vectors[taught], knowledge.ratings[taught])
        ratings[fold::10] = estimator.estimate(knowledge.vectors[fold::10])
    return ratings


def read_everyday() -> list[str]:
    table = read_table()
    return [table.words[row] for row in np.flatnonzero(table.everyday)]


def slowest(calls: Iterable[Callable[[], object]]) -> str:
    seconds = []
    for call in calls:
        start = time.process_time()
        call()
        seconds.append(time.process_time() - start)
    return f"{1000 * np.percentile(seconds, 95):.1f} ms"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--games", type=int, default=210, help="for each row")
    parser.add_argument("--seed", type=int, default=0, help="chooses the secrets")
    parser.add_argument("--transcripts", type=int, default=0, help="games to print for each row")
    parser.add_argument("--development", action="store_true", help="the data for choosing weights")
    parser.add_argument("--cache", type=Path, default=Path(tempfile.gettempdir(), "toastmaster"))
    options = parser.parse_args()
    needs_men = "judgement" in options.only and not options.development
    if needs_men and not (options.shared / "words/men.txt").is_file():
        parser.error(f"{options.shared} has no words/men.txt")
    bench = Bench(options)
    row("", "Toastmaster", "Bare MiniLM", "Target")
    for part in options.only:
        getattr(bench, part)()


if __name__ == "__main__":
    main()
