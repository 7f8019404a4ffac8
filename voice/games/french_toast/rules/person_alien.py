"""A person holds the secret, and the host guesses against the clock."""

from collections.abc import Sequence
from dataclasses import replace

from voice.games.french_toast.rules import intents as said
from voice.games.french_toast.rules import timing
from voice.games.french_toast.rules.by_ear import which_of
from voice.games.french_toast.rules.game import FrenchToast
from voice.games.french_toast.rules.intents import HINTS
from voice.games.french_toast.rules.person_clues import PersonClues
from voice.games.french_toast.rules.progress import CLOSER, FARTHER, FRENCH_TOAST, ROUNDS, SAME
from voice.games.french_toast.rules.roles import Earthling
from voice.games.french_toast.rules.state import BEFORE, IN_ROUND, State
from voice.games.french_toast.rules.winning import wins
from voice.protocol.actions import Action, Confirm, Cue, End, Hush, Say, SayKind
from voice.protocol.common import Blurt, GiveUp, Guess, Mention, No, Ready, Skip, Unclear, Yes
from voice.protocol.expectation import AN_ANSWER, Expectation
from voice.protocol.intents import Intent, Rating, Stakes
from voice.protocol.listen import Free, Listen
from voice.protocol.moves import Move
from voice.words.describing import clue_in, only_denies, says_more_than_a_rating
from voice.words.everyday import is_particular
from voice.words.guesses import forbidden
from voice.words.sameness import is_secret

_ANSWERS = said.Verdict | said.GotIt | said.OtherOne | Yes | No


