"""Which guesses win, and which words can be the secret."""

from voice.words.guesses import guesses_in
from voice.words.other_names import is_other_name
from voice.words.sameness import is_secret
from voice.words.tokens import tokenise


def wins(guess: str, secret: str) -> bool:
    """The secret in any form, or another name for the very thing."""
    return is_secret(guess, secret) or is_other_name(guess, secret)


def can_be_won(secret: str) -> bool:
    """Whether saying it makes a guess that wins: "because" is only ever talk."""

    def winning(text: str, *, spoken: bool) -> bool:
        guesses = guesses_in(tokenise(text), spoken=spoken)
        return any(guess == secret or is_secret(guess, secret) for guess in guesses)

    return winning(secret, spoken=True) and winning(secret, spoken=False)
