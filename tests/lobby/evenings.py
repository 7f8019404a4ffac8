"""A lobby over the real rules, with small minds, at a table of typists."""

from dataclasses import replace
from random import Random

from tests.games.french_toast.fakes import FakeAlien, FakeEarthling
from tests.table import Table
from voice.errors import UserError
from voice.games.french_toast.box import box
from voice.games.french_toast.rules.deal import new_game as new_french_toast
from voice.games.spec import TooFewFit
from voice.games.toi_aider_moi.minds import new_game as new_toi_aider_moi
from voice.hearing.transcript import Transcript
from voice.lobby.lobby import Lobby
from voice.protocol.events import Alternative
from voice.protocol.setup import Setup
from voice.storage.memory import Memory
from voice.understanding.understand import match

DECKS = {
    "basic": ("pliers", "banana", "kite"),
    "advanced": ("anchor", "violin"),
    "young": ("ball", "cake"),
    "animals": ("owl", "zebra"),
    "theme:pirate": ("parrot", "sword"),
    "ours.txt": ("yak",),
}
TOAST = Setup("french-toast", "coop", "alien")
# Newcomers to Toi Aider Moi are asked nothing about how to play it.
RETURNING = Memory(records={"toi-aider-moi": {"version": 1}})


class Evening(Table):
    by_meaning = True  # the tagger finds who is named

    def __init__(self, memory=None, *, seed=1, mouth=None, **options):
        self.setups, self._rng = [], Random(seed)
        self.lobby = Lobby(self._new_game, memory or Memory(), Random(seed), **options)
        super().__init__(self.lobby, mouth)

    def _new_game(self, setup, snapshot):
        if setup.game == "toi-aider-moi":
            game = new_toi_aider_moi(setup, self._rng, snapshot)
        elif setup.deck.startswith("theme:"):
            raise TooFewFit("These decks have no themes.", "animals")
        elif setup.deck not in DECKS:
            raise UserError(f"There is no deck {setup.deck}.")
        else:
            game = new_french_toast(
                setup,
                self._rng,
                box=box(),
                words=DECKS[setup.deck],
                alien_for=self._alien,
                earthling=FakeEarthling(),
                snapshot=snapshot,
            )
        self.setups.append(setup)
        return game

    def _alien(self, secret):
        self.secret = secret
        return FakeAlien()

    @property
    def memory(self):
        return self.lobby.memory

    @property
    def games(self):
        return [(it["game"], it["mode"], it["host"]) for it in self.log if it["event"] == "game"]

    @property
    def results(self):
        return [entry["result"] for entry in self.log if entry["event"] == "end"]

    def tell(self, *lines):
        """Types each line, and returns all that the host said to the last."""
        return [" ".join(self.say(line)) for line in lines][-1]

    def speak(self, text, confidence=0.9):
        transcript = Transcript((Alternative(text, confidence),))
        return " ".join(self.hear(*match(transcript, self.host.listen)))

    def win(self):
        return self.tell("ready", self.secret)


def playing(memory=None, **options):
    """In the first round of a game from the command line."""
    evening = Evening(memory, first=replace(TOAST, **options))
    evening.tell("ready")
    return evening
