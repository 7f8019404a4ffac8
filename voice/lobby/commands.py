"""What players may ask for at any time: the score, a setting, a seat at the table."""

from voice.games.registry import GAMES
from voice.lobby.evening import LONGEST_S, MOST_PLAYERS, SHORTEST_S, Evening
from voice.lobby.requests import find_player, is_for_host, misnamed, names_of, players_in, sayable
from voice.protocol.events import Heard
from voice.protocol.setup import Setup
from voice.storage.memory import Score
from voice.words.lines import Lines, listing

_PREFERENCES: dict[str, dict[str, object]] = {
    "lobby_strict_on": {"strict": True},
    "lobby_strict_off": {"strict": False},
    "lobby_echo_always": {"echo": "always"},
    "lobby_echo_never": {"echo": "never"},
    "lobby_echo_unsure": {"echo": "unsure"},
}
ROUND_LENGTH = ("lobby_longer", "lobby_shorter", "lobby_seconds", "lobby_minutes", "lobby_usual")
TEAM_PICKS = ("lobby_shuffle", "lobby_swap", "lobby_pair")
SEATING = ("lobby_join", "lobby_add", "lobby_leave", "lobby_remove", "lobby_versus")
# Each of these is worded so that it cannot be a guess.
IN_GAME = (
    *("lobby_score", "lobby_who", "lobby_teams", "lobby_join", "lobby_leave"),
    *("lobby_practice_on", "lobby_practice_off", *ROUND_LENGTH, *_PREFERENCES),
)
BETWEEN_GAMES = (
    *IN_GAME,
    *("lobby_score_word", "lobby_more_time", "lobby_add", "lobby_remove"),
    *("lobby_versus", "lobby_misnamed", *TEAM_PICKS),
)


