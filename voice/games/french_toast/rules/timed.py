"""Six rounds against the clock, in which anyone on the side that is up may guess."""

from collections.abc import Sequence
from dataclasses import replace

from voice.games.french_toast.rules.banter import basics
from voice.games.french_toast.rules.host_alien import HostAlien
from voice.games.french_toast.rules.progress import ROUNDS
from voice.games.french_toast.rules.roles import Alien
from voice.games.french_toast.rules.state import BEFORE, State
from voice.games.french_toast.rules.timing import CLOSING_S
from voice.protocol.actions import Action, Hush, Log
from voice.protocol.common import Guess
from voice.protocol.events import Regrouped
from voice.protocol.moves import Move
from voice.words.lines import listing

# Guesses made before the clock starts wait for it. More would make the hint a seventh round.
MAX_EARLY = 3


class TimedRounds(HostAlien):
    """Everyone together. teams.py has two sides."""

    def __init__(self, state: State, mind: Alien) -> None:
        super().__init__(state, mind)
        self._early: list[Guess] = []
        self._closing = False

    def _moves(self) -> Sequence[Move]:
        state = self._state
        is_last = self.progress.round + state.sides > ROUNDS
        price = "clue_costs_best" if is_last else "clue_costs_time"
        return (*super()._moves(), *self._clues.moves(state.during("opening playing"), price))

    def _lesson(self) -> list[str]:
        mode, seconds = self._state.setup.mode, self._state.whole_seconds
        return [*basics(self._script), self._script(f"lesson_{mode}", seconds=f"{seconds:g}")]

    def _welcome(self) -> list[Action]:
        return self._between_rounds()

    def _advice(self) -> str:
        return self._script("help_ready" if self._state.during(BEFORE) else "help_guess")

    def _between_rounds(self) -> list[Action]:
        if self.progress.round:
            return self._begin()
        return self._wait_for_ready(self._state.say("ready"))

    def _begin(self) -> list[Action]:
        if self.progress.round_over and self.progress.round == ROUNDS:
            return self._after_last_round()
        self._closing = False
        return [
            *self._open_round(),
            self._closest_line(self.progress.round),
            *self._call_helped(),
            self._state.timer(),
            self._likely_replies(),
            *self._state.enter("opening", self._clock_started),
        ]

    def _open_round(self) -> list[Action]:
        return self._give_hint()

    def _after_last_round(self) -> list[Action]:
        return self._lose("lost")

    def _plays_now(self, number: int) -> bool:
        """Whether those who are guessing now have a say in round `number`."""
        return number <= ROUNDS

    def _time_up(self) -> list[Action]:
        state = self._state
        # A very short round can end before the host reports that it began.
        actions = self._clock_started() if state.phase == "opening" else []
        if state.during("over"):
            return actions
        self.progress.round_over = True
        return [
            *actions,
            state.say("time_up"),
            *state.teach(f"teach_{state.setup.mode}"),
            self._prepare(),
            *state.grace(self._between_rounds),
        ]

    def _guess(self, guess: Guess) -> list[Action]:
        state = self._state
        match state.phase:
            case "lesson":
                return [*self._hold(guess), *self._welcome()]
            case "waiting":
                return [*self._hold(guess), *self._begin()]
            case "opening" if guess.when.on_clock:
                early = self._clock_started()
                return early if state.during("over") else [*early, *self._answer(guess)]
            case "opening":
                return self._hold(guess)
            case "playing" if guess.when.on_clock or not self._closing:
                return self._answer(guess)
        kept = self._plays_now(self.progress.round + 1)
        return self._hold(guess) if kept else [state.say("too_late")]

    def _guess_again(self, meant: Guess) -> list[Action]:
        attempt = self._attempt
        if attempt and attempt.round == self.progress.round and meant.when.on_clock:
            self._take_back()
        return self._guess(meant)

    def _correct(self, meant: Guess) -> list[Action]:
        """On the clock anything may be guessed anyway; off it, only a mishearing is mended."""
        state = self._state
        attempt = self._attempt
        if self._early:
            self._early.pop()
            return self._guess(meant)
        on_clock = state.phase in ("opening", "playing") and meant.when.on_clock
        if attempt and on_clock and self._plays_now(attempt.round):
            return self._mend(meant, self.progress.round)
        if attempt and attempt.could_have_been(meant.text):
            hush, mended = state.cut_grace(), self._mend(meant, attempt.round)
            onward = state.enter("grace", self._between_rounds) if state.during("grace") else []
            return [*hush, *mended, *onward]
        return self._guess(meant)

    def _scratch(self) -> list[Action]:
        state = self._state
        if self._early:
            self._early.pop()
            return [state.say("forgotten", "aside")]
        if not (self._attempt and self._attempt.recorded):
            return [state.say("nothing_to_scratch", closest=self.progress.closest)]
        self._take_back()
        if state.phase == "grace":
            return [Hush(), self._corrected(), *state.grace(self._between_rounds)]
        return [self._corrected()]

    def _regroup(self, change: Regrouped) -> list[Action]:
        setup = self._state.setup
        if (change.players, change.teams) != (setup.players, setup.teams):
            return []
        self._state.setup = replace(setup, helped=change.helped)
        return [self._likely_replies()]

    def _call_helped(self) -> list[Action]:
        names = self._script.safe(listing(self._state.helped))
        return [self._state.say("helped_first", names=names)] if names else []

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
            actions += self._answer(guess, delayed=True)
            if state.during("over"):
                return actions
        return [*actions, state.say("too_early")] if len(early) > MAX_EARLY else actions

    def _close(self) -> list[Action]:
        self._closing = True
        return []
