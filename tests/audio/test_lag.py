"""When a card's stalls are worth opening the stream again for."""

from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from voice.audio import portaudio
from voice.audio.device import DeviceStream
from voice.audio.portaudio import Device
from voice.host.stream_keeper import StreamKeeper


@pytest.fixture
def reopenings(monkeypatch):
    """In an hour with a stall every ten seconds."""

    def count(system, speaker, stall_s):
        device, stalls = Device(0, speaker, "speaker", 0, True, 2, 48_000, 0.01), []
        monkeypatch.setattr("voice.audio.device.sys", SimpleNamespace(platform=system))
        monkeypatch.setattr(portaudio, "library", Mock())
        monkeypatch.setattr(portaudio, "choose", lambda *names: (device, device))
        stream = DeviceStream()
        stream._open()
        stream.reopen = Mock(side_effect=lambda: stalls.clear() or True)
        keeper = StreamKeeper(stream, lambda: sum(stalls), Mock(), Mock(faults=()))
        for now_s in range(1, 3600):
            stalls.extend([stall_s] * (now_s % 10 == 0))
            keeper.watch(now_s, busy=False)
        return stream.reopen.call_count

    return count


def test_small_scattered_stalls_never_add_up(reopenings):
    assert reopenings("linux", "default", 0.02) == 0


@pytest.mark.parametrize(
    ("system", "speaker", "lags"),
    [
        ("linux", "pulse", True),
        ("linux", "default", True),
        ("linux", "HDA Intel (hw:0,0)", False),
        ("darwin", "MacBook Speakers", False),
        ("win32", "Speakers", False),
    ],
)
def test_long_stalls_matter_only_where_pulseaudio_keeps_them(reopenings, system, speaker, lags):
    assert bool(reopenings(system, speaker, 0.3)) == lags
