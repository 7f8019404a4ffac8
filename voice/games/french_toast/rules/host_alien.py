"""The host holds the secret: it gives hints, answers guesses, and ends the game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from voice.games.french_toast.rules import intents as said
from voice.games.french_toast.rules.afterword import Afterword
from voice.games.french_toast.rules.banter import Banter
from voice.games.french_toast.rules.by_ear import could_have_been, is_said_again
from voice.games.french_toast.rules.clues import Clues
from voice.games.french_toast.rules.progress import CLOSER, FRENCH_TOAST, ROUNDS, SAME
from voice.games.french_toast.rules.replies import SAME_REPLY, Replies
from voice.games.french_toast.rules.roles import Alien
from voice.games.french_toast.rules.sides import Sides
from voice.games.french_toast.rules.state import (
    BEFORE,
    IN_PLAY,
    IN_ROUND,
    State,
)
from voice.games.french_toast.rules.timing import READY_WAIT_S
from voice.games.french_toast.rules.track import HintTrack, Placement
from voice.games.french_toast.rules.winning import wins
from voice.protocol.actions import Action, Confirm, Cue, End, Log, Prepare, Say
from voice.protocol.common import Guess, No, Ready, Skip, Unclear, Yes
from voice.protocol.expectation import Expectation
from voice.protocol.intents import Intent, Stakes
from voice.protocol.listen import Listen
from voice.protocol.moves import Move
from voice.words.other_names import other_names
from voice.words.sameness import is_secret

# A secret, a guess that is closer to it than French toast, and one that is not.
_EXAMPLES = (("bus", "bicycle", "banana"), ("whale", "goldfish", "pencil"))
# Commands that end the game, but are also nouns: alone, they are guesses.
_NOUN_COMMANDS = ("exit", "bedtime")
_MOST_NAMES = 8  # of the secret, that the ear seeks


@dataclass(frozen=True)
class Attempt:
    """The latest try at a guess, which one correction may replace."""

    guess: Guess | None  # None when the host could not make it out
    recorded: bool  # whether it is among the guesses
    round: int
    turn: int

    def could_have_been(self, text: str) -> bool:
        return self.guess is None or could_have_been(self.guess, text)


class Guessing(Protocol):
    """What is left to the rounds, which know whose go it is."""

    def welcome(self) -> list[Action]: ...

    def begin(self) -> list[Action]: ...

    def guess(self, guess: Guess) -> list[Action]: ...

    def again(self, meant: Guess) -> list[Action]:
        """Answers the latest guess, said once more because it was misheard."""

    def correct(self, meant: Guess) -> list[Action]:
        """Answers "I said X"."""

    def scratch(self) -> list[Action]: ...


class HostAlien:
    def __init__(self, state: State, mind: Alien, sides: Sides) -> None:
        self._state, self._progress, self._script = state, state.progress, state.script
        self._mind, self._sides = mind, sides
        self._track = HintTrack(mind, state.progress, state.script, state.peers)
        self.replies = Replies(state.setup, mind, state.progress, state.script, self._track)
        self.clues, self._afterword = Clues(state, mind), Afterword(state, mind, sides)
        self._banter = Banter(state, mind, self.basics)
        self.attempt: Attempt | None = None
        self.finder: Callable[[], str | None] = lambda: None  # who is guessing, if the rounds know
        self._planned: tuple[Placement, list[Say]] | None = None
        self._closest_lines: dict[tuple[str, int], str] = {}

    def moves(self, rounds: Guessing, correctable: str = IN_ROUND) -> Sequence[Move]:
        state, during = self._state, self._state.during
        # Before a round a guess starts the clock, so it must not be talk, misheard. Those who
        # have asked for time are thinking aloud.
        starts = Stakes.SERIOUS if state.patient else Stakes.COSTLY
        timed = during("waiting") and state.setup.mode != "turns"
        in_round, mends = during(IN_ROUND), during(correctable)
        return (
            Move(Guess, rounds.again, during("playing"), only=self._is_said_again),
            Move(Guess, rounds.guess, timed, starts, ask=False),
            Move(Guess, rounds.guess, during("playing"), ask=lambda it: Confirm(Cue("huh"), it)),
            Move(Guess, rounds.guess, during(IN_PLAY) and not (timed or during("playing"))),
            Move(Unclear, self._unclear),
            Move(Yes, lambda _: rounds.welcome(), during("lesson")),  # "okay" starts no clock
            Move(Ready | Yes | Skip, lambda _: rounds.begin(), during(BEFORE)),
            Move(
                Ready,
                lambda _: self.replies.remind("ready", state.voice),
                in_round,
                Stakes.COSTLY,
                False,
            ),
            Move(No | said.NotReady, self._no_hurry, during(BEFORE)),
            Move(said.Hold, lambda _: state.enter("waiting"), during("waiting")),  # only overheard
            Move(said.ISaid, lambda it: self._i_said(it, rounds), mends),
            Move(said.Scratch, lambda _: rounds.scratch(), mends, offer="offer_scratch" * in_round),
            Move(said.AskRecords, self._tell_records),
            *self._banter.moves(),
            *(self._afterword.moves() if during("over") else ()),
        )

    def knows(self, guess: str) -> bool:
        return wins(guess, self._progress.secret) or self._mind.knows(guess)

    def latest_word(self) -> str:
        return self._progress.secret if self._state.phase == "over" else self._progress.closest

    def listen(self) -> Listen:
        players = self._state.setup.players
        if self._state.phase == "over":
            return Listen(free="text", names=players) if self._afterword.asks_who else Listen()
        progress, theme = self._progress, self._state.theme
        claimed = (progress.secret, *(_NOUN_COMMANDS if progress.round else ()))
        expected = Expectation(
            self._mind.foresee(progress.closest, progress.guessed, self._track.told(), theme),
            (progress.secret, *other_names(progress.secret)[:_MOST_NAMES]),
        )
        return Listen(free="guess", players=players, claimed=claimed, expected=expected)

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

    def note(self, guess: Guess | None, *, recorded: bool, number: int | None = None) -> None:
        self.attempt = Attempt(guess, recorded, number or self._progress.round, self._progress.turn)

    def answer(self, guess: Guess, *, delayed: bool = False) -> list[Action]:
        """Plays a guess that was made in good time."""
        if wins(guess.text, self._progress.secret):
            return self.win(self._progress.round, guess.text)
        objection = self.replies.objection(guess.text)
        self.note(guess, recorded=objection is None)
        if objection:
            return self.replies.remind(objection, self._state.voice)
        before = self._progress.closest
        actions = self.replies.answer(guess, self._state.voice, delayed=delayed)
        actions += self._teach_reply(guess.rivals)
        return actions if self._progress.closest == before else [*actions, self.likely_replies()]

    def take_back(self) -> None:
        """Undoes the latest attempt, which "I said X" may still replace."""
        if self.attempt and self.attempt.recorded:
            self._progress.take_back()
            self.attempt = replace(self.attempt, recorded=False)

    def mend(self, meant: Guess, number: int) -> list[Action]:
        """Puts what was meant in place of the latest attempt, as a guess of round `number`."""
        state = self._state
        self.take_back()
        self.attempt = None
        if wins(meant.text, self._progress.secret):
            return self.win(number, meant.text)
        if objection := self.replies.objection(meant.text):
            return [self.corrected(), *self.replies.remind(objection, state.voice)]
        self.replies.judge(meant.text)
        if not state.setup.strict and self._mind.is_synonym(meant.text):
            cheer = Say(self._script("so_close"), "aside", "close", state.voice)
            return [self.corrected(), cheer]
        return [self.corrected()]

    def corrected(self) -> Say:
        return self._state.say("corrected", "aside", closest=self._progress.closest)

    def win(self, number: int, guess: str) -> list[Action]:
        """The secret was guessed in round `number`, perhaps by another name."""
        state = self._state
        secret, finder = self._progress.secret, self.finder()
        return [
            *state.stop(),
            Say(secret, "reply", "plain" if state.setup.strict else "leap", state.voice),
            Cue("win"),
            self._sides.cheer(number),
            *self._afterword.won(finder, guess, number),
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

    def _is_said_again(self, guess: Guess) -> bool:
        attempt = self.attempt
        return bool(attempt and attempt.guess and is_said_again(attempt.guess, guess))

    def _teach_reply(self, rivals: tuple[str, ...]) -> list[Action]:
        state, guess = self._state, self._progress.guesses[-1]
        if guess.verdict == CLOSER:
            return state.teach("teach_closer")
        if guess.verdict == SAME:
            return state.teach("teach_same")
        taught = state.teach("teach_farther", closest=guess.against)
        return taught or (state.teach("teach_scratch") if rivals else [])

    def _tell_records(self, intent: Intent) -> list[Action]:
        return [Say(self._afterword.keeper.tell(), "aside", voice=self._state.voice)]

    def _no_hurry(self, intent: Intent) -> list[Action]:
        return [self._state.say("no_hurry"), *self._state.enter("waiting")]

    def _unclear(self, unclear: Unclear) -> list[Action]:
        state = self._state
        if state.phase == "playing":
            if not (unclear.when.on_clock or state.setup.mode == "turns"):
                return []
            self.note(None, recorded=False)
        return [*huh, *state.teach("teach_huh")] if (huh := state.huh()) else []

    def _i_said(self, told: said.ISaid, rounds: Guessing) -> list[Action]:
        """Table talk such as "we said frog" must take nothing back."""
        meant = Guess(told.noun, when=told.when)
        if not meant.text:
            return []
        if not told.personal and any(is_secret(meant.text, it) for it in self._progress.guessed):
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
