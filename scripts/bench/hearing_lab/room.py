"""A simulated living room, and the real host loop listening in it."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass

import numpy as np
from scipy.signal import fftconvolve

from scripts.bench.listening import guessing
from voice.audio.samples import RATE_HZ, Samples, resample
from voice.audio.stream import FileStream
from voice.hearing.ear import Ear
from voice.hearing.transcript import Recogniser, Transcript
from voice.host.aloud import Aloud, AudioPath
from voice.host.host import Host
from voice.host.ports import View
from voice.host.speaker import Speaker
from voice.host.stage import Style
from voice.protocol.actions import Action, Exit, Log, Say, StartTimer
from voice.protocol.common import (
    COMMON_INTENTS,
    Guess,
    Unclear,
)
from voice.protocol.events import Event, Started
from voice.protocol.intents import Intent, Stakes, kind_of
from voice.protocol.listen import Listen
from voice.protocol.moves import Move
from voice.speaking.speech import Speech
from voice.understanding.policy import Weighed

PLAYER_RMS = 0.05
ECHO_RMS = 0.08  # of the host's voice: louder than the player
_HISS_RMS = 3e-4
OPENING = Say("Round one. Here's a hint. Fragile? Hardly at all. Less than it is smelly.")


def active_rms(samples: Samples) -> float:
    """The level of the parts within 20 dB of the loudest."""
    power = fftconvolve(samples**2, np.ones(320) / 320, "same")
    return float(np.sqrt(power[power > power.max() / 100].mean()))


def at_level(samples: Samples, rms: float = PLAYER_RMS) -> Samples:
    return (samples * (rms / active_rms(samples))).astype(np.float32)


def hiss(count: int) -> Samples:
    return np.random.default_rng(0).standard_normal(count, np.float32) * np.float32(_HISS_RMS)


@dataclass(frozen=True)
class EchoPath:
    delay_s: float
    drift_ppm: float
    response: Samples
    overdrive: float = 0.0  # above 0 the speaker distorts; at 3 its peaks are flat

    def echo(self, played: Samples) -> Samples:
        if self.overdrive:
            played = np.tanh(played * (self.overdrive / np.abs(played).max()))
        wet = fftconvolve(played, self.response)[: len(played)].astype(np.float32)
        drifted = resample(wet, RATE_HZ, RATE_HZ * (1 + self.drift_ppm * 1e-6))
        late = np.pad(drifted, (round(self.delay_s * RATE_HZ), RATE_HZ))[: len(played)]
        return at_level(late, ECHO_RMS)


class _Listener:
    """A programme that does as scripted, and writes down what it is given."""

    def __init__(self, script: Sequence[Action], now_s: Callable[[], float]) -> None:
        self.heard: list[tuple[float, Weighed]] = []
        self._script, self._now_s = script, now_s

    def step(self, event: Event) -> list[Action]:
        return [*self._script] if isinstance(event, Started) else []

    def moves(self) -> list[Move]:
        kinds = (Unclear, *map(kind_of, (*guessing().intents, *COMMON_INTENTS, "guess")))
        return [Move(kind, self._note, stakes=Stakes.HARMLESS, ask=False) for kind in kinds]

    def listen(self) -> Listen:
        return guessing()

    def _note(self, intent: Intent) -> list[Action]:
        text = intent.text if isinstance(intent, Guess) else ""
        key = next(iter(intent.phrases), "")
        self.heard.append((self._now_s(), Weighed(intent, key=key, text=text)))
        return [Log("noted")]

    def snapshot(self) -> None:
        return None

    def farewell(self) -> list[Action]:
        return [Exit()]


class _Deaf:
    def feed(self, *_: object) -> None:
        pass

    def transcribe(self, *_: object) -> Transcript:
        return Transcript()


def ticking(seconds: float) -> list[Action]:
    """Rounds' worth of ticks, the quick ones at the end included."""
    return [OPENING, StartTimer(seconds, 1)]


def host_sound(speech: Speech, script: Sequence[Action], seconds: float) -> Samples:
    """What the host plays for a script, which does not depend on what it hears."""
    count = round(seconds * RATE_HZ)
    played: list[Samples] = []
    _run(speech, _Deaf(), script, FileStream(hiss(count), played.append))
    return np.concatenate(played)[:count]


def listen(
    speech: Speech, recogniser: Recogniser, script: Sequence[Action], microphone: Samples
) -> list[tuple[float, Weighed]]:
    """What a game is given, and when, while the host follows its script."""
    return _run(speech, recogniser, script, FileStream(microphone, lambda block: None))


def _run(
    speech: Speech, recogniser: Recogniser, script: Sequence[Action], stream: FileStream
) -> list[tuple[float, Weighed]]:
    listener = _Listener(script, lambda: host.stage.now_s)
    speaker = Speaker(speech, live=False)
    host = Host(listener, speaker, View(), lambda entry: None, Style())
    with closing(Ear(recogniser, live=False)) as ear:
        audio = AudioPath(
            stream, ear, speaker, lambda: recogniser, input_ended=lambda: stream.ended
        )
        Aloud(host, audio).run()
    return listener.heard
