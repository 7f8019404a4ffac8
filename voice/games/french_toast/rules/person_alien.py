"""A person holds the secret, and the host guesses against the clock."""

from collections.abc import Sequence
from random import Random

from voice.games.french_toast.rules.by_ear import which_of
from voice.games.french_toast.rules.cards import find_card, hints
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
    Move,
    State,
    slot_guess,
)
from voice.games.french_toast.rules.timing import (
    ANSWER_WAIT_S,
    HINT_WAIT_S,
    HURRIED_HINT_WAIT_S,
    SECRET_WAIT_S,
)
from voice.games.french_toast.rules.track import recap, wording
from voice.protocol.actions import Action, Confirm, Cue, End, Free, Hush, Listen, Say, SayKind
from voice.protocol.events import Heard, Unclear
from voice.words.guesses import is_rude
from voice.words.lines import listing
from voice.words.sameness import is_secret

_VERDICTS = {"toast_closer": CLOSER, "toast_same": SAME, "toast_farther": FARTHER, "no": FARTHER}
_BEGINNINGS = "ready skip toast_no_hint toast_have_word"
_ANSWERS = "toast_closer toast_same toast_farther yes no"
_KEYWORDS = ("toast_hint", "toast_opposite", "toast_degree")
_SUGGESTED = 3


