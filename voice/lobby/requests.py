"""What the lobby takes from the slots of a request."""

from collections.abc import Iterable

from rapidfuzz import fuzz

from voice.games.registry import GAMES
from voice.games.spec import Order
from voice.protocol.events import Heard
from voice.protocol.setup import Setup
from voice.words.dictionary import pronunciations
from voice.words.rudeness import is_rude_name
from voice.words.tokens import normalise

ORDER_GROUPS = ("lobby_game", "lobby_mode", "lobby_role", "lobby_level")
_MISTAKABLE = 55  # of 100: how alike two names are spelled or said


def calls_host(heard: Heard) -> bool:
    return heard.called or heard.intent == "lobby_wake"


def is_for_host(heard: Heard) -> bool:
    """Rather than possibly for the other players."""
    return heard.typed or calls_host(heard)


def order_in(heard: Heard) -> Order:
    found = dict(heard.keywords if heard.intent == "text" else heard.slots)
    if "lobby_part" in found:
        found.setdefault("lobby_role", found["lobby_part"])
    return Order(*(found.get(group) for group in ORDER_GROUPS))


def wish_for(played: Setup, level: str | None) -> Heard | None:
    """The order that players gave within a game, to go on at another of its levels."""
    asked_as = [name for name, it in GAMES[played.game].levels.items() if it == level]
    if not asked_as:
        return None
    return Heard("lobby_switch_to", "", {"lobby_level": asked_as[0]}, confirmed=True)


def sayable(names: Iterable[str]) -> list[str]:
    return [name for name in names if not is_rude_name(name)]


def misnamed(heard: Heard, players: tuple[str, ...]) -> tuple[str, str] | None:
    """The wrong name and the right one, from "it's Pete, not Peter" or from "I said Pete"."""
    if not (players and 0 < len(heard.names) == len(heard.people) <= 2):
        return None
    meant, *denied = heard.names
    if meant in players or is_rude_name(meant):
        return None
    if denied:
        return (denied[0], meant) if denied[0] in players else None
    alike, old = max((_likeness(meant, player), player) for player in players)
    return (old, meant) if alike >= _MISTAKABLE else None


def _likeness(one: str, other: str) -> float:
    sounds = (fuzz.ratio(a, b) for a in pronunciations(one) for b in pronunciations(other))
    return max([fuzz.token_set_ratio(normalise(one), normalise(other)), *sounds])
