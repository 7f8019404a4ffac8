"""Whole games of French Toast between the product's minds and stand-ins for people."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

import numpy as np

from scripts.build.meanings_lab.encoders import Encode
from voice.games.french_toast.box import hints
from voice.games.french_toast.minds.vectors import Floats, unit
from voice.games.french_toast.rules.roles import HINT_SPACES, Alien, Earthling
from voice.words.dictionary import lookup

OPENING = "French toast"
ROUNDS, GUESSES_A_ROUND, HAND = 6, 8, 6
# The standard deviation, in spaces, of the error in a stand-in's belief about a noun and a hint.
HINT_NOISE = 1.0

Rate = Callable[[str], Mapping[str, float]]


class Knowledge:
    """What a stand-in knows: the nouns, how alike its encoder finds them, and their ratings."""

    def __init__(self, nouns: Sequence[str], encode: Encode, rate: Rate) -> None:
        self.nouns = [*nouns, OPENING]
        self.rows = {noun: row for row, noun in enumerate(self.nouns)}
        self._encode = encode
        self._centre = encode(self.nouns).mean(axis=0)
        self.vectors = unit(encode(self.nouns) - self._centre)
        cosines = self.vectors @ self.vectors.T
        self._spread = cosines.std()
        self.likeness = cosines / self._spread
        self._others: dict[str, Floats] = {}
        self.ratings = np.array([[rate(noun)[hint] for hint in hints()] for noun in self.nouns])
        self.zipfs = np.array([entry.zipf if (entry := lookup(n)) else 2 for n in self.nouns])

    def vector(self, text: str) -> Floats:
        return unit(self._encode([text])[0] - self._centre)

    def like(self, text: str) -> Floats:
        """How alike each noun is to any text, such as one that the host misheard."""
        if text not in self._others and text not in self.rows:
            self._others[text] = self.vectors @ self.vector(text) / self._spread
        return self.likeness[self.rows[text]] if text in self.rows else self._others[text]


class Player:
    """A simulated table of Earthlings. It says the likeliest noun, common ones sooner."""

    def __init__(self, knowledge: Knowledge, seed: int, hint_noise: float = HINT_NOISE) -> None:
        self._knows = knowledge
        noise = np.random.default_rng(seed).normal(0, hint_noise, knowledge.ratings.shape)
        self._beliefs = np.clip(knowledge.ratings + noise, 1, HINT_SPACES)
        self._evidence = np.zeros(len(knowledge.nouns))
        self._heard = 0

    def guess(
        self, answers: Sequence[tuple[str, str, int]], placed: Mapping[str, float], closest: str
    ) -> str:
        knows = self._knows
        odds = np.minimum(knows.zipfs, 4.5)
        for hint, rating in placed.items():
            odds -= (self._beliefs[:, hints().index(hint)] - rating) ** 2 / (2 * 1.3**2)
        for before, guess, verdict in answers[self._heard :]:
            lead = knows.like(guess) - knows.like(before)
            self._evidence += np.log(0.5 + 0.45 * np.tanh(verdict * lead / 2))
            if guess in knows.rows:
                self._evidence[knows.rows[guess]] = -np.inf
        self._heard = len(answers)
        odds += self._evidence
        return knows.nouns[int(np.argmax(odds[:-1]))]


class Child(Player):
    """It is hazy about the hints, and what an answer told it fades by a tenth with each guess."""

    def __init__(self, knowledge: Knowledge, seed: int) -> None:
        super().__init__(knowledge, seed, 1.5 * HINT_NOISE)

    def guess(
        self, answers: Sequence[tuple[str, str, int]], placed: Mapping[str, float], closest: str
    ) -> str:
        self._evidence *= 0.9
        return super().guess(answers, placed, closest)


class EncoderAlien:
    """An Alien that has only an encoder's cosines and a table of ratings."""

    def __init__(self, secret: str, vector: Callable[[str], Floats], rate: Rate) -> None:
        self._vector = vector
        self._secret = secret
        self._rate = rate

    def compare(self, closest: str, guess: str) -> int:
        lead = (self._vector(guess) - self._vector(closest)) @ self._vector(self._secret)
        return int(np.sign(lead))

    def heed(self, given: Sequence[str]) -> None:
        """Hints make no difference to it."""

    def ratings(self) -> Mapping[str, float]:
        return self._rate(self._secret)

    def pick_hint(self, drawn: Sequence[str], given: Sequence[str], guesses: Sequence[str]) -> str:
        """As a person might: the hint that applies most."""
        return max(drawn, key=self.ratings().__getitem__)


@dataclass
class Game:
    secret: str
    won: bool = False
    transcript: list[str] = field(default_factory=list)


def play(
    secret: str,
    alien: Alien | EncoderAlien,
    earthling: Earthling,
    seed: int,
    wrong: float = 0,
    guesses_a_round: int = GUESSES_A_ROUND,
) -> Game:
    """One game, in which a share `wrong` of the Alien's answers are turned round."""
    rng, game = Random(seed), Game(secret)
    closest, answers, placed, discards = OPENING, [], {}, set()
    ratings = alien.ratings()
    for _ in range(ROUNDS):
        pile = [hint for hint in rng.sample(sorted(ratings), len(ratings)) if hint not in placed]
        drawn = sorted(pile, key=discards.__contains__)[:HAND]
        discards.update(drawn)
        hint = alien.pick_hint(drawn, list(placed), [guess for _, guess, _ in answers])
        placed[hint] = int(ratings[hint] + 0.5)
        alien.heed(list(placed))
        game.transcript.append(f"[{hint} {placed[hint]}]")
        for _ in range(guesses_a_round):
            guess = earthling.guess(answers, placed, closest)
            if guess == secret:
                game.won = True
                return game
            verdict = alien.compare(closest, guess) * (-1 if rng.random() < wrong else 1)
            answers.append((closest, guess, verdict))
            game.transcript.append({1: guess.upper(), 0: f"{guess}=", -1: guess}[verdict])
            closest = guess if verdict > 0 else closest
    return game