class PersonAlien(FrenchToast):
    _introduction = "earthling_lesson_short"

    def __init__(self, state: State, earthling: Earthling) -> None:
        super().__init__(state)
        self._earthling, self._clues = earthling, PersonClues(state, earthling)
        self._asked: str | None = None  # the guess that awaits its answer
        self._correcting_at = -1  # the move that will name the new closest guess
        self._choosing = state.setup.intro and not self.progress.round  # "ready": "I have a word"

    def _moves(self) -> Sequence[Move]:
        during = self._state.during
        if during("finale"):
            return (
                Move(said.GotIt, self._claim_win, only=lambda it: not it.noun),
                Move(said.GotIt | said.ItWas, lambda it: self._learn(it.noun)),
                Move(Guess, lambda it: self._learn(it.text), wants="noun"),
                Move(No | Skip | GiveUp, lambda _: self._learn(None)),
                Move(Unclear, lambda _: self._state.huh()),
            )
        waiting, in_round = during(BEFORE), during(IN_ROUND)
        offer = in_round and self._asked is not None
        revealing = Move(said.Reveal, self._revealed, ask=self._ask_revealed)

        def clue(told: Guess | Mention | said.ItIs) -> list[Action]:
            return self._note_clue(told.text)

        rows: Sequence[Move] = (
            Move(Ready | Yes | said.HaveWord, self._has_a_word, waiting and self._choosing),
            Move(Ready | Skip | said.NoHint, lambda _: self._start_round(), waiting),
            Move(said.NotReady, self._no_hurry, waiting),
            Move(Guess | Blurt, self._correct_to, self._correcting_at == self._state.moves),
            # A misheard hint would start the clock, and mislead every guess.
            Move(said.TellHint, self._hear_hint, stakes=Stakes.SLIGHT),
            Move(said.TellHint, lambda _: [self._state.say("earthling_hint_missed", "aside")]),
            revealing._replace(only=lambda it: not forbidden(it.noun)),  # unlike "it was pink"
            # "It's a rabbit" gives the secret away, but "it's a bird" is a clue.
            revealing._replace(kind=said.ItIs, when=offer, only=lambda it: is_particular(it.noun)),
            Move(
                said.ItIs, clue, offer, Stakes.HARMLESS, only=lambda it: not is_particular(it.noun)
            ),
            Move(said.Verdict, lambda it: self._answer(it.verdict), offer="offer_same" * offer),
            Move(No, lambda _: self._answer(FARTHER)),
            Move(said.GotIt, self._got_it, offer="offer_got_it" * offer),
            Move(Yes, self._closer_or_it, in_round),
            Move(said.Scratch, lambda _: self._scratch(), offer="offer_scratch" * offer),
            Move(said.Correction, self._correction, offer="offer_correction" * offer),
            Move(said.ISaid, lambda it: self._mishear(Guess(it.noun), it.rating)),
            Move(said.IsCloser, lambda it: self._choose_any(Guess(it.noun))),
            Move(said.OtherOne, self._other_one),
            Move(Guess, self._repeats),
            Move(Blurt, lambda it: self._repeats(Guess(it.noun))),
            Move(
                said.Reveal,
                lambda it: self._note_clue(it.noun),
                stakes=Stakes.HARMLESS,
                only=lambda it: forbidden(it.noun),
            ),
            Move(Guess, clue, only=lambda it: forbidden(it.text)),
            Move(Mention, clue, stakes=Stakes.OVERHEARD, only=self._is_a_clue),
            Move(Blurt, clue, waiting, Stakes.SLIGHT, only=lambda it: forbidden(it.noun)),
            # Whatever else is said gets the question again.
            Move(Mention, self._prompt, stakes=Stakes.SLIGHT if waiting else None),
            Move(_ANSWERS | Guess | said.Stuck, self._prompt),
            Move(said.HaveWord, self._prompt, waiting),
        )
        if during("lesson"):  # whatever may be said between rounds cuts it short
            rows = tuple(row._replace(act=self._cut_lesson) for row in rows)
        return (*rows, Move(Unclear, lambda _: self._state.huh())) if waiting or in_round else ()

    def _lesson(self) -> list[str]:
        return [
            self._script("earthling_lesson_role"),
            self._script("earthling_lesson_reply", start=FRENCH_TOAST),
            self._script("earthling_lesson_rest"),
        ]

    def _latest_word(self) -> str:
        return self._asked or self.progress.closest

    def _begin(self) -> list[Action]:
        state = self._state
        if not self.progress.round_over:
            return self._start_clock()
        if self.progress.round == ROUNDS:
            return self._lose("earthling_lost")
        if not self.progress.round:
            ask = state.say("earthling_think")
        else:
            number = state.round_line(self.progress.round + 1)
            ask = Say(f"{number} {self._script('earthling_next_hint', ideas=self._clues.ideas())}")
        if state.setup.intro:
            return [ask, *state.enter("waiting", self._remind_of_hint, timing.HINT_WAIT_S)]
        return [ask, *state.enter("waiting", self._start_round, timing.HURRIED_HINT_WAIT_S)]

    def listen(self) -> Listen:
        during = self._state.during
        if during("finale over"):
            return Listen(free="guess" if during("finale") else "nothing")
        asked = (self._asked, self.progress.closest) if self._asked and during(IN_ROUND) else ()
        free: Free = "text" if during(BEFORE) else "guess"
        expected = Expectation(tuple((word.lower(), AN_ANSWER) for word in asked))
        listen = Listen(free=free, keywords=HINTS, scale=HINTS, expected=expected)
        return replace(listen, claimed=asked, choices=asked, asks="openly" if asked else "")

    def _advice(self) -> str:
        if self._state.phase == "finale":
            return self._script("earthling_what_was_it")
        if self._asked and self._state.phase != "waiting":
            return f"{self._choice().text} {self._script('earthling_help_answer')}"
        return self._script("earthling_help_hint", ideas=self._clues.ideas())

    def _hints(self) -> str:
        return self._clues.retell()

    def _time_up(self) -> list[Action]:
        self.progress.round_over = True
        return [self._state.say("time_up"), *self._state.grace(self._begin)]

    def _lose(self, why: str) -> list[Action]:
        state = self._state
        key = "earthling_stopped" if why == "gave_up" else why
        news = [*state.stop(), Cue("lose"), state.say(key)]
        if state.setup.secret:
            return [*news, *self._learn(state.setup.secret)]
        ask = state.say("earthling_what_was_it")
        return [*news, ask, *state.enter("finale", lambda: self._learn(None), timing.SECRET_WAIT_S)]

    def _cut_lesson(self, intent: Intent) -> list[Action]:
        if isinstance(intent, Mention) and self._is_a_clue(intent):
            return self._note_clue(intent.text)
        return self._hear_hint(intent) if isinstance(intent, said.TellHint) else self._begin()

    def _has_a_word(self, intent: Intent) -> list[Action]:
        self._choosing = False
        return [self._state.say("earthling_first_hint", ideas=self._clues.ideas())]

    def _no_hurry(self, intent: Intent) -> list[Action]:
        patience = self._state.say("earthling_no_hurry")
        return [patience, *self._state.enter("waiting", self._remind_of_hint, timing.HINT_WAIT_S)]

    def _prompt(self, intent: Intent) -> list[Action]:
        if self._state.phase != "waiting":
            return self._ask_which()
        return [self._state.say("earthling_help_hint", ideas=self._clues.ideas())]

    def _repeats(self, guess: Guess) -> list[Action]:
        """Repeating the closest guess is also how the rulebook's Alien starts a round."""
        starts = self._state.phase == "waiting" and is_secret(guess.text, self.progress.closest)
        return self._start_round() if starts else self._choose(guess)

    def _got_it(self, got: said.GotIt) -> list[Action]:
        if not got.noun:
            return self._claim_win(got)
        word = which_of(Guess(got.noun), self._tried)
        return self._win(word) if word else [self._state.say("earthling_never_guessed", "aside")]

    def _claim_win(self, intent: Intent) -> list[Action]:
        return self._win(self._asked) if self._asked else []

    def _correction(self, correction: said.Correction) -> list[Action]:
        if correction.noun:
            return self._correct(Guess(correction.noun))
        self._correcting_at = self._state.moves
        return [self._state.say("earthling_to_what", "aside")]

    def _correct_to(self, meant: Guess | Blurt) -> list[Action]:
        return self._correct(meant if isinstance(meant, Guess) else Guess(meant.noun))

    def _other_one(self, intent: Intent) -> list[Action]:
        if not self.progress.guesses:
            return []
        last = self.progress.guesses[-1]
        return self._mishear(Guess(last.against if last.verdict == CLOSER else last.text))

    @property
    def _tried(self) -> tuple[str, ...]:
        return FRENCH_TOAST, *self.progress.guessed, self._asked or FRENCH_TOAST

    def _remind_of_hint(self) -> list[Action]:
        reminder = self._state.say("earthling_help_hint", ideas=self._clues.ideas())
        # Before the first round the person may still be choosing a word.
        then = self._start_round if self.progress.round else None
        return [reminder, *self._state.enter("waiting", then, timing.HINT_WAIT_S)]

    def _hear_hint(self, hint: said.TellHint) -> list[Action]:
        rating = hint.rating
        if rating and (rating.like or not says_more_than_a_rating(hint.text)):
            return self._note_hint(rating)
        holds = rating and self._earthling.bears_out(hint.text, rating.quality, rating.degree)
        return self._note_clue(hint.text, rating if holds else None) or self._prompt(hint)

    def _is_a_clue(self, talk: Mention) -> bool:
        return self._clues.is_a_clue(talk.text, self._asked)

    def _note_clue(self, text: str, rating: Rating | None = None) -> list[Action]:
        """A child may give any number, at any time. One in place of an answer is a "no"."""
        state, progress = self._state, self.progress
        if not (text := clue_in(text)):
            return []
        if self._asked and only_denies(text, self._asked):
            return self._answer(FARTHER)
        if state.will_not_say(text):
            return [state.say("no_rude_again", "aside")]
        noted = self._clues.add_clue(text, rating)
        if progress.round_over:
            if progress.round == ROUNDS:
                return [noted]
            return [*state.cut_grace(), noted, *self._start_round()]
        if self._asked:
            progress.record(self._asked, FARTHER)
        return [noted, *self._guess("line")]

    def _ask_revealed(self, told: said.ItWas) -> Confirm:
        return Confirm(self._state.say("earthling_give_up", "aside"), told)

    def _revealed(self, told: said.ItWas) -> list[Action]:
        if self._asked and wins(self._asked, told.noun):
            return self._win(self._asked)
        return [*self._state.stop(), *self._learn(told.noun)]

    def _note_hint(self, told: Rating) -> list[Action]:
        state = self._state
        if not (noted := self._clues.add_hint(told)):
            return [state.say("earthling_one_hint", "aside"), *self._ask_which()]
        if not self.progress.round_over:
            return [noted, *self._ask_which()]
        if not self._clues.hinted:
            return [noted, state.say("earthling_moved")]
        return [*state.cut_grace(), noted, *self._start_round()]

    def _start_round(self) -> list[Action]:
        self._choosing = False
        self.progress.round += 1
        self.progress.round_over = False
        return self._start_clock()

    def _start_clock(self) -> list[Action]:
        opening = self._state.say("closest", closest=self.progress.closest)
        taught = self._state.teach("earthling_teach_reply", start=self.progress.closest)
        return [*(taught or [opening]), self._state.timer(), *self._guess("line")]

    def _guess(self, kind: SayKind) -> list[Action]:
        progress = self.progress
        self._asked = self._earthling.guess(
            progress.answers, progress.track, progress.closest, progress.told
        )
        return [Say(f"{self._asked.capitalize()}?", kind), *self._await_answer()]

    def _await_answer(self) -> list[Action]:
        return self._state.enter("playing", lambda: [self._choice()], timing.ANSWER_WAIT_S)

    def _choice(self) -> Say:
        return self._state.say("earthling_which", guess=self._asked, closest=self.progress.closest)

    def _ask_which(self) -> list[Action]:
        return self._ask(self._choice()) if self._state.phase == "playing" else []

    def _closer_or_it(self, yes: Yes) -> list[Action]:
        """A bare "yes" may mean "you got it", or only "closer"."""
        if self._asked is None:
            return []
        question = self._state.say("earthling_is_it", "aside", guess=self._asked)
        return self._ask(Confirm(question, said.GotIt(), said.Verdict(CLOSER)))

    def _ask(self, *question: Action) -> list[Action]:
        """Gives them the whole wait again in which to answer."""
        if self._state.phase == "grace":
            return [Hush(), *question, *self._state.grace(self._begin)]
        return [*question, *(self._await_answer() if self._state.phase == "playing" else [])]

    def _choose(self, guess: Guess) -> list[Action]:
        word = self._asked and which_of(guess, (self._asked, self.progress.closest))
        return self._answer(CLOSER if word == self._asked else FARTHER) if word else []

    def _answer(self, verdict: int) -> list[Action]:
        """An answer counts after the buzzer too, since its guess came before it."""
        state, asked = self._state, self._asked
        if asked is None:
            return []
        self.progress.record(asked, verdict)
        self._asked = None
        self._clues.settle()
        if state.phase == "playing":
            return self._guess("reply")
        return [state.say("earthling_noted")]

    def _scratch(self) -> list[Action]:
        state, progress = self._state, self.progress
        if self._clues.take_back():
            return [state.say("earthling_hint_again", "aside")]
        if not progress.guesses:
            return [state.say("nothing_to_scratch", "aside", closest=progress.closest)]
        undone = progress.guesses.pop()
        if undone.chosen:
            return self._corrected()
        self._asked = undone.text
        return self._ask(state.say("forgotten", "aside"), self._choice())

    def _mishear(self, meant: Guess, rating: Rating | None = None) -> list[Action]:
        """An "I said X" mends the latest hint or answer, unless X answers the guess in hand."""
        progress = self.progress
        if self._clues.fresh_hint and rating:
            self._scratch()
            return self._note_hint(rating)
        if progress.guesses and not (last := progress.guesses[-1]).chosen:
            same = is_secret(meant.text, "same")
            passed_over = last.against if last.verdict == CLOSER else last.text
            if same or which_of(meant, (last.against, last.text, self._asked or "")) == passed_over:
                progress.guesses.pop()
                flipped = FARTHER if last.verdict == CLOSER else CLOSER
                progress.record(last.text, SAME if same else flipped)
                return self._corrected()
        # "Very heavy" can sound a little like either word.
        named = any(is_secret(meant.text, it) for it in (self._asked or "", progress.closest))
        if rating and not named:
            return self._note_hint(rating)
        return self._choose_any(meant)

    def _choose_any(self, meant: Guess) -> list[Action]:
        return self._choose(meant) or self._correct(meant)

    def _correct(self, meant: Guess) -> list[Action]:
        """The Alien's right to make any earlier guess the closest."""
        progress = self.progress
        word = which_of(meant, self._tried)
        if word is None:
            return [self._state.say("earthling_never_guessed", "aside")]
        if word != progress.closest:
            progress.record(word, CLOSER, chosen=word != self._asked)
            self._asked = None
        return self._corrected()

    def _corrected(self) -> list[Action]:
        state = self._state
        news = state.say("corrected", "aside", closest=self.progress.closest)
        return [news, *self._guess("line")] if state.phase == "playing" else self._ask(news)

    def _win(self, word: str) -> list[Action]:
        state = self._state
        won = state.say("earthling_won", secret=word)
        return [*state.stop(), Cue("win"), won, *state.retell("trail", last=word), End("won")]

    def _learn(self, secret: str | None) -> list[Action]:
        state = self._state
        if not secret:
            line = state.say("earthling_untold")
        elif state.will_not_say(secret):
            line = state.say("earthling_rude")
        elif any(wins(guess, secret) for guess in self.progress.guessed):
            line = state.say("earthling_had_it", secret=secret)
        else:
            line = state.say("earthling_learned", secret=secret)
        return [*state.enter("over"), line, *state.retell("trail"), End("lost")]
