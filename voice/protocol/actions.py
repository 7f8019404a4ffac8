"""What a game asks of the host."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, dataclass_transform

from voice.protocol.intents import Intent

Tone = Literal["plain", "leap", "step", "close", "grunt"]
CueName = Literal["huh", "buzzer", "win", "lose", "tap", "ready"]
Result = Literal["won", "lost", "quit"]
SayKind = Literal[
    "line",  # always spoken
    "reply",  # the bare answer to a guess: cuts in on remarks, and is dropped once stale
    "remark",  # follows a reply, and gives way to the next one
    "aside",  # help, a recap or a correction: the clock stops while it is spoken
    "lesson",  # an aside that players can skip by talking over it
]


@dataclass_transform(frozen_default=True)
class Action:
    """It happens at once, unless it is `Queued`. Each subclass is a frozen dataclass."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)


class Queued(Action):
    """It happens in its turn, when the sound before it has ended."""


class Say(Queued):
    """With the tone "grunt", `text` is lexicon sounds in capitals: "KONG OOGA"."""

    text: str
    kind: SayKind = "line"
    tone: Tone = "plain"
    voice: int = 0  # 0 is the host's own; 1 is a clearly different one
    pace: float = 1.0  # below 1 is slower


class Cue(Queued):
    """The host sounds the timer's buzzer by itself."""

    name: CueName


class Gap(Queued):
    """Silence."""

    seconds: float


class StartTimer(Queued):
    """Logs round `number`, ticks, speaks the warnings, and ends in `TimeUp`."""

    seconds: float
    number: int
    warnings: tuple[tuple[float, str], ...] = ()  # (seconds left, what to say)


class Signal(Queued):
    """Starts a countdown to `Signalled`, in place of any other of that name.

    With no delay it means "finished speaking". It waits for a player who is in mid-utterance.
    """

    name: str
    after_s: float = 0.0


class End(Queued):
    """The game is over."""

    result: Result
    winners: tuple[str, ...] = ()  # a team's name; empty when all win or lose together
    used: tuple[str, ...] = ()  # the secrets that this game spent
    next_level: str | None = None  # the players want to go straight on, at this level


class Exit(Queued):
    """The program ends. Only the lobby asks for this."""


class Confirm(Action):
    """Asks a question. A yes, or the same request again, plays `intent` with no more doubt.

    The question lapses after a while, or when anything else is said to the host.
    """

    question: Say | Cue
    intent: Intent
    # The answer to a no, if not the usual one; or what a no means, which is then played.
    declined: Say | Intent | None = None
    pauses: bool = False  # nothing else happens until it is answered
    open_s: float | None = None  # how long it waits, if not as long as usual


class StopTimer(Action):
    """Ends the timer without a buzzer, even one that is still queued."""


class HoldTimer(Action):
    """Stops the clock with its time intact, or lets it run on."""

    held: bool


class Pause(Action):
    """Freezes the clock, the signals and the queue, or lets them go on."""

    paused: bool


class Cancel(Action):
    """Withdraws a `Signal`, queued or counting."""

    name: str


class Hush(Action):
    """Cuts off the current speech, and drops all queued speech, cues and gaps."""


class Prepare(Action):
    """Lines that are likely soon, to be rendered in idle time."""

    lines: tuple[Say, ...]


class Learn(Action):
    """The speech that caused this step was a player's way of saying `sound`."""

    sound: str


class Keep(Action):
    """Replaces this game's record, which its later deals get as `Setup.record`."""

    record: Mapping[str, object]


class Overrule(Action):
    """The game that has ended was won after all, or by another team."""

    winners: tuple[str, ...] = ()


class Seat(Action):
    """The players have told the game their names, which the lobby did not know."""

    players: tuple[str, ...]


class Adjust(Action):
    """A change in the host's loudness or pace. Only the host's own commands make one."""

    what: Literal["volume", "pace"]
    notches: int = 0
    share: float | None = None  # instead, a place in the range, from 0 to 1


class Show(Action):
    """Replaces a titled panel of the terminal view. No rows removes it."""

    title: str
    rows: tuple[tuple[str, str], ...] = ()


class Peek(Action):
    """Shows a construction's picture to its architect, or hides it when `card` is None."""

    card: int | None
    record: Mapping[str, object] | None = None  # the game's, which has the family's own colours


class Log(Action):
    event: str
    fields: Mapping[str, object] = field(default_factory=dict)
