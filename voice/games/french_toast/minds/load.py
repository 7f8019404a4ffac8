"""The minds of French Toast. Load them once, and ask them for each game's Alien or Earthling."""

from collections.abc import Mapping

from voice.games.french_toast.box import hints
from voice.games.french_toast.minds.beliefs import Beliefs
from voice.games.french_toast.minds.evidence import Evidence
from voice.games.french_toast.minds.facts import Encoded
from voice.games.french_toast.minds.foresight import Foresight
from voice.games.french_toast.minds.guesser import Guesser
from voice.games.french_toast.minds.judge import Judge
from voice.games.french_toast.minds.meanings import Meanings
from voice.games.french_toast.minds.table import read_table
from voice.games.french_toast.minds.themes import Themes
from voice.games.french_toast.rules.roles import Alien, Earthling
from voice.understanding.encoder import shared_encoder


class Minds:
    def __init__(self) -> None:
        table = read_table()
        self._meanings = Meanings(table, shared_encoder())
        self.knows = self._meanings.is_known
        self._beliefs = Beliefs(table, self._meanings)
        self._foresight = Foresight(table, self._meanings, self._beliefs)
        encoded = Encoded()
        self._evidence = Evidence(self._beliefs, self._meanings, encoded, shared_encoder())
        self.themes = Themes(self._evidence, encoded, shared_encoder())

    def alien(self, secret: str) -> Alien:
        return Judge(secret, self._meanings, self._beliefs, self._foresight)

    def earthling(self, seed: int) -> Earthling:
        return Guesser(self._beliefs, self._evidence, seed)

    def estimate(self, word: str) -> Mapping[str, float]:
        """A rating on every hint, sure or not. A card gets its own."""
        return dict(zip(hints(), self._meanings.of(word).ratings.tolist(), strict=True))
