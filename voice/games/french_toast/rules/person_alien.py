"""A person holds the secret, and the host guesses against the clock."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from voice.games.french_toast.rules import intents as said
from voice.games.french_toast.rules.by_ear import which_of
from voice.games.french_toast.rules.intents import HINTS
from voice.games.french_toast.rules.progress import (
    CLOSER,
    FARTHER,
    FRENCH_TOAST,
    ROUNDS,
    SAME,
)
from voice.games.french_toast.rules.roles import Earthling
from voice.games.french_toast.rules.state import (
    BEFORE,
    IN_ROUND,
    RETOLD,
    State,
)
from voice.games.french_toast.rules.timing import (
    ANSWER_WAIT_S,
    HINT_WAIT_S,
    HURRIED_HINT_WAIT_S,
    SECRET_WAIT_S,
)
from voice.games.french_toast.rules.track import recap, wording
from voice.games.french_toast.rules.winning import wins
from voice.protocol.actions import Action, Confirm, Cue, End, Hush, Say, SayKind
from voice.protocol.common import Blurt, GiveUp, Guess, Mention, No, Ready, Skip, Unclear, Yes
from voice.protocol.events import Regrouped
from voice.protocol.expectation import AN_ANSWER, Expectation
from voice.protocol.intents import Intent, Rating, Stakes
from voice.protocol.listen import Free, Listen
from voice.protocol.moves import Move
from voice.words.describing import clue_in, describes, only_denies, says_more_than_a_rating
from voice.words.everyday import is_particular
from voice.words.guesses import forbidden, is_rude
from voice.words.lines import listing
from voice.words.sameness import is_secret

_ANSWERS = said.Verdict | said.GotIt | said.OtherOne | Yes | No
_SUGGESTED = 3


def _names_a_thing(told: said.Reveal) -> bool:
    """Unlike "it was pink"."""
    return not forbidden(told.noun)


def _is_particular(told: said.ItIs) -> bool:
    return is_particular(told.noun)


class PersonAlien:
    """`progress.track` holds the person's own ratings, so two hints may share a space."""

    def __init__(self, state: State, earthling: Earthling) -> None:
        self._state, self._progress, self._script = state, state.progress, state.script
        setup, progress = state.setup, state.progress
        self._earthling = earthling
        self._asked: str | None = None  # the guess that awaits its answer
        self._correcting_at = -1  # the move that will name the new closest guess
        self._fresh_hint: str | None = None  # given since the last answer
        self._fresh_clue = False  # likewise
        self._choosing = setup.intro and not progress.round  # "ready" means "I have a word"
        self._hinted_round = progress.round if len(progress.track) >= progress.round else 0

    def moves(self) -> Sequence[Move]:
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
        rows: Sequence[Move] = (
            Move(Ready | Yes | said.HaveWord, self._has_a_word, waiting and self._choosing),
            Move(Ready | Skip | said.NoHint, lambda _: self._start_round(), waiting),
            Move(said.NotReady, self._no_hurry, waiting),
            Move(Guess | Blurt, self._correct_to, self._correcting_at == self._state.moves),
            Move(said.TellHint, self._hear_hint),
            Move(said.Reveal, self._revealed, ask=self._ask_revealed, only=_names_a_thing),
            # "It's a rabbit" gives the secret away, but "it's a bird" is a clue.
            Move(said.ItIs, self._revealed, offer, ask=self._ask_revealed, only=_is_particular),
            Move(
                said.ItIs,
                lambda it: self._note_clue(it.text),
                offer,
                Stakes.HARMLESS,
                only=lambda it: not _is_particular(it),
            ),
            Move(said.Verdict, lambda it: self._answer(it.verdict), offer="offer_same" * offer),
            Move(No, lambda _: self._answer(FARTHER)),
            Move(said.GotIt, self._got_it, offer="offer_got_it" * offer),
            Move(Yes, self._closer_or_it, in_round),
            Move(said.Scratch, lambda _: self._scratch(), offer="offer_scratch" * offer),
            Move(said.Correction, self._correction, offer="offer_correction" * offer),
            Move(said.ISaid, lambda it: self._mishear(Guess(it.noun), it.rating)),
            Move(
                said.IsCloser,
                lambda it: self._choose(Guess(it.noun)) or self._correct(Guess(it.noun)),
            ),
            Move(said.OtherOne, self._other_one),
            Move(Guess, self._repeats),
            Move(Blurt, lambda it: self._repeats(Guess(it.noun))),
            Move(
                said.Reveal,
                lambda it: self._note_clue(it.noun),
                stakes=Stakes.HARMLESS,
                only=lambda it: not _names_a_thing(it),
            ),
            Move(Guess, lambda it: self._note_clue(it.text), only=lambda it: forbidden(it.text)),
            Move(
                Mention,
                lambda it: self._note_clue(it.text),
                stakes=Stakes.OVERHEARD,
                only=self._is_a_clue,
            ),
            Move(
                Blurt,
                lambda it: self._note_clue(it.text),
                waiting,
                Stakes.SLIGHT,
                only=lambda it: forbidden(it.noun),
            ),
            # Whatever else is said gets the question again.
            Move(Mention, self._prompt, stakes=Stakes.SLIGHT if waiting else None),
            Move(_ANSWERS | Guess | said.Stuck, self._prompt),
            Move(said.HaveWord, self._prompt, waiting),
        )
        if during("lesson"):  # whatever may be said between rounds cuts it short
            rows = tuple(row._replace(act=self._cut_lesson) for row in rows)
        return (*rows, Move(Unclear, lambda _: self._state.huh())) if waiting or in_round else ()

    def lesson(self) -> list[str]:
        return [
            self._script("earthling_lesson_role"),
            self._script("earthling_lesson_reply", start=FRENCH_TOAST),
            self._script("earthling_lesson_rest"),
        ]

    def introduction(self) -> str:
        return self._script("earthling_lesson_short")

    def latest_word(self) -> str:
        return self._asked or self._progress.closest

    def welcome(self) -> list[Action]:
        return self.begin()

    def begin(self) -> list[Action]:
        state = self._state
        if not self._progress.round_over:
            return self._start_clock()
        if self._progress.round == ROUNDS:
            return self.lose("earthling_lost")
        if not self._progress.round:
            ask = state.say("earthling_think")
        else:
            number = state.round_line(self._progress.round + 1)
            ask = Say(f"{number} {self._script('earthling_next_hint', ideas=self._ideas())}")
        if state.setup.intro:
            return [ask, *state.enter("waiting", self._remind_of_hint, HINT_WAIT_S)]
        return [ask, *state.enter("waiting", self._start_round, HURRIED_HINT_WAIT_S)]

    def listen(self) -> Listen:
        during = self._state.during
        if during("finale over"):
            return Listen(free="guess" if during("finale") else "nothing")
        asked = (self._asked, self._progress.closest) if self._asked and during(IN_ROUND) else ()
        free: Free = "text" if during(BEFORE) else "guess"
        expected = Expectation(tuple((word.lower(), AN_ANSWER) for word in asked))
        listen = Listen(free=free, keywords=HINTS, scale=HINTS, expected=expected)
        return replace(listen, claimed=asked, choices=asked, asks="openly" if asked else "")

    def guesser(self) -> None:
        return None

    def help(self) -> str:
        if self._state.phase == "finale":
            return self._script("earthling_what_was_it")
        if self._asked and self._state.phase != "waiting":
            return f"{self._choice().text} {self._script('earthling_help_answer')}"
        return self._script("earthling_help_hint", ideas=self._ideas())

    def hints(self) -> str:
        track, told = self._progress.track, self._progress.told
        placed = recap(dict(sorted(track.items(), key=lambda hint: hint[1])), self._script)
        clues = [self._script("earthling_told", clues=listing(told[-RETOLD:]))] if told else []
        return " ".join([*([placed] if track or not told else []), *clues])

    def regroup(self, change: Regrouped) -> list[Action]:
        return []

    def time_up(self) -> list[Action]:
        self._progress.round_over = True
        return [self._state.say("time_up"), *self._state.grace(self.begin)]

    def lose(self, why: str) -> list[Action]:
        state = self._state
        news = [
            *state.stop(),
            Cue("lose"),
            state.say("earthling_stopped" if why == "gave_up" else why),
        ]
        if state.setup.secret:
            return [*news, *self._learn(state.setup.secret)]
        ask = state.say("earthling_what_was_it")
        return [*news, ask, *state.enter("finale", lambda: self._learn(None), SECRET_WAIT_S)]

    def _cut_lesson(self, intent: Intent) -> list[Action]:
        if isinstance(intent, Mention) and self._is_a_clue(intent):
            return self._note_clue(intent.text)
        return self._hear_hint(intent) if isinstance(intent, said.TellHint) else self.begin()

    def _has_a_word(self, intent: Intent) -> list[Action]:
        self._choosing = False
        return [self._state.say("earthling_first_hint", ideas=self._ideas())]

    def _no_hurry(self, intent: Intent) -> list[Action]:
        patience = self._state.say("earthling_no_hurry")
        return [patience, *self._state.enter("waiting", self._remind_of_hint, HINT_WAIT_S)]

    def _prompt(self, intent: Intent) -> list[Action]:
        if self._state.phase != "waiting":
            return self._ask_which()
        return [self._state.say("earthling_help_hint", ideas=self._ideas())]

    def _repeats(self, guess: Guess) -> list[Action]:
        """Repeating the closest guess is also how the rulebook's Alien starts a round."""
        starts = self._state.phase == "waiting" and is_secret(guess.text, self._progress.closest)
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
        if not self._progress.guesses:
            return []
        last = self._progress.guesses[-1]
        return self._mishear(Guess(last.against if last.verdict == CLOSER else last.text))

    @property
    def _tried(self) -> tuple[str, ...]:
        return FRENCH_TOAST, *self._progress.guessed, self._asked or FRENCH_TOAST

    def _ideas(self) -> str:
        unused = [hint for hint in self._state.box.hints if hint not in self._progress.track]
        drawn = Random(self._progress.seed + self._progress.round).sample(unused, _SUGGESTED)
        return listing(drawn, "or")

    def _remind_of_hint(self) -> list[Action]:
        reminder = self._state.say("earthling_help_hint", ideas=self._ideas())
        # Before the first round the person may still be choosing a word.
        then = self._start_round if self._progress.round else None
        return [reminder, *self._state.enter("waiting", then, HINT_WAIT_S)]

    def _hear_hint(self, hint: said.TellHint) -> list[Action]:
        rating = hint.rating
        if rating and (rating.like or not says_more_than_a_rating(hint.text)):
            return self._note_hint(rating)
        holds = rating and self._earthling.bears_out(hint.text, rating.quality, rating.degree)
        return self._note_clue(hint.text, rating if holds else None) or self._prompt(hint)

    def _is_a_clue(self, talk: Mention) -> bool:
        """Unless a clue has just been asked for, most that opens with "it's" is table talk."""
        asked_for = self._state.during(BEFORE) and describes(talk.text)
        denied = self._asked is not None and only_denies(talk.text, self._asked)
        return (
            asked_for
            or denied
            or (" " in talk.text and self._earthling.recognises(clue_in(talk.text)))
        )

    def _note_clue(self, text: str, rating: Rating | None = None) -> list[Action]:
        """A child may give any number, at any time. One in place of an answer is a "no"."""
        state, progress = self._state, self._progress
        if not (text := clue_in(text)):
            return []
        if self._asked and only_denies(text, self._asked):
            return self._answer(FARTHER)
        if is_rude(text) and not state.setup.profanity:
            return [state.say("no_rude_again", "aside")]
        progress.told.append(text)
        self._fresh_clue, self._fresh_hint = True, None
        noted = state.say("earthling_clue", "aside", clue=text)
        if (
            rating
            and rating.quality not in progress.track
            and len(progress.track) < progress.round + progress.round_over <= ROUNDS
        ):
            progress.track[rating.quality], self._fresh_hint = rating.degree, rating.quality
            hint = wording(rating.quality, rating.degree, self._script)
            noted = state.say("earthling_hint_and_clue", "aside", hint=hint, clue=text)
        if progress.round_over:
            if progress.round == ROUNDS:
                return [noted]
            return [*([Hush()] if state.phase == "grace" else []), noted, *self._start_round()]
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
        hint, measure = told.quality, state.box.find_card(told.like)
        rating = measure.ratings[hint] if measure else told.degree
        progress = self._progress
        due = progress.round + progress.round_over
        if hint not in progress.track:
            if self._hinted_round == due or not len(progress.track) < due <= ROUNDS:
                return [state.say("earthling_one_hint", "aside"), *self._ask_which()]
            self._hinted_round, self._fresh_hint, self._fresh_clue = due, hint, False
        progress.track[hint] = rating
        noted = Say(wording(hint, rating, self._script), "aside")
        if not progress.round_over:
            return [noted, *self._ask_which()]
        if self._hinted_round != due:
            return [noted, state.say("earthling_moved")]
        return [*([Hush()] if state.phase == "grace" else []), noted, *self._start_round()]

    def _start_round(self) -> list[Action]:
        self._choosing = False
        self._progress.round += 1
        self._progress.round_over = False
        return self._start_clock()

    def _start_clock(self) -> list[Action]:
        opening = self._state.say("closest", closest=self._progress.closest)
        taught = self._state.teach("earthling_teach_reply", start=self._progress.closest)
        return [*(taught or [opening]), self._state.timer(), *self._guess("line")]

    def _guess(self, kind: SayKind) -> list[Action]:
        progress = self._progress
        self._asked = self._earthling.guess(
            progress.answers, progress.track, progress.closest, progress.told
        )
        return [Say(f"{self._asked.capitalize()}?", kind), *self._await_answer()]

    def _await_answer(self) -> list[Action]:
        return self._state.enter("playing", lambda: [self._choice()], ANSWER_WAIT_S)

    def _choice(self) -> Say:
        return self._state.say("earthling_which", guess=self._asked, closest=self._progress.closest)

    def _ask_which(self) -> list[Action]:
        if self._state.phase != "playing":
            return []
        return [self._choice(), *self._await_answer()]

    def _closer_or_it(self, yes: Yes) -> list[Action]:
        """A bare "yes" may mean "you got it", or only "closer"."""
        state = self._state
        if self._asked is None:
            return []
        question = state.say("earthling_is_it", "aside", guess=self._asked)
        check = Confirm(question, said.GotIt(), said.Verdict(CLOSER))
        if state.phase == "grace":
            return [Hush(), check, *state.grace(self.begin)]
        return [check, *self._await_answer()]

    def _choose(self, guess: Guess) -> list[Action]:
        word = self._asked and which_of(guess, (self._asked, self._progress.closest))
        return self._answer(CLOSER if word == self._asked else FARTHER) if word else []

    def _answer(self, verdict: int) -> list[Action]:
        """An answer counts after the buzzer too, since its guess came before it."""
        state, asked = self._state, self._asked
        if asked is None:
            return []
        self._progress.record(asked, verdict)
        self._asked, self._fresh_hint, self._fresh_clue = None, None, False
        if state.phase == "playing":
            return self._guess("reply")
        return [state.say("earthling_noted")]

    def _scratch(self) -> list[Action]:
        state = self._state
        progress = self._progress
        if self._fresh_hint or self._fresh_clue:
            progress.track.pop(self._fresh_hint or "", None)
            del progress.told[len(progress.told) - self._fresh_clue :]
            self._hinted_round, self._fresh_hint, self._fresh_clue = 0, None, False
            return [state.say("earthling_hint_again", "aside")]
        if not progress.guesses:
            return [state.say("nothing_to_scratch", "aside", closest=progress.closest)]
        undone = progress.guesses.pop()
        if undone.chosen:
            return self._corrected()
        self._asked = undone.text
        again = [state.say("forgotten", "aside"), self._choice()]
        if state.phase == "grace":
            return [Hush(), *again, *state.grace(self.begin)]
        return [*again, *(self._await_answer() if state.phase == "playing" else [])]

    def _mishear(self, meant: Guess, rating: Rating | None = None) -> list[Action]:
        """An "I said X" mends the latest hint or answer, unless X answers the guess in hand."""
        progress = self._progress
        if self._fresh_hint and rating:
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
        return self._choose(meant) or self._correct(meant)

    def _correct(self, meant: Guess) -> list[Action]:
        """The Alien's right to make any earlier guess the closest."""
        progress = self._progress
        word = which_of(meant, self._tried)
        if word is None:
            return [self._state.say("earthling_never_guessed", "aside")]
        if word != progress.closest:
            progress.record(word, CLOSER, chosen=word != self._asked)
            self._asked = None
        return self._corrected()

    def _corrected(self) -> list[Action]:
        state = self._state
        news = state.say("corrected", "aside", closest=self._progress.closest)
        if state.phase == "playing":
            return [news, *self._guess("line")]
        return [Hush(), news, *state.grace(self.begin)] if state.phase == "grace" else [news]

    def _win(self, word: str) -> list[Action]:
        state = self._state
        won = state.say("earthling_won", secret=word)
        return [*state.stop(), Cue("win"), won, *state.retell("trail", last=word), End("won")]

    def _learn(self, secret: str | None) -> list[Action]:
        state = self._state
        if not secret:
            line = state.say("earthling_untold")
        elif is_rude(secret) and not state.setup.profanity:
            line = state.say("earthling_rude")
        elif any(wins(guess, secret) for guess in self._progress.guessed):
            line = state.say("earthling_had_it", secret=secret)
        else:
            line = state.say("earthling_learned", secret=secret)
        return [*state.enter("over"), line, *state.retell("trail"), End("lost")]
