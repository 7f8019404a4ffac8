"""Who is at the table, how they like to play, and how they are doing."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random

from voice.games.registry import GAMES
from voice.games.spec import Order, Way
from voice.lobby.orders import order_of
from voice.lobby.records import Records
from voice.protocol.actions import End
from voice.protocol.setup import Record, Setup, Snapshot, Team
from voice.storage.memory import Habits, LastGame, Memory, SavedGame, Score, Settings, spend
from voice.words.lines import wordings

MOST_PLAYERS = 20
_STRETCHES = (2 / 3, 1.0, 1.5, 2.0, 3.0, 4.0)
_STEP = 1.5  # from a length given on the command line
SHORTEST_S, LONGEST_S = 5, 1800


class Evening:
    """What is in force now. Changes made by voice also go into `memory`."""

    def __init__(self, memory: Memory, options: Setup, rng: Random, seeded: bool) -> None:
        self.memory = memory
        self.score = Score()
        self.players = options.players
        self.heads = len(options.players)  # 0 when unknown
        self.away: set[str] = set()  # of the household, but not playing for now
        self._visiting: set[str] = set()
        self._met = bool(memory.settings.players)  # on an earlier evening
        self.practice = options.practice
        self.knows_games = False  # has heard what each one is
        self.themes_told = False  # until the next deal, a bare noun may then be one
        self.last: Setup | None = None
        self.chosen_names: dict[int, str] = {}  # of teams, by side; they hold in every game
        self._renamed: dict[str, str] = {}
        self.level_asked = False  # then it is announced, even if it is the same as before
        self._options, self._rng = options, rng
        self._teams = options.teams
        self.team_names = _team_names(options)
        self._used = () if seeded else memory.used
        kept = Settings() if seeded else memory.settings
        self._settings = kept.model_copy(
            update={
                "strict": options.strict or kept.strict,
                "echo": kept.echo if options.echo == "unsure" else options.echo,
            }
        )
        self._given_s = options.round_seconds
        self._levels = {game: spec.level_of(options) for game, spec in GAMES.items()}
        self._habits = Habits() if seeded else memory.habits
        self._asked_levels: dict[str, str] = {}  # tonight, as values of lobby_level
        self._reteach = False
        self._records = Records(memory, seeded)
        self._keep(records=self._records.stored)

    def record_of(self, game: str) -> Record | None:
        return self._records.of(game)

    def keep_record(self, game: str, record: Record) -> None:
        self._records.keep(game, record)
        self._keep(records=self._records.stored)

    def forget_records(self) -> None:
        self._records = Records(Memory(), seeded=False)
        self._keep(records=self._records.stored)

    @property
    def last_time(self) -> LastGame | None:
        """The last game of an earlier evening, unless the command line has other plans."""
        last = self._habits.last
        known = last and last.game in GAMES and not self._options.players
        return last if known and not self.last else None

    def note_game(self, setup: Setup) -> None:
        self.last = setup
        order, level = order_of(setup), self._asked_levels.get(setup.game)
        last = LastGame(game=setup.game, mode=order.mode, role=order.role, level=level)
        if setup.intro:
            self._keep(habits=self.memory.habits.model_copy(update={"last": last}))

    def forget(self) -> None:
        """Everything about these players. Their preferences for the host's manner stay."""
        self.forget_records()
        self.seat((), remember=False)
        self.prefer(players=(), guests=(), helped=())
        self.away, self._visiting, self._met = set(), set(), False
        self.score, self.last = Score(), None
        self._habits, self._asked_levels, self._used, self.chosen_names = Habits(), {}, (), {}
        self._levels = {game: spec.level_of(self._options) for game, spec in GAMES.items()}
        self._keep(habits=Habits(), score=Score(), used=(), saved_games={}, spared=frozenset())
        self._keep(forgotten=self.memory.forgotten + 1)

    def prefer(self, **settings: object) -> None:
        self._settings = self._settings.model_copy(update=settings)
        self._keep(settings=self.memory.settings.model_copy(update=settings))

    def seat(self, players: Iterable[str], *, remember: bool = True) -> None:
        """Those who stay keep their teams, and a newcomer joins the smaller one."""
        self.players = tuple(dict.fromkeys(players))[:MOST_PLAYERS]
        self.heads = len(self.players)
        sides = [[name for name in team.players if name in self.players] for team in self._teams]
        for name in self.players if sides else ():
            if not any(name in side for side in sides):
                min(sides, key=len).append(name)
        fair = sides and all(sides) and abs(len(sides[0]) - len(sides[-1])) < 2
        self._teams = self._named(sides) if fair else ()
        if remember:
            # Names from the command line hold for this run only.
            given = set(self._options.players) - set(self.memory.settings.players)
            if given.isdisjoint(self.players):
                self._remember_household()

    @property
    def regulars(self) -> list[str]:
        """The household, but for those who are away tonight."""
        return [name for name in self.memory.settings.players if name not in self.away]

    @property
    def _is_settled(self) -> bool:
        """Until a family's first game, coming and going only puts its list right."""
        return self._met or self.last is not None

    def welcome(self, names: list[str]) -> None:
        """Whoever joins a household is a guest, until they come on another evening too."""
        kept = self.memory.settings
        if self._is_settled:
            self._visiting |= set(names) - {*kept.players, *kept.guests}
        self.seat([*self.players, *names])

    def send_off(self, names: list[str]) -> None:
        """For tonight only."""
        self.away |= set(names) if self._is_settled else set()
        self.seat(name for name in self.players if name not in names)

    def expect(self, names: list[str], *, always: bool) -> None:
        self._visiting = self._visiting - set(names) if always else self._visiting | set(names)
        kept = self.memory.settings
        self.prefer(
            players=_with(kept.players, names, always), guests=_with(kept.guests, names, False)
        )
        self.away |= set(names) - set(self.players)

    def help(self, names: list[str], *, on: bool) -> None:
        self.prefer(helped=_with(self.memory.settings.helped, names, on))

    def pass_the_lead(self) -> None:
        """Who starts goes round."""
        self.seat([*self.players[1:], *self.players[:1]])

    def _remember_household(self) -> None:
        kept = self.memory.settings
        self.away -= set(self.players)
        here = [name for name in self.players if name not in self._visiting]
        household = (*here, *(name for name in kept.players if name in self.away))
        new = [name for name in self.players if name in self._visiting - set(kept.players)]
        guests = _with(_with(kept.guests, new, True), household, False)[-MOST_PLAYERS:]
        self.prefer(players=household[:MOST_PLAYERS], guests=guests)

    def rename(self, old: str, new: str) -> None:
        sides = ([new if name == old else name for name in team.players] for team in self._teams)
        self._teams = self._named(sides)
        self._visiting = {new if name == old else name for name in self._visiting}
        if old in self._settings.helped:
            self.help([old], on=False)
            self.help([new], on=True)
        self.seat(new if name == old else name for name in self.players)

    @property
    def teams(self) -> tuple[Team, ...]:
        """Neighbours are on different teams, unless the players chose otherwise."""
        self._teams = self._teams or self._named([self.players[::2], self.players[1::2]])
        return self._teams

    def pick_teams(self, first: Iterable[str], second: Iterable[str]) -> None:
        sides = [list(first), list(second)]
        self.seat([*self.players, *sides[0], *sides[1]])
        for name in self.players:
            if not any(name in side for side in sides):
                min(sides, key=len).append(name)
        self._teams = self._named([n for n in side if n in self.players] for side in sides)

    def name_team(self, side: int, name: str) -> None:
        names = list(self.team_names)
        if name not in names:
            self.chosen_names[side] = names[side] = name
            self._rename_teams(tuple(names))
            self._renamed = {}

    def put_first(self, names: list[str]) -> None:
        """One name starts the round of the table; several give its order."""
        place = self.players.index(names[0])
        turned = self.players[place:] + self.players[:place]
        order = [*dict.fromkeys((*names, *turned))]
        sides = [sorted(team.players, key=order.index) for team in self._teams]
        self.seat(order)
        self._teams = self._named(sides)

    def bare_setup(self, game: str) -> Setup:
        """A game that is not chosen yet, at the level at which it would be played."""
        return GAMES[game].at_level(Setup(game, "", ""), self._level(game))

    def shuffle_teams(self) -> None:
        before = {frozenset(team.players) for team in self.teams}
        players = list(self.players)
        while len(players) > 2 and {frozenset(team.players) for team in self._teams} == before:
            self._rng.shuffle(players)
            self._teams = self._named([players[::2], players[1::2]])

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

    def set_up(self, order: Order, way: Way) -> Setup:
        assert order.game
        spec = GAMES[order.game]
        if order.level:
            self._choose_level(spec.game, order.level)
        bare = Setup(spec.game, way.mode, way.host, profanity=self._options.profanity)
        teams: tuple[Team, ...] = ()
        if way.asked_as == "teams":
            usual = _team_names(replace(bare, teams=self._options.teams))
            self._rename_teams(tuple((dict(enumerate(usual)) | self.chosen_names).values()))
            teams = self.teams
        return self.dress(spec.at_level(replace(bare, teams=teams), self._level(spec.game)))

    def dress(self, setup: Setup) -> Setup:
        """Adds all that is not the choice of a game."""
        taught = () if self._reteach else self.memory.settings.taught
        return replace(
            setup,
            round_seconds=self.round_s(setup),
            players=self.players,
            teams=self.teams if setup.teams else (),
            helped=tuple(name for name in self.players if name in self._settings.helped),
            teach=setup.teach and _lesson(setup) not in taught,
            familiar=any(lesson.startswith(f"{setup.game}/") for lesson in taught),
            practice=self.practice and order_of(setup).mode == GAMES[setup.game].practice_as,
            strict=self._settings.strict,
            echo=self._settings.echo,
            used=self._used,
        )

    def round_s(self, setup: Setup) -> float | None:
        """None is the rulebook's time."""
        if self._is_given(setup):
            return self._given_s
        stretch = self._settings.stretch.get(setup.game, 1.0)
        return None if stretch == 1 else round(stretch * GAMES[setup.game].rulebook_s(setup))

    def stretch_rounds(self, setup: Setup, *, longer: bool) -> bool:
        """By one notch, in every game. Returns False at the end of the range."""
        before = self.round_s(setup)
        if self._given_s and self._is_given(setup):
            seconds = round(self._given_s * (_STEP if longer else 1 / _STEP))
            self._given_s = seconds if 1 <= seconds <= LONGEST_S else self._given_s
        else:
            now = {game: self._settings.stretch.get(game, 1.0) for game in GAMES}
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
            self.prefer(stretch={**self._settings.stretch, setup.game: stretch})

    def take_renamed(self) -> dict[str, str]:
        """The teams that brought their wins to another game, told once."""
        renamed, self._renamed = self._renamed, {}
        return renamed

    def teach_again(self) -> None:
        self._reteach = True

    def learned(self, setup: Setup) -> None:
        if setup.teach and setup.intro:
            self._reteach = False
            self.prefer(taught=tuple(dict.fromkeys((*self.memory.settings.taught, _lesson(setup)))))

    def record(self, end: End, times: int = 1) -> None:
        """With `times` at -1, a result is taken back."""
        if end.result != "quit":
            together = not end.winners
            result = Score(
                won=int(together and end.result == "won"),
                lost=int(together and end.result == "lost"),
                teams=dict.fromkeys(end.winners, 1),
            )
            self.score = self.score.plus(result, times)
            self._keep(score=self.memory.score.plus(result, times))
        self._used = spend(self._used, end.used)
        self._keep(used=spend(self.memory.used, end.used))

    def save(self, setup: Setup, snapshot: Snapshot) -> None:
        setup = replace(setup, used=(), record=None)
        self.turn_to(SavedGame(setup=setup, snapshot=snapshot, evening=self.score))

    def turn_to(self, saved: SavedGame) -> None:
        """Makes it the latest of the saved games."""
        self.drop_saved(saved.setup.game)
        self._keep(saved_games={**self.memory.saved_games, saved.setup.game: saved})

    def drop_saved(self, game: str) -> None:
        self._keep(saved_games={k: it for k, it in self.memory.saved_games.items() if k != game})

    def spare_saved(self, game: str) -> None:
        """It cannot be played now, so it is kept for another evening."""
        self.drop_saved(game)
        self._keep(spared=self.memory.spared | {game})

    def decline_saved(self, game: str) -> None:
        if saved := self.memory.saved_games.get(game):
            tonight = self.score
            self.record(GAMES[game].left_at(saved.setup, saved.snapshot))
            self.score = tonight
            self.drop_saved(game)

    def take_up(self, saved: SavedGame) -> None:
        """Goes back to the evening that a saved game was part of, unless this one has a score."""
        self.score = self.score if self.score.played else saved.evening
        self._teams, self.team_names = saved.setup.teams, _team_names(saved.setup)
        self.players = saved.setup.players or self.players
        self.heads = len(self.players)

    def _choose_level(self, game: str, value: str) -> None:
        """A level on the ladder holds on later evenings too, and a theme only tonight."""
        spec, kept = GAMES[game], dict(self.memory.habits.levels)
        self._levels[game] = spec.level_for(value) or spec.level_of(self._options)
        self._asked_levels[game] = value
        if value == "suited":
            del self._asked_levels[game]
            kept.pop(game, None)
        elif spec.suited_level and spec.levels.get(value) in spec.rungs:
            kept[game] = self._levels[game]
        self._habits = self._habits.model_copy(update={"levels": kept})
        self._keep(habits=self.memory.habits.model_copy(update={"levels": kept}))

    def _level(self, game: str) -> str:
        spec, level = GAMES[game], self._levels[game]
        given = self._options.game == game or level != next(iter(spec.levels.values()))
        if given or game in self._asked_levels or not spec.suited_level:
            return level
        chosen = self._habits.levels.get(game)
        return chosen if chosen in spec.rungs else spec.suited_level(self.record_of(game))

    def _is_given(self, setup: Setup) -> bool:
        return self._given_s is not None and self._options.game in ("", setup.game)

    def _named(self, sides: Iterable[Iterable[str]]) -> tuple[Team, ...]:
        return tuple(map(Team, self.team_names, map(tuple, sides)))

    def _rename_teams(self, names: tuple[str, ...]) -> None:
        """Each game has its own names for them, and a team's wins go with it."""
        new = dict(zip(self.team_names, names, strict=False))
        if self.score.teams and names != self.team_names:
            self._renamed = new
        wins = {new.get(name, name): won for name, won in self.score.teams.items()}
        self.score = self.score.model_copy(update={"teams": wins})
        self.team_names = names
        self._teams = self._named(team.players for team in self._teams)

    def _keep(self, **parts: object) -> None:
        self.memory = self.memory.model_copy(update=parts)


def _team_names(setup: Setup) -> tuple[str, ...]:
    game = setup.game if setup.game in GAMES else next(iter(GAMES))
    return (
        tuple(team.name for team in setup.teams) or wordings(GAMES[game].lobby_lines)["team_names"]
    )


def _with(names: Iterable[str], others: Sequence[str], among: bool) -> tuple[str, ...]:
    """With the others added, or taken out."""
    return tuple(
        dict.fromkeys((*names, *others) if among else (n for n in names if n not in others))
    )


def _lesson(setup: Setup) -> str:
    return f"{setup.game}/{setup.mode}/{setup.host}"


def _notch(stretch: float, longer: bool) -> float:
    if longer:
        return min((notch for notch in _STRETCHES if notch > stretch), default=stretch)
    return max((notch for notch in _STRETCHES if notch < stretch), default=stretch)
