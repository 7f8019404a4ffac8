"""Sets up what scripts/play or scripts/test needs: `bootstrap.py play|test`.

It runs before anything is installed, so it uses only the standard library of Python 3.8.
When all is in place it changes nothing and touches no network.
"""

from __future__ import annotations

import ctypes
import os
import platform
import shutil
import subprocess
import sys
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
TOOLS = ROOT / ".tools"
BIN = "Scripts" if os.name == "nt" else "bin"
DECLINED = VENV / "declined-packages"
# Vosk has no wheel for Windows on Arm, which runs this Python by emulation.
WINDOWS_PYTHON = "cpython-3.13-windows-x86_64-none"

INSTALL = {
    "apt-get": ["install", "-y", "-qq", "--no-install-recommends"],
    "dnf": ["install", "-y"],
    "pacman": ["-S", "--needed", "--noconfirm"],
    "zypper": ["install", "-y"],
}
# A library or program, and its package for each manager in the order above.
TO_PLAY = {
    "libportaudio.so.2": ("libportaudio2", "portaudio", "portaudio", "libportaudio2"),
    "espeak-ng": ("espeak-ng",) * 4,
}
TO_TEST = {
    "git": ("git",) * 4,
    "strace": ("strace",) * 4,
    "pulseaudio": ("pulseaudio",) * 4,
    "pactl": ("pulseaudio-utils", "pulseaudio-utils", "libpulse", "pulseaudio-utils"),
    "alsa-lib/libasound_module_pcm_pulse.so": (
        "libasound2-plugins",
        "alsa-plugins-pulseaudio",
        "pulseaudio-alsa",
        "alsa-plugins-pulse",
    ),
}
PIP = {"pip": ("python3-pip", "python3-pip", "python-pip", "python3-pip")}


class SetUpError(Exception):
    pass


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def succeeds(*command: str | Path) -> bool:
    try:
        return subprocess.run([str(part) for part in command], capture_output=True).returncode == 0
    except OSError:
        return False


def is_present(need: str) -> bool:
    if "/" in need:
        return any(any(Path("/usr").glob(f"{folder}/{need}")) for folder in ("lib*", "lib/*-gnu*"))
    if ".so" not in need:
        return shutil.which(need) is not None
    try:
        ctypes.CDLL(need)
    except OSError:
        return False
    return True


def agrees(question: str) -> bool | None:
    """Asks on the terminal, since standard input may hold a typed game. None if there is none."""
    try:
        with Path("/dev/tty").open() as terminal:
            print(f"{question} [Y/n] ", end="", file=sys.stderr, flush=True)
            return terminal.readline().lower() in ("\n", "y\n", "yes\n")
    except OSError:
        return None


def install_packages(needs: dict[str, tuple[str, ...]]) -> bool:
    """Returns False if the user said no. A failure is not fatal: typed games need none of these."""
    manager = next((name for name in INSTALL if shutil.which(name)), None)
    if manager is None:
        say(f"Please install what provides {', '.join(needs)} with your package manager.")
        return True
    packages = [names[list(INSTALL).index(manager)] for names in needs.values()]
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    by_hand = " ".join([*sudo, manager, INSTALL[manager][0], *packages])
    if sudo:
        question = f"Toastmaster needs some system packages. Run `{by_hand}`?"
        answer = agrees(question) if shutil.which("sudo") else None
        if not answer:
            say(f"Going on without some system packages. To install them: {by_hand}")
            return answer is None
    say(f"Installing {', '.join(packages)}.")
    command = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", manager]
    if manager == "apt-get":
        subprocess.run([*command, "update", "-qq"])
    if subprocess.run([*command, *INSTALL[manager], *packages]).returncode:
        say(f"That failed. Going on without them. To try again: {by_hand}")
    return True


def set_up_system(testing: bool) -> bool:
    """Returns False if the user said no."""
    if sys.platform != "linux" or (DECLINED.exists() and not testing):
        return True
    needs = {**TO_PLAY, **TO_TEST} if testing else TO_PLAY
    missing = {need: packages for need, packages in needs.items() if not is_present(need)}
    return not missing or install_packages(missing)


def find_uv() -> str:
    own = TOOLS / "bin" / "uv"
    for candidate in ("uv", own):
        if succeeds(candidate, "--version"):
            return str(candidate)
    say("Fetching uv, which installs the Python packages.")
    # The project's own environment has no pip.
    python = getattr(sys, "_base_executable", sys.executable)
    if not succeeds(python, "-m", "pip", "--version"):
        if succeeds(python, "-m", "venv", TOOLS / "pip"):
            python = str(TOOLS / "pip" / BIN / "python")
        elif sys.platform == "linux":
            install_packages(PIP)
    options = ["--quiet", "--upgrade", "--only-binary=:all:", "--target", str(TOOLS)]
    environment = {**os.environ, "PIP_ROOT_USER_ACTION": "ignore", "PIP_USER": "false"}
    subprocess.run([python, "-m", "pip", "install", *options, "uv"], env=environment)
    if not succeeds(own, "--version"):
        raise SetUpError("Cannot fetch uv with pip. Check the internet connection and try again.")
    return str(own)


