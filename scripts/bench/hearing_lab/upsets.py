"""The host replies with lone words while its echo changes, and a player repeats some of them."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from scripts.bench.hearing_lab import room
from scripts.bench.hearing_lab.room import EchoPath
from voice.audio.samples import RATE_HZ, Samples
from voice.hearing.transcript import Transcript
from voice.protocol.actions import Gap, Say
from voice.protocol.events import Alternative
from voice.speaking.players import synthetic_player
from voice.speaking.speech import Speech

_WORD = "banana"
_REPLIES = 6
_UPSET_AT, _REPEATED = 1, (0, 5)  # places among the replies


class Credulous:
    """A recogniser that makes the same word of anything, so that every leak shows."""

    def __init__(self, word: str = "xylophone") -> None:
        self._word = word

    def feed(self, *_: object) -> None:
        pass

    def transcribe(self, *_: object) -> Transcript:
        return Transcript((Alternative(self._word, 0.99),))


def _moved(path: EchoPath) -> EchoPath:
    response = path.response.copy()
    direct = int(np.abs(response).argmax()) + 16
    response[direct:] *= np.random.default_rng(0).choice([-1, 1], len(response) - direct)
    return replace(path, delay_s=path.delay_s + 0.002, response=response)


# Each gives the echo as it is afterwards.
UPSETS: dict[str, Callable[[EchoPath, Samples], Samples]] = {
    "a short dropout": lambda path, it: replace(path, delay_s=path.delay_s + 0.04).echo(it),
    "a long dropout": lambda path, it: replace(path, delay_s=path.delay_s + 0.5).echo(it),
    "12 dB louder": lambda path, it: 4 * path.echo(it),
    "12 dB quieter": lambda path, it: path.echo(it) / 4,
    "a moved laptop": lambda path, it: _moved(path).echo(it),
}


class Replies:
    def __init__(self, speech: Speech) -> None:
        self._speech = speech
        self._script = [room.OPENING, *[Gap(1.5), Say(f"{_WORD}.")] * _REPLIES, Gap(1.5)]
        self._played = room.host_sound(speech, self._script, 24)
        sounding = np.flatnonzero(np.abs(self._played) > 0.01)
        breaks = np.flatnonzero(np.diff(sounding) > RATE_HZ)[-_REPLIES:]
        self._starts, self._ends = sounding[breaks + 1], [*sounding[breaks[1:]], sounding[-1]]
        self._player = room.at_level(synthetic_player(0).say(f"{_WORD}!"))

    def trial(self, upset: str, path: EchoPath) -> tuple[int, int]:
        """How many of the host's words are taken for guesses, and how many repeats are heard.

        The sound card reports nothing. A repeat starts 0.3 s after the word's echo ends.
        """
        microphone, changed = path.echo(self._played), UPSETS[upset](path, self._played)
        microphone[self._starts[_UPSET_AT] :] = changed[self._starts[_UPSET_AT] :]
        spans_s = []
        for place in _REPEATED:
            late_s = path.delay_s + 0.5 * (upset == "a long dropout" and place >= _UPSET_AT)
            first = self._ends[place] + round((late_s + 0.3) * RATE_HZ)
            microphone[first : first + len(self._player)] += self._player
            spans_s.append((first + len(self._player)) / RATE_HZ + np.array([-0.2, 0.7]))
        microphone += room.hiss(len(microphone))
        heard = room.listen(self._speech, Credulous(_WORD), self._script, microphone)
        times_s = [time_s for time_s, _ in heard if time_s > self._starts[0] / RATE_HZ]
        repeats = sum(any(low < it < high for it in times_s) for low, high in spans_s)
        return len(times_s) - repeats, repeats
