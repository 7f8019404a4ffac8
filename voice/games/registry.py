"""The one list of games. The lobby offers them in this order."""

from voice.games.french_toast.spec import SPEC as FRENCH_TOAST
from voice.games.spec import Spec
from voice.games.toi_aider_moi.spec import SPEC as TOI_AIDER_MOI

GAMES: dict[str, Spec] = {}


def register(spec: Spec) -> None:
    """A game from elsewhere calls this before voice.cli.main is imported."""
    if GAMES.setdefault(spec.game, spec) is not spec:
        raise ValueError(f"There is already a game called {spec.game}.")


register(FRENCH_TOAST)
register(TOI_AIDER_MOI)
