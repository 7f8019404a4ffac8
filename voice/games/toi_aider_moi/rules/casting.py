"""Decides which of a family's things plays the square block, the round one and the long one."""

from collections.abc import Sequence

from voice.games.toi_aider_moi.rules.lexicon import RECTANGULAR, ROUND, SHAPES, SQUARE
from voice.games.toi_aider_moi.rules.toy_box import AWKWARD, Boxful, Form, Toy

Remark = tuple[str, dict[str, str]]  # the key of a line, and its slots

_WORDS = {SQUARE: "square", ROUND: "round", RECTANGULAR: "long"}
_IN_A_BOXFUL: dict[Boxful, dict[str, Toy]] = {
    "planks": {SQUARE: Toy("stack of planks", form="stack"), RECTANGULAR: Toy("plank", form="bar")},
    "bricks": {SQUARE: Toy("square brick", form="box"), RECTANGULAR: Toy("long brick", form="bar")},
    "blocks": {SQUARE: Toy(form="box"), ROUND: Toy(form="disc"), RECTANGULAR: Toy(form="bar")},
}


class Cast:
    def __init__(self) -> None:
        self.parts: dict[str, Toy] = {}  # by shape
        self.guessed = False  # some part was given without their saying so, or its being plain
        self._spare: list[Toy] = []
        self._doubts: dict[str, Toy] = {}  # awkward things, by the part that they were meant for
        self._boxfuls: set[Boxful] = set()

    @property
    def vacant(self) -> str | None:
        return next((it for it in (*self._doubts, *SHAPES) if it not in self.parts), None)

    @property
    def doubted(self) -> Toy | None:
        return self._doubts.get(self.vacant or "")

    @property
    def may_keep(self) -> bool:
        """A tower has room on top for one thing that carries nothing."""
        return not any(form in AWKWARD for form in self.forms.values())

    @property
    def undecided(self) -> bool:
        """They have named things whose shapes only they can tell."""
        return any(not it.sure for it in self._spare)

    @property
    def is_plain(self) -> bool:
        return self.parts == _IN_A_BOXFUL["blocks"]

    @property
    def names(self) -> dict[str, str]:
        """Two things of one name are told apart by their shapes."""
        names = {shape: it.name for shape, it in self.parts.items() if it.name}
        twins = {name for name in names.values() if [*names.values()].count(name) > 1}
        return {
            shape: f"{_WORDS[shape]} {it}" if it in twins else it for shape, it in names.items()
        }

    @property
    def forms(self) -> dict[str, Form]:
        """Whatever is never named is taken with care."""
        return {shape: self.parts.get(shape, Toy()).form_as(shape) for shape in SHAPES}

    def keep(self) -> str:
        """They will have the awkward thing after all. Returns its name."""
        shape = self.vacant or ""
        self.parts[shape] = self._doubts.pop(shape)
        return self.parts[shape].name

    def add(self, toys: Sequence[Toy], asked: str | None) -> list[Remark]:
        had = [it for it in toys if it.amount]
        things = [it for it in had if it.name and not (it.said in SHAPES or it.boxful)]
        named = [*things, *self._spare, *self.parts.values()]
        things = [_told_apart(it, named) for it in things]
        remarks: list[Remark] = []
        for toy in (it for it in had if it.said in SHAPES):
            plain = toy.name in ("", "block")
            self._give(toy.said or "", _IN_A_BOXFUL["blocks"][toy.said or ""] if plain else toy)
        for toy in sorted(things, key=lambda it: not it.sure):
            remarks += self._place(toy, asked if len(had) == 1 else None)
        if len(things) == len(had) == 1 and things[0].amount > 1 and not (remarks or asked):
            remarks.append(("same_thing", {"block": things[0].name}))
        boxfuls = [it.boxful for it in had if it.boxful and it.said not in SHAPES]
        # Blocks have every shape, so with them the rest of the toy box is not needed.
        for boxful in sorted({it for it in boxfuls if it == "blocks" or "blocks" not in boxfuls}):
            remarks += self._open(boxful)
        for toy in (it for it in toys if not it.amount and it.said):
            self.parts.pop(toy.said or "", None)
        vacant = [it for it in SHAPES if it not in (*self.parts, *self._doubts)]
        if len(vacant) == len(self._spare) == 1 and self.undecided:
            self.guessed = True
            self._give(vacant[0], self._spare.pop())
        return remarks if self.vacant else [it for it in remarks if it[0].startswith("boxful")]

    def _give(self, shape: str, toy: Toy) -> None:
        doubted = self._doubts.pop(shape, Toy())
        insisted = doubted.name.split()[-1:] == toy.name.split()[-1:] and self.may_keep
        self._spare = [it for it in self._spare if it.name != toy.name]
        if toy.form_as(shape) in AWKWARD and not insisted:
            self.parts.pop(shape, None)
            self._doubts[shape] = toy
        else:
            self.parts[shape] = toy

    def _place(self, toy: Toy, asked: str | None) -> list[Remark]:
        """`asked`: it is their whole answer to a question about this shape."""
        if twin := next((shape for shape, it in self.parts.items() if it.name == toy.name), None):
            other = next((it for it in self._spare if it.shape == twin or not it.sure), None)
            if not (asked and other):
                return [("same_thing", {"block": toy.name})]
            self._give(twin, other)  # they would rather have it the other way round
            self._give(asked, toy)
        elif toy.shape and toy.shape not in self.parts and (toy.sure or not asked):
            if toy.form in AWKWARD and toy.shape in self._doubts and not asked:
                return []
            self.guessed |= not toy.sure
            self._give(toy.shape, toy)
        elif asked and not (toy.sure and toy.shape == ROUND and asked == SQUARE):
            self._give(asked, toy)
        else:
            if toy.sure and not toy.shape:
                return [(f"awkward {toy.form}", {"block": toy.name})]
            self._spare.append(toy)
            if toy.sure and toy.shape:
                slots = {"one": self.parts[toy.shape].name or toy.shape, "other": toy.name}
                return [("same_shape", {**slots, "shape": _WORDS[toy.shape]})]
        return []

    def _open(self, boxful: Boxful) -> list[Remark]:
        found = {shape: it for shape, it in _IN_A_BOXFUL[boxful].items() if shape not in self.parts}
        again, self._boxfuls = boxful in self._boxfuls, self._boxfuls | {boxful}
        for shape, toy in found.items():
            self._give(shape, toy)
        if boxful == "blocks" or not (found or again):
            return []
        if not found:
            return [("must_differ", {})]
        whole = len(found) > 1
        alone: list[Remark] = (
            [(f"only {boxful}", {})] if self.vacant and len(self.parts) == len(found) else []
        )
        return [*alone, (f"boxful {boxful}" + ("" if whole else f" {next(iter(found))}"), {})]


def _told_apart(toy: Toy, things: Sequence[Toy]) -> Toy:
    """A big box and a little box are two things."""
    twins = {it.look for it in things if it.name.removeprefix(f"{it.look} ") == toy.name}
    return toy._replace(name=f"{toy.look} {toy.name}".strip()) if len(twins) > 1 else toy
