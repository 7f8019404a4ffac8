"""Hands freed memory back to the system. Only glibc needs telling."""

import ctypes
import gc
import sys

_M_ARENA_MAX = -8  # from malloc.h


def share() -> None:
    """Has new threads use the main heap. A thread's own keeps the most that it ever needed."""
    _call("mallopt", _M_ARENA_MAX, 1)


def trim() -> None:
    gc.collect()
    _call("malloc_trim", 0)


def _call(name: str, *arguments: int) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)
