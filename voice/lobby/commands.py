"""What players may ask for at any time: the score, a setting, a seat at the table."""

from voice.games.registry import GAMES
from voice.lobby.evening import LONGEST_S, SHORTEST_S, Evening
from voice.lobby.seating import COMING_AND_GOING, TEAM_PICKS, Seating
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
ROUND_LENGTH = ("lobby_longer", "lobby_shorter", "lobby_seconds", "lobby_usual")
SEATING = (*COMING_AND_GOING, "lobby_versus")
# Each of these is worded so that it cannot be a guess.
IN_GAME = (
    *("lobby_score", "lobby_who", "lobby_teams", "lobby_join", "lobby_leave"),
    *("lobby_practice_on", "lobby_practice_off", *ROUND_LENGTH, *_PREFERENCES),
)
BETWEEN_GAMES = (
    *IN_GAME,
    *("lobby_score_word", "lobby_more_time", "lobby_add", "lobby_remove"),
    *("lobby_misnamed", "lobby_goes_first", *TEAM_PICKS),
)


def about_bests() -> tuple[str, ...]:
    """Between games, any game's question about records asks for them all."""
    return tuple(spec.bests.intent for spec in GAMES.values() if spec.bests)


class LobbyCommands:
    def __init__(self, evening: Evening, lines: Lines) -> None:
        self._evening, self._lines = evening, lines
        self._seating = Seating(evening, lines)

    def run(self, heard: Heard, setup: Setup) -> str | None:
        """Does it for the game of `setup`, and words the answer. None if it was only talk."""
        evening = self._evening
        if (game := heard.slots.get("lobby_game", setup.game)) != setup.game:
            setup = evening.bare_setup(game)
        match heard.intent:
            case "lobby_score" | "lobby_score_word":
                return self._full_score()
            case intent if intent in about_bests():
                return self._bests()
            case "lobby_who":
                key = "players" if evening.players else "players_unknown"
                return self._lines(key, names=listing(evening.players))
            case "lobby_teams":
                return self.line_up()
            case "lobby_longer" | "lobby_more_time" | "lobby_shorter":
                longer = heard.intent != "lobby_shorter"
                moved = evening.stretch_rounds(setup, longer=longer)
                return self._length("rounds" if moved else "rounds_limit", setup)
            case "lobby_seconds" if heard.seconds is not None:
                return self._time(heard.seconds, setup)
            case "lobby_usual":
                evening.time_rounds(setup, None)
                return self._length("rounds", setup)
            case "lobby_practice_on" | "lobby_practice_off":
                evening.practice = heard.intent == "lobby_practice_on"
            case intent if intent in _PREFERENCES:
                evening.prefer(**_PREFERENCES[intent])
            case _:
                return self._seating.run(heard)
        return self._lines(heard.intent.removeprefix("lobby_"))

    def score(self) -> str:
        """This evening's. Empty before the first game has ended."""
        score = self._evening.score
        parts = [self._team_score(score)] if score.teams else []
        if together := score.won + score.lost:
            key = "score_none_won" if not score.won else "score" if score.lost else "score_all_won"
            key = "score_besides" if score.teams else key
            won = (score.won or "none") if score.teams else _games(score.won)
            parts.append(self._lines(key, won=won, lost=score.lost, played=_games(together)))
        return " ".join(parts)

    def line_up(self) -> str:
        return self._seating.line_up()

    def _bests(self) -> str:
        told = []
        for game, spec in GAMES.items():
            if bests := spec.bests and spec.bests.tell(self._evening.record_of(game)):
                told += [self._lines("bests_in", game=self._lines(f"{game}_name")), *bests]
        return " ".join(told) or self._lines("bests_none")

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
        each = [
            self._lines("team_score", team=name, won=_games(n).capitalize()) for name, n in ranked
        ]
        level = len(ranked) > 1 and ranked[0][1] == ranked[1][1]
        lead = self._lines("teams_level" if level else "team_leads", team=ranked[0][0])
        return " ".join([*each, lead])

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
