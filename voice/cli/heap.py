"""Hands freed memory back to the system."""

import ctypes
import sys


def trim() -> None:
    """glibc keeps what each thread once needed, which adds up over an evening."""
    if sys.platform == "linux" and (malloc_trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        malloc_trim(0)
