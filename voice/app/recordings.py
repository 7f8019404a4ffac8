"""Hears a recording as a game would hear it from the microphone."""

from collections.abc import Iterator
from contextlib import closing

import numpy as np

from voice.audio.samples import BLOCK, Samples, silence
from voice.errors import UserError
from voice.hearing.ear import Ear
from voice.hearing.transcript import Recogniser, Transcript
from voice.protocol.listen import Listen
from voice.timing import AFTER_WORDS_S
from voice.understanding.policy import Weighed
from voice.understanding.understand import match

_AFTER_S = max(AFTER_WORDS_S.values()) + 0.3  # lets the last utterance end


def blocks(samples: Samples) -> Iterator[Samples]:
    yield from np.pad(samples, (0, -len(samples) % BLOCK)).reshape(-1, BLOCK)


def hear_samples(
    samples: Samples, recogniser: Recogniser, listen: Listen, played: Samples | None = None
) -> list[Weighed]:
    transcripts = transcribe_samples(samples, recogniser, listen, played)
    return [said for transcript in transcripts for said in match(transcript, listen)]


def transcribe_samples(
    samples: Samples, recogniser: Recogniser, listen: Listen, played: Samples | None = None
) -> list[Transcript]:
    """`played` is what the speaker played meanwhile, from the same moment."""
    heard: list[Transcript] = []
    tracks = np.zeros((2, len(samples) + len(silence(_AFTER_S))), np.float32)
    tracks[0, : len(samples)] = samples
    if played is not None:
        tracks[1, : min(len(played), len(samples))] = played[: len(samples)]
    with closing(Ear(recogniser, live=False)) as ear:
        ear.listen = listen
        for microphone, speaker in zip(*map(blocks, tracks), strict=True):
            ear.push(microphone, speaker)
            for result in ear.results():
                if result.error:
                    raise UserError(f"The recogniser failed: {result.error}") from result.error
                heard.append(result.transcript)
    return heard
