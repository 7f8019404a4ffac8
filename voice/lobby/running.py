"""A game in progress, and all that it has set going on the stage."""

from dataclasses import replace

from voice.games.game import Game
from voice.games.registry import GAMES
from voice.protocol.actions import (
    Action,
    Cancel,
    End,
    HoldTimer,
    Listen,
    Peek,
    Show,
    Signal,
    StartTimer,
    StopTimer,
)
from voice.protocol.events import Event, Signalled
from voice.protocol.setup import Setup

AMENDMENTS = ("lobby_recast", "lobby_pick")


class Running:
    def __init__(self, game: Game, setup: Setup, extra: tuple[str, ...]) -> None:
        """`extra` is the lobby's intents, which are heard after the game's own."""
        self.game, self.setup = game, setup
        self.own = Listen()
        self.begun = False  # past its lesson, so that starting afresh would lose something
        self.taught = False  # its opening words have been heard out, or skipped
        self.noted = False  # that the table knows these rules
        self.amendable = False  # its order may go on after a breath: "... and you guess"
        self.end: End | None = None
        self.retimed_s: float | None = None  # the length of a round, if changed in mid-game
        self._extra = extra
        self._signals: dict[str, None] = {}
        self._panels: dict[str, None] = {}

    def listen(self, *more: str) -> Listen:
        amendments = AMENDMENTS if self.amendable else ()
        intents = dict.fromkeys((*more, *self.own.intents, *self._extra, *amendments))
        return replace(self.own, intents=tuple(intents))

    def step(self, event: Event) -> list[Action]:
        if isinstance(event, Signalled):
            self._signals.pop(event.name, None)
            self.taught = True
        return [self._pass_on(action) for action in self.game.step(event)]

    def clear_up(self) -> list[Action]:
        """Leaves nothing behind that the next game could take for its own."""
        return [
            StopTimer(),
            HoldTimer(False),
            Peek(None),
            *map(Cancel, self._signals),
            *map(Show, self._panels),
        ]

    def _pass_on(self, action: Action) -> Action:
        match action:
            case Listen():
                self.own = action
                return self.listen()
            case StartTimer():
                self.begun = True
                if self.retimed_s:
                    dealt_s = self.setup.round_seconds
                    dealt_s = dealt_s or GAMES[self.setup.game].rulebook_s(self.setup)
                    return replace(action, seconds=action.seconds * self.retimed_s / dealt_s)
            case Signal():
                self._signals[action.name] = None
            case Show():
                self._panels[action.title] = None
            case End():
                self.end = action
        return action
