"""Hands a programme its events and has its actions carried out, whatever the clock and the ears."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from voice.games.game import Programme
from voice.host.commands import IN_A_PAUSE, HostCommands
from voice.host.confirmation import ANSWERS, Confirmation
from voice.host.log import Logger, logged_intent
from voice.host.ports import Mouth, View
from voice.host.stage import Stage, Style
from voice.host.timer import EPSILON_S
from voice.protocol.actions import (
    Action,
    Confirm,
    Cue,
    End,
    Gap,
    Hush,
    Learn,
    Listen,
    Pause,
    Say,
    StopTimer,
)
from voice.protocol.events import Heard, Started, Unclear
from voice.words.guesses import is_rude
from voice.words.lines import Lines
from voice.words.phrases import phrase_table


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
        lines = Lines("common", Random(0))
        self._confirmation = Confirmation(self.stage, lines)
        self._commands = HostCommands(self.stage, mouth, lines, self._confirmation, self.leave)
        self._leaving = False

    @property
    def listen(self) -> Listen:
        listen = self.stage.listen
        if self.stage.paused:
            table = phrase_table()
            kept = table.while_paused | table.starts_a_game
            intents = (*IN_A_PAUSE, *(it for it in listen.intents if it in kept))
            listen = replace(listen, intents=intents, free="nothing", keywords=(), overhears=False)
        if self._confirmation.open:
            listen = replace(listen, intents=tuple(dict.fromkeys((*ANSWERS, *listen.intents))))
        return listen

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
            self._confirmation.drop()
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
            if isinstance(event, Heard):
                event = replace(event, clock_s=self.stage.timer.elapsed_s)
                event = replace(event, follows=place > 0, leads=place + 1 < len(events))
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
            self._confirmation.check_time()
            self._settle()
            seconds -= step_s

    def _deliver(self, event: Heard | Unclear) -> bool:
        if isinstance(event, Unclear):
            self._commands.last_heard = None
            return not self.stage.paused and self._take(self._programme.step(event))
        if granted := self._confirmation.granted_by(event):
            self._accept(event)
            self._act(granted)
            return True
        if self._confirmation.open and event.intent in ANSWERS:
            self._accept(event)
            if event.intent == "yes":
                self._confirmation.ask(self._confirmation.open)
            elif meant := self._confirmation.decline():
                self._act(meant)
            return True
        return self._act(event)

    def _act(self, heard: Heard) -> bool:
        paused = self.stage.paused
        own = self._commands.accepts(heard) and (paused or not self._is_the_games(heard))
        if self._commands.is_idle(heard) if own else paused and not self._is_open(heard):
            return False
        if question := self._check(heard):
            self._accept(heard)
            self._confirmation.ask(Confirm(Say(question, "aside"), heard))
            return True
        if own:
            self._accept(heard)
            self._commands.obey(heard)
            return True
        actions = self._programme.step(heard)
        if actions:
            self._accept(heard)
            self._commands.last_heard = None if is_rude(heard.text) else heard.text
            self._confirmation.drop()
        self._take(self._in_a_pause(actions) if self.stage.paused else actions)
        return bool(actions)

    def _is_open(self, heard: Heard) -> bool:
        """Neither a guess nor a move is taken in a pause, even if it would win."""
        listed = heard.intent in self.listen.intents and heard.intent not in ANSWERS
        return listed and not self._programme.claims(heard)

    def _check(self, heard: Heard) -> str | None:
        """The question to ask first, where the stakes are too high for the doubt."""
        if heard.sure or (not self.stage.paused and self._programme.claims(heard)):
            return None
        return phrase_table().checks.get(heard.intent)

    def _in_a_pause(self, actions: list[Action]) -> list[Action]:
        """An answer is spoken at once, and the pause goes on. The end of the game ends it."""
        if any(isinstance(action, End | StopTimer) for action in actions):
            return [Hush(), Pause(False), *actions]
        if sounds := [action for action in actions if isinstance(action, Say | Cue)]:
            self.stage.interject(*sounds)
        self._keep()
        return [action for action in actions if not isinstance(action, Say | Cue | Gap | Hush)]

    def _is_the_games(self, heard: Heard) -> bool:
        return heard.intent in self.stage.listen.intents or self._programme.claims(heard)

    def _accept(self, heard: Heard) -> None:
        if heard.confirmed:
            return  # it was logged when it was said
        self.stage.log("heard", text=heard.text, intent=logged_intent(heard))
        self.view.heard(heard.text)

    def _take(self, actions: list[Action]) -> bool:
        if not actions:
            return False
        self.stage.take(actions)
        for action in actions:
            if isinstance(action, Learn):
                self.learn(action.sound)
            elif isinstance(action, Confirm):
                self._confirmation.ask(action)
            elif isinstance(action, End):
                self._confirmation.drop()
        self._keep()
        return True

    def _settle(self) -> None:
        self.stage.perform()
        while not self.finished and (event := self.stage.pop_due(self.speech_since_s)):
            self._take(self._programme.step(event))
            self.stage.perform()
