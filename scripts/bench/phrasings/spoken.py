"""Synthetic voices say the phrasings in the party room. Needs flite, festival and espeak-ng."""

import pickle
import zlib
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from scripts.bench.hearing_lab.scenes import Data
from scripts.train.sounds.voices import HELD_OUT, say
from voice.app.choices import Hearing
from voice.app.engines import open_recogniser, with_sounds
from voice.app.recordings import transcribe_samples
from voice.hearing.ear import as_earlier
from voice.hearing.transcript import Recogniser, Transcript
from voice.protocol.listen import Listen
from voice.understanding.policy import Weighed
from voice.understanding.understand import match

# Other benchmarks tune on cori and rms, and the ear was trained on the last two voices here.
_TUNING = ("flite:rms", "espeak:en-us+f4", "flite:awb", "piper:john")
_TEST = tuple(it for it in HELD_OUT if it not in (*_TUNING, "piper:cori"))
VOICES = {"tuning": _TUNING, "test": _TEST}


class Speakers:
    def __init__(self, folder: Path, voices: Sequence[str], cache: Path | None = None) -> None:
        """`folder` has the benchmark data. A `cache` keeps one ear's readings."""
        self._data, self._voices, self._cache = Data(folder, seed=0), voices, cache
        self._heard: dict[str, list[Transcript]] = {}
        self._last: list[Transcript] = []
        self.speaker = ""  # the line whose voice goes on talking

    @cached_property
    def _recogniser(self) -> Recogniser:
        return with_sounds(open_recogniser(Hearing()), Hearing(), None)

    def hear(self, text: str, listen: Listen, take: str) -> Sequence[Weighed]:
        return [it for one in self.readings(text, listen, take) for it in match(one, listen)]

    def readings(self, text: str, listen: Listen, take: str) -> list[Transcript]:
        again = take.endswith(" again")
        self.speaker = self.speaker if again else text
        if again and (before := [it for it in self._last if it.alternatives]):
            # Each saying has a recording of its own, but the ear remembers the last, as in play.
            earlier = as_earlier(before[-1], listen)
            listen = replace(listen, expected=replace(listen.expected, earlier=earlier))
        voice = self._voices[zlib.crc32(self.speaker.encode()) % len(self._voices)]
        name = f"{voice} {take} {text}"
        file = self._cache and self._cache / f"{zlib.crc32(name.encode()):08x}.pickle"
        if name not in self._heard and file and file.exists():
            self._heard[name] = pickle.loads(file.read_bytes())
        if name not in self._heard:
            sound = self._data.party_room(say(voice, text.replace('"', "")), text + take * again)
            self._heard[name] = transcribe_samples(sound, self._recogniser, listen)
            if file:
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(pickle.dumps(self._heard[name]))
        self._last = self._heard[name]
        return self._last
