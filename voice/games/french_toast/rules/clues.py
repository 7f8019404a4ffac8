"""Extra clues, which players pay for. Each gives more away than the last."""

from collections.abc import Callable

from voice.games.french_toast.rules.cards import find_card
from voice.games.french_toast.rules.roles import Alien
from voice.games.french_toast.rules.state import State
from voice.protocol.actions import Action, Confirm, Say
from voice.protocol.events import Heard


class Clues:
    def __init__(self, state: State, mind: Alien) -> None:
        self._state, self._mind = state, mind

    def given(self) -> list[str]:
        return self._all()[: len(self._state.progress.clues)]

    def sell(
        self, heard: Heard, price: str, then: Callable[[], list[Action]] = list
    ) -> list[Action]:
        """`price` is the key of the line that names it. There is one clue to a round."""
        state, bought = self._state, self._state.progress.clues
        left = self._all()[len(bought) :]
        if not left or state.progress.round in bought:
            refusal = state.script("clue_wait" if left else "clues_spent")
            return [Say(f"{refusal} {self.given()[-1]}", "aside", voice=state.voice)]
        cost = state.script(price)
        if not (heard.confirmed or heard.typed or (heard.sure and not heard.loose)):
            return [Confirm(state.say("clue_offer", "aside", cost=cost), heard)]
        bought.append(state.progress.round)
        return [Say(f"{cost} {left[0]}", "aside", voice=state.voice), *then()]

    def _all(self) -> list[str]:
        secret, script = self._state.progress.secret, self._state.script
        kind, card = self._mind.kind_of(secret), find_card(secret)
        letters = [letter.upper() for letter in secret if letter.isalpha()]
        kinds = [kind] if kind and not script.mentions(kind) else []
        glosses = [card.gloss] if card and not script.mentions(card.gloss) else []
        return [
            *(script("clue_meaning", meaning=it) for it in kinds),
            script("clue_letter", letter=letters[0]),
            *(script("clue_meaning", meaning=it) for it in glosses),
        ]
