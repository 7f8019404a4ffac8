"""What the Alien remembers of a family: its streaks, its bests, and the words that suit it."""

from collections.abc import Mapping, Sequence
from typing import Literal

from pydantic import NonNegativeInt, ValidationError

from voice.data import Schema
from voice.games.french_toast.rules.script import Script
from voice.games.french_toast.rules.state import State
from voice.protocol.actions import Action, Keep
from voice.protocol.setup import Record

LADDER = ("young", "basic", "advanced")
_QUICK_ROUNDS = 3
_QUICK_WINS_TO_CLIMB, _LOSSES_TO_DROP = 3, 2
_SHORTEST_STREAK = 3  # that is worth a mention


class Family(Schema):
    version: Literal[1] = 1
    streak: NonNegativeInt = 0  # games won together in a row
    best_streak: NonNegativeInt = 0
    fewest_guesses: NonNegativeInt = 0  # 0 until the first win
    wins: Mapping[str, NonNegativeInt] = {}  # secrets found, by player
    level: Literal["young", "basic", "advanced"] = "basic"
    form: int = 0  # at that level: quick wins in a row, or below 0, losses


def read_family(record: Record | None) -> Family:
    try:
        return Family.model_validate(record or {})
    except ValidationError:
        return Family()


def tell_bests(family: Family, script: Script, players: Sequence[str] = ()) -> list[str]:
    parts = []
    if family.fewest_guesses:
        parts.append(script("records_guesses", guesses=_guesses(family.fewest_guesses)))
    if family.best_streak > 1:
        parts.append(script("records_streak", count=family.best_streak))
    finders = (name for name in players or family.wins if family.wins.get(name))
    for name in sorted(finders, key=lambda it: -family.wins[it]):
        key = "records_player" if family.wins[name] > 1 else "records_player_once"
        parts.append(script(key, name=script.safe(name), count=family.wins[name]))
    return parts


class Keeper:
    """Keeps the record, and mentions at most one best a game."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._family = read_family(state.setup.record)

    def overrule(self) -> list[Action]:
        """Takes back how the game ended, and counts it as a plain win."""
        self._family = read_family(self._state.setup.record)
        return self.won(aided=True)

    def won(self, *, aided: bool = False) -> list[Action]:
        state, before = self._state, self._family
        aided |= bool(state.progress.clues)
        guesses = len(state.progress.guessed) + 1
        streak = before.streak + (state.sides == 1)
        news = []
        # A clue is no way to a best.
        fewest = before.fewest_guesses
        if not aided and (not fewest or guesses < fewest):
            news += [state.say("best_guesses", guesses=_guesses(guesses))] if fewest else []
            fewest = guesses
        if streak > before.streak and streak >= _SHORTEST_STREAK:
            key = "best_streak" if streak > before.best_streak else "streak"
            news.append(state.say(key, count=streak))
        quick = state.progress.round <= _QUICK_ROUNDS and not aided
        kept = self._keep(
            streak=streak,
            best_streak=max(streak, before.best_streak),
            fewest_guesses=fewest,
            **self._level(max(before.form, 0) + 1 if quick else 0),
        )
        return [kept, *news[:1]]

    def lost(self) -> list[Action]:
        before = self._family
        streak = before.streak if self._state.sides > 1 else 0
        kept = self._keep(streak=streak, **self._level(min(before.form, 0) - 1))
        ended = before.streak - streak >= _SHORTEST_STREAK
        return [kept, *([self._state.say("streak_over", count=before.streak)] if ended else [])]

    def credit(self, name: str) -> list[Action]:
        """A game has one finder, so this replaces any other."""
        wins = read_family(self._state.setup.record).wins
        count = wins.get(name, 0) + 1
        cheer = self._state.say("winner" if count > 1 else "winner_first", name=name, count=count)
        nobody = dict.fromkeys(self._family.wins, 0)
        return [self._keep(wins={**nobody, **wins, name: count}), cheer]

    def tell(self) -> str:
        script = self._state.script
        bests = tell_bests(self._family, script, self._state.setup.players)
        return " ".join(bests) or script("records_none")

    def _level(self, form: int) -> dict[str, object]:
        """Only a game at the family's own level says anything about it."""
        level = self._family.level
        if self._state.setup.deck != level or self._state.setup.secret:
            return {}
        step = (form >= _QUICK_WINS_TO_CLIMB) - (form <= -_LOSSES_TO_DROP)
        place = min(max(LADDER.index(level) + step, 0), len(LADDER) - 1)
        return {"level": LADDER[place], "form": 0 if step else form}

    def _keep(self, **changes: object) -> Keep:
        self._family = self._family.model_copy(update=changes)
        return Keep(self._family.model_dump(mode="json"))


def _guesses(count: int) -> str:
    return "1 try" if count == 1 else f"{count} tries"
