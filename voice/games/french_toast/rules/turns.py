"""The variant without a timer: the Earthlings guess one at a time."""

from dataclasses import replace

from voice.games.french_toast.rules.as_alien import AsAlien, Attempt
from voice.games.french_toast.rules.progress import CLOSER, MAX_SEATS, ROUNDS
from voice.protocol.actions import Action, Hush, Listen, Log, Say
from voice.protocol.events import Heard
from voice.words.guesses import is_rude
from voice.words.names import are_people

DEFAULT_SEATS = 3  # when nobody says how many are playing
REMINDER_S = 30.0


class Turns(AsAlien):
    _breath: tuple[str, ...] = ()  # the guesses of the latest one
    _breath_turn = 0  # in which it began

    def lesson(self) -> list[str]:
        return [*self.basics(), self.script("lesson_turns")]

    def welcome(self) -> list[Action]:
        return self.wait_for_ready(self.say("ready" if self.setup.players else "how_many"))

    def help(self) -> str:
        if self.phase in ("lesson", "waiting"):
            return self.script("help_ready" if self.setup.players else "how_many")
        return f"{self._call().text} {self.script('help_turn')}"

    def status(self) -> list[tuple[str, str]]:
        return [*super().status(), *([("Guessing", self._player)] if self.progress.round else [])]

    def expects(self) -> Listen:
        listen = super().expects()
        if self.phase not in ("lesson", "waiting"):
            own = ("toast_whose_turn", "toast_pass", "toast_stuck")
            return replace(listen, intents=(*listen.intents, *own))
        if self.setup.players:
            return listen
        return replace(listen, intents=("toast_head_count", *listen.intents))

    def begin(self) -> list[Action]:
        progress = self.progress
        progress.seats = progress.seats or len(self.setup.players) or DEFAULT_SEATS
        return self._next_turn(announce=True)

    def move(self, heard: Heard) -> list[Action]:
        match heard.intent:
            case "toast_head_count" if not self.progress.round:
                number = heard.slots.get("number", "1")
                if not (number.isdecimal() and len(number) < 3 and 1 <= int(number) <= MAX_SEATS):
                    return [self.say("bad_count", most=MAX_SEATS), *self.enter("waiting")]
                self.progress.seats = int(number)
                return self.begin()
            case "toast_whose_turn" if self.phase == "playing":
                return [self._call()]
            case "toast_stuck" if self.phase == "playing":
                return self._remind()
            case "toast_pass" if self.phase == "playing":
                self.attempt = None
                return self._end_turn()
        return super().move(heard)

    def guess(self, heard: Heard) -> list[Action]:
        if not heard.follows:
            self._breath, self._breath_turn = (), self.progress.turn
        self._breath += (heard.text,)
        if self.phase == "lesson":
            # A turn is too dear to spend on words that only cut the lesson short.
            return self.welcome()
        if self.phase == "waiting":
            return self.enter("waiting", self._seat_and_begin)
        if self._breath_turn != self.progress.turn:
            return []  # "Cat! Dog!" must not spend the next player's turn
        if self.phase == "grace":
            return [self.say("no_turns_left")]
        before = len(self.progress.guesses)
        return self._after(self.answer(heard), before)

    def correct(self, meant: Heard) -> list[Action]:
        attempt = self.attempt
        if attempt is None:
            return self.guess(meant)
        if attempt.turn == self.progress.turn and not attempt.recorded:
            return self.guess(meant)
        if not self._give_back(attempt, believable=attempt.could_have_been(meant.text)):
            return [self.say("turn_stands"), *self._again()]
        self.take_back()
        before, hush = len(self.progress.guesses), self._hush()
        return [*hush, *self._after(self.mend(meant, self.progress.round), before)]

    def scratch(self) -> list[Action]:
        attempt = self.attempt
        if not (attempt and attempt.recorded):
            return [self.say("nothing_to_scratch", closest=self.progress.closest)]
        self._give_back(attempt, believable=False)
        self.take_back()
        return [*self._hush(), self.corrected(), *self._next_turn()]

    def _seat_and_begin(self) -> list[Action]:
        """Asked how many they are, players may give their names."""
        names = tuple(name.title() for name in self._breath[:MAX_SEATS] if not is_rude(name))
        if not self.setup.players and are_people(names):
            self.setup = replace(self.setup, players=names)
        return self.begin()

    @property
    def _player(self) -> str:
        seat = self.progress.turn % (self.progress.seats or 1)
        names = self.setup.players
        if len(names) == self.progress.seats and not self.script.mentions(names[seat]):
            return names[seat]
        return self.script("player", number=seat + 1)

    def _call(self) -> Say:
        last = self.progress.turn >= (ROUNDS - 1) * self.progress.seats
        return self.say("last_turn" if last else "turn", player=self._player)

    def _again(self) -> list[Action]:
        return [self._call()] if self.phase == "playing" else []

    def _hush(self) -> list[Action]:
        return [Hush()] if self.phase == "grace" else []

    def _give_back(self, attempt: Attempt, *, believable: bool) -> bool:
        """Returns a lost turn: for any likely mishearing, and otherwise once a player, on trust."""
        progress = self.progress
        seat = attempt.turn % progress.seats
        if attempt.turn != progress.turn and not believable:
            if seat in progress.pardoned:
                return False
            progress.pardoned.append(seat)
        progress.turn = attempt.turn
        return True

    def _after(self, answered: list[Action], before: int) -> list[Action]:
        """What follows an answer, given how many guesses there were `before` it."""
        guesses = self.progress.guesses
        if self.phase == "over":
            return answered
        if len(guesses) == before:
            return [*answered, *self._await_guess()]
        if guesses[-1].verdict == CLOSER:
            again = self.say("go_again", "remark", player=self._player)
            return [*answered, again, *self._await_guess()]
        return [*answered, *self._end_turn()]

    def _end_turn(self) -> list[Action]:
        self.progress.turn += 1
        return self._next_turn()

    def _next_turn(self, *, announce: bool = False) -> list[Action]:
        progress = self.progress
        number = progress.turn // progress.seats + 1
        if number > ROUNDS:
            return self.grace(lambda: self.lose("lost_turns"))
        # A turn that is given back may lie before the latest hint, which is not given twice.
        progress.round_over = number > progress.round
        opening: list[Action] = []
        if progress.round_over or announce:
            opening = [*self.give_hint(), self.closest_line(progress.round), self.likely_replies()]
            opening.insert(0, Log("round", {"number": progress.round}))
        return [*opening, self._call(), *self._await_guess()]

    def _await_guess(self) -> list[Action]:
        return self.enter("playing", self._remind, REMINDER_S)

    def _remind(self) -> list[Action]:
        return [self.say("turn_reminder", player=self._player, closest=self.progress.closest)]
