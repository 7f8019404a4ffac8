"""After a lost card: finding the sound that went wrong, and drilling it."""

from collections.abc import Sequence
from itertools import chain

from voice.games.toi_aider_moi.rules.lesson import QUESTIONS, Quiz
from voice.games.toi_aider_moi.rules.mix_ups import MixUp, actions_in, in_report, step_named
from voice.games.toi_aider_moi.rules.parts import DUE, SIGNAL, Offer, Part, spotted
from voice.games.toi_aider_moi.rules.party import Party
from voice.games.toi_aider_moi.rules.roles import Step
from voice.games.toi_aider_moi.rules.timing import REVIEW_WAIT_S
from voice.protocol.actions import Action, Hush, Listen, Say, Signal
from voice.protocol.events import Event, Heard

_WISHES = ("cave_practise", "cave_quiz")


def explain(party: Party, mix_up: MixUp) -> list[Say]:
    meant, taken = mix_up
    if taken not in party.lexicon or taken == meant:
        return [party.meaning(meant, "mixed_up")]
    assert taken
    sounds = {"one": party.lexicon[meant].upper(), "other": party.lexicon[taken].upper()}
    return [party.say("mixed_up_two", **sounds), party.meaning(meant), party.meaning(taken)]


class Review(Part):
    """The host cannot see the table, so where it has no clue it asks.

    `differed`: the builders finished, and have something else than the card.
    """

    def __init__(
        self, party: Party, steps: Sequence[Step], mix_up: MixUp | None, differed: bool
    ) -> None:
        super().__init__(party)
        self._steps, self._mix_up, self._differed = steps, mix_up, differed
        self.help_key = "ask_difference" if differed else "ask_mix_up"

    def start(self) -> list[Action]:
        if self._mix_up:
            return self._found(self._mix_up)
        example = self.party.call(self._steps[-1].block.shape)
        return [self.party.say(self.help_key, block=example), Signal(SIGNAL, REVIEW_WAIT_S)]

    def help(self) -> list[Action]:
        return self.start()

    def listen(self) -> Listen:
        keywords = ("cave_detail" if self._differed else "cave_action",)
        return Listen(("no", "yes", "cave_none", "cave_dunno"), "text", keywords, overhears=True)

    def step(self, event: Event) -> list[Action]:
        party = self.party
        if not isinstance(event, Heard):
            return self.end() if event == DUE else []
        if event.intent in ("no", "cave_none"):
            return [Hush(), *self.end()]
        details = spotted(event, "cave_detail") if self._differed else []
        if mix_up := in_report(self._steps, details):
            return [Hush(), *self._found(mix_up)]
        named = party.meanings(event.sounds)
        if not self._differed and event.intent == "text":
            named += [it for it in spotted(event, "cave_action") if it in party.lexicon]
        if named:
            return [Hush(), *self._found(MixUp(*named[:2]))]
        step = step_named(self._steps, details)
        if not step and event.intent not in ("yes", "cave_dunno"):
            return []
        suspects = list(dict.fromkeys(chain(*map(actions_in, [step] if step else self._steps))))
        quiz = Quiz(party, party.quiz_rng.sample(suspects, min(len(suspects), QUESTIONS)))
        return [Hush(), *self.end(Offer(party, "offer_search", lambda: [quiz], wishes=_WISHES))]

    def _found(self, mix_up: MixUp) -> list[Action]:
        party, (meant, taken) = self.party, mix_up
        # Another sound comes between, or the second answer would be a mere echo.
        others = [action for action in party.actions if action != meant]
        between = taken if taken and taken in others else party.quiz_rng.choice(others)
        quiz = Quiz(party, (meant, between, meant))
        drill = Offer(party, "offer_drill", lambda: [quiz], wishes=_WISHES)
        return [*explain(party, mix_up), *self.end(drill)]
