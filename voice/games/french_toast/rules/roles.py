"""What French Toast's rules need from a mind."""

from collections.abc import Mapping, Sequence
from typing import Protocol

HINT_SPACES = 6


class Alien(Protocol):
    """One secret's point of view."""

    def closeness(self, guess: str) -> float:
        """From 0 to 1, and always the same for a guess, so that verdicts never contradict."""

    def compare(self, closest: str, guess: str) -> int:
        """1 if the guess is closer to the secret, -1 if farther, 0 for "same"."""

    def is_leap(self, closest: str, guess: str) -> bool:
        """Whether a closer guess is a big leap rather than a small step."""

    def is_synonym(self, guess: str) -> bool:
        """Whether the guess is as good as another name for the secret."""

    def ratings(self) -> Mapping[str, float]:
        """The hints that it is sure of, at least twelve, from 1 (not at all) to 6 (very)."""

    def pick_hint(self, drawn: Sequence[str], given: Sequence[str], guesses: Sequence[str]) -> str:
        """The drawn hint that tells most, after the hints `given` and the guesses so far."""

    def drifted_from(self, given: Sequence[str], guesses: Sequence[str]) -> str | None:
        """A given hint that the latest guesses plainly ignore."""


class Earthling(Protocol):
    """The host as a guesser. It keeps no state, so taking back an answer is dropping it."""

    def guess(
        self,
        answers: Sequence[tuple[str, str, int]],
        hints: Mapping[str, float],
        closest: str,
    ) -> str:
        """A new noun. `answers` are (closest, guess, verdict), with verdicts as in `compare`."""
