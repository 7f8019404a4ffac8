"""The commands that work in every state of every game."""

from collections.abc import Callable
from dataclasses import replace

from voice.host.confirmation import LEAVING, Confirmation
from voice.host.ports import Mouth
from voice.host.stage import Stage
from voice.protocol.actions import Adjust, Confirm, Pause, Say
from voice.protocol.events import Heard
from voice.words.lines import Lines

_ADJUSTMENTS = {
    "louder": Adjust("volume", 1),
    "quieter": Adjust("volume", -1),
    "faster": Adjust("pace", 1),
    "slower": Adjust("pace", -1),
}
COMMANDS = {"repeat", "pause", "resume", "how_long", "what_heard", *LEAVING, *_ADJUSTMENTS}
IN_A_PAUSE = ("ready", "help", "lobby_hello", "lobby_wake")


class HostCommands:
    def __init__(
        self,
        stage: Stage,
        mouth: Mouth,
        lines: Lines,
        confirmation: Confirmation,
        leave: Callable[[], None],
    ) -> None:
        self.last_heard: str | None = None
        self._stage, self._mouth, self._leave = stage, mouth, leave
        self._lines, self._confirmation = lines, confirmation

    def accepts(self, heard: Heard) -> bool:
        return heard.intent in COMMANDS or (self._stage.paused and heard.intent in IN_A_PAUSE)

    def is_idle(self, heard: Heard) -> bool:
        """Whether it is only a loose way to ask for what already holds, and so probably talk."""
        paused, playing = self._stage.paused, self._stage.unfinished
        needless = {"pause": paused or not playing, "resume": not paused}
        return heard.loose and needless.get(heard.intent, False)

    def obey(self, heard: Heard) -> None:
        question = self._confirmation.open
        if heard.intent in LEAVING:
            self._quit(heard)
        elif heard.intent in ("pause", "resume", "ready"):
            self._confirmation.drop()
            self._stage.take([Pause(heard.intent == "pause")])
            self._say("paused" if self._stage.paused else "playing")
        elif heard.intent == "how_long":
            self._tell_time()
        elif heard.intent == "what_heard":
            self._say("heard" if self.last_heard else "heard_nothing", text=self.last_heard)
        elif change := _ADJUSTMENTS.get(heard.intent):
            self._say(heard.intent if self._mouth.adjust(change) else f"no_{heard.intent}")
        elif question:
            self._confirmation.ask(question)
        elif self._stage.paused:
            self._say("paused")
        elif says := self._stage.recall():
            self._stage.interject(*(replace(say, kind="aside") for say in says))
        else:
            self._say("nothing_said")

    def _quit(self, heard: Heard) -> None:
        # In mid-game, a guess or a goodbye to a guest can sound just like leaving.
        if heard.intent == "goodnight":
            plain = not self._stage.unfinished
        else:
            plain = len(heard.text.split()) > 1
        if heard.confirmed or (heard.sure and (plain or heard.typed)):
            self._leave()
        else:
            question = Say(self._lines("confirming"), "aside")
            self._confirmation.ask(Confirm(question, heard, pauses=True))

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
