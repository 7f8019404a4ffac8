"""What the host says as it deals a game: only what differs from the last one."""

from collections.abc import Callable

from voice.games.registry import GAMES
from voice.games.spec import THEME
from voice.lobby.evening import Evening
from voice.protocol.setup import Setup
from voice.words.lines import Lines


def announcement(
    setup: Setup, evening: Evening, lines: Lines, line_up: Callable[[], str]
) -> list[str]:
    last, spec = evening.last, GAMES[setup.game]
    level = spec.level_of(setup)
    words = [lines("again")]
    asked, evening.level_asked = evening.level_asked, False
    if asked or not last or _choice(last) != _choice(setup):
        own = "theme_level" if level.startswith(THEME) else "own_level"
        key = f"{setup.game}_{level}" if level in spec.levels.values() else own
        named = lines(key, theme=level.removeprefix(THEME))
        words = [lines(f"{setup.game}_start_{setup.mode}_{setup.host}", level=named)]
    if setup.teams and not (last and last.teams == setup.teams):
        renamed = evening.take_renamed()
        told = [lines("team_renamed", old=old, new=new) for old, new in renamed.items()]
        words += told if told and not setup.players else [*told, line_up()]
    return words


def _choice(setup: Setup) -> tuple[str, ...]:
    return setup.game, setup.mode, setup.host, GAMES[setup.game].level_of(setup)
