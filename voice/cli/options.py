"""The options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from voice.app import choices

_GAME, _ENGINES, _IO = "The game", "Engines", "Input and output"

Seed = Annotated[
    int | None, Option(metavar="N", help="Deal the same way every time.", rich_help_panel=_GAME)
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
Strict = Annotated[
    bool, Option("--strict", help="No emphasis from the Alien.", rich_help_panel=_GAME)
]
SayHeard = Annotated[
    Literal["unsure", "always", "never"],
    Option(help="When the Alien adds what it heard to a rejection.", rich_help_panel=_GAME),
]
AllowProfanity = Annotated[
    bool,
    Option("--allow-profanity", help="Let the host repeat rude words.", rich_help_panel=_GAME),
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
