"""The host as the Alien: what co-op, teams and turns share."""

from abc import abstractmethod
from dataclasses import dataclass, replace

from voice.games.french_toast.rules.base import FrenchToast, slot_guess
from voice.games.french_toast.rules.by_ear import could_have_been
from voice.games.french_toast.rules.progress import FRENCH_TOAST, ROUNDS, Progress
from voice.games.french_toast.rules.replies import SAME_REPLY, Replies
from voice.games.french_toast.rules.roles import Alien
from voice.games.french_toast.rules.script import Script
from voice.games.french_toast.rules.track import HintTrack, Placement
from voice.games.french_toast.rules.winning import wins
from voice.protocol.actions import Action, Cue, End, Listen, Log, Prepare, Say
from voice.protocol.events import Heard, Unclear
from voice.protocol.setup import Setup
from voice.words.ideas import is_content
from voice.words.sameness import is_secret
from voice.words.spelling import normalise

READY_WAIT_S = 12.0

# A secret, a guess that is closer to it than French toast, and one that is not.
_EXAMPLES = (("bus", "bicycle", "banana"), ("whale", "goldfish", "pencil"))
# Commands that end the game, but are also nouns: alone, they are guesses.
_NOUN_COMMANDS = ("exit", "bedtime")


@dataclass(frozen=True)
class Attempt:
    """The latest try at a guess, which one correction may replace."""

    heard: Heard | None  # None when the host could not make it out
    recorded: bool  # whether it is among the guesses
    round: int
    turn: int

    def could_have_been(self, text: str) -> bool:
        return self.heard is None or could_have_been(self.heard, text)


def _names_a_thing(text: str) -> bool:
    return any(map(is_content, text.split()))


