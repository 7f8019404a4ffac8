"""Two teams, one secret and an Alien each: alternating rounds, then the final guess."""

from collections.abc import Sequence

from voice.games.french_toast.rules import intents as said
from voice.games.french_toast.rules.host_alien import HostAlien
from voice.games.french_toast.rules.progress import CLOSER, ROUNDS, SAME
from voice.games.french_toast.rules.roles import Alien
from voice.games.french_toast.rules.sides import Sides
from voice.games.french_toast.rules.state import (
    IN_PLAY,
    STEAL,
    State,
)
from voice.games.french_toast.rules.timing import STEAL_WAIT_S
from voice.games.french_toast.rules.winning import wins
from voice.protocol.actions import Action, Confirm, Hush, Say
from voice.protocol.common import GiveUp, Guess
from voice.protocol.intents import Intent
from voice.protocol.moves import Move
from voice.words.lines import listing
from voice.words.sameness import is_secret


class Teams(Sides):
    lesson = "lesson_teams"

    def __init__(self, state: State, mind: Alien) -> None:
        self._state, self._progress, self._script = state, state.progress, state.script
        self._mind = mind
        self._teams = state.teams

    def moves(self) -> Sequence[Move]:
        say, during = self._state.say, self._state.during
        return (
            Move(
                said.AskTurn,
                lambda _: [say("team_up", "aside", team=self.guesser())],
                during(IN_PLAY),
            ),
            Move(said.Starts, self._start_with, during("waiting") and not self._progress.round),
        )

    def _start_with(self, first: said.Starts) -> list[Action]:
        for side, team in enumerate(self._teams):
            if first.team == team.name or not set(first.names[:1]).isdisjoint(team.players):
                self._progress.seed ^= side != self._state.side_in(1)
                return [self._call("team_ready", 1), *self._state.enter("waiting")]
        return []

    def line_up(self) -> list[Action]:
        state = self._state
        return [
            state.say(
                "team_is", team=self._name(number), players=self._script.safe(listing(players))
            )
            for number in (1, 2)
            if (players := self._teams[state.side_in(number)].players) and not state.setup.teams
        ]

    def ready_prompt(self) -> Say | None:
        number = self._progress.round + 1
        return self._call("team_ready", number) if number <= ROUNDS else None

    def open_round(self, hint: list[Action], *, fresh: bool) -> list[Action]:
        number = self._progress.round
        call = self._call("team_hello" if number <= 2 else "team_up", number)
        return [call, *hint, *(self._rethink() if fresh else [])]

    def plays_now(self, number: int) -> bool:
        return number == self._progress.round

    def round_of(self, name: str) -> int | None:
        rounds = (n for n in (1, 2) if name in self._teams[self._state.side_in(n)].players)
        return next(rounds, None)

    def guesser(self) -> str:
        return self._name(self._state.addressed)

    def winners(self, number: int) -> tuple[str, ...]:
        return (self._teams[self._state.side_in(number)].name,)

    def cheer(self, number: int) -> Say:
        return self._state.say("stolen" if number == STEAL else "team_won", team=self._name(number))

    def _call(self, key: str, number: int) -> Say:
        return Say(self._script(key, team=self._name(number)), voice=self._state.side_in(number))

    def _name(self, number: int) -> str:
        return self._script.safe(self.winners(number)[0]) or self._script("nameless_team")

    def _rethink(self) -> list[Action]:
        """The incoming Alien may prefer an earlier guess that the other only called "same"."""
        progress = self._progress
        tied = (guess.text for guess in progress.guesses if guess.verdict == SAME)
        best = max([progress.closest, *tied], key=self._mind.closeness)
        if is_secret(best, progress.closest):
            return []
        progress.record(best, CLOSER, chosen=True)
        return [Say(self._script("rethink"), voice=self._state.side_in(progress.round))]


class FinalGuess:
    """After the last round, the team that did not play it has one guess."""

    def __init__(self, state: State, alien: HostAlien, teams: Teams) -> None:
        self._state, self._progress, self._script = state, state.progress, state.script
        self._alien, self._teams = alien, teams
        self._offered: Guess | None = None  # it stands if the team falls silent

    def moves(self) -> Sequence[Move]:
        if self._state.phase != "finale":
            return ()
        return (
            Move(Guess, self._guess),
            Move(said.ISaid, lambda it: self._offer(Guess(it.noun)), only=lambda it: it.noun),
            Move(said.FinalAnswer, self._final_answer),
            Move(said.Pass | GiveUp, lambda _: self._alien.lose("both_lost"), ask=self._ask_pass),
            Move(said.Scratch, self._withdraw),
        )

    def begin(self) -> list[Action]:
        if self._state.stolen:
            return self._alien.lose("both_lost")
        self._offered = None
        waiting = self._await_steal()
        ask = self._state.say("steal", team=self._teams.guesser(), closest=self._progress.closest)
        return [ask, *waiting]

    def help(self) -> str:
        return self._script("help_steal", team=self._teams.guesser())

    def _guess(self, guess: Guess) -> list[Action]:
        """To say it twice is to mean it."""
        again = self._offered is not None and is_secret(guess.text, self._offered.text)
        return self._offer(guess, final=again)

    def _final_answer(self, answer: said.FinalAnswer) -> list[Action]:
        if answer.noun:
            return self._offer(Guess(answer.noun), final=True)
        return self._steal(self._offered) if self._offered else []

    def _ask_pass(self, intent: Intent) -> Confirm:
        return Confirm(self._state.say("steal_pass", "aside"), intent)

    def _check(self) -> Confirm:
        # The word is left out: naming it would say the secret, and naming all but it would tell.
        question = self._state.say("steal_confirm", team=self._teams.guesser())
        return Confirm(question, said.FinalAnswer(), said.Scratch(), open_s=2 * STEAL_WAIT_S)

    def _withdraw(self, intent: Intent) -> list[Action]:
        offered, self._offered = self._offered, None
        return [self._state.say("steal_again"), *self._await_steal()] if offered else []

    def _await_steal(self) -> list[Action]:
        return self._state.enter("finale", self._remind, STEAL_WAIT_S)

    def _remind(self) -> list[Action]:
        offered, voice = self._offered, self._state.voice
        reminder = self._check() if offered else Say(self.help(), voice=voice)
        return [reminder, *self._state.enter("finale", self._steal_unspoken, STEAL_WAIT_S)]

    def _steal_unspoken(self) -> list[Action]:
        return self._steal(self._offered) if self._offered else self._alien.lose("both_lost")

    def _offer(self, guess: Guess, *, final: bool = False) -> list[Action]:
        objection = (
            None
            if wins(guess.text, self._progress.secret)
            else self._alien.replies.objection(guess.text)
        )
        if objection:
            return self._alien.replies.remind(objection, self._state.voice)
        if final:
            return self._steal(guess)
        self._offered = guess
        return [self._check(), *self._await_steal()]

    def _steal(self, guess: Guess) -> list[Action]:
        state = self._state
        state.stolen = True
        if wins(guess.text, self._progress.secret):
            return self._alien.win(STEAL, guess.text)
        self._alien.note(guess, recorded=False, number=STEAL)
        return [Hush(), state.say("steal_missed", guess=guess.text), *state.grace(self.begin)]
