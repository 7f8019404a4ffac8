"""Reads orders and names out of what was heard."""

import re

from rapidfuzz import fuzz

from voice.games.spec import Order
from voice.protocol.events import Heard
from voice.words.dictionary import lookup, pronunciations
from voice.words.guesses import is_rude
from voice.words.names import are_people, is_personal, names_in
from voice.words.tokens import normalise, tokenise

ORDER_GROUPS = ("lobby_game", "lobby_mode", "lobby_role", "lobby_level")
CALL_GROUP = "lobby_call"
_REFUSALS = frozenset(("not", "no", "don't", "never", "hate", "without", "except"))
_NAME_LEAD = re.compile(r"\b(?:no|it's|it is|just|but|i said|i'm|i am|\w+ name(?:'s| is))\b")
_MISTAKABLE = 55  # of 100: how alike two names are spelled or said
_ANSWERS = {"yes": "yes", "yeah": "yes", "yep": "yes", "no": "no", "nope": "no"}


def calls_host(heard: Heard) -> bool:
    readings = (other.text.replace(" ", "") for other in heard.alternatives)
    named = CALL_GROUP in dict(heard.keywords)
    return named or heard.intent == "lobby_wake" or any("toastmaster" in it for it in readings)


def is_for_host(heard: Heard) -> bool:
    """Rather than possibly for the other players."""
    return heard.typed or calls_host(heard)


def order_in(heard: Heard) -> Order:
    """From a command's slots, or from the keywords of loose talk that refuses nothing."""
    found = dict(heard.slots)
    if "lobby_part" in found:
        found["lobby_role"] = found["lobby_part"]
    if heard.intent == "text" and _REFUSALS.isdisjoint(heard.text.split()):
        found = dict(heard.keywords)
    return Order(*(found.get(group) for group in ORDER_GROUPS))


def answer_in(heard: Heard) -> str | None:
    """A yes or no that has more behind it: "yes we would love to"."""
    words = heard.text.split()
    if not 0 < len(words) <= 6 or words[1:2] in (["idea"], ["one"], ["but"]):
        return None
    return _ANSWERS.get(words[0])


def names_of(text: str, *, sure: bool = True) -> list[str]:
    """Unless `sure` that these are names, one word that is no name spoils them all."""
    names = names_in(tokenise(text), spoken=not sure)
    return names if sure or all(map(is_personal, names)) else []


def introduced(text: str) -> list[str]:
    """The names in "we are ...", where Lily is a person if she is listed with people."""
    return names if are_people(names := names_of(text)) else names_of(text, sure=False)


def sayable(names: list[str]) -> list[str]:
    """A given name may also be a rude word."""
    return [name for name in names if not is_rude(name) or _is_proper(name)]


def find_player(name: str, players: tuple[str, ...]) -> str | None:
    """A recogniser may spell one name in two ways."""
    same = [player for player in players if normalise(player) == normalise(name)]
    sounds = set(pronunciations(name)) - {""}
    alike = (player for player in players if not sounds.isdisjoint(pronunciations(player)))
    return same[0] if same else next(alike, None)


def players_in(text: str, players: tuple[str, ...]) -> list[str]:
    """In the order spoken."""
    words = text.split()
    spans = (" ".join(words[at : at + size]) for at in range(len(words)) for size in (2, 1))
    return list(dict.fromkeys(filter(None, (find_player(span, players) for span in spans))))


def misnamed(text: str, players: tuple[str, ...]) -> tuple[str, str] | None:
    """The wrong name and the right one, from "it's Pete, not Peter" or from "I said Pete"."""
    parts = (part.strip() for part in _NAME_LEAD.sub("|", text).replace("not ", "|~").split("|"))
    said = [part for part in parts if part]
    denied = [find_player(part[1:], players) for part in said if part.startswith("~")]
    meant = [part for part in said if not part.startswith("~")]
    names = sayable(names_of(meant[0], sure=any(denied))) if len(meant) == 1 else []
    if len(names) != 1 or names[0] in players or not players:
        return None
    if denied:
        return (denied[0], names[0]) if denied[0] else None
    alike, old = max((_likeness(names[0], player), player) for player in players)
    return (old, names[0]) if alike >= _MISTAKABLE else None


def _likeness(one: str, other: str) -> float:
    sounds = (fuzz.ratio(a, b) for a in pronunciations(one) for b in pronunciations(other))
    return max([fuzz.token_set_ratio(normalise(one), normalise(other)), *sounds])


def _is_proper(name: str) -> bool:
    entry = lookup(name)
    return bool(entry and entry.proper)