class PersonAlien:
    """`progress.track` holds the person's own ratings, so two hints may share a space."""

    def __init__(self, state: State, earthling: Earthling) -> None:
        self._state, self._progress, self._script = state, state.progress, state.script
        setup, progress = state.setup, state.progress
        self._earthling = earthling
        self._asked: str | None = None  # the guess that awaits its answer
        self._correcting_at = -1  # the move that will name the new closest guess
        self._fresh_hint: str | None = None  # given since the last answer
        self._choosing = setup.intro and not progress.round  # "ready" means "I have a word"
        self._hinted_round = progress.round if len(progress.track) >= progress.round else 0

    def moves(self) -> Sequence[Move]:
        under_way, correcting = f"waiting {IN_ROUND}", self._correcting_at == self._state.moves
        rows = (
            Move("waiting", _BEGINNINGS, self._between_rounds),
            Move("waiting", "toast_not_ready", self._no_hurry),
            Move(under_way, "toast_got_it", self._got_it),
            Move(under_way, _ANSWERS, self._respond),
            Move(under_way, "toast_correction", self._correction),
            Move(under_way, "guess text", self._correct, when=correcting),
            Move(under_way, "toast_i_said", lambda heard: self._mishear(slot_guess(heard))),
            Move(under_way, "toast_scratch", lambda _: self._scratch()),
            Move(under_way, "toast_is_closer", self._is_closer),
            Move(under_way, "toast_other_one", self._other_one),
            Move(under_way, "toast_tell_hint", self._respond),
            Move(under_way, "*", self._respond),
            Move("finale", "toast_got_it toast_it_was no skip *", self._hear_secret),
        )
        # Whatever may be said between rounds cuts the lesson short.
        anything = " ".join(row.intents for row in rows if "waiting" in row.phases)
        return (*rows, Move("lesson", anything, lambda it: self._hear_hint(it) or self.begin()))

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

    def free_speech(self) -> Listen:
        if self._state.phase == "over":
            return Listen()
        free: Free = "text" if self._state.during(BEFORE) else "guess"
        return Listen((), free, () if self._state.phase == "finale" else _KEYWORDS)

    def guesser(self) -> None:
        return None

    def unclear(self, event: Unclear) -> list[Action]:
        return self._state.huh()

    def claims(self, heard: Heard) -> bool:
        if self._asked is None or self._state.phase not in ("opening", "playing", "grace"):
            return False
        return any(is_secret(heard.text, word) for word in (self._asked, self._progress.closest))

    def help(self) -> str:
        if self._state.phase == "finale":
            return self._script("earthling_what_was_it")
        if self._asked and self._state.phase != "waiting":
            return f"{self._script('earthling_help_answer')} {self._choice().text}"
        return self._script("earthling_help_hint", ideas=self._ideas())

    def hints(self) -> str:
        return recap(dict(sorted(self._progress.track.items(), key=lambda h: h[1])), self._script)

    def time_up(self) -> list[Action]:
        self._progress.round_over = True
        return [self._state.say("time_up"), *self._state.grace(self.begin)]

    def lose(self, why: str) -> list[Action]:
        state = self._state
        news = [*state.stop(), Cue("lose"), state.say(why)]
        if state.setup.secret:
            return [*news, *self._learn(state.setup.secret)]
        ask = state.say("earthling_what_was_it")
        return [*news, ask, *state.enter("finale", lambda: self._learn(None), SECRET_WAIT_S)]

    def _got_it(self, heard: Heard) -> list[Action]:
        if not heard.noun:
            return self._respond(heard)
        word = which_of(slot_guess(heard), self._tried)
        return self._win(word) if word else [self._state.say("earthling_never_guessed", "aside")]

    def _correction(self, heard: Heard) -> list[Action]:
        if heard.noun:
            return self._correct(slot_guess(heard))
        self._correcting_at = self._state.moves
        return [self._state.say("earthling_to_what", "aside")]

    def _is_closer(self, heard: Heard) -> list[Action]:
        return self._hear_answer(slot_guess(heard)) or self._correct(slot_guess(heard))

    def _other_one(self, heard: Heard) -> list[Action]:
        if not self._progress.guesses:
            return self._respond(heard)
        last = self._progress.guesses[-1]
        return self._mishear(Heard("guess", last.against if last.verdict == CLOSER else last.text))

    def _no_hurry(self, heard: Heard) -> list[Action]:
        patience = self._state.say("earthling_no_hurry")
        return [patience, *self._state.enter("waiting", self._remind_of_hint, HINT_WAIT_S)]

    def _respond(self, heard: Heard) -> list[Action]:
        if self._state.phase == "waiting":
            return self._between_rounds(heard)
        return self._hear_answer(heard) or self._hear_hint(heard) or self._ask_which()

    def _between_rounds(self, heard: Heard) -> list[Action]:
        if heard.intent in ("ready", "yes", "toast_have_word") and self._choosing:
            self._choosing = False
            return [self._state.say("earthling_first_hint", ideas=self._ideas())]
        # Repeating the closest guess is how the rulebook's Alien starts a round.
        starts = heard.intent in ("ready", "skip", "toast_no_hint")
        if starts or is_secret(heard.text, self._progress.closest):
            return self._start_round()
        if hinted := self._hear_hint(heard):
            return hinted
        if heard.intent != "yes" and (answered := self._hear_answer(heard)):
            return answered
        if heard.intent == "text" and heard.doubtful:
            return []
        if heard.intent == "toast_tell_hint":
            return [self._state.say("earthling_other_hint", ideas=self._ideas())]
        return [self._state.say("earthling_help_hint", ideas=self._ideas())]

    @property
    def _tried(self) -> tuple[str, ...]:
        return FRENCH_TOAST, *self._progress.guessed, self._asked or FRENCH_TOAST

    def _ideas(self) -> str:
        unused = [hint for hint in hints() if hint not in self._progress.track]
        drawn = Random(self._progress.seed + self._progress.round).sample(unused, _SUGGESTED)
        return listing(drawn, "or")

    def _remind_of_hint(self) -> list[Action]:
        reminder = self._state.say("earthling_help_hint", ideas=self._ideas())
        # Before the first round the person may still be choosing a word.
        then = self._start_round if self._progress.round else None
        return [reminder, *self._state.enter("waiting", then, HINT_WAIT_S)]

    def _hear_hint(self, heard: Heard) -> list[Action]:
        state = self._state
        if heard.hint is None:
            return []
        hint, measure = heard.hint.name, find_card(heard.hint.like)
        rating = measure.ratings[hint] if measure else heard.hint.rating
        progress = self._progress
        due = progress.round + progress.round_over
        if hint not in progress.track:
            if self._hinted_round == due or due > ROUNDS:
                return [state.say("earthling_one_hint", "aside"), *self._ask_which()]
            self._hinted_round, self._fresh_hint = due, hint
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
        self._asked = self._earthling.guess(progress.answers, progress.track, progress.closest)
        return [Say(f"{self._asked.capitalize()}?", kind), *self._await_answer()]

    def _await_answer(self) -> list[Action]:
        return self._state.enter("playing", lambda: [self._choice()], ANSWER_WAIT_S)

    def _choice(self) -> Say:
        return self._state.say("earthling_which", guess=self._asked, closest=self._progress.closest)

    def _ask_which(self) -> list[Action]:
        if self._state.phase != "playing":
            return []
        return [self._choice(), *self._await_answer()]

    def _hear_answer(self, heard: Heard) -> list[Action]:
        """An answer counts after the buzzer too, since its guess came before it."""
        state = self._state
        asked, closest = self._asked, self._progress.closest
        if asked is None:
            return []
        if heard.intent == "toast_got_it":
            return self._win(asked)
        if heard.intent == "yes":
            # A bare "yes" may mean "you got it", or only "closer".
            question = state.say("earthling_is_it", "aside", guess=asked)
            check = Confirm(question, Heard("toast_got_it", ""), Heard("toast_closer", ""))
            if state.phase == "grace":
                return [Hush(), check, *state.grace(self.begin)]
            return [check, *self._await_answer()]
        verdict = _VERDICTS.get(heard.intent)
        if verdict is None:
            word = which_of(heard, (asked, closest))
            # "It's very heavy" can sound a little like either word.
            if word is None or (heard.hint and not is_secret(heard.text, word)):
                return []
            verdict = CLOSER if word == asked else FARTHER
        self._progress.record(asked, verdict)
        self._asked = self._fresh_hint = None
        if state.phase == "playing":
            return self._guess("reply")
        return [state.say("earthling_noted")]

    def _scratch(self) -> list[Action]:
        state = self._state
        progress = self._progress
        if self._fresh_hint:
            del progress.track[self._fresh_hint]
            self._hinted_round, self._fresh_hint = 0, None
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

    def _mishear(self, meant: Heard) -> list[Action]:
        """An "I said X" mends the latest hint or answer, unless X answers the guess in hand."""
        progress = self._progress
        if self._fresh_hint and meant.hint:
            self._scratch()
            return self._hear_hint(meant)
        if progress.guesses and not (last := progress.guesses[-1]).chosen:
            same = is_secret(meant.text, "same")
            passed_over = last.against if last.verdict == CLOSER else last.text
            if same or which_of(meant, (last.against, last.text, self._asked or "")) == passed_over:
                progress.guesses.pop()
                flipped = FARTHER if last.verdict == CLOSER else CLOSER
                progress.record(last.text, SAME if same else flipped)
                return self._corrected()
        return self._hear_answer(meant) or self._hear_hint(meant) or self._correct(meant)

    def _correct(self, meant: Heard) -> list[Action]:
        """The Alien's right to make any earlier guess the closest."""
        progress = self._progress
        word = which_of(meant, self._tried)
        if word is None:
            return self._hear_hint(meant) or [self._state.say("earthling_never_guessed", "aside")]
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

    def _hear_secret(self, heard: Heard) -> list[Action]:
        if heard.intent == "toast_got_it" and not heard.noun:
            return self._win(self._asked) if self._asked else []
        if heard.intent in ("toast_it_was", "toast_got_it"):
            return self._learn(slot_guess(heard).text)
        return self._learn(heard.text if heard.intent == "guess" else None)

    def _learn(self, secret: str | None) -> list[Action]:
        state = self._state
        if not secret:
            line = state.say("earthling_untold")
        elif is_rude(secret) and not state.setup.profanity:
            line = state.say("earthling_rude")
        elif any(is_secret(guess, secret) for guess in self._progress.guessed):
            line = state.say("earthling_had_it", secret=secret)
        else:
            line = state.say("earthling_learned", secret=secret)
        return [*state.enter("over"), line, *state.retell("trail"), End("lost")]
