"""Synthetic voices that the ear never learned say the phrasings in the party room. Needs flite."""

import zlib
from collections.abc import Sequence
from pathlib import Path

from scripts.bench.hearing_lab.scenes import Data
from scripts.bench.hearing_lab.spoken_requests import VOICES
from scripts.train.sounds.voices import say
from voice.app.choices import Hearing
from voice.app.engines import open_recogniser, with_sounds
from voice.app.recordings import hear_samples
from voice.protocol.listen import Listen
from voice.understanding.policy import Weighed


class Speakers:
    def __init__(self, folder: Path) -> None:
        """`folder` is the benchmark data folder."""
        self._data = Data(folder, seed=0)
        self._recogniser = with_sounds(open_recogniser(Hearing()), Hearing(), None)

    def hear(self, text: str, listen: Listen) -> Sequence[Weighed]:
        said = say(VOICES[zlib.crc32(text.encode()) % len(VOICES)], text)
        return hear_samples(self._data.party_room(said, text), self._recogniser, listen)
