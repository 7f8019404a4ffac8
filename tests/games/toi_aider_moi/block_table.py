"""A table for Toi Aider Moi, at which tests grunt in the names of actions."""

from functools import partial
from random import Random

from tests.table import Table
from voice.games.toi_aider_moi.minds import new_game
from voice.games.toi_aider_moi.rules import lexicon
from voice.protocol.actions import Keep
from voice.protocol.moves import around
from voice.protocol.setup import Setup
from voice.words.sounds import sound_cards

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


def veterans(level="easy", **more):
    """The record of a family that knows this level's sounds."""
    sounds = dict(zip(lexicon.actions_of(level), (it.name for it in sound_cards()), strict=False))
    known = {"lexicon": sounds, "known": list(sounds), "kit": "blocks", "plans": "cards"}
    return {"version": 1, **known, **more}


class BlockTable(Table):
    def __init__(self, host, mode="clock", *, seed=1, snapshot=None, intro=False, **setup):
        self.setup = Setup("toi-aider-moi", mode, host, intro=intro, **setup)
        game = new_game(self.setup, Random(seed), snapshot)
        step, moves, self.kept = game.step, game.moves, {}

        def keep(act, event):
            actions = act(event)
            self.kept = next((it.record for it in actions if isinstance(it, Keep)), self.kept)
            return actions

        game.step, game.moves = partial(keep, step), lambda: around(moves(), keep)
        super().__init__(game)

    def tell(self, *lines):
        """Types each line, and returns all that the host said to the last."""
        return [" ".join(self.say(line)) for line in lines][-1]

    @property
    def record(self):
        """As it would be stored."""
        return {name: it for name, it in self.kept.items() if name != "tonight"}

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
