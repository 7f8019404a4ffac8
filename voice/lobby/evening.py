"""How the table likes to play, from which each game is set up."""

from dataclasses import replace
from random import Random

from voice.games.registry import GAMES
from voice.games.spec import Order, Way
from voice.lobby.orders import order_of
from voice.lobby.party import Party
from voice.protocol.setup import Setup
from voice.storage.memory import LastGame, Memory

_STRETCHES = (2 / 3, 1.0, 1.5, 2.0, 3.0, 4.0)
_STEP = 1.5  # from a length given on the command line
SHORTEST_S, LONGEST_S = 5, 1800


class Evening(Party):
    """With its bases, all that is in force now."""

    def __init__(self, memory: Memory, options: Setup, rng: Random, seeded: bool) -> None:
        super().__init__(memory, options, rng, seeded)
        self.practice = options.practice
        self.knows_games = False  # has heard what each one is
        self.themes_told = False  # until the next deal, a bare noun may then be one
        self.level_asked = False  # then it is announced, even if it is the same as before
        self.reteach = False  # they have asked for the rules
        self._given_s = options.round_seconds
        self._asked_levels: dict[str, str] = {}  # tonight, as values of lobby_level
        kept = self._heeded.settings
        echo = kept.echo if options.echo == "unsure" else options.echo
        self._heed(
            settings=kept.model_copy(update={"strict": options.strict or kept.strict, "echo": echo})
        )

    @property
    def last_time(self) -> LastGame | None:
        """The last game of an earlier evening, unless the command line has other plans."""
        last = self._heeded.habits.last
        known = last and last.game in GAMES and not self._options.players
        return last if known and not self.last else None

    def note_game(self, setup: Setup) -> None:
        self.last = setup
        order, level = order_of(setup), self._asked_levels.get(setup.game)
        last = LastGame(game=setup.game, mode=order.mode, role=order.role, level=level)
        if setup.intro:
            self._note_habits(last=last)

    def forget(self) -> None:
        super().forget()
        self._asked_levels = {}

    def bare_setup(self, game: str) -> Setup:
        """A game that is not chosen yet, at the level at which it would be played."""
        return GAMES[game].at_level(Setup(game, "", ""), self._level(game))

    def suits(self, way: Way) -> bool:
        return not self.heads or self.heads >= way.offered_from

    def allows(self, way: Way) -> bool:
        return not self.heads or self.heads >= way.fewest

    def has_played(self, game: str) -> bool:
        taught = any(lesson.startswith(f"{game}/") for lesson in self.memory.settings.taught)
        return taught or self.record_of(game) is not None

    def has_own_level(self, game: str) -> bool:
        """Whether the command line gave a level that no question offers: a list of words."""
        spec = GAMES[game]
        return spec.level_of(self._options) not in spec.levels.values()

    def has_level(self, game: str, value: str) -> bool:
        """`value` is one of lobby_level."""
        if value == "own":
            return self.has_own_level(game)
        return bool(GAMES[game].suited_level if value == "suited" else GAMES[game].level_for(value))

    def set_up(self, order: Order, way: Way) -> Setup:
        assert order.game
        spec = GAMES[order.game]
        if order.level:
            self._choose_level(spec.game, order.level)
        teams = self._teams_in(spec.game) if way.asked_as == "teams" else ()
        bare = Setup(spec.game, way.mode, way.host, teams=teams, profanity=self._options.profanity)
        return self.dress(spec.at_level(bare, self._level(spec.game)))

    def dress(self, setup: Setup) -> Setup:
        """Adds all that is not the choice of a game."""
        taught = () if self.reteach else self.memory.settings.taught
        return replace(
            setup,
            round_seconds=self.round_s(setup),
            players=self.players,
            teams=self.teams if setup.teams else (),
            helped=tuple(name for name in self.players if name in self._heeded.settings.helped),
            teach=setup.teach and _lesson(setup) not in taught,
            familiar=any(lesson.startswith(f"{setup.game}/") for lesson in taught),
            practice=self.practice and order_of(setup).mode == GAMES[setup.game].practice_as,
            strict=self._heeded.settings.strict,
            echo=self._heeded.settings.echo,
            used=self._heeded.used,
        )

    def round_s(self, setup: Setup) -> float | None:
        """None is the rulebook's time."""
        if self._is_given(setup):
            return self._given_s
        stretch = self._heeded.settings.stretch.get(setup.game, 1.0)
        return None if stretch == 1 else round(stretch * GAMES[setup.game].rulebook_s(setup))

    def stretch_rounds(self, setup: Setup, *, longer: bool) -> bool:
        """By one notch, in every game. Returns False at the end of the range."""
        before = self.round_s(setup)
        if self._given_s and self._is_given(setup):
            seconds = round(self._given_s * (_STEP if longer else 1 / _STEP))
            self._given_s = seconds if 1 <= seconds <= LONGEST_S else self._given_s
        else:
            now = {game: self._heeded.settings.stretch.get(game, 1.0) for game in GAMES}
            self.prefer(stretch={game: _notch(at, longer) for game, at in now.items()})
        return self.round_s(setup) != before

    def time_rounds(self, setup: Setup, seconds: float | None) -> None:
        """None puts every game back to its rulebook's time."""
        if self._is_given(setup):
            self._given_s = None
        if seconds is None:
            self.prefer(stretch={})
        else:
            stretch = seconds / GAMES[setup.game].rulebook_s(setup)
            self.prefer(stretch={**self._heeded.settings.stretch, setup.game: stretch})

    def learned(self, setup: Setup) -> None:
        if setup.teach and setup.intro:
            self.reteach = False
            self.prefer(taught=tuple(dict.fromkeys((*self.memory.settings.taught, _lesson(setup)))))

    def _choose_level(self, game: str, value: str) -> None:
        """A level on the ladder holds on later evenings too, and a theme only tonight."""
        spec, kept = GAMES[game], dict(self.memory.habits.levels)
        self._asked_levels[game] = value
        if value == "suited":
            del self._asked_levels[game]
            kept.pop(game, None)
        elif spec.suited_level and spec.levels.get(value) in spec.rungs:
            kept[game] = spec.levels[value]
        self._note_habits(levels=kept)

    def _level(self, game: str) -> str:
        spec, asked = GAMES[game], self._asked_levels.get(game)
        level = spec.level_for(asked) or spec.level_of(self._options)
        given = self._options.game == game or level != next(iter(spec.levels.values()))
        if given or asked or not spec.suited_level:
            return level
        chosen = self._heeded.habits.levels.get(game)
        return chosen if chosen in spec.rungs else spec.suited_level(self.record_of(game))

    def _is_given(self, setup: Setup) -> bool:
        return self._given_s is not None and self._options.game in ("", setup.game)


def _lesson(setup: Setup) -> str:
    return f"{setup.game}/{setup.mode}/{setup.host}"


def _notch(stretch: float, longer: bool) -> float:
    if longer:
        return min((notch for notch in _STRETCHES if notch > stretch), default=stretch)
    return max((notch for notch in _STRETCHES if notch < stretch), default=stretch)
