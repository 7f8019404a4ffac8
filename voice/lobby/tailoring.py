"""Wishes that need a look before they become an order: a theme, a step, sides by age."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from voice.errors import UserError
from voice.games.registry import GAMES
from voice.games.spec import THEME, TooFewFit
from voice.lobby import intents as said
from voice.lobby.evening import Evening
from voice.lobby.orders import level_beside
from voice.lobby.questions import before_leaving
from voice.protocol.actions import Action, Confirm, Say
from voice.protocol.common import Blurt, Cannot, Guess
from voice.protocol.intents import Intent, Moment
from voice.protocol.moves import Move, if_addressed
from voice.protocol.setup import Setup
from voice.words.guesses import is_rude
from voice.words.lines import Lines, listing


class Tailoring:
    def __init__(
        self,
        evening: Evening,
        lines: Lines,
        deal: Callable[[Setup], object],
        order: Callable[[said.Wish], list[Action]],
    ) -> None:
        """`deal` tries a set-up without playing it, and `order` plays a wish."""
        self._evening, self._lines, self._deal, self._order = evening, lines, deal, order
        self._spec = next(spec for spec in GAMES.values() if spec.themed)
        self.asks_for_kids = False

    def moves(self, *, at_stake: bool, steps: bool = True) -> list[Move]:
        """A game `at_stake` is left only after a yes. `steps` go from the last game's level."""
        steps = steps and self._evening.last is not None
        return [
            Move(said.Theme, lambda it: self._theme(it, at_stake)),
            if_addressed(
                said.Subject, lambda it: self._theme(said.Theme(noun=it.noun), False), not at_stake
            ),
            Move(said.Subject, lambda it: self._offer_theme(it.noun), not at_stake),
            # "Let's play dinosaurs" names no game, but it does name a theme.
            Move(
                Cannot,
                lambda it: self._offer_theme(it.noun, "no_such_game"),
                not at_stake,
                only=lambda it: self._is_a_theme(it.noun),
            ),
            Move(said.Sillier, lambda it: self._theme(said.Theme(noun="silly things"), at_stake)),
            Move(said.Step, lambda it: self._step(it, at_stake), steps),
            Move(said.FairLevel, self._fair_level, not at_stake, only=lambda it: it.people),
            Move(said.ByAge, self._ask_for_kids, not at_stake and len(self._evening.players) > 1),
            Move(said.Kids, self._pick_by_age, self.asks_for_kids),
        ]

    def answers(self, *, at_stake: bool) -> list[Move]:
        """Just after "what themes have you got?", a bare "Halloween" is no guess."""
        told = self._evening.themes_told and not at_stake
        return [
            Move(Blurt, lambda it: self._offer_theme(it.noun), told, ask=False),
            Move(Guess, lambda it: self._offer_theme(it.text), told, ask=False),
        ]

    def _nearest_instead(self, theme: str) -> str | None:
        """None if a game can be made of the theme."""
        way = self._spec.ways[0]
        setup = Setup(self._spec.game, way.mode, way.host)
        try:
            self._deal(self._spec.at_level(setup, THEME + theme))
        except TooFewFit as few:
            return few.nearest
        return None

    def _is_a_theme(self, noun: str) -> bool:
        with suppress(UserError):
            return bool(noun) and not (is_rude(noun) or self._nearest_instead(noun))
        return False

    def _offer_theme(self, noun: str, *before: str) -> list[Action]:
        if not self._is_a_theme(noun):
            return []
        offer = self._lines("ask_theme", game=self._lines(f"{self._spec.game}_say"), theme=noun)
        offer = " ".join((*map(self._lines, before), offer))
        return [Confirm(Say(offer, "aside"), said.Theme(noun=noun))]

    def _theme(self, wish: said.Theme, at_stake: bool) -> list[Action]:
        if not wish.noun or is_rude(wish.noun):
            return [Say(self._lines("themes"), "aside")]
        if nearest := self._nearest_instead(wish.noun):
            offer = self._lines("theme_too_few", theme=wish.noun, nearest=nearest)
            return [Confirm(Say(offer, "aside"), replace(wish, noun=nearest))]
        order = said.SwitchTo(wish.game, wish.mode, level=THEME + wish.noun, when=wish.when)
        return self._switch(order, at_stake)

    def _step(self, wish: said.Step, at_stake: bool) -> list[Action]:
        last = self._evening.last
        assert last
        way = GAMES[last.game].way_of(last)
        if way and not way.levelled:
            return [Say(self._lines("no_levels"), "aside")]
        if level := level_beside(last, wish.step):
            return self._switch(said.SwitchTo(level=level, when=wish.when), at_stake)
        return [Say(self._lines("too_easy_limit" if wish.step > 0 else "too_hard_limit"), "aside")]

    def _switch(self, order: said.SwitchTo, at_stake: bool) -> list[Action]:
        return [before_leaving(order, self._lines)] if at_stake else self._order(order)

    def _fair_level(self, wish: said.FairLevel) -> list[Action]:
        names = [name for name in wish.people[-1] if name in self._evening.players]
        if not names:
            return [Say(self._lines("helped_who"), "aside")]
        self._evening.help(names, on=True)
        helped = Say(self._lines("helped", names=listing(names)))
        # An order cuts off what was being said, unless it is part of the same breath.
        return [helped, *self._order(said.SwitchTo(level="hard", when=Moment(follows=True)))]

    def _ask_for_kids(self, intent: Intent) -> list[Action]:
        self.asks_for_kids = True
        return [Say(self._lines("ask_kids"), "aside")]

    def _pick_by_age(self, told: said.Kids) -> list[Action]:
        players = self._evening.players
        kids = [name for name in players if name in told.names]
        if not 0 < len(kids) < len(players):
            return [Say(self._lines("ask_kids_again", names=listing(players)), "aside")]
        self.asks_for_kids = False
        self._evening.pick_teams(kids, (name for name in players if name not in kids))
        return self._order(said.SwitchTo(mode="teams"))
