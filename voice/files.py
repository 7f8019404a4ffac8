"""Moves a file or folder into place, on Windows too."""

import sys
import time
from pathlib import Path

_PAUSES_S = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4)


def move(source: Path, target: Path) -> None:
    """Windows refuses while a virus scanner or the indexer has either open, which soon passes."""
    for pause_s in _PAUSES_S if sys.platform == "win32" else ():
        try:
            source.replace(target)
        except PermissionError:
            time.sleep(pause_s)
        else:
            return
    source.replace(target)
