"""What a game tells the ear about the speech to come."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Expectation:
    # Texts, each with the logarithm of how many times likelier it is now than usual. This comes
    # only from what the players know too, so that no mishearing can give a secret away.
    likely: tuple[tuple[str, float], ...] = ()
    # Texts whose fit to the sound is always worked out, and that are no likelier for it.
    sought: tuple[str, ...] = ()
    answered: str = ""  # the latest guess, as the game took it: nobody needs to say that again
