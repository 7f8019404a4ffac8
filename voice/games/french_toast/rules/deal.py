"""Deals a game of French Toast, new or saved. Each way to play is a class.

FrenchToast
    PersonAlien          the host is the Earthling
    HostAlien
        Turns            turns
        TimedRounds      coop
            TeamRounds   teams
"""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from random import Random

from pydantic import ValidationError

from voice.errors import UserError
from voice.games.french_toast.rules.cards import SELECTIONS, THEMES, Box
from voice.games.french_toast.rules.host_alien import HostAlien
from voice.games.french_toast.rules.person_alien import PersonAlien
from voice.games.french_toast.rules.progress import FRENCH_TOAST, MAX_SEATS, Progress
from voice.games.french_toast.rules.roles import Alien, Earthling
from voice.games.french_toast.rules.script import Script
from voice.games.french_toast.rules.state import State
from voice.games.french_toast.rules.teams import TeamRounds
from voice.games.french_toast.rules.timed import TimedRounds
from voice.games.french_toast.rules.turns import Turns
from voice.games.french_toast.rules.winning import can_be_won
from voice.games.game import Game
from voice.protocol.setup import Setup, Snapshot
from voice.words.guesses import is_rude
from voice.words.sameness import is_secret
from voice.words.spelling import normalise

_MODES: dict[str, type[HostAlien]] = {"coop": TimedRounds, "turns": Turns, "teams": TeamRounds}
_PEERS = 16


def new_game(
    setup: Setup,
    rng: Random,
    *,
    box: Box,
    words: Sequence[str],
    alien_for: Callable[[str], Alien],
    earthling: Earthling,
    snapshot: Snapshot | None = None,
    said: Counter[str] | None = None,
) -> Game:
    """`words` is the deck. A `snapshot` resumes at the start of the round or turn it was in.

    `said` counts the lines of the evening's games, so that they take turns.
    """
    _check(setup)
    spare = _spare(setup, words, box.basic) if snapshot is None and setup.host == "alien" else ()
    if snapshot is None:
        secret = "" if setup.host == "earthling" else _pick_secret(setup, rng, spare or words)
        progress = Progress(
            mode=setup.mode, host=setup.host, secret=secret, seed=rng.getrandbits(32)
        )
    else:
        progress = _restore(setup, snapshot)
    script = Script(
        box, rng, progress.secret, Counter() if said is None else said, plain=setup.teach
    )
    state = State(setup, box, progress, script)
    state.off_theme = bool(spare) and setup.deck in THEMES
    if state.theme:
        state.peers = [it for it in words[:: len(words) // _PEERS + 1] if it != progress.secret]
    if setup.host == "earthling":
        return PersonAlien(state, earthling)
    return _MODES[setup.mode](state, alien_for(progress.secret))


def _check(setup: Setup) -> None:
    if setup.mode not in _MODES:
        raise UserError(f"French Toast has no mode {setup.mode!r}. Choose coop, turns or teams.")
    if setup.host not in ("alien", "earthling"):
        raise UserError(f"French Toast has no host {setup.host!r}. Choose alien or earthling.")
    if setup.host == "earthling" and setup.mode != "coop":
        raise UserError(
            f"The laptop can be the Earthling only in coop mode, not in {setup.mode}: "
            "it is the only one guessing."
        )
    seconds = setup.round_seconds
    if seconds is not None and not (math.isfinite(seconds) and seconds > 0):
        raise UserError(f"A round must last more than 0 seconds, not {seconds:g}.")
    if setup.mode == "turns" and len(setup.players) > MAX_SEATS:
        raise UserError(f"At most {MAX_SEATS} players can take turns, not {len(setup.players)}.")
    if setup.mode == "teams" and len(setup.teams) not in (0, 2):
        raise UserError(f"French Toast takes two teams, not {len(setup.teams)}.")
    if setup.mode == "teams" and not setup.teams and len(setup.players) == 1:
        raise UserError("Teams need at least two players. Add a player, or play coop.")


def _spare(setup: Setup, words: Sequence[str], basic: Sequence[str]) -> list[str]:
    """A small deck that is spent goes on with the other basic cards, rather than repeat itself."""
    used = set(setup.used)
    spent = setup.deck in SELECTIONS and setup.secret is None and used.issuperset(words)
    return [word for word in basic if word not in used] if spent else []


def _pick_secret(setup: Setup, rng: Random, words: Sequence[str]) -> str:
    if setup.secret is not None:
        secret = " ".join(setup.secret.split())
        if fault := _fault(secret, setup):
            raise UserError(f"That cannot be the secret word: {fault}.")
        return secret
    last_used = {normalise(word): age for age, word in enumerate(setup.used)}
    pile = list(words)
    rng.shuffle(pile)
    # Unused words first; once the deck is spent, the one that was used longest ago.
    pile.sort(key=lambda word: last_used.get(normalise(word), -1))
    for word in pile:
        if not _fault(word, setup):
            return word
    raise UserError(f"The deck {setup.deck!r} has no word that can be the secret.")


def _fault(secret: str, setup: Setup) -> str | None:
    if not any(letter.isalpha() for letter in secret):
        return "it has no letters"
    if is_secret(secret, FRENCH_TOAST):
        return "French toast is the closest guess that every game starts from"
    if not setup.profanity and is_rude(secret):
        return "it is a rude word, and profanity is off"
    if not can_be_won(secret):
        return "no guess can win it, as the host would take it for talk or for several guesses"
    return None


def _restore(setup: Setup, snapshot: Snapshot) -> Progress:
    try:
        progress = Progress.model_validate(snapshot)
    except ValidationError as error:
        raise UserError(
            "The saved game of French Toast is damaged, or is from a newer Toastmaster."
        ) from error
    if (progress.mode, progress.host) != (setup.mode, setup.host):
        raise UserError("The saved game of French Toast was played in another mode.")
    return progress
