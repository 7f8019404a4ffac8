"""A scripted family that builds for the host as architect, knowing only what the host has said.

Its table is the host's own model of blocks, so it shows that the lesson gives every sound and
every prompt, and not that people would understand the words.
"""

import re
from collections.abc import Mapping
from random import Random
from typing import Any

from voice.games.toi_aider_moi.box import box
from voice.games.toi_aider_moi.minds.builder import BlockBuilder
from voice.games.toi_aider_moi.rules.describe import Describer
from voice.games.toi_aider_moi.rules.lexicon import ABOVE, BELOW, FLAT, GREEN, ROUND, SHAPES, STAND
from voice.games.toi_aider_moi.rules.toy_box import ToyBox

THINGS = dict(zip(SHAPES, ("tub", "tin", "spaghetti box"), strict=True))
_TOYS = ToyBox(THINGS, {ROUND: "tin"})
_ALIKE = (SHAPES, (FLAT, STAND), (ABOVE, BELOW), ("green", "blue"), ("to the left", "to the right"))
_GRUNT = re.compile(r"[A-Z]+( [A-Z]+)*")
_ANSWERS = (
    ("French toast", "French toast."),
    ("[Ww]ho's playing|names?\\b.*\\?", "Skip."),
    ("Which game|Toi Aider Moi.*\\?", "The caveman game."),
    ("together", "Together."),
    ("my job", "You be the architect."),
    ("Easy, advanced", "Easy."),
    ("What have you got", "We've got a tub, a tin and a box of spaghetti."),
    ("Which is square", "A tub."),
    ("Which is round", "A tin."),
    ("Which is long", "A box of spaghetti."),
    ("what did you build", "A tower."),
    ("say ready", "We're ready."),
    ("Shall we|Would you like|Same as last time", "Yes, please."),
    ("OOGA BOOGA!", "OOGA BOOGA"),
    ("muddle", "I don't know."),
)


class Family:
    """Of the sounds that it must recall, a share `slips` is forgotten or taken for another."""

    def __init__(self, rng: Random, slips: float = 0.2) -> None:
        self.meanings: dict[str, str] = {}
        self.recalled = self.slipped = 0
        self._rng, self._slips = rng, slips
        self.begin_evening(moves_up=False)

    def begin_evening(self, moves_up: bool) -> None:
        """It goes home after a win: with `moves_up`, one on the next level."""
        self.words_to_first_block: int | None = None
        self._moves_up, self._won = moves_up, False
        self._lines: list[str] = []  # since it last spoke
        self._before = ""
        self._words: int | None = None
        self._step: list[str] = []  # sounds
        self._understood: list[str] = []
        self._told: set[str] = set()  # since this step, so not to be forgotten
        self._card: list[str] = []
        self._clear()

    def _clear(self) -> None:
        self._table = BlockBuilder(("green", "blue"), _TOYS.upright)
        self._runs: list[list[str]] = []

    def notice(self, entry: Mapping[str, Any]) -> None:
        if entry["event"] != "said":
            return
        line, before, self._before = entry["text"], self._before, entry["text"]
        self._lines.append(line)
        if self._words is not None:
            self._words += len(line.split())
        if found := re.fullmatch(r"([A-Z]+) means (.+)\.", line):
            self._learn(*found.groups())
        elif _GRUNT.fullmatch(line) and line != "OOGA BOOGA BATI":
            if found := re.fullmatch(r"For (.+?), say:|([A-Za-z ]{3,20}):", before):
                self._learn(line, (found[1] or found[2]).lower())
            elif not re.search("this mean", before):
                self._step = (
                    [*self._step, *line.split()] if _GRUNT.fullmatch(before) else line.split()
                )
                self._understood, self._told = [], set()
        elif re.search("[Cc]lear the table|[Tt]ake it down|Knock it down|empty table", line):
            self._clear()
        elif line.startswith("That's the"):
            self._told.update(self._step)
        elif re.search("what I meant|My card is|Here's my card", line):
            self._card = []
        elif re.search(", (lying|standing) ", line):
            self._card.append(line)
        self._won |= bool(re.search("The card is yours|You win", line))

    def speak(self) -> str | None:
        if not self._lines:
            return None
        lines, self._lines = self._lines, []
        words = self._reply(lines[-1], lines[-2] if len(lines) > 1 else "")
        if words == "The caveman game.":
            self._words = 0
        return words

    def _reply(self, last: str, before: str) -> str | None:
        if _GRUNT.fullmatch(last) and before.endswith("say:"):
            return last
        if _GRUNT.fullmatch(last) and "this mean" in before:
            action = self._recall(last)
            return f"It means {THINGS.get(action, action)}." if action else "I don't know."
        if self._step:
            return self._build()
        if "say next" in last:
            return "Next, please."
        if "what you built" in last:
            return "Yes, it is." if self._built() == self._card else "No, it isn't."
        if "different in yours" in last:
            return self._difference()
        if "Another card" in last:
            if self._moves_up and "next level" in last:
                self._moves_up = self._won = False
                return "Next level."
            return "Yes, please." if self._moves_up or not self._won else "Goodnight, everyone."
        return next((answer for cue, answer in _ANSWERS if re.search(cue, last)), None)

    def _learn(self, sound: str, meaning: str) -> None:
        self.meanings[sound] = {name: shape for shape, name in THINGS.items()}.get(meaning, meaning)
        self._told.add(sound)

    def _recall(self, sound: str) -> str | None:
        action = self.meanings.get(sound)
        if action is None or sound in self._told:
            return action
        self.recalled += 1
        if self._rng.random() >= self._slips:
            return action
        self.slipped += 1
        alike = [it for kind in _ALIKE if action in kind for it in kind if it != action]
        alike = [it for it in alike if it in self.meanings.values()]
        return self._rng.choice(alike) if alike and self._rng.random() < 0.5 else None

    def _build(self) -> str:
        for sound in self._step[len(self._understood) :]:
            if (action := self._recall(sound)) is None:
                return f"What does {sound} mean?"
            self._understood.append(action)
        if self._understood not in self._runs[-1:]:  # else it was only said again
            self._runs.append(self._understood)
            self._table.hear(self._understood)
        self._step = []
        if self.words_to_first_block is None:
            self.words_to_first_block = self._words
        return "Next, please."

    def _built(self) -> list[str]:
        coloured = any(re.match("Green|Blue", line) for line in self._card)
        return Describer(box().block_words, [GREEN] * coloured, _TOYS).whole(self._table.built)

    def _difference(self) -> str:
        ours = next((line for line in self._built() if line not in self._card), None)
        if ours is None:
            return "I don't know."
        block, pose, place = ours.lower().rstrip(".").split(", ")
        return f"Our {block} is {pose}" + (", on the table." if "table" in place else ".")
