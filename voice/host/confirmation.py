"""The one way in which the host asks before it acts."""

from dataclasses import replace

from voice.host.stage import Stage
from voice.protocol.actions import Confirm, Pause, Say
from voice.protocol.events import Heard
from voice.timing import CONFIRM_S
from voice.words.lines import Lines
from voice.words.sameness import is_secret

ANSWERS = ("yes", "no")
LEAVING = ("quit", "goodnight")


class Confirmation:
    def __init__(self, stage: Stage, lines: Lines) -> None:
        self.open: Confirm | None = None
        self._stage, self._lines = stage, lines
        self._asked_s = 0.0
        self._holds = False  # the pause is this question's own

    def ask(self, confirm: Confirm) -> None:
        self.drop()
        self.open, self._asked_s = confirm, self._stage.now_s
        self._holds = confirm.pauses and not self._stage.paused
        if self._holds:
            self._stage.take([Pause(True)])
        self._stage.interject(confirm.question)

    def granted_by(self, heard: Heard) -> Heard | None:
        """What was asked about, if `heard` is a yes or the same request once more."""
        if self.open is None or heard.doubtful or heard.follows:
            return None
        wish = self.open.heard
        again = (heard.intent, heard.slots, heard.people) == (wish.intent, wish.slots, wish.people)
        again &= heard.intent != "guess" or is_secret(heard.text, wish.text)
        if not (heard.intent == "yes" or again or {heard.intent, wish.intent} <= set(LEAVING)):
            return None
        self.drop()
        return replace(wish, confirmed=True, follows=False, leads=False, on_clock=heard.on_clock)

    def decline(self) -> Heard | None:
        """Answers a no, or gives what it means to the game."""
        assert self.open
        answer, held = self.open.declined, self._holds
        self.drop()
        if isinstance(answer, Heard):
            return replace(answer, confirmed=True)
        key = "paused" if self._stage.paused else "playing" if held else "declined"
        own = answer and not self._stage.paused
        self._stage.interject(answer if answer and own else Say(self._lines(key), "aside"))
        return None

    def check_time(self) -> None:
        if self.open and self._stage.now_s - self._asked_s >= (self.open.open_s or CONFIRM_S):
            if self._holds:
                self.decline()
            self.drop()

    def drop(self) -> None:
        if self._holds:
            self._stage.take([Pause(False)])
        self.open, self._holds = None, False
