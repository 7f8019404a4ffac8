"""`toastmaster doctor --report`: a short recording of a real room, through a game's own path."""

import platform
import sys
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import asdict, replace
from importlib.metadata import version
from pathlib import Path

import numpy as np

from voice.app.audio_path import open_audio_path
from voice.app.choices import Choices
from voice.app.outputs import REPORT, check_outputs
from voice.audio import portaudio
from voice.audio.device import DeviceStream
from voice.audio.samples import Samples
from voice.audio.stream import Stream
from voice.doctor import archive
from voice.doctor.interview import OVER_THE_HOST, REPEATED, Interview
from voice.errors import warn_on_stderr
from voice.host.aloud import Aloud, AudioPath
from voice.host.host import Host
from voice.host.ports import View
from voice.host.stage import Style
from voice.storage.home import Home


class Session:
    """One interview. It stands between the loop and the stream, and keeps nothing unasked."""

    keeps_lag = False

    def __init__(self, audio: AudioPath, view: View, *, consented: bool) -> None:
        self.interview = Interview(consented=consented)
        self.blocks: list[tuple[Samples, Samples]] = []
        self.log: list[Mapping[str, object]] = []
        self._stream: Stream = audio.stream
        self._host = Host(self.interview, audio.speaker, view, self._note, Style())
        self._audio = replace(audio, stream=self)
        self._first_s = 0.0
        self._stuck = False

    @property
    def stopped(self) -> bool:
        """Whether someone said no, or told the host to quit."""
        return not self._stuck and self.interview.state not in ("done", "unheard")

    def run(self) -> None:
        Aloud(self._host, self._audio).run()

    def exchange(self, out: Samples) -> tuple[Samples, Samples] | None:
        if self._stuck:
            self._host.leave()
        pair = self._stream.exchange(out)
        if not self.blocks:
            self._first_s = self._host.stage.now_s
        if pair is not None and self.interview.state == "recording" and not self._host.stage.paused:
            self.blocks.append(pair)
        return pair

    def reopen(self) -> bool:
        return self._stream.reopen()

    def _note(self, entry: Mapping[str, object]) -> None:
        # A game would wait for the fault to clear, but here the fault is the news.
        self._stuck |= entry["event"] == "fault"
        if self.interview.state == "recording":
            self.log.append({**entry, "t": round(self._host.stage.now_s - self._first_s, 3)})


def record(audio: AudioPath, view: View, agrees_by_key: Callable[[], bool]) -> Session | None:
    """None without consent. A microphone that hears no answer is the likeliest thing to report."""
    session = Session(audio, view, consented=False)
    session.run()
    if not (session.stopped or session.blocks) and agrees_by_key():
        audio.stream.reopen()  # what the microphone took in meanwhile was before the consent
        session = Session(audio, view, consented=True)
        session.run()
    return session if session.blocks and not session.stopped else None


def make_report(path: Path, choices: Choices, view: View) -> bool:
    """Returns whether one was written."""
    archive.check_place(path)
    check_outputs({"--report": (path, REPORT)})
    portaudio.choose(choices.input_device, choices.output_device)
    card = DeviceStream(choices.input_device, choices.output_device)
    with (
        closing(Home(warn_on_stderr)) as home,
        open_audio_path(choices, home, warn_on_stderr, card, live=True) as audio,
    ):
        session = record(audio, view, _agrees_by_key)
    if session is None:
        print("No report was written.")
        return False
    facts = {
        "toastmaster": version("toastmaster"),
        "system": f"{platform.platform()}, Python {platform.python_version()}",
        "microphone": asdict(card.microphone),
        "speaker": asdict(card.speaker),
        "rate_hz": card.rate_hz,
        "dropouts": card.dropouts,
        "devices": [asdict(device) for device in portaudio.devices()],
        "asked": [*REPEATED, OVER_THE_HOST],
        "heard": session.interview.guesses,
        "log": session.log,
    }
    microphone, played = np.concatenate(session.blocks, axis=1)
    archive.write_report(path, microphone, played, facts)
    print(
        f"Wrote {path}. It holds the recording, the names of your sound devices and what was "
        "heard. Nothing has been sent: listen to it before you share it."
    )
    return True


def _agrees_by_key() -> bool:
    if not sys.stdin.isatty():
        return False
    print("To record anyway, type yes and press Enter: ", end="", flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")
