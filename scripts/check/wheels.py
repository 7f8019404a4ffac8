"""Checks that uv.lock has a wheel of every run-time dependency, Piper too, for each platform.

It reads only the lock file, so it needs no network.
"""

import sys
import tomllib
from pathlib import Path

from packaging import tags
from packaging.markers import Marker
from packaging.utils import parse_wheel_filename

LOCK = Path(__file__).resolve().parents[2] / "uv.lock"
# Vosk requires srt, which has only a source archive. It is one Python file, and needs no compiler.
PURE_SOURCE = {"srt"}


def manylinux(machine):
    names = [f"manylinux_2_{minor}" for minor in range(5, 29)]
    return [f"{name}_{machine}" for name in (*names, "manylinux2010", "manylinux2014")]


def mac(major, machine):
    return "darwin", machine, f"{major + 9}.0.0", list(tags.mac_platforms((major, 0), machine))


# sys_platform, machine, kernel release, wheel platforms, and the newest Python 3 minor version.
PLATFORMS = {
    "Linux x86_64": ("linux", "x86_64", "6.1.0", manylinux("x86_64"), 14),
    "Linux arm64": ("linux", "aarch64", "6.1.0", manylinux("aarch64"), 14),
    "macOS 14 arm64": (*mac(14, "arm64"), 14),
    "macOS 13.4 arm64": (*mac(13, "arm64"), 13),
    "macOS 13.4 x86_64": (*mac(13, "x86_64"), 13),
    "Windows x86_64": ("win32", "AMD64", "10", ["win_amd64"], 14),
}


def needed(packages, environment):
    """The locked packages that an install with the piper extra takes in this environment."""
    found = {}
    waiting = [{"name": "toastmaster", "extra": ["piper"]}]
    while waiting:
        edge = waiting.pop()
        if "marker" in edge and not Marker(edge["marker"]).evaluate(environment):
            continue
        package = next(
            each
            for each in packages
            if each["name"] == edge["name"] and edge.get("version") in (None, each["version"])
        )
        for extra in edge.get("extra", []):
            waiting += package["optional-dependencies"][extra]
        if package["name"] not in found:
            found[package["name"]] = package
            waiting += package.get("dependencies", [])
    return [package for name, package in found.items() if name != "toastmaster"]


def without_wheels(packages, system, machine, release, wheel_platforms, minor):
    environment = {
        "sys_platform": system,
        "platform_system": {"linux": "Linux", "darwin": "Darwin", "win32": "Windows"}[system],
        "os_name": "nt" if system == "win32" else "posix",
        "platform_machine": machine,
        "platform_release": release,
        "python_version": f"3.{minor}",
        "python_full_version": f"3.{minor}.0",
    }
    accepted = {
        *tags.cpython_tags((3, minor), [f"cp3{minor}"], wheel_platforms),
        *tags.compatible_tags((3, minor), f"cp3{minor}", wheel_platforms),
    }
    return [
        f"{package['name']} {package['version']}"
        for package in needed(packages, environment)
        if package["name"] not in PURE_SOURCE
        and not any(
            parse_wheel_filename(wheel["url"].rpartition("/")[2])[3] & accepted
            for wheel in package.get("wheels", [])
        )
    ]


def main():
    packages = tomllib.loads(LOCK.read_text(encoding="utf-8"))["package"]
    complete = True
    for name, (*platform, newest) in PLATFORMS.items():
        for minor in range(11, newest + 1):
            if missing := without_wheels(packages, *platform, minor):
                print(f"{name}, Python 3.{minor}: no wheel of {', '.join(missing)}")
                complete = False
    if complete:
        print(f"Every dependency has wheels for {', '.join(PLATFORMS)}.")
    return 0 if complete else 1


if __name__ == "__main__":
    sys.exit(main())
