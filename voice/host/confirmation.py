"""The one way in which the host asks before it acts."""

from dataclasses import replace

from voice.host.stage import Stage
from voice.protocol.actions import Confirm, Pause, Say
from voice.protocol.common import Goodnight, Guess, Quit, Yes
from voice.protocol.intents import Intent, Stakes
from voice.timing import CONFIRM_S
from voice.understanding.policy import Weighed, decide
from voice.words.lines import Lines
from voice.words.sameness import is_secret


class Confirmation:
    def __init__(self, stage: Stage, lines: Lines) -> None:
        self._open: Confirm | None = None
        self._stage, self._lines = stage, lines
        self._asked_s = 0.0
        self._holds = False  # the pause is this question's own

    @property
    def question(self) -> Confirm | None:
        """The one that awaits a yes or a no. A mere "huh?" takes neither."""
        return self._open if self._open and isinstance(self._open.question, Say) else None

    def ask(self, confirm: Confirm) -> None:
        self.drop()
        self._open, self._asked_s = confirm, self._stage.now_s
        self._holds = confirm.pauses and not self._stage.paused
        if self._holds:
            self._stage.take([Pause(True)])
        if self.question:
            self._stage.interject(confirm.question)
        else:
            self._stage.take([confirm.question])

    def granted_by(self, said: Weighed) -> Intent | None:
        """What was asked about, if `said` is a yes or the same request once more."""
        if self._open is None or said.intent.when.follows:
            return None
        match said.intent, self._open.intent:
            case Guess(text), Guess(wished):
                granted = is_secret(text, wished)
            case (Yes(), _) | (Quit() | Goodnight(), Quit() | Goodnight()):
                granted = bool(self.question) and decide(said, Stakes.SLIGHT) == "act"
            case intent, wish:
                granted = intent == wish and decide(said, Stakes.SLIGHT) == "act"
        if not granted:
            return None
        wish = replace(self._open.intent, when=said.intent.when._replace(leads=False))
        self.drop()
        return wish

    def decline(self) -> Intent | None:
        """Answers a no, or gives what it means to the game."""
        assert self._open
        answer, held = self._open.declined, self._holds
        self.drop()
        if isinstance(answer, Intent):
            return answer
        key = "paused" if self._stage.paused else "playing" if held else "declined"
        own = None if self._stage.paused else answer
        self._stage.interject(own or Say(self._lines(key), "aside"))
        return None

    def check_time(self) -> None:
        if self._open and self._stage.now_s - self._asked_s >= (self._open.open_s or CONFIRM_S):
            if self._holds:
                self.decline()
            self.drop()

    def drop(self) -> None:
        if self._holds:
            self._stage.take([Pause(False)])
        self._open, self._holds = None, False
