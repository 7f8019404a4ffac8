"""Changes to a lighter recogniser when the laptop cannot keep up with the best one."""

import time
from collections import deque
from collections.abc import Callable

from voice.audio.samples import RATE_HZ, Samples
from voice.hearing.transcript import Recogniser, Transcript
from voice.protocol.listen import Listen

_TOO_SLOW_S = 1.0  # for one word
_WORD_S = 1.5  # longer speech is slow on any laptop
_RUN = 4  # slow words in a row; fewer may be another program's doing


class StepDown:
    def __init__(
        self,
        best: Recogniser,
        lighter: Callable[[], Recogniser],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._current, self._clock = best, clock
        self._lighter: Callable[[], Recogniser] | None = lighter
        self._slow: deque[bool] = deque(maxlen=_RUN)

    def feed(self, utterance: int, samples: Samples, listen: Listen) -> None:
        if self._lighter is not None and sum(self._slow) == _RUN:
            self._current, self._lighter = self._lighter(), None
        self._current.feed(utterance, samples, listen)

    def transcribe(self, utterance: int, samples: Samples, listen: Listen) -> Transcript:
        began = self._clock()
        transcript = self._current.transcribe(utterance, samples, listen)
        if len(samples) <= _WORD_S * RATE_HZ:
            self._slow.append(self._clock() - began > _TOO_SLOW_S)
        return transcript
