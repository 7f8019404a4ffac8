"""A game under a silent host, from which probes and benchmarks learn what it listens for."""

from dataclasses import replace
from functools import cache
from random import Random

from voice.app.game_factory import GameFactory
from voice.host.host import Host
from voice.host.ports import Mouth, View
from voice.host.stage import Style
from voice.lobby.lobby import Lobby
from voice.protocol.common import Ready
from voice.protocol.expectation import Expectation
from voice.protocol.listen import Listen
from voice.protocol.setup import Setup
from voice.storage.memory import Memory
from voice.understanding.policy import Weighed


@cache
def _factory() -> GameFactory:
    return GameFactory(Random(0), lambda text: None)


def rehearse(setup: Setup) -> Host:
    """The game has been dealt, and the players have said that they are ready."""
    lobby = Lobby(_factory().new_game, Memory(), Random(0), first=replace(setup, teach=False))
    host = Host(lobby, Mouth(), View(), lambda entry: None, Style(gaps=False))
    host.start()
    host.hear([Weighed(Ready())], 0, 0)
    host.advance(0)
    return host


def in_play(setup: Setup) -> Listen:
    """Unless `setup` names a secret, the ear gets neither it nor its hint: no word is favoured."""
    listen = rehearse(setup).listen
    if setup.secret:
        return listen
    return replace(listen, claimed=(), expected=Expectation())
