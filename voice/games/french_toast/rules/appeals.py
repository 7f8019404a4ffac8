"""After a game the table may overrule the Alien: "but Ana said bunny!"."""

from collections.abc import Callable, Sequence

from voice.games.french_toast.rules import intents as said
from voice.games.french_toast.rules.progress import Guess
from voice.games.french_toast.rules.roles import Alien
from voice.games.french_toast.rules.state import State
from voice.games.french_toast.rules.winning import wins
from voice.protocol.actions import Action, Confirm, Log, Overrule
from voice.protocol.moves import Move
from voice.words.sameness import is_secret


class Appeals:
    def __init__(
        self, state: State, mind: Alien, credit: Callable[[str | None], list[Action]]
    ) -> None:
        """`credit` puts the records right, given the finder if that is known."""
        self._state, self._mind, self._credit = state, mind, credit
        self.won_in: int | None = None  # the round
        self._latest = said.Appeal()  # which "that should count" goes on from

    def moves(self) -> Sequence[Move]:
        return (Move(said.Upheld, self._upheld), Move(said.Appeal, self._hear))

    def _hear(self, appeal: said.Appeal) -> list[Action]:
        state = self._state
        names = tuple(name for name in appeal.names if name in state.setup.players)
        earlier = said.Appeal() if appeal.noun else self._latest
        appeal = said.Appeal(appeal.noun or earlier.noun, names or earlier.names)
        if state.will_not_say(appeal.noun):
            return [state.say("no_rude_again")]
        self._latest, heard = appeal, self._heard(appeal.noun)
        near = heard is not None and self._mind.is_synonym(heard.text)
        if self.won_in and state.sides == 1:
            # All that is left to settle is who found it.
            found = near or not appeal.noun or wins(appeal.noun, state.progress.secret)
            return self._grant(appeal) if appeal.names and found else [state.say("appeal_needless")]
        if self.won_in and state.winners(self._round(appeal)) == state.winners(self.won_in):
            return [state.cheer(self.won_in)]
        if heard and near:
            return [state.say("appeal_granted", guess=heard.text), *self._grant(appeal)]
        if not (heard or appeal.noun):
            return [state.say("appeal_no_guess")]
        key, guess = ("appeal_far", heard.text) if heard else ("appeal_unheard", appeal.noun)
        question = state.say(key, "aside", guess=guess, secret=state.progress.secret)
        upheld = said.Upheld(appeal.noun, appeal.names)
        return [Confirm(question, upheld, state.say("appeal_stands", "aside"))]

    def _upheld(self, appeal: said.Upheld) -> list[Action]:
        return [self._state.say("appeal_upheld"), *self._grant(appeal)]

    def _heard(self, noun: str) -> Guess | None:
        """The guess that is meant: the one named, or else the nearest."""
        made = (it for it in self._state.progress.guesses if not it.chosen)
        named = [it for it in made if not noun or is_secret(it.text, noun)]
        return max(named, key=lambda it: self._mind.closeness(it.text), default=None)

    def _round(self, appeal: said.Appeal) -> int:
        """One of the side that appeals. A player's name tells more surely than a guess."""
        state, heard = self._state, self._heard(appeal.noun)
        for number in (1, 2) if appeal.names and state.sides > 1 else ():
            if appeal.names[0] in state.teams[state.side_in(number)].players:
                return number
        return (heard and heard.round) or state.progress.round

    def _grant(self, appeal: said.Appeal) -> list[Action]:
        state, number, lost = self._state, self._round(appeal), not self.won_in
        self.won_in, winners = number, state.winners(number)
        news = [state.cheer(number)] if winners else [state.say("appeal_won")] * lost
        return [
            Log("overruled", {"result": "won", "winners": list(winners)}),
            Overrule(winners),
            *news,
            *self._credit(appeal.names[0] if appeal.names else None),
        ]
