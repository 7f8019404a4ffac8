"""A game in progress, and all that it has set going on the stage."""

from dataclasses import replace

from voice.games.game import Game
from voice.games.registry import GAMES
from voice.lobby.orders import is_under_way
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
from voice.protocol.events import Event, Regrouped, Signalled
from voice.protocol.setup import Setup


class Running:
    def __init__(
        self, game: Game, setup: Setup, extra: tuple[str, ...], at_a_prompt: tuple[str, ...]
    ) -> None:
        """The lobby's intents are heard after the game's own: some always, some between rounds."""
        self.game, self.setup = game, setup
        self.own = Listen()
        self.begun = False  # past its lesson, so that starting afresh would lose something
        self.taught = False  # its opening words have been heard out, or skipped
        self.noted = False  # that the table knows these rules
        self.amendable = False  # its order may go on after a breath: "... and you guess"
        self.stale = False  # a change was made for which it has yet to be dealt afresh
        self.end: End | None = None
        self.retimed_s: float | None = None  # the length of a round, if changed in mid-game
        self._extra, self._at_a_prompt = extra, at_a_prompt
        self._signals: dict[str, None] = {}
        self._panels: dict[str, None] = {}

    def listen(self) -> Listen:
        # Between two rounds of guessing, "building" is rather an early guess than another game.
        waits = "ready" in self.own.intents and self.own.free == "nothing"
        more = self._at_a_prompt if self.amendable or waits or not self.begun else ()
        intents = tuple(dict.fromkeys((*self.own.intents, *self._extra, *more)))
        teams = tuple(team.name for team in self.setup.teams)
        return replace(self.own, intents=intents, players=self.setup.players, teams=teams)

    def step(self, event: Event) -> list[Action]:
        if isinstance(event, Signalled):
            self._signals.pop(event.name, None)
            self.taught = True
        actions = self.game.step(event)
        if actions and not any(isinstance(action, End) for action in actions):
            self.begun |= is_under_way(self.game.snapshot())
        return [self._pass_on(action) for action in actions]

    def regroup(self, change: Regrouped) -> list[Action]:
        """Nothing if the game cannot change its players now."""
        playable = not change.teams or all(team.players for team in change.teams)
        if not (playable and (actions := self.step(change))):
            return []
        self.setup = replace(self.setup, players=change.players, teams=change.teams)
        return [*actions, self.listen()]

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
