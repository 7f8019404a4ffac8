"""Who is at the table, and on which team."""

from collections.abc import Iterable, Sequence
from random import Random

from voice.games.registry import GAMES
from voice.lobby.remembering import Remembering
from voice.protocol.setup import Setup, Team
from voice.storage.memory import Memory, SavedGame
from voice.words.lines import wordings

MOST_PLAYERS = 20


class Party(Remembering):
    def __init__(self, memory: Memory, options: Setup, rng: Random, seeded: bool) -> None:
        super().__init__(memory, seeded)
        self._options, self._rng = options, rng
        self.last: Setup | None = None  # this evening's latest game
        self.players = options.players
        self.heads = len(options.players)  # 0 when unknown
        self.away: set[str] = set()  # of the household, but not playing for now
        self._visiting: set[str] = set()
        self._met = bool(memory.settings.players)  # on an earlier evening
        self._teams, self.team_names = options.teams, _team_names(options.game, options.teams)
        self.chosen_names: dict[int, str] = {}  # of teams, by side; they hold in every game
        self._renamed: dict[str, str] = {}

    def forget(self) -> None:
        super().forget()
        self.seat((), remember=False)
        self.away, self._visiting, self._met = set(), set(), False
        self.last, self.chosen_names = None, {}

    def take_up(self, saved: SavedGame) -> None:
        """Goes back to the evening that a saved game was part of, unless this one has a score."""
        setup = saved.setup
        self.score = self.score if self.score.played else saved.evening
        self._teams, self.team_names = setup.teams, _team_names(setup.game, setup.teams)
        self.players = setup.players or self.players
        self.heads = len(self.players)

    def seat(self, players: Iterable[str], *, remember: bool = True) -> None:
        """Those who stay keep their teams, and a newcomer joins the smaller one."""
        self.players = tuple(dict.fromkeys(players))[:MOST_PLAYERS]
        self.heads = len(self.players)
        sides = [[name for name in team.players if name in self.players] for team in self._teams]
        self._share_out(sides)
        fair = sides and all(sides) and abs(len(sides[0]) - len(sides[-1])) < 2
        self._teams = self._named(sides) if fair else ()
        # Names from the command line hold for this run only.
        given = set(self._options.players) - set(self.memory.settings.players)
        if remember and given.isdisjoint(self.players):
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
        if old in self._heeded.settings.helped:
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
        self._share_out(sides)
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

    def shuffle_teams(self) -> None:
        before = {frozenset(team.players) for team in self.teams}
        players = list(self.players)
        while len(players) > 2 and {frozenset(team.players) for team in self._teams} == before:
            self._rng.shuffle(players)
            self._teams = self._named([players[::2], players[1::2]])

    def take_renamed(self) -> dict[str, str]:
        """The teams that brought their wins to another game, told once."""
        renamed, self._renamed = self._renamed, {}
        return renamed

    def _share_out(self, sides: list[list[str]]) -> None:
        for name in self.players if sides else ():
            if not any(name in side for side in sides):
                min(sides, key=len).append(name)

    def _teams_in(self, game: str) -> tuple[Team, ...]:
        usual = _team_names(game, self._options.teams)
        self._rename_teams(tuple((dict(enumerate(usual)) | self.chosen_names).values()))
        return self.teams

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


def _team_names(game: str, teams: Sequence[Team]) -> tuple[str, ...]:
    spec = GAMES.get(game) or next(iter(GAMES.values()))
    return tuple(team.name for team in teams) or wordings(spec.lobby_lines)["team_names"]


def _with(names: Iterable[str], others: Sequence[str], among: bool) -> tuple[str, ...]:
    """With the others added, or taken out."""
    return tuple(
        dict.fromkeys((*names, *others) if among else (n for n in names if n not in others))
    )
