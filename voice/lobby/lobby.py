"""The programme of an evening: games one after another, with the lobby's talk between them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from voice.errors import UserError
from voice.games.game import Game
from voice.games.registry import GAMES
from voice.games.spec import Order
from voice.lobby import intents as said
from voice.lobby.announcing import announcement
from voice.lobby.commands import LobbyCommands
from voice.lobby.conversation import Conversation
from voice.lobby.evening import Evening
from voice.lobby.leaving import ways_out
from voice.lobby.orders import order_of, wish_for
from voice.lobby.passing_on import PassingOn
from voice.lobby.running import Running
from voice.lobby.saving import Saving
from voice.lobby.tailoring import Tailoring
from voice.protocol import actions as do
from voice.protocol.actions import Action, Confirm, End, Exit, Hush, Log, Say, Signal
from voice.protocol.common import Help, Unclear
from voice.protocol.events import Event, Regrouped, Signalled, Started
from voice.protocol.intents import Intent
from voice.protocol.listen import Listen
from voice.protocol.moves import Act, Move, around, play
from voice.protocol.setup import Setup, Snapshot
from voice.storage.memory import Memory
from voice.words.lines import Lines, listing, wordings

NewGame = Callable[[Setup, Snapshot | None], Game]

_ANNOUNCED = "lobby-announced"


class Lobby:
    def __init__(
        self,
        new_game: NewGame,
        memory: Memory,
        rng: Random,
        *,
        first: Setup | None = None,
        defaults: Setup | None = None,
        seeded: bool = False,
    ) -> None:
        """Raises UserError if `first`, the game to start with, cannot be played.

        `first`, or else `defaults`, holds the options of this run. With `seeded`, nothing
        that is remembered affects a deal.
        """
        self._new_game = new_game
        of_games = {
            f"{game}_{key}": it
            for game in GAMES
            for key, it in wordings(GAMES[game].lobby_lines).items()
        }
        self._lines = Lines(wordings("lobby") | of_games, rng)
        options = first or defaults or Setup("", "", "")
        self._evening = Evening(memory, options, Random(rng.random()), seeded)
        self._saving = Saving(self._evening)
        self._commands = LobbyCommands(self._evening, self._lines)
        self._talk = Conversation(
            self._evening, self._commands, self._lines, self._order, self._answer_resume
        )
        self._tailoring = Tailoring(self._evening, self._lines, self._deal, self._grant)
        self._passing_on = PassingOn(self._evening, self._lines, self._grant)
        self._one_game = first is not None and not first.intro
        self._first: Running | None = None
        self._running: Running | None = None
        self._finished: Running | None = None  # its panels stay up until the next game
        self._gone = False
        self._offered: str | None = None  # the kind of saved game, since the last deal
        self._instead: Setup | None = None  # what to deal if the offer is declined
        if first:
            self._first = self._deal(replace(self._evening.dress(first), practice=first.practice))
            # No saved game holds up a particular one.
            if seeded or self._one_game or first.secret is not None or first.card is not None:
                self._offered = first.game

    @property
    def memory(self) -> Memory:
        return self._evening.memory

    @property
    def players(self) -> tuple[str, ...]:
        return self._evening.players

    def step(self, event: Event) -> list[Action]:
        if self._gone:
            return []
        if isinstance(event, Started):
            tells = self.memory.spared and not self._one_game
            return [*([Say(self._lines("newer_save"))] if tells else []), *self._open()]
        if self._running:
            if event == Signalled(_ANNOUNCED):
                self._running.amendable = False
                return []
            return self._moved(self._running, self._running.step(event))
        return self._talk.step(event)

    def moves(self) -> Sequence[Move]:
        if self._gone:
            return ()
        forget = Move(said.Forget, self._forget, not self._one_game, ask=self._ask_forget)
        if running := self._running:
            own = around(
                running.game.moves(), lambda act, it: self._moved(running, running.note(act(it)))
            )
            game, passing = running.setup.game, self._passing_on
            return (
                *self._tailoring.answers(at_stake=running.at_stake or self._one_game),
                *passing.overheard(game),
                *own,
                *(() if self._one_game else passing.in_game(game, at_stake=running.at_stake)),
                *(() if self._one_game else self._tailoring.moves(at_stake=running.at_stake)),
                *around(self._in_game(running), partial(self._last_of_breath, running)),
                forget,
            )
        ended = self._talkative.game.moves() if self._talkative else ()
        asked = [it for it in ended if it.kind not in (Help, Unclear)]
        tailored = (
            *self._tailoring.moves(at_stake=False, steps=not self._talk.asks_how),
            *self._tailoring.answers(at_stake=False),
            *self._passing_on.between_games(self._talk.in_question().game),
        )
        return (*around(asked, self._afterwards), *tailored, *self._talk.moves(), forget)

    def listen(self) -> Listen:
        if self._gone:
            return Listen()
        if running := self._running:
            teams = tuple(team.name for team in running.setup.teams)
            return replace(running.game.listen(), players=running.setup.players, teams=teams)
        evening, ended = self._evening, self._talkative
        names = ended.game.listen().names if ended else ()
        players = evening.players or tuple(evening.regulars)
        return replace(self._talk.listen(), names=names, players=players, teams=evening.team_names)

    def snapshot(self) -> Snapshot | None:
        return self._running.game.snapshot() if self._running else None

    def farewell(self) -> list[Action]:
        if self._gone:
            return [Exit()]
        self._gone = True
        ending = self._abandon(self._running) if self._running else []
        words = filter(None, (self._commands.score(), self._lines("farewell")))
        return [Say(" ".join(words)), *ending, Exit()]

    def _grant(self, wish: Intent) -> list[Action]:
        return play(self.moves(), wish)

    def _open(self) -> list[Action]:
        if first := self._first:
            return self._offer(first.setup) or self._play(first)
        # One that was left for another game waits until it is chosen.
        last, saved = self.memory.habits.last, self.memory.saved
        if saved := self.memory.saved_games.get(last.game) if last else saved:
            self._offered = saved.setup.game
            self._saving.turn_to(saved)
            return self._talk.ask("resume", self._lines("welcome_back"))
        if self._evening.last_time:
            names = listing(self.memory.settings.players)
            hello = self._lines("welcome_back_named" if names else "welcome_back", names=names)
            return self._talk.ask("same_again", hello)
        known = self.memory.score.played or self.memory.settings.players
        return self._talk.ask("check", self._lines("welcome_back" if known else "welcome"))

    def _offer(self, instead: Setup) -> list[Action]:
        """Asks once about a saved game of the kind that has been chosen."""
        saved = self.memory.saved_games.get(instead.game)
        if not saved or self._offered == instead.game:
            return []
        self._offered, self._instead = instead.game, instead
        self._saving.turn_to(saved)
        return self._talk.ask("resume")

    @property
    def _talkative(self) -> Running | None:
        """The game that has ended, if it still answers questions about itself."""
        game = self._finished
        return game if game and game.end and GAMES[game.setup.game].talks_afterwards else None

    def _afterwards(self, act: Act, intent: Intent) -> list[Action]:
        assert self._finished
        actions = self._keeping(self._finished, act(intent))
        self._talk.game_asks = self._finished.game.listen().free != "nothing"
        if any(isinstance(action, Confirm) for action in actions):
            return [Hush(), *actions]
        texts = [action.text for action in actions if isinstance(action, Say)]
        logs = [action for action in actions if isinstance(action, Log)]
        return [*logs, *self._talk.answer_for_game(*texts)] if texts else []

    def _ask_forget(self, intent: Intent) -> Confirm:
        declined = Say(self._lines("not_forgotten"), "aside")
        return Confirm(Say(self._lines("ask_forget_us"), "aside"), intent, declined)

    def _forget(self, intent: Intent) -> list[Action]:
        ending = self._abandon(self._running) if self._running else []
        cleared = self._finished.clear_up() if self._finished else []
        self._evening.forget()
        self._first = self._finished = self._offered = self._instead = None
        return [Hush(), *ending, *cleared, *self._talk.ask_afresh(self._lines("forgotten"))]

    def _answer_resume(self, wanted: bool) -> list[Action]:
        saved, excuse = self.memory.saved, []
        if wanted and saved:
            try:
                running = self._deal(replace(saved.setup, intro=True), saved.snapshot)
            except UserError as error:
                excuse = [self._lines("cannot_resume", reason=error)]
                self._saving.spare(saved.setup.game)
            else:
                self._saving.take_up(saved)
                return self._play(running)
        if self._instead:
            announce = not self._first or self._first.setup != self._instead
            return [*map(Say, excuse), *self._order(self._instead, announce)]
        return self._talk.ask_afresh(*excuse)

    def _deal(self, setup: Setup, snapshot: Snapshot | None = None) -> Running:
        setup = replace(setup, record=self._evening.record_of(setup.game))
        return Running(self._new_game(setup, snapshot), setup)

    def _order(self, setup: Setup, announce: bool = True) -> list[Action]:
        if offer := self._offer(setup):
            return offer
        self._saving.decline(setup.game)
        try:
            running = self._deal(self._evening.dress(setup))
        except UserError as error:
            return self._talk.ask_afresh(self._lines("cannot_start", reason=error))
        if not announce:
            return self._play(running)
        told = announcement(running.setup, self._evening, self._lines, self._commands.line_up)
        return self._play(running, *told)

    def _play(self, running: Running, *told: str) -> list[Action]:
        setup = running.setup
        cleared = self._finished.clear_up() if self._finished else []
        self._running, self._finished, self._first = running, None, None
        self._evening.note_game(setup)
        self._offered = self._instead = None
        self._tailoring.asks_for_kids = self._evening.themes_told = False
        running.amendable = bool(told)
        return [
            *self._talk.leave(),
            *cleared,
            Log("game", {"game": setup.game, "mode": setup.mode, "host": setup.host}),
            *map(Say, told),
            *([Signal(_ANNOUNCED)] if told else []),
            *self._moved(running, running.step(Started(self._passing_on.take(setup.game)))),
        ]

    def _in_game(self, running: Running) -> Sequence[Move]:
        goes_on = not self._one_game
        prompt = goes_on and running.at_a_prompt
        commands = self._commands.moves(running.setup, between=False, prompt=prompt)
        leave = partial(self._switch_game, running)
        return (
            *around(commands, partial(self._command, running)),
            *ways_out(running, self._lines, leave, goes_on=goes_on, prompt=prompt),
        )

    def _last_of_breath(self, running: Running, act: Act, intent: Intent) -> list[Action]:
        actions = act(intent)
        if running.stale and not intent.when.leads and running is self._running:
            running.stale = False
            if not running.begun and (redealt := self._redeal(running)):
                return [*actions, *self._play(redealt)]
        return actions

    def _command(self, running: Running, act: Act, intent: Intent) -> list[Action]:
        evening, setup = self._evening, running.setup
        before = evening.dress(setup), evening.practice
        answer = " ".join(it.text for it in act(intent) if isinstance(it, Say))
        if not answer:
            return []
        after = evening.dress(setup)
        picks = isinstance(intent, said.TEAM_PICKS) and not (setup.teams or running.begun)
        if (after, evening.practice) == before and not picks:
            return [Say(answer, "aside")]
        if picks:
            return self._switch_game(running, said.SwitchTo(mode="teams", when=intent.when))
        practice = evening.practice != before[1]
        afresh = not running.begun and (practice or not GAMES[setup.game].sets_up_aloud)
        if afresh and intent.when.leads:
            # The last request of the breath deals afresh for them all.
            running.stale = True
            return [*([] if intent.when.follows else [Hush()]), Say(answer)]
        if afresh and (redealt := self._redeal(running)):
            return [*([] if intent.when.follows else [Hush()]), Say(answer), *self._play(redealt)]
        change = Regrouped(after.players, after.teams, after.helped)
        regrouped = change != Regrouped(setup.players, setup.teams, setup.helped)
        if regrouped and (taken := running.regroup(change)):
            evening.last = running.setup
            self._save(running)
            return [Say(answer, "aside"), *taken]
        if not isinstance(intent, said.Stretch | said.RoundLength | said.ScaleRounds):
            how = [self._lines("from_restart")] if practice and not self._one_game else []
            return [Say(" ".join((answer, self._lines("from_next_game"), *how)), "aside")]
        running.retimed_s = after.round_seconds or GAMES[setup.game].rulebook_s(setup)
        self._save(running)
        return [Say(f"{answer} {self._lines('from_next_round')}", "aside")]

    def _redeal(self, running: Running) -> Running | None:
        """Nothing has been played yet, so a change can hold for this very game."""
        setup, spec = running.setup, GAMES[running.setup.game]
        untimed = spec.fitting(Order(mode=spec.practice_as, role=setup.host))
        if untimed and self._evening.practice:
            setup = replace(setup, mode=untimed[0].mode, teams=())
        setup = self._evening.dress(setup)
        try:
            redealt = self._deal(replace(setup, teach=setup.teach and not running.taught))
        except UserError:
            return None
        if running.taught:
            self._evening.learned(running.setup)
        self._finished = running
        return redealt

    def _switch_game(self, running: Running, wish: said.Wish) -> list[Action]:
        if self._one_game:
            return [Hush(), *self.farewell()]
        ending = [*([] if wish.when.follows else [Hush()]), *self._abandon(running)]
        if isinstance(wish, said.Pick):  # whoever leaves a game for another wants no questions
            wish = wish.as_a(said.SwitchTo)
        return [*ending, *self._talk.after_game(wish)]

    def _abandon(self, running: Running) -> list[Action]:
        snapshot, end = running.game.snapshot(), End("quit")
        if snapshot is not None:
            end = GAMES[running.setup.game].left_at(running.setup, snapshot)
        self._close(running, end)
        self._finished = None
        return [*running.clear_up(), End("quit")]

    def _moved(self, running: Running, actions: list[Action]) -> list[Action]:
        self._keeping(running, actions)
        if not running.end:
            if actions:
                self._save(running)
            return actions
        self._close(running, running.end)
        if self._one_game:
            self._gone = True
            return [*actions, Exit()]
        self._talk.game_asks = running.game.listen().free != "nothing"
        return [*actions, *self._talk.after_game(wish_for(running.setup, running.end.next_level))]

    def _keeping(self, running: Running, actions: list[Action]) -> list[Action]:
        for action in actions:
            if isinstance(action, do.Keep):
                self._evening.keep_record(running.setup.game, dict(action.record))
            elif isinstance(action, do.Seat):
                self._evening.seat(action.players)
                running.setup = replace(running.setup, players=action.players)
            elif isinstance(action, do.Overrule) and running.end:
                self._evening.record(running.end, times=-1)
                running.end = replace(running.end, result="won", winners=action.winners)
                self._evening.record(running.end)
        return actions

    def _save(self, running: Running) -> None:
        if not running.begun:
            return
        self._evening.learned(running.setup)
        if (snapshot := running.game.snapshot()) is not None and not self._one_game:
            seconds = running.retimed_s or running.setup.round_seconds
            self._saving.save(replace(running.setup, round_seconds=seconds), snapshot)

    def _close(self, running: Running, end: End) -> None:
        self._saving.finish(running.setup.game)
        if end.result != "quit":
            self._evening.learned(running.setup)
            if order_of(running.setup).mode == "turns":
                self._evening.pass_the_lead()
        self._evening.record(end)
        self._running, self._finished = None, running
        self._evening.themes_told = False
