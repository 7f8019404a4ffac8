"""Lets the sound card's callback, which needs the GIL, have it in time."""

import ctypes
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

_SLICE_MS = 1  # at Python's usual 5 ms, one busy thread is enough to cause dropouts


@contextmanager
def short_time_slices() -> Iterator[None]:
    with ExitStack() as stack:
        stack.callback(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(_SLICE_MS / 1000)
        if sys.platform == "win32":
            # Its timer ticks every 15.6 ms unless asked, and no wait for the GIL is shorter.
            timers = ctypes.WinDLL("winmm")
            if timers.timeBeginPeriod(_SLICE_MS) == 0:
                stack.callback(timers.timeEndPeriod, _SLICE_MS)
        yield
