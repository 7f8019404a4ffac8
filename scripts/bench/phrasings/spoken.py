"""Synthetic voices say the phrasings in the party room, to the real recogniser."""

import runpy
import zlib
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from voice.app.choices import Hearing
from voice.app.engines import open_recogniser, with_sounds
from voice.app.offline import hear_samples
from voice.audio.samples import write_audio
from voice.protocol.actions import Listen
from voice.protocol.events import Heard, Unclear
from voice.speaking.players import synthetic_player


class Speakers:
    def __init__(self, folder: Path) -> None:
        """`folder` has party_room.py, and the rooms and the noise that it uses."""
        self._party_room = runpy.run_path(str(folder / "party_room.py"))["party_room"]
        self._recogniser = with_sounds(open_recogniser(Hearing()), Hearing(), None)

    def hear(self, text: str, listen: Listen) -> Sequence[Heard | Unclear]:
        number = zlib.crc32(text.encode())
        with TemporaryDirectory() as folder:
            clip = Path(folder, f"{number}.wav")  # its name picks the room and the noise
            write_audio(clip, synthetic_player(number).say(text))
            samples = self._party_room(clip).astype(np.float32)
        return hear_samples(samples, self._recogniser, listen)
