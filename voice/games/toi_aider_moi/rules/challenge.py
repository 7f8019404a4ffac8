"""Cards that grow with a family's record, for those who ask: more blocks, and less time."""

from collections.abc import Sequence

from voice.games.toi_aider_moi.rules import intents as said
from voice.games.toi_aider_moi.rules.activities import Activity, Offer
from voice.games.toi_aider_moi.rules.fetching import GOT_THEM, LACKING
from voice.games.toi_aider_moi.rules.lexicon import LEVELS
from voice.games.toi_aider_moi.rules.state import State
from voice.protocol.actions import Action, Hush
from voice.protocol.common import Mention, Yes
from voice.protocol.listen import Listen
from voice.protocol.moves import Move

WINS_FOR_A_CHALLENGE = 3


def is_earned(state: State) -> bool:
    wins = state.record.streak.get(state.setup.level, 0)
    return state.timed and not state.record.growing and wins >= WINS_FOR_A_CHALLENGE


def offer(state: State) -> list[Activity]:
    """At the start of an evening, and only until they have once answered."""

    def decline() -> list[Activity]:
        state.record.growing = False
        return []

    if not is_earned(state) or state.record.growing is not None or state.record.tonight.refreshed:
        return []
    return [Offer(state, "offer_challenge", lambda: [Growing(state)], decline, said.Challenge)]


class Growing(Activity):
    """Turns the challenge on. Taller Easy cards need spare blocks."""

    at_a_prompt = True
    help_key = "fetch_spares"
    hears = Listen(asks_for_things=True)

    def start(self) -> list[Action]:
        state, setup = self.state, self.state.setup
        state.record.growing = True
        if setup.level != LEVELS[0] or state.from_a_model:
            return [state.say("challenge_on"), *self.end()]
        if setup.host == "builder":
            return [state.say("challenge_on_taller"), *self.end()]
        return [state.say(self.help_key)]

    def moves(self) -> Sequence[Move]:
        found = Yes | GOT_THEM | said.Kitchen | said.RealBlocks
        return (
            Move(found, lambda _: self._note(spares=True)),
            Move(LACKING, lambda _: self._note(spares=False)),
            Move(
                Mention,
                lambda it: self._note(spares=all(item.amount for item in it.items)),
                only=lambda it: any(item.offered for item in it.items),
            ),
        )

    def _note(self, *, spares: bool) -> list[Action]:
        self.state.record.spares = spares
        return [Hush(), self.state.say("challenge_on" + "_taller" * spares), *self.end()]
