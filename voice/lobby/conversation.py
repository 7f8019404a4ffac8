"""The talk between games, as a table: at each question, what an answer leads to."""

from collections.abc import Callable, Sequence
from dataclasses import asdict

from voice.games.registry import GAMES
from voice.games.spec import Order
from voice.lobby import intents as said
from voice.lobby.asking import PANEL, QUIET
from voice.lobby.naming import sayable, with_newcomers
from voice.lobby.ordering import Ordering
from voice.lobby.party import MOST_PLAYERS
from voice.lobby.questions import NAMING, YES_OR_NO
from voice.protocol import common
from voice.protocol.actions import Action, Cancel, Confirm, Cue, Hush, Say, Show, Signal
from voice.protocol.common import Introduce, Mention, No, Ready, Skip, Yes
from voice.protocol.events import Event, Signalled
from voice.protocol.intents import Intent, Stakes
from voice.protocol.listen import Listen
from voice.protocol.moves import Act, Kind, Move, around, if_addressed, offers
from voice.timing import ANSWER_S
from voice.words.lines import listing

_SPOKEN = "lobby-spoken"
_WISHES = said.Play | said.Again | said.SomethingElse | said.Switch | said.SwitchTo
_YES = Yes | Ready | said.YouChoose
_ONCE_MORE = Yes | Ready | common.Resume | said.OnceMore


