"""Wishes that only a game understands, when they come with an order for it or amount to one."""

from collections.abc import Callable, Sequence
from functools import partial

from voice.games.registry import GAMES
from voice.games.spec import Order
from voice.lobby import intents as said
from voice.lobby.evening import Evening
from voice.lobby.questions import before_leaving
from voice.protocol.actions import Action, Hush, Say
from voice.protocol.intents import Intent, Stakes
from voice.protocol.moves import Move
from voice.words.lines import Lines


class PassingOn:
    """In "you be the referee, Ana will be the architect", the second half is for the new game."""

    def __init__(
        self, evening: Evening, lines: Lines, play: Callable[[Intent], list[Action]]
    ) -> None:
        self._evening, self._lines, self._play = evening, lines, play
        self._waiting: dict[str, list[Intent]] = {}

    def take(self, game: str) -> tuple[Intent, ...]:
        return tuple(self._waiting.pop(game, ()))

    def overheard(self, game: str) -> list[Move]:
        """Ahead of the game's own moves, which go on to play the wish as well."""
        keep = partial(self._keep, game)
        return [
            Move(it, keep, ask=False, only=lambda it: it.when.leads) for it in GAMES[game].wishes
        ]

    def in_game(self, game: str, *, at_stake: bool) -> list[Move]:
        """For a wish that this way to play cannot meet."""
        ask = partial(before_leaving, lines=self._lines)
        stakes = Stakes.SERIOUS if at_stake else Stakes.UNDOABLE
        return [
            Move(kind, partial(self._order, game, orders, said.SwitchTo), True, stakes, ask)
            for kind, orders in GAMES[game].wishes.items()
        ]

    def between_games(self, in_question: str) -> list[Move]:
        def hear(game: str, orders: Sequence[Order], wish: Intent) -> list[Action]:
            if game == in_question or wish.when.leads:
                return self._order(game, orders, said.Pick, wish)
            self._keep(game, wish)
            return [Say(self._lines(f"{game}_for_that_game"))]

        return [
            Move(kind, partial(hear, game, orders))
            for game, spec in GAMES.items()
            for kind, orders in spec.wishes.items()
        ]

    def _keep(self, game: str, wish: Intent) -> list[Action]:
        others = [it for it in self._waiting.get(game, ()) if type(it) is not type(wish)]
        self._waiting[game] = [*others, wish]
        return []

    def _order(
        self, game: str, orders: Sequence[Order], kind: type[said.Wish], wish: Intent
    ) -> list[Action]:
        self._keep(game, wish)
        if wish.when.leads:
            return [Hush()]
        possible = (it for it in orders if any(map(self._evening.allows, GAMES[game].fitting(it))))
        order = next(possible, orders[0])
        return self._play(kind(mode=order.mode, role=order.role))
