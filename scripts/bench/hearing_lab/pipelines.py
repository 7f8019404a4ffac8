"""What the hearing benchmark measures: this product, or a release of it."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from itertools import repeat
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from scripts.bench.hearing_lab import room
from scripts.bench.hearing_lab.situations import Situation
from scripts.bench.listening import guessing
from voice.app.choices import Hearing
from voice.app.engines import open_recogniser
from voice.app.recordings import hear_samples
from voice.audio.samples import RATE_HZ, Samples, write_audio
from voice.protocol.actions import Action
from voice.speaking.speech import Speech
from voice.words.sameness import is_secret

Timed = list[tuple[float, str]]  # what was taken for a guess or a command, and when
OPENING_S = 5
ENDLESS_ROUND = (
    *("french-toast", "--no-intro", "--no-ticks"),
    *("--secret", "xylophone", "--round-seconds", "3600"),
)


class CannotError(Exception):
    """The pipeline has nothing to measure in this row."""


class Program:
    """Any version of Toastmaster, through its command line alone."""

    def __init__(self, start: Sequence[str], hearing: Hearing) -> None:
        self._start = start
        chosen = ((name, value) for name, value in vars(hearing).items() if value)
        self._engine = [f"--{name.replace('_', '-')}={value}" for name, value in chosen]
        self.command = [*start, *ENDLESS_ROUND, *self._engine]

    def hear(
        self, tracks: Sequence[Samples], situations: Sequence[Situation] = ()
    ) -> list[list[str]]:
        """The guesses in each. The probe knows nothing of a situation."""
        with TemporaryDirectory() as folder:
            files = [Path(folder, f"{number}.wav") for number in range(len(tracks))]
            for file, track in zip(files, tracks, strict=True):
                write_audio(file, track)
            lines = self._run(["probe", "hear", *map(str, files)], folder).splitlines()
        return [json.loads(it)["guesses"] for it in lines]

    def wins(self, track: Samples, secret: str) -> bool:
        opening = room.hiss(OPENING_S * RATE_HZ)
        arguments = ["french-toast", "--no-intro", "--secret", secret]
        log = self.game(arguments, np.concatenate([opening, track]))
        return any(it.get("result") == "won" for it in log)

    def game(self, arguments: Sequence[str], microphone: Samples) -> list[dict[str, Any]]:
        """The log of a game that is played on this sound."""
        with TemporaryDirectory() as folder:
            sound, log = Path(folder, "in.wav"), Path(folder, "log")
            write_audio(sound, microphone)
            self._run([*arguments, f"--mic-file={sound}", f"--log={log}"], folder)
            return list(map(json.loads, log.read_text(encoding="utf-8").splitlines()))

    def play(self, speech: Speech, script: Sequence[Action], microphone: Samples) -> Timed:
        raise CannotError

    def _run(self, arguments: Sequence[str], folder: str) -> str:
        command = [*self._start, *arguments, *self._engine]
        environment = os.environ | {"TOASTMASTER_HOME": str(Path(folder, "home"))}
        return subprocess.check_output(command, env=environment, text=True)


class Product(Program):
    """This version, in this process where that tells more."""

    def __init__(self, hearing: Hearing) -> None:
        super().__init__([sys.executable, "-m", "voice"], hearing)
        self._recogniser = open_recogniser(hearing)

    def hear(
        self, tracks: Sequence[Samples], situations: Sequence[Situation] = ()
    ) -> list[list[str]]:
        listens = (it.listen() for it in situations) if situations else repeat(guessing())
        heard = map(hear_samples, tracks, repeat(self._recogniser), listens)
        return [[it.text for it in one if it.key == "guess"] for one in heard]

    def wins(self, track: Samples, secret: str) -> bool:
        return any(is_secret(it, secret) for it in self.hear([track], [Situation(secret)])[0])

    def play(self, speech: Speech, script: Sequence[Action], microphone: Samples) -> Timed:
        events = room.listen(speech, self._recogniser, script, microphone)
        return [(time_s, event.text) for time_s, event in events if event.key]
