"""Batches for the recogniser: a player in a room, cut as the utterance finder would cut them."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from scripts.train.ear import acoustics
from scripts.train.ear.acoustics import active_rms, gain, rms
from scripts.train.ear.material import Material
from voice.audio.samples import RATE_HZ, Samples

Example = tuple[str, Samples]
# Few lengths, since each new shape costs time and memory.
_WINDOWS_S = (0.8, 0.96, 1.12, 1.28, 1.44, 1.76, 2.08, 2.56, 3.2, 4.0, 5.12, 7.04)
_GROUP_S = 7.5  # of audio in one pass
_BEFORE = RATE_HZ // 2  # so that the room is already ringing when the clip starts
_NOISE_SHARE, _TALK_SHARE = 0.045, 0.05


def groups(material: Material, rng: Generator) -> Iterator[list[Example]]:
    """Each has examples of one length."""
    waiting: dict[int, list[Example]] = defaultdict(list)
    while True:
        text, samples = example(material, rng)
        waiting[len(samples)].append((text, samples))
        if (len(waiting[len(samples)]) + 0.5) * len(samples) >= _GROUP_S * RATE_HZ:
            yield waiting.pop(len(samples))


def example(material: Material, rng: Generator) -> Example:
    pick = rng.random()
    if pick < _TALK_SHARE:
        # What gives talk away is that it was going on before the clip, and goes on after it.
        count = _BEFORE + _window(rng.uniform(0.8, 1.7))
        talk = material.television(count, rng, 0.05) if pick < 0.03 else material.bed(count, rng)
        wet = acoustics.through(talk, material.room(rng))[_BEFORE:]
        return "", acoustics.microphone(wet, rng)
    text, dry = material.player(rng) if pick > _TALK_SHARE + _NOISE_SHARE else ("", None)
    dry = material.sudden(rng) if dry is None else dry[: 6 * RATE_HZ]
    # Clatter or talk can open an utterance early, and keep it open.
    ragged = rng.random() < 0.14
    count = _window(
        len(dry) / RATE_HZ + (rng.uniform(0.5, 1.5) if ragged else rng.uniform(0.2, 0.5))
    )
    lead = round((count - len(dry)) * (rng.random() if ragged else rng.uniform(0.3, 0.8)))
    voice = np.pad(dry, (lead, count - len(dry) - lead))
    if rng.random() < 0.1 and not ragged:  # a studio, or a headset
        return text, acoustics.microphone(voice, rng) if rng.random() < 0.6 else voice
    response = material.room(rng) if rng.random() < 0.88 else np.ones(1, np.float32)
    voice = acoustics.through(voice, response)
    voice /= active_rms(voice)
    if rng.random() < 0.75 or ragged:
        bed = material.bed(_BEFORE + count, rng)
        bed = acoustics.through(bed, response if rng.random() < 0.4 else material.room(rng))
        bed = acoustics.coloured(bed, rng, 3)
        voice += bed[_BEFORE:] * (gain(-rng.triangular(5, 10, 25)) / rms(bed))
    if text and rng.random() < 0.06:
        sudden = np.roll(
            np.resize(np.pad(material.sudden(rng), (0, count)), count), rng.integers(count)
        )
        voice += sudden * (gain(-rng.uniform(2, 15)) / active_rms(sudden))
    voice += acoustics.hiss(count, rng) * gain(-rng.uniform(20, 55))
    if text and rng.random() < 0.08:  # the sound starts at the word, as after the host's own
        voice[: max(0, lead + rng.integers(-1600, 400))] = 0
    return text, acoustics.microphone(voice, rng)


def _window(seconds: float) -> int:
    return round(RATE_HZ * next((it for it in _WINDOWS_S if it >= seconds), _WINDOWS_S[-1]))
