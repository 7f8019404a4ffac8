"""The host as builder: it hears sounds, and says what it did with the blocks."""

from collections.abc import Sequence
from itertools import groupby

from voice.games.toi_aider_moi.rules import intents as said
from voice.games.toi_aider_moi.rules.blocks import Construction, blocks_in, by_height
from voice.games.toi_aider_moi.rules.deck import TALL, Card
from voice.games.toi_aider_moi.rules.describe import sentence
from voice.games.toi_aider_moi.rules.held_round import HeldRound
from voice.games.toi_aider_moi.rules.lexicon import BLUE, GREEN, colours_in
from voice.games.toi_aider_moi.rules.mix_ups import MixUp, in_building
from voice.games.toi_aider_moi.rules.roles import Builder, Deed
from voice.games.toi_aider_moi.rules.state import State
from voice.games.toi_aider_moi.rules.timing import PATIENCE_S
from voice.protocol.actions import Action, Cancel, Cue, Hush, Prepare, Say, Signal
from voice.protocol.common import (
    Mention,
    Sounds,
)
from voice.protocol.events import Event, Signalled
from voice.protocol.intents import Intent
from voice.protocol.listen import Listen
from voice.protocol.moves import Move, around, if_addressed

DIFFERENCES_NAMED = 3
_SIGNAL = "cave_unfinished"
_UNFINISHED = ("which_block", "where")
# These open with the block's name, and the rest with a line of their own.
_NAMED = ("placed", "where", "unchanged", "turn_unseen")
_OPENERS = {"taken_off": "oops", "put_back": "oops", "forgotten": "oops", "pleased": "pleased"}


class BuilderRound(HeldRound):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._builder = self._new_builder()
        self._question: list[Deed] = []
        self._said: set[str] = set()  # actions

    @property
    def _tall(self) -> bool:
        return self._card.number in TALL

    @property
    def _colours(self) -> Sequence[str]:
        return (GREEN, BLUE) if self._tall else colours_in(self._state.actions)

    def _new_builder(self) -> Builder:
        return self._state.minds.builder(self._colours, self._state.toys.upright)

    def _begin(self) -> list[Action]:
        self._builder = self._new_builder()  # they may have changed their things
        return super()._begin()

    def _swap(self, card: Card | None) -> list[Action]:
        was_tall, actions = self._tall, super()._swap(card)
        self._builder = self._builder if self._tall == was_tall else self._new_builder()
        return actions

    def open(self, go: bool) -> list[Action]:
        """Every reply opens with one of a few lines, so none has to wait to be rendered."""
        state = self._state
        names = [sentence(state.words.name(block)) for block in blocks_in(self._colours)]
        keys = ("puzzled", "oops", "pleased", "scold", "me_wait")
        openers = [text for key in keys for text in state.lines.wordings[key]]
        return [Prepare(tuple(Say(it, "reply") for it in (*names, *openers))), *super().open(go)]

    def moves(self) -> Sequence[Move]:
        say = self._state.say
        rows = (
            Move(said.AskSoFar, self._tell_so_far),
            Move(said.Restart, self._clear),
            Move(said.Breath, lambda _: [say("me_wait", "reply")]),
            Move(said.OogaBooga, lambda _: [say("go_builder", "reply")]),
            if_addressed(Sounds, lambda it: self._tell(self._follow(it))),
            Move(Sounds, self._follow_patiently),
            Move(Mention, lambda _: [say("scold", "reply"), say("sounds_only", "remark")]),
        )
        own = around(
            rows if self.phase == "building" else (), lambda act, it: [Cancel(_SIGNAL), *act(it)]
        )
        return (*own, *super().moves())

    def listen(self) -> Listen:
        return Listen(free="sounds") if self.phase == "building" else super().listen()

    def step(self, event: Event) -> list[Action]:
        if event == Signalled(_SIGNAL) and self.phase == "building":
            return self._tell(self._question)  # the rest of the step has not come
        return super().step(event)

    def _clear(self, intent: Intent) -> list[Action]:
        self._builder = self._new_builder()
        return [self._state.say("cleared", "reply")]

    def _tell_so_far(self, intent: Intent) -> list[Action]:
        so_far = self._state.words.whole(self._builder.built)
        opening = self._state.say("so_far" if so_far else "nothing_yet", "aside")
        return [opening, *(Say(text, "aside") for text in so_far)]

    def _follow(self, run: Sounds) -> list[Deed]:
        actions = self._state.meanings(run.sounds)
        self._said.update(actions)
        return self._builder.hear(actions) or [Deed("unknown_sound")]

    def _follow_patiently(self, run: Sounds) -> list[Action]:
        """Asking at once would talk over an architect who has only paused."""
        deeds = self._follow(run)
        if deeds[-1].what not in _UNFINISHED:
            return self._tell(deeds)
        done, self._question = deeds[:-1], deeds[-1:]
        return [*(self._tell(done) if done else [Cue("tap")]), Signal(_SIGNAL, PATIENCE_S)]

    def _finished(self) -> Construction:
        self._builder.finish()
        return by_height(self._builder.built) if self._tall else self._builder.built

    def _differences(self) -> list[str]:
        return self._state.words.differences(self._finished(), self._card.construction)

    def _called(self, call: Intent) -> list[Action]:
        state, found = self._state, self._differences()
        if not found:
            return [Hush(), *self._finish(0, state.say("exactly"))]
        says = [state.say("not_quite"), *map(Say, found[:DIFFERENCES_NAMED])]
        if len(found) > DIFFERENCES_NAMED:
            says.append(state.say("and_more"))
        if not state.timed:
            return [Hush(), *says, state.say("keep_trying")]
        return [Hush(), *self._finish(None, *says, *self._it_was())]

    def _lose(self, key: str, *why: Say) -> list[Action]:
        first = self._differences()[:1] or [self._state.lines("never_called")]
        return super()._lose(key, Say(first[0]))

    def _mix_up(self) -> MixUp | None:
        return in_building(self._steps, self._finished(), self._said)

    def _tell(self, deeds: list[Deed]) -> list[Action]:
        # A block that stays where it is needs telling of once.
        news = [next(same) for _, same in groupby(deeds, lambda it: (it.what, it.block, it.built))]
        first, *rest = (text for deed in news for text in self._report(deed))
        return [Say(first, "reply"), *(Say(text, "remark") for text in rest)]

    def _report(self, deed: Deed) -> list[str]:
        lines, words, built = self._state.lines, self._state.words, deed.built
        name = words.name(deed.block) if deed.block else ""
        opener = (
            sentence(name) if deed.what in _NAMED else lines(_OPENERS.get(deed.what, "puzzled"))
        )
        if deed.what == "pleased":
            return [opener]
        state = ""
        if deed.block and deed.block in built:
            known = deed.landmarks or [block for block in built if block != deed.block]
            pose = words.pose(deed.block, built[deed.block])
            state = f"{pose}, {words.place(built, deed.block, known)}"
        if deed.what == "placed":
            return [opener, sentence(state)]
        return [opener, lines(deed.what, block=name, state=state)]