class LobbyCommands:
    def __init__(self, evening: Evening, lines: Lines) -> None:
        self._evening, self._lines = evening, lines

    def run(self, heard: Heard, setup: Setup) -> str | None:
        """Does it for the game of `setup`, and words the answer. None if it was only talk."""
        evening, text = self._evening, heard.slots.get("text", "")
        match heard.intent:
            case "lobby_score" | "lobby_score_word":
                return self._full_score()
            case "lobby_who":
                key = "players" if evening.players else "players_unknown"
                return self._lines(key, names=listing(evening.players))
            case "lobby_teams":
                return self.line_up()
            case "lobby_shuffle":
                evening.shuffle_teams()
                return self.line_up()
            case "lobby_swap" | "lobby_pair":
                return self._regroup(heard.text, together=heard.intent == "lobby_pair")
            case "lobby_misnamed":
                return self._rename(heard.text)
            case "lobby_versus":
                return self._versus(heard.text, strangers=is_for_host(heard))
            case "lobby_join" | "lobby_add":
                plain = heard.intent == "lobby_join" or heard.text.startswith("add ")
                return self._join(text, sure=plain and not text.startswith("the "))
            case "lobby_leave" | "lobby_remove":
                return self._leave(text)
            case "lobby_longer" | "lobby_more_time" | "lobby_shorter":
                longer = heard.intent != "lobby_shorter"
                moved = evening.stretch_rounds(setup, longer=longer)
                return self._length("rounds" if moved else "rounds_limit", setup)
            case "lobby_seconds" | "lobby_minutes":
                unit_s = 60 if heard.intent == "lobby_minutes" else 1
                return self._time(int(heard.slots.get("number", "1")) * unit_s, setup)
            case "lobby_usual":
                evening.time_rounds(setup, None)
                return self._length("rounds", setup)
            case "lobby_practice_on" | "lobby_practice_off":
                evening.practice = heard.intent == "lobby_practice_on"
            case intent if intent in _PREFERENCES:
                evening.prefer(**_PREFERENCES[intent])
            case _:
                return None
        return self._lines(heard.intent.removeprefix("lobby_"))

    def score(self) -> str:
        """This evening's. Empty before the first game has ended."""
        score = self._evening.score
        parts = [self._team_score(score)] if score.teams else []
        if together := score.won + score.lost:
            key = "score_none_won" if not score.won else "score" if score.lost else "score_all_won"
            key = "score_besides" if score.teams else key
            won = (score.won or "none") if score.teams else _games(score.won)
            parts.append(self._lines(key, won=won, played=_games(together)))
        return " ".join(parts)

    def line_up(self) -> str:
        teams = self._evening.teams
        if not all(team.players for team in teams):
            return self._lines("teams_unnamed", teams=listing([team.name for team in teams]))
        return " ".join(
            self._lines("team_is", team=team.name, names=listing(team.players)) for team in teams
        )

    def _full_score(self) -> str:
        ever = self._evening.memory.score
        tonight = self.score() or self._lines("score_none")
        if ever.played <= self._evening.score.played:
            return tonight
        wins = ever.played - ever.lost
        return f"{tonight} {self._lines('score_ever', played=_games(ever.played), won=wins)}"

    def _team_score(self, score: Score) -> str:
        names = {team.name: 0 for team in self._evening.teams}
        tally = {**names, **score.teams} if names.keys() >= score.teams.keys() else score.teams
        ranked = sorted(tally.items(), key=lambda team: -team[1])
        return " ".join(
            self._lines("team_score", team=name, won=_games(n).capitalize()) for name, n in ranked
        )

    def _join(self, text: str, *, sure: bool) -> str | None:
        evening, names = self._evening, sayable(names_of(text, sure=sure))
        if not names:
            return self._lines("join_who") if sure else None
        new = [name for name in names if name not in evening.players]
        if not new:
            return self._lines("joined_already", names=listing(names))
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

    def _leave(self, text: str) -> str | None:
        evening, names = self._evening, sayable(names_of(text, sure=False))
        if text in ("", "i"):
            return self._lines("leave_who")
        found = (find_player(name, evening.players) for name in names_of(text))
        if gone := list(dict.fromkeys(filter(None, found))):
            evening.seat(name for name in evening.players if name not in gone)
            return self._lines("left", names=listing(gone))
        if not names:
            return None
        if evening.players:
            return self._lines("left_unknown", names=listing(evening.players))
        evening.heads = max(0, evening.heads - len(names))
        return self._lines("left", names=listing(names))

    def _versus(self, text: str, *, strangers: bool) -> str | None:
        """Unless `strangers` may be seated, "Spain against France" is only talk."""
        players = self._evening.players
        for word in (" against ", " versus ", " vs "):
            text = text.replace(word, "|")
        sides = []
        for side in text.split("|"):
            found = [find_player(name, players) for name in names_of(side)]
            known = [name for name in found if name]
            new = [] if all(found) or not strangers else sayable(names_of(side, sure=False))
            sides.append(list(dict.fromkeys([find_player(n, players) or n for n in new] or known)))
        if len(sides) != 2 or not all(sides) or set(sides[0]) & set(sides[1]):
            return None
        self._evening.pick_teams(*sides)
        return self.line_up()

    def _regroup(self, text: str, *, together: bool) -> str | None:
        """Two players change places, or the first joins the second in place of another."""
        named = players_in(text, self._evening.players)
        if len(named) != 2:
            return None
        mover, other = named
        sides = [list(team.players) for team in self._evening.teams]
        theirs = next(side for side in sides if other in side)
        if mover not in theirs and (len(theirs) > 1 or not together):
            out = [name for name in theirs if name != other][-1] if together else other
            places = {mover: out, out: mover}
            self._evening.pick_teams(*([places.get(n, n) for n in side] for side in sides))
        return self.line_up()

    def _rename(self, text: str) -> str | None:
        if not (found := misnamed(text, self._evening.players)):
            return None
        self._evening.rename(*found)
        return self._lines("renamed", name=found[1])

    def _time(self, seconds: int, setup: Setup) -> str:
        if not SHORTEST_S <= seconds <= LONGEST_S:
            return self._lines("rounds_range", least=_spell(SHORTEST_S), most=_spell(LONGEST_S))
        self._evening.time_rounds(setup, seconds)
        return self._length("rounds", setup)

    def _length(self, key: str, setup: Setup) -> str:
        seconds = self._evening.round_s(setup) or GAMES[setup.game].rulebook_s(setup)
        return self._lines(key, game=self._lines(f"{setup.game}_name"), time=_spell(round(seconds)))


def _games(count: int) -> str:
    return f"{count or 'no'} game{'s' * (count != 1)}"


def _spell(seconds: int) -> str:
    minutes, rest = divmod(seconds, 60) if seconds >= 120 or seconds == 60 else (0, seconds)
    counts = ((minutes, "minute"), (rest, "second"))
    return " and ".join(f"{count} {unit}{'s' * (count != 1)}" for count, unit in counts if count)
