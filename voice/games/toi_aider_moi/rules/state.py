"""What every part of one game shares: the players, the lexicon, the cards and the score."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from random import Random

from voice.games.toi_aider_moi.rules import timing
from voice.games.toi_aider_moi.rules.blocks import Construction
from voice.games.toi_aider_moi.rules.deck import Box, Card, as_used
from voice.games.toi_aider_moi.rules.describe import Describer
from voice.games.toi_aider_moi.rules.lexicon import COLOURS, LEVELS, SHAPES, Lexicon, actions_of
from voice.games.toi_aider_moi.rules.record import read_record
from voice.games.toi_aider_moi.rules.roles import Minds
from voice.games.toi_aider_moi.rules.saved import CARDS_TO_WIN, Saved, read_saved
from voice.games.toi_aider_moi.rules.toy_box import ToyBox
from voice.protocol.actions import Action, Log, Peek, Say, SayKind, Show
from voice.protocol.events import Regrouped
from voice.protocol.intents import Intent
from voice.protocol.setup import Setup, Snapshot, Team
from voice.words.lines import Lines
from voice.words.rudeness import is_rude

_RECENT = 6  # cards that a new one must differ from


class State:
    def __init__(
        self, setup: Setup, rng: Random, box: Box, minds: Minds, snapshot: Snapshot | None
    ) -> None:
        self.setup, self.box, self.minds, self.record = setup, box, minds, read_record(setup.record)
        for shape, name in self.record.things.items():  # older records have only the names
            if shape not in self.record.forms:
                self.record.forms[shape] = minds.size_up(name).form_as(shape)
        # A stream each, so that a seed deals the same sounds and cards in every role and mode.
        self._sound_rng, self.card_rng, self.quiz_rng = (Random(rng.random()) for _ in range(3))
        self.lines = Lines(box.lines, rng)
        self.actions = actions_of(setup.level)
        self.teams = self._form_teams()
        self.round = 0
        self.cards: tuple[Card, ...] = ()  # one for each team
        self.played: list[int] = []
        self.recent: deque[Construction] = deque(maxlen=_RECENT)
        self.score = [0, 0]  # each team's cards; against the clock, the cards won and lost
        self.goal = CARDS_TO_WIN
        self._guest: dict[int, str] = {}  # by round: an architect who is not among the players
        self.helped = False  # for one card: no clock, and the architect translates
        saved = self._restore(snapshot) if snapshot is not None else {}
        self._extend_lexicon()
        # A resumed game keeps its own lexicon, even where the family has another.
        self.lexicon |= saved

    def _form_teams(self) -> tuple[Team, ...]:
        setup = self.setup
        if setup.mode != "teams":
            return (Team("", setup.players),)
        return setup.teams or tuple(
            Team(self.lines(f"team_{index}"), setup.players[index::2]) for index in range(2)
        )

    def _extend_lexicon(self) -> None:
        """Deals spare sounds to the actions that have none."""
        whole = self.record.lexicon
        names = self.box.sounds
        spare = (it for it in self._sound_rng.sample(names, len(names)) if it not in whole.values())
        for action in self.actions:
            if action not in whole:
                whole[action] = next(spare)
        self.lexicon = {action: whole[action] for action in self.actions}

    def redeal(self) -> None:
        self.record.lexicon, self.record.known, self.record.tonight.skipped = {}, [], []
        self.record.tonight.laid_out = False
        self._extend_lexicon()

    def pair(self, action: str, sound: str) -> list[str]:
        """The actions that have changed: one that had this sound takes the other's."""
        old = self.lexicon[action]
        displaced = [it for it in self.lexicon if self.lexicon[it] == sound and it != action]
        self.lexicon |= {action: sound} | dict.fromkeys(displaced, old)
        # An action of a harder level that loses its sound is dealt another when its turn comes.
        record, taken = self.record, set(self.lexicon.values())
        record.lexicon = {a: s for a, s in record.lexicon.items() if s not in taken} | self.lexicon
        record.known = [it for it in record.known if it in record.lexicon]
        return [action, *displaced]

    def lay_out(self, log: bool = True) -> list[Action]:
        """Puts the lexicon face up, for all to see."""
        entry = Log("lexicon", {"sounds": {sound: a for a, sound in self.lexicon.items()}})
        rows = tuple((sound.upper(), self.call(action)) for action, sound in self.lexicon.items())
        return [*([entry] if log else []), Show("Lexicon", rows)]

    def learn(self, actions: Sequence[str]) -> None:
        self.record.known += [action for action in actions if action not in self.record.known]

    @property
    def untaught(self) -> list[str]:
        met = {*self.record.known, *self.record.tonight.skipped}
        return [action for action in self.actions if action not in met]

    @property
    def is_new(self) -> bool:
        """Whether they have yet to learn what the actions are."""
        return self.setup.teach and not (self.setup.familiar or self.record.known or self.round)

    def level_beside(self, step: int) -> str | None:
        at = LEVELS.index(self.setup.level) + step
        return LEVELS[at] if 0 <= at < len(LEVELS) else None

    @property
    def toys(self) -> ToyBox:
        return self.record.toys

    def call(self, action: str) -> str:
        return self.toys.call(action)

    def action_called(self, name: str) -> str:
        return self.toys.actions.get(name, name)

    def spotted(self, intent: Intent, group: str) -> list[str]:
        """With the action wherever the players used their own name for it."""
        found, ours = [], self.toys.actions
        own = [ours.get(value) if kind == "name" else None for kind, value in intent.keywords]
        for at, (kind, value) in enumerate(intent.keywords):
            # "The round tin" is one block, and their red set may be the rulebook's green.
            twice = value in SHAPES and set(SHAPES) & {*own[max(at - 1, 0) : at + 2]}
            if action := own[at]:
                found.append(action)
            elif kind == group and not twice and not (value in COLOURS and value in ours):
                found.append(value)
        return found

    def details_in(self, intent: Intent) -> list[str]:
        """What was said about the blocks."""
        return [it for it in self.spotted(intent, "cave_detail") if it != "chatter"]

    def meaning(self, action: str, key: str = "meaning") -> Say:
        return self.say(key, "aside", sound=self.lexicon[action].upper(), action=self.call(action))

    @property
    def in_teams(self) -> bool:
        return len(self.teams) == 2

    @property
    def timed(self) -> bool:
        return not (self.in_teams or self.setup.practice or self.helped)

    @property
    def from_a_model(self) -> bool:
        chosen = self.record.plans in ("model", "memory") and self.setup.card is None
        return chosen and self.setup.host == "referee" and self.setup.intro

    @property
    def rung(self) -> int:
        """How far the cards have grown. At none they are the rulebook's."""
        growing = self.record.growing and self.timed and self.setup.intro
        return self.record.rung.get(self.setup.level, 1) if growing else 0

    @property
    def round_s(self) -> float:
        usual = self.setup.round_seconds or timing.ROUND_S[self.setup.level]
        shorter = 10 * round(usual * timing.TIME_A_RUNG**self.rung / 10)
        least = timing.LEAST_S_A_BLOCK * len(self.cards[0].construction)
        return min(usual, max(shorter, least)) if self.rung else usual

    @property
    def words(self) -> Describer:
        return Describer(self.box.block_words, self.actions, self.toys)

    def say(self, key: str, kind: SayKind = "line", /, **slots: object) -> Say:
        """A line may have another wording for when there is a model in place of a card."""
        ways = (self.record.plans, "model") if self.from_a_model else ()
        key = next((it for way in ways if (it := f"{key} {way}") in self.lines.wordings), key)
        return Say(self.lines(key, **slots), kind)

    def meanings(self, sounds: Sequence[str]) -> list[str]:
        """Sounds that are not in play are left out."""
        actions = {self.lexicon[action]: action for action in self.actions}
        return [actions[sound] for sound in sounds if sound in actions]

    def architect(self, team: int) -> str | None:
        players = self.teams[team].players
        in_turn = players[(self.round - 1) % len(players)] if players else None
        return self._guest.get(self.round, in_turn)

    @property
    def next_architect(self) -> str | None:
        players = () if self.in_teams else self.teams[0].players
        in_turn = players[self.round % len(players)] if players else None
        return self._guest.get(self.round + 1, in_turn)

    def make_architect(self, names: Sequence[str]) -> str | None:
        """The first of them who plays takes this card, or the next. The others follow in turn."""
        number, self._guest = self.round if self.cards else self.round + 1, {}
        for name, (index, team) in product(names, enumerate(self.teams)):
            if name in team.players:
                shift = (team.players.index(name) - (number - 1)) % len(team.players)
                turned = replace(team, players=team.players[shift:] + team.players[:shift])
                self.teams = (*self.teams[:index], turned, *self.teams[index + 1 :])
                return name
        if names and not (self.in_teams or is_rude(names[0])):
            self._guest[number] = names[0]
        return self._guest.get(number)

    def regroup(self, change: Regrouped) -> list[Action]:
        """The same players may change sides or names at any time. Others wait for the next game."""
        if set(change.players) != set(self.setup.players):
            return []
        self.teams = change.teams if self.in_teams else (Team("", change.players),)
        return [Peek(None)]  # it may be another architect's now

    @property
    def names(self) -> tuple[str, ...]:
        """What tells one team from the other."""
        if not self.in_teams:
            return ()
        return tuple(name for team in self.teams for name in (team.name, *team.players))

    def team_in(self, intent: Intent) -> int | None:
        if not self.in_teams:
            return 0
        for group, value in intent.keywords:
            for index, team in enumerate(self.teams):
                names = [name.casefold() for name in (team.name, *team.players)]
                if (group, value) == ("cave_team", str(index + 1)):
                    return index
                if group == "name" and value.casefold() in names:
                    return index
        return None

    def find_card(self, number: int) -> Card:
        return self.box.find_card(number, self.toys)

    def stands(self, card: Card) -> bool:
        return self.toys.holds(card.construction)

    @property
    def used(self) -> tuple[str, ...]:
        return tuple(as_used(n) for n in self.played if n <= len(self.box.designed))

    def snapshot(self) -> Snapshot:
        return Saved(
            version=1,
            lexicon=self.lexicon,
            round=self.round,
            cards=tuple(card.number for card in self.cards),
            played=tuple(self.played),
            score=(self.score[0], self.score[1]),
            goal=self.goal,
        ).model_dump(mode="json")

    def _restore(self, snapshot: Snapshot) -> Lexicon:
        saved, cards = read_saved(snapshot, self.setup, self.box, self.toys)
        self.round, self.played, self.score = saved.round, list(saved.played), list(saved.score)
        self.goal = saved.goal
        self.cards = tuple(card for card in cards if not card.adds)  # practice is no longer dealt
        if not self.record.lexicon:
            self.record.lexicon = dict(saved.lexicon)
            self.learn(self.actions if saved.round and not self.setup.practice else ())
        return saved.lexicon
