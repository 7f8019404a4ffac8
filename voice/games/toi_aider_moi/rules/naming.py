"""The family's own words for their things and their sets, which they may give at any time."""

from collections.abc import Sequence

from voice.games.toi_aider_moi.rules import intents as said
from voice.games.toi_aider_moi.rules.lexicon import COLOURS, FLAT, ROUND, SHAPES
from voice.games.toi_aider_moi.rules.state import State
from voice.games.toi_aider_moi.rules.toy_box import AWKWARD, Toy
from voice.protocol.actions import Action, Confirm, Say, SayKind
from voice.protocol.common import Mention
from voice.protocol.intents import Intent, Stakes
from voice.protocol.moves import Move
from voice.words.lines import listing

LISTED = ("cave_kit",)  # keyword groups that mark a sentence as being about their toy box


def toys_in(state: State, intent: Intent, asked: str | None = None) -> list[Toy]:
    """A thing that was only mentioned counts if it is in a list, or has the shape `asked` for."""
    toys = []
    for item in intent.items:
        toy, other = state.minds.size_up(item.words), state.minds.size_up(item.stands_for)
        if not toy.name and other.name and toy.said:  # "the tub is the square one"
            toy, other = other, toy
        if item.offered or (toy.sure and (len(intent.items) > 1 or toy.shape == asked)):
            toys.append(toy._replace(amount=item.amount, said=_role(state, other) or toy.said))
    return toys


def _role(state: State, toy: Toy) -> str | None:
    actions = {**{it: it for it in COLOURS}, **state.toys.actions}
    return toy.said or actions.get(toy.name or toy.label)


def labels_in(toys: Sequence[Toy], wanted: int = 0) -> list[str]:
    """What they call their sets. A red tub beside a blue tin says nothing of that.

    Where so many names are `wanted`, and colours and makes are too few, any word will do.
    """
    had = [it for it in toys if it.amount]
    sets = [it for it in had if it.boxful or it.name in ("", it.label)]
    colours = [colour for it in sets for colour in it.colours]
    labels = [label for it in sets for label in it.colours or [it.label]]
    loose = [it.label or it.look for it in had if it in sets or not it.sure]
    looks = [it.look or it.label for it in sets]  # "big Duplo and little Duplo"
    ways = (colours, labels, loose, looks) if wanted else (colours, labels)
    found = [list(dict.fromkeys(filter(None, way))) for way in ways]
    enough = next((it for it in found if len(it) >= max(wanted, 2)), max(found, key=len))
    return enough[: len(COLOURS) if enough in found[:2] else wanted]


def name_sets(state: State, labels: Sequence[str], kind: SayKind = "aside") -> list[Action]:
    """From the first set on. A set that is not named keeps its name, unless that is now taken."""
    record = state.record
    kept = {colour: it for colour, it in record.sets.items() if it not in labels}
    record.sets = kept | dict(zip(COLOURS, labels, strict=False))
    names = listing([state.call(colour) for colour in COLOURS[: max(len(labels), 2)]])
    return [*state.lay_out(log=False), state.say("sets_named", kind, sets=names)]


def poses(state: State, shapes: Sequence[str] = SHAPES, kind: SayKind = "aside") -> list[Say]:
    """Which way up they go, for things that leave a doubt."""
    says = []
    for shape in shapes:
        name, key = state.call(shape), f"rests {state.toys.forms.get(shape)}"
        key += " itself" * (key == "rests tin" and name.split()[-1] in ("tin", "can"))
        says += [state.say(key, kind, block=name)] if key in state.lines.wordings else []
    return says


def moves(state: State) -> list[Move]:
    def renaming(intent: Intent) -> Toy | None:
        """Builders who say that the long one is a bridge are only checking."""
        toys = toys_in(state, intent)
        if len(toys) != 1 or not intent.items[0].stands_for or not intent.items[0].offered:
            return None
        [toy], details = toys, set(state.details_in(intent)) - {*SHAPES, *COLOURS}
        fits = toy.name if toy.said in SHAPES else toy.said and toy.label
        checking = details - {FLAT} if toy.sure else details  # "a flat box"
        return toy if fits and not checking else None

    def is_known(intent: Intent) -> bool:
        toy = renaming(intent)
        return toy is not None and (toy.sure or toy.said in COLOURS)

    def rename(intent: Intent) -> list[Action]:
        toy = renaming(intent)
        return _rename(state, toy) if toy else []

    def ask(intent: Intent) -> Confirm:
        toy = renaming(intent) or Toy()
        old, new = state.call(toy.said or ""), toy.name if toy.said in SHAPES else toy.label
        return Confirm(state.say("ask_rename", "aside", old=old, new=new), intent)

    def sets(intent: Intent) -> list[str]:
        labels = labels_in(toys_in(state, intent))
        return labels if len(labels) > 1 and not {*state.details_in(intent)} - {*COLOURS} else []

    return [
        Move(Mention, rename, stakes=Stakes.SLIGHT, ask=ask, only=is_known),
        Move(Mention, rename, stakes=Stakes.SERIOUS, ask=ask, only=renaming),  # "it's a monster"
        Move(Mention, lambda it: name_sets(state, sets(it)), only=sets),
        Move(said.Rolls, lambda _: _rolls(state)),
    ]


def _rename(state: State, toy: Toy) -> list[Action]:
    record, role = state.record, toy.said or ""
    name = toy.name if role in SHAPES else toy.label
    names = record.things if role in SHAPES else record.sets
    if any(it == name and other != role for other, it in names.items()):
        return [state.say("name_taken", "aside", name=name)]
    old, names[role] = state.call(role), name
    if role in COLOURS:
        return [*state.lay_out(log=False), state.say("set_renamed", "aside", old=old, new=name)]
    record.kit, record.forms[role] = "kitchen", toy.form_as(role)
    says = [state.say("renamed", "aside", shape=state.lines(f"shape {role}"), name=name)]
    if record.forms[role] in AWKWARD:
        says.append(state.say("goes_on_top", "aside", block=name))
    return [*state.lay_out(log=False), *says, *poses(state, [role])]


def _rolls(state: State) -> list[Action]:
    form, name = state.toys.forms.get(ROUND), state.call(ROUND)
    if not state.toys.makeshift or form in AWKWARD:
        return [state.say("rolls_block" if form is None else "wobbly", "aside")]
    if form in ("disc", "cup"):
        return [state.say(f"rolls_{form}", "aside", block=name)]
    state.record.forms[ROUND] = "tin"
    return [state.say("rolls_tin", "aside", block=name)]
