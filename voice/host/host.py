"""Hands a programme its events and has its actions carried out, whatever the clock and the ears."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from voice.games.game import Programme
from voice.host.commands import HostCommands
from voice.host.log import Logger
from voice.host.ports import Mouth, View
from voice.host.stage import Stage, Style
from voice.host.timer import EPSILON_S
from voice.protocol.actions import Action, Learn, Listen
from voice.protocol.events import Heard, Started, Unclear
from voice.words.guesses import is_rude


class Host:
    def __init__(
        self,
        programme: Programme,
        mouth: Mouth,
        view: View,
        logger: Logger,
        style: Style,
        keep: Callable[[], None] = lambda: None,
    ) -> None:
        """`keep` is called after each step, to save what changed."""
        self.stage = Stage(mouth, view, logger, style)
        self.view = view
        self.learn: Callable[[str], None] = lambda sound: None
        # When the earliest speech began that has not been delivered yet.
        self.speech_since_s: float | None = None
        self._programme, self._keep = programme, keep
        self._commands = HostCommands(self.stage, mouth, self.leave)
        self._leaving = False

    @property
    def listen(self) -> Listen:
        return self._commands.listen or self.stage.listen

    @property
    def finished(self) -> bool:
        return self.stage.finished

    def start(self) -> None:
        self._take(self._programme.step(Started()))
        self._settle()

    def leave(self) -> None:
        """The players have quit, or the input has ended."""
        if not (self._leaving or self.finished):
            self._leaving = True
            self.stage.clear()
            self._take(self._programme.farewell())
            self.stage.perform()

    def interrupt(self) -> None:
        """Ctrl-C. The log gets its end, but the game stays saved, to be resumed."""
        self.stage.clear()
        self.stage.perform()
        if self.stage.unfinished:
            self.stage.log("end", result="quit", winners=[])

    def hear(self, events: Sequence[Heard | Unclear], start_s: float, end_s: float) -> bool:
        """Delivers one utterance, and tells whether any of it meant something."""
        on_clock = self.stage.timer.covers(start_s, end_s)
        meant = False
        for place, event in enumerate(events):
            if place and isinstance(event, Heard):
                event = replace(event, follows=True)
            if not (self._leaving or self.finished):
                meant |= self._deliver(replace(event, on_clock=event.on_clock and on_clock))
                self.stage.perform()
        return meant

    def advance(self, seconds: float) -> None:
        """Lets time pass, stopping at each moment when something is due."""
        self._settle()
        while seconds > EPSILON_S and not self.finished:
            due_s = self.stage.due_in_s()
            step_s = seconds if due_s is None else min(seconds, max(due_s, EPSILON_S))
            self.stage.pass_time(step_s)
            self._commands.check_time()
            self._settle()
            seconds -= step_s

    def _deliver(self, event: Heard | Unclear) -> bool:
        set_aside = self._commands.listen is not None
        if isinstance(event, Unclear):
            self._commands.last_heard = None
            return not set_aside and self._take(self._programme.step(event))
        if self._commands.accepts(event) and (set_aside or not self._is_the_games(event)):
            self._accept(event)
            self._commands.obey(event)
            return True
        actions = [] if set_aside else self._programme.step(event)
        if actions:
            self._accept(event)
            self._commands.last_heard = None if is_rude(event.text) else event.text
        return self._take(actions)

    def _is_the_games(self, heard: Heard) -> bool:
        return heard.intent in self.stage.listen.intents or self._programme.claims(heard)

    def _accept(self, heard: Heard) -> None:
        self.stage.log("heard", text=heard.text, intent=heard.intent)
        self.view.heard(heard.text)

    def _take(self, actions: list[Action]) -> bool:
        if not actions:
            return False
        for action in actions:
            if isinstance(action, Learn):
                self.learn(action.sound)
        self.stage.take(actions)
        self._keep()
        return True

    def _settle(self) -> None:
        self.stage.perform()
        while not self.finished and (event := self.stage.pop_due(self.speech_since_s)):
            self._take(self._programme.step(event))
            self.stage.perform()
