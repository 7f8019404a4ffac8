"""From a wish to play, through the questions that it leaves open, to a deal."""

from dataclasses import replace

from voice.games.registry import GAMES
from voice.games.spec import Order
from voice.lobby import intents as said
from voice.lobby import questions
from voice.lobby.asking import Asking
from voice.lobby.choosing import implied, like, open_detail
from voice.lobby.naming import sayable
from voice.lobby.orders import games_for, level_beside
from voice.protocol.actions import Action, Confirm, Say
from voice.protocol.intents import Intent
from voice.protocol.setup import Setup


class Ordering(Asking):
    def _request(self, wish: said.Wish) -> list[Action]:
        """Answers a wish to play. One that comes unasked skips the questions."""
        if isinstance(wish, said.EndGame):
            return self.ask_afresh(self._lines("stopped"))
        if isinstance(wish, said.Switch):
            return self.ask_afresh()
        order, last, again = wish.order, self._evening.last, isinstance(wish, said.Again)
        if self.question == "same_again":  # they were greeted by name, and did not object
            self._evening.seat(self._evening.players or self._evening.regulars)
            if again and not order.given:
                return self._same_again(wish)
            if (before_tonight := self._evening.last_time) and order.given and not order.game:
                order = replace(order, game=before_tonight.game)
        asked, before = self._is_choosing, []
        self._evening.level_asked |= order.level is not None
        bare_game = isinstance(wish, said.Pick) and [*order.given] == ["game"]
        hurry = not (bare_game or (asked and len(order.given) == 1))
        if order.mode == "practice":
            self._evening.practice, order = True, replace(order, mode=None)
            before.append(self._lines("practice_on"))
        names, players = sayable(wish.names), self._evening.players
        if not set(names) <= set(players):
            self._evening.seat(names if len(names) > 1 else [*players, *names])
        if last and order.game in (None, last.game) and (again or not (asked or bare_game)):
            order = like(last, order, self._evening)
        elif order.game in (None, self._order.game or order.game):
            # Of two wishes that cannot both be had, the later counts.
            merged = order.over(self._order)
            order = merged if games_for(merged) else order.over(Order(self._order.game))
        return self._take(order, *before, hurry=hurry)

    def _take(self, order: Order, *before: str, hurry: bool = False) -> list[Action]:
        """Asks for what `order` lacks, or with `hurry` takes the defaults."""
        evening = self._evening
        order = implied(order, evening)
        if order.game is None:
            self._order = order
            # Without a nod, the same question again sounds as if the wish went unheard.
            nod = [self._lines("counted")] if order.given and not before else []
            return self.ask("game", *before, *nod)
        spec = GAMES[order.game]
        ways = [*filter(evening.allows, spec.fitting(order))]
        if not ways:
            fewest = min((way.fewest for way in spec.fitting(order)), default=0)
            why = self._lines("too_few", fewest=fewest) if fewest else self._lines("no_such_way")
            return self._take(Order(order.game, level=order.level), *before, why)
        if order.level and not evening.has_level(spec.game, order.level):
            plain = Order(order.game, order.mode, order.role)
            offer = f"{self._lines('no_such_level')} {questions.wish(plain, self._lines)}"
            instead = said.Play(plain.game, plain.mode, plain.role)
            return [*self._say(*before), Confirm(Say(offer, "aside"), instead)]
        self._order = order  # only now: a refused wish must leave the open question as it was
        if not hurry and (detail := open_detail(order, evening)):
            return self.ask(detail, *before)
        way = next(filter(evening.suits, ways), ways[0])
        return [*map(Say, before), *self._start(evening.set_up(order, way))]

    def _ask_wish(self, intent: Intent) -> Confirm:
        order = intent.order if isinstance(intent, said.Wish) else Order()
        question = questions.wish(order, self._lines, again=self.question in ("again", "ending"))
        return Confirm(Say(question, "aside"), intent)

    def _play_again(self, intent: Intent) -> list[Action]:
        last = self._evening.last
        return self._take(like(last, Order(), self._evening), hurry=True) if last else []

    def _same_again(self, intent: Intent) -> list[Action]:
        evening, last = self._evening, self._evening.last_time
        if last is None:
            return self._play_again(intent) or self._say(self._hint())
        evening.seat(evening.players or evening.regulars)
        return self._take(Order(last.game, last.mode, last.role, last.level), hurry=True)

    def _any_game(self) -> list[Action]:
        games = games_for(self._order) or [*GAMES]
        return self._take(replace(self._order, game=games[0]), hurry=True)

    def _from_the_top(self, *before: str) -> list[Action]:
        self._order = Order()
        return self.ask("game", *before)

    def _list_games(self, intent: Intent) -> list[Action]:
        self._evening.knows_games = False
        return self._from_the_top()

    def _compare(self, intent: Intent) -> list[Action]:
        """Tells how the things on offer differ."""
        if self.question != "game":
            return self.ask(
                self.question, self._lines(f"{self._order.game}_compare_{self.question}")
            )
        each = " ".join(self._lines(f"{game}_compare") for game in GAMES)
        return self.ask("game", self._lines("compare_game", games=each))

    def _offer_level(self, remark: said.LevelRemark) -> list[Action]:
        """A remark on the last game is no order, so the next level is only offered."""
        last = self._evening.last
        if last is None:
            return []
        if not (value := level_beside(last, remark.step)):
            limit = "too_easy_limit" if remark.step > 0 else "too_hard_limit"
            return self.ask("again", self._lines(limit))
        level = GAMES[last.game].levels[value]
        question = self._lines("ask_level", level=self._lines(f"{last.game}_{level}"))
        return [Confirm(Say(question, "aside"), said.Again(level=value))]

    def _step_level(self, wish: said.Step) -> list[Action]:
        """It is about the game that is being ordered, and not about the last."""
        assert self._order.game
        spec, setup = GAMES[self._order.game], self._evening.bare_setup(self._order.game)
        setup = spec.at_level(setup, spec.level_for(self._order.level) or spec.level_of(setup))
        if not (value := level_beside(setup, wish.step)):
            limit = self._lines("too_easy_limit" if wish.step > 0 else "too_hard_limit")
            return self.ask(self.question, limit)
        self._evening.level_asked = True
        noted = self._lines("level_noted", level=self._lines(f"{spec.game}_{spec.levels[value]}"))
        return self._take(replace(self._order, level=value), noted)

    def _explain(self, game: str | None) -> list[Action]:
        last = self._evening.last
        game = game or self._order.game or (last.game if last else None)
        self._evening.reteach = True
        about = [self._lines(f"{it}_about") for it in ([game] if game else GAMES)]
        about.append(self._lines("will_teach"))
        if last and game == last.game and self.question == "again":
            return self.ask("again", *about)
        if self.question == "game":
            return self.ask("game", *about)  # to ask about a game is not to choose it
        return self._take(self._order if game == self._order.game else Order(game), *about)

    def in_question(self) -> Setup:
        """The game that a change of settings is told in terms of."""
        last = self._evening.last
        if last and self._order.game in (None, last.game):
            return last
        return self._evening.bare_setup(self._order.game or next(iter(GAMES)))
