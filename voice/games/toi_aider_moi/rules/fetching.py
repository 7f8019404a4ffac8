"""Finding blocks, or things from the kitchen to stand for them."""

from collections.abc import Sequence

from voice.games.toi_aider_moi.rules import intents as said
from voice.games.toi_aider_moi.rules.activities import Activity
from voice.games.toi_aider_moi.rules.lexicon import RECTANGULAR, ROUND, SHAPES, SQUARE
from voice.games.toi_aider_moi.rules.record import Kit
from voice.games.toi_aider_moi.rules.state import State
from voice.protocol.actions import Action, Cue, Hush
from voice.protocol.common import (
    Mention,
    No,
    Ready,
    Yes,
)
from voice.protocol.intents import Intent, Stakes
from voice.protocol.listen import Listen
from voice.protocol.moves import Move, if_addressed, play
from voice.words.guesses import is_rude
from voice.words.lines import listing

# Keyword groups of everyday things, with the shape that each most likely stands for.
THINGS = {"cave_square_thing": SQUARE, "cave_round_thing": ROUND, "cave_long_thing": RECTANGULAR}
_GOT_THEM = Ready | Yes | said.GotThem | said.Next
_LONGEST_NAME = 3  # words


class Fetching(Activity):
    """Asks what they have, and waits. `told` is what they have said of it unasked."""

    at_a_prompt = True
    help_key = "help_fetch"

    def __init__(self, state: State, told: Intent | None = None) -> None:
        super().__init__(state)
        self._told = told
        self._things: dict[str, str] = {}
        self._asked: str | None = None  # a shape

    def start(self) -> list[Action]:
        key = "fetch_teams" if self.state.in_teams else "fetch"
        return play(self.moves(), self._told) if self._told else [self.state.say(key)]

    def moves(self) -> Sequence[Move]:
        named = said.Thing if self._asked else said.Things
        return (
            Move(said.RealBlocks, lambda _: self._settle("blocks")),
            Move(said.NoBlocks | No, self._suggest),
            Move(_GOT_THEM | said.Kitchen | named, self._hear),
            Move(Mention, self._hear, stakes=Stakes.OVERHEARD),
            if_addressed(Mention, lambda _: self._go_on(), not self._asked),
        )

    def listen(self) -> Listen:
        return Listen(free="text", keywords=(*THINGS, "cave_action"), listed=(*THINGS,))

    def help(self) -> list[Action]:
        return [self._ask()] if self._asked else super().help()

    def _suggest(self, intent: Intent) -> list[Action]:
        self.state.record.kit = "kitchen"
        return [Hush(), self.state.say("kitchen"), self.state.say("fetch_again")]

    def _hear(self, intent: Intent) -> list[Action]:
        if self._note(intent) or isinstance(intent, said.Kitchen | said.Things):
            return self._go_on()
        if isinstance(intent, _GOT_THEM) or set(intent.spotted("cave_action")) >= set(SHAPES):
            return self._settle(self.state.record.kit or "unsaid")
        return []

    def _go_on(self) -> list[Action]:
        self.state.record.kit = "kitchen"
        self._asked = next((shape for shape in SHAPES if shape not in self._things), None)
        # Each team has things of its own, so the blocks keep their names.
        if self._asked and not self.state.in_teams:
            return [Hush(), self._ask()]
        return self._settle("kitchen")

    def _ask(self) -> Action:
        return self.state.say(f"which {self._asked}")

    def _note(self, intent: Intent) -> bool:
        """A shape that is said before a thing overrules its usual one: "a long box"."""
        before, shape = dict(self._things), None
        if isinstance(intent, said.Thing) and self._asked and len(intent.spotted(*THINGS)) < 2:
            if len(intent.noun.split()) <= _LONGEST_NAME and not is_rude(intent.noun):
                self._name(self._asked, intent.noun)
            return self._things != before
        lone = self._asked if len(intent.spotted(*THINGS)) == 1 else None
        for group, value in intent.keywords:
            if group in THINGS:
                self._name(shape or lone or THINGS[group], value)
            shape = value if group == "cave_action" and value in SHAPES else None
        return self._things != before

    def _name(self, shape: str, name: str) -> None:
        """Two things of one name could not be told apart, so the second gets its shape too."""
        if shape not in self._things:
            twin = name in self._things.values()
            self._things[shape] = f"{self.state.lines(f'shape {shape}')} {name}" if twin else name

    def _settle(self, kit: Kit) -> list[Action]:
        state = self.state
        state.record.kit = kit
        if not state.in_teams and (self._things or kit == "blocks"):
            state.record.things = self._things
        noted = state.say("kit_noted", blocks=blocks_by_name(state)) if self._told else Cue("tap")
        return [Hush(), *self.end(), *state.lay_out(log=False), noted]


class FetchingMore(Activity):
    """The set of blocks that a harder level adds."""

    at_a_prompt = True
    help_key = "help_fetch_more"

    def __init__(self, state: State, level: str) -> None:
        super().__init__(state)
        self._level = level

    def start(self) -> list[Action]:
        state = self.state
        who = state.lines("each_team" if state.in_teams else "you")
        key = f"fetch_{self._level}" + "_blocks" * (state.record.kit == "blocks")
        names = [state.say("same_names", blocks=blocks_by_name(state))] if state.things else []
        return [state.say(key, who=who), *names, state.say("fetch_wait")]

    def moves(self) -> Sequence[Move]:
        # What they found for a further set must not rename the first.
        found = _GOT_THEM | said.Kitchen | said.Things | said.RealBlocks
        return (
            Move(found, lambda _: [Hush(), *self.end()]),
            Move(Mention, lambda _: [Hush(), *self.end()], only=lambda it: it.spotted(*THINGS)[1:]),
            Move(No | said.NoBlocks | said.TooFew, lambda _: [Hush(), self.state.say("too_few")]),
        )

    def listen(self) -> Listen:
        return Listen(listed=(*THINGS,))


def blocks_by_name(state: State) -> str:
    return listing([state.call(shape) for shape in SHAPES])
