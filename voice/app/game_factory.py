"""Gives each game its deck and its minds."""

from collections.abc import Callable
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING

from voice.games.french_toast.deck import load_deck
from voice.games.french_toast.rules import deal
from voice.games.game import Game
from voice.games.toi_aider_moi import minds as toi_aider_moi
from voice.protocol.setup import Setup, Snapshot

if TYPE_CHECKING:
    from voice.games.french_toast.minds.load import Minds


class GameFactory:
    def __init__(self, rng: Random, warn: Callable[[str], None]) -> None:
        self._rng, self._warn = rng, warn
        self._decks: dict[tuple[str, bool], tuple[str, ...]] = {}

    @cached_property
    def minds(self) -> "Minds":
        from voice.games.french_toast.minds.load import Minds

        return Minds()

    def read_deck(self, setup: Setup) -> tuple[str, ...]:
        key = setup.deck, setup.profanity
        if key not in self._decks:
            self._decks[key] = load_deck(
                setup.deck, lambda word: self.minds.knows(word), setup.profanity, self._warn
            )
        return self._decks[key]

    def warm(self) -> None:
        """Loads the minds now: loading them in mid-evening would break up the sound."""
        self.minds.knows("toast")

    def new_game(self, setup: Setup, snapshot: Snapshot | None) -> Game:
        rng = Random(self._rng.getrandbits(64))
        if setup.game == "toi-aider-moi":
            return toi_aider_moi.new_game(setup, rng, snapshot)
        return deal.new_game(
            setup,
            rng,
            words=self.read_deck(setup),
            alien_for=self.minds.alien,
            earthling=self.minds.earthling(rng.getrandbits(32)),
            snapshot=snapshot,
        )
