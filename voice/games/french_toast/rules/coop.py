"""Six rounds against the clock, with everyone on one side."""

from voice.games.french_toast.rules.as_alien import AsAlien
from voice.games.french_toast.rules.progress import ROUNDS, Progress
from voice.games.french_toast.rules.roles import Alien
from voice.games.french_toast.rules.script import Script
from voice.protocol.actions import Action, Hush, Listen, Log
from voice.protocol.events import Heard, Unclear
from voice.protocol.setup import Setup

# Guesses made before the clock starts wait for it. More would make the hint a seventh round.
MAX_EARLY = 3
# Speech from off the clock that arrives this near the end is from after the buzzer.
_CLOSING_S = 1.0


class Coop(AsAlien):
    def __init__(self, setup: Setup, progress: Progress, script: Script, alien: Alien) -> None:
        super().__init__(setup, progress, script, alien)
        self.early: list[Heard] = []
        self._closing = False

    def lesson(self) -> list[str]:
        return [*self.basics(), self.script("lesson_coop", seconds=f"{self.seconds:g}")]

    def welcome(self) -> list[Action]:
        return self.wait_for_ready(self.say("ready"))

    def help(self) -> str:
        return self.script("help_ready" if self.phase in ("lesson", "waiting") else "help_guess")

    def expects(self) -> Listen:
        if self.phase == "waiting" and self.attempt:
            waiting = super().expects()
            return Listen((*waiting.intents, "toast_i_said", "toast_scratch"), waiting.free)
        return super().expects()

    def begin(self) -> list[Action]:
        if self.progress.round == ROUNDS and self.progress.round_over:
            return self.out_of_rounds()
        self._closing = False
        return [
            *self.opening(),
            self.closest_line(self.progress.round),
            self.timer(),
            self.likely_replies(),
            *self.enter("opening", self._clock_started),
        ]

    def opening(self) -> list[Action]:
        return self.give_hint()

    def between_rounds(self) -> list[Action]:
        return self.begin()

    def out_of_rounds(self) -> list[Action]:
        return self.lose("lost")

    def time_up(self) -> list[Action]:
        # A very short round can end before the host reports that it began.
        actions = self._clock_started() if self.phase == "opening" else []
        if self.phase == "over":
            return actions
        self.progress.round_over = True
        return [*actions, self.say("time_up"), self.prepare(), *self.grace(self.between_rounds)]

    def guess(self, heard: Heard) -> list[Action]:
        match self.phase:
            case "lesson":
                return [*self._hold(heard), *self.welcome()]
            case "waiting":
                return [*self._hold(heard), *self.begin()]
            case "opening" if heard.on_clock:
                early = self._clock_started()
                return early if self.is_over else [*early, *self.answer(heard)]
            case "opening":
                return self._hold(heard)
            case "playing" if heard.on_clock or not self._closing:
                return self.answer(heard)
        return self._hold(heard) if self.keeps_late_guesses else [self.say("too_late")]

    @property
    def is_over(self) -> bool:
        return self.phase == "over"

    @property
    def keeps_late_guesses(self) -> bool:
        return self.progress.round < ROUNDS

    def unclear(self, event: Unclear) -> list[Action]:
        return super().unclear(event) if event.on_clock or self.phase != "playing" else []

    def correct(self, meant: Heard) -> list[Action]:
        """On the clock anything may be guessed anyway; off it, only a mishearing is mended."""
        attempt = self.attempt
        if self.early:
            self.early.pop()
            return self.guess(meant)
        on_clock = self.phase in ("opening", "playing") and meant.on_clock
        if attempt and on_clock and self.is_ours(attempt.round):
            return self.mend(meant, self.progress.round)
        if attempt and attempt.could_have_been(meant.text):
            if self.phase != "grace":
                return self.mend(meant, attempt.round)
            mended = self.mend(meant, attempt.round)
            onward = [] if self.is_over else self.enter("grace", self.between_rounds)
            return [Hush(), *mended, *onward]
        return self.guess(meant)

    def is_ours(self, number: int) -> bool:
        """Whether those who are guessing now also played round `number`."""
        return True

    def scratch(self) -> list[Action]:
        if self.early:
            self.early.pop()
            return [self.say("forgotten", "aside")]
        if not (self.attempt and self.attempt.recorded):
            return [self.say("nothing_to_scratch", closest=self.progress.closest)]
        self.take_back()
        if self.phase == "grace":
            return [Hush(), self.corrected(), *self.grace(self.between_rounds)]
        return [self.corrected()]

    def _hold(self, heard: Heard) -> list[Action]:
        """The secret waits like any other guess, so that nothing gives it away."""
        if len(self.early) <= MAX_EARLY:
            self.early.append(heard)
        return [Log("held")]

    def _clock_started(self) -> list[Action]:
        actions = self.enter("playing", self._close, max(0.0, self.seconds - _CLOSING_S))
        early, self.early = self.early, []
        for heard in early[:MAX_EARLY]:
            actions += self.answer(heard, delayed=True)
            if self.is_over:
                return actions
        return [*actions, self.say("too_early")] if len(early) > MAX_EARLY else actions

    def _close(self) -> list[Action]:
        self._closing = True
        return []
