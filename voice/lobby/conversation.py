"""The talk between games, from the greeting to an order that can be played."""

from collections.abc import Callable
from dataclasses import replace

from voice.games.registry import GAMES
from voice.games.spec import Order
from voice.lobby import questions
from voice.lobby.asking import PANEL, QUIET, Asking
from voice.lobby.choosing import choices, implied, like, open_detail
from voice.lobby.commands import SEATING, LobbyCommands
from voice.lobby.evening import MOST_PLAYERS, Evening
from voice.lobby.orders import games_for
from voice.lobby.questions import LEVEL_REMARKS, NAMING, ORDINALS, REQUESTS
from voice.lobby.requests import calls_host, is_for_host, order_in, sayable
from voice.protocol.actions import Action, Cancel, Confirm, Cue, Hush, Say, Show, Signal
from voice.protocol.events import Event, Heard, Signalled, Unclear
from voice.protocol.setup import Setup
from voice.timing import ANSWER_S
from voice.words.lines import Lines, listing

_SPOKEN = "lobby-spoken"


class Conversation(Asking):
    def __init__(
        self,
        evening: Evening,
        commands: LobbyCommands,
        lines: Lines,
        start: Callable[[Setup], list[Action]],
        resume: Callable[[bool], list[Action]],
    ) -> None:
        """`resume` is told the answer to the offer of a saved game."""
        super().__init__(evening, commands, lines)
        self._start, self._resume = start, resume
        self._newcomers: list[str] = []
        self._wish: Heard | None = None

    def step(self, event: Event) -> list[Action]:
        match event:
            case Signalled(name):
                return self._signalled(name)
            case Unclear() if not self.dozing and self.question != "ending":
                return self._nudge() if self._is_seating else [Cue("huh")]
            case Heard() if not self.dozing or calls_host(event):
                ending = self.question == "ending"
                actions = self._hear(event) or (self._wake() if calls_host(event) else [])
                if event.leads and event.intent != "name":
                    # The question is asked once, after the last request of the breath.
                    first = next((it for it in actions if isinstance(it, Say)), None)
                    actions = [it for it in actions if it is first or not isinstance(it, Say)]
                cuts_in = actions and not (ending or event.follows)
                return [Hush(), *actions] if cuts_in else actions
        return []

    def after_game(self, wish: Heard | None = None) -> list[Action]:
        """Nothing is asked or started, not even `wish`, until the game's `End` has happened."""
        self.question, self._wish = "ending", wish
        return [self._evening.listening(questions.listen_for("ending")), Signal(_SPOKEN)]

    def answer_for_game(self, *texts: str) -> list[Action]:
        """Says what the game that has ended has to say, and goes back to the question."""
        if self.question == "ending":
            return [Hush(), *map(Say, texts), Signal(_SPOKEN)]
        if self._game_asks:
            return [Hush(), *self._say(*texts, wait_s=ANSWER_S)]
        if self._holding_back:
            return [Hush(), *self._offer_more(*texts)]
        return [Hush(), *self.ask(self.question, *texts)]

    @property
    def _game_asks(self) -> bool:
        return self._evening.afterwards.free != "nothing"

    def _offer_more(self, *before: str) -> list[Action]:
        last = self._evening.last
        way = GAMES[last.game].way_of(last) if last else None
        score = [self._commands.score()] if self._evening.score.played > 1 else []
        if way and way.asks_again:
            return self.ask("game", *before, *score, self._lines("not_that_again"))
        return self.ask("again", *before, *score)

    def leave(self) -> list[Action]:
        self.dozing, self._order, self._newcomers = False, Order(), []
        return [Cancel(QUIET), Cancel(_SPOKEN), Show(PANEL)]

    def _request(self, heard: Heard) -> list[Action]:
        """Answers a wish to play. One that comes unasked skips the questions."""
        if heard.intent == "lobby_end_game":
            return self.ask_afresh(self._lines("stopped"))
        if heard.intent in ("lobby_other", "lobby_switch"):
            return self.ask_afresh()
        order, last, said = order_in(heard), self._evening.last, []
        if self.question == "same_again":  # they were greeted by name, and did not object
            self._evening.seat(self._evening.memory.settings.players)
            if heard.intent == "lobby_again" and not order.given:
                return self._same_again()
        asked = self._is_choosing
        # Dealing gives up a saved game, and "again?" is asked over the table's talk.
        if self.question in ("again", "resume") and not heard.sure:
            return [Confirm(Say(questions.wish(order, self._lines), "aside"), heard)]
        self._evening.level_asked |= order.level is not None
        named = heard.intent in ("lobby_pick", "text") or (heard.loose and asked)
        bare_game = named and [*order.given] == ["game"]
        hurry = not (bare_game or (asked and len(order.given) == 1))
        if order.mode == "practice":
            self._evening.practice, order = True, replace(order, mode=None)
            said.append(self._lines("practice_on"))
        names, players = sayable(heard.names), self._evening.players
        if not set(names) <= set(players) and (len(names) > 1 or not heard.loose):
            self._evening.seat(names if len(names) > 1 else [*players, *names])
        same_game = last and order.game in (None, last.game)
        if last and same_game and (heard.intent == "lobby_again" or not (asked or bare_game)):
            order = like(last, order, self._evening)
        elif order.game in (None, self._order.game or order.game):
            # Of two wishes that cannot both be had, the later counts.
            merged = order.over(self._order)
            order = merged if games_for(merged) else order.over(Order(self._order.game))
        return self._take(order, *said, hurry=hurry)

    def _take(self, order: Order, *before: str, hurry: bool = False) -> list[Action]:
        """Asks for what `order` lacks, or with `hurry` takes the defaults."""
        evening = self._evening
        order = self._order = implied(order, evening)
        if order.game is None:
            # Without a nod, the same question again sounds as if the wish went unheard.
            nod = [self._lines("counted")] if order.given and not before else []
            return self.ask("game", *before, *nod)
        spec = GAMES[order.game]
        ways = [*filter(evening.allows, spec.fitting(order))]
        if not ways:
            fewest = min((way.fewest for way in spec.fitting(order)), default=0)
            why = self._lines("too_few", fewest=fewest) if fewest else self._lines("no_such_way")
            return self._take(Order(order.game, level=order.level), *before, why)
        if not hurry and (detail := open_detail(order, evening)):
            return self.ask(detail, *before)
        way = next(filter(evening.suits, ways), ways[0])
        return [*map(Say, before), *self._start(evening.set_up(order, way))]

    def _hear(self, heard: Heard) -> list[Action]:
        evening = self._evening
        match heard.intent:
            case "help":
                return self._say(self._hint(), self._lines("help"))
            case "lobby_pick" if self.question == "check" and len(order_in(heard).given) == 1:
                if order_in(heard).game == next(iter(GAMES)):  # the words that were asked for
                    return self.ask_afresh(self._lines("heard_you"))
                return self._request(heard)
            case "lobby_pick" if self.question == "again" and not _is_meant(heard):
                return []
            case intent if intent in REQUESTS and self.question == "ending":
                return self.after_game(heard)
            case intent if intent == "lobby_pick" or intent in REQUESTS:
                return self._request(heard)
            case "lobby_rules":
                return self._explain(order_in(heard).game)
            case "lobby_compare" if self._is_choosing:
                told = questions.comparison(self.question, self._order, self._lines)
                return self.ask(self.question, told)
            case "lobby_compare":
                return self._explain(None)
            case "lobby_thanks" if self.question == "again" and is_for_host(heard):
                return self.ask("again", self._lines("thanked"))
            case "lobby_thanks":
                return self._loose(heard) if heard.typed else []
            case "lobby_me_too":
                return self._say(self._lines("ask_next_name"))
            case "lobby_games" | "lobby_back":
                self._order = Order()
                evening.knows_games &= heard.intent == "lobby_back"
                return self.ask("game")
            case intent if intent in ORDINALS:
                return self._nth(ORDINALS.index(intent))
            case intent if intent in LEVEL_REMARKS:
                return self._offer_level(heard)
            case "lobby_enough" | "lobby_end_game":
                return self._say(self._lines("not_again"))
            case "lobby_rename":
                return self.ask("names")
            case "lobby_names":
                several = len(heard.names) > 1
                belated = several and self._is_choosing and not evening.players
                offered = self._is_seating or is_for_host(heard)
                plain = not heard.loose or (several and (self._is_seating or self._is_choosing))
                return (
                    self._seat([*heard.names])
                    if belated or (offered and plain)
                    else self._loose(heard)
                )
            case "name":
                return self._seat([heard.text])
            case "lobby_as_before":
                return self._same_again()
            case "lobby_once_more":
                return self._answer("yes")
            case "lobby_heads":
                return self._count(heard)
            case "no" | "skip" | "lobby_nobody" if self.question == "resume" and not heard.sure:
                return [Confirm(Say(self._lines("ask_forget"), "aside"), heard)]
            case "yes" | "ready" | "resume" if self.question == "again" and not heard.sure:
                return self._request(replace(heard, intent="lobby_again"))
            case "yes" | "no" | "ready" | "skip" | "resume" | "lobby_any" if heard.doubtful:
                return self._loose(heard)
            case "yes" | "no" | "ready" | "skip" | "resume" | "lobby_any" | "lobby_nobody":
                return self._answer(heard.intent)
            case "lobby_vague":
                return self._loose(replace(heard, intent="text"))
            case "text" | "talk" | "lobby_hello":
                return self._loose(heard)
        if self.question in ("same_players", "same_again") and heard.intent in SEATING:
            evening.seat(evening.memory.settings.players)
        players = evening.players
        answer = self._commands.run(heard, self._in_question())
        if answer is None and heard.intent == "lobby_misnamed":
            # It corrected no name, so "I said X" is one more try at answering.
            adds = self.question in NAMING and len(heard.people) == 1
            return (
                self._seat([*heard.names]) if adds else self._loose(replace(heard, intent="text"))
            )
        if answer is None:
            return self._loose(heard)
        if self.question == "ending":
            return [Say(answer)]
        if evening.players != players and self._is_seating:
            return self.ask("game" if heard.intent == "lobby_versus" else "more_names", answer)
        if self.question in ("mode", "role", "level"):
            return self._take(self._order, answer)
        return self.ask(self.question, answer)

    def _answer(self, intent: str) -> list[Action]:
        evening, yes = self._evening, intent in ("yes", "ready", "resume", "lobby_any")
        match self.question:
            case "check":
                return self.ask_afresh(self._lines("heard_you"))
            case "resume":
                return self._resume(yes)
            case "same_again" if yes:
                return self._same_again()
            case "same_again":
                return self.ask_afresh()
            case "same_players" if yes:
                evening.seat(evening.memory.settings.players)
                return self.ask("game")
            case "same_players" if intent == "no":
                return self.ask("names")
            case "names" | "more_names" if intent == "yes":
                return self._say(self._lines("ask_next_name"))
            case "same_players" | "names" | "more_names":
                return self.ask("game")
            case "again" if intent == "lobby_any":
                return []
            case "again" if yes and evening.last:
                return self._take(like(evening.last, Order(), evening), hurry=True)
            case "again":
                self._order = Order()
                return self.ask("game", self._lines("not_that_again"))
            case "game" if intent in ("ready", "lobby_any", "skip"):
                games = games_for(self._order) or [*GAMES]
                return self._take(replace(self._order, game=games[0]), hurry=True)
            case "mode" | "role" | "level" if intent != "no":
                return self._take(self._order, hurry=True)
        return self._say(self._hint())

    def _same_again(self) -> list[Action]:
        evening, last = self._evening, self._evening.last_time
        if last is None:
            return self._answer("yes") if evening.last else self._say(self._hint())
        evening.seat(evening.players or evening.memory.settings.players)
        return self._take(Order(last.game, last.mode, last.role, last.level), hurry=True)

    def _nth(self, place: int) -> list[Action]:
        for part in ("game", "mode", "role", "level"):
            offered = choices(part, self._order, self._evening)
            if part == self.question and place < len(offered):
                return self._take(replace(self._order, **{part: offered[place]}))
        return self._say(self._hint())

    def _loose(self, heard: Heard) -> list[Action]:
        """Speech that fits no phrase is chatter, unless it is plainly for the host."""
        order = order_in(heard)
        if heard.intent == "text" and self.question in order.given:
            return self._request(heard)
        if calls_host(heard):
            return []
        if self.question == "check":
            if heard.typed or self._nudged or order.game or heard.intent == "lobby_hello":
                return self.ask_afresh(self._lines("heard_you"))
            return self._nudge()
        if heard.loose and (heard.doubtful or heard.intent != "text"):
            return []
        # Words that are not plainly talk are probably an answer to the question, misheard.
        tried = self._is_choosing or bool(heard.noun)
        return self._nudge() if heard.typed or (tried and not self._nudged) else []

    def _offer_level(self, heard: Heard) -> list[Action]:
        """A remark on the last game is no order, so the next level is only offered."""
        last = self._evening.last
        if last is None:
            return []
        spec = GAMES[last.game]
        levels, level = spec.rungs, spec.level_of(last)
        now = levels.index(level if level in levels else next(iter(spec.levels.values())))
        step = now + LEVEL_REMARKS[heard.intent]
        if not 0 <= step < len(levels):
            return self.ask("again", self._lines(f"{heard.intent.removeprefix('lobby_')}_limit"))
        value = next(value for value, level in spec.levels.items() if level == levels[step])
        question = self._lines("ask_level", level=self._lines(f"{last.game}_{levels[step]}"))
        wish = replace(heard, intent="lobby_again", slots={"lobby_level": value})
        return [Confirm(Say(question, "aside"), wish)]

    def _seat(self, names: list[str]) -> list[Action]:
        if not names:
            return []
        refused = [Say(self._lines("rude_name"))] if sayable(names) != names else []
        if not (names := sayable(names)):
            return self._say(self._lines("rude_name"))
        evening = self._evening
        adding = self.question == "more_names" or (len(names) == 1 and self.question not in NAMING)
        evening.seat([*evening.players, *names] if adding else names)
        self._newcomers += [name for name in names if name in evening.players]
        self.question, self.dozing = "more_names", False
        # Each name of one breath arrives by itself, so the greeting waits for them all.
        return [*refused, Cancel(QUIET), Signal(_SPOKEN)]

    def _count(self, heard: Heard) -> list[Action]:
        heads = 1 if heard.number is None else heard.number
        if not (self._is_seating or heard.slots):
            return self._loose(heard)
        if not 1 <= heads <= MOST_PLAYERS:
            return self._say(self._lines("table_full", most=MOST_PLAYERS))
        if self.question == "more_names" and 1 < heads < len(self._evening.players):
            # One name was probably heard as two, which players can only mend if they hear it.
            return self.ask(
                "more_names", self._lines("players", names=listing(self._evening.players))
            )
        if heads != len(self._evening.players):
            self._evening.seat((), remember=False)
            self._evening.heads = heads
        return self._take(self._order, self._lines("counted"))

    def _explain(self, game: str | None) -> list[Action]:
        last = self._evening.last
        game = game or self._order.game or (last.game if last else None)
        self._evening.teach_again()
        about = [self._lines(f"{it}_about") for it in ([game] if game else GAMES)]
        about.append(self._lines("will_teach"))
        if last and game == last.game and self.question == "again":
            return self.ask("again", *about)
        if self.question == "game":
            return self.ask("game", *about)  # to ask about a game is not to choose it
        return self._take(self._order if game == self._order.game else Order(game), *about)

    def _in_question(self) -> Setup:
        """The game that a change of settings is told in terms of."""
        last = self._evening.last
        if last and self._order.game in (None, last.game):
            return last
        return self._evening.bare_setup(self._order.game or next(iter(GAMES)))

    def _signalled(self, name: str) -> list[Action]:
        if name == _SPOKEN and self.question == "ending":
            if self._wish:
                self.question = "again"
                return self._request(self._wish)
            if not self._game_asks:
                return self._offer_more()
            self.question, self._holding_back = "again", True
            return self._say(wait_s=ANSWER_S)
        if name == QUIET and self._holding_back:
            return self._offer_more()
        if name == _SPOKEN and self.question == "more_names":
            names, self._newcomers = list(dict.fromkeys(self._newcomers)), []
            full = self._lines("table_full", most=MOST_PLAYERS)
            hello = self._lines("hello", names=listing(names)) if names else full
            return self.ask("more_names", hello)
        return self._after_silence() if name == QUIET and not self.dozing else []


def _is_meant(pick: Heard) -> bool:
    """After a game, a lone "easy!" is a remark on it."""
    return is_for_host(pick) or len(pick.text.split()) > 1 or not order_in(pick).level
