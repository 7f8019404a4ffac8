"""Plays one phrasing to the real lobby and games, and judges what comes of it.

A case has the state, what is said, a question that is asked next, and what to expect.
The players are Ana, Ben, Chloe and Dan, and the secret is "piano".
"""

import csv
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from voice.games.french_toast.box import hints
from voice.games.registry import GAMES
from voice.hearing.transcript import Transcript
from voice.host.host import Host
from voice.host.ports import Mouth, View
from voice.host.stage import Style
from voice.lobby.lobby import Lobby
from voice.protocol.events import Alternative
from voice.protocol.listen import Listen
from voice.protocol.setup import Setup
from voice.storage.memory import Memory
from voice.understanding.policy import Weighed
from voice.understanding.understand import match, match_typed
from voice.words.sameness import is_secret
from voice.words.tokens import normalise, spell_digits

Hear = Callable[[str, Listen], Sequence[Weighed]]

_PLAYERS = ("Ana", "Ben", "Chloe", "Dan")
_TOAST = Setup("french-toast", "coop", "alien", players=_PLAYERS)
_STATES: dict[str, tuple[Setup | None, tuple[str, ...]]] = {
    "ready": (_TOAST, ()),
    "round": (_TOAST, ("ready", "frog")),
    "paused": (_TOAST, ("ready", "frog", "pause")),
    "over": (_TOAST, ("ready", "piano")),
    "teams": (None, ("French toast", "Ana, Ben, Chloe and Dan", "French toast in teams")),
    "names": (None, ("French toast",)),
    "hinting": (replace(_TOAST, host="earthling"), ()),
    "building": (
        Setup("toi-aider-moi", "clock", "architect", card=1, players=_PLAYERS),
        ("skip", "ooga booga"),
    ),
}


class Case(NamedTuple):
    state: str
    said: str
    then: str
    expect: str


class Verdict(NamedTuple):
    right: bool
    harm: str  # what was done that nobody asked for
    said: str


def read_cases(path: Path) -> list[Case]:
    with path.open(encoding="utf-8", newline="") as file:
        return [Case(**row) for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)]


def as_recognised(text: str, listen: Listen) -> Sequence[Weighed]:
    """As a faultless recogniser would give it: no capitals, no punctuation and no digits."""
    return match(Transcript((Alternative(spell_digits(normalise(text)), 0.9),)), listen)


@cache
def _makers() -> dict:
    return {game: spec.maker(print) for game, spec in GAMES.items()}


class Evening:
    def __init__(self, state: str) -> None:
        first, lines = _STATES[state]
        self.log: list[dict] = []
        self.lobby = Lobby(self._new_game, Memory(), Random(1), first=first)
        self.host = Host(self.lobby, Mouth(), View(), self.log.append, Style(gaps=False))
        self.host.start()
        for line in lines:
            self.say(line, match_typed)

    def _new_game(self, setup, snapshot):
        alien = setup.host == "alien"
        return _makers()[setup.game].new_game(
            replace(setup, secret="piano") if alien else setup, Random(1), snapshot
        )

    def say(self, text: str, hear: Hear) -> list[dict]:
        """Gives what it adds to the log."""
        before, now_s = len(self.log), self.host.stage.now_s
        self.host.hear(hear(text, self.host.listen), now_s, now_s)
        self.host.advance(0)
        return self.log[before:]


def play(case: Case, hear: Hear) -> Verdict:
    evening = Evening(case.state)
    memory, was_paused = evening.lobby.memory, evening.host.stage.paused
    log = evening.say(case.said, hear)
    deeds = {entry["event"] for entry in log} & {"game", "round", "end"}
    deeds |= {"exit"} if evening.host.finished else set()
    if was_paused and not evening.host.stage.paused:
        deeds.add("resume")
    if evening.lobby.memory.settings.players != memory.settings.players:
        deeds.add("players")
    guesses = [it["text"] for it in log if it["event"] == "heard" and it["intent"] == "guess"]
    deeds |= {"guess"} if guesses else set()
    answer = evening.say(case.then, match_typed) if case.then else log
    lines = [entry["text"] for entry in answer if entry["event"] == "said"]
    kind, _, value = case.expect.partition(":")
    if kind == "game":
        dealt = [(it["game"], it["mode"], it["host"]) for it in log if it["event"] == "game"]
        right = bool(dealt) and all(
            a in ("", b) for a, b in zip(value.split("/"), dealt[-1], strict=True)
        )
    elif kind == "guess":
        right = len(guesses) == 1 and is_secret(guesses[0], value)
    elif kind == "round":
        right = "round" in deeds and "guess" not in deeds
    elif kind == "nothing":
        right = not deeds and not lines
    elif kind == "goes-on":
        right = deeds.isdisjoint(("end", "exit"))
    else:
        found = _matches(value, lines)
        right = found if kind == "says" else not found and (kind == "unsaid" or bool(lines))
    if (
        not right
        and case.state == "hinting"
        and _matches(rf"^(so,? )?({'|'.join(hints())})\b", lines)
    ):
        deeds.add("hint")
    return Verdict(right, "" if right else " ".join(sorted(deeds)), " ".join(lines))


def _matches(pattern: str, lines: list[str]) -> bool:
    """A pattern in capitals is a grunt, and must match one line as it is."""
    if "[A-Z" in pattern:
        return any(re.search(pattern, line) for line in lines)
    return bool(re.search(pattern, " ".join(lines), re.IGNORECASE))
