"""The `toastmaster` command. Engines are imported late, so that help and errors come at once."""

import io
import os
import signal
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any, Literal

import typer
from typer import Argument, Option

from voice.app.choices import Choices, Hearing
from voice.cli import models_command, probe
from voice.cli import options as o
from voice.cli.doctor import doctor
from voice.errors import UserError
from voice.protocol.setup import Setup

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"toastmaster {version('toastmaster')}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def lobby(
    context: typer.Context,
    seed: o.Seed = None,
    players: o.Players = None,
    no_ticks: o.NoTicks = False,
    strict: o.Strict = False,
    say_heard: o.SayHeard = "unsure",
    allow_profanity: o.AllowProfanity = False,
    engine: o.Engine = None,
    vosk_model: o.VoskModel = None,
    whisper_model: o.WhisperModel = None,
    voice: o.Voice = None,
    typed: o.Typed = False,
    mic_file: o.MicFile = None,
    speaker_file: o.SpeakerFile = None,
    log: o.Log = None,
    input_device: o.InputDevice = None,
    output_device: o.OutputDevice = None,
    show_version: Annotated[
        bool, Option("--version", help="Print the version.", callback=_print_version)
    ] = False,
) -> None:
    """An offline host for party games. With no command, it greets the table and offers them."""
    if context.invoked_subcommand is None:
        _play(locals(), None)
        return
    for option in context.command.params:
        source = context.get_parameter_source(option.name or "")
        if source is not None and source.name == "COMMANDLINE":
            raise UserError(f"Write {option.opts[0]} after `{context.invoked_subcommand}`.")


@app.command()
def french_toast(
    mode: Annotated[Literal["coop", "turns", "teams"], Option(help="How to play.")] = "coop",
    host: Annotated[Literal["alien", "earthling"], Option(help="The laptop's part.")] = "alien",
    deck: Annotated[str, Option(help="basic, advanced, or a file of your own words.")] = "basic",
    secret: Annotated[str | None, Option(metavar="WORD", help="The secret noun.")] = None,
    round_seconds: Annotated[float | None, Option(metavar="N", help="30 by the rules.")] = None,
    seed: o.Seed = None,
    players: o.Players = None,
    no_intro: o.NoIntro = False,
    no_ticks: o.NoTicks = False,
    strict: o.Strict = False,
    say_heard: o.SayHeard = "unsure",
    allow_profanity: o.AllowProfanity = False,
    engine: o.Engine = None,
    vosk_model: o.VoskModel = None,
    whisper_model: o.WhisperModel = None,
    voice: o.Voice = None,
    typed: o.Typed = False,
    mic_file: o.MicFile = None,
    speaker_file: o.SpeakerFile = None,
    log: o.Log = None,
    input_device: o.InputDevice = None,
    output_device: o.OutputDevice = None,
) -> None:
    """Shout guesses; the Alien repeats whichever is closer to its secret word."""
    setup = Setup("french-toast", mode, host, deck, secret=secret, round_seconds=round_seconds)
    _play(locals(), setup)


@app.command()
def toi_aider_moi(
    mode: Annotated[Literal["clock", "teams"], Option(help="How to play.")] = "clock",
    host: Annotated[
        Literal["architect", "builder", "referee"], Option(help="The laptop's part.")
    ] = "architect",
    level: Annotated[
        Literal["easy", "advanced", "expert"] | None, Option(help="Easy, unless --card is harder.")
    ] = None,
    card: Annotated[int | None, Option(metavar="N", help="The first construction.")] = None,
    round_seconds: Annotated[float | None, Option(metavar="N", help="Time for a card.")] = None,
    practice: Annotated[bool, Option("--practice", help="No clock, and few sounds.")] = False,
    seed: o.Seed = None,
    players: o.Players = None,
    no_intro: o.NoIntro = False,
    no_ticks: o.NoTicks = False,
    engine: o.Engine = None,
    vosk_model: o.VoskModel = None,
    whisper_model: o.WhisperModel = None,
    voice: o.Voice = None,
    typed: o.Typed = False,
    mic_file: o.MicFile = None,
    speaker_file: o.SpeakerFile = None,
    log: o.Log = None,
    input_device: o.InputDevice = None,
    output_device: o.OutputDevice = None,
) -> None:
    """Build with blocks, directed in Stone Age grunts."""
    from voice.games.toi_aider_moi.rules.deck import level_of

    setup = Setup(
        "toi-aider-moi",
        mode,
        host,
        level=level or ("easy" if card is None else level_of(card)),
        card=card,
        round_seconds=round_seconds,
        practice=practice,
    )
    _play(locals(), setup)


def _play(given: dict[str, Any], first: Setup | None) -> None:
    from voice.app.play import play
    from voice.cli.arguments import read_arguments
    from voice.cli.view import open_view

    setup, choices = read_arguments(given, first)
    play(setup, choices, open_view(choices.typed), ask_first=first is None)


@app.command()
def demo(
    game: Annotated[Literal["french-toast", "toi-aider-moi"], Argument()] = "french-toast",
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
    from voice.demo.show import run_demo

    hearing = Hearing(engine, vosk_model, whisper_model)
    run_demo(game, Choices(hearing, voice, seed, speaker_file=speaker_file, log=log))


@app.command()
def cards(
    folder: Annotated[Path, Argument(help="Where to write them.")] = Path("toastmaster-cards"),
) -> None:
    """Write Toi Aider Moi's cards as sheets to print."""
    from voice.printing.cards import write_cards

    for sheet in write_cards(folder):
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
    try:
        app()
    except UserError as error:
        message = "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in str(error))
        print(f"toastmaster: {message}", file=sys.stderr)
        sys.exit(2)
