"""Knows Bluetooth devices, which PortAudio does not mark.

Opening a Bluetooth microphone turns its speaker down to telephone quality, so the laptop's own is
used in its place.
"""

import os
import re
import subprocess
from dataclasses import dataclass

_TELEPHONE_HZ = 24_000  # the most that a Bluetooth microphone offers
_WIRELESS = re.compile(r"bluetooth|bluez|bluealsa|hands-?free|airpods", re.IGNORECASE)
# Macs name the model, and Windows the maker of the sound chip.
_BUILT_IN = re.compile(
    r"built-in|internal|macbook|imac|array|\((realtek|conexant|cirrus|synaptics|high def)",
    re.IGNORECASE,
)
_NO_MICROPHONE = re.compile(r"mix|line|jack|extern", re.IGNORECASE)
_SERVER_TIMEOUT_S = 2


def is_named_wireless(name: str) -> bool:
    return bool(_WIRELESS.search(name))


def is_telephone(rate_hz: int) -> bool:
    return rate_hz <= _TELEPHONE_HZ


def is_built_in(name: str) -> bool:
    return bool(_BUILT_IN.search(name)) and not _NO_MICROPHONE.search(name)


def product(name: str) -> str:
    """What a device's two halves share: Windows has "Headset (X Hands-Free)", "Headphones (X)"."""
    inner = name.partition("(")[2] or name
    return re.split(r"\)| hands| stereo", inner.casefold())[0].strip()


@dataclass(frozen=True)
class ServerDefaults:
    """What is behind Linux's "default" and "pulse" devices."""

    wireless_speaker: bool = False
    better_microphone: str | None = None  # a wired source, if the default one is wireless


def ask_sound_server() -> ServerDefaults:
    settings = dict(line.partition(": ")[::2] for line in _pactl("info"))
    better = None
    if is_named_wireless(settings.get("Default Source", "")):
        names = [field for line in _pactl("list", "short", "sources") for field in line.split()]
        wired = [name for name in names if name.startswith("alsa_input.")]
        better = min(wired, key=lambda name: ".usb" in name, default=None)
    return ServerDefaults(is_named_wireless(settings.get("Default Sink", "")), better)


def _pactl(*arguments: str) -> list[str]:
    try:
        return subprocess.run(
            ["pactl", *arguments],
            env={**os.environ, "LC_ALL": "C"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_SERVER_TIMEOUT_S,
        ).stdout.splitlines()
    except (OSError, subprocess.TimeoutExpired):
        return []
