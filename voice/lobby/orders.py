"""Compares what players have asked for with the games on offer."""

from dataclasses import replace

from voice.games.registry import GAMES
from voice.games.spec import Order
from voice.lobby.intents import SwitchTo
from voice.protocol.setup import Setup


def order_of(setup: Setup) -> Order:
    """What to ask for to play the same way again."""
    way = GAMES[setup.game].way_of(setup)
    return Order(setup.game, way.asked_as if way else None, setup.host)


def fulfils(setup: Setup, order: Order) -> bool:
    """Whether `order` asks for nothing that `setup` lacks."""
    spec, ordered = GAMES[setup.game], order_of(setup)
    at_level = order.level is None or spec.level_for(order.level) == spec.level_of(setup)
    return at_level and replace(order, level=None).over(ordered) == ordered


def games_for(order: Order) -> list[str]:
    return [game for game, spec in GAMES.items() if spec.fitting(order)]


def wish_for(played: Setup, level: str | None) -> SwitchTo | None:
    """The order that players gave within a game, to go on at another of its levels."""
    asked_as = [name for name, it in GAMES[played.game].levels.items() if it == level]
    return SwitchTo(level=asked_as[0]) if asked_as else None


def level_beside(played: Setup, step: int) -> str | None:
    """The value of lobby_level that is so much harder, or None at the end of the ladder."""
    spec = GAMES[played.game]
    rungs, level = spec.rungs, spec.level_of(played)
    now = rungs.index(level if level in rungs else next(iter(spec.levels.values())))
    then = min(max(now + step, 0), len(rungs) - 1)
    return next((it for it in spec.levels if spec.levels[it] == rungs[then] and then != now), None)
