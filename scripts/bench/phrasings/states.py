"""The moments at which a phrasing is tried: one for each question that the host asks.

The players are Ana, Ben, Chloe and Dan, and the secret is "piano".
"""

from dataclasses import replace
from functools import cache
from random import Random
from typing import Any, NamedTuple
from unittest.mock import patch

from voice.games.registry import GAMES
from voice.games.toi_aider_moi.box import box
from voice.games.toi_aider_moi.rules.lexicon import actions_of
from voice.host.host import Host
from voice.host.ports import Mouth, View
from voice.host.stage import Style
from voice.lobby.lobby import Lobby
from voice.protocol.actions import Adjust
from voice.protocol.setup import Setup
from voice.storage.memory import Memory, Settings
from voice.understanding.policy import Weighed
from voice.understanding.understand import match_typed

PLAYERS = ("Ana", "Ben", "Chloe", "Dan")


class State(NamedTuple):
    first: Setup | None  # None opens the lobby
    steps: tuple[str | int, ...]  # lines to type, and seconds to wait
    asks: str  # a pattern of what the host has just said
    home: str = "new"  # or "named", "veteran", or the state in which the last evening broke off


_TOAST = Setup("french-toast", "coop", "alien", players=PLAYERS)
_PERSON, _TURNS = replace(_TOAST, host="earthling"), replace(_TOAST, mode="turns")
_TEAMS = replace(_TOAST, mode="teams")
_CAVE = Setup("toi-aider-moi", "clock", "architect", card=1, players=PLAYERS)
_REFEREE = replace(_CAVE, host="referee")
_RACE = replace(_REFEREE, mode="teams")
_NAMED = ("French toast", "Ana, Ben, Chloe and Dan")
_SEATED, _ROUND, _GO = (*_NAMED, "that's everyone"), ("ready", "frog"), ("skip", "ooga booga")
_CAVE_MODE, _CALLED = (*_SEATED, "the caveman game"), (*_GO, "ooga booga bati")
_BUILT = (*_GO, "next", "next", "next", "a tower")

STATES = {
    "check": State(None, (), "Say: French toast"),
    "names": State(None, _NAMED[:1], "Who's playing"),
    "more_names": State(None, _NAMED, "else\\?"),
    "same_players": State(None, _NAMED[:1], "Dan again\\?", "named"),
    "same_again": State(None, (), "Same as last time", "over"),
    "resume": State(None, (), "Shall we carry on", "round"),
    "game": State(None, _SEATED, "What shall we play"),
    "mode": State(None, (*_SEATED, "French toast"), "in teams\\?"),
    "cave_mode": State(None, _CAVE_MODE, "Will you build", "veteran"),
    "cave_role": State(None, (*_CAVE_MODE, "together"), "my job", "veteran"),
    "cave_level": State(None, (*_CAVE_MODE, "together", "referee"), "or expert", "veteran"),
    "over": State(_TOAST, ("ready", "piano"), "[Ww]ho"),
    "again": State(_TOAST, ("ready", "piano", "Ana"), "again\\?|Another game"),
    "harder": State(_TOAST, ("ready", "piano", "Ana", "too easy"), "Shall we try"),
    "forget": State(None, (*_SEATED, "forget us"), "Shall I forget"),
    "ready": State(_TOAST, (), "ready"),
    "teams": State(None, (*_NAMED, "French toast in teams"), "ready"),
    "round": State(_TOAST, _ROUND, "."),
    "paused": State(_TOAST, (*_ROUND, "pause"), "Paused"),
    "give_up": State(_TOAST, (*_ROUND, "I give up"), "give up"),
    "leave": State(_TOAST, (*_ROUND, "play again"), "leave this game"),
    "how_many": State(replace(_TURNS, players=()), (), "[Hh]ow many"),
    "turn": State(_TURNS, ("ready",), "Ana"),
    "final": State(replace(_TEAMS, intro=False), (181,), "guess"),
    "final_check": State(replace(_TEAMS, intro=False), (181, "frog"), "final guess\\?"),
    "hinting": State(_PERSON, (), "hint|Think"),
    "closer": State(_PERSON, ("no hint", 8), "closer"),
    "got_it": State(_PERSON, ("no hint", "yes"), "\\?"),
    "reveal": State(_PERSON, ("no hint", "we give up"), "[Ww]hat was"),
    "cave_welcome": State(_CAVE, (), "\\?"),
    "blocks": State(_CAVE, ("yes",), "[Ww]hat"),
    "round_block": State(_CAVE, ("yes", "a book"), "round"),
    "shout": State(_CAVE, _GO[:1], "OOGA BOOGA"),
    "building": State(_CAVE, _GO, "^[A-Z ]+$"),
    "same": State(_CAVE, _BUILT, "\\?"),
    "what_differs": State(_CAVE, (*_BUILT, "no"), "mix-up"),
    "another": State(_CAVE, (*_BUILT, "yes"), "Another card"),
    "right": State(_REFEREE, _CALLED, "right\\?"),
    "who_called": State(_RACE, _CALLED, "Mammoths"),
    "new_sounds": State(_RACE, (*_CALLED, "Mammoths", "yes"), "sounds"),
    "quiz": State(_CAVE, ("skip", "quiz us"), "mean"),
    "own_sounds": State(_CAVE, ("skip", "we have our own sounds"), "Which sound"),
}


