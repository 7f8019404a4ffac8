"""Starts and talks to the process in which Vosk runs."""

import base64
import contextlib
import json
import subprocess
import sys
import threading
import weakref
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from voice.audio.samples import Samples
from voice.errors import UserError

_CHILD = Path(__file__).with_name("child.py")
_LOAD_TIMEOUT_S = 180  # the largest models are gigabytes
_ANSWER_TIMEOUT_S = 60
_REMEDY = "Unpack it again, or fetch the English one with `toastmaster models fetch vosk-en`."

Scored = list[tuple[str, float]]  # readings with their log likelihoods


class VoskStopped(UserError):
    """The process has ended, or has hung and been ended."""


def find_model(folder: Path) -> Path:
    """The folder itself, or the one model inside it, which is how a zip file often unpacks."""
    try:
        inside = [path for path in folder.iterdir() if _is_model(path)]
    except OSError as error:
        raise UserError(f"Cannot open the Vosk model folder {folder}: {error.strerror}.") from error
    if _is_model(folder):
        return folder
    if len(inside) != 1:
        raise UserError(f"{folder} is not a Vosk model: it has no am/final.mdl. {_REMEDY}")
    return inside[0]


def _is_model(folder: Path) -> bool:
    with contextlib.suppress(OSError):
        return (folder / "am" / "final.mdl").is_file() or (folder / "final.mdl").is_file()
    return False


def takes_word_lists(model: Path) -> bool:
    """Only a model whose graph is joined at run time does: the small and "lgraph" ones."""
    graph = model / "graph" if (model / "graph").is_dir() else model
    return (graph / "HCLr.fst").is_file() and not (graph / "HCLG.fst").is_file()


class VoskProcess:
    def __init__(self, model: Path) -> None:
        self._model = model
        try:
            # -P keeps this package's modules from hiding those that Vosk imports.
            self._child = subprocess.Popen(
                [sys.executable, "-P", str(_CHILD.resolve())],
                cwd=model,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
        except OSError as error:
            raise UserError(f"Cannot start Vosk in {model}: {error.strerror}.") from error
        self.close = weakref.finalize(self, _end, self._child)
        try:
            state = self._receive(_LOAD_TIMEOUT_S)
        except VoskStopped as error:
            message = f"Vosk cannot load the model in {model}: it is damaged or incomplete."
            raise UserError(f"{message} {_REMEDY}") from error
        if state != "ready":
            self.close()
            raise UserError(f"The Vosk library does not load ({state}). Use --engine whisper.")

    def known(self, words: Iterable[str]) -> set[str]:
        self._send("known", list(words))
        return set(self._receive(_ANSWER_TIMEOUT_S))

    def begin(self, phrases: Sequence[str]) -> None:
        """Starts an utterance, with the open vocabulary and, if there are phrases, with them."""
        self._send("begin", list(phrases))

    def feed(self, samples: Samples) -> None:
        pcm = (np.clip(np.nan_to_num(samples), -1, 1) * 32767).astype("<i2")
        self._send("audio", base64.b64encode(pcm.tobytes()).decode())

    def finish(self) -> list[Scored]:
        """What each recogniser has heard since the last time, the open one first."""
        self._send("finish")
        return [
            [(reading["text"], reading["confidence"]) for reading in readings]
            for readings in self._receive(_ANSWER_TIMEOUT_S)
        ]

    def _send(self, *request: object) -> None:
        assert self._child.stdin
        with self._watched(_ANSWER_TIMEOUT_S):
            self._child.stdin.write(json.dumps(request).encode() + b"\n")
            self._child.stdin.flush()

    def _receive(self, timeout_s: float) -> Any:
        assert self._child.stdout
        with self._watched(timeout_s):
            return json.loads(self._child.stdout.readline())

    @contextlib.contextmanager
    def _watched(self, timeout_s: float) -> Iterator[None]:
        watchdog = threading.Timer(timeout_s, self._child.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            yield
        except (OSError, ValueError) as error:
            self.close()
            message = f"Vosk keeps stopping with the model in {self._model}, which may be damaged."
            raise VoskStopped(f"{message} {_REMEDY}") from error
        finally:
            watchdog.cancel()


def _end(child: "subprocess.Popen[bytes]") -> None:
    child.kill()
    with contextlib.suppress(OSError), child:
        pass  # leaving closes the pipes and waits
