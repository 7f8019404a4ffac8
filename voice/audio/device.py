"""The one duplex stream to the sound card, in blocks of 16 kHz mono whatever the card offers."""

import atexit
import sys
import threading
import time
from contextlib import ExitStack
from itertools import product
from typing import Any, Self

from voice.audio import portaudio
from voice.audio.duplex import Duplex
from voice.audio.portaudio import Device
from voice.audio.samples import RATE_HZ, Samples
from voice.audio.scheduling import short_time_slices
from voice.errors import UserError

_PATIENCE_S = 0.25
_START_S = 4.0  # Bluetooth devices are slow to give their first audio
_CLOSE_S = 1.0
# The callback needs the GIL, so the card must hold enough to outlast a few of Python's time slices.
_CARD_LATENCY_S = 0.048
_WIRELESS_LATENCY_S = 0.1


class DeviceStream:
    """Opens on entry, or raises UserError. Use it from one thread."""

    microphone: Device
    speaker: Device
    rate_hz: int  # the card's own
    keeps_lag = False

    def __init__(self, input_name: str | None = None, output_name: str | None = None) -> None:
        self._names = input_name, output_name
        self._stream: Any = None
        self._duplex = Duplex(RATE_HZ, 1, 1)
        self._closing: threading.Thread | None = None
        self._scheduling = ExitStack()

    def __enter__(self) -> Self:
        self._open()
        try:
            self._duplex.wait(_START_S)
        except BaseException:
            self._close()
            raise
        self._scheduling.enter_context(short_time_slices())
        return self

    def __exit__(self, *_: object) -> None:
        self._scheduling.close()
        if not self._close():
            # At exit sounddevice would wait for the same stream, for ever.
            atexit.unregister(portaudio.library()._exit_handler)

    @property
    def dropouts(self) -> int:
        """How often, since it was last opened, the card or the loop was late."""
        return self._duplex.glitches + self._duplex.underruns

    @property
    def stalled_s(self) -> float:
        """About how long, since it was last opened, the card has stood still."""
        return self._duplex.stalled_s

    def exchange(self, out: Samples) -> tuple[Samples, Samples] | None:
        """Queues a block to play, and waits for the next block of the microphone.

        Returns that with the block that was played at the same moment, which is an earlier `out`
        or silence. Returns None if the card gives no audio for a quarter of a second.
        """
        if self._stream is None:
            time.sleep(_PATIENCE_S)
            return None
        self._duplex.play(out)
        return self._duplex.take() if self._duplex.wait(_PATIENCE_S) else None

    def reopen(self) -> bool:
        """Looks for the devices afresh. Returns whether audio flows again."""
        if not self._close():
            return False
        try:
            portaudio.rescan()
            self._open()
        except UserError:
            return False
        return self._duplex.wait(_START_S)

    def _open(self) -> None:
        sounddevice = portaudio.library()
        microphone, speaker = self.microphone, self.speaker = portaudio.choose(*self._names)
        # PulseAudio does, and on Linux these names lead to it.
        self.keeps_lag = sys.platform == "linux" and speaker.name in ("default", "pulse")
        wireless = microphone.wireless or speaker.wireless
        least_s = _WIRELESS_LATENCY_S if wireless else _CARD_LATENCY_S
        failures = []
        for rate_hz, *channels in _formats(microphone, speaker):
            duplex, stream = Duplex(rate_hz, *channels, wireless=wireless), None
            with portaudio.hushed():
                try:
                    stream = sounddevice.RawStream(
                        samplerate=rate_hz,
                        blocksize=duplex.frames,
                        device=(microphone.index, speaker.index),
                        channels=tuple(channels),
                        dtype="float32",
                        latency=tuple(max(it.latency_s, least_s) for it in (microphone, speaker)),
                        callback=duplex.callback,
                    )
                    stream.start()
                except sounddevice.PortAudioError as error:
                    failures.append(str(error.args[0]).rpartition(": ")[2])
                    if stream is not None:
                        stream.close()
                    continue
            self._stream, self._duplex, self.rate_hz = stream, duplex, rate_hz
            return
        raise UserError(
            f"Cannot open the microphone {microphone.name!r} with the speaker {speaker.name!r}: "
            f"{', '.join(dict.fromkeys(failures))}. Close other programs that use them, and let "
            "this one use the microphone. `toastmaster doctor` lists the other devices, and "
            "`toastmaster demo` and --typed need none."
        )

    def _close(self) -> bool:
        """Returns whether it is closed. A driver can hang here when its device has gone."""
        if self._stream is not None:
            self._closing = threading.Thread(target=_shut, args=[self._stream], daemon=True)
            self._stream = None
            self._closing.start()
        if self._closing is None:
            return True
        with portaudio.hushed():
            self._closing.join(_CLOSE_S)
        return not self._closing.is_alive()


def _shut(stream: Any) -> None:
    stream.abort()
    stream.close()


def _formats(microphone: Device, speaker: Device) -> list[tuple[int, int, int]]:
    """Rates and channel counts, best first. Stereo out, as some cards play mono on one side."""
    rates = [RATE_HZ, microphone.rate_hz, speaker.rate_hz, 48_000, 44_100]
    if sys.platform == "darwin":
        # Core Audio accepts any rate, but PortAudio then converts the microphone through a ring
        # buffer that it sizes for the rate asked for, not for the device's higher one.
        rates.insert(0, microphone.rate_hz)
    # Stereo in, since a driver's own mix of two microphones in opposite phase is silence.
    inputs = min(2, microphone.channels), 1, microphone.channels
    outputs = min(2, speaker.channels), speaker.channels
    return list(dict.fromkeys(product(rates, inputs, outputs)))
