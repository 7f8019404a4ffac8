"""Constructions in plain words."""

from collections.abc import Sequence

from voice.games.toi_aider_moi.rules.blocks import (
    Block,
    Construction,
    Piece,
    feet,
    main_row,
    resting_on,
    roof_over,
    sites,
)
from voice.games.toi_aider_moi.rules.lexicon import GREEN, SIDES
from voice.games.toi_aider_moi.rules.toy_box import ToyBox
from voice.words.lines import Wordings


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


class Describer:
    """Colours are named only when there is more than one on the table."""

    def __init__(self, words: Wordings, actions: Sequence[str], toys: ToyBox | None = None) -> None:
        self._coloured, self._toys = GREEN in actions, toys or ToyBox()
        self._words = words

    def _word(self, key: str, **slots: str) -> str:
        return self._words[key][0].format(**slots)

    def name(self, block: Block) -> str:
        return self._toys.name(block, self._coloured)

    def step(self, built: Construction, block: Block) -> str:
        """How the latest block was placed."""
        return f"{self.name(block)}, {self.pose(block, built[block])}, {self.place(built, block)}"

    def pose(self, block: Block, piece: Piece) -> str:
        """In words that have one meaning for the thing in hand."""
        key = "standing" if piece.standing else "flat"
        own = f"{key} {self._toys.forms.get(block.shape)}"
        pose = self._word(own if own in self._words else key)
        return self._word("turned", pose=pose) if piece.turned else pose

    def place(
        self,
        built: Construction,
        block: Block,
        known: Sequence[Block] | None = None,
        just_named: Block | None = None,
    ) -> str:
        """Where a block is, by the `known` blocks, of which the later ones are preferred."""
        piece = built[block]
        known = [other for other in (built if known is None else known) if other != block]

        def the(other: Block) -> str:
            return "that" if other == just_named else f"the {self.name(other)}"

        if len(piece.on) == 2:
            return self._word("across", one=self._the(piece.on[0]), other=self._the(piece.on[1]))
        if roof_over(built, block) in known:
            return self._word("inside")
        if piece.on:
            ends = ("near", "", "far") if built[piece.on[0]].turned else ("left", "", "right")
            key = "on_end" if piece.end else "on"
            return self._word(key, other=the(piece.on[0]), end=ends[piece.end + 1])
        if riders := [rider for rider in resting_on(built, block) if rider in known]:
            return self._word("under", other=the(riders[0]))
        neighbours = [
            (abs(dx + dy), not dy, -known.index(other), side, other)
            for (column, row), other in sites(built).items()
            for dx, dy in [(piece.column - column, piece.row - row)]
            for side, step in SIDES.items()
            if other in known and step == (_sign(dx), _sign(dy))
        ]
        if not neighbours:
            return self._word("on_table")
        *_, side, other = min(neighbours)
        return self._word(side, other=the(other))

    def _the(self, block: Block) -> str:
        return f"the {self.name(block)}"

    def whole(self, built: Construction) -> list[str]:
        """A sentence for each block, in an order in which it could be built."""
        told: list[Block] = []
        sentences = []
        for block in _tour(built):
            place = self.place(built, block, told, told[-1] if told else None)
            pose = self.pose(block, built[block])
            sentences.append(sentence(f"{self.name(block)}, {pose}, {place}"))
            told.append(block)
        return sentences

    def differences(self, built: Construction, card: Construction) -> list[str]:
        """Empty only when the two are the same."""
        found = [
            self._word("extra", block=self.name(block)) for block in built if block not in card
        ]
        tour = _tour(card)
        for at, block in enumerate(tour):
            name, wanted, piece = self.name(block), card[block], built.get(block)
            if piece is None:
                found.append(self._word("missing", block=name))
                continue
            if (piece.standing, piece.turned) != (wanted.standing, wanted.turned):
                has, wants = self.pose(block, piece), self.pose(block, wanted)
                if piece.turned and not wanted.turned:
                    wants = self._word("unturned", pose=wants)
                found.append(self._word("differs", block=name, has=has, wants=wants))
            if (piece.on, piece.end) != (wanted.on, wanted.end):
                has, wants = self.place(built, block, []), self.place(card, block, tour[:at])
                found.append(self._word("differs", block=name, has=has, wants=wants))
        return found or ([] if built == card else [self._misplaced(built, card)])

    def _misplaced(self, built: Construction, card: Construction) -> str:
        """The towers are right, but not where they stand."""
        ground = [block for block in _tour(card) if not card[block].on]
        block, other = next(
            (block, other)
            for at, block in enumerate(ground)
            for other in reversed(ground[:at])
            if _bearing(built, block, other) != _bearing(card, block, other)
        )
        has, wants = (self._bearing(each, block, other) for each in (built, card))
        return self._word("differs", block=self.name(block), has=has, wants=wants)

    def _bearing(self, built: Construction, block: Block, other: Block) -> str:
        dx, dy = _bearing(built, block, other)
        sides = [side for side, step in SIDES.items() if step in ((dx, 0), (0, dy))]
        return " and ".join(self._word(side, other=self._the(other)) for side in sides)


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


def _bearing(built: Construction, block: Block, other: Block) -> tuple[int, int]:
    piece, base = built[block], built[other]
    return _sign(piece.column - base.column), _sign(piece.row - base.row)


def _tour(built: Construction) -> list[Block]:
    """The fullest row from left to right, tower by tower, and then the other rows."""
    main = main_row(built) if built else 0

    def rank(block: Block) -> tuple[int, ...]:
        foot = built[feet(built, block)[-1]]
        return foot.row != main, foot.row, foot.column, built[block].end

    tour: list[Block] = []
    # A block inside a bridge is told after the bridge.
    needs = {block: {*piece.on, roof_over(built, block)} - {None} for block, piece in built.items()}
    while ready := [block for block in built if block not in tour and needs[block] <= set(tour)]:
        tour.append(min(ready, key=rank))
    return tour
