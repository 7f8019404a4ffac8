"""The lobby's questions: how each is worded."""

from typing import Literal

from voice.games.registry import GAMES
from voice.games.spec import THEME, Order
from voice.lobby.choosing import choices
from voice.lobby.evening import Evening
from voice.words.lines import Lines, listing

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
NAMING = ("same_players", "names", "more_names")
YES_OR_NO = ("resume", "same_again", "same_players", "more_names", "again")


def on_offer(question: Question, order: Order, evening: Evening) -> tuple[str, ...]:
    match question:
        case "game" | "mode" | "role" | "level":
            return tuple(choices(question, order, evening))
    return ()


def word(question: Question, order: Order, evening: Evening, lines: Lines) -> str:
    match question:
        case "resume":
            assert evening.memory.saved
            return lines("ask_resume", game=lines(f"{evening.memory.saved.setup.game}_name"))
        case "same_players":
            return lines("ask_same_players", names=listing(evening.memory.settings.players))
        case "game":
            games = choices(question, order, evening)
            if evening.knows_games:
                names = [lines(f"{game}_say") for game in games]
                return lines("ask_game_briefly", games=listing(names, "or"))
            evening.knows_games = True
            return lines("ask_game", games=" Or ".join(lines(f"{game}_offer") for game in games))
        case "mode" | "role":
            offers = [lines(f"{order.game}_{it}") for it in choices(question, order, evening)]
            return lines(f"{order.game}_ask_{question}", choices=listing(offers, "or"))
        case "level":
            return lines(f"{order.game}_ask_level")
        case "ending":
            return lines("ask_again")
    return lines(f"ask_{question}")


def wish(order: Order, lines: Lines, *, again: bool = False) -> str:
    """Asks whether that is what was wanted."""
    parts = [lines(f"{order.game}_say")] if order.game else []
    details = (order.mode, order.role, order.level and order.level.removeprefix(THEME))
    for it in filter(None, details):
        parts.append(lines(f"wish_{it}" if f"wish_{it}" in lines.wordings else "wish_theme", it=it))
    if not parts:
        return lines("ask_again" if again else "ask_play")
    return lines("ask_wish", wish=" ".join(parts))


def comparison(question: Question, order: Order, lines: Lines) -> str:
    """How the things on offer differ."""
    if question in ("mode", "role", "level"):
        return lines(f"{order.game}_compare_{question}")
    each = (lines(f"{game}_compare") for game in GAMES)
    return lines("compare_game", games=" ".join(each))


def hint(question: Question, order: Order, evening: Evening, lines: Lines) -> str:
    """What can be said now."""
    match question:
        case "game":
            names = [lines(f"{game}_say") for game in GAMES]
            return lines("hint_game", games=listing(names, "or"))
        case "mode" | "role":
            words = [lines(f"say_{it}") for it in choices(question, order, evening)]
            return lines("hint_choice", choices=listing(words, "or"))
        case "level":
            return lines(f"{order.game}_hint_level")
        case "ending":
            return lines("hint_again")
        case "resume" | "same_again" | "same_players":
            return f"{word(question, order, evening, lines)} {lines('hint_yes_no')}"
    return lines(f"hint_{question}")
