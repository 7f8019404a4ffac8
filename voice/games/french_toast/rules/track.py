"""The hint track: drawing a hint, finding it a space, and saying where it is."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations
from random import Random

from voice.games.french_toast.rules.roles import HINT_SPACES, Alien
from voice.games.french_toast.rules.script import Script
from voice.games.french_toast.rules.state import State

HAND = 6

# In spaces. A hint that moves is hard to follow, so it has to buy some accuracy.
_COST_OF_A_MOVE = 1.5
_LEVEL_WITHIN = 0.25


@dataclass(frozen=True)
class Placement:
    hint: str
    drawn: tuple[str, ...]
    track: dict[str, int]
    lines: tuple[str, ...]


def place(track: Mapping[str, int], hint: str, ratings: Mapping[str, float]) -> dict[str, int]:
    """The track with `hint` on it: one to a space, in true order, each near its rating."""
    layouts = []
    # Among equals, the new hint may go on either side.
    for new_rank in (0, HINT_SPACES + 1):
        ranks = {**track, hint: new_rank}
        order = [name for _, _, name in sorted((ratings[h], r, h) for h, r in ranks.items())]
        for spaces in combinations(range(1, HINT_SPACES + 1), len(order)):
            layouts.append(dict(zip(order, spaces, strict=True)))

    def cost(layout: dict[str, int]) -> float:
        moves = sum(layout[name] != space for name, space in track.items())
        error = sum((space - ratings[name]) ** 2 for name, space in layout.items())
        return error + _COST_OF_A_MOVE * moves

    best = min(layouts, key=cost)
    return {name: best[name] for name in [*track, hint]}


def wording(hint: str, rating: float, script: Script) -> str:
    """The plain form, for lists."""
    degree = script(f"degree_{_degree(rating)}")
    return script("hint_round" if hint == "round" else "hint", hint=hint, degree=degree)


def _degree(rating: float) -> int:
    return min(HINT_SPACES, max(1, int(rating + 0.5)))


def recap(ratings: Mapping[str, float], script: Script) -> str:
    """`ratings` are in the track's order."""
    hints = [wording(hint, rating, script) for hint, rating in ratings.items()]
    key = "hints_none" if not hints else "hints_one" if len(hints) == 1 else "hints_many"
    return script(key, hints=" ".join(hints))


class HintTrack:
    """The Alien's side of the hints.

    A crowded track forces a hint off its best space, so the Alien words the true rating.
    """

    def __init__(self, state: State, alien: Alien) -> None:
        progress, script = self._progress, self._script = state.progress, state.script
        self._alien, self._peers = alien, state.peers
        self._worded: dict[str, str] = {}
        self._ratings = {h: r for h, r in alien.ratings().items() if not script.mentions(h)}
        # The ratings of a secret outside the deck may have changed since a game was saved.
        self._ratings |= {h: s for h, s in progress.track.items() if h not in self._ratings}
        alien.heed(list(progress.track))

    def plan(self) -> Placement:
        before = self._progress.track
        drawn = self._draw()
        hint = self._alien.pick_hint(drawn, list(before), self._progress.guessed, self._peers)
        after = place(before, hint, self._ratings)
        lines = (self.word(hint), *self._compare(hint, after))
        return Placement(hint, drawn, after, lines)

    def put(self, placement: Placement) -> None:
        self._progress.track = placement.track
        self._alien.heed(list(placement.track))
        self._progress.discards += [hint for hint in placement.drawn if hint != placement.hint]

    def word(self, hint: str) -> str:
        """In character, and in the same words each time, so that a reminder is a quotation."""
        if hint not in self._worded:
            self._worded[hint] = self._script(f"told_{_degree(self._ratings[hint])}", hint=hint)
        return self._worded[hint]

    def told(self) -> dict[str, int]:
        """Each hint's degree, as the players heard it."""
        return {hint: _degree(self._ratings[hint]) for hint in self._progress.track}

    def recap(self) -> str:
        track = self._progress.track
        in_order = sorted(track, key=track.__getitem__)
        return recap({hint: self._ratings[hint] for hint in in_order}, self._script)

    def _draw(self) -> tuple[str, ...]:
        """Discards come back only when the deck runs short."""
        progress = self._progress
        deck = sorted(set(self._ratings) - set(progress.track))
        Random(progress.seed + len(progress.track)).shuffle(deck)
        deck.sort(key=lambda hint: hint in progress.discards)
        return tuple(deck[:HAND])

    def _compare(self, hint: str, track: Mapping[str, int]) -> list[str]:
        """Ties the hint to its nearest neighbour on the track."""
        neighbours = [other for other in track if other != hint]
        if not neighbours:
            return []
        lead = {other: self._ratings[hint] - self._ratings[other] for other in neighbours}
        other = min(neighbours, key=lambda o: (abs(lead[o]), abs(track[o] - track[hint])))
        if abs(lead[other]) < _LEVEL_WITHIN:
            return [self._script("hint_level", hint=hint, other=other)]
        key = "hint_more" if lead[other] > 0 else "hint_less"
        return [self._script(key, hint=hint, other=other)]
