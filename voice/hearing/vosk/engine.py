"""The light engine: Vosk, decoding as the player speaks."""

import math
import re
import unicodedata
from collections.abc import Callable, Mapping
from functools import lru_cache
from pathlib import Path

import numpy as np

from voice.audio.samples import Samples
from voice.hearing.rescoring import rescore
from voice.hearing.transcript import Transcript
from voice.hearing.vosk.lists import WordList, word_list
from voice.hearing.vosk.process import (
    Scored,
    VoskProcess,
    VoskStopped,
    find_model,
    takes_word_lists,
)
from voice.protocol.listen import Listen
from voice.words.dictionary import lookup, pronunciations
from voice.words.phonemes import likeness

Readings = dict[str, float]  # with their probabilities, likeliest first

_MOST_READINGS = 5
# A listed reading earns its trust between these likenesses to what the open vocabulary heard.
_UNLIKE, _ALIKE = 0.3, 0.85
_MOST_TRUST = 0.95
_TRUST_OVER_A_NOUN = 0.0005  # rescoring favours what is expected once more
_MARKER = re.compile(r"\[[^\]]*\]|<[^>]*>")  # [unk], <UNK>


class VoskRecogniser:
    """Raises UserError if the model is missing or damaged. A later crash of Vosk is survived."""

    def __init__(self, model_dir: Path) -> None:
        self._model = find_model(Path(model_dir))
        self._vosk = VoskProcess(self._model)
        self._word_list = lru_cache(maxsize=32)(self._make_word_list)
        self._utterance: int | None = None
        self._audio: Samples = np.zeros(0, np.float32)
        self._list: WordList | None = None  # None until Vosk has been told of this utterance
        self._sent = 0  # samples
        self._finished = 0  # samples that `_heard` covers
        self._heard: list[Readings] = []  # by the open vocabulary, and by the word list

    def feed(self, utterance: int, samples: Samples, listen: Listen) -> None:
        self._turn_to(utterance)
        self._audio = np.concatenate([self._audio, samples])
        self._surviving(lambda: self._catch_up(listen))

    def transcribe(self, utterance: int, samples: Samples, listen: Listen) -> Transcript:
        self._turn_to(utterance)
        shared = min(len(samples), len(self._audio))
        if not np.array_equal(samples[:shared], self._audio[:shared]):
            self._list = None
        if self._list is None or len(samples) > len(self._audio):
            self._audio = samples
        self._surviving(lambda: self._finish(listen))
        assert self._list is not None
        return weigh(self._heard, self._list.sounds, listen)

    def close(self) -> None:
        self._vosk.close()

    def _make_word_list(self, listen: Listen) -> WordList:
        return word_list(listen, self._vosk.known) if takes_word_lists(self._model) else WordList()

    def _turn_to(self, utterance: int) -> None:
        if utterance != self._utterance:
            self._utterance, self._audio, self._list = utterance, self._audio[:0], None

    def _surviving(self, work: Callable[[], None]) -> None:
        try:
            work()
        except VoskStopped:
            self._vosk, self._list = VoskProcess(self._model), None
            work()

    def _catch_up(self, listen: Listen) -> None:
        """Sends what Vosk has not had: the whole utterance, if the word list has changed."""
        if (wanted := self._word_list(listen)) != self._list:
            self._vosk.begin(wanted.phrases)
            self._list, self._sent, self._finished = wanted, 0, 0
            self._heard = [{"": 1.0}] * (2 if wanted.phrases else 1)
        if self._sent < len(self._audio):
            self._vosk.feed(self._audio[self._sent :])
            self._sent = len(self._audio)

    def _finish(self, listen: Listen) -> None:
        self._catch_up(listen)
        if self._finished < self._sent:
            parts = zip(self._heard, self._vosk.finish(), strict=True)
            self._heard = [extend(earlier, later) for earlier, later in parts]
            self._finished = self._sent


def extend(earlier: Readings, later: Scored) -> Readings:
    """Adds the next stretch of speech. Vosk scores alternatives only relative to one another."""
    best = max((score for _, score in later), default=0)
    weights = [(_MARKER.sub(" ", text), math.exp(score - best)) for text, score in later]
    total = sum(weight for _, weight in weights)
    readings: Readings = {}
    for start, probability in earlier.items():
        for end, weight in weights:
            text = " ".join(f"{start} {end}".split())
            readings[text] = readings.get(text, 0) + probability * weight / total
    return _likeliest(readings or earlier)


def weigh(heard: list[Readings], sounds: Mapping[str, str], listen: Listen) -> Transcript:
    """A word list forces any speech onto its words, so the open vocabulary must bear it out."""
    free, listed = heard[0], heard[1] if len(heard) > 1 else {}
    trust = {text: _trust(text, free, bool(_run(text, sounds))) for text in listed if text}
    readings = {text: listed[text] * share for text, share in trust.items() if share}
    rest = 1 - sum(readings.values())
    readings = {_with_sounds(text, sounds): share for text, share in readings.items()}
    for text, probability in free.items():
        readings[text] = readings.get(text, 0) + rest * probability
    likeliest = _likeliest(readings)
    if sounds and (run := _run(next(iter(likeliest)), sounds)):
        return Transcript(sounds=run)
    # Vosk's readings add up to 1 however badly they fit. When none leads, the true one is likely
    # to be missing, so all count for less.
    lead = max(likeliest.values()) ** 2
    return rescore(((text, share * lead) for text, share in likeliest.items()), listen)


def _likeliest(readings: Readings) -> Readings:
    return dict(sorted(readings.items(), key=lambda reading: -reading[1])[:_MOST_READINGS])


def _trust(listed: str, free: Readings, nonsense: bool) -> float:
    alike = max(likeness(_sound(listed), _sound(text)) for text in free)
    trust = min(max((alike - _UNLIKE) / (_ALIKE - _UNLIKE), 0), _MOST_TRUST)
    entry = lookup(next(iter(free)))
    if alike < 1 and not nonsense and entry and entry.concrete and entry.noun_share >= 0.5:
        return min(trust, _TRUST_OVER_A_NOUN)
    return trust


def _sound(text: str) -> str:
    """In a script that the dictionary cannot pronounce, the letters have to do."""
    return pronunciations(text)[0] or unicodedata.normalize("NFD", text.replace(" ", ""))


def _with_sounds(text: str, sounds: Mapping[str, str]) -> str:
    if not sounds:
        return text
    stand_ins = "|".join(map(re.escape, sorted(sounds, key=len, reverse=True)))
    return re.sub(rf"(?<!\S)({stand_ins})(?!\S)", lambda found: sounds[found[0]], text)


def _run(text: str, sounds: Mapping[str, str]) -> tuple[str, ...]:
    """The sounds of a reading that holds nothing else."""
    words = tuple(_with_sounds(text, sounds).split())
    return words if set(words) <= set(sounds.values()) else ()