class Conversation(Ordering):
    _wish: said.Wish | None = None  # that waits for the end of a game

    def moves(self) -> list[Move]:
        commands = around(self._commands.moves(self.in_question(), between=True), self._command)
        if self.question == "ending":
            scores = (move for move in commands if move.kind is said.AskScore)
            return [
                Move(_WISHES, self.after_game, ask=self._ask_wish),
                Move(common.Help, self._help),
                *scores,
            ]
        rows = (*self._answers(), *self._requests(), *commands, *self._leftovers())
        return [*around(rows, self._cut_in), Move(common.Unclear, self._unclear, not self.dozing)]

    def listen(self) -> Listen:
        if self.question == "ending":
            return Listen()
        naming = self.question in NAMING and not self.dozing
        closed = self.question in YES_OR_NO and not (self.dozing or self._holding_back)
        return Listen(
            free="name" if naming else "text",
            keywords=said.ORDER_GROUPS,
            asks="openly" if closed else "",
            choices=tuple(self._choices),
            dozing=self.dozing,
        )

    def _answers(self) -> Sequence[Move]:
        """To the question that has been asked."""
        ask, lines = self.ask, self._lines

        def row(kind: Kind, act: Callable[[], list[Action]]) -> Move:
            return Move(kind, lambda _: act(), stakes=Stakes.SLIGHT, ask=False)

        def as_told(it: said.Pick) -> bool:
            return it.game == next(iter(GAMES)) and not (it.mode or it.level)

        def ask_leave(no: Intent) -> Confirm:
            return Confirm(Say(lines("ask_forget"), "aside"), no)

        match self.question:
            case "check":
                return (
                    Move(
                        said.Pick,
                        self._heard_you,
                        True,
                        Stakes.HARMLESS,
                        only=as_told,
                        wants="lobby_game",
                    ),
                    row(_YES | No | Skip | common.Hello, lambda: self._heard_you(Yes())),
                )
            case "resume":
                return (
                    row(_YES | common.Resume, lambda: self._resume(True)),
                    Move(
                        No | Skip, lambda _: self._resume(False), True, Stakes.UNDOABLE, ask_leave
                    ),
                )
            case "same_again":
                return (
                    row(_YES, lambda: self._same_again(Yes())),
                    row(No | Skip, self.ask_afresh),
                )
            case "same_players":
                return (
                    row(_YES | said.Nobody, self._seat_regulars),
                    row(No, lambda: ask("names")),
                    row(Skip, lambda: ask("game")),
                )
            case "names" | "more_names":
                return (
                    row(said.Nobody | No | Skip | Ready | said.YouChoose, lambda: ask("game")),
                    row(Yes, lambda: self._say(lines("ask_next_name"))),
                )
            case "game":
                return (
                    row(Ready | said.YouChoose | Skip, self._any_game),
                    row(Yes | No, lambda: self._say(self._hint())),
                    Move(said.Nickname, self._request, stakes=Stakes.SLIGHT, ask=self._ask_wish),
                )
            case "again":
                return (
                    Move(_ONCE_MORE, self._play_again, True, Stakes.UNDOABLE, self._ask_wish),
                    row(No | Skip, lambda: self._from_the_top(lines("not_that_again"))),
                    Move(said.LevelRemark, self._offer_level),
                    if_addressed(said.Thanks, lambda _: ask("again", lines("thanked"))),
                )
        return (
            row(_YES | Skip, lambda: self._take(self._order, hurry=True)),
            row(No, lambda: self._say(self._hint())),
        )

    def _requests(self) -> Sequence[Move]:
        """At any question."""
        question, choosing, seating = self.question, self._is_choosing, self._is_seating
        naming, lines = question in NAMING, self._lines
        # Dealing gives up a saved game, and "again?" is asked over the table's talk.
        stakes = Stakes.UNDOABLE if question in ("again", "resume") else Stakes.HARMLESS
        unnamed = not naming and (seating or (choosing and not self._evening.players))

        def remark(it: said.Pick) -> bool:
            """After a game, a lone "easy!" is one."""
            return question == "again" and it.level is not None and len(it.order.given) == 1

        return (
            Move(common.Help, self._help),
            Move(
                common.Cannot,
                lambda _: self.ask(question, lines("cannot")),
                not self.dozing,
                only=lambda it: it == common.Cannot(),
            ),
            # Ahead of the orders, whose phrases take "easier" for "easy".
            Move(said.Step, self._step_level, self.asks_how),
            Move(said.Pick, self._request, ask=False, only=remark),
            Move(said.Pick, self._request, True, stakes, self._ask_wish, lambda it: not remark(it)),
            # Only a plain "let's play" skips the questions that are being asked.
            Move(said.Play, self._request, choosing, Stakes.COSTLY, ask=False),
            Move(said.Play, lambda it: self._request(it.as_a(said.Pick)), choosing, stakes),
            Move(_WISHES, self._request, True, stakes, self._ask_wish),
            Move(said.AsBefore, self._same_again),
            Move(said.AskRules, lambda it: self._explain(it.game), offer="offer_rules"),
            Move(said.Compare, self._compare if choosing else lambda _: self._explain(None)),
            Move(said.AskGames, self._list_games),
            Move(said.Back, lambda _: self._from_the_top()),
            Move(said.Enough, self._saying("not_again"), not naming),
            Move(said.EndGame, self._saying("not_again"), stakes=Stakes.HARMLESS),
            Move(said.NewPlayers, lambda _: self.ask("names"), offer="offer_players"),
            Move(said.MeToo, self._saying("ask_next_name"), naming),
            # The names are said back, which is a better check than a question.
            Move(Introduce, self._seat, naming, Stakes.HARMLESS),
            Move(Introduce, self._unclear, naming, Stakes.OVERHEARD),
            Move(said.Names, self._seat, unnamed, only=lambda it: len(it.names) > 1),
            Move(said.Names, self._seat, seating and not naming, Stakes.COSTLY, ask=False),
            if_addressed(said.Names, self._seat, not naming),
            Move(said.Heads, self._count, only=lambda it: seating or it.counted),
        )

    def _leftovers(self) -> Sequence[Move]:
        """Speech that fits no phrase is chatter, unless it is probably an answer, misheard."""
        check, naming = self.question == "check", self.question in NAMING
        unplaced = Mention | said.Misnamed

        def picked(intent: Intent) -> said.Pick:
            found = dict(intent.keywords)
            return said.Pick(**asdict(Order(*map(found.get, said.ORDER_GROUPS))))

        def answers(intent: Intent) -> bool:
            return self.question in picked(intent).order.given

        def will_do(talk: Mention) -> bool:
            """Even table talk shows that the host can hear."""
            return self._nudged or bool(picked(talk).game)

        return (
            # It corrected no name, so "I said X" is one more try at answering.
            Move(said.Misnamed, self._seat, naming, only=lambda it: len(it.people) == 1),
            Move(unplaced, lambda it: self._request(picked(it)), only=answers),
            Move(common.Wake, self._wake),
            if_addressed(Mention | common.Hello, self._wake, self.dozing),
            if_addressed(unplaced | said.Thanks, self._heard_you, check),
            Move(Mention, self._heard_you, check, Stakes.OVERHEARD, only=will_do),
            Move(common.Blurt, self._nudge, check, Stakes.OVERHEARD, only=lambda it: it.text),
            if_addressed(unplaced | common.Hello | said.Thanks | said.Heads, self._nudge),
            Move(
                Mention | common.Hello,
                self._nudge,
                self._is_choosing and not self._nudged,
                Stakes.SLIGHT,
            ),
        )

    def step(self, event: Event) -> list[Action]:
        if event == Signalled(_SPOKEN) and self.question == "ending":
            if self._wish:
                self.question = "again"
                return self._request(self._wish)
            if not self.game_asks:
                return self._offer_more()
            self.question, self._holding_back = "again", True
            return self._say(wait_s=ANSWER_S)
        if event != Signalled(QUIET) or self.dozing:
            return []
        return self._offer_more() if self._holding_back else self._after_silence()

    def after_game(self, wish: said.Wish | None = None) -> list[Action]:
        """Nothing is asked or started, not even `wish`, until the game's `End` has happened."""
        self.question, self._wish = "ending", wish
        return [Signal(_SPOKEN)]

    def answer_for_game(self, *texts: str) -> list[Action]:
        """Says what the game that has ended has to say, and goes back to the question."""
        if self.question == "ending":
            return [Hush(), *map(Say, texts), Signal(_SPOKEN)]
        if self.game_asks:
            return [Hush(), *self._say(*texts, wait_s=ANSWER_S)]
        if self._holding_back:
            return [Hush(), *self._offer_more(*texts)]
        return [Hush(), *self.ask(self.question, *texts)]

    def leave(self) -> list[Action]:
        self.dozing, self._order = False, Order()
        return [Cancel(QUIET), Cancel(_SPOKEN), Show(PANEL)]

    def _offer_more(self, *before: str) -> list[Action]:
        last = self._evening.last
        way = GAMES[last.game].way_of(last) if last else None
        score = [self._commands.score()] if self._evening.score.played > 1 else []
        if way and way.asks_again:
            return self.ask("game", *before, *score, self._lines("not_that_again"))
        return self.ask("again", *before, *score)

    def _cut_in(self, act: Act, intent: Intent) -> list[Action]:
        actions = act(intent)
        if intent.when.leads:
            # The question is asked once, after the last request of the breath.
            first = next((it for it in actions if isinstance(it, Say)), None)
            actions = [it for it in actions if it is first or not isinstance(it, Say)]
        return [Hush(), *actions] if actions and not intent.when.follows else actions

    def _command(self, act: Act, intent: Intent) -> list[Action]:
        """Gives a command's answer, and then goes back to the question."""
        evening, seats = self._evening, isinstance(intent, said.Join | said.Leave | said.Versus)
        # In "no, Lily is joining", the no has already moved the question on.
        amends = self.question == "names" and intent.when.follows
        offered = amends or self.question in ("same_players", "same_again")
        if seats and offered and not evening.players:
            evening.seat(evening.regulars)
        players, actions = evening.players, act(intent)
        if not actions or self.question == "ending":
            return actions
        answer = [it.text for it in actions if isinstance(it, Say)]
        if evening.players != players and self._is_seating:
            return self.ask("game" if isinstance(intent, said.Versus) else "more_names", *answer)
        if self.question in ("mode", "role", "level"):
            return self._take(self._order, *answer)
        return self.ask(self.question, *answer)

    def _help(self, intent: Intent) -> list[Action]:
        also = ", ".join(map(self._lines, offers(self.moves())))
        return self._say(self._hint(), self._lines("help", offers=also))

    def _unclear(self, intent: Intent) -> list[Action]:
        if self._nudged and self.question in ("names", "more_names"):
            return self._say(self._lines("one_at_a_time"))
        return self._nudge(intent) if self._is_seating else [Cue("huh")]

    def _heard_you(self, intent: Intent) -> list[Action]:
        return self.ask_afresh(self._lines("heard_you"))

    def _saying(self, key: str) -> Act:
        return lambda _: self._say(self._lines(key))

    def _seat_regulars(self) -> list[Action]:
        self._evening.seat(self._evening.regulars)
        return self.ask("game")

    def _seat(self, told: Introduce | said.Misnamed) -> list[Action]:
        evening, names = self._evening, sayable(told.names)
        refused = [self._lines("rude_name")] if len(names) < len(told.names) else []
        if not names:
            return self._say(*refused) if refused else []
        adding = self.question == "more_names" or (len(names) == 1 and self.question not in NAMING)
        if self.question == "same_players" and len(names) == 1:
            # "Lily too" and "just Ana" are for tonight, and must not replace the household.
            evening.seat(evening.regulars)
            if names[0] in evening.players:
                evening.send_off([it for it in evening.players if it not in names])
            evening.welcome(names)
        else:
            evening.seat(with_newcomers(evening.players if adding else (), names))
        parts = {*names, *(part for name in names for part in name.split())}
        seated = listing([name for name in evening.players if name in parts])
        hello = self._lines("hello" if seated else "table_full", names=seated, most=MOST_PLAYERS)
        if twin := next((name for name in names if names.count(name) > 1), None):
            self.question = "more_names"
            return self._say(*refused, hello, self._lines("ask_nickname", name=twin))
        return self.ask("more_names", *refused, hello)

    def _count(self, count: said.Heads) -> list[Action]:
        heads = count.number
        if not 1 <= heads <= MOST_PLAYERS:
            return self._say(self._lines("table_full", most=MOST_PLAYERS))
        if self.question == "same_players" and heads == len(self._evening.regulars):
            return self._seat_regulars()
        if self.question == "more_names" and 1 < heads < len(self._evening.players):
            # One name was probably heard as two, which players can only mend if they hear it.
            names = listing(self._evening.players)
            return self.ask("more_names", self._lines("players", names=names))
        if heads != len(self._evening.players):
            self._evening.seat((), remember=False)
            self._evening.heads = heads
        return self._take(self._order, self._lines("counted"))
