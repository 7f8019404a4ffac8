"""When speech amounts to the secret word."""

from voice.protocol.events import Heard
from voice.words.guesses import guesses_in
from voice.words.sameness import is_secret
from voice.words.tokens import tokenise

# A lesser reading wins only if the recogniser nearly chose it; otherwise rhymes would win.
MIN_CONFIDENCE = 0.3
MIN_SHARE_OF_BEST = 0.5


def wins(heard: Heard, secret: str) -> bool:
    floor = max(MIN_CONFIDENCE, MIN_SHARE_OF_BEST * heard.confidence)
    readings = [heard.text, *(a.text for a in heard.alternatives if a.confidence >= floor)]
    return any(is_secret(reading, secret) for reading in readings)


def can_be_won(secret: str) -> bool:
    """Whether saying it makes a guess that wins: "because" is only ever talk."""

    def winning(text: str, *, spoken: bool) -> bool:
        guesses = guesses_in(tokenise(text), spoken=spoken)
        return any(guess == secret or is_secret(guess, secret) for guess in guesses)

    return winning(secret, spoken=True) and winning(secret, spoken=False)
