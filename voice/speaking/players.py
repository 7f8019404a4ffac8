"""Synthetic players, for the demo and the tests. The same words always give the same audio."""

import atexit
from dataclasses import dataclass
from functools import cache

from voice.audio.samples import Samples
from voice.protocol.actions import Say
from voice.speaking import shaping
from voice.speaking.renderer import Renderer
from voice.speaking.voices import PIPER_MODELS, Voice, open_voice

# The speaker, and a shift of pitch and timbre in semitones. None is the host's own voice.
_PLAYERS = ((1, 0.0), (0, -1.0), (1, 1.0), (0, 1.0), (1, -1.0), (0, -2.0), (1, 2.0), (0, 2.0))


@dataclass(frozen=True)
class SyntheticPlayer:
    speaker: int
    semitones: float

    def say(self, text: str) -> Samples:
        """Lexicon sounds in capitals are grunted: "KONG OOGA"."""
        voice, renderer = _equipment()
        samples = renderer.record(voice, Say(text, voice=self.speaker))
        return shaping.transpose(samples, self.semitones).copy()


def synthetic_player(n: int) -> SyntheticPlayer:
    """Eight different players, and then the same again."""
    return SyntheticPlayer(*_PLAYERS[n % len(_PLAYERS)])


@cache
def _equipment() -> tuple[Voice, Renderer]:
    voice = open_voice(models=PIPER_MODELS[1:])
    atexit.register(voice.close)
    return voice, Renderer(None)
