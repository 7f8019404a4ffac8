"""With no cards and no screen, a human architect builds a secret model to grunt from."""

from collections.abc import Sequence

from voice.games.toi_aider_moi.rules import intents as said
from voice.games.toi_aider_moi.rules.activities import Activity
from voice.games.toi_aider_moi.rules.fetching import GOT_THEM, LACKING
from voice.games.toi_aider_moi.rules.record import Plans
from voice.games.toi_aider_moi.rules.state import State
from voice.protocol.actions import Action, Hush
from voice.protocol.common import Mention, No, Yes
from voice.protocol.intents import Intent
from voice.protocol.listen import Listen
from voice.protocol.moves import Move


def is_due(state: State) -> bool:
    """The host cannot know whether cards were printed, so a referee asks, once."""
    setup = state.setup
    return setup.host == "referee" and state.record.plans is None and setup.card is None


class ChoosingPlans(Activity):
    """`wanted`: they have asked for models, so only the things are left to fetch."""

    at_a_prompt = True

    def __init__(self, state: State, wanted: bool = False) -> None:
        super().__init__(state)
        self._wanted = wanted

    def start(self) -> list[Action]:
        state = self.state
        if not self._wanted:
            return [state.say("offer_models")] if is_due(state) else self.end()
        state.record.plans = "model"
        who = state.lines("each_team" if state.in_teams else "you")
        return [state.say("fetch_for_models", who=who)]

    def help(self) -> list[Action]:
        return [self.state.say("help_fetch_for_models" if self._wanted else "help_models", "aside")]

    def moves(self) -> Sequence[Move]:
        cards = Move(said.UseCards | said.ShowCard, lambda _: self._choose("cards"))
        one_set = Move(said.TooFew, lambda _: self._choose("memory"))
        if not self._wanted:
            yes = Move(Yes | GOT_THEM | said.NoCards | said.UseModels, self._fetch)
            return (cards, one_set, yes, Move(No, lambda _: self._choose("cards")))
        return (
            cards,
            Move(LACKING, one_set.act),
            Move(Yes | GOT_THEM | said.Kitchen | said.RealBlocks, lambda _: self._choose("model")),
            Move(Mention, self._hear, only=lambda it: any(item.offered for item in it.items)),
        )

    def listen(self) -> Listen:
        return Listen(asks_for_things=self._wanted)

    def _fetch(self, intent: Intent) -> list[Action]:
        self._wanted = True
        return [Hush(), *self.start()]

    def _hear(self, intent: Intent) -> list[Action]:
        """Anything will do to hide behind, so it is only a second set that they can lack."""
        lacking = [self.state.minds.size_up(it.words) for it in intent.items if not it.amount]
        if any(it.name.endswith("box") for it in lacking):
            return [Hush(), self.state.say("hide_behind")]
        return self._choose("memory" if lacking else "model")

    def _choose(self, plans: Plans) -> list[Action]:
        self.state.record.plans = plans
        return [Hush(), *([self.state.say("from_memory")] * (plans == "memory")), *self.end()]
