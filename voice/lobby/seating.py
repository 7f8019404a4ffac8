"""Requests about who plays, with whom, and in which order."""

from voice.lobby.evening import MOST_PLAYERS, Evening
from voice.lobby.requests import is_for_host, misnamed, sayable
from voice.protocol.events import Heard
from voice.words.lines import Lines, listing

TEAM_PICKS = (
    *("lobby_versus", "lobby_shuffle", "lobby_swap", "lobby_pair"),
    *("lobby_move", "lobby_part_players", "lobby_team_name"),
)
COMING_AND_GOING = ("lobby_join", "lobby_add", "lobby_leave", "lobby_remove")


class Seating:
    def __init__(self, evening: Evening, lines: Lines) -> None:
        self._evening, self._lines = evening, lines

    def run(self, heard: Heard) -> str | None:
        """Does it, and words the answer. None if it was only talk."""
        known = [name for name in heard.names if name in self._evening.players]
        match heard.intent:
            case "lobby_join" | "lobby_add":
                return self._join(heard)
            case "lobby_leave" | "lobby_remove":
                return self._leave(heard, known)
            case "lobby_misnamed" if found := misnamed(heard, self._evening.players):
                self._evening.rename(*found)
                return self._lines("renamed", name=found[1])
            case "lobby_goes_first" if known:
                self._evening.put_first(known)
                return self._lines("turn_order", names=listing(self._evening.players, "then"))
            case "lobby_team_name" if heard.team_names:
                return self._name_teams(heard, known)
            case "lobby_shuffle":
                self._evening.shuffle_teams()
            case "lobby_versus" if sides := self._sides_in(heard):
                self._evening.pick_teams(*sides)
            case "lobby_pair" if len(known) == 4:
                self._evening.pick_teams(known[:2], known[2:])
            case "lobby_pair" if len(known) >= 2:
                for mover in known[:-1]:
                    self._put(mover, self._side_of(known[-1]), staying=known)
            case "lobby_swap" if len(known) == 2:
                self._swap(*known)
            case "lobby_part_players" if len(known) == 2:
                self._put(known[0], 1 - self._side_of(known[1]), staying=known)
            case "lobby_move" | "lobby_pair" if len(known) == len(heard.names) == 1:
                return self._move(heard, known[0])
            case intent if intent in TEAM_PICKS and 0 < len(known) < len(heard.names):
                return self._lines("left_unknown", names=listing(self._evening.players))
            case _:
                return None
        return self.line_up()

    def line_up(self) -> str:
        teams = self._evening.teams
        if not all(team.players for team in teams):
            return self._lines("teams_unnamed", teams=listing([team.name for team in teams]))
        return " ".join(
            self._lines("team_is", team=team.name, names=listing(team.players)) for team in teams
        )

    def _join(self, heard: Heard) -> str | None:
        evening, names = self._evening, sayable(heard.names)
        if not names:
            key = "rude_name" if heard.names else "join_who"
            return None if heard.doubtful else self._lines(key)
        new = [name for name in names if name not in evening.players]
        if not new:
            # "Ben's back" is news to nobody.
            return None if heard.loose else self._lines("joined_already", names=listing(names))
        if len(evening.players) + len(new) > MOST_PLAYERS:
            return self._lines("table_full", most=MOST_PLAYERS)
        if evening.players:
            evening.seat([*evening.players, *new])
        elif evening.heads or evening.last:
            # Seating one name among the nameless would leave them out of turns and teams.
            evening.heads += len(new) if evening.heads else 0
        else:
            evening.seat(new)
        return self._lines("joined", names=listing(new))

    def _leave(self, heard: Heard, known: list[str]) -> str | None:
        evening, names = self._evening, sayable(heard.names)
        if known:
            evening.seat(name for name in evening.players if name not in known)
            return self._lines("left", names=listing(known))
        if heard.doubtful or (heard.loose and evening.players and names):
            return None
        if not names:
            return self._lines("leave_who")
        if evening.players:
            return self._lines("left_unknown", names=listing(evening.players))
        evening.heads = max(0, evening.heads - len(names))
        return self._lines("left", names=listing(names))

    def _sides_in(self, heard: Heard) -> list[list[str]]:
        """Strangers are seated only if the host is asked: "Spain against France" is talk."""
        players = self._evening.players
        strangers = is_for_host(heard) and (not players or bool({*heard.names} & {*players}))
        groups = (
            sayable(it for it in group if strangers or it in players) for group in heard.people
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

    def _move(self, heard: Heard, mover: str) -> str | None:
        if heard.intent == "lobby_pair" and not heard.team:
            return self._lines("with_whom", name=mover)
        teams = self._evening.teams
        named = [side for side, team in enumerate(teams) if team.name == heard.team]
        target = named[0] if named else 1 - self._side_of(mover)
        sides = [[name for name in team.players if name != mover] for team in teams]
        sides[target].append(mover)
        if all(sides):
            self._evening.pick_teams(*sides)
        return self.line_up()

    def _name_teams(self, heard: Heard, known: list[str]) -> str:
        """The host cannot tell whose "our team" is, so it takes the first that has no name yet."""
        evening, names = self._evening, sayable(heard.team_names)
        if len(names) < len(heard.team_names):
            return self._lines("rude_name")
        sides = [side for side, team in enumerate(evening.teams) if team.name == heard.team]
        sides += [self._side_of(name) for name in known] + [int(0 in evening.chosen_names)]
        for side, name in zip((sides[0], 1 - sides[0]), names, strict=False):
            evening.name_team(side, name)
        return self.line_up()
