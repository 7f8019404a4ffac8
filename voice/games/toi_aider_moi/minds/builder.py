"""The host as builder. It knows the blocks and what it has been told, and never the card."""

from collections import deque
from collections.abc import Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from voice.games.toi_aider_moi.minds.moves import Instruction, Puzzle, carry_out
from voice.games.toi_aider_moi.minds.parsing import (
    Draft,
    Item,
    Name,
    first_draft,
    go_together,
    itemise,
)
from voice.games.toi_aider_moi.rules.blocks import Block, Construction, blocks_in, shows_a_turn
from voice.games.toi_aider_moi.rules.lexicon import (
    ABOVE,
    BETWEEN,
    COLOURS,
    CORRECT,
    PLACES,
    STAND,
    WRONG,
)
from voice.games.toi_aider_moi.rules.roles import Deed

_MEMORY = 100  # how many times running Wrong can go back
_LONGEST_WAIT = 8  # actions kept in mind for a block that has not been named


class _State(NamedTuple):
    built: Construction
    before: Construction  # the table without `order`, on which a changed order is tried afresh
    order: Instruction | None = None
    # "held" lacks only a place. One that was refused or withdrawn may yet be mended.
    status: Literal["done", "held", "refused", "withdrawn"] = "done"
    guessed_colour: bool = False


