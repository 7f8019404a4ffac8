"""Who lives here and who is only visiting, who needs a hand, and who has won how often."""

from collections import Counter

from voice.games.registry import GAMES
from voice.lobby import intents as said
from voice.lobby.evening import Evening
from voice.lobby.naming import sayable
from voice.protocol.actions import Action, Say
from voice.protocol.intents import Intent
from voice.protocol.moves import Move
from voice.words.lines import Lines, listing


class Household:
    def __init__(self, evening: Evening, lines: Lines) -> None:
        self._evening, self._lines = evening, lines

    def moves(self, *, between: bool) -> list[Move]:
        return [
            Move(said.Handicap | said.NoHandicap, self._handicap),
            Move(said.AskWins, self._tell_wins),
            Move(said.AskChampion, self._tell_champion),
            Move(said.Belongs | said.Visits, self._belongs, between, only=self._meant),
            Move(said.NoGo, self._promise_a_go, between and len(self._evening.players) > 1),
        ]

    def _known(self, about: said.AboutPeople) -> list[str]:
        kept = self._evening.memory.settings
        everyone = {*self._evening.players, *kept.players, *kept.guests}
        return [name for name in about.names if name in everyone]

    def _meant(self, told: said.Belongs) -> list[str]:
        """Somebody may live here who has never played."""
        return [*sayable(told.names)] if told.always else self._known(told)

    def _say(self, key: str, **slots: object) -> list[Action]:
        return [Say(self._lines(key, **slots))]

    def _handicap(self, wish: said.Handicap) -> list[Action]:
        names, players = self._known(wish), self._evening.players
        if not names:
            return self._say("left_unknown" if players else "helped_who", names=listing(players))
        self._evening.help(names, on=wish.on)
        return self._say("helped" if wish.on else "helped_no_more", names=listing(names))

    def _belongs(self, told: said.Belongs) -> list[Action]:
        names = self._meant(told)
        self._evening.expect(names, always=told.always)
        return self._say("expected" if told.always else "not_expected", names=listing(names))

    def _promise_a_go(self, intent: Intent) -> list[Action]:
        return self._say("go_next_time", name=self._evening.players[0])

    def _wins(self) -> Counter[str]:
        wins: Counter[str] = Counter()
        for game, spec in GAMES.items():
            wins.update(spec.bests.wins(self._evening.record_of(game)) if spec.bests else {})
        return +wins

    def _tell_wins(self, asked: said.AskWins) -> list[Action]:
        wins = self._wins()
        names = [name for name in asked.names if name in wins or name in self._known(asked)]
        # It cannot tell who "I" is, so everyone's are told.
        told = (
            self._lines(f"wins_{min(wins[name], 2)}", name=name, count=wins[name])
            for name in names or self._evening.players or wins
        )
        return [Say(" ".join(told) or self._lines("champion_none"))]

    def _tell_champion(self, intent: Intent) -> list[Action]:
        wins = self._wins()
        most = max(wins.values(), default=0)
        best = [name for name, count in wins.items() if count == most]
        key = ("champion_none", "champion", "champions")[min(len(best), 2)]
        return self._say(key, names=listing(best), wins="one win" if most == 1 else f"{most} wins")
