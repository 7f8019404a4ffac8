"""Extra clues, which players pay for. Each gives more away than the last."""

from collections.abc import Callable

from voice.games.french_toast.rules import intents as said
from voice.games.french_toast.rules.roles import Alien
from voice.games.french_toast.rules.state import State
from voice.protocol.actions import Action, Confirm, Say
from voice.protocol.intents import Intent, Stakes
from voice.protocol.moves import Move


class Clues:
    def __init__(self, state: State, mind: Alien) -> None:
        self._state, self._mind = state, mind

    def given(self) -> list[str]:
        return self._all()[: len(self._state.progress.clues)]

    def moves(self, when: bool, price: str, then: Callable[[], list[Action]] = list) -> list[Move]:
        """`price` is the key of the line that names it. There is one clue to a round."""
        state, bought = self._state, self._state.progress.clues
        when = when and not state.setup.strict
        if state.progress.round in bought or (bought and len(bought) >= len(self._all())):
            return [Move(said.AskClue | said.AllStuck, self._refuse, when)]

        def ask(intent: Intent) -> Confirm:
            return Confirm(state.say("clue_offer", "aside", cost=state.script(price)), intent)

        def offer(stuck: Intent) -> list[Action]:
            question = state.say("clue_stuck", "aside", cost=state.script(price))
            return [Confirm(question, said.AskClue(), state.say("play_on", "aside"))]

        def sell(intent: Intent) -> list[Action]:
            clue = self._all()[len(bought)]
            bought.append(state.progress.round)
            return [Say(f"{state.script(price)} {clue}", "aside", voice=state.voice), *then()]

        return [
            Move(said.AskClue, sell, when, Stakes.COSTLY, ask, offer="offer_clue"),
            Move(said.AllStuck, offer, when),
        ]

    def _refuse(self, intent: Intent) -> list[Action]:
        state = self._state
        left = self._all()[len(state.progress.clues) :]
        refusal = state.script("clue_wait" if left else "clues_spent")
        return [Say(f"{refusal} {self.given()[-1]}", "aside", voice=state.voice)]

    def _all(self) -> list[str]:
        secret, script = self._state.progress.secret, self._state.script
        kind, card = self._mind.kind_of(secret), self._state.box.find_card(secret)
        letters = [letter.upper() for letter in secret if letter.isalpha()]
        kinds = [kind] if kind and not script.mentions(kind) else []
        glosses = [card.gloss] if card and not script.mentions(card.gloss) else []
        return [
            *(script("clue_meaning", meaning=it) for it in kinds),
            script("clue_letter", letter=letters[0]),
            *(script("clue_meaning", meaning=it) for it in glosses),
        ]
