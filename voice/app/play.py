"""Puts an evening together from the command line's choices, and runs it."""

import os
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, closing, nullcontext
from pathlib import Path
from random import Random

from voice.app.choices import Choices
from voice.app.game_factory import GameFactory, stored_by
from voice.app.outputs import AUDIO, LOG, check_outputs
from voice.audio.stream import Stream, open_files
from voice.errors import warn_on_stderr
from voice.host.host import Host
from voice.host.log import open_log
from voice.host.ports import Mouth, View
from voice.host.stage import Style
from voice.host.typed import play_at_keyboard, play_piped
from voice.lobby.lobby import Lobby
from voice.protocol.setup import Setup
from voice.storage.home import Home


def play(
    setup: Setup, choices: Choices, screen: AbstractContextManager[View], *, ask_first: bool
) -> None:
    """With `ask_first` the lobby opens, and `setup` only holds its defaults."""
    view: View | None = None

    def warn(text: str) -> None:
        """Advice goes to standard error until there is a view to show it."""
        (view.note if view else warn_on_stderr)(text)

    rng = Random(choices.seed)
    factory = GameFactory(rng, warn)
    with ExitStack() as stack:
        home = stack.enter_context(closing(Home(warn, stored_by=stored_by)))
        memory = home.load_memory()
        # What can be wrong with the arguments is found before anything is downloaded or loaded.
        check_outputs(
            {"--speaker-file": (choices.speaker_file, AUDIO), "--log": (choices.log, LOG)},
            {
                "the --deck": _list_of(setup),
                "the --mic-file": choices.mic_file,
                "the --vosk-model": choices.hearing.vosk_model,
            },
        )
        if not ask_first:
            factory.makers[setup.game].check(setup)
        stream = None if choices.typed else _stream(choices, warn, stack)
        lobby = Lobby(
            factory.new_game,
            memory,
            rng,
            first=None if ask_first else setup,
            defaults=setup,
            seeded=choices.seed is not None,
        )
        logger = stack.enter_context(open_log(choices.log, warn))
        audio = None
        if stream is not None:
            from voice.app.audio_path import open_audio_path
            from voice.understanding.classifier import tuned_encoder

            live = choices.mic_file is None
            if live:
                tuned_encoder()  # or the first reply to a loose sentence would wait for it
            if setup.intro:
                factory.warm()
            audio = stack.enter_context(open_audio_path(choices, home, warn, stream, live=live))
        view = stack.enter_context(screen)
        piped = choices.typed and not sys.stdin.isatty()
        host = Host(
            lobby,
            audio.speaker if audio else Mouth(),
            view,
            logger,
            Style(ticks=choices.ticks, gaps=not piped),
            keep=lambda: home.save_memory(lobby.memory),
        )
        try:
            if audio is not None:
                from voice.host.aloud import Aloud

                Aloud(host, audio).run()
            elif piped:
                play_piped(host, sys.stdin)
            else:
                play_at_keyboard(host)
        except KeyboardInterrupt:
            host.interrupt()


def _list_of(setup: Setup) -> Path | None:
    """A deck that is a file has its whole path by now."""
    path = Path(os.path.expanduser(setup.deck))  # noqa: PTH111 (never raises)
    return path if path.is_absolute() else None


def _stream(
    choices: Choices, warn: Callable[[str], None], stack: ExitStack
) -> AbstractContextManager[Stream]:
    if choices.mic_file is not None:
        files = open_files(choices.mic_file, choices.speaker_file, warn)
        return nullcontext(stack.enter_context(files))
    from voice.app.awake import staying_awake
    from voice.audio import portaudio
    from voice.audio.device import DeviceStream

    portaudio.choose(choices.input_device, choices.output_device)
    stack.enter_context(staying_awake(warn))
    return DeviceStream(choices.input_device, choices.output_device)
