"""After a lost card: finding the sound that went wrong, and drilling it."""

from collections.abc import Sequence
from itertools import chain

from voice.games.toi_aider_moi.rules import intents as said
from voice.games.toi_aider_moi.rules.activities import DUE, SIGNAL, Activity, Offer
from voice.games.toi_aider_moi.rules.lesson import QUESTIONS, Quiz
from voice.games.toi_aider_moi.rules.mix_ups import MixUp, actions_in, in_report, step_named
from voice.games.toi_aider_moi.rules.roles import Step
from voice.games.toi_aider_moi.rules.state import State
from voice.games.toi_aider_moi.rules.timing import REVIEW_WAIT_S
from voice.protocol.actions import Action, Hush, Say, Signal
from voice.protocol.common import (
    Mention,
    No,
    Sounds,
    Yes,
)
from voice.protocol.events import Event
from voice.protocol.intents import Intent, Stakes
from voice.protocol.listen import Listen
from voice.protocol.moves import Move

_WISHES = said.Practise | said.AskQuiz


def explain(state: State, mix_up: MixUp) -> list[Say]:
    meant, taken = mix_up
    if taken not in state.lexicon or taken == meant:
        return [state.meaning(meant, "mixed_up")]
    assert taken
    sounds = {"one": state.lexicon[meant].upper(), "other": state.lexicon[taken].upper()}
    return [state.say("mixed_up_two", **sounds), state.meaning(meant), state.meaning(taken)]


class Review(Activity):
    """The host cannot see the table, so where it has no clue it asks.

    `differed`: the builders finished, and have something else than the card.
    """

    def __init__(
        self, state: State, steps: Sequence[Step], mix_up: MixUp | None, differed: bool
    ) -> None:
        super().__init__(state)
        self._steps, self._mix_up, self._differed = steps, mix_up, differed
        self.help_key = "ask_difference" if differed else "ask_mix_up"

    def start(self) -> list[Action]:
        if self._mix_up:
            return self._found(self._mix_up)
        example = self.state.call(self._steps[-1].block.shape)
        return [self.state.say(self.help_key, block=example), Signal(SIGNAL, REVIEW_WAIT_S)]

    def help(self) -> list[Action]:
        return self.start()

    def moves(self) -> Sequence[Move]:
        return (
            Move(No | said.NoMixUp, lambda _: [Hush(), *self.end()]),
            Move(Yes | said.Dunno | Sounds, self._hear),
            Move(Mention, self._hear, stakes=Stakes.OVERHEARD if self._differed else None),
        )

    def listen(self) -> Listen:
        return Listen(free="text", keywords=("cave_detail" if self._differed else "cave_action",))

    def step(self, event: Event) -> list[Action]:
        return self.end() if event == DUE else []

    def _hear(self, intent: Intent) -> list[Action]:
        state = self.state
        details = state.spotted(intent, "cave_detail") if self._differed else []
        if mix_up := in_report(self._steps, details):
            return [Hush(), *self._found(mix_up)]
        named = state.meanings(intent.sounds) if isinstance(intent, Sounds) else []
        if not self._differed and isinstance(intent, Mention):
            named += [it for it in state.spotted(intent, "cave_action") if it in state.lexicon]
        if named:
            return [Hush(), *self._found(MixUp(*named[:2]))]
        step = step_named(self._steps, details)
        if not step and not isinstance(intent, Yes | said.Dunno):
            return []
        suspects = list(dict.fromkeys(chain(*map(actions_in, [step] if step else self._steps))))
        quiz = Quiz(state, state.quiz_rng.sample(suspects, min(len(suspects), QUESTIONS)))
        return [Hush(), *self.end(Offer(state, "offer_search", lambda: [quiz], wishes=_WISHES))]

    def _found(self, mix_up: MixUp) -> list[Action]:
        state, (meant, taken) = self.state, mix_up
        # Another sound comes between, or the second answer would be a mere echo.
        others = [action for action in state.actions if action != meant]
        between = taken if taken and taken in others else state.quiz_rng.choice(others)
        quiz = Quiz(state, (meant, between, meant))
        drill = Offer(state, "offer_drill", lambda: [quiz], wishes=_WISHES)
        return [*explain(state, mix_up), *self.end(drill)]