class BlockBuilder:
    def __init__(self, colours: Sequence[str], upright: Sequence[str] = ()) -> None:
        self._blocks, self._upright = blocks_in(colours), upright
        self._now = _State({}, {})
        self._past: deque[_State] = deque(maxlen=_MEMORY)
        self._unfinished: list[str] = []  # actions that wait to be told which block

    @property
    def built(self) -> Construction:
        return self._now.built

    def hear(self, run: Sequence[str]) -> list[Deed]:
        deeds: list[Deed] = []
        for verdict, actions in groupby(run, lambda a: a if a in (CORRECT, WRONG) else None):
            if verdict == WRONG:  # "Wrong, wrong, wrong!" is one complaint
                deeds.append(self._take_back())
            elif verdict == CORRECT:
                deeds += self._put_down() or [Deed("pleased")]
            else:
                deeds += self._follow(list(actions))
        return deeds

    def finish(self) -> None:
        self._put_down()

    def _follow(self, actions: list[str]) -> list[Deed]:
        waiting, self._unfinished = self._unfinished, []
        if not self.built:
            waiting = [action for action in waiting if action not in PLACES]
        if not (set(waiting) & set(COLOURS) and set(actions) & set(COLOURS)):
            actions = [*waiting, *actions]
        items: list[Item] = itemise(actions)
        deeds: list[Deed] = []
        while items:
            order = self._now.order
            in_hand = order.block if order and self._now.status != "done" else None
            draft, rest = first_draft(items, self.built, self._spare(), in_hand)
            done = self._take_up(draft)
            if done is None:
                self._unfinished = _spell(items[: len(items) - len(rest)])
                done = [Deed("which_block")]
            deeds, items = deeds + done, rest
        return deeds

    def _spare(self) -> list[Block]:
        return [block for block in self._blocks if block not in self.built]

    def _take_up(self, draft: Draft) -> list[Deed] | None:
        """None when the draft does not say enough to pick a block."""
        now, name = self._now, draft.name
        if any(landmark.shape is None for landmark in draft.landmarks):
            return None
        if name and name.shape is None:
            if not (now.order and now.guessed_colour and name.colour):
                return None
            recoloured = now.order._replace(block=Block(name.colour, now.order.block.shape))
            if recoloured.block in now.before or recoloured.block not in self._blocks:
                return None
            return [self._amend(recoloured, draft, guessed=False)]
        if name is None:
            if now.order and draft.landmarks and self._is_only(now.order.block, draft.landmarks[0]):
                draft.name, draft.landmarks = draft.landmarks[0], draft.landmarks[1:]
                return self._take_up(draft)
            if not now.order or (draft.places and not set(now.before) - {now.order.block}):
                return None
            return [self._amend(now.order, draft, now.guessed_colour)]

        if not name.among(self._blocks):
            return None
        bare = not (draft.poses or draft.turns or draft.places)
        if bare and now.order and self._completes(now.order, name):
            draft.landmarks = [*(Name(*block) for block in now.order.landmarks), name]
            return [self._amend(now.order, draft, now.guessed_colour)]
        block = self._choose(name, draft)
        if now.order and block == now.order.block and now.status in ("done", "held"):
            restated = now.order._replace(turns=0) if draft.poses else now.order
            if draft.places:
                restated = restated._replace(places=(), landmarks=())
            return [self._amend(restated, draft, guessed=False)]
        deeds = self._put_down()
        guessed = len(name.among(self._blocks)) > 1 and block not in self.built
        self._past.append(self._now)
        return [*deeds, self._attempt(self.built, Instruction(block), draft, guessed)]

    def _is_only(self, block: Block, name: Name) -> bool:
        return name.among(list(self.built)) == [block]

    def _completes(self, order: Instruction, name: Name) -> bool:
        """Whether a block named alone is the landmark that the last instruction left out."""
        wanted = sum(1 + (place == BETWEEN) for place in order.places[-1:])
        up = name.among([block for block in self.built if block != order.block])
        return len(order.landmarks) < wanted and bool(up) and not name.among(self._spare())

    def _choose(self, name: Name, draft: Draft) -> Block:
        """With no colour said: the block in hand, else a new one, else the last one touched."""
        order, up = self._now.order, name.among(list(self.built))
        if order and self._now.status != "done" and name.among([order.block]):
            return order.block
        if up and not draft.places and draft.turns and not draft.poses:
            return up[-1]
        return (name.among(self._spare()) or up[::-1])[0]

    def _amend(self, order: Instruction, draft: Draft, guessed: bool) -> Deed:
        """Joins new parts to the last instruction; a place that cannot join replaces the old."""
        now = self._now
        self._past.append(now)
        joins = all(go_together(old, new) for old in order.places for new in draft.places)
        if joins and not (draft.places and now.status == "withdrawn"):
            deed = self._attempt(now.before, order, draft, guessed)
            if self._now.status != "refused" or not (draft.places and order.places):
                return deed
            self._now = now
        return self._attempt(now.before, order._replace(places=()), draft, guessed)

    def _attempt(
        self, before: Construction, order: Instruction, draft: Draft, guessed: bool
    ) -> Deed:
        landmarks: list[Block] = []
        for name in draft.landmarks:
            others = [b for b in before if b != order.block and b not in landmarks]
            landmarks += name.among(others)[-1:] or [order.block]
        upright = order.block.shape in self._upright
        order = Instruction(
            order.block,
            (STAND in draft.poses) != upright if draft.poses else order.standing,
            order.turns + draft.turns,
            tuple(dict.fromkeys([*order.places, *draft.places])),
            tuple(landmarks) or order.landmarks,
        )
        was = self.built
        if before and order.block not in before and not order.places:
            self._now = _State(was, before, order, "held", guessed)
            return Deed("where", order.block)
        try:
            if len(draft.poses) > 1:
                raise Puzzle("muddle")
            built = carry_out(before, order)
        except Puzzle as puzzle:
            self._now = _State(was, before, order, "refused", guessed)
            return Deed(puzzle.reason, order.block)
        self._now = _State(built, before, order, "done", guessed)
        if built != was:
            return Deed("placed", order.block, order.landmarks, built)
        unseen = draft.turns and not shows_a_turn(order.block, built[order.block].standing)
        return Deed("turn_unseen" if unseen else "unchanged", order.block, order.landmarks, built)

    def _put_down(self) -> list[Deed]:
        """A block that was never given a place goes on top."""
        now = self._now
        if now.status != "held" or not now.order:
            return []
        return [self._attempt(now.before, now.order, Draft(places=[ABOVE]), now.guessed_colour)]

    def _take_back(self) -> Deed:
        if self._unfinished:
            self._unfinished = []
            return Deed("forgotten")
        if not self._past:
            return Deed("nothing_to_undo")
        undone, self._now = self._now, self._past.pop()
        block = undone.order.block if undone.order else None
        while self._now.status != "done" and self._past and self._now.built != undone.built:
            self._now = self._past.pop()
        same_block = self._now.order and self._now.order.block == block
        if undone.order and not same_block:
            # Kept in mind, so that "Wrong. Below." needs no block named again.
            self._now = undone._replace(built=self.built, before=self.built, status="withdrawn")
        elif self._now.status == "held":
            self._now = self._now._replace(status="withdrawn")
        changed = [b for b in reversed(list(undone.built)) if undone.built[b] != self.built.get(b)]
        if not changed:
            return Deed("forgotten")
        return Deed(
            "put_back" if changed[0] in self.built else "taken_off", changed[0], (), self.built
        )


def _spell(items: Sequence[Item]) -> list[str]:
    parts = [part for item in items for part in (item if isinstance(item, Name) else [item])]
    return [part for part in parts if part][-_LONGEST_WAIT:]