class AsAlien(FrenchToast):
    def __init__(self, setup: Setup, progress: Progress, script: Script, alien: Alien) -> None:
        super().__init__(setup, progress, script)
        self.alien = alien
        self.track = HintTrack(alien, progress, script)
        self.replies = Replies(setup, alien, progress, script, self.track)
        self.attempt: Attempt | None = None
        self._doubted: str | None = None
        self._planned: tuple[Placement, list[Say]] | None = None
        self._closest_lines: dict[str, str] = {}

    @abstractmethod
    def guess(self, heard: Heard) -> list[Action]: ...

    @abstractmethod
    def correct(self, meant: Heard) -> list[Action]:
        """Answers "I said X"."""

    @abstractmethod
    def scratch(self) -> list[Action]: ...

    def claims(self, heard: Heard) -> bool:
        if self.phase in ("new", "over"):
            return False
        noun = bool(self.progress.round) and normalise(heard.text) in _NOUN_COMMANDS
        return noun or wins(heard, self.progress.secret)

    def expects(self) -> Listen:
        if self.phase in ("lesson", "waiting"):
            return Listen(("ready", "yes", "no", "skip", "toast_not_ready"), "guess")
        return Listen(("toast_i_said", "toast_scratch"), "guess")

    def move(self, heard: Heard) -> list[Action]:
        match heard.intent:
            case "guess" if self._may_be_talk(heard):
                self._doubted = heard.text
                return [Cue("huh")] if self.phase == "playing" else []
            case "guess" if heard.text.strip():
                self._doubted = None
                return self.guess(heard)
            case "yes" if self.phase == "lesson":
                # A listener's "okay" is no reason to start the clock.
                return self.welcome()
            case "ready" | "yes" | "skip" if self.phase in ("lesson", "waiting"):
                return self.begin()
            case "no" | "toast_not_ready" if self.phase in ("lesson", "waiting"):
                return [self.say("no_hurry"), *self.enter("waiting")]
            case "toast_i_said":
                return self._i_said(heard)
            case "toast_scratch":
                return self.scratch()
        return []

    def unclear(self, event: Unclear) -> list[Action]:
        if self.phase == "playing":
            self.note(None, recorded=False)
        return super().unclear(event)

    def hints(self) -> str:
        return self.track.recap()

    def basics(self) -> list[str]:
        """The part of the lesson that holds in every mode."""
        secret, closer, farther = next(
            words for words in _EXAMPLES if not any(map(self.script.mentions, words))
        )
        return [
            self.script("lesson_alien"),
            self.script("lesson_reply", start=FRENCH_TOAST),
            self.script("lesson_example", secret=secret, closer=closer, farther=farther),
        ]

    def wait_for_ready(self, prompt: Say) -> list[Action]:
        if not self.setup.intro:
            return self.begin()
        return [prompt, self.prepare(), *self.enter("waiting", self.begin, READY_WAIT_S)]

    def voice_in(self, number: int) -> int:
        return 0

    @property
    def voice(self) -> int:
        return self.voice_in(self.progress.round)

    def prepare(self) -> Prepare:
        """Picks the next hint early, so that its lines are rendered before they are due."""
        if not self.progress.round_over or self.progress.round == ROUNDS:
            return Prepare(())
        return Prepare((*self._plan()[1], self.closest_line(self.progress.round + 1)))

    def give_hint(self) -> list[Action]:
        """Announces the next round, or again the one that was interrupted."""
        progress = self.progress
        if not progress.round_over:
            lines = (self.round_line(progress.round), self.hints())
            return [Say(line, voice=self.voice) for line in lines]
        (placement, says), self._planned = self._plan(), None
        progress.round += 1
        progress.round_over = False
        self.track.put(placement)
        return [Log("hint", {"hint": placement.hint, "track": dict(placement.track)}), *says]

    def closest_line(self, number: int) -> Say:
        closest = self.progress.closest
        if number == 1 and closest == FRENCH_TOAST:
            return Say(f"{FRENCH_TOAST}!", voice=self.voice_in(number))
        # Worded once, so that the line that was prepared is the line that is said.
        if closest not in self._closest_lines:
            self._closest_lines[closest] = self.script("closest", closest=closest)
        return Say(self._closest_lines[closest], voice=self.voice_in(number))

    def likely_replies(self) -> Prepare:
        texts = (self.progress.closest, SAME_REPLY)
        return Prepare(tuple(Say(text, "reply", voice=self.voice) for text in texts))

    def note(self, heard: Heard | None, *, recorded: bool, number: int | None = None) -> None:
        self.attempt = Attempt(heard, recorded, number or self.progress.round, self.progress.turn)

    def answer(self, heard: Heard, *, delayed: bool = False) -> list[Action]:
        """Plays a guess that was made in good time."""
        if wins(heard, self.progress.secret):
            return self.win(self.progress.round)
        objection = self.replies.objection(heard.text)
        self.note(heard, recorded=objection is None)
        if objection:
            return self.replies.remind(objection, self.voice)
        before = self.progress.closest
        actions = self.replies.answer(heard, self.voice, delayed=delayed)
        return actions if self.progress.closest == before else [*actions, self.likely_replies()]

    def take_back(self) -> None:
        """Undoes the latest attempt, which "I said X" may still replace."""
        if self.attempt and self.attempt.recorded:
            self.progress.take_back()
            self.attempt = replace(self.attempt, recorded=False)

    def mend(self, meant: Heard, number: int) -> list[Action]:
        """Puts what was meant in place of the latest attempt, as a guess of round `number`."""
        self.take_back()
        self.attempt = None
        if is_secret(meant.text, self.progress.secret):
            return self.win(number)
        if objection := self.replies.objection(meant.text):
            return [self.corrected(), *self.replies.remind(objection, self.voice)]
        self.replies.judge(meant.text)
        if not self.setup.strict and self.alien.is_synonym(meant.text):
            cheer = Say(self.script("so_close"), "aside", "close", self.voice)
            return [self.corrected(), cheer]
        return [self.corrected()]

    def corrected(self) -> Say:
        return self.say("corrected", "aside", closest=self.progress.closest)

    def winners(self, number: int) -> tuple[str, ...]:
        return ()

    def cheer(self, number: int) -> Say:
        return self.say("won")

    def win(self, number: int) -> list[Action]:
        """The secret was guessed in round `number`."""
        secret = self.progress.secret
        return [
            *self.stop(),
            Say(secret, "reply", "plain" if self.setup.strict else "leap", self.voice),
            Cue("win"),
            self.cheer(number),
            self.say("reveal", secret=secret),
            *self.retell("trail", last=secret),
            End("won", self.winners(number), (secret,)),
        ]

    def lose(self, why: str) -> list[Action]:
        secret = self.progress.secret
        return [
            *self.stop(),
            Cue("lose"),
            self.say(why),
            self.say("reveal", secret=secret),
            *self.retell("trail"),
            End("lost", used=(secret,)),
        ]

    def _may_be_talk(self, heard: Heard) -> bool:
        """A lone "which", or a player's name, is a guess only if it wins or is said again."""
        named = not heard.typed and heard.text in map(normalise, self.setup.players)
        doubtful = named or "written" in heard.slots
        return doubtful and heard.text != self._doubted and not wins(heard, self.progress.secret)

    def _i_said(self, heard: Heard) -> list[Action]:
        """Table talk such as "I said that already" or "we said frog" must take nothing back."""
        meant = slot_guess(heard)
        if not is_secret(meant.text, self.progress.secret) and not _names_a_thing(meant.text):
            return []
        mine = "i" in normalise(heard.text).split()
        if not mine and any(is_secret(meant.text, guess) for guess in self.progress.guessed):
            return self.guess(meant)
        return self.correct(meant)

    def _plan(self) -> tuple[Placement, list[Say]]:
        if self._planned is None:
            number = self.progress.round + 1
            placement = self.track.plan()
            lines = (self.round_line(number), *placement.lines)
            self._planned = placement, [Say(line, voice=self.voice_in(number)) for line in lines]
        return self._planned