def check_platform() -> None:
    """Elsewhere some dependency has no wheel, and the installer's own message would not say why."""
    machine, system = platform.machine().lower(), platform.system()
    wide = sys.maxsize > 2**32
    if system == "Linux":
        library, version = platform.libc_ver()
        fits = wide and machine in ("x86_64", "aarch64") and library == "glibc"
        fits = fits and [int(part) for part in version.split(".")[:2]] >= [2, 28]
        system = f"{64 if wide else 32}-bit Linux with {library or 'no glibc'} {version}".strip()
    elif system == "Darwin":
        fits = [int(part) for part in platform.release().split(".")[:2]] >= [22, 5]
        system = f"macOS {platform.mac_ver()[0]}"
    else:
        fits = system == "Windows" and machine in ("amd64", "arm64")
    if not fits:
        raise SetUpError(
            f"Toastmaster cannot run on this computer ({system}, {machine}). It needs 64-bit Linux "
            "with glibc 2.28 or later on x86-64 or arm64, macOS 13.4 or later, or 64-bit Windows."
        )


def choose_python() -> str:
    """This Python if every dependency has wheels for it, or else one for uv to find."""
    if platform.system() == "Windows":
        return WINDOWS_PYTHON
    newest = 14
    if sys.platform == "darwin":
        system = os.uname()
        if system.machine == "x86_64" or int(system.release.split(".")[0]) < 23:  # macOS 14
            newest = 13
    if (3, 11) <= sys.version_info[:2] <= (3, newest):
        return sys.executable
    return f">=3.11,<3.{newest + 1}"


def read_stamp(name: str) -> list[str]:
    path = VENV / f"stamp-{name}"
    return path.read_bytes().decode(errors="replace").split("\n") if path.exists() else []


def stamp_of(*files: str) -> list[str]:
    checksum = zlib.crc32(b"".join((ROOT / name).read_bytes() for name in files))
    return [ascii(str(ROOT)), str(checksum)]


def write_stamp(name: str, stamp: list[str]) -> None:
    (VENV / f"stamp-{name}").write_bytes("\n".join(stamp).encode())


def set_up_python(testing: bool) -> None:
    stamp = stamp_of("pyproject.toml", "uv.lock")
    last = read_stamp("test" if testing else "play")
    programs = ["python", "toastmaster", "pytest"] if testing else ["python", "toastmaster"]
    usable = all(shutil.which(name, path=str(VENV / BIN)) for name in programs)
    if usable and last == stamp:
        return
    say("Setting up Toastmaster's Python packages.")
    # --inexact removes nothing, so that playing leaves a developer's tools alone.
    command = [find_uv(), "sync", "--frozen", "--inexact", "--extra", "piper"]
    command += ["--python", choose_python(), "--group=dev" if testing else "--no-dev"]
    if last and last[0] != stamp[0]:
        # The folder was moved, and the environment's programs still point to the old place.
        command.append("--reinstall")
    environment = {**os.environ, "UV_PROJECT_ENVIRONMENT": str(VENV)}
    environment.pop("VIRTUAL_ENV", None)
    if subprocess.run(command, cwd=ROOT, env=environment).returncode:
        raise SetUpError("Cannot install the Python packages; the cause is just above.")
    write_stamp("play", stamp)
    if testing:
        write_stamp("test", stamp)


def fetch_models() -> None:
    """For the tests. A game fetches the models that it needs by itself."""
    stamp = stamp_of("models/manifest.toml", *map(str, sorted(ROOT.glob("models/ear/*"))))
    if read_stamp("models") != stamp:
        command = [str(VENV / BIN / "python"), "-m", "voice.cli.models_command", "fetch"]
        if subprocess.run(command, cwd=ROOT).returncode:
            raise SetUpError("The tests cannot run without the models.")
        write_stamp("models", stamp)


def main(purpose: str) -> int:
    testing = purpose == "test"
    try:
        check_platform()
        agreed = set_up_system(testing)
        set_up_python(testing)
        if not agreed:
            DECLINED.touch()
        if testing:
            fetch_models()
    except (SetUpError, OSError) as error:
        say(str(error))
        return 2
    except KeyboardInterrupt:
        say("\nSet-up was stopped. Run the command again to carry on.")
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