class _FirstWording(Random):
    """So that two ways to the same effect get the same words."""

    def choice(self, options: Any) -> Any:
        return options[0]


class _Knobs(Mouth):
    def __init__(self) -> None:
        self.turned: list[Adjust] = []

    def adjust(self, change: Adjust) -> bool:
        self.turned.append(change)
        return True


@cache
def _makers() -> dict:
    return {game: spec.maker(print) for game, spec in GAMES.items()}


@cache
def _home(kind: str) -> Memory:
    if kind == "veteran":
        sounds = dict(zip(actions_of("easy"), box().sounds, strict=False))
        return Memory(records={_CAVE.game: {"version": 1, "lexicon": sounds, "known": [*sounds]}})
    named = Settings(players=PLAYERS)
    if kind in STATES:
        memory = Evening(kind).lobby.memory
        settings = memory.settings.model_copy(update={"players": PLAYERS})
        return memory.model_copy(update={"settings": settings})
    return Memory(settings=named) if kind == "named" else Memory()


class Evening:
    """The real lobby and games under a silent host, brought to a state."""

    def __init__(self, name: str) -> None:
        state = STATES[name]
        home = _home(state.home)
        for maker in _makers().values():
            vars(maker).pop("_said", None)  # or the lines of earlier cases would be avoided
        self.log: list[dict] = []
        self.knobs = _Knobs()
        with patch("voice.words.lines.Random", _FirstWording):
            self.lobby = Lobby(self._new_game, home, Random(1), first=state.first)
            self.host = Host(self.lobby, self.knobs, View(), self.log.append, Style(gaps=False))
        self.host.start()
        self.latest = list(self.log)
        for step in state.steps:
            if isinstance(step, int):
                before = len(self.log)
                self.host.advance(step)
                self.latest = self.log[before:]
            else:
                self.latest = self.type(step)

    def _new_game(self, setup, snapshot):
        setup = replace(setup, secret="piano") if setup.host == "alien" else setup
        with (
            patch("voice.words.lines.Random", _FirstWording),
            patch("voice.games.french_toast.rules.script.Random", _FirstWording),
        ):
            return _makers()[setup.game].new_game(setup, Random(1), snapshot)

    def type(self, text: str) -> list[dict]:
        return self.hear(match_typed(text, self.host.listen))

    def hear(self, said: list[Weighed]) -> list[dict]:
        """Gives what it adds to the log."""
        before, now_s = len(self.log), self.host.stage.now_s
        self.host.hear(said, now_s, now_s)
        self.host.advance(0)
        return self.log[before:]

    @property
    def standing(self) -> dict[str, object]:
        """All that a request can change."""
        memory = self.lobby.memory
        return {
            "players": self.lobby.players,
            "settings": memory.settings.model_dump(exclude={"players", "taught"}),
            "move": self.lobby.snapshot(),
            "pause": self.host.stage.paused and not self.host.question,
            "voice": tuple(self.knobs.turned),
            "exit": self.host.finished,
        }
