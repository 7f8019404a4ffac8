"""Two teams, one secret and an Alien each: alternating rounds, then the final guess."""

from collections.abc import Sequence

from voice.games.french_toast.rules import intents as said
from voice.games.french_toast.rules.progress import CLOSER, ROUNDS, SAME
from voice.games.french_toast.rules.state import IN_PLAY, STEAL
from voice.games.french_toast.rules.timed import TimedRounds
from voice.games.french_toast.rules.timing import STEAL_WAIT_S
from voice.games.french_toast.rules.winning import wins
from voice.protocol.actions import Action, Confirm, Hush, Say
from voice.protocol.common import GiveUp, Guess
from voice.protocol.intents import Intent
from voice.protocol.moves import Move
from voice.words.lines import listing
from voice.words.sameness import is_secret


class TeamRounds(TimedRounds):
    _offered: Guess | None = None  # as the final guess; it stands if the team falls silent

    def _moves(self) -> Sequence[Move]:
        state, during = self._state, self._state.during
        finale = during("finale")

        def tell_turn(intent: Intent) -> list[Action]:
            return [state.say("team_up", "aside", team=self._guesser())]

        def ask_pass(intent: Intent) -> Confirm:
            return Confirm(state.say("steal_pass", "aside"), intent)

        return (
            *super()._moves(),
            Move(said.AskTurn, tell_turn, during(IN_PLAY)),
            Move(said.Starts, self._start_with, during("waiting") and not self.progress.round),
            Move(Guess, self._hear_final, finale),
            Move(
                said.ISaid, lambda it: self._offer(Guess(it.noun)), finale, only=lambda it: it.noun
            ),
            Move(said.FinalAnswer, self._final_answer, finale),
            Move(said.Pass | GiveUp, lambda _: self._lose("both_lost"), finale, ask=ask_pass),
            Move(said.Correction, self._change, finale and self._offered is not None),
            Move(said.Scratch, self._withdraw, finale),
        )

    def _guesser(self) -> str:
        return self._state.team_name(self._state.addressed)

    def _advice(self) -> str:
        if self._state.phase == "finale":
            return self._script("help_steal", team=self._guesser())
        return f"{self._script('team_up', team=self._guesser())} {super()._advice()}"

    def _welcome(self) -> list[Action]:
        state = self._state
        line_up = [
            state.say("team_is", team=state.team_name(number), players=self._script.safe(names))
            for number in (1, 2)
            if (names := listing(state.teams[state.side_in(number)].players))
            and not state.setup.teams
        ]
        return [*line_up, *self._between_rounds()]

    def _start_with(self, first: said.Starts) -> list[Action]:
        for side, team in enumerate(self._state.teams):
            if first.team == team.name or not set(first.names[:1]).isdisjoint(team.players):
                self.progress.seed ^= side != self._state.side_in(1)
                return [self._call("team_ready", 1), *self._state.enter("waiting")]
        return []

    def _between_rounds(self) -> list[Action]:
        if self.progress.round == ROUNDS:
            return self._begin()
        return self._wait_for_ready(self._call("team_ready", self.progress.round + 1))

    def _open_round(self) -> list[Action]:
        fresh, hint = self.progress.round_over, self._give_hint()
        call = self._call(
            "team_hello" if self.progress.round <= 2 else "team_up", self.progress.round
        )
        return [call, *hint, *(self._rethink() if fresh else [])]

    def _plays_now(self, number: int) -> bool:
        return number == self.progress.round

    def _call(self, key: str, number: int) -> Say:
        state = self._state
        return Say(self._script(key, team=state.team_name(number)), voice=state.side_in(number))

    def _rethink(self) -> list[Action]:
        """The incoming Alien may prefer an earlier guess that the other only called "same"."""
        progress = self.progress
        tied = (guess.text for guess in progress.guesses if guess.verdict == SAME)
        best = max([progress.closest, *tied], key=self._mind.closeness)
        if is_secret(best, progress.closest):
            return []
        progress.record(best, CLOSER, chosen=True)
        return [Say(self._script("rethink"), voice=self._state.side_in(progress.round))]

    def _after_last_round(self) -> list[Action]:
        """The team that did not play it has one guess."""
        if self._state.stolen:
            return self._lose("both_lost")
        waiting = self._await_steal()
        ask = self._state.say("steal", team=self._guesser(), closest=self.progress.closest)
        return [ask, *waiting]

    def _hear_final(self, guess: Guess) -> list[Action]:
        """To say it twice is to mean it."""
        again = self._offered is not None and is_secret(guess.text, self._offered.text)
        return self._offer(guess, final=again)

    def _final_answer(self, answer: said.FinalAnswer) -> list[Action]:
        if answer.noun:
            return self._offer(Guess(answer.noun), final=True)
        return self._steal(self._offered) if self._offered else []

    def _check(self) -> Confirm:
        # The word is left out: naming it would say the secret, and naming all but it would tell.
        question = self._state.say("steal_confirm", team=self._guesser())
        return Confirm(question, said.FinalAnswer(), said.Scratch(), open_s=2 * STEAL_WAIT_S)

    def _withdraw(self, intent: Intent) -> list[Action]:
        offered, self._offered = self._offered, None
        return [self._state.say("steal_again"), *self._await_steal()] if offered else []

    def _change(self, change: said.Correction) -> list[Action]:
        return self._offer(Guess(change.noun)) if change.noun else self._withdraw(change)

    def _await_steal(self) -> list[Action]:
        return self._state.enter("finale", self._remind, STEAL_WAIT_S)

    def _remind(self) -> list[Action]:
        reminder = self._check() if self._offered else Say(self._advice(), voice=self._state.voice)
        return [reminder, *self._state.enter("finale", self._steal_unspoken, STEAL_WAIT_S)]

    def _steal_unspoken(self) -> list[Action]:
        return self._steal(self._offered) if self._offered else self._lose("both_lost")

    def _offer(self, guess: Guess, *, final: bool = False) -> list[Action]:
        objection = self._replies.objection(guess.text)
        if objection and not wins(guess.text, self.progress.secret):
            return self._replies.remind(objection)
        if final:
            return self._steal(guess)
        self._offered = guess
        return [self._check(), *self._await_steal()]

    def _steal(self, guess: Guess) -> list[Action]:
        state = self._state
        state.stolen = True
        if wins(guess.text, self.progress.secret):
            return self._win(STEAL, guess.text)
        self._note(guess, recorded=False, number=STEAL)
        return [Hush(), state.say("steal_missed", guess=guess.text), *state.grace(self._begin)]
