"""The programme of an evening: games one after another, with the lobby's talk between them."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from voice.errors import UserError
from voice.games.game import Game
from voice.games.registry import GAMES
from voice.games.spec import Order
from voice.lobby import questions
from voice.lobby.commands import IN_GAME, ROUND_LENGTH, LobbyCommands
from voice.lobby.conversation import Conversation
from voice.lobby.evening import Evening
from voice.lobby.orders import fulfils, is_newer
from voice.lobby.requests import calls_host, is_for_host, order_in, wish_for
from voice.lobby.running import Running
from voice.lobby.seating import TEAM_PICKS
from voice.protocol.actions import Action, Confirm, End, Exit, Hush, Keep, Listen, Log, Say, Signal
from voice.protocol.events import Event, Heard, Regrouped, Signalled, Started
from voice.protocol.setup import Setup, Snapshot
from voice.storage.memory import Memory
from voice.words.lines import Lines, listing

NewGame = Callable[[Setup, Snapshot | None], Game]

_ANNOUNCED = "lobby-announced"
_ORDERS = ("lobby_switch_to", "lobby_recast", "lobby_play", "lobby_pick")
_SWITCHES = ("lobby_switch", "lobby_restart", "lobby_replay", *_ORDERS[:2])
_BEYOND = (*_SWITCHES, "lobby_forget")  # for an evening that goes on after this game
# Players also say these to each other, and "play again" may only ask for a repeat.
_AMBIGUOUS = ("lobby_recast", "lobby_play", "lobby_pick")
_SEATING = (*TEAM_PICKS, "lobby_goes_first")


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
        self._lines = Lines("lobby", rng, {it.game: it.lobby_lines for it in GAMES.values()})
        options = first or defaults or Setup("", "", "")
        self._evening = Evening(memory, options, Random(rng.random()), seeded)
        self._commands = LobbyCommands(self._evening, self._lines)
        self._talk = Conversation(
            self._evening, self._commands, self._lines, self._order, self._answer_resume
        )
        self._one_game = first is not None and not first.intro
        self._first: Running | None = None
        self._running: Running | None = None
        self._finished: Running | None = None  # its panels stay up until the next game
        self._owns_save = self._started = self._gone = False
        for game, saved in memory.saved_games.items():
            if is_newer(saved.setup, saved.snapshot):
                self._evening.spare_saved(game)
        self._offered: str | None = None  # the kind of saved game, since the last deal
        self._instead: Setup | None = None  # what to deal if the offer is declined
        self._pinned = False  # to a particular game, which no saved one holds up
        if first:
            self._first = self._deal(replace(self._evening.dress(first), practice=first.practice))
            self._pinned = seeded or first.secret is not None or first.card is not None

    @property
    def memory(self) -> Memory:
        return self._evening.memory

    def step(self, event: Event) -> list[Action]:
        if self._gone or self._started == isinstance(event, Started):
            return []
        if isinstance(event, Started):
            self._started = True
            tells = self.memory.spared and not self._one_game
            return [*([Say(self._lines("newer_save"))] if tells else []), *self._open()]
        if self._running:
            return self._in_game(self._running, event)
        if isinstance(event, Heard) and event.intent == "lobby_forget":
            return self._forget(event)
        if isinstance(event, Heard) and (answer := self._afterwards(event)):
            return answer
        return self._talk.step(event)

    def claims(self, heard: Heard) -> bool:
        if self._running:
            return self._running.game.claims(heard)
        # "What?" and "wait" are said all evening, and must not rouse a dozing host.
        leaving = heard.intent in ("quit", "goodnight")
        if heard.intent in ("ready", "resume") and not heard.sure:
            return True  # no clock would start, so the lobby's own question decides
        return self._talk.dozing and not (leaving or calls_host(heard))

    def snapshot(self) -> Snapshot | None:
        return self._running.game.snapshot() if self._running else None

    def farewell(self) -> list[Action]:
        if self._gone:
            return [Exit()]
        self._gone = True
        ending = self._abandon(self._running) if self._running else []
        words = filter(None, (self._commands.score(), self._lines("farewell")))
        return [Listen(), Say(" ".join(words)), *ending, Exit()]

    def _open(self) -> list[Action]:
        if first := self._first:
            offer = [] if self._pinned or self._one_game else self._offer(first.setup)
            return offer or self._play(first)
        # One that was left for another game waits until it is chosen.
        last, saved = self.memory.habits.last, self.memory.saved
        if saved := self.memory.saved_games.get(last.game) if last else saved:
            self._offered = saved.setup.game
            self._evening.turn_to(saved)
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
        self._evening.turn_to(saved)
        return self._talk.ask("resume")

    def _afterwards(self, heard: Heard) -> list[Action]:
        """The game that has ended answers questions about itself."""
        evening, game = self._evening, self._finished
        if not game or heard.intent not in evening.afterwards.intents or self.claims(heard):
            return []
        actions = self._keeping(game, game.step(heard))
        evening.afterwards = game.own
        texts = [action.text for action in actions if isinstance(action, Say)]
        return self._talk.answer_for_game(*texts) if texts else []

    def _forget(self, heard: Heard) -> list[Action]:
        if not heard.confirmed:
            declined = Say(self._lines("not_forgotten"), "aside")
            return [Confirm(Say(self._lines("ask_forget_us"), "aside"), heard, declined)]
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
                self._evening.spare_saved(saved.setup.game)
            else:
                self._evening.take_up(saved)
                self._owns_save = True
                return self._play(running)
        if self._instead:
            announce = not self._first or self._first.setup != self._instead
            return [*map(Say, excuse), *self._order(self._instead, announce)]
        return self._talk.ask_afresh(*excuse)

    def _deal(self, setup: Setup, snapshot: Snapshot | None = None) -> Running:
        extra = (*IN_GAME, "lobby_end_game", *(() if self._one_game else _BEYOND))
        extra += TEAM_PICKS if setup.teams else ()
        setup = replace(setup, record=self._evening.record_of(setup.game))
        at_a_prompt = () if self._one_game else (*_ORDERS, "lobby_versus", "lobby_goes_first")
        return Running(self._new_game(setup, snapshot), setup, extra, at_a_prompt)

    def _order(self, setup: Setup, announce: bool = True) -> list[Action]:
        if offer := self._offer(setup):
            return offer
        self._evening.decline_saved(setup.game)
        try:
            running = self._deal(self._evening.dress(setup))
        except UserError as error:
            return self._talk.ask_afresh(self._lines("cannot_start", reason=error))
        return self._play(running, *(self._announce(running.setup) if announce else []))

    def _announce(self, setup: Setup) -> list[str]:
        last, spec = self._evening.last, GAMES[setup.game]
        level = spec.level_of(setup)
        words = [self._lines("again")]
        asked, self._evening.level_asked = self._evening.level_asked, False
        if asked or not last or _choice(last) != _choice(setup):
            words = [
                self._lines(
                    f"{setup.game}_start_{setup.mode}_{setup.host}",
                    level=self._lines(
                        f"{setup.game}_{level}" if level in spec.levels.values() else "own_level"
                    ),
                )
            ]
        if setup.teams and not (last and last.teams == setup.teams):
            renamed = self._evening.take_renamed()
            told = [self._lines("team_renamed", old=old, new=new) for old, new in renamed.items()]
            words += told if told and not setup.players else [*told, self._commands.line_up()]
        return words

    def _play(self, running: Running, *announcement: str) -> list[Action]:
        setup = running.setup
        cleared = self._finished.clear_up() if self._finished else []
        self._running, self._finished, self._first = running, None, None
        self._evening.note_game(setup)
        self._offered = self._instead = None
        running.amendable = bool(announcement)
        return [
            *self._talk.leave(),
            *cleared,
            running.listen(),
            Log("game", {"game": setup.game, "mode": setup.mode, "host": setup.host}),
            *map(Say, announcement),
            *([Signal(_ANNOUNCED)] if announcement else []),
            *self._move(running, Started()),
        ]

    def _in_game(self, running: Running, event: Event) -> list[Action]:
        if event == Signalled(_ANNOUNCED):
            running.amendable = False
            return [running.listen()]
        if not isinstance(event, Heard) or running.game.claims(event):
            return self._move(running, event)
        if event.intent == "lobby_forget":
            return self._forget(event)
        if event.intent in (*_SWITCHES, *_ORDERS, "lobby_end_game"):
            actions = self._leave_game(running, event)
        elif event.intent in (*IN_GAME, *_SEATING):
            actions = self._command(running, event)
        else:
            actions = self._move(running, event)
        if running.stale and not event.leads and running is self._running:
            running.stale = False
            if not running.begun and (redealt := self._redeal(running)):
                return [*actions, *self._play(redealt)]
        return actions

    def _leave_game(self, running: Running, wish: Heard) -> list[Action]:
        """At once if nothing would be lost or the request is plain, and otherwise after a yes."""
        if wish.intent in _ORDERS and not _is_news(wish, running.setup):
            # Players who are not sure that they were heard say it again.
            asked = wish.typed or wish.called or (wish.sure and bool(order_in(wish).level))
            met = asked and fulfils(running.setup, order_in(wish))
            return [Say(self._lines("playing_that"), "aside")] if met else []
        plain = wish.typed or not (wish.loose or wish.intent in _AMBIGUOUS)
        at_stake = running.begun and not running.amendable
        plain &= wish.intent != "lobby_replay"
        if wish.confirmed or (wish.sure and (plain or not at_stake)):
            return self._switch_game(running, wish)
        question = self._lines("ask_switch")
        if wish.intent in _ORDERS and not at_stake:
            question = questions.wish(order_in(wish), self._lines)
        return [Confirm(Say(question, "aside"), wish, Say(self._lines("stay"), "aside"))]

    def _command(self, running: Running, heard: Heard) -> list[Action]:
        evening, setup = self._evening, running.setup
        before = evening.dress(setup), evening.practice
        answer = self._commands.run(heard, setup)
        if answer is None:
            # It only sounded like a command: "the red block is leaving".
            talk = replace(heard, intent="text", slots={})
            wanted = running.own.free in ("text", "sounds") and not heard.loose
            return self._move(running, talk) if wanted else []
        after = evening.dress(setup)
        picks = heard.intent in TEAM_PICKS and not (setup.teams or running.begun)
        if (after, evening.practice) == before and not picks:
            return [Say(answer, "aside")]
        if picks:
            wish = replace(
                heard, intent="lobby_switch_to", slots={"lobby_mode": "teams"}, people=()
            )
            return self._switch_game(running, wish)
        practice = evening.practice != before[1]
        afresh = not running.begun and (practice or not GAMES[setup.game].sets_up_aloud)
        if afresh and heard.leads:
            # The last request of the breath deals afresh for them all.
            running.stale = True
            return [*([] if heard.follows else [Hush()]), Say(answer)]
        if afresh and (redealt := self._redeal(running)):
            return [*([] if heard.follows else [Hush()]), Say(answer), *self._play(redealt)]
        regrouped = (after.players, after.teams) != (setup.players, setup.teams)
        if regrouped and (taken := running.regroup(Regrouped(after.players, after.teams))):
            evening.last = running.setup
            self._save(running)
            return [*taken, Say(answer, "aside")]
        if heard.intent not in ROUND_LENGTH:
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

    def _switch_game(self, running: Running, wish: Heard) -> list[Action]:
        if self._one_game:
            return [Hush(), *self.farewell()]
        if wish.intent in ("lobby_restart", "lobby_replay"):
            wish = replace(wish, intent="lobby_again")
        elif wish.intent in _ORDERS:
            wish = replace(wish, intent="lobby_switch_to")
        ending = [*([] if wish.follows else [Hush()]), *self._abandon(running)]
        return [*ending, *self._talk.after_game(replace(wish, confirmed=True))]

    def _abandon(self, running: Running) -> list[Action]:
        snapshot, end = running.game.snapshot(), End("quit")
        if snapshot is not None:
            end = GAMES[running.setup.game].left_at(running.setup, snapshot)
        self._close(running, end)
        self._finished = None
        return [*running.clear_up(), End("quit")]

    def _move(self, running: Running, event: Event) -> list[Action]:
        actions = self._keeping(running, running.step(event))
        if not running.end:
            if actions:
                self._save(running)
            return actions
        self._close(running, running.end)
        if self._one_game:
            self._gone = True
            return [*actions, Exit()]
        if GAMES[running.setup.game].talks_afterwards:
            self._evening.afterwards = running.own
        return [*actions, *self._talk.after_game(wish_for(running.setup, running.end.next_level))]

    def _keeping(self, running: Running, actions: list[Action]) -> list[Action]:
        for action in actions:
            if isinstance(action, Keep):
                self._evening.keep_record(running.setup.game, dict(action.record))
        return actions

    def _save(self, running: Running) -> None:
        snapshot = running.game.snapshot()
        if running.begun and not running.noted:
            running.noted = True
            self._evening.learned(running.setup)
        if snapshot is not None and running.begun and not self._one_game:
            if not self._owns_save:
                self._evening.decline_saved(running.setup.game)
            self._owns_save = True
            seconds = running.retimed_s or running.setup.round_seconds
            self._evening.save(replace(running.setup, round_seconds=seconds), snapshot)

    def _close(self, running: Running, end: End) -> None:
        if self._owns_save:
            self._evening.drop_saved(running.setup.game)
        if end.result != "quit":
            self._evening.learned(running.setup)
        self._evening.record(end)
        self._running, self._finished = None, running
        self._owns_save = False


def _is_news(heard: Heard, setup: Setup) -> bool:
    """Whether it asks for a change. A referee's players share out the parts among themselves."""
    wish = order_in(heard)
    theirs = wish.role and not wish.game and setup.host == "referee" and not is_for_host(heard)
    return not (fulfils(setup, wish) or theirs)


def _choice(setup: Setup) -> tuple[str, ...]:
    return setup.game, setup.mode, setup.host, GAMES[setup.game].level_of(setup)
