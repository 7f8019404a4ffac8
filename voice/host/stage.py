"""Carries out a game's actions in time: the agenda, the timer and the signals."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

from voice.host.agenda import (
    Agenda,
    Item,
    is_answer,
    is_chatter,
    is_kind,
    is_sound,
    stops_the_clock,
)
from voice.host.log import Logger
from voice.host.ports import Mouth, View
from voice.host.timer import EPSILON_S, Timer
from voice.protocol import actions as do
from voice.protocol.actions import Cue, Gap, Say
from voice.protocol.events import Signalled, TimeUp
from voice.timing import URGENT_S

_REPEATED_LINES = 4


@dataclass(frozen=True)
class Style:
    ticks: bool = True
    gaps: bool = True  # False: pauses take no time, as in typed play from a pipe


class Stage:
    def __init__(self, mouth: Mouth, view: View, logger: Logger, style: Style) -> None:
        self.now_s = 0.0
        self.timer = Timer()
        self.paused = False
        self.faulty = False  # stops time like a pause, but the host may still talk
        self.finished = False
        self.unfinished = False  # whether the log has a game with no end
        self._mouth, self._view, self._logger, self._style = mouth, view, logger, style
        self._agenda = Agenda()
        self._current: Item | None = None
        self._gap_left_s = 0.0
        self._signals: dict[str, float] = {}
        self._due: list[tuple[float, TimeUp | Signalled]] = []
        self._turn = 0
        self._spoken: deque[Item] = deque(maxlen=_REPEATED_LINES)

    def log(self, event: str, /, **fields: object) -> None:
        self.unfinished = event == "game" or (self.unfinished and event != "end")
        self._logger({"t": round(self.now_s, 3), "event": event, **fields})

    @property
    def quiet(self) -> bool:
        """Whether there is nothing to say or do now."""
        return self._current is None and self._first() is None

    @property
    def answering(self) -> bool:
        """Whether the host has yet to finish what it is saying, lessons apart."""
        item = self._current or self._first()
        return item is not None and not is_kind(item.action, "lesson")

    @property
    def clock_stopped(self) -> bool:
        item = self._current or self._first()
        explaining = item is not None and stops_the_clock(item.action)
        return self.paused or self.faulty or self.timer.held or explaining

    def take(self, actions: Sequence[do.Action]) -> None:
        """One step's actions."""
        self._turn += 1
        buzzed = any(isinstance(event, TimeUp) for _, event in self._due)
        late = buzzed and not any(isinstance(action, do.End | do.StopTimer) for action in actions)
        for action in actions:
            if not isinstance(action, do.Queued):
                self._do_now(action)
            elif not (late and is_answer(action)):
                if is_kind(action, "reply"):
                    self._make_way_for_reply()
                self._agenda.append(Item(action, self.now_s, self._turn))

    def interject(self, *sounds: Say | Cue) -> None:
        """Speaks ahead of the game, which then takes up any line that this cut off."""
        self._break_off()
        self._agenda.add_first(Item(sound, self.now_s, 0, interjection=True) for sound in sounds)

    def end_interjection(self) -> None:
        if self._current is not None and self._current.interjection:
            self._silence()

    def recall(self) -> list[Say]:
        """The game's latest lines. One that is still being spoken will be started again."""
        items = [item for item in self._spoken if item.turn == self._spoken[-1].turn]
        says = [item.action for item in items if isinstance(item.action, Say)]
        if items and self._current is items[-1]:
            self._silence()
        return says[-2:] if says and says[-1].kind == "lesson" else says

    def clear(self) -> None:
        """Drops all sounds, timers and signals. An `End` that was on its way still happens."""
        self.paused = self.faulty = False
        self._silence()
        self._agenda.drop(lambda action: not isinstance(action, do.End))
        self.timer.stop(self.now_s)
        self._signals.clear()
        self._due.clear()

    def due_in_s(self) -> float | None:
        """Time until something happens by itself, if anything will."""
        if self.paused:
            return None
        waits = [*self._signals.values(), None if self.clock_stopped else self.timer.due_in_s()]
        if self._current is not None and isinstance(self._current.action, Gap):
            waits.append(self._gap_left_s)
        return min((wait for wait in waits if wait is not None), default=None)

    def pass_time(self, seconds: float) -> None:
        self.now_s += seconds
        self._gap_left_s -= seconds
        if not self.clock_stopped:
            self._run_timer(seconds)
        if not (self.paused or self.faulty or (self._current and self._current.interjection)):
            self._run_signals(seconds)

    def pop_due(self, speech_since_s: float | None) -> TimeUp | Signalled | None:
        """The next event that has come due, once the speech begun before it has been delivered."""
        if not self._due or self.paused:
            return None
        if speech_since_s is not None and speech_since_s < self._due[0][0]:
            return None
        return self._due.pop(0)[1]

    def perform(self) -> None:
        """Works through the agenda until something takes time."""
        while not self.finished:
            if self._current is not None:
                gap = isinstance(self._current.action, Gap)
                if self._gap_left_s > EPSILON_S if gap else self._mouth.busy():
                    break
                self._current = None
            item = self._first()
            if item is None or not self._begin(item):
                return
            self._agenda.remove(item)
        if line := self._agenda.next_line():
            self._mouth.expect(line)

    def _first(self) -> Item | None:
        return self._agenda.first(self.now_s, self.paused)

    def _begin(self, item: Item) -> bool:
        match action := item.action:
            case Say() | Cue():
                if not self._mouth.play(action):
                    return False
                self._current = item
                self._caption(item)
            case Gap():
                self._current = item
                self._gap_left_s = action.seconds if self._style.gaps else 0.0
            case do.StartTimer():
                self.timer.start(action, self.now_s)
                self._mouth.prepare([Say(text) for _, text in action.warnings])
                self.log("round", number=action.number)
            case do.Signal():
                self._withdraw(action.name)
                self._signals[action.name] = action.after_s
                self._run_signals(0.0)
            case do.End():
                self.log("end", result=action.result, winners=list(action.winners))
            case do.Exit():
                self.finished = True
        return True

    def _caption(self, item: Item) -> None:
        if isinstance(item.action, Say):
            self.log("said", text=item.action.text)
            self._view.said(item.action)
            if item.turn and item not in self._spoken:
                self._spoken.append(item)
        elif isinstance(item.action, Cue):
            self.log("cue", name=item.action.name)
            self._view.cued(item.action)

    def _do_now(self, action: do.Action) -> None:
        """The lobby and the host take the actions that are not listed here."""
        match action:
            case do.StopTimer():
                self.timer.stop(self.now_s)
                self._agenda.drop(lambda queued: isinstance(queued, do.StartTimer))
                self._due = [due for due in self._due if not isinstance(due[1], TimeUp)]
            case do.HoldTimer():
                self.timer.held = action.held
            case do.Pause():
                self.paused = action.paused
                if action.paused:
                    self._break_off()
            case do.Cancel():
                self._withdraw(action.name)
                self._agenda.drop(lambda q: isinstance(q, do.Signal) and q.name == action.name)
            case do.Hush():
                self._silence()
                self._agenda.drop(is_sound)
            case do.Prepare():
                self._mouth.prepare(action.lines)
            case do.Show():
                self._view.show(action)
            case do.Peek():
                self._view.peek(action.card, action.record)
            case do.Log():
                self.log(action.event, **action.fields)

    def _withdraw(self, name: str) -> None:
        self._signals.pop(name, None)
        self._due = [due for due in self._due if due[1] != Signalled(name)]

    def _silence(self) -> None:
        if self._current is not None:
            self._mouth.stop()
            self._current = None

    def _break_off(self) -> None:
        item = self._current
        if item is None:
            return
        self._silence()
        if not (item.interjection or is_answer(item.action) or isinstance(item.action, Cue)):
            self._agenda.add_first([item])

    def _make_way_for_reply(self) -> None:
        def gives_way(action: do.Queued) -> bool:
            # Whoever guesses over an explanation has heard enough of it.
            running = self.timer.seconds_left is not None
            return is_chatter(action) or (running and is_kind(action, "aside", "lesson"))

        self._agenda.drop(gives_way)
        if self._current is not None and gives_way(self._current.action):
            self._silence()

    def _run_timer(self, seconds: float) -> None:
        lapse = self.timer.run(seconds, self.now_s)
        if lapse.tick and self._style.ticks:
            self._mouth.tick(urgent=(self.timer.seconds_left or 0) <= URGENT_S)
        for warning in lapse.warnings:
            self._agenda.add_soon(Item(Say(warning), self.now_s, 0))
        if lapse.expired:
            self._silence()
            self._agenda.drop(is_answer)
            self._agenda.add_first([Item(Cue("buzzer"), self.now_s, 0)])
            self._due.append((self.now_s, TimeUp()))

    def _run_signals(self, seconds: float) -> None:
        for name in list(self._signals):
            self._signals[name] -= seconds
            if self._signals[name] <= EPSILON_S:
                del self._signals[name]
                self._due.append((self.now_s, Signalled(name)))
