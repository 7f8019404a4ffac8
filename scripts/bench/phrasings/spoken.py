"""Synthetic voices say the phrasings in the party room, to the real recogniser."""

import zlib
from collections.abc import Sequence
from pathlib import Path

from scripts.bench.hearing_lab.scenes import Data
from voice.app.choices import Hearing
from voice.app.engines import open_recogniser, with_sounds
from voice.app.offline import hear_samples
from voice.protocol.actions import Listen
from voice.protocol.events import Heard, Unclear
from voice.speaking.players import synthetic_player


class Speakers:
    def __init__(self, folder: Path) -> None:
        """`folder` is the benchmark data folder."""
        self._data = Data(folder, seed=0)
        self._recogniser = with_sounds(open_recogniser(Hearing()), Hearing(), None)

    def hear(self, text: str, listen: Listen) -> Sequence[Heard | Unclear]:
        said = synthetic_player(zlib.crc32(text.encode())).say(text)
        return hear_samples(self._data.party_room(said, text), self._recogniser, listen)
