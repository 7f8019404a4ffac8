"""Hands a programme its events and has its actions carried out, whatever the clock and the ears."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from voice.games.game import Programme
from voice.host.commands import HostCommands
from voice.host.confirmation import Confirmation
from voice.host.log import Logger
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
    Pause,
    Say,
    StopTimer,
)
from voice.protocol.common import COMMON_INTENTS, FREE, PLACES, Mention, No, Unclear, Yes
from voice.protocol.events import Started
from voice.protocol.intents import Intent, Moment, Stakes
from voice.protocol.listen import Listen
from voice.protocol.moves import Move
from voice.understanding.policy import Weighed, decide
from voice.words.guesses import is_rude
from voice.words.lines import Lines, wordings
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
        self.lines = lines = Lines(wordings("common"), Random(0))
        self._confirmation = Confirmation(self.stage, lines)
        self._commands = HostCommands(self.stage, mouth, lines, self._confirmation, self.leave)
        self._leaving = self._missed = False
        self._listens: dict[tuple[bool, bool], Listen] = {}  # until the programme's next step

    @property
    def listen(self) -> Listen:
        state = self.stage.paused, bool(self._confirmation.question)
        if state not in self._listens:
            self._listens[state] = self._listening(*state)
        return self._listens[state]

    @property
    def question(self) -> Confirm | None:
        """The one that awaits a yes or a no."""
        return self._confirmation.question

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

    def hear(self, said: Sequence[Weighed], start_s: float, end_s: float) -> bool:
        """Delivers one utterance, and tells whether any of it meant something."""
        on_clock, meant = self.stage.timer.covers(start_s, end_s), False
        for place, one in enumerate(said):
            timely = on_clock and one.intent.when.on_clock
            when = Moment(timely, self.stage.timer.elapsed_s, place > 0, place + 1 < len(said))
            if not (self._leaving or self.finished):
                meant |= self._deliver(replace(one, intent=replace(one.intent, when=when)))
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

    def _listening(self, paused: bool, asking: bool) -> Listen:
        listen, moves = self._programme.listen(), self._moves()
        if paused:
            listen = replace(listen, free="nothing", keywords=(), claimed=(), listed=(), scale=None)
            listen = replace(listen, asks="", choices=())
        if asking:
            listen = replace(listen, asks="firmly", choices=())
        own = (key for it in self._commands.moves() if it.when for key in it.phrases)
        keys = [*(("yes", "no") if asking else ()), *(it for it in own if it not in COMMON_INTENTS)]
        keys += [key for move in moves for key in move.phrases if self._is_open(key)]
        keys += PLACES if listen.choices else ()
        overhears = any(it.stakes == Stakes.OVERHEARD and it.kind is Mention for it in moves)
        intents = tuple(
            dict.fromkeys(key for key in keys if key not in (*FREE, listen.free, "help"))
        )
        wants = next((it.wants for it in moves if it.wants and not asking), "")
        return replace(
            listen, intents=intents, overhears=overhears, wants=wants, missed=self._missed
        )

    def _moves(self) -> list[Move]:
        moves = (move for move in self._programme.moves() if move.when)
        return [it for it in moves if not self.stage.paused or any(map(self._is_open, it.phrases))]

    def _is_open(self, key: str) -> bool:
        """Neither a guess nor a move is taken in a pause, even if it would win."""
        table = phrase_table()
        return not self.stage.paused or key in table.while_paused or key in table.starts_a_game

    def _deliver(self, said: Weighed) -> bool:
        confirmation = self._confirmation
        if isinstance(said.intent, Unclear):
            self._commands.last_heard, self._missed = None, True
        if granted := confirmation.granted_by(said):
            self._accept(said)
            self._play(granted, None)
        elif (question := confirmation.question) and isinstance(said.intent, Yes | No):
            self._accept(said)
            if isinstance(said.intent, Yes):
                confirmation.ask(question)
            elif meant := confirmation.decline():
                self._play(meant, None)
        else:
            return self._play(said.intent, said)
        return True

    def _play(self, intent: Intent, said: Weighed | None) -> bool:
        """With nothing `said`, the host has asked, and there is no doubt left."""
        moves = [move for move in self._moves() if move.fits(intent)]
        own = [move for move in self._commands.moves() if move.fits(intent)]
        for move in moves or own:
            stakes = intent.stakes if move.stakes is None else move.stakes
            decision = decide(said, stakes) if said else "act"
            if said and decision == "ask" and (question := _question(move, said)):
                self._accept(said)
                self._confirmation.ask(self._offer(question) if said.partial else question)
                return True
            if decision == "act" and not moves:
                self._accept(said)
                move.act(intent)
                return True
            if decision == "act" and (actions := move.act(intent)):
                if said and said.key:
                    self._accept(said)
                    self._commands.last_heard = None if is_rude(said.text) else said.text
                    self._confirmation.drop()
                self._take(self._in_a_pause(actions) if self.stage.paused else actions)
                return True
        if said and (said.partial or said.called) and decide(said, Stakes.SLIGHT) != "ignore":
            self._accept(said)
            self._commands.excuse(intent)
            return True
        return self._take([])

    def _offer(self, nearest: Confirm) -> Confirm:
        asked = nearest.question.text if isinstance(nearest.question, Say) else ""
        return replace(nearest, question=Say(self.lines("nearest", offer=asked), "aside"))

    def _in_a_pause(self, actions: list[Action]) -> list[Action]:
        """An answer is spoken at once, and the pause goes on. The end of the game ends it."""
        if any(isinstance(action, End | StopTimer) for action in actions):
            return [Hush(), Pause(False), *actions]
        if sounds := [action for action in actions if isinstance(action, Say | Cue)]:
            self.stage.interject(*sounds)
        self._keep()
        return [action for action in actions if not isinstance(action, Say | Cue | Gap | Hush)]

    def _accept(self, said: Weighed | None) -> None:
        if said and said.key:
            self._missed = False
            self._listens.clear()
            self.stage.log("heard", text=said.text, intent=said.key)
            self.view.heard(said.text)

    def _take(self, actions: list[Action]) -> bool:
        self._listens.clear()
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


def _question(move: Move, said: Weighed) -> Confirm | None:
    table = phrase_table()
    if callable(move.ask):
        return move.ask(said.intent)
    questions = {**table.checks, **table.offers} if said.partial else table.checks
    check = move.ask and questions.get(said.key)
    return Confirm(Say(check, "aside"), said.intent) if check else None
