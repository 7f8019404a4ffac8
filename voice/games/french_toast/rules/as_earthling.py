"""The tables turned: a person is the Alien, and the host guesses."""

from dataclasses import replace
from random import Random

from voice.games.french_toast.rules.base import FrenchToast, slot_guess
from voice.games.french_toast.rules.by_ear import which_of
from voice.games.french_toast.rules.cards import hints
from voice.games.french_toast.rules.progress import (
    CLOSER,
    FARTHER,
    FRENCH_TOAST,
    ROUNDS,
    SAME,
    Progress,
)
from voice.games.french_toast.rules.roles import Earthling
from voice.games.french_toast.rules.script import Script
from voice.games.french_toast.rules.told_hints import KEYWORDS, told_hint
from voice.games.french_toast.rules.track import recap, wording
from voice.protocol.actions import Action, Cue, End, Hush, Listen, Say, SayKind
from voice.protocol.events import Heard
from voice.protocol.setup import Setup, Snapshot
from voice.words.guesses import is_rude
from voice.words.lines import listing
from voice.words.sameness import is_secret

ANSWER_WAIT_S = 8.0
HINT_WAIT_S = 25.0  # before a reminder, and as long again after it
HURRIED_HINT_WAIT_S = 10.0  # when rounds start by themselves
SECRET_WAIT_S = 15.0

_VERDICTS = {"toast_closer": CLOSER, "toast_same": SAME, "toast_farther": FARTHER, "no": FARTHER}
_ANSWERS = ("toast_got_it", "toast_closer", "toast_same", "toast_farther", "yes", "no")
_CORRECTIONS = (
    *("toast_correction", "toast_i_said", "toast_scratch"),
    *("toast_is_closer", "toast_other_one"),
)
_SUGGESTED = 3


