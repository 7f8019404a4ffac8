"""Hears a recording as a game would hear it from the microphone."""

from collections.abc import Iterator
from contextlib import closing

import numpy as np

from voice.audio.samples import BLOCK, Samples, silence
from voice.errors import UserError
from voice.hearing.ear import Ear
from voice.hearing.transcript import Recogniser
from voice.protocol.actions import Listen
from voice.protocol.events import Heard, Unclear
from voice.understanding.understand import match

_AFTER_S = 0.6  # lets the last utterance end


def blocks(samples: Samples) -> Iterator[Samples]:
    yield from np.pad(samples, (0, -len(samples) % BLOCK)).reshape(-1, BLOCK)


def hear_samples(samples: Samples, recogniser: Recogniser, listen: Listen) -> list[Heard | Unclear]:
    heard: list[Heard | Unclear] = []
    nothing = np.zeros(BLOCK, np.float32)
    with closing(Ear(recogniser, live=False)) as ear:
        ear.listen = listen
        for block in blocks(np.concatenate([samples, silence(_AFTER_S)], dtype=np.float32)):
            ear.push(block, nothing)
            for result in ear.results():
                if result.error:
                    raise UserError(f"The recogniser failed: {result.error}") from result.error
                heard += match(result.transcript, listen)
    return heard
