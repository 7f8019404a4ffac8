"""What the benchmarks listen for comes from a real game."""

from functools import cache

from voice.app.rehearsal import in_play
from voice.protocol.listen import Listen
from voice.protocol.setup import Setup


@cache
def guessing() -> Listen:
    """French Toast in its first round, with no secret favoured."""
    return in_play(Setup("french-toast", "coop", "alien"))