class AsEarthling(FrenchToast):
    """`progress.track` holds the person's own ratings, so two hints may share a space."""

    def __init__(
        self, setup: Setup, progress: Progress, script: Script, earthling: Earthling
    ) -> None:
        super().__init__(setup, progress, script)
        self._earthling = earthling
        self._asked: str | None = None  # the guess that awaits its answer
        self._checking = False  # a bare "yes" may mean "closer" or "you got it"
        self._correcting = False  # the next word names the new closest guess
        self._fresh_hint: str | None = None  # given since the last answer
        self._choosing = setup.intro and not progress.round  # "ready" means "I have a word"
        self._hinted_round = progress.round if len(progress.track) >= progress.round else 0

    def lesson(self) -> list[str]:
        return [
            self.script("earthling_lesson_role"),
            self.script("earthling_lesson_reply", start=FRENCH_TOAST),
            self.script("earthling_lesson_rest"),
        ]

    def welcome(self) -> list[Action]:
        return self.begin()

    def begin(self) -> list[Action]:
        if not self.progress.round_over:
            return self._start_clock()
        if self.progress.round == ROUNDS:
            return self.lose("earthling_lost")
        if not self.progress.round:
            ask = self.say("earthling_think")
        else:
            number = self.round_line(self.progress.round + 1)
            ask = Say(f"{number} {self.script('earthling_next_hint', ideas=self._ideas())}")
        if self.setup.intro:
            return [ask, *self.enter("waiting", self._remind_of_hint, HINT_WAIT_S)]
        return [ask, *self.enter("waiting", self._start_round, HURRIED_HINT_WAIT_S)]

    def expects(self) -> Listen:
        if self.phase == "finale":
            return Listen(("toast_got_it", "toast_it_was", "no", "skip"), "guess")
        if self.phase in ("lesson", "waiting"):
            begin = ("ready", "skip", "toast_no_hint", "toast_have_word", "toast_not_ready")
            return Listen((*begin, *_ANSWERS, *_CORRECTIONS), "text", KEYWORDS)
        return Listen((*_ANSWERS, *_CORRECTIONS, "toast_tell_hint"), "guess", KEYWORDS)

    def claims(self, heard: Heard) -> bool:
        if self._asked is None or self.phase not in ("opening", "playing", "grace"):
            return False
        return any(is_secret(heard.text, word) for word in (self._asked, self.progress.closest))

    def help(self) -> str:
        if self.phase == "finale":
            return self.script("earthling_what_was_it")
        if self._asked and self.phase != "waiting":
            return f"{self.script('earthling_help_answer')} {self._choice().text}"
        return self.script("earthling_help_hint", ideas=self._ideas())

    def hints(self) -> str:
        return recap(dict(sorted(self.progress.track.items(), key=lambda h: h[1])), self.script)

    def time_up(self) -> list[Action]:
        self.progress.round_over = True
        self._checking = False
        return [self.say("time_up"), *self.grace(self.begin)]

    def lose(self, why: str) -> list[Action]:
        news = [*self.stop(), Cue("lose"), self.say(why)]
        if self.setup.secret:
            return [*news, *self._learn(self.setup.secret)]
        ask = self.say("earthling_what_was_it")
        return [*news, ask, *self.enter("finale", lambda: self._learn(None), SECRET_WAIT_S)]

    def snapshot(self) -> Snapshot | None:
        return None if self.phase == "finale" else super().snapshot()

    def move(self, heard: Heard) -> list[Action]:
        if self.phase == "finale":
            return self._hear_secret(heard)
        if self.phase == "lesson":
            return self._hear_hint(heard) or self.begin()
        correcting, self._correcting = self._correcting, False
        match heard.intent:
            case "toast_got_it" if heard.slots.get("text"):
                word = which_of(slot_guess(heard), self._tried)
                return self._win(word) if word else [self.say("earthling_never_guessed", "aside")]
            case "toast_correction" if not heard.slots.get("text"):
                self._correcting = True
                return [self.say("earthling_to_what", "aside")]
            case "toast_correction":
                return self._correct(slot_guess(heard))
            case "guess" | "text" if correcting:
                return self._correct(heard)
            case "toast_is_closer":
                meant = replace(slot_guess(heard), keywords=heard.keywords)
                return self._hear_answer(meant) or self._correct(meant)
            case "toast_other_one" if self.progress.guesses:
                last = self.progress.guesses[-1]
                other = last.against if last.verdict == CLOSER else last.text
                return self._mishear(Heard("guess", other))
            case "toast_not_ready" if self.phase == "waiting":
                return [
                    self.say("earthling_no_hurry"),
                    *self.enter("waiting", self._remind_of_hint, HINT_WAIT_S),
                ]
            case "toast_scratch":
                return self._scratch()
            case "toast_i_said":
                return self._mishear(replace(slot_guess(heard), keywords=heard.keywords))
        if self.phase == "waiting":
            return self._between_rounds(heard)
        return self._hear_answer(heard) or self._hear_hint(heard) or self._ask_which()

    def _between_rounds(self, heard: Heard) -> list[Action]:
        if heard.intent in ("ready", "yes", "toast_have_word") and self._choosing:
            self._choosing = False
            return [self.say("earthling_first_hint", ideas=self._ideas())]
        # Repeating the closest guess is how the rulebook's Alien starts a round.
        starts = heard.intent in ("ready", "skip", "toast_no_hint")
        if starts or is_secret(heard.text, self.progress.closest):
            return self._start_round()
        if hinted := self._hear_hint(heard):
            return hinted
        if heard.intent != "yes" and (answered := self._hear_answer(heard)):
            return answered
        return [self.say("earthling_help_hint", ideas=self._ideas())]

    @property
    def _tried(self) -> tuple[str, ...]:
        return FRENCH_TOAST, *self.progress.guessed, self._asked or FRENCH_TOAST

    def _ideas(self) -> str:
        unused = [hint for hint in hints() if hint not in self.progress.track]
        drawn = Random(self.progress.seed + self.progress.round).sample(unused, _SUGGESTED)
        return listing(drawn, "or")

    def _remind_of_hint(self) -> list[Action]:
        reminder = self.say("earthling_help_hint", ideas=self._ideas())
        # Before the first round the person may still be choosing a word.
        then = self._start_round if self.progress.round else None
        return [reminder, *self.enter("waiting", then, HINT_WAIT_S)]

    def _hear_hint(self, heard: Heard) -> list[Action]:
        told = told_hint(heard)
        if told is None:
            return []
        hint, rating = told
        progress = self.progress
        due = progress.round + progress.round_over
        if hint not in progress.track:
            if self._hinted_round == due or due > ROUNDS:
                return [self.say("earthling_one_hint", "aside"), *self._ask_which()]
            self._hinted_round, self._fresh_hint = due, hint
        progress.track[hint] = rating
        noted = Say(wording(hint, rating, self.script), "aside")
        if not progress.round_over:
            return [noted, *self._ask_which()]
        if self._hinted_round != due:
            return [noted, self.say("earthling_moved")]
        return [*([Hush()] if self.phase == "grace" else []), noted, *self._start_round()]

    def _start_round(self) -> list[Action]:
        self._choosing = False
        self.progress.round += 1
        self.progress.round_over = False
        return self._start_clock()

    def _start_clock(self) -> list[Action]:
        opening = self.say("closest", closest=self.progress.closest)
        return [opening, self.timer(), *self._guess("line")]

    def _guess(self, kind: SayKind) -> list[Action]:
        progress = self.progress
        self._asked = self._earthling.guess(progress.answers, progress.track, progress.closest)
        self._checking = False
        return [Say(f"{self._asked.capitalize()}?", kind), *self._await_answer()]

    def _await_answer(self) -> list[Action]:
        return self.enter("playing", lambda: [self._choice()], ANSWER_WAIT_S)

    def _choice(self) -> Say:
        return self.say("earthling_which", guess=self._asked, closest=self.progress.closest)

    def _ask_which(self) -> list[Action]:
        if self.phase != "playing":
            return []
        self._checking = False
        return [self._choice(), *self._await_answer()]

    def _hear_answer(self, heard: Heard) -> list[Action]:
        """An answer counts after the buzzer too, since its guess came before it."""
        asked, closest = self._asked, self.progress.closest
        if asked is None:
            return []
        checking, self._checking = self._checking, False
        if heard.intent == "toast_got_it" or (checking and heard.intent == "yes"):
            return self._win(asked)
        if heard.intent == "yes":
            self._checking = True
            check = self.say("earthling_is_it", "aside", guess=asked)
            if self.phase == "grace":
                return [Hush(), check, *self.grace(self.begin)]
            return [check, *self._await_answer()]
        verdict = CLOSER if checking and heard.intent == "no" else _VERDICTS.get(heard.intent)
        if verdict is None:
            word = which_of(heard, (asked, closest))
            # "It's very heavy" can sound a little like either word.
            if word is None or (told_hint(heard) and not is_secret(heard.text, word)):
                return []
            verdict = CLOSER if word == asked else FARTHER
        self.progress.record(asked, verdict)
        self._asked = self._fresh_hint = None
        if self.phase == "playing":
            return self._guess("reply")
        return [self.say("earthling_noted")]

    def _scratch(self) -> list[Action]:
        progress = self.progress
        if self._fresh_hint:
            del progress.track[self._fresh_hint]
            self._hinted_round, self._fresh_hint = 0, None
            return [self.say("earthling_hint_again", "aside")]
        if not progress.guesses:
            return [self.say("nothing_to_scratch", "aside", closest=progress.closest)]
        undone = progress.guesses.pop()
        if undone.chosen:
            return self._corrected()
        self._asked = undone.text
        again = [self.say("forgotten", "aside"), self._choice()]
        if self.phase == "grace":
            return [Hush(), *again, *self.grace(self.begin)]
        return [*again, *(self._await_answer() if self.phase == "playing" else [])]

    def _mishear(self, meant: Heard) -> list[Action]:
        """An "I said X" mends the latest hint or answer, unless X answers the guess in hand."""
        progress = self.progress
        if self._fresh_hint and told_hint(meant):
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
        progress = self.progress
        word = which_of(meant, self._tried)
        if word is None:
            return self._hear_hint(meant) or [self.say("earthling_never_guessed", "aside")]
        if word != progress.closest:
            progress.record(word, CLOSER, chosen=word != self._asked)
            self._asked = None
        return self._corrected()

    def _corrected(self) -> list[Action]:
        news = self.say("corrected", "aside", closest=self.progress.closest)
        if self.phase == "playing":
            return [news, *self._guess("line")]
        return [Hush(), news, *self.grace(self.begin)] if self.phase == "grace" else [news]

    def _win(self, word: str) -> list[Action]:
        won = self.say("earthling_won", secret=word)
        return [*self.stop(), Cue("win"), won, *self.retell("trail", last=word), End("won")]

    def _hear_secret(self, heard: Heard) -> list[Action]:
        if heard.intent == "toast_got_it" and not heard.slots:
            return self._win(self._asked) if self._asked else []
        if heard.intent in ("toast_it_was", "toast_got_it"):
            return self._learn(slot_guess(heard).text)
        return self._learn(heard.text if heard.intent == "guess" else None)

    def _learn(self, secret: str | None) -> list[Action]:
        if not secret:
            line = self.say("earthling_untold")
        elif is_rude(secret) and not self.setup.profanity:
            line = self.say("earthling_rude")
        elif any(is_secret(guess, secret) for guess in self.progress.guessed):
            line = self.say("earthling_had_it", secret=secret)
        else:
            line = self.say("earthling_learned", secret=secret)
        return [*self.enter("over"), line, *self.retell("trail"), End("lost")]
