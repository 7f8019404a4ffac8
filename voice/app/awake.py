"""Keeps the laptop from sleeping in a game that nobody touches it for."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from wakepy import keep


@contextmanager
def staying_awake(warn: Callable[[str], None]) -> Iterator[None]:
    stack = ExitStack()
    # The screen too if possible: many laptops doze with it, and a monitor's speakers go off.
    for mode in (keep.presenting, keep.running):
        with suppress(Exception):  # each desktop fails in its own way
            stack.enter_context(mode(on_fail="error"))
            break
    else:
        warn("This computer cannot be kept awake. If it sleeps in mid-game, change its settings.")
    try:
        yield
    finally:
        with suppress(Exception):  # the desktop forgets the request when the program ends
            stack.close()
