"""The options that several commands share, and those that games bring."""

from collections.abc import Callable, Iterable
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from voice.app import choices
from voice.games import spec

_GAME, _ENGINES, _IO = "The game", "Engines", "Input and output"

Seed = Annotated[
    int | None,
    Option(metavar="N", help="Deal alike each time. Any whole number.", rich_help_panel=_GAME),
]
Players = Annotated[
    str | None, Option(metavar="A,B,C", help="Names, in seating order.", rich_help_panel=_GAME)
]
NoIntro = Annotated[
    bool,
    Option(
        "--no-intro",
        help="No teaching and no waiting. The program ends with the game.",
        rich_help_panel=_GAME,
    ),
]
NoTicks = Annotated[
    bool, Option("--no-ticks", help="No ticking; the warnings stay.", rich_help_panel=_GAME)
]
Engine = Annotated[
    choices.Engine | None,
    Option(help="The recogniser. The default is whisper.", rich_help_panel=_ENGINES),
]
VoskModel = Annotated[
    Path | None, Option(metavar="DIR", help="A Vosk model of your own.", rich_help_panel=_ENGINES)
]
WhisperModel = Annotated[
    choices.WhisperSize | None,
    Option(help="The default is small, or base on a slow laptop.", rich_help_panel=_ENGINES),
]
Voice = Annotated[
    choices.VoiceName | None,
    Option(help="The default is the clearest one installed.", rich_help_panel=_ENGINES),
]
Typed = Annotated[
    bool, Option("--typed", help="Type in place of speaking. No audio.", rich_help_panel=_IO)
]
MicFile = Annotated[
    Path | None, Option(metavar="IN", help="A recording as the microphone.", rich_help_panel=_IO)
]
SpeakerFile = Annotated[
    Path | None, Option(metavar="OUT", help="A WAV file as the speaker.", rich_help_panel=_IO)
]
Log = Annotated[
    Path | None, Option(metavar="FILE", help="Write events as JSON Lines.", rich_help_panel=_IO)
]
InputDevice = Annotated[
    str | None,
    Option(metavar="NAME", help="The microphone, by any part of its name.", rich_help_panel=_IO),
]
OutputDevice = Annotated[
    str | None,
    Option(metavar="NAME", help="The speaker, by any part of its name.", rich_help_panel=_IO),
]

_OF_PLAY: dict[str, Any] = {
    **{"seed": Seed, "players": Players, "no_intro": NoIntro, "no_ticks": NoTicks},
    **{"engine": Engine, "vosk_model": VoskModel, "whisper_model": WhisperModel, "voice": Voice},
    **{"typed": Typed, "mic_file": MicFile, "speaker_file": SpeakerFile, "log": Log},
    **{"input_device": InputDevice, "output_device": OutputDevice},
}


def of_play(
    command: Callable[..., None], own: Iterable[spec.Option], without: str = ""
) -> Callable[..., None]:
    """Gives `command` a game's `own` options and those of all play, in place of its `**given`."""
    kinds = {}
    for it in own:
        panel = _GAME if it.in_lobby else None
        flag = f"--{it.name.replace('_', '-')}"
        option = Option(flag, help=it.help, metavar=it.metavar, rich_help_panel=panel)
        kinds[it.name] = Annotated[it.kind, option], it.default
    for name, kind in _OF_PLAY.items():
        kinds[name] = kind, (False if kind.__origin__ is bool else None)
    added = (
        Parameter(name, Parameter.KEYWORD_ONLY, annotation=kind, default=default)
        for name, (kind, default) in kinds.items()
        if name != without
    )
    *fixed, _ = signature(command).parameters.values()
    command.__signature__ = Signature([*fixed, *added])  # type: ignore[attr-defined]
    return command
