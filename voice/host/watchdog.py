"""Notices faults, stops the clock for them, says so, and carries on when they clear."""

from typing import Literal

from voice.audio.samples import BLOCK_S, Samples
from voice.host.host import Host
from voice.protocol.actions import Say
from voice.words.lines import wordings

Fault = Literal["microphone", "device", "recogniser", "voice"]

NEVER_HEARD_S = 4.0
# Some laptops gate a quiet room to exact zeros, and players think for longer than a round.
LONG_SILENCE_S = 45.0
STALLED_S = 4.0
HUNG_S = 3.0
_REMEDIES: dict[Fault, str] = {
    "microphone": "The microphone gives only silence. Unmute it, and let this terminal use it.",
    "device": "The microphone or speaker has gone. Plug it in again, or connect another.",
    "recogniser": "Speech recognition is stuck. Close busy programs; it will be restarted.",
    "voice": "The voice is not answering. If this lasts, try another with --voice.",
}
_UNSTEADY = (
    "The sound keeps breaking up. Close busy programs, plug the laptop in, or use its own speaker. "
    "`toastmaster doctor` tells more."
)


class Watchdog:
    def __init__(self, host: Host) -> None:
        self.faults: set[Fault] = set()
        self._host = host
        self._heard_anything = self._told_unsteady = False
        self._zeros_s = 0.0

    def watch_microphone(self, block: Samples) -> None:
        stage = self._host.stage
        if block.any():
            self._heard_anything, self._zeros_s = True, 0.0
        elif not self._heard_anything or (
            stage.timer.seconds_left is not None and not stage.paused
        ):
            self._zeros_s += BLOCK_S
        limit_s = LONG_SILENCE_S if self._heard_anything else NEVER_HEARD_S
        self.report("microphone", self._zeros_s >= limit_s)

    def tell_unsteady(self) -> None:
        """Once in an evening. The game can go on."""
        if not self._told_unsteady:
            self._told_unsteady = True
            self._host.stage.log("unsteady")
            self._host.view.note(_UNSTEADY)
            self._host.stage.interject(Say(self._host.lines("unsteady"), "aside"))

    def report(self, fault: Fault, present: bool, detail: object = None) -> None:
        if present == (fault in self.faults):
            return
        self.faults ^= {fault}
        stage = self._host.stage
        stage.faulty = bool(self.faults)
        stage.log("fault" if present else "recovered", name=fault)
        if present:
            cause = f" ({detail})" if detail else ""
            self._host.view.note(f"{_REMEDIES[fault]}{cause} `toastmaster doctor` tells more.")
        # No word when the microphone clears: a player is speaking, and wants an answer.
        if (key := f"{'fault' if present else 'cleared'}_{fault}") in wordings("common"):
            stage.interject(Say(self._host.lines(key), "aside"))
        elif not present:
            stage.end_interjection()
