"""French Toast, as the lobby, the command line and the demo see it."""

import os
from collections import Counter
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from voice.games.french_toast.box import box
from voice.games.french_toast.demo import Earthlings
from voice.games.french_toast.rules.cards import DECK_NAMES, THEMES
from voice.games.french_toast.rules.intents import AskRecords
from voice.games.french_toast.rules.progress import Progress
from voice.games.french_toast.rules.record import LADDER, Family, read_family, tell_bests
from voice.games.french_toast.rules.script import Script
from voice.games.french_toast.rules.timing import ROUND_S
from voice.games.game import Game
from voice.games.spec import THEME, Bests, Maker, Option, Players, Spec, Way
from voice.protocol.actions import End
from voice.protocol.setup import Echo, Record, Setup, Snapshot
from voice.protocol.stored import Stored

if TYPE_CHECKING:
    from voice.games.french_toast.minds.load import Minds


class _Maker(Maker):
    @cached_property
    def minds(self) -> "Minds":
        from voice.games.french_toast.minds.load import Minds

        return Minds()

    @cached_property
    def _decks(self) -> dict[tuple[str, bool], tuple[str, ...]]:
        return {}

    @cached_property
    def _said(self) -> Counter[str]:
        return Counter()

    def new_game(self, setup: Setup, rng: Random, snapshot: Snapshot | None) -> Game:
        from voice.games.french_toast.rules.deal import new_game

        return new_game(
            setup,
            rng,
            box=box(),
            words=self._words(setup) if snapshot is None else (),  # a saved game has its secret
            alien_for=self.minds.alien,
            earthling=self.minds.earthling(rng.getrandbits(32)),
            snapshot=snapshot,
            said=self._said,
        )

    def check(self, setup: Setup) -> None:
        self._words(setup)

    def warm(self) -> None:
        self.minds.knows("toast")

    def _words(self, setup: Setup) -> tuple[str, ...]:
        from voice.games.french_toast.deck import load_deck

        key = setup.deck, setup.profanity
        if key not in self._decks:
            self._decks[key] = load_deck(
                setup.deck,
                lambda word: self.minds.knows(word),
                setup.profanity,
                self.warn,
                lambda theme: self.minds.themes.deck(theme),
            )
        return self._decks[key]


def _settle(setup: Setup) -> Setup:
    """A theme is marked and a file's path made whole, so that neither is taken for a level."""
    from voice.games.french_toast.deck import is_theme

    if is_theme(setup.deck):
        return replace(setup, deck=THEME + setup.deck.removeprefix(THEME))
    is_file = setup.deck not in DECK_NAMES and os.path.isfile(setup.deck)  # noqa: PTH113 (never raises)
    return replace(setup, deck=str(Path(setup.deck).absolute())) if is_file else setup


def _left_at(setup: Setup, snapshot: Snapshot) -> End:
    # The players have heard hints about the secret, so it is spent.
    secret = snapshot.get("secret")
    return End("quit", used=(secret,) if secret and isinstance(secret, str) else ())


def _bests(record: Record | None) -> list[str]:
    return tell_bests(read_family(record), Script(box(), Random(0), "", Counter(), plain=True))


def _demo(maker: _Maker, rng: Random) -> tuple[Setup, Players]:
    return Setup(SPEC.game, "coop", "alien"), Earthlings(maker.minds.earthling(rng.getrandbits(32)))


_SAY_HEARD = "When the Alien adds what it heard to a rejection."
_PROFANITY = "Let the host repeat rude words."

SPEC: Spec = Spec(
    "french-toast",
    "Shout guesses; the Alien repeats whichever is closer to its secret word.",
    _Maker,
    lobby_lines="french_toast_lobby",
    ways=(
        Way("together", "coop", "alien"),
        Way("turns", "turns", "alien", offered_from=2),
        Way("teams", "teams", "alien", fewest=2, offered_from=4),
        Way("together", "coop", "earthling", levelled=False),
    ),
    levels={"easy": "basic", "hard": "advanced", "expert": "advanced", "young": "young"}
    | {theme: theme for theme in THEMES},
    themed=True,
    ladder=LADDER,
    suited_level=lambda record: read_family(record).level,
    round_s={"basic": ROUND_S},
    level_field="deck",
    questions=("mode",),
    talks_afterwards=True,
    snapshot_version=3,
    stored=Stored(
        Family,
        Progress,
        {"wins": "sum", "streak": "sum", "best_streak": "most", "fewest_guesses": "least"},
    ),
    practice_as="turns",
    left_at=_left_at,
    bests=Bests(AskRecords, _bests, lambda record: read_family(record).wins),
    options=(
        Option(
            "deck", str, "basic", "basic, advanced, young, a theme, or a file of your own words."
        ),
        Option("secret", str | None, None, "The secret noun.", "WORD"),
        Option("round_seconds", float | None, None, "0.1 to 86400; 30 by the rules.", "N"),
        Option("strict", bool, False, "No emphasis from the Alien.", in_lobby=True),
        Option("say_heard", Echo, "unsure", _SAY_HEARD, field="echo", in_lobby=True),
        Option("allow_profanity", bool, False, _PROFANITY, field="profanity", in_lobby=True),
    ),
    settle=_settle,
    demo=_demo,
)
