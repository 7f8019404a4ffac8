"""The README's promise, checked on a real game by watching its system calls."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest

from voice.assets import store
from voice.audio.samples import silence, write_audio
from voice.speaking.players import synthetic_player

pytestmark = [pytest.mark.engines, pytest.mark.skipif(sys.platform != "linux", reason="strace")]


def test_a_game_in_a_fresh_home_opens_no_connection_and_leaves_only_its_own_files(tmp_path):
    home, microphone, log, calls = (tmp_path / it for it in ("home", "in.wav", "log", "calls"))
    (home / "tmp").mkdir(parents=True)
    write_audio(microphone, np.concatenate([silence(7), synthetic_player(0).say("Elephant!")]))
    # Not this process's variables, in which the product has already turned telemetry off.
    environment = {"PATH": os.environ["PATH"], "HOME": home, "TMPDIR": home / "tmp"}
    watch = ["strace", "-f", "--seccomp-bpf", "-e", "trace=socket,execve", "-o", calls]
    game = [sys.executable, "-m", "voice", "french-toast", "--no-intro", "--secret", "piano"]
    subprocess.run(
        [*watch, *game, "--mic-file", microphone, "--log", log],
        env=environment | {"TOASTMASTER_MODELS": store.root()},
        capture_output=True,
        check=True,
    )
    assert "heard" in [json.loads(line)["event"] for line in log.read_text().splitlines()]
    assert "execve(" in calls.read_text() and "AF_INET" not in calls.read_text()
    left = [path.relative_to(home) for path in home.rglob("*") if path.is_file()]
    assert left and [path for path in left if "toastmaster" not in path.parts] == []


def test_child_processes_have_telemetry_off_whatever_the_user_had_set():
    code = "import voice, os; os.system('echo $ORT_DISABLE_TELEMETRY $HF_HUB_DISABLE_TELEMETRY')"
    environment = {"ORT_DISABLE_TELEMETRY": "0"}
    assert subprocess.check_output([sys.executable, "-c", code], env=environment) == b"1 1\n"
