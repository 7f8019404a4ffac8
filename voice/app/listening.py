"""What French Toast listens for in mid-round, for probes and benchmarks."""

from voice.lobby.commands import IN_GAME
from voice.protocol.actions import Listen

_IN_A_ROUND = (
    "toast_i_said",
    "toast_scratch",
    "toast_records",
    "toast_rules",
    "toast_closest",
    "toast_hints",
    "toast_round",
    "toast_guessed",
    "toast_more_hints",
    "toast_despair",
    "give_up",
    "toast_spell",
    "toast_sentence",
    "toast_explain",
)


def guessing() -> Listen:
    return Listen((*_IN_A_ROUND, *IN_GAME, "lobby_end_game"), "guess")
