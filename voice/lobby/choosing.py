"""Fills in an order from what suits the table, and finds what is left to ask."""

from dataclasses import replace

from voice.games.registry import GAMES
from voice.games.spec import Detail, Order
from voice.lobby.evening import Evening
from voice.lobby.orders import games_for, order_of
from voice.protocol.setup import Setup


def choices(detail: str, order: Order, evening: Evening) -> list[str]:
    """What is worth offering for one part of `order`: its game, or a `Detail`."""
    if detail == "game" or not order.game:
        return games_for(order) or [*GAMES]
    spec = GAMES[order.game]
    fitting = spec.fitting(order)
    if detail == "level":
        matters = any(way.levelled for way in fitting) and not evening.has_own_level(spec.game)
        return [*spec.levels] if matters else []
    ways = [way for way in fitting if evening.suits(way)] or [*filter(evening.allows, fitting)]
    return list(dict.fromkeys(way.asked_as if detail == "mode" else way.host for way in ways))


def open_detail(order: Order, evening: Evening) -> Detail | None:
    assert order.game
    spec = GAMES[order.game]
    asked = spec.questions if spec.asks_newcomers or evening.has_played(spec.game) else ()
    for detail in asked:
        # Where the role has no question of its own, the mode's question offers it too.
        least = 1 if detail == "mode" and not order.role and "role" not in asked else 2
        if detail not in order.given and len(choices(detail, order, evening)) >= least:
            return detail
    return None


def implied(order: Order, evening: Evening) -> Order:
    """Adds the game, if only one has such a mode or role, and the mode that practice needs."""
    games = games_for(order)
    games = [game for game in games if GAMES[game].level_for(order.level)] or games
    if order.game is None and len(games) == 1:
        order = replace(order, game=games[0])
    if order.game and evening.practice and order.mode is None:
        spec = GAMES[order.game]
        untimed = replace(order, mode=spec.practice_as)
        return untimed if spec.fitting(untimed) else order
    return order


def like(last: Setup, order: Order, evening: Evening) -> Order:
    """The last game again, as far as that agrees with `order`."""
    spec, before = GAMES[last.game], order_of(last)
    if evening.practice:
        before = replace(before, mode=spec.practice_as)
    for kept in (before, replace(before, role=None), replace(before, mode=None)):
        merged = order.over(kept)
        ways = [way for way in spec.fitting(merged) if way.levelled or not order.level]
        if any(map(evening.allows, ways)):
            return merged
    return order.over(Order(last.game)) if last.game in games_for(order) else order
