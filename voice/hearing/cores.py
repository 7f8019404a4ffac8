"""How many threads a model gets."""

import os


def threads(most: int) -> int:
    """More threads than cores only wait for each other."""
    allowed = getattr(os, "sched_getaffinity", None)
    return min(len(allowed(0)) if allowed else os.cpu_count() or 1, most)
