"""Fetches a model and makes it ready. Its folder appears in one step, or not at all."""

import shutil
import subprocess
import sys
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn

from voice.assets.download import download
from voice.assets.manifest import Model, megabytes
from voice.assets.receipt import write_receipt
from voice.assets.retrying import DownloadError
from voice.errors import UserError
from voice.files import move

_ROOM = {"keep": 1.0, "convert-whisper": 1.3, "unzip": 3.0}  # disk needed, in download sizes
_REPORTS = 5  # lines of progress where there is no terminal to draw a bar on


def install(name: str, model: Model, folder: Path, workshop: Path) -> None:
    """`workshop` keeps partial downloads between runs. The caller holds the model's lock."""
    downloads, ready = workshop / "downloads", workshop / "ready"
    downloads.mkdir(parents=True, exist_ok=True)
    shutil.rmtree(ready, ignore_errors=True)
    _check_room(name, model, downloads)
    print(f"Downloading {name} ({megabytes(model.size_bytes)}).", file=sys.stderr)
    try:
        _download_all(model, downloads)
    except DownloadError as error:
        raise UserError(
            f"Cannot download the model {name}: {error}. {error.remedy}; "
            "the download carries on where it stopped."
        ) from error
    if model.prepare == "convert-whisper":
        _convert(name, downloads, ready)
    elif model.prepare == "unzip":
        ready = _unzip(downloads / model.files[0].name, ready)
    else:
        move(downloads, ready)
    write_receipt(ready, model.checksums)
    if folder.exists():
        shutil.rmtree(folder)
    move(ready, folder)
    shutil.rmtree(workshop, ignore_errors=True)


def _check_room(name: str, model: Model, downloads: Path) -> None:
    fetched = sum(path.stat().st_size for path in downloads.iterdir())
    needed = round(model.size_bytes * _ROOM[model.prepare]) - fetched
    if shutil.disk_usage(downloads).free < needed:
        raise UserError(
            f"The model {name} needs {megabytes(needed)} of free disk space. Make room, or set "
            "TOASTMASTER_MODELS to a folder on another disk."
        )


def _download_all(model: Model, downloads: Path) -> None:
    with _progress(model.size_bytes) as show:
        before = 0
        for file in model.files:
            download(model, file, downloads / file.name, lambda done: show(before + done))  # noqa: B023
            before += file.size_bytes


@contextmanager
def _progress(total_bytes: int) -> Iterator[Callable[[int], None]]:
    console = Console(stderr=True)
    if console.is_terminal:
        columns = BarColumn(), DownloadColumn(), TimeRemainingColumn()
        with Progress(*columns, console=console, redirect_stdout=False, transient=True) as bar:
            task = bar.add_task("", total=total_bytes)
            yield lambda done: bar.update(task, completed=done)
        return
    reported = 0

    def report(done: int) -> None:
        nonlocal reported
        if done * _REPORTS // total_bytes > reported:
            reported = done * _REPORTS // total_bytes
            print(f"  {done * 100 // total_bytes}% of {megabytes(total_bytes)}", file=sys.stderr)

    yield report


def _convert(name: str, source: Path, target: Path) -> None:
    print(f"Preparing {name}. This takes a moment, once.", file=sys.stderr)
    # In a child, so that the memory it takes goes back to the system before a game starts.
    # -P keeps a folder called voice in the working directory from being imported.
    command = [sys.executable, "-P", "-m", "voice.assets.whisper_convert", str(source), str(target)]
    result = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
    )
    if result.returncode:
        cause = result.stderr.strip().rpartition("\n")[2] or "it was stopped, perhaps for memory"
        raise UserError(f"Cannot prepare the model {name}: {cause}. The download is kept.")


def _unzip(archive: Path, target: Path) -> Path:
    """Returns the folder that holds the model, which the archive may wrap in one more."""
    with zipfile.ZipFile(archive) as contents:
        contents.extractall(target)
    first, *others = target.iterdir()
    return first if first.is_dir() and not others else target
