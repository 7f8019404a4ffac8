"""The operating system's voice, through pyttsx3 in a fresh child process for each line."""

import json
import os
import subprocess
import sys
import tempfile
import threading
from collections import deque
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from voice.audio.samples import Samples, read_audio
from voice.errors import UserError
from voice.speaking import shaping
from voice.words.sounds import Sound

# -P, because this folder's modules must not shadow the standard library's.
_COMMAND = (sys.executable, "-P", str(Path(__file__).with_name("system_child.py")))
_SPARES = 2  # a reply and its remark
_REMEDY = (
    "Install espeak-ng (on Debian and Ubuntu: sudo apt install espeak-ng), or use --voice piper."
    if sys.platform == "linux"
    else "Add an English voice in the system's speech settings, or use --voice piper."
)


class SystemVoice:
    kind: Literal["system"] = "system"

    def __init__(self, command: Sequence[str] = _COMMAND, timeout_s: float = 20.0) -> None:
        self._command = command
        self._timeout_s = timeout_s
        self._lock = threading.Lock()
        self._spares: deque[subprocess.Popen[bytes]] = deque()
        self._working: set[subprocess.Popen[bytes]] = set()
        self._closed = False
        try:
            if shaping.is_silent(self.speak("Toast.", 0, 1.0)):
                raise RuntimeError("it gives only silence")
        except (RuntimeError, OSError) as fault:
            self.close()
            reason = str(fault).rstrip(".!")
            raise UserError(f"The system voice does not work: {reason}. {_REMEDY}") from fault

    def identity(self, speaker: int) -> str:
        return f"system-3-{sys.platform}-{speaker}"

    def speak(self, words: str | Sound, speaker: int, pace: float) -> Samples:
        text = f"{words.respelling}!" if isinstance(words, Sound) else words
        with tempfile.TemporaryDirectory(dir=_scratch(), ignore_cleanup_errors=True) as folder:
            path = Path(folder) / ("line.aiff" if sys.platform == "darwin" else "line.wav")
            answer = self._ask({"text": text, "path": str(path), "speaker": speaker, "pace": pace})
            try:
                samples = read_audio(path)
            except UserError as fault:
                raise RuntimeError("it wrote no audio") from fault
        if answer.get("own_voice") or shaping.is_silent(samples):
            return samples
        return shaping.disguise(samples)

    def _ask(self, request: dict[str, object]) -> dict[str, object]:
        child = self._take_child()
        try:
            _, told = child.communicate(f"{json.dumps(request)}\n".encode(), self._timeout_s)
        except subprocess.TimeoutExpired:
            _dismiss(child)
            raise RuntimeError("it stopped answering") from None
        finally:
            with self._lock:
                self._working.discard(child)
                # Only now, since starting one would slow the line that somebody is waiting for.
                while not self._closed and len(self._spares) < _SPARES:
                    self._spares.append(self._start_child())
        try:
            answer = dict(json.loads(told.splitlines()[-1]))
        except (IndexError, TypeError, ValueError):
            raise RuntimeError(f"it crashed with the code {child.returncode}") from None
        if "error" in answer:
            raise RuntimeError(answer["error"])
        return answer

    def _take_child(self) -> subprocess.Popen[bytes]:
        with self._lock:
            if self._closed:
                raise RuntimeError("it is closed")
            while self._spares and self._spares[0].poll() is not None:
                _dismiss(self._spares.popleft())
            child = self._spares.popleft() if self._spares else self._start_child()
            self._working.add(child)
            return child

    def _start_child(self) -> subprocess.Popen[bytes]:
        # Its standard output is dropped: pyttsx3 prints there, and ours is for captions and JSON.
        return subprocess.Popen(
            self._command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
        )

    def rest(self) -> None:
        """Each line's memory goes with its process."""

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for child in self._working:
                child.kill()
            while self._spares:
                _dismiss(self._spares.pop())


def _dismiss(child: subprocess.Popen[bytes]) -> None:
    with child:  # closes its pipes and waits for it
        child.kill()


def _scratch() -> str | None:
    """Linux's folder in memory, which a full disk does not touch."""
    return "/dev/shm" if sys.platform == "linux" and os.access("/dev/shm", os.W_OK) else None
