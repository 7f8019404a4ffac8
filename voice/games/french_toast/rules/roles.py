"""What French Toast's rules need from a mind."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, Protocol

from voice.protocol.expectation import Likely

HINT_SPACES = 6


class Reason(NamedTuple):
    """Why one guess is closer than another."""

    # That it means the same as the secret, something that they have in common, a hint on which
    # both rate high or low, or only the way in which the words are used.
    basis: Literal["synonym", "kind", "trait", "high", "low", "usage"]
    text: str = ""


class ThemeDeck(NamedTuple):
    nouns: tuple[str, ...]  # none, if too few fit
    nearest: str  # the name of the nearest theme that has enough


class Alien(Protocol):
    """One secret's point of view."""

    def closeness(self, guess: str) -> float:
        """From 0 to 1, and the same for a guess until another hint is given."""

    def foresee(
        self, closest: str, guesses: Sequence[str], hints: Mapping[str, float], theme: str
    ) -> Likely:
        """What the Earthlings may well say next. It goes by these alone, and not by the secret."""

    def heed(self, given: Sequence[str]) -> None:
        """From now on, a guess that goes against these hints is farther away."""

    def reason(self, nearer: str, farther: str) -> Reason:
        """The most telling of the things that put `nearer` ahead."""

    def compare(self, closest: str, guess: str) -> int:
        """1 if the guess is closer to the secret, -1 if farther, 0 for "same"."""

    def is_leap(self, closest: str, guess: str) -> bool:
        """Whether a closer guess is a big leap rather than a small step."""

    def is_synonym(self, guess: str) -> bool:
        """Whether the guess is as good as another name for the secret."""

    def ratings(self) -> Mapping[str, float]:
        """The hints that it is sure of, at least twelve, from 1 (not at all) to 6 (very)."""

    def knows(self, guess: str) -> bool:
        """Whether it can judge this by more than its spelling."""

    def kind_of(self, noun: str) -> str | None:
        """Such as "a fruit"."""

    def pick_hint(
        self,
        drawn: Sequence[str],
        given: Sequence[str],
        guesses: Sequence[str],
        peers: Sequence[str] = (),
    ) -> str:
        """The drawn hint that tells most, after the hints `given` and the guesses so far.

        `peers` are other nouns of a theme: among animals, "alive" tells nothing.
        """

    def drifted_from(self, given: Sequence[str], guesses: Sequence[str]) -> str | None:
        """The newest given hint that the latest guesses plainly ignore."""


class Earthling(Protocol):
    """The host as a guesser. It keeps no state, so taking back an answer is dropping it."""

    def guess(
        self,
        answers: Sequence[tuple[str, str, int]],
        hints: Mapping[str, float],
        closest: str,
        clues: Sequence[str] = (),
    ) -> str:
        """A new noun. `answers` are (closest, guess, verdict), with verdicts as in `compare`.

        `clues` are in the Alien's own words, such as "it's got long ears".
        """

    def recognises(self, clue: str) -> bool:
        """Whether it is much like something that a child would say of a thing."""

    def bears_out(self, clue: str, hint: str, rating: int) -> bool:
        """Whether the things that a clue suggests rate about so: long ears make nothing long."""
