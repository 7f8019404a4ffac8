"""Whole games in the demo's simulated room, one after another on the same engines."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, nullcontext
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any, Self

from voice.app.audio_path import open_audio_path
from voice.app.choices import Choices, Hearing
from voice.app.game_factory import GameFactory
from voice.audio.samples import Samples
from voice.demo.room import Room
from voice.host.aloud import Aloud
from voice.host.host import Host
from voice.host.ports import Mouth, View
from voice.host.stage import Style
from voice.host.typed import play_piped
from voice.lobby.lobby import Lobby
from voice.protocol.setup import Setup
from voice.speaking.players import synthetic_player
from voice.storage.home import Home

Entry = Mapping[str, Any]
Notice = Callable[[Entry], None]
_TRIES = 3


def speak(player: int, words: str) -> Samples:
    return synthetic_player(player).say(words)


class Sitting:
    def __init__(
        self, folder: Path, longest_s: float = 600, speak: Callable[[int, str], Samples] = speak
    ) -> None:
        """Players leave a game that lasts longer than `longest_s`."""
        self._speak = speak
        self.block_began = 0.0  # by the wall clock
        self._longest_s = longest_s
        self.log: list[Entry] = []
        self.spoken = 0
        self.repeated: list[str] = []  # a line for each time that one went unheard
        self._folder = folder

    def __enter__(self) -> Self:
        self._stack = ExitStack()
        self._home = self._stack.enter_context(closing(Home(print, self._folder)))
        idle = nullcontext(Room(lambda: None, lambda block: None))
        audio = open_audio_path(Choices(Hearing()), self._home, print, idle, live=False)
        self._audio = self._stack.enter_context(audio)
        self._rng = Random()
        self._factory = GameFactory(self._rng, print)
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def all(self, event: str, field: str) -> list[Any]:
        return [entry[field] for entry in self.log if entry["event"] == event]

    def play(
        self,
        setup: Setup | None,
        players: Iterator[str | None],
        notice: Notice = lambda entry: None,
        seed: int = 1,
    ) -> None:
        """Each of `players` is said when the host is quiet; by another voice if it is not heard.

        With no `setup` it is a whole evening, from the lobby, which is remembered for the next.
        """
        self.spoken, self.repeated = 0, []
        voices = self._voices(players, seed)
        self.play_in(Room(lambda: next(voices, None), self._note_block), setup, notice, seed)
        if setup is None:
            self._home.save_memory(self.lobby.memory)
            self._home.close()

    def play_in(self, room: Room, setup: Setup | None, notice: Notice, seed: int) -> None:
        self._seat(self._audio.speaker, setup, notice, seed)
        room.host_is_quiet = lambda: self.host.stage.quiet
        Aloud(self.host, replace(self._audio, stream=room)).run()

    def play_typed(self, lines: Iterator[str], setup: Setup, notice: Notice, seed: int) -> None:
        self._seat(Mouth(), setup, notice, seed)
        play_piped(self.host, lines)

    def _seat(self, mouth: Mouth, setup: Setup | None, notice: Notice, seed: int) -> None:
        def log(entry: Entry) -> None:
            self.log.append(entry)
            notice(entry)

        self._rng.seed(seed)
        self.log, memory, new_game = [], self._home.load_memory(), self._factory.new_game
        self.lobby = Lobby(new_game, memory, self._rng, first=setup, seeded=bool(setup))
        self.host = Host(self.lobby, mouth, View(), log, Style())

    def _note_block(self, block: Samples) -> None:
        self.block_began = time.perf_counter()

    def _voices(self, players: Iterator[str | None], first: int) -> Iterator[Samples | None]:
        deadline_s = self.host.stage.now_s + self._longest_s
        for words in players:
            if self.host.stage.now_s > deadline_s:
                break
            if words is None:
                yield None
                continue
            heard = len(self.all("heard", "text"))
            for attempt in range(_TRIES):
                if len(self.all("heard", "text")) == heard:
                    self.spoken += 1
                    self.repeated += [words] * bool(attempt)
                    yield self._speak(first + attempt, words)
        self.host.leave()
