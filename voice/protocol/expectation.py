"""What a game tells the ear about the speech to come."""

from dataclasses import dataclass, field
from functools import cached_property

# Texts, each with the logarithm of how many times likelier it is now than usual.
Likely = tuple[tuple[str, float], ...]
AN_ANSWER = 4.0  # the lift of a noun that the host has just offered as a choice


@dataclass(frozen=True)
class Earlier:
    """The speech of a moment ago, which a player who was misheard will say again."""

    taken: str = ""  # what it was taken for, if anything
    others: tuple[tuple[str, float], ...] = ()  # what else it may have been, and how likely
    sought: float = 0.0  # the chance that it was one of the sought texts


@dataclass(frozen=True)
class Expectation:
    # This comes only from what the players know too, so that no mishearing gives a secret away.
    likely: Likely = ()
    # A word, and then its other names. Their fit to the sound is always worked out, and is given
    # apart from the readings, which it leaves as they are.
    sought: tuple[str, ...] = ()
    earlier: Earlier = field(default_factory=Earlier)  # the ear fills this in

    @cached_property
    def lifts(self) -> dict[str, float]:
        """By their texts without spaces, since a "dog house" is a doghouse."""
        return {text.replace(" ", ""): odds for text, odds in self.likely}
