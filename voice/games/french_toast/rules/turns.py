"""The variant without a timer: the Earthlings guess one at a time."""

from collections.abc import Sequence
from dataclasses import replace

from voice.games.french_toast.rules import intents as said
from voice.games.french_toast.rules.banter import basics
from voice.games.french_toast.rules.host_alien import Attempt, HostAlien
from voice.games.french_toast.rules.progress import CLOSER, MAX_SEATS, ROUNDS
from voice.games.french_toast.rules.roles import Alien
from voice.games.french_toast.rules.state import BEFORE, State
from voice.games.french_toast.rules.timing import TURN_REMINDER_S
from voice.games.french_toast.rules.winning import wins
from voice.protocol.actions import Action, Log, Say, Seat
from voice.protocol.common import Guess, Introduce
from voice.protocol.events import Regrouped
from voice.protocol.intents import Intent
from voice.protocol.moves import Move
from voice.words.guesses import is_rude
from voice.words.lines import listing
from voice.words.names import are_people

DEFAULT_SEATS = 3  # when nobody says how many are playing


class Turns(HostAlien):
    def __init__(self, state: State, mind: Alien) -> None:
        super().__init__(state, mind)
        self._breath: tuple[str, ...] = ()  # the guesses of the latest one
        self._skipped: set[str] = set()  # who will miss their next turn
        self._breath_turn = 0  # in which it began

    def _moves(self) -> Sequence[Move]:
        setup, during = self._state.setup, self._state.during
        playing = during("playing")
        return (
            Move(
                said.HeadCount,
                self._count_heads,
                during(BEFORE) and not setup.players,
                wants="number",
            ),
            Move(Introduce, lambda it: self._seat(it.names), during(BEFORE) and not setup.players),
            Move(said.Pass, self._skip_later, playing, only=self._to_come),
            Move(said.Pass, lambda _: self._pass(), playing, offer="offer_pass"),
            *super()._moves(),
            Move(said.AskTurn, lambda _: [self._call()], playing),
            Move(said.AskTurn, self._tell_first, during("waiting") and bool(setup.players)),
            *self._clues.moves(playing, "clue_costs_turn", self._pass),
            Move(said.Stuck, lambda _: self._remind(), playing),
            # These are no guesses either.
            Move(said.AskTurn | said.Pass | said.Stuck, lambda _: [], during("grace"), ask=False),
        )

    def _lesson(self) -> list[str]:
        return [*basics(self._script), self._script("lesson_turns")]

    def _welcome(self) -> list[Action]:
        key = "ready" if self._state.setup.players else "how_many"
        return self._wait_for_ready(self._state.say(key))

    def _advice(self) -> str:
        if self._state.during(BEFORE):
            return self._script("help_ready" if self._state.setup.players else "how_many")
        return f"{self._call().text} {self._script('help_turn')}"

    def _guesser(self) -> str | None:
        return self._player if self.progress.round else None

    def _regroup(self, change: Regrouped) -> list[Action]:
        """Play goes on in the same round, from the first who is still to have a turn in it."""
        state, progress, before = self._state, self.progress, self._state.setup.players
        if not (state.phase == "playing" and change.players and self._finder()):
            return []
        up, (done, seat) = self._finder(), divmod(progress.turn, progress.seats)
        waiting = (n for n, name in enumerate(change.players) if name not in before[:seat])
        state.setup = replace(state.setup, players=change.players, helped=change.helped)
        if change.players != before:
            progress.seats, progress.pardoned, self._attempt = len(change.players), [], None
            progress.turn = done * progress.seats + next(waiting, progress.seats)
        same = self._finder() == up and progress.turn // progress.seats == done
        return self._await_guess() if same else self._next_turn()

    def _begin(self) -> list[Action]:
        progress = self.progress
        progress.seats = progress.seats or len(self._state.setup.players) or DEFAULT_SEATS
        return self._next_turn(announce=True)

    def _guess(self, guess: Guess) -> list[Action]:
        state = self._state
        if not guess.when.follows:
            self._breath, self._breath_turn = (), self.progress.turn
        self._breath += (guess.text,)
        if state.phase == "lesson":
            # A turn is too dear to spend on words that only cut the lesson short.
            return self._welcome()
        if state.phase == "waiting":
            return state.enter("waiting", lambda: self._seat(self._breath))
        if self._breath_turn != self.progress.turn:
            return []  # "Cat! Dog!" must not spend the next player's turn
        if state.phase == "grace":
            return [state.say("no_turns_left")]
        known = wins(guess.text, self.progress.secret) or self._mind.knows(guess.text)
        if not (known or self._replies.objection(guess.text)):
            return [state.say("unknown_word", player=self._player), *self._await_guess()]
        before = len(self.progress.guesses)
        return self._after(self._answer(guess), before)

    def _correct(self, meant: Guess) -> list[Action]:
        attempt = self._attempt
        if attempt is None:
            return self._guess(meant)
        if attempt.turn == self.progress.turn and not attempt.recorded:
            return self._guess(meant)
        if not self._give_back(attempt, believable=attempt.could_have_been(meant.text)):
            stands = self._state.say("turn_stands")
            return [stands, self._call()] if self._state.phase == "playing" else [stands]
        self._take_back()
        before, hush = len(self.progress.guesses), self._state.cut_grace()
        return [*hush, *self._after(self._mend(meant, self.progress.round), before)]

    def _scratch(self) -> list[Action]:
        attempt = self._attempt
        if not (attempt and attempt.recorded):
            return [self._state.say("nothing_to_scratch", closest=self.progress.closest)]
        self._give_back(attempt, believable=False)
        self._take_back()
        return [*self._state.cut_grace(), self._corrected(), *self._next_turn()]

    def _count_heads(self, heads: said.HeadCount) -> list[Action]:
        number = heads.number
        if not 1 <= number <= MAX_SEATS:
            return [self._state.say("bad_count", most=MAX_SEATS), *self._state.enter("waiting")]
        self.progress.seats = number
        return self._begin()

    def _finder(self) -> str | None:
        names, progress = self._state.setup.players, self.progress
        return names[progress.turn % len(names)] if 0 < len(names) == progress.seats else None

    def _to_come(self, skip: said.Pass) -> list[str]:
        """The players named, unless it is the turn of one of them."""
        named = [name for name in skip.names if name in self._state.setup.players]
        return [] if self._finder() in (None, *named) else named

    def _skip_later(self, skip: said.Pass) -> list[Action]:
        self._skipped.update(names := self._to_come(skip))
        noted = self._state.say("will_skip", names=self._script.safe(listing(names)))
        return [noted, self._call(), *self._await_guess()]

    def _pass(self) -> list[Action]:
        self._attempt = None
        return self._end_turn()

    def _seat(self, told: Sequence[str]) -> list[Action]:
        """Asked how many they are, players may give their names."""
        state = self._state
        names = tuple(name.title() for name in told[:MAX_SEATS] if not is_rude(name))
        if state.setup.players or not are_people(names):
            return self._begin()
        state.setup = replace(state.setup, players=names)
        return [Seat(names), *self._begin()]

    @property
    def _player(self) -> str:
        seat = self.progress.turn % (self.progress.seats or 1)
        names = self._state.setup.players
        if len(names) == self.progress.seats and not self._script.mentions(names[seat]):
            return names[seat]
        return self._script("player", number=seat + 1)

    def _call(self) -> Say:
        last = self.progress.turn >= (ROUNDS - 1) * self.progress.seats
        return self._state.say("last_turn" if last else "turn", player=self._player)

    def _tell_first(self, intent: Intent) -> list[Action]:
        player = self._script.safe(self._state.setup.players[0]) or self._player
        return [self._state.say("goes_first", "aside", player=player)]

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
        progress, guesses = self.progress, self.progress.guesses
        if self._state.phase == "over":
            return answered
        if len(guesses) == before:
            return [*answered, *self._await_guess()]
        if guesses[-1].verdict == CLOSER:
            again = self._state.say("go_again", "remark", player=self._player)
        elif self._finder() in self._state.setup.helped and progress.second_go != progress.turn:
            progress.second_go, self._breath_turn = progress.turn, -1
            again = self._state.say("second_go", player=self._player)
        else:
            return [*answered, *self._end_turn()]
        return [*answered, again, *self._await_guess()]

    def _end_turn(self) -> list[Action]:
        self.progress.turn += 1
        while (name := self._finder()) and name in self._skipped:
            self._skipped.remove(name)
            self.progress.turn += 1
        return self._next_turn()

    def _next_turn(self, *, announce: bool = False) -> list[Action]:
        progress = self.progress
        number = progress.turn // progress.seats + 1
        if number > ROUNDS:
            return self._state.grace(lambda: self._lose("lost_turns"))
        # A turn that is given back may lie before the latest hint, which is not given twice.
        progress.round_over = number > progress.round
        if not (progress.round_over or announce):
            return [self._call(), *self._await_guess()]
        opening = [*self._give_hint(), self._closest_line(progress.round), self._likely_replies()]
        entry = Log("round", {"number": progress.round})
        return [entry, *opening, self._call(), *self._await_guess()]

    def _await_guess(self) -> list[Action]:
        return self._state.enter("playing", self._remind, TURN_REMINDER_S)

    def _remind(self) -> list[Action]:
        return [
            self._state.say("turn_reminder", player=self._player, closest=self.progress.closest)
        ]
