"""How many threads a model gets."""

import os


def threads(most: int) -> int:
    """One for every two cores: a pair may be one real core, and the sound needs its share."""
    allowed = getattr(os, "sched_getaffinity", None)
    cores = len(allowed(0)) if allowed else os.cpu_count() or 1
    return max(1, min(cores // 2, most))
