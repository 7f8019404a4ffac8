"""The host holds the secret: it gives hints, answers guesses, and ends the game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from voice.games.french_toast.rules import intents as said
from voice.games.french_toast.rules.afterword import Afterword
from voice.games.french_toast.rules.banter import Banter
from voice.games.french_toast.rules.by_ear import could_have_been, is_said_again
from voice.games.french_toast.rules.clues import Clues
from voice.games.french_toast.rules.game import FrenchToast
from voice.games.french_toast.rules.progress import CLOSER, FRENCH_TOAST, ROUNDS, SAME
from voice.games.french_toast.rules.replies import SAME_REPLY, Replies
from voice.games.french_toast.rules.roles import Alien
from voice.games.french_toast.rules.state import BEFORE, IN_PLAY, IN_ROUND, State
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


class HostAlien(FrenchToast):
    """A subclass has the rounds, and so knows whose go it is."""

    _introduction = "lesson_short"

    def __init__(self, state: State, mind: Alien) -> None:
        super().__init__(state)
        self._mind, self._track = mind, HintTrack(state, mind)
        self._replies, self._clues = Replies(state, mind, self._track), Clues(state, mind)
        self._afterword, self._banter = Afterword(state, mind), Banter(state, mind)
        self._attempt: Attempt | None = None
        self._planned: Placement | None = None
        self._closest_lines: dict[tuple[str, int], str] = {}

    def _moves(self) -> Sequence[Move]:
        state, during = self._state, self._state.during
        # Before a round a guess starts the clock, so it must not be talk, misheard. Those who
        # have asked for time are thinking aloud.
        starts = Stakes.SERIOUS if state.patient else Stakes.COSTLY
        timed = during("waiting") and state.setup.mode != "turns"
        in_round = during(IN_ROUND)
        mends = in_round or (timed and self._attempt is not None)
        return (
            Move(Guess, self._guess_again, during("playing"), only=self._is_said_again),
            Move(Guess, self._guess, timed, starts, ask=False),
            Move(Guess, self._guess, during("playing"), ask=lambda it: Confirm(Cue("huh"), it)),
            Move(Guess, self._guess, during(IN_PLAY) and not (timed or during("playing"))),
            Move(Unclear, self._unclear),
            Move(Yes, lambda _: self._welcome(), during("lesson")),  # "okay" starts no clock
            Move(Ready | Yes | Skip, lambda _: self._begin(), during(BEFORE)),
            Move(Ready, lambda _: self._replies.remind("ready"), in_round, Stakes.COSTLY, False),
            Move(No | said.NotReady, self._no_hurry, during(BEFORE)),
            Move(said.Hold, lambda _: state.enter("waiting"), during("waiting")),  # only overheard
            Move(said.ISaid, self._i_said, mends),
            Move(said.Scratch, lambda _: self._scratch(), mends, offer="offer_scratch" * in_round),
            Move(said.AskRecords, self._tell_records),
            *self._banter.moves(),
            *(self._afterword.moves() if during("over") else ()),
        )

    def _latest_word(self) -> str:
        return self.progress.secret if self._state.phase == "over" else self.progress.closest

    def listen(self) -> Listen:
        players = self._state.setup.players
        if self._state.phase == "over":
            return Listen(free="text", names=players) if self._afterword.asks_who else Listen()
        progress, theme = self.progress, self._state.theme
        claimed = (progress.secret, *(_NOUN_COMMANDS if progress.round else ()))
        expected = Expectation(
            self._mind.foresee(progress.closest, progress.guessed, self._track.told(), theme),
            (progress.secret, *other_names(progress.secret)[:_MOST_NAMES]),
        )
        idle = not self._state.during(IN_ROUND)
        return Listen(free="guess", players=players, idle=idle, claimed=claimed, expected=expected)

    def _hints(self) -> str:
        return " ".join([self._track.recap(), *self._clues.given()])

    def _wait_for_ready(self, prompt: Say) -> list[Action]:
        if not self._state.setup.intro:
            return self._begin()
        return [prompt, self._prepare(), *self._state.enter("waiting", self._begin, READY_WAIT_S)]

    def _prepare(self) -> Prepare:
        """Picks the next hint early, so that its lines are rendered before they are due."""
        if not self.progress.round_over or self.progress.round == ROUNDS:
            return Prepare(())
        number = self.progress.round + 1
        return Prepare((*self._announce(self._plan(), number), self._closest_line(number)))

    def _give_hint(self) -> list[Action]:
        """Announces the next round, or again the one that was interrupted."""
        progress = self.progress
        if not progress.round_over:
            lines = (self._state.round_line(progress.round), self._hints())
            return [Say(line, voice=self._state.voice) for line in lines]
        placement, self._planned = self._plan(), None
        progress.round += 1
        progress.round_over = False
        self._track.put(placement)
        entry = Log("hint", {"hint": placement.hint, "track": dict(placement.track)})
        return [entry, *self._announce(placement, progress.round)]

    def _closest_line(self, number: int) -> Say:
        closest = self.progress.closest
        if number == 1 and closest == FRENCH_TOAST:
            return Say(f"{FRENCH_TOAST}!", voice=self._state.side_in(number))
        # Worded once, so that the line that was prepared is the line that is said.
        if (closest, number) not in self._closest_lines:
            self._closest_lines[closest, number] = self._script("closest", closest=closest)
        return Say(self._closest_lines[closest, number], voice=self._state.side_in(number))

    def _likely_replies(self) -> Prepare:
        texts = (self.progress.closest, SAME_REPLY)
        return Prepare(tuple(Say(text, "reply", voice=self._state.voice) for text in texts))

    def _note(self, guess: Guess | None, *, recorded: bool, number: int | None = None) -> None:
        self._attempt = Attempt(guess, recorded, number or self.progress.round, self.progress.turn)

    def _answer(self, guess: Guess, *, delayed: bool = False) -> list[Action]:
        """Plays a guess that was made in good time."""
        if wins(guess.text, self.progress.secret):
            return self._win(self.progress.round, guess.text)
        objection = self._replies.objection(guess.text)
        self._note(guess, recorded=objection is None)
        if objection:
            return self._replies.remind(objection)
        before = self.progress.closest
        actions = self._replies.answer(guess, delayed=delayed)
        actions += self._teach_reply(guess.rivals)
        return actions if self.progress.closest == before else [*actions, self._likely_replies()]

    def _take_back(self) -> None:
        """Undoes the latest attempt, which "I said X" may still replace."""
        if self._attempt and self._attempt.recorded:
            self.progress.take_back()
            self._attempt = replace(self._attempt, recorded=False)

    def _mend(self, meant: Guess, number: int) -> list[Action]:
        """Puts what was meant in place of the latest attempt, as a guess of round `number`."""
        state = self._state
        self._take_back()
        self._attempt = None
        if wins(meant.text, self.progress.secret):
            return self._win(number, meant.text)
        if objection := self._replies.objection(meant.text):
            return [self._corrected(), *self._replies.remind(objection)]
        self._replies.judge(meant.text)
        if not state.setup.strict and self._mind.is_synonym(meant.text):
            cheer = Say(self._script("so_close"), "aside", "close", state.voice)
            return [self._corrected(), cheer]
        return [self._corrected()]

    def _corrected(self) -> Say:
        return self._state.say("corrected", "aside", closest=self.progress.closest)

    def _win(self, number: int, guess: str) -> list[Action]:
        """The secret was guessed in round `number`, perhaps by another name."""
        state = self._state
        secret, finder = self.progress.secret, self._finder()
        return [
            *state.stop(),
            Say(secret, "reply", "plain" if state.setup.strict else "leap", state.voice),
            Cue("win"),
            state.cheer(number),
            *self._afterword.won(finder, guess, number),
            End("won", state.winners(number), (secret,)),
        ]

    def _lose(self, why: str) -> list[Action]:
        news = [*self._state.stop(), Cue("lose"), self._state.say(why)]
        return [*news, *self._afterword.lost(), End("lost", used=(self.progress.secret,))]

    def _is_said_again(self, guess: Guess) -> bool:
        attempt = self._attempt
        return bool(attempt and attempt.guess and is_said_again(attempt.guess, guess))

    def _teach_reply(self, rivals: tuple[str, ...]) -> list[Action]:
        state, guess = self._state, self.progress.guesses[-1]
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
            self._note(None, recorded=False)
        return [*huh, *state.teach("teach_huh")] if (huh := state.huh()) else []

    def _i_said(self, told: said.ISaid) -> list[Action]:
        """Table talk such as "we said frog" must take nothing back."""
        meant = Guess(told.noun, when=told.when)
        if not meant.text:
            return []
        if not told.personal and any(is_secret(meant.text, it) for it in self.progress.guessed):
            return self._guess(meant)
        return self._correct(meant)

    def _plan(self) -> Placement:
        if self._planned is None:
            plan, opening = self._track.plan(), self._state.round_line(self.progress.round + 1)
            self._planned = replace(plan, lines=(opening, *plan.lines))
        return self._planned

    def _announce(self, placement: Placement, number: int) -> list[Say]:
        """The voice is not planned, since the teams may yet change who starts."""
        return [Say(line, voice=self._state.side_in(number)) for line in placement.lines]

    def _guess(self, guess: Guess) -> list[Action]:
        raise NotImplementedError

    def _guess_again(self, meant: Guess) -> list[Action]:
        """Answers the latest guess, said once more because it was misheard."""
        return self._correct(meant)

    def _correct(self, meant: Guess) -> list[Action]:
        """Answers "I said X"."""
        raise NotImplementedError

    def _scratch(self) -> list[Action]:
        raise NotImplementedError

    def _finder(self) -> str | None:
        """The player who is guessing, if the rounds know."""
        return None
