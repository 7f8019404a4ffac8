"""scripts/play and scripts/test, in a copy whose package managers only take notes."""

import os
import pty
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from scripts import bootstrap
from scripts.check import wheels

ROOT = Path(__file__).parents[2]
NOTE = '#!/bin/sh\ncat >/dev/null\necho "${0##*/} $*" >> "$NOTES"\necho "chatter"\n'
UV = """
[ "$1" = sync ] || exit 0
[ -z "$OFFLINE" ] || exit 1
mkdir -p .venv/bin && cp "$STUBS"/* .venv/bin
"""


def write_program(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)


class Machine:
    """Has Python, and lacks espeak-ng."""

    def __init__(self, folder):
        self.folder, self.clone = folder, folder / "my clone"
        for name in ("scripts", "models"):
            (self.clone / name).mkdir(parents=True)
        scripts = ("play", "test", "environment.sh", "bootstrap.py")
        for name in ("pyproject.toml", "uv.lock", "models/manifest.toml"):
            shutil.copy(ROOT / name, self.clone / name)
        for name in scripts:
            shutil.copy(ROOT / "scripts" / name, self.clone / "scripts")
        programs, stubs = folder / "programs", folder / "stubs"
        write_program(programs / "uv", NOTE + UV)
        for name in ("apt-get", "sudo"):
            write_program(programs / name, NOTE)
        for name in ("dirname", "readlink", "cat", "mkdir", "cp", "env"):
            (programs / name).symlink_to(shutil.which(name))
        # Whoever runs the tests, the scripts see the user that USER_ID names.
        python = f"""#!/bin/sh
case "$1 $2" in
"-m "*) echo "python $*" >> "$NOTES"; [ "$4" != "${{FAILING:-none}}" ]; exit;;
*bootstrap.py) exec "{sys.executable}" -I -S -c "import os, runpy, sys; sys.argv.pop(0)
os.geteuid = lambda: $USER_ID; runpy.run_path(sys.argv[0], run_name='__main__')" "$2" "$3";;
esac
"""
        write_program(programs / "python3", python)
        write_program(stubs / "python", python)
        write_program(stubs / "pytest", NOTE)
        write_program(stubs / "toastmaster", '#!/bin/sh\nprintf "[%s]" "$PWD" "$@"; cat; exit 7\n')
        self.env = {"PATH": programs, "STUBS": stubs, "NOTES": folder / "notes", "USER_ID": "0"}

    def run(self, *arguments, script="play", answer=None, **variables):
        """`answer` is typed at the terminal. Without one, there is no terminal."""
        self.env["NOTES"].write_text("")
        command = [self.clone / "scripts" / script, *arguments]
        keyboard, terminal = pty.openpty()
        if answer is not None:
            os.write(keyboard, answer)
            # A session leader's first terminal becomes its controlling one.
            command = ["/bin/sh", "-c", 'exec 3<>"$0"; exec "$@"', os.ttyname(terminal), *command]
        result = subprocess.run(
            command,
            input="frog\n",
            cwd=self.folder,
            env=self.env | variables,
            capture_output=True,
            text=True,
            start_new_session=True,
            timeout=30,
        )
        os.close(keyboard)
        os.close(terminal)
        self.notes = self.env["NOTES"].read_text()
        return result

    def install_espeak(self):
        write_program(self.folder / "programs" / "espeak-ng", NOTE)


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


def test_play_sets_up_once_and_leaves_input_output_folder_and_status_to_the_program(machine):
    result = machine.run("--deck", "my words.txt")
    assert result.stdout == f"[{machine.folder}][--deck][my words.txt]frog\n"
    assert result.returncode == 7
    assert "apt-get install -y -qq --no-install-recommends espeak-ng" in machine.notes
    assert "sync --frozen --inexact --extra piper" in machine.notes
    assert "--no-dev" in machine.notes
    assert "sudo" not in machine.notes
    machine.install_espeak()
    assert machine.run().stderr == ""
    assert machine.notes == ""


def test_test_adds_the_tools_and_models_and_play_keeps_them(machine):
    machine.install_espeak()
    machine.run()
    machine.run("-k", "frog", script="test")
    for expected in ("pulseaudio", "--group=dev", "models_command fetch", "-m pytest -k frog"):
        assert expected in machine.notes
    machine.run()
    assert machine.notes == ""


@pytest.mark.parametrize(("failing", "status"), [("", 0), ("not real_time", 1), ("real_time", 1)])
def test_both_halves_of_the_tests_run_and_either_can_fail(machine, failing, status):
    assert machine.run(script="test", FAILING=failing).returncode == status
    assert "pytest -m not real_time" in machine.notes
    assert "pytest -m real_time" in machine.notes


