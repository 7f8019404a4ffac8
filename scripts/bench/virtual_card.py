"""A sound card made of PulseAudio, for tests and benchmarks on Linux.

    with VirtualCard(echo=0.5) as card:
        subprocess.Popen(["toastmaster"], env=card.env)
        card.speak(samples)
        card.recording().speaker

It is one null sink of three channels, so that its tracks share a clock to the sample.
"""

import os
import subprocess
import tempfile
import time
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from voice.audio.samples import RATE_HZ, Samples

# aux0 is the speaker, aux1 the microphone, and aux2 the players' voices alone.
_MODULES = f"""
load-module module-null-sink sink_name=card norewinds=1 format=float32le rate={RATE_HZ} \
channels=3 channel_map=aux0,aux1,aux2
load-module module-remap-sink sink_name=speaker master=card remix=no \
channels=2 master_channel_map=aux0,aux1 channel_map=mono,mono
load-module module-remap-sink sink_name=mouth master=card remix=no \
channels=2 master_channel_map=aux1,aux2 channel_map=mono,mono
load-module module-remap-source source_name=microphone master=card.monitor remix=no \
channels=1 master_channel_map=aux1 channel_map=mono
set-default-sink speaker
set-default-source microphone
"""
# In place of the system's configuration, so that no real device is ever opened.
_ALSA = """
pcm.default { type pulse }
pcm.toaster { type pulse }
"""
_RAW = ["--raw", "--format=float32le", f"--rate={RATE_HZ}"]
_FRAME_BYTES = 3 * 4
_TIMEOUT_S = 20


@dataclass(frozen=True)
class Recording:
    speaker: Samples  # what the program played
    microphone: Samples  # the voices and the echo, also while muted
    voices: Samples  # what `speak` was given, when it was spoken


class VirtualCard:
    """`echo` is the gain with which the speaker is heard in the microphone.

    Its devices are called "default" and "toaster".
    """

    def __init__(self, echo: float = 0.0) -> None:
        self._echo = echo

    def __enter__(self) -> "VirtualCard":
        with ExitStack() as stack:
            self._stack = stack
            self._start()
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    @property
    def variables(self) -> dict[str, str]:
        """The environment variables that make a process use this card."""
        return {
            "PULSE_SERVER": f"unix:{self._folder / 'plug'}",
            "PULSE_COOKIE": str(self._folder / "cookie"),
            "ALSA_CONFIG_PATH": str(self._folder / "alsa.conf"),
        }

    @property
    def env(self) -> dict[str, str]:
        """A whole environment for a child process."""
        return {**os.environ, **self.variables}

    @property
    def now_s(self) -> float:
        """The time on the recording's clock."""
        return self._tape.stat().st_size // _FRAME_BYTES / RATE_HZ

    def recording(self, since_s: float = 0.0) -> Recording:
        data = np.fromfile(self._tape, "<f4", offset=round(since_s * RATE_HZ) * _FRAME_BYTES)
        return Recording(*data[: len(data) // 3 * 3].reshape(-1, 3).T)

    def speak(self, samples: Samples, wait: bool = True) -> None:
        """Says `samples` into the microphone. Voices that are not waited for may overlap."""
        with tempfile.NamedTemporaryFile(dir=self._folder, delete=False) as file:
            file.write(np.asarray(samples, "<f4").tobytes())
        options = ["--device=mouth", "--channels=1", "--latency-msec=200"]
        mouth = self._spawn("pacat", *_RAW, *options, file.name)
        if wait and mouth.wait(len(samples) / RATE_HZ + _TIMEOUT_S):
            raise RuntimeError(f"pacat failed: {self._log.read_text()}")

    def wait_for_quiet(self, quiet_s: float = 0.5, timeout_s: float = 60.0) -> None:
        """Returns once the speaker has been silent for `quiet_s`, counted from this call."""
        earliest_s = self.now_s + quiet_s

        def quiet() -> bool:
            since_s = self.now_s - quiet_s
            return self.now_s >= earliest_s and abs(self.recording(since_s).speaker).max() < 1e-3

        self._until(quiet, "the speaker to fall silent", timeout_s)

    def mute(self, muted: bool = True) -> None:
        """A muted microphone gives exact zeros."""
        self._control("set-source-mute", "microphone", str(int(muted)))

    def unplug(self) -> None:
        """The devices vanish, and open streams die. The recording goes on."""
        self._control("unload-module", self._plug)

    def plug_in(self) -> None:
        self._plug = self._control("load-module", *self._socket("plug"))

    def _start(self) -> None:
        self._folder = Path(self._stack.enter_context(tempfile.TemporaryDirectory(prefix="card")))
        self._tape, self._log = self._folder / "tape", self._folder / "log"
        self._own_env = {
            **self.env,
            "PULSE_SERVER": f"unix:{self._folder / 'control'}",
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            **dict.fromkeys(
                ["HOME", "XDG_CONFIG_HOME", "PULSE_RUNTIME_PATH", "PULSE_STATE_PATH"],
                str(self._folder),
            ),
        }
        (self._folder / "alsa.conf").write_text(_ALSA)
        script = self._folder / "card.pa"
        script.write_text(f"{_MODULES}load-module {' '.join(self._socket('control'))}\n")
        options = ["--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm"]
        self._spawn("pulseaudio", "-n", "-F", str(script), *options)
        self._until((self._folder / "control").exists, "PulseAudio to start", _TIMEOUT_S)
        self._control("set-sink-volume", "speaker", "1.0", f"{self._echo:.6f}")
        self._tape.touch()
        options = ["--channels=3", "--channel-map=aux0,aux1,aux2", "--latency-msec=8"]
        self._spawn("parec", *_RAW, "--device=card.monitor", *options, str(self._tape))
        self._until(lambda: self.now_s > 0, "the recording to start", _TIMEOUT_S)
        self.plug_in()

    def _socket(self, name: str) -> list[str]:
        return [
            "module-native-protocol-unix",
            f'socket="{self._folder / name}"',
            "auth-anonymous=1",
        ]

    def _spawn(self, *command: str) -> subprocess.Popen[bytes]:
        with self._log.open("ab") as log:
            process = subprocess.Popen(
                command, env=self._own_env, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )
        self._stack.callback(process.wait)
        self._stack.callback(process.kill)
        return process

    def _control(self, *arguments: str) -> str:
        command = ["pactl", *arguments]
        return subprocess.check_output(
            command, env=self._own_env, text=True, timeout=_TIMEOUT_S
        ).strip()

    def _until(self, condition, what: str, timeout_s: float) -> None:
        deadline = time.monotonic() + timeout_s
        while not condition():
            if time.monotonic() > deadline:
                raise TimeoutError(f"Gave up waiting for {what}. {self._log.read_text()}")
            time.sleep(0.01)
