"""Piper's neural voices."""
# ruff: noqa: RUF001 (phonetic letters)

import re
import zlib
from collections.abc import Sequence
from typing import Literal

from voice.assets import store
from voice.audio.samples import Samples
from voice.speaking import shaping, takes, vits
from voice.words.sounds import Sound

_LINE_PACE = 0.95
_LONE_WORD = re.compile(r"([\w'-]+)[.,]")  # a question or a cry keeps its own tune
# The models learned their American speech from British phonemes.
_BRITISH = (("æ", "a"), ("oʊ", "əʊ"), ("ɑː(?!ɹ)", "ɒ"), ("ɔ(?![ːɪ])", "ɒ"), ("ɚ", "ə"), ("ɾ", "t"))


class PiperVoice:
    kind: Literal["piper"] = "piper"

    def __init__(self, names: Sequence[str], *, fetch: bool = True) -> None:
        """The first two of `names` that are installed are the speakers."""
        # The first run, or one after a first run that was cut off.
        if fetch and sum(map(store.is_installed, names)) < len(names[:2]):
            store.ensure_all(names)
        # Nothing is downloaded in mid-game.
        self._models = dict(enumerate([*filter(store.is_installed, names)][:2]))
        self._editions = {
            speaker: f"{zlib.crc32(repr(takes.best_takes(name)).encode())}-{name}"
            for speaker, name in self._models.items()
        }
        for speaker, name in self._models.items():
            if speaker == 0 or not vits.is_cut(name):  # in mid-game, a cut would look like a hang
                vits.load(name)

    def identity(self, speaker: int) -> str:
        return f"piper-4-{self._editions.get(speaker) or f'{self._editions[0]}-{speaker}'}"

    def speak(self, words: str | Sound, speaker: int, pace: float) -> Samples:
        if speaker not in self._models:
            return shaping.disguise(self.speak(words, 0, pace))
        model = vits.load(self._models[speaker])
        if isinstance(words, Sound):
            phonemes = words.ipa
            for american, british in _BRITISH:
                phonemes = re.sub(american, british, phonemes)
            return takes.grunt(model, phonemes, pace)
        if not (lone := _LONE_WORD.fullmatch(words)):
            return model.sound(model.phonemes(words), pace=pace * _LINE_PACE)
        take = takes.best_takes(self._models[speaker]).get(lone[1].lower(), 0)
        return takes.perform(model, lone[1], take, pace)

    def rest(self) -> None:
        if second := self._models.get(1):
            vits.unload(second)

    def close(self) -> None:
        """The models are shared, and go with the process."""
