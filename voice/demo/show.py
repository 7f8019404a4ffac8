"""Runs the demo, and prints it as it goes."""

from collections.abc import Mapping
from contextlib import ExitStack, closing, nullcontext
from dataclasses import replace
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from voice.app.audio_path import open_audio_path
from voice.app.choices import Choices
from voice.app.game_factory import GameFactory
from voice.audio.samples import Samples
from voice.audio.stream import open_recording
from voice.demo.room import Room
from voice.errors import warn_on_stderr
from voice.games.registry import GAMES
from voice.host.aloud import Aloud
from voice.host.host import Host
from voice.host.log import open_log
from voice.host.ports import View
from voice.host.stage import Style
from voice.lobby.lobby import Lobby
from voice.speaking.players import synthetic_player
from voice.storage.home import Home

_PLAYERS = 3


def run_demo(game: str, choices: Choices) -> None:
    warn, rng = warn_on_stderr, Random(choices.seed)
    factory, turns = GameFactory(rng, warn), count()
    with ExitStack() as stack:
        record = stack.enter_context(open_recording(choices.speaker_file, warn))
        write = stack.enter_context(open_log(choices.log, warn))
        demo = GAMES[game].demo
        assert demo
        setup, players = demo(factory.makers[game], rng)
        setup = replace(setup, teach=False, intro=False)

        def speak() -> Samples | None:
            stage = host.stage
            words = "Carry on." if stage.paused else players.speak(stage.timer.seconds_left)
            if words is None:
                return None
            player = next(turns) % _PLAYERS
            _print(host.stage.now_s, f"Player {player + 1}", words)
            return synthetic_player(player + 1).say(words)

        def log(entry: Mapping[str, object]) -> None:
            write(entry)
            players.notice(entry)
            _narrate(host.stage.now_s, entry)

        # The family's own scores and used secrets are left alone.
        folder = Path(stack.enter_context(TemporaryDirectory()))
        home = stack.enter_context(closing(Home(warn, folder)))
        room = Room(speak, record)
        audio = stack.enter_context(
            open_audio_path(choices, home, warn, nullcontext(room), live=False)
        )
        lobby = Lobby(factory.new_game, home.load_memory(), rng, first=setup)
        host = Host(lobby, audio.speaker, View(), log, Style())
        room.host_is_quiet = lambda: host.stage.quiet
        print("The players' voices are synthetic. The host hears them, and its own echo.\n")
        Aloud(host, audio).run()
    print(f"\nThe recording is in {choices.speaker_file}.")


def _narrate(now_s: float, entry: Mapping[str, object]) -> None:
    match entry:
        case {"event": "said", "text": text}:
            _print(now_s, "Host", text)
        case {"event": "heard", "text": text}:
            _print(now_s, "", f"(heard: {text})")
        case {"event": "cue", "name": name}:
            _print(now_s, "", f"[{name}]")
        case {"event": "lexicon", "sounds": dict(sounds)}:
            for sound, action in sounds.items():
                _print(now_s, "", f"{sound.upper()} means {action}")


def _print(now_s: float, who: str, text: object) -> None:
    print(f"{int(now_s // 60)}:{int(now_s % 60):02}  {who:9} {text}", flush=True)
