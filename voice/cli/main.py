"""The `toastmaster` command. Engines are imported late, so that help and errors come at once."""

import io
import os
import signal
import sys
from collections.abc import Iterable
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any, Literal

import typer
from typer import Argument, Option

from voice.app.choices import Choices, Hearing
from voice.assets.system import check_system
from voice.cli import models_command, probe
from voice.cli import options as o
from voice.cli.doctor import doctor
from voice.data import Language, use_language
from voice.errors import UserError, warn_on_stderr
from voice.games.registry import GAMES
from voice.games.spec import Option as GameOption
from voice.games.spec import Spec

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
_LOBBY_OPTIONS = [option for spec in GAMES.values() for option in spec.options if option.in_lobby]
_DEMOS = tuple(game for game, spec in GAMES.items() if spec.demo)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"toastmaster {version('toastmaster')}")
        raise typer.Exit


def lobby(
    context: typer.Context,
    show_version: Annotated[
        bool, Option("--version", help="Print the version.", callback=_print_version)
    ] = False,
    **given: Any,
) -> None:
    """An offline host for party games. With no command, it greets the table and offers them."""
    if context.invoked_subcommand is None:
        _play(given, _LOBBY_OPTIONS, None)
        return
    for option in context.command.params:
        source = context.get_parameter_source(option.name or "")
        if source is not None and source.name == "COMMANDLINE":
            raise UserError(f"Write {option.opts[0]} after `{context.invoked_subcommand}`.")


def _add_game(spec: Spec) -> None:
    modes = tuple(dict.fromkeys(way.mode for way in spec.ways))
    hosts = tuple(dict.fromkeys(way.host for way in spec.ways))
    options = (
        GameOption("mode", Literal[modes], modes[0], "How to play."),
        GameOption("host", Literal[hosts], hosts[0], "The laptop's part."),
        *spec.options,
    )
    command = o.of_play(lambda **given: _play(given, options, spec), options)
    app.command(spec.game, help=spec.summary)(command)


app.callback(invoke_without_command=True)(o.of_play(lobby, _LOBBY_OPTIONS, without="no_intro"))
for _spec in GAMES.values():
    _add_game(_spec)


def _play(given: dict[str, Any], options: Iterable[GameOption], spec: Spec | None) -> None:
    from voice.app.play import play
    from voice.cli.arguments import read_arguments
    from voice.cli.view import open_view

    setup, choices = read_arguments(given, options, spec)
    play(setup, choices, open_view(choices.typed), ask_first=spec is None)


@app.command()
def demo(
    game: Annotated[Literal[_DEMOS], Argument()] = _DEMOS[0],  # type: ignore[valid-type]
    speaker_file: Annotated[
        Path, Option("--out", "--speaker-file", metavar="WAV", help="Where to save the recording.")
    ] = Path("toastmaster-demo.wav"),
    seed: o.Seed = None,
    engine: o.Engine = None,
    vosk_model: o.VoskModel = None,
    whisper_model: o.WhisperModel = None,
    voice: o.Voice = None,
    log: o.Log = None,
) -> None:
    """Play a whole game against synthetic players, and save it. Needs no sound card."""
    from voice.app.outputs import AUDIO, LOG, check_outputs
    from voice.demo.show import run_demo

    outputs = {"--out": (speaker_file, AUDIO), "--log": (log, LOG)}
    check_outputs(outputs, {"the --vosk-model": vosk_model})
    hearing = Hearing(engine, vosk_model, whisper_model)
    run_demo(game, Choices(hearing, voice, seed, speaker_file=speaker_file, log=log))


@app.command()
def cards(
    folder: Annotated[Path, Argument(help="Where to write them.")] = Path("toastmaster-cards"),
) -> None:
    """Write what to say, and the games' cards, as sheets to print."""
    from voice.printing.cards import write_cards
    from voice.storage.home import Home

    with closing(Home(warn_on_stderr)) as home:
        records = home.load_records()
    for sheet in write_cards(folder, records):
        print(sheet)


app.command()(doctor)
app.add_typer(models_command.app, name="models")
app.add_typer(probe.app, name="probe")


def main() -> None:
    # Small matrices gain nothing from threads, whose spinning would slow the recogniser.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    language = Language()
    elsewhere = (spec.grammars for spec in GAMES.values() if spec.grammars)
    use_language(language._replace(roots=(*language.roots, *elsewhere)))
    try:
        check_system()
        app()
    except UserError as error:
        message = "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in str(error))
        print(f"toastmaster: {message}", file=sys.stderr)
        sys.exit(2)
