"""Two teams, one secret and an Alien each: alternating rounds, then the final guess."""

from voice.games.french_toast.rules.base import slot_guess
from voice.games.french_toast.rules.coop import Coop
from voice.games.french_toast.rules.progress import CLOSER, ROUNDS, Progress
from voice.games.french_toast.rules.roles import Alien
from voice.games.french_toast.rules.script import Script
from voice.games.french_toast.rules.winning import wins
from voice.protocol.actions import Action, Cue, Hush, Listen, Say
from voice.protocol.events import Heard, Unclear
from voice.protocol.setup import Setup, Team
from voice.words.lines import listing, wordings
from voice.words.sameness import is_secret

STEAL = ROUNDS + 1  # the final guess falls to the team that would play a seventh round
STEAL_WAIT_S = 20.0  # before a reminder, and as long again after it


class Teams(Coop):
    def __init__(self, setup: Setup, progress: Progress, script: Script, alien: Alien) -> None:
        super().__init__(setup, progress, script, alien)
        names = wordings("french_toast")["team_names"]
        self._teams = setup.teams or tuple(
            Team(name, setup.players[side::2]) for side, name in enumerate(names)
        )
        self._offered: Heard | None = None  # a final guess that awaits its "yes"
        self._stolen = False

    def voice_in(self, number: int) -> int:
        return (self.progress.seed + max(1, number) - 1) % 2

    @property
    def voice(self) -> int:
        return self.voice_in(self._active)

    @property
    def keeps_late_guesses(self) -> bool:
        # The next round is the other team's.
        return False

    def is_ours(self, number: int) -> bool:
        return number == self.progress.round

    def needs_asking(self, give_up: Heard) -> bool:
        return True

    def winners(self, number: int) -> tuple[str, ...]:
        return (self._teams[self.voice_in(number)].name,)

    def cheer(self, number: int) -> Say:
        return self.say("stolen" if number == STEAL else "team_won", team=self._name(number))

    def status(self) -> list[tuple[str, str]]:
        return [*super().status(), ("Guessing", self._name(self._active))]

    def lesson(self) -> list[str]:
        return [*self.basics(), self.script("lesson_teams", seconds=f"{self.seconds:g}")]

    def help(self) -> str:
        if self.phase == "finale":
            key = "steal_confirm" if self._offered else "help_steal"
            return self.script(key, team=self._name(STEAL))
        return f"{self.script('team_up', team=self._name(self._active))} {super().help()}"

    def expects(self) -> Listen:
        if self.phase != "finale":
            listen = super().expects()
            return Listen((*listen.intents, "toast_whose_turn"), listen.free)
        return Listen(
            ("toast_final", "toast_i_said", "toast_scratch", "toast_pass", "yes", "no"), "guess"
        )

    def welcome(self) -> list[Action]:
        line_ups = [
            self.say("team_is", team=self._name(number), players=self.script.safe(listing(players)))
            for number in (1, 2)
            if (players := self._teams[self.voice_in(number)].players) and not self.setup.teams
        ]
        return [*line_ups, *self.between_rounds()]

    def between_rounds(self) -> list[Action]:
        if self.progress.round == ROUNDS:
            return self.begin()
        number = self.progress.round + 1
        prompt = self.script("team_ready", team=self._name(number))
        return self.wait_for_ready(Say(prompt, voice=self.voice_in(number)))

    def opening(self) -> list[Action]:
        fresh = self.progress.round_over
        hint = self.give_hint()
        number = self.progress.round
        call = self.script("team_hello" if number <= 2 else "team_up", team=self._name(number))
        return [Say(call, voice=self.voice_in(number)), *hint, *(self._rethink() if fresh else [])]

    def out_of_rounds(self) -> list[Action]:
        if self._stolen:
            return self.lose("both_lost")
        self._offered = None
        waiting = self._await_steal()
        return [self.say("steal", team=self._name(STEAL), closest=self.progress.closest), *waiting]

    def unclear(self, event: Unclear) -> list[Action]:
        return [Cue("huh")] if self.phase == "finale" else super().unclear(event)

    def move(self, heard: Heard) -> list[Action]:
        if heard.intent == "toast_whose_turn":
            return [self.say("team_up", "aside", team=self._name(self._active))]
        if self.phase != "finale":
            return super().move(heard)
        match heard.intent:
            case "toast_final" if slot_guess(heard).text:
                return self._offer(slot_guess(heard), final=True)
            case "yes" | "toast_final" if self._offered:
                return self._steal(self._offered)
            case "no" | "toast_scratch" if self._offered:
                self._offered = None
                return [self.say("steal_again"), *self._await_steal()]
            case "toast_pass" | "give_up":
                return self.lose("both_lost")
            case "toast_i_said" if slot_guess(heard).text:
                return self._offer(slot_guess(heard))
            case "guess" if heard.text.strip():
                again = self._offered is not None and is_secret(heard.text, self._offered.text)
                return self._offer(heard, final=again)
        return []

    @property
    def _active(self) -> int:
        """The round whose team the host is talking to."""
        if self.phase == "finale" or self._stolen:
            return STEAL
        handing_over = self.phase == "waiting" and self.progress.round_over
        return self.progress.round + handing_over

    def _name(self, number: int) -> str:
        return self.script.safe(self.winners(number)[0]) or self.script("nameless_team")

    def _rethink(self) -> list[Action]:
        """The incoming Alien may prefer an earlier guess that the other only called "same"."""
        progress = self.progress
        best = max([progress.closest, *progress.guessed], key=self.alien.closeness)
        if is_secret(best, progress.closest):
            return []
        progress.record(best, CLOSER, chosen=True)
        return [Say(self.script("rethink"), voice=self.voice_in(progress.round))]

    def _await_steal(self) -> list[Action]:
        return self.enter("finale", self._remind, STEAL_WAIT_S)

    def _remind(self) -> list[Action]:
        reminder = Say(self.help(), voice=self.voice)
        return [reminder, *self.enter("finale", self._steal_unspoken, STEAL_WAIT_S)]

    def _steal_unspoken(self) -> list[Action]:
        return self._steal(self._offered) if self._offered else self.lose("both_lost")

    def _offer(self, heard: Heard, *, final: bool = False) -> list[Action]:
        objection = (
            None if wins(heard, self.progress.secret) else self.replies.objection(heard.text)
        )
        if objection:
            return self.replies.remind(objection, self.voice)
        if final:
            return self._steal(heard)
        self._offered = heard
        # The word is left out: naming it would say the secret, and naming all but it would tell.
        return [self.say("steal_confirm", team=self._name(STEAL)), *self._await_steal()]

    def _steal(self, heard: Heard) -> list[Action]:
        self._stolen = True
        if wins(heard, self.progress.secret):
            return self.win(STEAL)
        self.note(heard, recorded=False, number=STEAL)
        return [Hush(), self.say("steal_missed", guess=heard.text), *self.grace(self.begin)]
