"""Bluetooth devices, against a fake PortAudio that lists them as each system does."""

import os
import sys
from types import SimpleNamespace

import pytest

from voice.audio import portaudio
from voice.audio.device import DeviceStream

# Name, interface, inputs, outputs and rate. The first input and output are the defaults.
MAC = [
    ("Ana's Boom 3", 0, 1, 0, 16_000),
    ("Ana's Boom 3", 0, 0, 2, 44_100),
    ("Ana's iPhone Microphone", 0, 1, 0, 48_000),
    ("MacBook Air Microphone", 0, 1, 0, 48_000),
    ("MacBook Air Speakers", 0, 0, 2, 48_000),
]
WINDOWS = [
    ("Headset (Soundcore Life Q30 Hands-Free AG Audio)"[:31], 0, 1, 0, 44_100),
    ("Headphones (Soundcore Life Q30 Stereo)"[:31], 0, 0, 2, 44_100),
    ("Stereo Mix (Realtek(R) Audio)", 0, 2, 0, 44_100),
    ("Microphone (Realtek(R) Audio)", 0, 2, 0, 44_100),
    ("Speakers (Realtek(R) Audio)", 0, 0, 2, 44_100),
    ("Headset (Soundcore Life Q30 Hands-Free AG Audio)", 1, 1, 0, 16_000),
]
LINUX = [("default", 0, 32, 32, 44_100), ("pulse", 0, 32, 32, 44_100)]
PACTL = """#!/bin/sh
case $1 in
info) printf 'Default Sink: %s_output.AA_BB.1\\nDefault Source: %s_input.AA_BB\\n' $KIND $KIND;;
list) printf '1\\t%s\\tPipeWire\\n' alsa_output.pci-0.monitor alsa_input.usb-cam alsa_input.pci-0;;
esac
"""


@pytest.fixture
def plug(monkeypatch):
    """Gives the list of the options that streams are opened with."""

    def plug(rows):
        keys = "name", "hostapi", "max_input_channels", "max_output_channels", "default_samplerate"
        latencies = {"default_low_input_latency": 0.01, "default_low_output_latency": 0.01}
        infos = [
            dict(zip(keys, row, strict=True), index=n, **latencies) for n, row in enumerate(rows)
        ]
        defaults = {"default_input_device": 0, "default_output_device": int(not rows[0][3])}
        opened = []

        def open_stream(**options):
            def start():
                frames = options["blocksize"]
                heard, out = (bytearray(4 * frames * count) for count in options["channels"])
                for _ in range(4):
                    options["callback"](heard, out, frames, None, False)

            opened.append(options)
            return SimpleNamespace(start=start, abort=lambda: None, close=lambda: None)

        sounddevice = SimpleNamespace(
            query_devices=lambda: infos,
            query_hostapis=lambda: [defaults] * 2,
            default=SimpleNamespace(hostapi=0),
            RawStream=open_stream,
        )
        monkeypatch.setattr(portaudio, "library", lambda: sounddevice)
        return opened

    return plug


@pytest.mark.parametrize("rows", [MAC, WINDOWS])
@pytest.mark.parametrize(
    ("names", "indices", "latency_s"),
    [((None, None), (3, 1), 0.1), ((None, "speakers"), (3, 4), 0.048), ((0, None), (0, 1), 0.1)],
)
def test_the_built_in_microphone_is_used_unless_one_is_named(plug, rows, names, indices, latency_s):
    opened = plug(rows)
    with DeviceStream(*(rows[0][0] if name == 0 else name for name in names)):
        assert (opened[0]["device"], opened[0]["latency"]) == (indices, (latency_s, latency_s))


def test_a_wireless_microphone_is_better_than_none(plug):
    plug(MAC[:2])
    assert portaudio.choose(None, None)[0].index == 0


def test_a_wired_default_is_kept_and_opened_in_stereo(plug):
    opened = plug([("Headset (USB Audio)", 0, 2, 0, 48_000), *WINDOWS[4:], WINDOWS[3]])
    with DeviceStream():
        assert (opened[0]["device"], opened[0]["channels"]) == ((0, 1), (2, 2))


@pytest.mark.parametrize(
    ("kind", "name", "source"),
    [("bluez", None, "alsa_input.pci-0"), ("bluez", "default", None), ("alsa", None, None)],
)
def test_on_linux_the_sound_server_is_asked(plug, monkeypatch, tmp_path, kind, name, source):
    plug(LINUX)
    (tmp_path / "pactl").write_text(PACTL)
    (tmp_path / "pactl").chmod(0o755)
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(os, "environ", {"PATH": str(tmp_path), "KIND": kind})
    microphone, speaker = portaudio.choose(name, None)
    assert os.environ.get("PULSE_SOURCE") == source
    assert microphone.name == ("pulse" if source else "default")
    assert speaker.wireless == (kind == "bluez")
