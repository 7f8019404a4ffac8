"""What differs between systems, against fakes that behave as each is documented to."""

import ctypes
import platform
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest
import wakepy

from voice.app import awake
from voice.audio.scheduling import short_time_slices
from voice.cli.main import main
from voice.files import move
from voice.storage.home import Home


def desktop(monkeypatch, *, refuses=(), hangs_up=False):
    held = []

    def mode(name):
        @contextmanager
        def hold(on_fail):
            if name in refuses and on_fail == "error":
                raise wakepy.ActivationError(name)
            held.append(name)
            yield
            held.remove(name)
            if hangs_up:
                raise RuntimeError("the session bus has gone")

        return hold

    modes = SimpleNamespace(presenting=mode("presenting"), running=mode("running"))
    monkeypatch.setattr(awake, "keep", modes)
    return held


@pytest.mark.parametrize(
    ("refuses", "kept"),
    [((), ["presenting"]), (["presenting"], ["running"]), (["presenting", "running"], [])],
)
def test_the_laptop_is_kept_as_awake_as_it_allows(monkeypatch, refuses, kept):
    held, warnings = desktop(monkeypatch, refuses=refuses, hangs_up=True), []
    with pytest.raises(KeyboardInterrupt), awake.staying_awake(warnings.append):
        assert held == kept
        raise KeyboardInterrupt
    assert held == [] and len(warnings) == (not kept)


def test_the_real_wakepy_takes_the_request():
    with awake.staying_awake(pytest.fail):
        assert wakepy.current_mode().active
    assert wakepy.modecount() == 0


def test_windows_timer_is_made_fine_and_put_back(monkeypatch):
    calls, usual = [], sys.getswitchinterval()
    winmm = SimpleNamespace(
        timeBeginPeriod=lambda ms: calls.append(ms) or 0, timeEndPeriod=lambda ms: calls.append(-ms)
    )
    monkeypatch.setattr(ctypes, "WinDLL", {"winmm": winmm}.get, raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    with short_time_slices():
        assert calls == [1] and sys.getswitchinterval() == pytest.approx(0.001)
    assert calls == [1, -1] and sys.getswitchinterval() == pytest.approx(usual)


def scanner(monkeypatch, holds_s):
    replace, waited = Path.replace, []

    def held(source, target):
        if sum(waited) < holds_s:
            raise PermissionError(13, "The process cannot access the file")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr(time, "sleep", waited.append)
    monkeypatch.setattr("voice.files.sys", SimpleNamespace(platform="win32"))
    return waited


def test_a_save_outwaits_a_virus_scanner(monkeypatch):
    waited = scanner(monkeypatch, holds_s=0.3)
    with closing(Home(pytest.fail)) as home:
        home.save_levels(1, -2)
    with closing(Home(pytest.fail)) as home:
        assert home.load_levels() == (1, -2) and waited


def test_a_file_that_stays_held_is_given_up_within_a_second(monkeypatch, tmp_path):
    waited = scanner(monkeypatch, holds_s=60)
    with pytest.raises(PermissionError):
        move(tmp_path / "draft", tmp_path / "score")
    assert sum(waited) < 1


@pytest.mark.parametrize(
    ("system", "release", "remedy"),
    [
        ("Windows", "11", "winget install Microsoft.VCRedist"),
        ("Darwin", "22.4.0", "macOS 13.4"),
        ("Darwin", "22.5.0", None),
    ],
)
def test_a_system_that_cannot_load_the_engines_is_told_the_remedy_first(
    monkeypatch, capsys, tmp_path, system, release, remedy
):
    (tmp_path / "onnxruntime.py").write_text("raise ImportError('DLL load failed while importing')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "onnxruntime", raising=False)
    monkeypatch.setattr(platform, "system", lambda: system)
    monkeypatch.setattr(platform, "release", lambda: release)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr(sys, "argv", ["toastmaster", "models"])
    with pytest.raises(SystemExit) as ending:
        main()
    assert ending.value.code == (2 if remedy else 0)
    assert [remedy in line for line in capsys.readouterr().err.splitlines()] == [True] * bool(
        remedy
    )
