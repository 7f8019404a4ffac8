"""What a family builds with: their names for the blocks, and what those things can do."""

from collections import Counter
from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal, NamedTuple

from voice.games.toi_aider_moi.rules.blocks import Block, Construction, exchanged, roof_over, tidy
from voice.games.toi_aider_moi.rules.lexicon import COLOURS, RECTANGULAR, ROUND, SHAPES, SQUARE
from voice.games.toi_aider_moi.rules.physics import is_steady

Form = Literal[
    "box",  # lies flat, stands on its edge, and carries others
    "bar",  # the same, and long
    "cube",  # looks the same standing up
    "tile",  # too thin to stand
    "stack",  # of loose planks
    "disc",
    "tin",  # rolls unless it is on its end
    "cup",  # other things fall into it unless it is upside down
    "odd",  # the host does not know it
    "ball",
    "rod",  # rolls when it lies, and cannot stand
    "lump",  # carries nothing
]
Boxful = Literal["planks", "bricks", "blocks"]

AWKWARD: tuple[Form, ...] = ("ball", "rod", "lump")
_STANDING: tuple[Form, ...] = ("box", "bar")
_UPRIGHT: tuple[Form, ...] = ("tin", "cup")


class Toy(NamedTuple):
    """Something that was named, as the host pictures it."""

    name: str = ""  # empty for "a round one" and "the red ones"
    said: str | None = None  # the shape, or the colour, that they said it is to stand for
    shape: str | None = None  # the one that it has
    form: Form = "odd"
    sure: bool = False  # the host knows it, and does not go by things like it
    label: str = ""  # a colour, make or material
    colours: tuple[str, ...] = ()  # "red blue and yellow" has no comma to part them
    look: str = ""  # anything else that could tell its set from another
    boxful: Boxful | None = None
    amount: int = 1

    def form_as(self, shape: str) -> Form:
        """The long block must be able to lie down."""
        return "rod" if shape == RECTANGULAR and self.form in _UPRIGHT else self.form


class ToyBox(NamedTuple):
    """With no arguments, the rulebook's blocks."""

    names: Mapping[str, str] = MappingProxyType({})  # by shape
    forms: Mapping[str, Form] = MappingProxyType({})  # by shape
    sets: Mapping[str, str] = MappingProxyType({})  # by the rulebook's colour
    makeshift: bool = False

    def call(self, action: str) -> str:
        if action not in COLOURS:
            return self.names.get(action, action)
        # A set that has no name yet cannot be red if the first set is.
        taken = [*self.sets.values()]
        unnamed = [it for it in COLOURS if it not in self.sets]
        spare = iter(it for it in (*COLOURS, "yellow") if it not in (*taken, *unnamed))
        return {**{it: next(spare) for it in unnamed if it in taken}, **self.sets}.get(
            action, action
        )

    def name(self, block: Block, coloured: bool) -> str:
        name = self.call(block.shape)
        if not coloured:
            return name
        # The wooden set's "duplo brick" is a wooden brick.
        own = [word for word in name.split() if word not in self.sets.values()]
        return f"{self.call(block.colour)} {' '.join(own) or block.shape}"

    @property
    def actions(self) -> dict[str, str]:
        """By each name that they may use. A kapla plank is also the plank."""
        heads = {shape: it.split(" of ")[0].split()[-1] for shape, it in self.names.items()}
        uses = Counter(heads.values())
        return {
            **{head: shape for shape, head in heads.items() if uses[head] == 1},
            **{self.call(colour): colour for colour in COLOURS if self.sets},
            **{name: shape for shape, name in self.names.items()},
        }

    @property
    def upright(self) -> tuple[str, ...]:
        """The shapes for which "stand up" means at rest, and "lie flat" means rolling away."""
        return tuple(shape for shape in SHAPES if self.forms.get(shape) in _UPRIGHT)

    @property
    def awkward(self) -> tuple[str, ...]:
        return tuple(shape for shape in SHAPES if self.forms.get(shape) in AWKWARD)

    def holds(self, built: Construction) -> bool:
        if not self.makeshift:
            return True
        # Only one thing can be on top of a tower, so a second awkward one is held by hand.
        bears = all(it.shape not in self.awkward[:1] for piece in built.values() for it in piece.on)
        fits = not any(it.shape in self.upright and roof_over(built, it) for it in built)
        return is_steady(built) and bears and fits and not self._cannot_stand(built)

    def adapt(self, built: Construction) -> Construction:
        """The nearest to a lesson's building that these things can make."""
        if not self.makeshift:
            return built
        tall = {it for it in built if it.shape in self.upright and roof_over(built, it)}
        built = exchanged(built, {it: it._replace(shape=SQUARE) for it in tall})
        if not (falling := self._cannot_stand(built)):
            return built
        other = {SQUARE: RECTANGULAR, RECTANGULAR: SQUARE, ROUND: ROUND}
        swapped = exchanged(built, {it: it._replace(shape=other[it.shape]) for it in built})
        if self.holds(swapped):
            return swapped
        return tidy({**built, **{it: built[it]._replace(standing=False) for it in falling}})

    def _cannot_stand(self, built: Construction) -> list[Block]:
        standing = (block for block, piece in built.items() if piece.standing)
        return [it for it in standing if self.forms.get(it.shape, "box") not in _STANDING]
