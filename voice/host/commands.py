"""The commands that work in every state of every game."""

from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import Literal

from voice.host.ports import Mouth
from voice.host.stage import Stage
from voice.protocol.actions import Adjust, Listen, Pause, Say
from voice.protocol.events import SURE_TO_END, Heard
from voice.timing import CONFIRM_S
from voice.words.lines import Lines

_ADJUSTMENTS = {
    "louder": Adjust("volume", 1),
    "quieter": Adjust("volume", -1),
    "faster": Adjust("pace", 1),
    "slower": Adjust("pace", -1),
}
COMMANDS = {"repeat", "pause", "resume", "quit", "goodnight", "how_long", "what_heard"} | set(
    _ADJUSTMENTS
)


class HostCommands:
    def __init__(self, stage: Stage, mouth: Mouth, leave: Callable[[], None]) -> None:
        self.last_heard: str | None = None
        self._stage, self._mouth, self._leave = stage, mouth, leave
        self._lines = Lines("common", Random(0))
        self._state: Literal["playing", "paused", "confirming"] = "playing"
        self._was_paused = False
        self._asked_s = 0.0

    @property
    def listen(self) -> Listen | None:
        """What to listen for while the game is set aside."""
        return (
            None
            if self._state == "playing"
            else Listen(("yes", "no", "ready", "lobby_hello", "lobby_wake"))
        )

    def accepts(self, heard: Heard) -> bool:
        if self._state == "playing":
            return heard.intent in COMMANDS
        answers = ("yes", "no", "ready") if self._state == "confirming" else ("ready",)
        return heard.intent in {*COMMANDS, *answers, "help", "lobby_hello", "lobby_wake"}

    def obey(self, heard: Heard) -> None:
        if heard.intent in ("quit", "goodnight", "yes"):
            self._quit(heard)
        elif heard.intent == "no":
            self._stay()
        elif heard.intent == "pause":
            self._enter("paused")
        elif heard.intent in ("resume", "ready"):
            self._enter("playing")
        elif heard.intent == "how_long":
            self._tell_time()
        elif heard.intent == "what_heard":
            self._say("heard" if self.last_heard else "heard_nothing", text=self.last_heard)
        elif change := _ADJUSTMENTS.get(heard.intent):
            self._say(heard.intent if self._mouth.adjust(change) else f"no_{heard.intent}")
        elif self._state != "playing":
            self._say(self._state)
        elif says := self._stage.recall():
            self._stage.interject(*(replace(say, kind="aside") for say in says))
        else:
            self._say("nothing_said")

    def check_time(self) -> None:
        if self._state == "confirming" and self._stage.now_s - self._asked_s >= CONFIRM_S:
            self._stay()

    def _quit(self, heard: Heard) -> None:
        if self._state == "confirming" or self._is_unmistakable(heard):
            self._state = "playing"
            self._leave()
        else:
            self._was_paused = self._state == "paused"
            self._asked_s = self._stage.now_s
            self._enter("confirming")

    def _is_unmistakable(self, heard: Heard) -> bool:
        # In mid-game, a guess or a goodbye to a guest can sound just like leaving.
        if heard.intent == "goodnight":
            plain = not self._stage.unfinished
        else:
            plain = len(heard.text.split()) > 1
        return heard.typed or (plain and heard.confidence >= SURE_TO_END)

    def _stay(self) -> None:
        self._enter("paused" if self._was_paused else "playing")

    def _enter(self, state: Literal["playing", "paused", "confirming"]) -> None:
        self._state = state
        self._stage.take([Pause(state != "playing")])
        self._say(state)

    def _tell_time(self) -> None:
        left_s = self._stage.timer.seconds_left
        if left_s is None:
            self._say("no_clock")
            return
        minutes, seconds = divmod(max(1, round(left_s)), 60)
        counts = ((minutes, "minute"), (seconds, "second"))
        parts = [f"{count} {unit}{'s' * (count != 1)}" for count, unit in counts if count]
        self._say("time_left", time=" and ".join(parts))

    def _say(self, key: str, **slots: object) -> None:
        self._stage.interject(Say(self._lines(key, **slots), "aside"))
