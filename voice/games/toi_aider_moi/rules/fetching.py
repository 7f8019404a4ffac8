"""Finding blocks, or whatever in the house can stand for them."""

from collections.abc import Sequence

from voice.games.toi_aider_moi.rules import intents as said
from voice.games.toi_aider_moi.rules.activities import Activity
from voice.games.toi_aider_moi.rules.casting import Cast
from voice.games.toi_aider_moi.rules.lexicon import COLOURS, LEVELS, SHAPES
from voice.games.toi_aider_moi.rules.naming import labels_in, name_sets, poses, toys_in
from voice.games.toi_aider_moi.rules.record import Kit
from voice.games.toi_aider_moi.rules.state import State
from voice.games.toi_aider_moi.rules.toy_box import Toy
from voice.protocol.actions import Action, Cue, Hush, Say
from voice.protocol.common import Mention, No, Ready, Resume, Yes
from voice.protocol.intents import Intent, Stakes
from voice.protocol.listen import Listen
from voice.protocol.moves import Move, if_addressed, play
from voice.words.lines import listing

GOT_THEM = Ready | Resume | said.GotThem | said.Next
LACKING = No | said.NoBlocks | said.TooFew | said.NoneSuch


def is_news(state: State, intent: Intent) -> bool:
    """Whether words that came unasked tell of a toy box, or of a shape that it lacks."""
    toys = toys_in(state, intent)
    if len(labels_in(toys)) > 1 or any(it.stands_for for it in intent.items):
        return False
    lacks = any(it.said in SHAPES and not it.amount for it in toys)
    return lacks or any(it.boxful for it in toys) or sum(it.sure for it in toys) >= len(SHAPES)


class Fetching(Activity):
    """Asks what they have, and waits. `told` is what they have said of it unasked."""

    at_a_prompt = True
    help_key = "help_fetch"
    hears = Listen(free="text", asks_for_things=True)

    def __init__(self, state: State, told: Intent | None = None) -> None:
        super().__init__(state)
        self._told, self._cast = told, Cast()
        self._asked: str | None = None  # a shape
        self._suggested: set[str | None] = set()
        if told and told.items and not any(it.amount for it in told.items):
            toys = state.toys
            for shape in SHAPES if state.record.kit else ():
                form = toys.forms.get(shape, "box")
                self._cast.parts[shape] = Toy(toys.names.get(shape, ""), form=form, sure=True)

    def start(self) -> list[Action]:
        key = "fetch_teams" if self.state.in_teams else "fetch"
        return play(self.moves(), self._told) if self._told else [self.state.say(key)]

    def moves(self) -> Sequence[Move]:
        asked, doubted = bool(self._asked), bool(self._cast.doubted)
        telling = said.Kitchen | said.AskBlocks | said.TooFew
        return (
            Move(said.RealBlocks, self._real_blocks),
            Move(said.KeepIt | said.KeepSounds | said.TooFew | Yes | GOT_THEM, self._keep, doubted),
            Move(Mention, self._hear, stakes=Stakes.OVERHEARD, only=self._tells),
            Move(telling, self._hear, only=self._tells),
            Move(said.Kitchen, lambda _: self._go_on()),
            Move(LACKING | said.Dunno, self._suggest),
            Move(Yes, lambda _: [Hush(), self.state.say("fetch_again")], asked),
            Move(GOT_THEM | Yes, lambda _: self._settle()),
            Move(said.AskSize, lambda _: [Hush(), self.state.say("sizes"), self._ask()]),
            if_addressed(Mention, lambda _: [Hush(), *self.help()]),
        )

    def help(self) -> list[Action]:
        return [self._stand_in()] if self._asked else super().help()

    def _tells(self, intent: Intent) -> bool:
        toys = toys_in(self.state, intent, self._asked)
        return any(it.name or it.said for it in toys) or len(labels_in(toys)) > 1

    def _hear(self, intent: Intent) -> list[Action]:
        state, toys = self.state, toys_in(self.state, intent, self._asked)
        if not any(it.amount for it in toys) and not any(it.said for it in toys):
            return self._suggest(intent)
        sets: list[Action] = []
        # Two makes may be there to make up one set.
        if len(labels := [it for it in labels_in(toys) if it.islower()]) > 1:
            sets = name_sets(state, labels, "line")
            toys = [it for it in toys if it.boxful or it.said or it.name not in ("", it.label)]
        if not toys:
            return [Hush(), *sets, self._ask()]
        remarks = [state.say(key, **slots) for key, slots in self._cast.add(toys, self._asked)]
        return self._go_on(*sets, *remarks)

    def _go_on(self, *remarks: Action) -> list[Action]:
        state, cast = self.state, self._cast
        self._asked = cast.vacant
        if not self._asked:
            return self._settle(*remarks)
        state.record.kit = "kitchen"
        if doubted := cast.doubted:
            why = state.say(f"awkward {doubted.form_as(self._asked)}", block=doubted.name)
            keep = [state.say("or_keep_it")] if cast.may_keep else []
            return [Hush(), *remarks, why, state.say(f"stand_in {self._asked}"), *keep]
        if cast.undecided or not (cast.parts or remarks):
            return [Hush(), *remarks, self._ask()]
        return [Hush(), *remarks, self._stand_in()]

    def _ask(self) -> Say:
        state, shape = self.state, self._asked
        if shape in self._suggested:
            return state.say("found_for", shape=state.lines(f"shape {shape}"))
        return state.say(f"which {shape}" if shape else "what_have_you")

    def _stand_in(self) -> Say:
        """The second time, it has other ideas."""
        state, again = self.state, self._asked in self._suggested
        self._suggested.add(self._asked)
        idea = state.lines(f"stand_in {self._asked}" + " again" * again)
        return Say(f"{idea} {state.lines('tell_me')}")

    def _suggest(self, intent: Intent) -> list[Action]:
        self.state.record.kit = "kitchen"
        if self._asked:
            return [Hush(), self._stand_in()]
        return [Hush(), self.state.say("kitchen"), self.state.say("fetch_again")]

    def _keep(self, intent: Intent) -> list[Action]:
        if not self._cast.may_keep:
            return self._settle() if isinstance(intent, GOT_THEM) else self._suggest(intent)
        return self._go_on(self.state.say("goes_on_top", block=self._cast.keep()))

    def _real_blocks(self, intent: Intent) -> list[Action]:
        if self._asked and self._cast.parts:
            self._cast.add([Toy(boxful="blocks")], None)
            return self._settle()
        return self._settle(kit="blocks")

    def _settle(self, *remarks: Action, kit: Kit | None = None) -> list[Action]:
        state, record, cast = self.state, self.state.record, self._cast
        if kit or cast.is_plain:
            record.kit, record.things, record.forms = "blocks", {}, {}
        elif cast.parts or self._told:
            record.kit, record.things, record.forms = "kitchen", cast.names, cast.forms
        record.kit = record.kit or "unsaid"
        noted: list[Action] = [Cue("tap")]
        if cast.guessed:
            noted = [
                state.say("kit_guessed", **dict(zip("abc", map(state.call, SHAPES), strict=True)))
            ]
        elif self._told or remarks:
            noted = [state.say("kit_noted", blocks=blocks_by_name(state))]
        if state.in_teams and record.things:
            noted.append(state.say("other_team"))
        if set(SHAPES) <= set(record.known):  # so no lesson will tell them
            noted += poses(state, kind="line")
        return [Hush(), *self.end(), *state.lay_out(log=False), *remarks, *noted]


