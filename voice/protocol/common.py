"""The intents that belong to no game."""

from dataclasses import field

from voice.protocol.intents import Intent, Stakes, slot

# The host's own commands, which a game may also take as moves


class Repeat(Intent, phrases="repeat"): ...


class Wait(Intent, phrases="pause called_away", stakes=Stakes.SLIGHT): ...


class Resume(Intent, phrases="resume", stakes=Stakes.UNDOABLE): ...


class Quit(Intent, phrases="quit", stakes=Stakes.COSTLY): ...


class Goodnight(Intent, phrases="goodnight", stakes=Stakes.UNDOABLE): ...


class HowLong(Intent, phrases="how_long"): ...


class WhatHeard(Intent, phrases="what_heard"): ...


class Volume(Intent, phrases={"louder": 1, "quieter": -1}):
    notches: int


class SetVolume(Intent, phrases={"volume_at": None, "loudest": 100, "quietest": 0}):
    percent: int = slot("number", default=0)


class Pace(Intent, phrases={"faster": 1, "slower": -1}):
    notches: int


class Help(Intent, phrases="help"): ...


class Cannot(Intent, phrases={it: it for it in ("cannot", "only_english")}, stakes=Stakes.SLIGHT):
    """A request for something that the host does not do."""

    line: str = "cannot"
    noun: str = field(default="", compare=False)  # what they want to play, if that is it


class Foreign(Intent, phrases="french", stakes=Stakes.SLIGHT): ...


COMMANDS: tuple[type[Intent], ...] = (
    *(Repeat, Wait, Resume, Quit, Goodnight, HowLong, WhatHeard),
    *(Volume, SetVolume, Pace, Help, Cannot, Foreign),
)
COMMON_INTENTS = tuple(key for kind in COMMANDS for key in kind.phrases)

# Answers


class Yes(Intent, phrases="yes"): ...


class No(Intent, phrases="no"): ...


class Ready(Intent, phrases="ready", stakes=Stakes.UNDOABLE): ...


class Skip(Intent, phrases="skip"): ...


class GiveUp(Intent, phrases="give_up", stakes=Stakes.UNDOABLE):
    # The speaker says "I", and so may not speak for the table.
    personal: bool = field(default=False, compare=False)


PLACES = {"first_one": 0, "second_one": 1, "middle_one": 1, "third_one": 2, "last_one": -1}


class Place(Intent, phrases=PLACES):
    """It reaches no game: that one of `Listen.choices` does, as if it had been said."""

    place: int


class Hello(Intent, phrases="lobby_hello"): ...


class Wake(Intent, phrases="lobby_wake"):
    """The host is called, and asked for nothing."""


# Speech that fits no phrase, taken as `Listen.free` says


class Guess(Intent, phrases="guess"):
    """A bare noun phrase: "um, is it a frog?" arrives as "frog"."""

    text: str
    # What else may have been said, likeliest first: nothing when the host is sure.
    # An empty text is something that it could not make out.
    rivals: tuple[str, ...] = ()


class Introduce(Intent, phrases="name", stakes=Stakes.SLIGHT):
    names: tuple[str, ...] = ()


class Sounds(Intent, phrases="sounds"):
    sounds: tuple[str, ...] = ()  # of `Listen.sounds`, in the order spoken


class Mention(Intent, phrases="text talk"):
    """Any other speech. Its `keywords` are all that is known of it."""

    text: str = field(default="", kw_only=True, compare=False)  # only for a mind to embed


class Blurt(Mention):
    """So few words that they may be a try at an answer, misheard."""

    noun: str = ""


class Unclear(Intent):
    """Someone seems to have spoken to the host, which could not make it out."""


FREE = ("guess", "sounds", "text", "talk")  # these come only as `Listen.free` allows
