"""How the Alien answers a guess that is not the secret."""

from dataclasses import replace

from voice.games.french_toast.rules.progress import CLOSER, FARTHER, FRENCH_TOAST, SAME
from voice.games.french_toast.rules.roles import Alien
from voice.games.french_toast.rules.state import State
from voice.games.french_toast.rules.track import HintTrack
from voice.protocol.actions import Action, Cue, Say, Tone
from voice.protocol.common import Guess
from voice.words.guesses import forbidden
from voice.words.sameness import is_secret

SAME_REPLY = "same"


class Replies:
    def __init__(self, state: State, mind: Alien, track: HintTrack) -> None:
        self._state, self._progress, self._mind, self._track = state, state.progress, mind, track
        self._explained: set[str] = set()
        self._tapped_in_round = 0

    def objection(self, text: str) -> str | None:
        """Why a guess is not judged, if it is not."""
        return "rude" if self._state.will_not_say(text) else forbidden(text)

    def remind(self, objection: str) -> list[Action]:
        # Only the first telling stops the clock, or a forbidden guess would buy thinking time.
        if objection in self._explained:
            return [self._state.say(f"no_{objection}_again")]
        self._explained.add(objection)
        return [self._state.say(f"no_{objection}", "aside")]

    def judge(self, text: str) -> int:
        """Records a guess, and gives its verdict."""
        closest = self._progress.closest
        if is_secret(text, FRENCH_TOAST):
            text = FRENCH_TOAST
        # A new hint shifts the Alien's view a little, but what has lost must not come back to win.
        beaten = text in self._progress.beaten or is_secret(text, closest)
        verdict = FARTHER if beaten else self._mind.compare(closest, text)
        self._progress.record(text, verdict)
        return verdict

    def answer(self, guess: Guess, *, delayed: bool = False) -> list[Action]:
        """Judges a guess: the bare reply, and at most one remark."""
        before = self._progress.closest
        verdict = self.judge(guess.text)
        reply = SAME_REPLY if verdict == SAME else self._progress.closest
        tone = self._tone(before, guess.text) if verdict == CLOSER else "plain"
        actions: list[Action] = [Say(reply, "reply", tone, self._state.voice)]
        if tone == "close":
            return [*actions, replace(self._state.say("so_close", "remark"), tone=tone)]
        if verdict == CLOSER or is_secret(guess.text, before):
            return actions
        return [*actions, *self._on_rejection(guess, verdict, delayed)]

    def _tone(self, closest: str, guess: str) -> Tone:
        if self._state.setup.strict:
            return "plain"
        if self._mind.is_synonym(guess):
            return "close"
        return "leap" if self._mind.is_leap(closest, guess) else "step"

    def _on_rejection(self, guess: Guess, verdict: int, delayed: bool) -> list[Action]:
        setup, progress, say = self._state.setup, self._progress, self._state.say
        if not setup.strict and self._mind.is_synonym(guess.text):
            return [replace(say("so_close_too", "remark", guess=guess.text), tone="close")]
        # After a delay, players no longer know which guess a reply belongs to.
        matters = any(self._might_differ(rival, verdict) for rival in guess.rivals)
        if setup.echo == "always" or (setup.echo == "unsure" and (delayed or matters)):
            key = "echo_same" if verdict == SAME else "echo"
            return [say(key, "aside" if matters else "remark", guess=guess.text)]
        if setup.strict or self._tapped_in_round == progress.round:
            return []
        hint = self._mind.drifted_from(list(progress.track), progress.guessed)
        if hint is None:
            return []
        self._tapped_in_round = progress.round
        return [Cue("tap"), say("tap", "remark", hint=self._track.word(hint))]

    def _might_differ(self, rival: str, verdict: int) -> bool:
        """Whether a word that may have been said instead would have had another reply."""
        return not rival or self._mind.compare(self._progress.closest, rival) != verdict