def test_a_new_lock_file_or_a_moved_folder_is_set_up_again(machine):
    machine.run()
    with (machine.clone / "uv.lock").open("a") as lock:
        lock.write("\n")
    machine.run()
    assert "uv sync" in machine.notes
    assert "--reinstall" not in machine.notes
    machine.clone = machine.clone.rename(machine.folder / "elsewhere")
    machine.run()
    assert "--reinstall" in machine.notes


def test_a_failed_set_up_stops_and_is_tried_again(machine):
    result = machine.run(OFFLINE="1")
    assert (result.returncode, result.stdout) == (2, "")
    assert "Cannot install the Python packages" in result.stderr
    assert machine.run().returncode == 7


@pytest.mark.parametrize(("answer", "used"), [(b"y\n", True), (b"n\n", False), (None, False)])
def test_sudo_is_used_only_after_a_yes_at_the_terminal(machine, answer, used):
    result = machine.run(answer=answer, USER_ID="1000")
    assert "sudo apt-get install espeak-ng" in result.stderr
    assert ("sudo" in machine.notes) == used
    assert result.stdout.endswith("frog\n")


def test_a_no_is_remembered(machine):
    machine.run(answer=b"no\n", USER_ID="1000")
    assert machine.run(answer=b"y\n", USER_ID="1000").stderr == ""


def test_play_works_through_a_link(machine):
    (machine.folder / "party").symlink_to("my clone/scripts/play")
    assert machine.run(script=machine.folder / "party").returncode == 7


def test_the_wheel_check_names_a_package_that_lacks_one():
    packages = tomllib.loads(wheels.LOCK.read_text())["package"]
    windows = *wheels.PLATFORMS["Windows x86_64"][:-1], 12
    assert wheels.without_wheels(packages, *windows) == []
    piper = next(package for package in packages if package["name"] == "piper-tts")
    piper["wheels"] = [wheel for wheel in piper["wheels"] if "win_amd64" not in wheel["url"]]
    assert wheels.without_wheels(packages, *windows) == [f"piper-tts {piper['version']}"]


@pytest.mark.parametrize("has_tools", [False, True])
def test_a_macs_stand_in_for_python_is_not_started(machine, has_tools):
    write_program(
        machine.folder / "programs" / "xcode-select", f"#!/bin/sh\nexit {2 * (not has_tools)}"
    )
    result = machine.run()
    assert result.returncode == (7 if has_tools else 2)
    assert ("needs Python" in result.stderr) != has_tools


@pytest.mark.parametrize(
    ("system", "processor", "release", "library", "named"),
    [
        ("Linux", "aarch64", "6.1", ("glibc", "2.28"), None),
        ("Darwin", "x86_64", "22.5.0", None, None),
        ("Darwin", "x86_64", "22.4.0", None, "macOS"),
        ("Windows", "AMD64", "10", None, None),
        ("Linux", "armv7l", "6.1", ("glibc", "2.36"), "armv7l"),
        ("Linux", "x86_64", "6.1", ("glibc", "2.9"), "glibc 2.9"),
        ("Linux", "x86_64", "6.1", ("", ""), "no glibc"),
        ("Darwin", "arm64", "21.6.0", None, "macOS"),
        ("Windows", "ARM64", "11", None, None),
        ("Windows", "x86", "10", None, "Windows, x86"),
    ],
)
def test_a_computer_without_wheels_gets_one_message(
    monkeypatch, capsys, system, processor, release, library, named
):
    facts = {"system": system, "machine": processor, "release": release, "libc_ver": library}
    for name, fact in facts.items():
        monkeypatch.setattr(bootstrap.platform, name, lambda fact=fact: fact)
    for step in ("set_up_system", "set_up_python"):
        monkeypatch.setattr(bootstrap, step, lambda testing: True)
    assert bootstrap.main("play") == (2 if named else 0)
    assert [named in it.split("It needs")[0] for it in capsys.readouterr().err.splitlines()] == (
        [True] if named else []
    )


@pytest.mark.parametrize("page", ["README.md", "docs/setup.md"])
def test_the_command_for_windows_names_a_python_with_wheels_and_sets_the_path(page, monkeypatch):
    monkeypatch.setattr(bootstrap.platform, "system", lambda: "Windows")
    python = bootstrap.choose_python()
    command = f'uv tool install --python {python} ".[piper]"; uv tool update-shell'
    assert command in (ROOT / page).read_text(encoding="utf-8")
    _, version, _, processor, _ = python.split("-")
    row = *wheels.PLATFORMS[f"Windows {processor}"][:-1], int(version.removeprefix("3."))
    assert wheels.without_wheels(tomllib.loads(wheels.LOCK.read_text())["package"], *row) == []


def test_only_pythons_with_wheels_are_allowed():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    newest = max(row[-1] for row in wheels.PLATFORMS.values())
    assert project["requires-python"] == f">=3.11,<3.{newest + 1}"
