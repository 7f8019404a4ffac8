"""What an engine makes of an utterance, before it means anything to a game."""

from dataclasses import dataclass
from typing import Literal, Protocol

from voice.audio.samples import Samples
from voice.protocol.events import Alternative
from voice.protocol.listen import Listen

# Whether the player has finished, to judge by the words: "frog" is whole, and "hot" is a start.
Ending = Literal["whole", "unknown", "start"]
USUAL_NOISE = 0.003  # for an engine that cannot tell


@dataclass(frozen=True)
class Transcript:
    alternatives: tuple[Alternative, ...] = ()  # likeliest first; an empty text stands for noise
    sounds: tuple[str, ...] = ()  # set when the speech was a run of lexicon sounds
    unclear: bool = False  # someone spoke up, but no reading is good enough
    fit: float = 1.0  # the probability of the best reading on its sound alone
    noise: float = USUAL_NOISE  # likewise, that it was no player's words at all
    ending: Ending = "unknown"
    # The reading that is one of `Expectation.sought`, with its chance against all the others.
    sought: Alternative | None = None


class Recogniser(Protocol):
    """Audio and what is expected go in, and ranked readings come out. Called from one thread."""

    def feed(self, utterance: int, samples: Samples, listen: Listen) -> None:
        """The next stretch of an utterance, as it is spoken, for engines that stream."""

    def transcribe(self, utterance: int, samples: Samples, listen: Listen) -> Transcript:
        """All of an utterance so far. If the player goes on, it is asked again with more."""
