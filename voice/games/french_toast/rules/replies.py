"""How the Alien answers a guess that is not the secret."""

from voice.games.french_toast.rules.progress import CLOSER, FARTHER, FRENCH_TOAST, SAME, Progress
from voice.games.french_toast.rules.roles import Alien
from voice.games.french_toast.rules.script import Script
from voice.games.french_toast.rules.track import HintTrack
from voice.protocol.actions import Action, Cue, Say, Tone
from voice.protocol.common import Guess
from voice.protocol.setup import Setup
from voice.words.guesses import forbidden, is_rude
from voice.words.sameness import is_secret

SAME_REPLY = "same"


class Replies:
    def __init__(
        self, setup: Setup, alien: Alien, progress: Progress, script: Script, track: HintTrack
    ) -> None:
        self._setup = setup
        self._alien = alien
        self._progress = progress
        self._script = script
        self._track = track
        self._explained: set[str] = set()
        self._tapped_in_round = 0

    def objection(self, text: str) -> str | None:
        """Why a guess is not judged, if it is not."""
        if not self._setup.profanity and is_rude(text):
            return "rude"
        return forbidden(text)

    def remind(self, objection: str, voice: int) -> list[Action]:
        # Only the first telling stops the clock, or a forbidden guess would buy thinking time.
        if objection in self._explained:
            return [Say(self._script(f"no_{objection}_again"), voice=voice)]
        self._explained.add(objection)
        return [Say(self._script(f"no_{objection}"), "aside", voice=voice)]

    def judge(self, text: str) -> int:
        """Records a guess, and gives its verdict."""
        closest = self._progress.closest
        if is_secret(text, FRENCH_TOAST):
            text = FRENCH_TOAST
        # A new hint shifts the Alien's view a little, but what has lost must not come back to win.
        beaten = text in self._progress.beaten or is_secret(text, closest)
        verdict = FARTHER if beaten else self._alien.compare(closest, text)
        self._progress.record(text, verdict)
        return verdict

    def answer(self, guess: Guess, voice: int, *, delayed: bool = False) -> list[Action]:
        """Judges a guess: the bare reply, and at most one remark."""
        before = self._progress.closest
        verdict = self.judge(guess.text)
        reply = SAME_REPLY if verdict == SAME else self._progress.closest
        tone = self._tone(before, guess.text) if verdict == CLOSER else "plain"
        actions: list[Action] = [Say(reply, "reply", tone, voice)]
        if tone == "close":
            return [*actions, Say(self._script("so_close"), "remark", tone, voice)]
        if verdict == CLOSER or is_secret(guess.text, before):
            return actions
        return [*actions, *self._on_rejection(guess, verdict, voice, delayed)]

    def _tone(self, closest: str, guess: str) -> Tone:
        if self._setup.strict:
            return "plain"
        if self._alien.is_synonym(guess):
            return "close"
        return "leap" if self._alien.is_leap(closest, guess) else "step"

    def _on_rejection(self, guess: Guess, verdict: int, voice: int, delayed: bool) -> list[Action]:
        setup, progress = self._setup, self._progress
        if not setup.strict and self._alien.is_synonym(guess.text):
            return [Say(self._script("so_close_too", guess=guess.text), "remark", "close", voice)]
        # After a delay, players no longer know which guess a reply belongs to.
        matters = any(self._might_differ(rival, verdict) for rival in guess.rivals)
        if setup.echo == "always" or (setup.echo == "unsure" and (delayed or matters)):
            line = self._script("echo_same" if verdict == SAME else "echo", guess=guess.text)
            return [Say(line, "aside" if matters else "remark", voice=voice)]
        if setup.strict or self._tapped_in_round == progress.round:
            return []
        hint = self._alien.drifted_from(list(progress.track), progress.guessed)
        if hint is None:
            return []
        self._tapped_in_round = progress.round
        tap = self._script("tap", hint=self._track.word(hint))
        return [Cue("tap"), Say(tap, "remark", voice=voice)]

    def _might_differ(self, rival: str, verdict: int) -> bool:
        """Whether a word that may have been said instead would have had another reply."""
        return not rival or self._alien.compare(self._progress.closest, rival) != verdict
