"""The host's minds for Toi Aider Moi: an architect, its checker, and a builder."""

from random import Random

from voice.games.game import Game
from voice.games.toi_aider_moi.box import box
from voice.games.toi_aider_moi.minds.architect import plan
from voice.games.toi_aider_moi.minds.builder import BlockBuilder
from voice.games.toi_aider_moi.minds.checker import check
from voice.games.toi_aider_moi.minds.toys import size_up
from voice.games.toi_aider_moi.rules.game import ToiAiderMoi
from voice.games.toi_aider_moi.rules.match import Match
from voice.games.toi_aider_moi.rules.roles import Minds
from voice.protocol.setup import Setup, Snapshot


def new_game(setup: Setup, rng: Random, snapshot: Snapshot | None = None) -> Game:
    """Raises UserError for a set-up that cannot be played, or a snapshot that cannot be read."""
    game = Match if setup.mode == "teams" else ToiAiderMoi
    return game(setup, rng, Minds(plan, check, BlockBuilder, size_up), box(), snapshot)
