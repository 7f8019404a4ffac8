"""The programme of an evening: games one after another, with the lobby's talk between them."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from voice.errors import UserError
from voice.games.game import Game
from voice.games.registry import GAMES
from voice.games.spec import Order
from voice.lobby.commands import IN_GAME, ROUND_LENGTH, TEAM_PICKS, LobbyCommands
from voice.lobby.conversation import Conversation
from voice.lobby.evening import Evening
from voice.lobby.orders import fulfils, is_newer, is_under_way
from voice.lobby.requests import calls_host, order_in
from voice.lobby.running import AMENDMENTS, Running
from voice.protocol.actions import Action, Cancel, End, Exit, Hush, Keep, Listen, Log, Say, Signal
from voice.protocol.events import SURE_TO_END, Event, Heard, Signalled, Started
from voice.protocol.setup import Setup, Snapshot
from voice.storage.memory import Memory
from voice.timing import CONFIRM_S
from voice.words.lines import Lines

NewGame = Callable[[Setup, Snapshot | None], Game]

_CONFIRM = "lobby-confirm"
_ANNOUNCED = "lobby-announced"
_SWITCHES = ("lobby_switch", "lobby_switch_to", "lobby_restart", "lobby_recast")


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
        self._switch: Heard | None = None  # awaits its "yes"
        self._owns_save = self._started = self._gone = False
        if memory.saved and is_newer(memory.saved.setup, memory.saved.snapshot):
            self._evening.spare_saved()
        saved = self.memory.saved
        self._offers_save = saved is not None
        if first:
            self._first = self._deal(replace(self._evening.dress(first), practice=first.practice))
            pinned = seeded or first.secret is not None or first.card is not None
            same_kind = saved is not None and saved.setup.game == first.game
            self._offers_save = same_kind and first.intro and not pinned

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
        return self._talk.step(event)

    def claims(self, heard: Heard) -> bool:
        if self._running:
            return self._running.game.claims(heard)
        # "What?" and "wait" are said all evening, and must not rouse a dozing host.
        leaving = heard.intent in ("quit", "goodnight")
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
        if self._offers_save:
            return self._talk.ask("resume", *([] if self._first else [self._lines("welcome_back")]))
        if self._first:
            return self._play(self._first)
        known = self.memory.score.played or self.memory.settings.players
        return self._talk.ask("check", self._lines("welcome_back" if known else "welcome"))

    def _answer_resume(self, wanted: bool) -> list[Action]:
        saved, excuse = self.memory.saved, []
        if wanted and saved:
            try:
                running = self._deal(replace(saved.setup, intro=True), saved.snapshot)
            except UserError as error:
                excuse = [self._lines("cannot_resume", reason=error)]
                self._evening.spare_saved()
            else:
                self._evening.take_up(saved)
                self._owns_save = True
                return self._play(running)
        self._evening.decline_saved()
        if self._first:
            return [*map(Say, excuse), *self._order(self._first.setup, announce=False)]
        return self._talk.ask_afresh(*excuse)

    def _deal(self, setup: Setup, snapshot: Snapshot | None = None) -> Running:
        extra = IN_GAME if self._one_game else (*IN_GAME, *_SWITCHES)
        extra += TEAM_PICKS if setup.teams else ()
        setup = replace(setup, record=self._evening.record_of(setup.game))
        return Running(self._new_game(setup, snapshot), setup, extra)

    def _order(self, setup: Setup, announce: bool = True) -> list[Action]:
        if self._offers_save:
            self._evening.decline_saved()
        try:
            running = self._deal(self._evening.dress(setup))
        except UserError as error:
            return self._talk.ask_afresh(self._lines("cannot_start", reason=error))
        return self._play(running, *(self._announce(running.setup) if announce else []))

    def _announce(self, setup: Setup) -> list[str]:
        last, spec = self._evening.last, GAMES[setup.game]
        level = spec.level_of(setup)
        words = [self._lines("again")]
        if not last or _choice(last) != _choice(setup):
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
        self._evening.last, self._offers_save = setup, False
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
        if event == Signalled(_CONFIRM):
            self._switch = None
            return [running.listen()]
        if event == Signalled(_ANNOUNCED):
            running.amendable = False
            return [running.listen(*(("yes", "no") if self._switch else ()))]
        if not isinstance(event, Heard) or running.game.claims(event):
            return self._move(running, event)
        if self._switch and event.intent in ("yes", "no"):
            wish, self._switch = self._switch, None
            if event.intent == "yes":
                return self._switch_game(running, wish)
            return [Cancel(_CONFIRM), running.listen(), Say(self._lines("stay"), "aside")]
        if _repeats_order(event, running):
            return []
        if running.amendable and event.intent in AMENDMENTS:
            wish = replace(event, intent="lobby_switch_to")
            return self._switch_game(running, wish) if _is_news(event, running.setup) else []
        if event.intent in _SWITCHES and not self._one_game:
            # "Play again" may only be asking for a repeat.
            sure = event.confidence >= SURE_TO_END and event.text != "play again"
            doubtful = event.intent == "lobby_recast" and not event.typed
            if doubtful and not _is_news(event, running.setup):
                return []
            if not doubtful and (sure or self._switch or not running.begun):
                return self._switch_game(running, event)
            self._switch = event
            question = Say(self._lines("ask_switch"), "aside")
            return [running.listen("yes", "no"), question, Signal(_CONFIRM, CONFIRM_S)]
        if event.intent in (*IN_GAME, *TEAM_PICKS):
            return self._command(running, event)
        return self._move(running, event)

    def _command(self, running: Running, heard: Heard) -> list[Action]:
        evening, setup = self._evening, running.setup
        before = evening.dress(setup), evening.practice
        answer = self._commands.run(heard, setup)
        if answer is None:
            # It only sounded like a command: "the red block is leaving".
            talk = replace(heard, intent="text", slots={})
            return self._move(running, talk) if running.own.free in ("text", "sounds") else []
        after = evening.dress(setup)
        if (after, evening.practice) == before:
            return [Say(answer, "aside")]
        practice = evening.practice != before[1]
        afresh = not running.begun and (practice or not GAMES[setup.game].sets_up_aloud)
        if afresh and (redealt := self._redeal(running)):
            return [Hush(), Say(answer), *self._play(redealt)]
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
        wish = replace(wish, intent="lobby_again") if wish.intent == "lobby_restart" else wish
        wish = replace(wish, intent="lobby_switch_to") if wish.intent == "lobby_recast" else wish
        ending = [Hush(), Cancel(_CONFIRM), *self._abandon(running)]
        return [*ending, *self._talk.after_game(wish)]

    def _abandon(self, running: Running) -> list[Action]:
        snapshot, end = running.game.snapshot(), End("quit")
        if snapshot is not None:
            end = GAMES[running.setup.game].left_at(running.setup, snapshot)
        self._close(running, end)
        self._finished = None
        return [*running.clear_up(), End("quit")]

    def _move(self, running: Running, event: Event) -> list[Action]:
        actions = running.step(event)
        for action in actions:
            if isinstance(action, Keep):
                self._evening.keep_record(running.setup.game, dict(action.record))
        if not running.end:
            if actions:
                self._save(running)
            relisten = self._switch and any(isinstance(action, Listen) for action in actions)
            return [*actions, running.listen("yes", "no")] if relisten else actions
        self._close(running, running.end)
        if self._one_game:
            self._gone = True
            return [*actions, Exit()]
        return [*actions, Cancel(_CONFIRM), *self._talk.after_game()]

    def _save(self, running: Running) -> None:
        snapshot = running.game.snapshot()
        running.begun |= is_under_way(snapshot)
        if running.begun and not running.noted:
            running.noted = True
            self._evening.learned(running.setup)
        if snapshot is not None and running.begun and not self._one_game:
            if not self._owns_save:
                self._evening.decline_saved()
            self._owns_save = True
            seconds = running.retimed_s or running.setup.round_seconds
            self._evening.save(replace(running.setup, round_seconds=seconds), snapshot)

    def _close(self, running: Running, end: End) -> None:
        if self._owns_save:
            self._evening.drop_saved()
        if end.result != "quit":
            self._evening.learned(running.setup)
        self._evening.record(end)
        self._running, self._finished = None, running
        self._switch, self._owns_save = None, False


def _is_news(heard: Heard, setup: Setup) -> bool:
    """Whether it asks for a change. A referee's players share out the parts among themselves."""
    wish = order_in(heard)
    return not (fulfils(setup, wish) or (wish.role and setup.host == "referee"))


def _repeats_order(heard: Heard, running: Running) -> bool:
    """Players who are not sure that they were heard say it again, over the game's opening."""
    opening = running.amendable or not (running.taught or running.begun)
    spoken_order = heard.intent == "lobby_switch_to" and not heard.typed
    return opening and spoken_order and fulfils(running.setup, order_in(heard))


def _choice(setup: Setup) -> tuple[str, ...]:
    return setup.game, setup.mode, setup.host, GAMES[setup.game].level_of(setup)
