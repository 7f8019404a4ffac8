"""What a game asks of the host.

Queued actions happen in order, each when the sound before it has ended. The others happen at once.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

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


@dataclass(frozen=True)
class Say:
    """Queued. With the tone "grunt", `text` is lexicon sounds in capitals: "KONG OOGA"."""

    text: str
    kind: SayKind = "line"
    tone: Tone = "plain"
    voice: int = 0  # 0 is the host's own; 1 is a clearly different one
    pace: float = 1.0  # below 1 is slower


@dataclass(frozen=True)
class Cue:
    """Queued. The host sounds the timer's buzzer by itself."""

    name: CueName


@dataclass(frozen=True)
class Gap:
    """Queued silence."""

    seconds: float


@dataclass(frozen=True)
class StartTimer:
    """Queued. Logs round `number`, ticks, speaks the warnings, and ends in `TimeUp`."""

    seconds: float
    number: int
    warnings: tuple[tuple[float, str], ...] = ()  # (seconds left, what to say)


@dataclass(frozen=True)
class Signal:
    """Queued. Starts a countdown to `Signalled`, in place of any other of that name.

    With no delay it means "finished speaking". It waits for a player who is in mid-utterance.
    """

    name: str
    after_s: float = 0.0


@dataclass(frozen=True)
class End:
    """Queued. The game is over."""

    result: Result
    winners: tuple[str, ...] = ()  # a team's name; empty when all win or lose together
    used: tuple[str, ...] = ()  # the secrets that this game spent
    next_level: str | None = None  # the players want to go straight on, at this level


@dataclass(frozen=True)
class Exit:
    """Queued. The program ends. Only the lobby asks for this."""


@dataclass(frozen=True)
class Confirm:
    """Asks a question. A yes, or the same request again, plays `intent` with no more doubt.

    The question lapses after a while, or when anything else is said to the host.
    """

    question: Say | Cue
    intent: Intent
    # The answer to a no, if not the usual one; or what a no means, which is then played.
    declined: Say | Intent | None = None
    pauses: bool = False  # nothing else happens until it is answered
    open_s: float | None = None  # how long it waits, if not as long as usual


@dataclass(frozen=True)
class StopTimer:
    """Ends the timer without a buzzer, even one that is still queued."""


@dataclass(frozen=True)
class HoldTimer:
    """Stops the clock with its time intact, or lets it run on."""

    held: bool


@dataclass(frozen=True)
class Pause:
    """Freezes the clock, the signals and the queue, or lets them go on."""

    paused: bool


@dataclass(frozen=True)
class Cancel:
    """Withdraws a `Signal`, queued or counting."""

    name: str


@dataclass(frozen=True)
class Hush:
    """Cuts off the current speech, and drops all queued speech, cues and gaps."""


@dataclass(frozen=True)
class Prepare:
    """Lines that are likely soon, to be rendered in idle time."""

    lines: tuple[Say, ...]


@dataclass(frozen=True)
class Learn:
    """The speech that caused this step was a player's way of saying `sound`."""

    sound: str


@dataclass(frozen=True)
class Keep:
    """Replaces this game's record, which its later deals get as `Setup.record`."""

    record: Mapping[str, object]


@dataclass(frozen=True)
class Overrule:
    """The game that has ended was won after all, or by another team."""

    winners: tuple[str, ...] = ()


@dataclass(frozen=True)
class Seat:
    """The players have told the game their names, which the lobby did not know."""

    players: tuple[str, ...]


@dataclass(frozen=True)
class Adjust:
    """A change in the host's loudness or pace."""

    what: Literal["volume", "pace"]
    notches: int = 0
    share: float | None = None  # instead, a place in the range, from 0 to 1


@dataclass(frozen=True)
class Show:
    """Replaces a titled panel of the terminal view. No rows removes it."""

    title: str
    rows: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Peek:
    """Shows a construction's picture to its architect, or hides it when `card` is None."""

    card: int | None
    record: Mapping[str, object] | None = None  # the game's, which has the family's own colours


@dataclass(frozen=True)
class Log:
    event: str
    fields: Mapping[str, object] = field(default_factory=dict)


Queued = Say | Cue | Gap | StartTimer | Signal | End | Exit
Action = (
    Queued
    | Confirm
    | StopTimer
    | HoldTimer
    | Pause
    | Cancel
    | Hush
    | Prepare
    | Learn
    | Keep
    | Overrule
    | Seat
    | Adjust
    | Show
    | Peek
    | Log
)
