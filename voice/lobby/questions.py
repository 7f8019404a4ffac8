"""The lobby's questions, and those with which it checks a wish."""

from typing import Literal

from voice.games.spec import THEME, Order
from voice.protocol.actions import Confirm, Say
from voice.protocol.intents import Intent
from voice.words.lines import Lines

Question = Literal[
    "check",  # can the host hear?
    "resume",
    "same_again",  # as on the last evening
    "same_players",
    "names",
    "more_names",
    "game",
    "mode",
    "role",
    "level",
    "ending",  # no question yet: the game's last words are being spoken, over cheers of "yes!"
    "again",
]
CHOOSING = ("game", "mode", "role", "level")
NAMING = ("same_players", "names", "more_names")
YES_OR_NO = ("resume", "same_again", "same_players", "more_names", "again")


def wish(order: Order, lines: Lines, *, again: bool = False) -> str:
    """Asks whether that is what was wanted."""
    parts = [lines(f"{order.game}_say")] if order.game else []
    details = (order.mode, order.role, order.level and order.level.removeprefix(THEME))
    for it in filter(None, details):
        parts.append(lines(f"wish_{it}" if f"wish_{it}" in lines.wordings else "wish_theme", it=it))
    if not parts:
        return lines("ask_again" if again else "ask_play")
    return lines("ask_wish", wish=" ".join(parts))


def before_leaving(wish: Intent, lines: Lines) -> Confirm:
    """For a wish that would end the game in play."""
    return Confirm(Say(lines("ask_switch"), "aside"), wish, Say(lines("stay"), "aside"))
