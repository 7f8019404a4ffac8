"""Loads PortAudio, lists its devices and picks two by name."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from typing import Any, Literal

from voice.audio import bluetooth
from voice.errors import UserError

Role = Literal["microphone", "speaker"]

_WITHOUT_SOUND = "Without sound, `toastmaster demo` plays by itself, and --typed lets you type."
_MME_NAME_LENGTH = 31  # Windows' default sound interface cuts names off here
_SERVED = ("default", "pulse", "pipewire")  # on Linux, ways to the desktop's sound server


@dataclass(frozen=True)
class Device:
    index: int  # holds only until the next rescan
    name: str
    role: Role
    interface: int  # PortAudio's host API; a duplex stream needs both devices on the same one
    is_default: bool
    channels: int
    rate_hz: int
    latency_s: float
    wireless: bool = False


def library() -> Any:
    """The sounddevice module, which starts PortAudio as it is imported."""
    try:
        import sounddevice
    except OSError as error:
        remedy = "Install it (on Debian or Ubuntu: sudo apt-get install libportaudio2)."
        if sys.platform != "linux":
            remedy = "Install Toastmaster again."
        raise UserError(
            f"The sound library PortAudio is missing. {remedy} {_WITHOUT_SOUND}"
        ) from error
    except Exception as error:  # its own error class cannot be named when the import fails
        raise UserError(f"The sound system did not start ({error}). {_WITHOUT_SOUND}") from error
    return sounddevice


def rescan() -> None:
    """PortAudio lists devices only as it starts. No stream may be open."""
    sounddevice = library()
    with suppress(sounddevice.PortAudioError):  # it is not running if the last rescan failed
        sounddevice._terminate()
    try:
        sounddevice._initialize()
    except sounddevice.PortAudioError as error:
        raise UserError(f"The sound system did not start ({error}). {_WITHOUT_SOUND}") from error


def devices() -> list[Device]:
    """Every microphone and speaker, those of the system's default interface first."""
    sounddevice = library()
    found = []
    interfaces = sounddevice.query_hostapis()
    roles: dict[str, Role] = {"input": "microphone", "output": "speaker"}
    for info in sounddevice.query_devices():
        found += [
            Device(
                index=info["index"],
                name=info["name"],
                role=role,
                interface=info["hostapi"],
                is_default=interfaces[info["hostapi"]][f"default_{side}_device"] == info["index"],
                channels=info[f"max_{side}_channels"],
                rate_hz=round(info["default_samplerate"]),
                latency_s=info[f"default_low_{side}_latency"],
            )
            for side, role in roles.items()
            if info[f"max_{side}_channels"]
        ]
    found = [replace(device, wireless=_is_wireless(device, found)) for device in found]
    return sorted(found, key=lambda device: device.interface != sounddevice.default.hostapi)


def _is_wireless(device: Device, everything: list[Device]) -> bool:
    """Only some of Windows' interfaces tell a microphone's own rate, so ask them all."""
    own, cut_off = bluetooth.product(device.name), len(device.name) == _MME_NAME_LENGTH
    return bluetooth.is_named_wireless(device.name) or any(
        bluetooth.product(other.name) == own or (cut_off and own in other.name.casefold())
        for other in everything
        if other.role == "microphone" and bluetooth.is_telephone(other.rate_hz)
        if not bluetooth.is_built_in(other.name)
    )


def choose(input_name: str | None, output_name: str | None) -> tuple[Device, Device]:
    """The microphone and the speaker. A name may be any part of a device's, in any case."""
    everything = devices()
    if not everything:
        raise UserError(f"This computer has no sound card that I can find. {_WITHOUT_SOUND}")
    microphones = _named(everything, "microphone", input_name)
    speakers = _named(everything, "speaker", output_name)
    # Windows lists each device once for each of its interfaces, which is no ambiguity.
    for interface in dict.fromkeys(device.interface for device in everything):
        microphone, speaker = (
            [device for device in candidates if device.interface == interface]
            for candidates in (microphones, speakers)
        )
        if microphone and speaker:
            chosen = _only(microphone, input_name), _only(speaker, output_name)
            others = [it for it in everything if it.interface == interface]
            return _mind_bluetooth(*chosen, [] if input_name else others)
    raise UserError(
        f"The microphone {microphones[0].name!r} and the speaker {speakers[0].name!r} cannot be "
        "used together. Choose others; `toastmaster doctor` lists them."
    )


def _mind_bluetooth(
    microphone: Device, speaker: Device, others: list[Device]
) -> tuple[Device, Device]:
    """The built-in microphone among `others` takes the place of a wireless one."""
    others = [it for it in others if it.role == "microphone" and not it.wireless]
    if microphone.wireless:
        microphone = next((it for it in others if bluetooth.is_built_in(it.name)), microphone)
    if sys.platform == "linux" and speaker.name in _SERVED:
        server = bluetooth.ask_sound_server()
        speaker = replace(speaker, wireless=server.wireless_speaker)
        if server.better_microphone and others and microphone.name in _SERVED:
            # Only the "pulse" device, and a "default" that stands for it, obey this.
            os.environ.setdefault("PULSE_SOURCE", server.better_microphone)
            microphone = next((it for it in others if it.name == "pulse"), microphone)
    return microphone, speaker


def _named(everything: list[Device], role: Role, name: str | None) -> list[Device]:
    candidates = [device for device in everything if device.role == role]
    if not candidates:
        raise UserError(f"This computer has no {role} that I can find. {_WITHOUT_SOUND}")
    if not name:
        return [device for device in candidates if device.is_default] or candidates[:1]
    wanted = name.strip().casefold()
    matches = [
        device
        for device in candidates
        if wanted in device.name.casefold() or wanted[:_MME_NAME_LENGTH] == device.name.casefold()
    ]
    if not matches:
        raise UserError(f"No {role} is called {name!r}. Choose from: {_listed(candidates)}.")
    return matches


def _only(matches: list[Device], name: str | None) -> Device:
    wanted = (name or "").strip().casefold()
    matches = [device for device in matches if device.name.casefold() == wanted] or matches
    if len({device.name for device in matches}) > 1:
        raise UserError(
            f"More than one {matches[0].role} fits {name!r}. Choose from: {_listed(matches)}."
        )
    return matches[0]


def _listed(choices: list[Device]) -> str:
    return ", ".join(dict.fromkeys(repr(device.name) for device in choices))


@contextmanager
def hushed() -> Iterator[None]:
    """Keeps ALSA's and PortAudio's own complaints, which help no player, off the terminal."""
    if sys.platform != "linux":
        yield
        return
    with suppress(OSError):
        # For good, since ALSA also reports each underrun. Any C function that ignores its
        # arguments will do as the handler, and unlike a Python one it is safe while exiting.
        ctypes.CDLL("libasound.so.2").snd_lib_error_set_handler(ctypes.CDLL(None).getpid)
    kept, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    try:
        os.dup2(nowhere, 2)
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
        os.close(nowhere)
