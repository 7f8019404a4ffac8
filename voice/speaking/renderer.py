"""Makes the audio of a line: its pieces from a voice or a cache, joined, in the line's tone."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from voice.audio.samples import Samples, silence
from voice.protocol.actions import Say, Tone
from voice.speaking import script, shaping
from voice.speaking.cache import DiskCache, MemoryCache
from voice.speaking.voices import Voice
from voice.words.sounds import Sound

_SENTENCE_GAP_S = 0.25
_SOUND_GAP_S = 0.2  # between two lexicon sounds
_WORD_GAP_S = 0.12  # between a sound and plain words
# The pitch shift at the start and at the end, in semitones, and the pace.
_TONES: dict[Tone, tuple[float, float, float]] = {
    "leap": (3.0, 3.0, 1.1),  # high and quick
    "step": (-1.5, -1.5, 0.82),  # low and hesitant
    "close": (0.0, 6.0, 0.78),  # drawn out, and climbing
}


class Renderer:
    def __init__(self, cache_dir: Path | None) -> None:
        self._memory = MemoryCache()
        self._disk = DiskCache(cache_dir)

    def recall(self, voice: Voice, say: Say) -> Samples | None:
        """The line, if it is ready in memory."""
        return self._memory.get(_line_key(voice, say))

    def record(self, voice: Voice, say: Say) -> Samples:
        if (samples := self.recall(voice, say)) is not None:
            return samples
        if say.tone in _TONES:
            plain = self.record(voice, replace(say, tone="plain"))
            silent = shaping.is_silent(plain)
            samples = plain if silent else shaping.finish(shaping.intone(plain, *_TONES[say.tone]))
        else:
            samples = self._join(voice, say)
        self._memory.put(_line_key(voice, say), samples)
        return samples

    def _join(self, voice: Voice, say: Say) -> Samples:
        grunting = say.tone == "grunt"
        # A grunt's pace is in its gaps alone, so that the sounds themselves never vary.
        sound_gap_s = _SOUND_GAP_S / say.pace**2
        parts: list[Samples] = []
        for sentence in script.sentences(say.text):
            pieces = script.pieces(sentence)
            for index, piece in enumerate(pieces):
                if index:
                    sounds = isinstance(piece, Sound) and isinstance(pieces[index - 1], Sound)
                    parts.append(silence(sound_gap_s if sounds else _WORD_GAP_S / say.pace))
                elif parts:
                    parts.append(silence(2 * sound_gap_s if grunting else _pause_s(say)))
                parts.append(self._piece(voice, piece, say))
        # A space at the end is the mark of `Speech.split`: another sentence follows.
        if say.text.endswith(" ") or not parts:
            parts.append(silence(_pause_s(say)))
        return parts[0] if len(parts) == 1 else np.concatenate(parts)

    def _piece(self, voice: Voice, piece: str | Sound, say: Say) -> Samples:
        pace = 1.0 if isinstance(piece, Sound) else say.pace
        key = f"{voice.identity(say.voice)}|{pace}|{piece!r}"
        samples = self._memory.get(key)
        if samples is None:
            samples = self._disk.get(key)
        if samples is None:
            spoken = voice.speak(piece, say.voice, pace)
            if shaping.is_silent(spoken):
                raise RuntimeError(f"the {voice.kind} voice gave only silence")
            # Rounded as the disk rounds it, so that a line never depends on where it came from.
            samples = np.round(shaping.finish(spoken) * 32768) / np.float32(32768)
            self._disk.put(key, samples)
        if isinstance(piece, Sound):
            self._memory.put(key, samples)
        return samples


def _pause_s(say: Say) -> float:
    return _SENTENCE_GAP_S / say.pace


def _line_key(voice: Voice, say: Say) -> tuple[object, ...]:
    return voice.kind, say.text, say.tone, say.voice, say.pace
