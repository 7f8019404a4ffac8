"""The host as builder: it hears sounds, and says what it did with the blocks."""

from itertools import groupby

from voice.games.toi_aider_moi.rules.blocks import Construction, blocks_in
from voice.games.toi_aider_moi.rules.describe import sentence
from voice.games.toi_aider_moi.rules.lexicon import colours_in
from voice.games.toi_aider_moi.rules.party import Party
from voice.games.toi_aider_moi.rules.roles import Deed, Minds
from voice.games.toi_aider_moi.rules.timing import PATIENCE_S
from voice.protocol.actions import Action, Cancel, Cue, Prepare, Say, Signal
from voice.protocol.events import Heard
from voice.words.lines import wordings

INTENTS = ("cave_so_far", "cave_restart")
SIGNAL = "cave_unfinished"
_UNFINISHED = ("which_block", "where")
# These open with the block's name, and the rest with a line of their own.
_NAMED = ("placed", "where", "unchanged", "turn_unseen")
_OPENERS = {"taken_off": "oops", "put_back": "oops", "forgotten": "oops", "pleased": "pleased"}


class Building:
    def __init__(self, party: Party, minds: Minds) -> None:
        self._party, self._minds = party, minds
        self._colours = colours_in(party.actions)
        self._builder = minds.builder(self._colours)
        self._question: list[Deed] = []
        self.said: set[str] = set()  # actions

    def prepare(self) -> Prepare:
        """Every reply opens with one of these few lines, so none has to wait to be rendered."""
        names = [sentence(self._party.words.name(block)) for block in blocks_in(self._colours)]
        keys = ("puzzled", "oops", "pleased", "scold")
        openers = [text for key in keys for text in wordings("toi_aider_moi")[key]]
        return Prepare(tuple(Say(text, "reply") for text in (*names, *openers)))

    def finish(self) -> Construction:
        self._builder.finish()
        return self._builder.built

    def hear(self, heard: Heard) -> list[Action]:
        actions = self._answer(heard)
        return [Cancel(SIGNAL), *actions] if actions else []

    def ask(self) -> list[Action]:
        """The rest of the step has not come."""
        return self._tell(self._question)

    def _answer(self, heard: Heard) -> list[Action]:
        party = self._party
        if heard.intent == "cave_restart":
            self._builder = self._minds.builder(self._colours)
            return [party.say("cleared", "reply")]
        if heard.intent == "cave_so_far":
            so_far = party.words.whole(self._builder.built)
            opening = party.say("so_far" if so_far else "nothing_yet", "aside")
            return [opening, *(Say(text, "aside") for text in so_far)]
        if heard.intent == "text":
            return [party.say("scold", "reply"), party.say("sounds_only", "remark")]
        if heard.intent != "sounds":
            return []
        self.said.update(party.meanings(heard.sounds))
        deeds = self._builder.hear(party.meanings(heard.sounds)) or [Deed("unknown_sound")]
        if heard.typed or deeds[-1].what not in _UNFINISHED:
            return self._tell(deeds)
        # Asking at once would talk over an architect who has only paused.
        done, self._question = deeds[:-1], deeds[-1:]
        return [*(self._tell(done) if done else [Cue("tap")]), Signal(SIGNAL, PATIENCE_S)]

    def _tell(self, deeds: list[Deed]) -> list[Action]:
        # A block that stays where it is needs telling of once.
        news = [next(same) for _, same in groupby(deeds, lambda it: (it.what, it.block, it.built))]
        first, *rest = (text for deed in news for text in self._report(deed))
        return [Say(first, "reply"), *(Say(text, "remark") for text in rest)]

    def _report(self, deed: Deed) -> list[str]:
        lines, words, built = self._party.lines, self._party.words, deed.built
        name = words.name(deed.block) if deed.block else ""
        opener = (
            sentence(name) if deed.what in _NAMED else lines(_OPENERS.get(deed.what, "puzzled"))
        )
        if deed.what == "pleased":
            return [opener]
        state = ""
        if deed.block and deed.block in built:
            known = deed.landmarks or [block for block in built if block != deed.block]
            state = f"{words.pose(built[deed.block])}, {words.place(built, deed.block, known)}"
        if deed.what == "placed":
            return [opener, sentence(state)]
        return [opener, lines(deed.what, block=name, state=state)]
