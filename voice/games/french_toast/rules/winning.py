"""Which words can be the secret."""

from voice.words.guesses import guesses_in
from voice.words.sameness import is_secret
from voice.words.tokens import tokenise


def can_be_won(secret: str) -> bool:
    """Whether saying it makes a guess that wins: "because" is only ever talk."""

    def winning(text: str, *, spoken: bool) -> bool:
        guesses = guesses_in(tokenise(text), spoken=spoken)
        return any(guess == secret or is_secret(guess, secret) for guess in guesses)

    return winning(secret, spoken=True) and winning(secret, spoken=False)
