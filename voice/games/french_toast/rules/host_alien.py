"""The host holds the secret: it gives hints, answers guesses, and ends the game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from voice.games.french_toast.rules.afterword import Afterword
from voice.games.french_toast.rules.by_ear import could_have_been
from voice.games.french_toast.rules.clues import Clues
from voice.games.french_toast.rules.progress import CLOSER, FRENCH_TOAST, ROUNDS, SAME
from voice.games.french_toast.rules.replies import SAME_REPLY, Replies
from voice.games.french_toast.rules.roles import Alien
from voice.games.french_toast.rules.sides import Sides
from voice.games.french_toast.rules.state import (
    BEFORE,
    IN_PLAY,
    IN_ROUND,
    Move,
    State,
    slot_guess,
)
from voice.games.french_toast.rules.timing import READY_WAIT_S
from voice.games.french_toast.rules.track import HintTrack, Placement
from voice.games.french_toast.rules.winning import wins
from voice.protocol.actions import Action, Cue, End, Listen, Log, Prepare, Say
from voice.protocol.events import Heard
from voice.words.sameness import is_secret
from voice.words.spelling import normalise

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


class Guessing(Protocol):
    """What is left to the rounds, which know whose go it is."""

    def welcome(self) -> list[Action]: ...

    def begin(self) -> list[Action]: ...

    def guess(self, heard: Heard) -> list[Action]: ...

    def correct(self, meant: Heard) -> list[Action]:
        """Answers "I said X"."""

    def scratch(self) -> list[Action]: ...


class HostAlien:
    def __init__(self, state: State, mind: Alien, sides: Sides) -> None:
        self._state, self._progress, self._script = state, state.progress, state.script
        self._mind, self._sides = mind, sides
        self._track = HintTrack(mind, state.progress, state.script)
        self.replies = Replies(state.setup, mind, state.progress, state.script, self._track)
        self.clues, self._afterword = Clues(state, mind), Afterword(state, mind)
        self.attempt: Attempt | None = None
        self.finder: Callable[[], str | None] = lambda: None  # who is guessing, if the rounds know
        self._doubted: str | None = None
        self._planned: tuple[Placement, list[Say]] | None = None
        self._closest_lines: dict[tuple[str, int], str] = {}

    def moves(self, rounds: Guessing, correctable: str = IN_ROUND) -> Sequence[Move]:
        return (
            Move(IN_PLAY, "guess", lambda heard: self._guess(heard, rounds)),
            Move("lesson", "yes", lambda _: rounds.welcome()),  # an "okay" must not start the clock
            Move(BEFORE, "ready yes skip", lambda _: rounds.begin()),
            Move(BEFORE, "no toast_not_ready", self._no_hurry),
            Move("waiting", "toast_hold", lambda _: self._state.enter("waiting")),  # only overheard
            Move(correctable, "toast_i_said", lambda heard: self._i_said(heard, rounds)),
            Move(correctable, "toast_scratch", lambda _: rounds.scratch()),
            Move(f"{IN_PLAY} finale over", "toast_records", self._tell_records),
            *self._afterword.moves(),
        )

    def claims(self, heard: Heard) -> bool:
        if self._state.phase in ("new", "over"):
            return False
        noun = bool(self._progress.round) and normalise(heard.text) in _NOUN_COMMANDS
        return noun or wins(heard, self._progress.secret)

    def latest_word(self) -> str:
        return self._progress.secret if self._state.phase == "over" else self._progress.closest

    def free_speech(self) -> Listen:
        if self._state.phase == "over":
            asking = self._afterword.asks_who
            return Listen(free="text", names=self._state.setup.players) if asking else Listen()
        return Listen(free="guess", overhears=True, players=self._state.setup.players)

    def unclear(self) -> list[Action]:
        if self._state.phase == "playing":
            self.note(None, recorded=False)
        return self._state.huh()

    def hints(self) -> str:
        return " ".join([self._track.recap(), *self.clues.given()])

    def introduction(self) -> str:
        return self._script("lesson_short")

    def basics(self) -> list[str]:
        """The part of the lesson that holds in every mode."""
        secret, closer, farther = next(
            words for words in _EXAMPLES if not any(map(self._script.mentions, words))
        )
        return [
            self._script("lesson_alien"),
            self._script("lesson_reply", start=FRENCH_TOAST),
            self._script("lesson_example", secret=secret, closer=closer, farther=farther),
        ]

    def wait_for_ready(self, prompt: Say, rounds: Guessing) -> list[Action]:
        if not self._state.setup.intro:
            return rounds.begin()
        return [prompt, self.prepare(), *self._state.enter("waiting", rounds.begin, READY_WAIT_S)]

    def prepare(self) -> Prepare:
        """Picks the next hint early, so that its lines are rendered before they are due."""
        if not self._progress.round_over or self._progress.round == ROUNDS:
            return Prepare(())
        return Prepare((*self._plan()[1], self.closest_line(self._progress.round + 1)))

    def give_hint(self) -> list[Action]:
        """Announces the next round, or again the one that was interrupted."""
        progress = self._progress
        if not progress.round_over:
            lines = (self._state.round_line(progress.round), self.hints())
            return [Say(line, voice=self._state.voice) for line in lines]
        (placement, says), self._planned = self._plan(), None
        progress.round += 1
        progress.round_over = False
        self._track.put(placement)
        says = [replace(say, voice=self._state.side_in(progress.round)) for say in says]
        return [Log("hint", {"hint": placement.hint, "track": dict(placement.track)}), *says]

    def closest_line(self, number: int) -> Say:
        closest = self._progress.closest
        if number == 1 and closest == FRENCH_TOAST:
            return Say(f"{FRENCH_TOAST}!", voice=self._state.side_in(number))
        # Worded once, so that the line that was prepared is the line that is said.
        if (closest, number) not in self._closest_lines:
            self._closest_lines[closest, number] = self._script("closest", closest=closest)
        return Say(self._closest_lines[closest, number], voice=self._state.side_in(number))

    def likely_replies(self) -> Prepare:
        texts = (self._progress.closest, SAME_REPLY)
        return Prepare(tuple(Say(text, "reply", voice=self._state.voice) for text in texts))

    def note(self, heard: Heard | None, *, recorded: bool, number: int | None = None) -> None:
        self.attempt = Attempt(heard, recorded, number or self._progress.round, self._progress.turn)

    def answer(self, heard: Heard, *, delayed: bool = False) -> list[Action]:
        """Plays a guess that was made in good time."""
        if wins(heard, self._progress.secret):
            return self.win(self._progress.round)
        objection = self.replies.objection(heard.text)
        self.note(heard, recorded=objection is None)
        if objection:
            return self.replies.remind(objection, self._state.voice)
        before = self._progress.closest
        actions = self.replies.answer(heard, self._state.voice, delayed=delayed)
        actions += self._teach_reply(heard)
        return actions if self._progress.closest == before else [*actions, self.likely_replies()]

    def take_back(self) -> None:
        """Undoes the latest attempt, which "I said X" may still replace."""
        if self.attempt and self.attempt.recorded:
            self._progress.take_back()
            self.attempt = replace(self.attempt, recorded=False)

    def mend(self, meant: Heard, number: int) -> list[Action]:
        """Puts what was meant in place of the latest attempt, as a guess of round `number`."""
        state = self._state
        self.take_back()
        self.attempt = None
        if is_secret(meant.text, self._progress.secret):
            return self.win(number)
        if objection := self.replies.objection(meant.text):
            return [self.corrected(), *self.replies.remind(objection, state.voice)]
        self.replies.judge(meant.text)
        if not state.setup.strict and self._mind.is_synonym(meant.text):
            cheer = Say(self._script("so_close"), "aside", "close", state.voice)
            return [self.corrected(), cheer]
        return [self.corrected()]

    def corrected(self) -> Say:
        return self._state.say("corrected", "aside", closest=self._progress.closest)

    def win(self, number: int) -> list[Action]:
        """The secret was guessed in round `number`."""
        state = self._state
        secret, finder = self._progress.secret, self.finder()
        return [
            *state.stop(),
            Say(secret, "reply", "plain" if state.setup.strict else "leap", state.voice),
            Cue("win"),
            self._sides.cheer(number),
            *self._afterword.won(finder),
            End("won", self._sides.winners(number), (secret,)),
        ]

    def lose(self, why: str) -> list[Action]:
        state = self._state
        secret = self._progress.secret
        return [
            *state.stop(),
            Cue("lose"),
            state.say(why),
            *self._afterword.lost(),
            End("lost", used=(secret,)),
        ]

    def _teach_reply(self, heard: Heard) -> list[Action]:
        state, guess = self._state, self._progress.guesses[-1]
        if guess.verdict == CLOSER:
            return state.teach("teach_closer")
        if guess.verdict == SAME:
            return state.teach("teach_same")
        taught = state.teach("teach_farther", closest=guess.against)
        return taught or ([] if heard.sure else state.teach("teach_scratch"))

    def _tell_records(self, heard: Heard) -> list[Action]:
        return [Say(self._afterword.keeper.tell(), "aside", voice=self._state.voice)]

    def _no_hurry(self, heard: Heard) -> list[Action]:
        return [self._state.say("no_hurry"), *self._state.enter("waiting")]

    def _guess(self, heard: Heard, rounds: Guessing) -> list[Action]:
        if self._may_be_talk(heard):
            self._doubted = heard.text
            return [Cue("huh")] if self._state.phase == "playing" else []
        if not heard.text.strip():
            return []
        self._doubted = None
        return rounds.guess(heard)

    def _may_be_talk(self, heard: Heard) -> bool:
        """A lone "which", or a player's name, is a guess only if it wins or is said again."""
        return (
            heard.doubtful
            and heard.text != self._doubted
            and not wins(heard, self._progress.secret)
        )

    def _i_said(self, heard: Heard, rounds: Guessing) -> list[Action]:
        """Table talk such as "we said frog" must take nothing back."""
        meant = slot_guess(heard)
        if not meant.text:
            return []
        if not heard.personal and any(is_secret(meant.text, it) for it in self._progress.guessed):
            return rounds.guess(meant)
        return rounds.correct(meant)

    def _plan(self) -> tuple[Placement, list[Say]]:
        if self._planned is None:
            number = self._progress.round + 1
            placement = self._track.plan()
            lines = (self._state.round_line(number), *placement.lines)
            self._planned = (
                placement,
                [Say(line, voice=self._state.side_in(number)) for line in lines],
            )
        return self._planned
