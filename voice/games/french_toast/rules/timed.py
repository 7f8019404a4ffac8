"""Six rounds against the clock, in which anyone on the side that is up may guess."""

from collections.abc import Sequence
from dataclasses import replace

from voice.games.french_toast.rules.host_alien import HostAlien
from voice.games.french_toast.rules.progress import ROUNDS
from voice.games.french_toast.rules.sides import Sides
from voice.games.french_toast.rules.state import (
    BEFORE,
    IN_ROUND,
    State,
)
from voice.games.french_toast.rules.teams import FinalGuess
from voice.games.french_toast.rules.timing import CLOSING_S
from voice.protocol.actions import Action, Hush, Log
from voice.protocol.common import Guess
from voice.protocol.events import Regrouped
from voice.protocol.moves import Move
from voice.words.lines import listing

# Guesses made before the clock starts wait for it. More would make the hint a seventh round.
MAX_EARLY = 3


class TimedRounds:
    def __init__(
        self, state: State, alien: HostAlien, sides: Sides, final: FinalGuess | None = None
    ) -> None:
        """With no `final` guess, all lose after the last round."""
        self._state, self._progress, self._script = state, state.progress, state.script
        self._alien, self._sides, self._final = alien, sides, final
        self._early: list[Guess] = []
        self._closing = False

    def moves(self) -> Sequence[Move]:
        correctable = f"waiting {IN_ROUND}" if self._alien.attempt else IN_ROUND
        final = self._final.moves() if self._final else ()
        state = self._state
        price = (
            "clue_costs_best" if self._progress.round + state.sides > ROUNDS else "clue_costs_time"
        )
        clues = self._alien.clues.moves(
            state.during("opening playing") and not state.setup.strict, price
        )
        return (*self._alien.moves(self, correctable), *self._sides.moves(), *final, *clues)

    def lesson(self) -> list[str]:
        return [
            *self._alien.basics(),
            self._script(self._sides.lesson, seconds=f"{self._state.whole_seconds:g}"),
        ]

    def welcome(self) -> list[Action]:
        return [*self._sides.line_up(), *self._between_rounds()]

    def guesser(self) -> str | None:
        return self._sides.guesser()

    def help(self) -> str:
        if self._final and self._state.phase == "finale":
            return self._final.help()
        team = self.guesser()
        up = [self._script("team_up", team=team)] if team else []
        return " ".join(
            [*up, self._script("help_ready" if self._state.during(BEFORE) else "help_guess")]
        )

    def begin(self) -> list[Action]:
        fresh = self._progress.round_over
        if fresh and self._progress.round == ROUNDS:
            return self._final.begin() if self._final else self._alien.lose("lost")
        self._closing = False
        return [
            *self._sides.open_round(self._alien.give_hint(), fresh=fresh),
            self._alien.closest_line(self._progress.round),
            *self._call_helped(),
            self._state.timer(),
            self._alien.likely_replies(),
            *self._state.enter("opening", self._clock_started),
        ]

    def time_up(self) -> list[Action]:
        state = self._state
        # A very short round can end before the host reports that it began.
        actions = self._clock_started() if state.phase == "opening" else []
        if state.during("over"):
            return actions
        self._progress.round_over = True
        return [
            *actions,
            state.say("time_up"),
            *state.teach(f"teach_{state.setup.mode}"),
            self._alien.prepare(),
            *state.grace(self._between_rounds),
        ]

    def guess(self, guess: Guess) -> list[Action]:
        state = self._state
        match state.phase:
            case "lesson":
                return [*self._hold(guess), *self.welcome()]
            case "waiting":
                return [*self._hold(guess), *self.begin()]
            case "opening" if guess.when.on_clock:
                early = self._clock_started()
                return early if state.during("over") else [*early, *self._alien.answer(guess)]
            case "opening":
                return self._hold(guess)
            case "playing" if guess.when.on_clock or not self._closing:
                return self._alien.answer(guess)
        kept = self._sides.plays_now(self._progress.round + 1)
        return self._hold(guess) if kept else [state.say("too_late")]

    def again(self, meant: Guess) -> list[Action]:
        attempt = self._alien.attempt
        if attempt and attempt.round == self._progress.round and meant.when.on_clock:
            self._alien.take_back()
        return self.guess(meant)

    def correct(self, meant: Guess) -> list[Action]:
        """On the clock anything may be guessed anyway; off it, only a mishearing is mended."""
        state = self._state
        attempt = self._alien.attempt
        if self._early:
            self._early.pop()
            return self.guess(meant)
        on_clock = state.phase in ("opening", "playing") and meant.when.on_clock
        if attempt and on_clock and self._sides.plays_now(attempt.round):
            return self._alien.mend(meant, self._progress.round)
        if attempt and attempt.could_have_been(meant.text):
            if state.phase != "grace":
                return self._alien.mend(meant, attempt.round)
            mended = self._alien.mend(meant, attempt.round)
            onward = [] if state.during("over") else state.enter("grace", self._between_rounds)
            return [Hush(), *mended, *onward]
        return self.guess(meant)

    def scratch(self) -> list[Action]:
        state = self._state
        if self._early:
            self._early.pop()
            return [state.say("forgotten", "aside")]
        if not (self._alien.attempt and self._alien.attempt.recorded):
            return [state.say("nothing_to_scratch", closest=self._progress.closest)]
        self._alien.take_back()
        if state.phase == "grace":
            return [Hush(), self._alien.corrected(), *state.grace(self._between_rounds)]
        return [self._alien.corrected()]

    def regroup(self, change: Regrouped) -> list[Action]:
        setup = self._state.setup
        if (change.players, change.teams) != (setup.players, setup.teams):
            return []
        self._state.setup = replace(setup, helped=change.helped)
        return [self._alien.likely_replies()]

    def _call_helped(self) -> list[Action]:
        names = self._script.safe(listing(self._state.helped))
        return [self._state.say("helped_first", names=names)] if names else []

    def _between_rounds(self) -> list[Action]:
        prompt = self._sides.ready_prompt()
        return self._alien.wait_for_ready(prompt, self) if prompt else self.begin()

    def _hold(self, guess: Guess) -> list[Action]:
        """The secret waits like any other guess, so that nothing gives it away."""
        if len(self._early) <= MAX_EARLY:
            self._early.append(guess)
        return [Log("held")]

    def _clock_started(self) -> list[Action]:
        state = self._state
        actions = state.enter("playing", self._close, max(0.0, state.seconds - CLOSING_S))
        early, self._early = self._early, []
        for guess in early[:MAX_EARLY]:
            actions += self._alien.answer(guess, delayed=True)
            if state.during("over"):
                return actions
        return [*actions, state.say("too_early")] if len(early) > MAX_EARLY else actions

    def _close(self) -> list[Action]:
        self._closing = True
        return []
