"""The doctor's checks, printed as they are made. Nothing is downloaded, and no audio is kept."""

import shutil
import textwrap
from contextlib import closing, suppress

from voice.assets import store
from voice.assets.manifest import megabytes, models
from voice.audio import portaudio
from voice.audio.device import DeviceStream
from voice.audio.samples import Samples, silence
from voice.doctor import sound_check
from voice.doctor.sound_check import Finding
from voice.errors import UserError
from voice.speaking import shaping, voices

_LABELS = {"ok": "ok", "advice": "advice", "fault": "FAULT"}
_LOW_DISK_BYTES = 200_000_000


class Checkup:
    def __init__(self, input_name: str | None, output_name: str | None) -> None:
        self._names = input_name, output_name
        self._kinds: list[str] = []
        self._spoken: dict[str, Samples] = {}

    def run(self) -> bool:
        """Returns whether a spoken game can be played. An unknown device's name is a UserError."""
        has_devices = self._check_devices()
        self._check_models()
        self._check_voices()
        if has_devices:
            self._check_sound()
        if "fault" in self._kinds:
            print("\nMend what is marked FAULT, then run this again.")
        elif "advice" in self._kinds:
            print("\nYou can play. The advice above will make it better.")
        else:
            print("\nAll is well. Enjoy the game!")
        return "fault" not in self._kinds

    def _report(self, finding: Finding) -> None:
        self._kinds.append(finding.kind)
        lines = textwrap.fill(
            finding.text,
            max(40, shutil.get_terminal_size().columns - 1),
            initial_indent=f"  {_LABELS[finding.kind]:8}",
            subsequent_indent=" " * 10,
            break_long_words=False,
            break_on_hyphens=False,
        )
        print(lines, flush=True)

    def _check_devices(self) -> bool:
        devices = []
        try:
            devices = portaudio.devices()
            chosen = portaudio.choose(*self._names)
        except UserError as error:
            if devices and any(self._names):
                raise
            print("Devices")
            self._report(Finding("fault", str(error)))
            return False
        print("Devices (* is in use; choose with --input-device and --output-device)")
        for used in chosen:
            for name in dict.fromkeys(each.name for each in devices if each.role == used.role):
                # A Bluetooth device's name is anybody's text.
                shown = "".join(letter if letter.isprintable() else " " for letter in name)
                print(f"  {'*' if name == used.name else ' '} {used.role:11} {shown}")
        return True

    def _check_models(self) -> None:
        print("\nModels", flush=True)
        sound, absent = [], []
        for name, model in models().items():
            if damage := store.damage(name, thorough=True):
                remedy = f"Run: toastmaster models fetch {name}"
                self._report(Finding("fault", f"{name} is damaged: {damage}. {remedy}"))
            elif store.is_installed(name):
                sound.append(name)
            elif model.usual:
                absent.append(name)
        if sound:
            self._report(Finding("ok", f"Installed and intact: {', '.join(sound)}."))
        if absent:
            size = megabytes(sum(models()[name].size_bytes for name in absent))
            text = (
                f"Not downloaded: {', '.join(absent)} ({size}). A game fetches those that it "
                "needs. Before going offline, run: toastmaster models fetch"
            )
            self._report(Finding("advice", text))
        with suppress(OSError):  # the folder may not be there yet
            if (free := shutil.disk_usage(store.root()).free) < _LOW_DISK_BYTES:
                text = f"The disk has only {megabytes(free)} free, so scores may not be saved."
                self._report(Finding("advice", text))

    def _check_voices(self) -> None:
        print("\nVoices", flush=True)
        kinds: list[voices.VoiceKind] = ["system"]
        piper_to_come = voices.has_piper() and not voices.has_piper_model()
        if piper_to_come:
            self._report(Finding("advice", "The Piper voice is untested until it is downloaded."))
        else:
            kinds.append("piper")
        faults = []
        for kind in kinds:
            try:
                # The last voice that works is the best, and gives the sound check's instructions.
                self._spoken = _rehearse(kind)
            except UserError as error:
                faults.append(str(error))
            except Exception as error:  # the engines' errors have no common base
                faults.append(f"The {kind} voice does not work: {error}")
            else:
                self._report(Finding("ok", f"The {kind} voice works."))
        for fault in faults:
            self._report(Finding("advice" if self._spoken or piper_to_come else "fault", fault))

    def _check_sound(self) -> None:
        print("\nSound", flush=True)
        try:
            with DeviceStream(*self._names) as stream:
                measures = sound_check.measure(stream, self._announce)
        except UserError as error:
            self._report(Finding("fault", str(error)))
            return
        for finding in sound_check.judge(measures):
            self._report(finding)

    def _announce(self, text: str) -> Samples:
        print(f"  > {text}", flush=True)
        return self._spoken.get(text, silence(1))


def _rehearse(kind: voices.VoiceKind) -> dict[str, Samples]:
    with closing(voices.open_voice(kind)) as voice:
        takes = {text: voice.speak(text, 0, 1.0) for text in sound_check.INSTRUCTIONS}
    if any(map(shaping.is_silent, takes.values())):
        raise RuntimeError("it gives only silence.")
    return {text: shaping.finish(take) for text, take in takes.items()}
