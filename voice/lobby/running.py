"""A game in progress, and all that it has set going on the stage."""

from dataclasses import replace

from voice.games.game import Game
from voice.games.registry import GAMES
from voice.protocol import actions as do
from voice.protocol.actions import Action
from voice.protocol.common import Ready
from voice.protocol.events import Event, Regrouped, Signalled
from voice.protocol.setup import Setup


class Running:
    def __init__(self, game: Game, setup: Setup) -> None:
        self.game, self.setup = game, setup
        self.begun = False  # past its lesson, so that starting afresh would lose something
        self.taught = False  # its opening words have been heard out, or skipped
        self.amendable = False  # its order may go on after a breath: "... and you guess"
        self.stale = False  # a change was made for which it has yet to be dealt afresh
        self.end: do.End | None = None
        self.retimed_s: float | None = None  # the length of a round, if changed in mid-game
        self._signals: dict[str, None] = {}
        self._panels: dict[str, None] = {}

    @property
    def at_stake(self) -> bool:
        return self.begun and not self.amendable

    @property
    def at_a_prompt(self) -> bool:
        """Between two rounds of guessing, "building" is rather an early guess than another game."""
        waits = any(move.fits(Ready()) for move in self.game.moves())
        return self.amendable or not self.begun or (waits and self.game.listen().free == "nothing")

    def step(self, event: Event) -> list[Action]:
        if isinstance(event, Signalled):
            self._signals.pop(event.name, None)
            self.taught = True
        return self.note(self.game.step(event))

    def note(self, actions: list[Action]) -> list[Action]:
        if actions and not self.begun and not any(isinstance(it, do.End) for it in actions):
            # A game that counts rounds has nothing worth keeping before its first.
            snapshot = self.game.snapshot()
            self.begun = snapshot is not None and bool(snapshot.get("round", 1))
        return [self._pass_on(action) for action in actions]

    def regroup(self, change: Regrouped) -> list[Action]:
        """Nothing if the game cannot change its players now."""
        playable = not change.teams or all(team.players for team in change.teams)
        if not (playable and (actions := self.step(change))):
            return []
        self.setup = replace(
            self.setup, players=change.players, teams=change.teams, helped=change.helped
        )
        return actions

    def clear_up(self) -> list[Action]:
        """Leaves nothing behind that the next game could take for its own."""
        return [
            do.StopTimer(),
            do.HoldTimer(False),
            do.Peek(None),
            *map(do.Cancel, self._signals),
            *map(do.Show, self._panels),
        ]

    def _pass_on(self, action: Action) -> Action:
        match action:
            case do.StartTimer():
                self.begun = True
                if self.retimed_s:
                    dealt_s = self.setup.round_seconds
                    dealt_s = dealt_s or GAMES[self.setup.game].rulebook_s(self.setup)
                    return replace(action, seconds=action.seconds * self.retimed_s / dealt_s)
            case do.Signal():
                self._signals[action.name] = None
            case do.Show():
                self._panels[action.title] = None
            case do.End():
                self.end = action
        return action
