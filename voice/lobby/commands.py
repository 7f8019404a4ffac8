"""What players may ask for at any time: the score, a setting, a seat at the table."""

from functools import partial

from voice.games.amounts import counted, spell_time
from voice.games.registry import GAMES
from voice.lobby import intents as said
from voice.lobby.evening import LONGEST_S, SHORTEST_S, Evening
from voice.lobby.household import Household
from voice.lobby.seating import Seating
from voice.protocol.actions import Action, Say
from voice.protocol.intents import Intent
from voice.protocol.moves import Move
from voice.protocol.setup import Setup
from voice.storage.memory import Score
from voice.words.lines import Lines, listing


class LobbyCommands:
    def __init__(self, evening: Evening, lines: Lines) -> None:
        self._evening, self._lines = evening, lines
        self._seating, self._household = Seating(evening, lines), Household(evening, lines)

    def moves(self, setup: Setup, *, between: bool, prompt: bool = False) -> list[Move]:
        """Each acts for the game of `setup`, and says one line. In a game, none can be a guess."""
        return [
            Move(said.AskScore, lambda _: [Say(self._full_score())], offer="offer_score"),
            Move(said.Score, lambda _: [Say(self._full_score())], between),
            Move(said.AskPlayers, self._tell_players),
            Move(said.AskTeams, lambda _: [Say(self.line_up())]),
            Move(said.Stretch, partial(self._stretch, setup), offer="offer_longer"),
            Move(said.MoreTime, partial(self._stretch, setup), between),
            Move(said.RoundLength, partial(self._time, setup)),
            Move(said.ScaleRounds, partial(self._scale, setup)),
            Move(said.Practice | said.Strict | said.SayHeard, self._prefer),
            Move(said.AskThemes, self._tell_themes),
            Move(said.AskJoke, lambda _: [Say(self._lines("joke"))]),
            *self._household.moves(between=between),
            *self._seating.moves(between=between, teams=bool(setup.teams), prompt=prompt),
            # Between games, any game's question about records asks for them all.
            *(
                Move(spec.bests.intent, lambda _: [Say(self._bests())], between)
                for spec in GAMES.values()
                if spec.bests
            ),
        ]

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

    def _tell_themes(self, intent: Intent) -> list[Action]:
        self._evening.themes_told = True
        return [Say(self._lines("themes"))]

    def _tell_players(self, intent: Intent) -> list[Action]:
        key = "players" if self._evening.players else "players_unknown"
        return [Say(self._lines(key, names=listing(self._evening.players)))]

    def _prefer(self, setting: said.Practice | said.Strict | said.SayHeard) -> list[Action]:
        if isinstance(setting, said.SayHeard):
            self._evening.prefer(echo=setting.echo)
            return [Say(self._lines(f"echo_{setting.echo}"))]
        if isinstance(setting, said.Strict):
            self._evening.prefer(strict=setting.on)
            return [Say(self._lines("strict_on" if setting.on else "strict_off"))]
        self._evening.practice = setting.on
        return [Say(self._lines("practice_on" if setting.on else "practice_off"))]

    def _stretch(self, setup: Setup, change: said.Stretch) -> list[Action]:
        setup = self._about(change.game, setup)
        moved = self._evening.stretch_rounds(setup, longer=change.longer)
        return self._length("rounds" if moved else "rounds_limit", setup)

    def _time(self, setup: Setup, length: said.RoundLength) -> list[Action]:
        setup, seconds = self._about(length.game, setup), length.seconds
        if seconds and length.direction:
            seconds = self._now_s(setup) + length.direction * seconds
        if seconds is not None and not SHORTEST_S <= seconds <= LONGEST_S:
            least, most = _spell(SHORTEST_S), _spell(LONGEST_S)
            return [Say(self._lines("rounds_range", least=least, most=most))]
        self._evening.time_rounds(setup, seconds)
        return self._length("rounds", setup)

    def _scale(self, setup: Setup, change: said.ScaleRounds) -> list[Action]:
        return self._time(setup, said.RoundLength(round(change.times * self._now_s(setup))))

    def _now_s(self, setup: Setup) -> int:
        return round(self._evening.round_s(setup) or GAMES[setup.game].rulebook_s(setup))

    def _about(self, game: str | None, setup: Setup) -> Setup:
        return self._evening.bare_setup(game) if game and game != setup.game else setup

    def _length(self, key: str, setup: Setup) -> list[Action]:
        name = self._lines(f"{setup.game}_name")
        return [Say(self._lines(key, game=name, time=_spell(self._now_s(setup))))]


def _games(count: int) -> str:
    return counted(count, "game") if count else "no games"


def _spell(seconds: int) -> str:
    return counted(seconds, "second") if 60 < seconds < 120 else spell_time(seconds)
