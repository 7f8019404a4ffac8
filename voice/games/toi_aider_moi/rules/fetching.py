"""Finding blocks, or things from the kitchen to stand for them."""

from dataclasses import replace

from voice.games.toi_aider_moi.rules.lexicon import RECTANGULAR, ROUND, SHAPES, SQUARE
from voice.games.toi_aider_moi.rules.parts import Part, intent_of, spotted
from voice.games.toi_aider_moi.rules.party import Party
from voice.games.toi_aider_moi.rules.record import Kit
from voice.protocol.actions import Action, Cue, Hush, Listen
from voice.protocol.events import Event, Heard
from voice.words.guesses import is_rude
from voice.words.lines import listing

# Keyword groups of everyday things, with the shape that each most likely stands for.
THINGS = {"cave_square_thing": SQUARE, "cave_round_thing": ROUND, "cave_long_thing": RECTANGULAR}
_GOT_THEM = ("ready", "yes", "cave_got_them", "cave_next")
# What they found for a further set must not rename the first.
_GOT_MORE = (*_GOT_THEM, "cave_kitchen", "cave_things", "cave_real_blocks")
_TOO_FEW = ("no", "cave_no_blocks", "cave_too_few")
_LONGEST_NAME = 3  # words


class Fetching(Part):
    """Asks what they have, and waits. `told` is what they have said of it unasked."""

    at_a_prompt = True
    help_key = "help_fetch"

    def __init__(self, party: Party, told: Heard | None = None) -> None:
        super().__init__(party)
        self._told = told
        self._things: dict[str, str] = {}
        self._asked: str | None = None  # a shape

    def start(self) -> list[Action]:
        key = "fetch_teams" if self.party.in_teams else "fetch"
        return self.step(self._told) if self._told else [self.party.say(key)]

    def listen(self) -> Listen:
        intents = (*_GOT_THEM, "no", "cave_real_blocks", "cave_kitchen", "cave_no_blocks")
        named = ("cave_thing",) if self._asked else ("cave_things",)
        return Listen((*intents, *named), "text", (*THINGS, "cave_action"), overhears=True)

    def help(self) -> list[Action]:
        return [self._ask()] if self._asked else super().help()

    def step(self, event: Event) -> list[Action]:
        party, intent = self.party, intent_of(event)
        if not isinstance(event, Heard):
            return []
        if intent == "cave_real_blocks":
            return self._settle("blocks")
        if intent in ("cave_no_blocks", "no"):
            party.record.kit = "kitchen"
            return [Hush(), party.say("kitchen"), party.say("fetch_again")]
        if self._note(event) or intent in ("cave_kitchen", "cave_things"):
            party.record.kit = "kitchen"
            self._asked = next((shape for shape in SHAPES if shape not in self._things), None)
            # Each team has things of its own, so the blocks keep their names.
            if self._asked and not party.in_teams:
                return [Hush(), self._ask()]
            return self._settle("kitchen")
        if intent in _GOT_THEM or set(spotted(event, "cave_action")) >= set(SHAPES):
            return self._settle(party.record.kit or "unsaid")
        if intent == "text" and (event.typed or event.called) and not self._asked:
            return self.step(replace(event, intent="cave_kitchen"))
        return []

    def _ask(self) -> Action:
        return self.party.say(f"which {self._asked}")

    def _note(self, heard: Heard) -> bool:
        """A shape that is said before a thing overrules its usual one: "a long box"."""
        before, shape = dict(self._things), None
        if heard.intent == "cave_thing" and self._asked and len(spotted(heard, *THINGS)) < 2:
            if len(heard.noun.split()) <= _LONGEST_NAME and not is_rude(heard.noun):
                self._name(self._asked, heard.noun)
            return self._things != before
        lone = self._asked if len(spotted(heard, *THINGS)) == 1 else None
        for group, value in heard.keywords:
            if group in THINGS:
                self._name(shape or lone or THINGS[group], value)
            shape = value if group == "cave_action" and value in SHAPES else None
        return self._things != before

    def _name(self, shape: str, name: str) -> None:
        """Two things of one name could not be told apart, so the second gets its shape too."""
        if shape not in self._things:
            twin = name in self._things.values()
            self._things[shape] = f"{self.party.lines(f'shape {shape}')} {name}" if twin else name

    def _settle(self, kit: Kit) -> list[Action]:
        party = self.party
        party.record.kit = kit
        if not party.in_teams and (self._things or kit == "blocks"):
            party.record.things = self._things
        noted = party.say("kit_noted", blocks=blocks_by_name(party)) if self._told else Cue("tap")
        return [Hush(), *self.end(), *party.lay_out(log=False), noted]


class FetchingMore(Part):
    """The set of blocks that a harder level adds."""

    at_a_prompt = True
    help_key = "help_fetch_more"

    def __init__(self, party: Party, level: str) -> None:
        super().__init__(party)
        self._level = level

    def start(self) -> list[Action]:
        party = self.party
        who = party.lines("each_team" if party.in_teams else "you")
        key = f"fetch_{self._level}" + "_blocks" * (party.record.kit == "blocks")
        names = [party.say("same_names", blocks=blocks_by_name(party))] if party.things else []
        return [party.say(key, who=who), *names, party.say("fetch_wait")]

    def listen(self) -> Listen:
        return Listen((*_GOT_MORE, *_TOO_FEW))

    def step(self, event: Event) -> list[Action]:
        if intent_of(event) in _TOO_FEW:
            return [Hush(), self.party.say("too_few")]
        return [Hush(), *self.end()] if intent_of(event) in _GOT_MORE else []


def blocks_by_name(party: Party) -> str:
    return listing([party.call(shape) for shape in SHAPES])


def in_our_words(party: Party, heard: Heard) -> Heard:
    """Puts each block's shape where the players used their own name for it."""
    shapes = {name: shape for shape, name in party.things.items()}
    keywords: list[tuple[str, str]] = []
    for at, (group, value) in enumerate(heard.keywords):
        beside = heard.keywords[max(at - 1, 0) : at + 2]
        if group == "name" and value in shapes:
            keywords += [("cave_detail", shapes[value]), ("cave_action", shapes[value])]
        # "The round tin" is one block.
        elif value not in SHAPES or not any(it in shapes for kind, it in beside if kind == "name"):
            keywords.append((group, value))
    slots = dict(heard.slots)
    if slots.get("name") in shapes:
        slots["cave_action"] = shapes[slots.pop("name")]
    heard = replace(heard, slots=slots)
    # A banana on a bagel sounds like table talk to anyone who was not told that they are blocks.
    named = any(name in shapes for name in spotted(heard, "name"))
    about_blocks = named and sum(group == "cave_detail" for group, _ in keywords) > 1
    intent = "text" if heard.intent == "talk" and about_blocks else heard.intent
    return replace(heard, intent=intent, keywords=tuple(keywords))