class FetchingMore(Activity):
    """The set of blocks that a harder level adds."""

    at_a_prompt = True
    help_key = "help_fetch_more"
    hears = Listen(keywords=("cave_only",), asks_for_things=True)

    def __init__(self, state: State, level: str) -> None:
        super().__init__(state)
        self._level, self._sets = level, COLOURS[: LEVELS.index(level) + 1]
        self._new: str | None = None  # the second set's name, while the first has none

    def start(self) -> list[Action]:
        state, new = self.state, self.state.call(self._sets[-1])
        who = state.lines("each_team" if state.in_teams else "you")
        if self._sets[-1] in state.record.sets:
            return [state.say("fetch_named", who=who, set=new), state.say("fetch_wait")]
        names = [state.say("same_names", blocks=blocks_by_name(state))] if state.toys.names else []
        ask = state.say(f"name_{self._level}", first=state.call(COLOURS[0]), new=new)
        return [state.say(f"fetch_{self._level}", who=who), *names, ask]

    def moves(self) -> Sequence[Move]:
        # What they found for a further set must not rename the first.
        found = GOT_THEM | Yes | said.Kitchen | said.RealBlocks
        return (
            Move(Mention | said.Kitchen | said.RealBlocks, self._hear, only=lambda it: it.items),
            Move(found, lambda _: [Hush(), *self.end()]),
            Move(LACKING, self._too_few),
        )

    def _hear(self, intent: Intent) -> list[Action]:
        state, toys = self.state, toys_in(self.state, intent)
        if len(toys) == 1 and toys[0].said in SHAPES and intent.items[0].stands_for:
            return []  # a new name for one of their things
        if not any(it.amount for it in toys):
            return self._too_few(intent)
        labels, old = labels_in(toys, len(self._sets)), [state.call(it) for it in self._sets[:-1]]
        if sum(it.sure and not (it.boxful or it.label) for it in toys) > 1 and len(labels) < 2:
            return [Hush(), *self.end()]  # they have listed what they found
        if len(labels) == 1 and intent.spotted("cave_only"):
            state.record.sets = state.record.sets or {COLOURS[0]: labels[0]}
            return [*state.lay_out(log=False), *self._too_few(intent)]
        if len(labels) == 1 and self._new:
            labels = list(dict.fromkeys([*labels, self._new]))
        elif len(labels) == 1 and not state.record.sets and len(old) == 1:
            self._new = state.record.sets[self._sets[-1]] = labels[0]
            return [Hush(), *state.lay_out(log=False), state.say("name_first_set", new=self._new)]
        elif len(labels) == 1 and labels[0] not in old:
            labels = [*old, *labels]
        if len(labels) >= len(self._sets):
            return [Hush(), *name_sets(state, labels, "line"), *self.end()]
        if len(labels) > 1:
            return [Hush(), *name_sets(state, labels, "line"), state.say("too_few_expert")]
        return self._too_few(intent)

    def _too_few(self, intent: Intent) -> list[Action]:
        return [Hush(), self.state.say("too_few")]


def blocks_by_name(state: State) -> str:
    return listing([state.call(shape) for shape in SHAPES])
