"""Requests about who plays, with whom, and in which order."""

from functools import partial

from voice.lobby import intents as said
from voice.lobby.evening import Evening
from voice.lobby.naming import misnamed, sayable
from voice.lobby.party import MOST_PLAYERS
from voice.protocol.actions import Action, Say
from voice.protocol.intents import Stakes
from voice.protocol.moves import Move, if_addressed
from voice.words.lines import Lines, listing


class Seating:
    def __init__(self, evening: Evening, lines: Lines) -> None:
        self._evening, self._lines = evening, lines

    def moves(self, *, between: bool, teams: bool, prompt: bool) -> list[Move]:
        """In a game, only what cannot be a guess, or suits its `teams` or its `prompt`."""
        players, picking = self._evening.players, between or teams
        join = said.Join | said.Add if between else said.Join
        leave = said.Leave | said.Absent | said.Remove if between else said.Leave | said.Absent

        def no_news(it: said.AboutPeople) -> bool:
            """As "Ben's back" is, or the leaving of somebody who never played."""
            known = len(self._known(it))
            idle = known == len(it.names) if isinstance(it, said.Join) else players and not known
            return bool(it.names and idle)

        return [
            Move(join | leave, self._come_or_go, True, Stakes.COSTLY, False, no_news),
            Move(join | leave, self._come_or_go, only=lambda it: not no_news(it)),
            Move(said.Misnamed, self._rename, between),
            Move(said.GoesFirst, self._put_first, between or prompt, only=self._known),
            # Strangers are seated only if the host is asked: "Spain against France" is talk.
            if_addressed(said.Versus, partial(self._versus, strangers=True), picking or prompt),
            Move(said.Versus, self._versus, picking or prompt, only=self._known),
            Move(said.NameTeam, self._name_teams, picking, only=lambda it: it.team_names),
            Move(
                said.Shuffle | said.Swap | said.Pair | said.Separate | said.MoveOver,
                self._regroup,
                picking,
            ),
        ]

    def _known(self, about: said.AboutPeople) -> list[str]:
        return [name for name in about.names if name in self._evening.players]

    def _say(self, key: str, **slots: object) -> list[Action]:
        return [Say(self._lines(key, **slots))]

    def _come_or_go(self, about: said.AboutPeople) -> list[Action]:
        return self._join(about) if isinstance(about, said.Join) else self._leave(about)

    def _rename(self, told: said.Misnamed) -> list[Action]:
        if not (found := misnamed(told, self._evening.players)):
            return []
        self._evening.rename(*found)
        return self._say("renamed", name=found[1])

    def _put_first(self, about: said.GoesFirst) -> list[Action]:
        self._evening.put_first(self._known(about))
        return self._say("turn_order", names=listing(self._evening.players, "then"))

    def _versus(self, about: said.Versus, *, strangers: bool = False) -> list[Action]:
        if not (sides := self._sides_in(about, strangers)):
            return self._regroup(about)
        self._evening.pick_teams(*sides)
        return [Say(self.line_up())]

    def _regroup(self, about: said.AboutPeople) -> list[Action]:
        known = self._known(about)
        match about:
            case said.Shuffle():
                self._evening.shuffle_teams()
            case said.Pair() if len(known) == 4:
                self._evening.pick_teams(known[:2], known[2:])
            case said.Pair() if len(known) >= 2:
                for mover in known[:-1]:
                    self._put(mover, self._side_of(known[-1]), staying=known)
            case said.Swap() if len(known) == 2:
                self._swap(*known)
            case said.Separate() if len(known) == 2:
                self._put(known[0], 1 - self._side_of(known[1]), staying=known)
            case said.Pair(names=[name], team="") if known:
                return self._say("with_whom", name=name)
            case said.MoveOver(names=[name]) | said.Pair(names=[name]) if known:
                self._move(name, about.team)
            case _ if 0 < len(known) < len(about.names):
                return self._say("left_unknown", names=listing(self._evening.players))
            case _:
                return []
        return [Say(self.line_up())]

    def line_up(self) -> str:
        teams = self._evening.teams
        if not all(team.players for team in teams):
            return self._lines("teams_unnamed", teams=listing([team.name for team in teams]))
        return " ".join(
            self._lines("team_is", team=team.name, names=listing(team.players)) for team in teams
        )

    def _join(self, about: said.AboutPeople) -> list[Action]:
        evening, names = self._evening, sayable(about.names)
        if not names:
            key = "rude_name" if about.names else "join_who"
            return self._say(key)
        new = [name for name in names if name not in evening.players]
        if not new:
            return self._say("joined_already", names=listing(names))
        if len(evening.players) + len(new) > MOST_PLAYERS:
            return self._say("table_full", most=MOST_PLAYERS)
        if evening.players:
            evening.welcome(new)
        elif (len(new) == 1 and (evening.heads or evening.last)) or len(new) < evening.heads:
            # Seating one name among the nameless would leave them out of turns and teams.
            evening.heads += len(new) if evening.heads else 0
        else:
            evening.seat(new)
        return self._say("joined", names=listing(new))

    def _leave(self, about: said.AboutPeople) -> list[Action]:
        evening, names = self._evening, sayable(about.names)
        if known := self._known(about):
            evening.send_off(known)
            return self._say(
                "absent" if isinstance(about, said.Absent) else "left", names=listing(known)
            )
        if away := [it for it in names if it in (*evening.away, *evening.memory.settings.guests)]:
            return self._say("absent", names=listing(away))
        if not names:
            return self._say("leave_who")
        if evening.players:
            return self._say("left_unknown", names=listing(evening.players))
        evening.heads = max(0, evening.heads - len(names))
        return self._say("left", names=listing(names))

    def _sides_in(self, about: said.Versus, strangers: bool) -> list[list[str]]:
        players = self._evening.players
        strangers &= not players or bool(self._known(about))
        groups = (
            sayable(it for it in group if strangers or it in players) for group in about.people
        )
        sides = [group for group in groups if group]
        names = [name for side in sides for name in side]
        if len(sides) > 2 or (len(sides) == 1 and len(names) >= max(4, len(players))):
            sides = [names[: len(names) // 2], names[len(names) // 2 :]]
        elif len(sides) == 1:
            sides.append([name for name in players if name not in names])
        return sides if sides and all(sides) and len(names) == len(set(names)) else []

    def _side_of(self, name: str) -> int:
        return int(name not in self._evening.teams[0].players)

    def _swap(self, one: str, other: str) -> None:
        places = {one: other, other: one}
        teams = self._evening.teams
        self._evening.pick_teams(*([places.get(n, n) for n in it.players] for it in teams))

    def _put(self, mover: str, side: int, *, staying: list[str]) -> None:
        """In place of another, so that the teams keep their sizes."""
        others = [name for name in self._evening.teams[side].players if name not in staying]
        if self._side_of(mover) != side and others:
            self._swap(mover, others[-1])

    def _move(self, mover: str, to: str) -> None:
        teams = self._evening.teams
        named = [side for side, team in enumerate(teams) if team.name == to]
        target = named[0] if named else 1 - self._side_of(mover)
        sides = [[name for name in team.players if name != mover] for team in teams]
        sides[target].append(mover)
        if all(sides):
            self._evening.pick_teams(*sides)

    def _name_teams(self, about: said.NameTeam) -> list[Action]:
        """The host cannot tell whose "our team" is, so it takes the first that has no name yet."""
        evening, names = self._evening, sayable(about.team_names)
        if len(names) < len(about.team_names):
            return self._say("rude_name")
        sides = [side for side, team in enumerate(evening.teams) if team.name == about.team]
        sides += [self._side_of(name) for name in self._known(about)] + [
            int(0 in evening.chosen_names)
        ]
        for side, name in zip((sides[0], 1 - sides[0]), names, strict=False):
            evening.name_team(side, name)
        return [Say(self.line_up())]
