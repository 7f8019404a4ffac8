"""A table for Toi Aider Moi, at which tests grunt in the names of actions."""

from random import Random

from tests.table import Table
from voice.games.toi_aider_moi.minds import new_game
from voice.games.toi_aider_moi.rules import lexicon
from voice.protocol.setup import Setup

_SHORT = {
    "flat": lexicon.FLAT,
    "stand": lexicon.STAND,
    "square": lexicon.SQUARE,
    "round": lexicon.ROUND,
    "long": lexicon.RECTANGULAR,
    "left": lexicon.LEFT,
    "right": lexicon.RIGHT,
    "between": lexicon.BETWEEN,
    "front": lexicon.FRONT,
}


def actions(words):
    return [_SHORT.get(word, word) for word in words.split()]


class BlockTable(Table):
    def __init__(self, host, mode="clock", *, seed=1, snapshot=None, intro=False, **setup):
        self.setup = Setup("toi-aider-moi", mode, host, intro=intro, **setup)
        super().__init__(new_game(self.setup, Random(seed), snapshot))

    def logged(self, event):
        return [entry for entry in self.log if entry["event"] == event]

    @property
    def lexicon(self):
        return self.logged("lexicon")[-1]["sounds"]

    def sounds(self, words):
        sound_of = {action: sound for sound, action in self.lexicon.items()}
        return " ".join(sound_of[action].upper() for action in actions(words))

    def grunt(self, words):
        return self.say(self.sounds(words))
