"""Loads the ears and the voice for play aloud."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager

from voice.app import engines, heap
from voice.app.choices import Choices
from voice.audio.device import DeviceStream
from voice.audio.samples import Samples
from voice.audio.stream import FileStream, Stream
from voice.hearing.ear import Ear
from voice.hearing.sounds.engine import SoundRecogniser
from voice.hearing.sounds.takes import StoredTakes
from voice.hearing.transcript import Recogniser
from voice.host.aloud import AudioPath
from voice.host.speaker import Speaker
from voice.speaking.speech import Speech
from voice.speaking.voices import open_voice
from voice.storage.home import Home


class _Recognisers:
    """Builds the recogniser, and again if it gets stuck, with the sounds it has learned."""

    def __init__(self, choices: Choices, home: Home, warn: Callable[[str], None] | None) -> None:
        self._hearing, self._home, self._warn = choices.hearing, home, warn
        self._learned = home.load_sounds(StoredTakes)
        self._current: Recogniser | None = None

    def build(self) -> Recogniser:
        words = engines.open_recogniser(self._hearing, self._warn)
        self._current = engines.with_sounds(words, self._hearing, self._learned)
        return self._current

    def learn(self, sound: str, samples: Samples) -> None:
        if isinstance(self._current, SoundRecogniser):
            self._current.learn(sound, samples)
            self._learned = self._current.export()
            self._home.save_sounds(self._learned)

    def warm_sounds(self) -> None:
        if isinstance(self._current, SoundRecogniser):
            self._current.warm()

    def rest(self) -> None:
        if isinstance(self._current, SoundRecogniser):
            self._current.rest()


@contextmanager
def open_audio_path(
    choices: Choices,
    home: Home,
    warn: Callable[[str], None],
    stream: AbstractContextManager[Stream],
    *,
    live: bool,
) -> Iterator[AudioPath]:
    """`stream` is entered last, since its microphone starts at once."""
    heap.share()
    engines.fetch_models(choices.hearing)
    recognisers = _Recognisers(choices, home, warn if live else None)
    with ExitStack() as stack:
        with ThreadPoolExecutor(1) as pool:
            loading = pool.submit(recognisers.build)
            voice = open_voice(choices.voice)
            speech = stack.enter_context(closing(Speech(voice, home.cache_dir)))
            ear = stack.enter_context(closing(Ear(loading.result(), live=live)))
        speaker = Speaker(speech, live=live, levels=home.load_levels(), keep=home.save_levels)
        ear.warm()

        def rest() -> None:
            recognisers.rest()
            voice.rest()
            heap.trim()

        opened = stack.enter_context(stream)
        yield AudioPath(
            opened,
            ear,
            speaker,
            recognisers.build,
            recognisers.learn,
            recognisers.warm_sounds,
            lambda: isinstance(opened, FileStream) and opened.ended,
            rest,
            lambda: opened.stalled_s if isinstance(opened, DeviceStream) else 0.0,
        )
