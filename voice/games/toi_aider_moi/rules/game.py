"""Toi Aider Moi from the first lesson to the last card. match.py adds what two teams need."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import Literal

from voice.games.toi_aider_moi.rules import (
    challenge,
    dealing,
    dictation,
    naming,
    opening,
    progress,
    questions,
)
from voice.games.toi_aider_moi.rules import intents as said
from voice.games.toi_aider_moi.rules.activities import STOP, Activity, Offer
from voice.games.toi_aider_moi.rules.architect_round import ArchitectRound
from voice.games.toi_aider_moi.rules.builder_round import BuilderRound
from voice.games.toi_aider_moi.rules.deck import Box
from voice.games.toi_aider_moi.rules.dictation import Dictation
from voice.games.toi_aider_moi.rules.fetching import Fetching, FetchingMore, is_news
from voice.games.toi_aider_moi.rules.lesson import Quiz
from voice.games.toi_aider_moi.rules.models import ChoosingPlans
from voice.games.toi_aider_moi.rules.referee_round import RefereeRound
from voice.games.toi_aider_moi.rules.roles import Minds
from voice.games.toi_aider_moi.rules.round import Round
from voice.games.toi_aider_moi.rules.state import State
from voice.games.toi_aider_moi.rules.timing import IDLE_S
from voice.protocol.actions import Action, Cancel, Cue, End, Hush, Keep, Show, Signal
from voice.protocol.common import Help, Mention, No, Ready, Skip, Unclear, Yes
from voice.protocol.events import Event, Regrouped, Signalled, Started
from voice.protocol.intents import Intent
from voice.protocol.listen import Listen
from voice.protocol.moves import Act, Move, around, offers, play
from voice.protocol.setup import Setup, Snapshot
from voice.words.lines import listing

_ROUNDS: dict[str, type[Round]] = {
    "architect": ArchitectRound,
    "builder": BuilderRound,
    "referee": RefereeRound,
}
ONWARD = Skip | Ready | said.OogaBooga | said.KeepSounds
GOALS = said.FirstTo | said.FirstToAfterAll | said.Shorten
_KIT = said.Kitchen | said.NoBlocks | said.RealBlocks


class ToiAiderMoi:
    """A round is under way, or else an activity, or else the question that follows a card."""

    _help_key = "help_another"  # at that question

    def __init__(
        self, setup: Setup, rng: Random, minds: Minds, box: Box, snapshot: Snapshot | None = None
    ) -> None:
        dealing.refuse_impossible(setup)
        self._state = State(setup, rng, box, minds, snapshot)
        self._resumed = snapshot is not None
        self._started = self._over = False
        self._activities: list[Activity] = []  # the first is under way
        self._asks_after = False  # "Another card?" is asked, or will be after the activities
        self._round: Round | None = None
        self._kept = setup.record

    def step(self, event: Event) -> list[Action]:
        if self._over or self._started == isinstance(event, Started):
            return []
        self._started = True
        if event == Signalled("cave_idle"):
            return self._help() if self._awaits_answer else []
        return self._round_off(self._react(event))

    def moves(self) -> Sequence[Move]:
        if self._over or not self._started:
            return ()
        state, between = self._state, self._between_cards
        waiting = self._round is not None and between
        refereeing = not between and state.setup.host == "referee" and not self._awaits_answer
        # An activity that asks about their things has the first say on them.
        own, names = self._own_moves(), around(naming.moves(state), self._renamed)
        asking = bool(self._activities) and self._activities[0].listen().asks_for_things
        news = Move(Mention | said.AskBlocks, self._fetch, only=partial(is_news, state))
        rows = (
            *((*own, *names) if asking else (*names, *self._cutting_in([news]), *own)),
            *self._score_moves(),
            Move(Help, lambda _: self._help()),
            *dictation.edits(state),
            Move(_KIT, self._note_kit, not between),
            *self._cutting_in(self._requests()),
            *questions.moves(state, offered=waiting),
            Move(Unclear, lambda _: [Cue("huh")], not refereeing),
        )
        return around(rows, lambda act, it: self._round_off(act(it)))

    def listen(self) -> Listen:
        state, under_way = self._state, self._under_way
        if self._over:
            return Listen()
        listen = under_way.listen() if under_way else Listen()
        sounds = tuple(state.lexicon.values())
        if self._between_cards and self._awaits_answer:
            # Here any sound card may be named, to be put into the lexicon.
            sounds = tuple(dict.fromkeys((*sounds, *state.box.sounds)))
        listen = replace(listen, asks="openly" if any(it.fits(No()) for it in self.moves()) else "")
        names = (*state.names, *(() if isinstance(under_way, Fetching) else state.toys.actions))
        # "The round one is wrong" is a verdict, and no news of their things.
        judging = self._round is not None and self._round.phase == "judging"
        listed = () if judging else (*naming.LISTED, "name")
        return replace(listen, sounds=sounds, names=names, listed=listed)

    def snapshot(self) -> Snapshot | None:
        return None if self._over else self._state.snapshot()

    def _keep(self) -> list[Action]:
        before, self._kept = self._kept, self._state.record.model_dump(mode="json")
        return [] if self._kept == before else [Keep(self._kept)]

    @property
    def _under_way(self) -> Round | Activity | None:
        return self._round or next(iter(self._activities), None)

    @property
    def _awaits_answer(self) -> bool:
        if self._round:
            return self._round.phase != "building"
        return self._activities[0].at_a_prompt if self._activities else not self._over

    @property
    def _between_cards(self) -> bool:
        return self._round is None or self._round.phase == "waiting"

    def _round_off(self, actions: list[Action]) -> list[Action]:
        if not actions:
            return []
        idle = [Signal("cave_idle", IDLE_S)] if self._awaits_answer else []
        return [*self._keep(), Cancel("cave_idle"), *actions, *idle]

    def _react(self, event: Event) -> list[Action]:
        match event:
            case Started():
                return self._open(event.wishes)
            case Regrouped():
                return self._state.regroup(event)
            case _ if self._round:
                return self._played(self._round, self._round.step(event))
            case _ if self._activities:
                return self._done(self._activities[0].step(event))
        return []

    def _own_moves(self) -> Sequence[Move]:
        if current := self._round:
            return around(current.moves(), lambda act, it: self._played(current, act(it)))
        if self._activities:
            activity = self._activities[0]
            return (
                Move(Ready, self._skip, activity.skipped_when_ready),
                *around(activity.moves(), lambda act, it: self._done(act(it))),
                Move(Skip, self._skip, offer="offer_skip" * (not activity.at_a_prompt)),
                Move(said.OogaBooga, lambda _: [Hush(), STOP, *self._deal(go=True)]),
            )
        return self._answers()

    def _answers(self) -> Sequence[Move]:
        """To the question that follows a card."""
        return (
            Move(No, lambda _: self._end()),
            Move(ONWARD | Yes | said.Another, lambda _: self._deal()),
        )

    def _score_moves(self) -> Sequence[Move]:
        return [Move(GOALS, lambda _: [self._state.say("no_match", "aside")])]

    def _cutting_in(self, moves: Sequence[Move]) -> list[Move]:
        """They are open between two cards, and take the place of a lesson."""
        rows = moves if self._between_cards else ()
        return around(rows, lambda act, it: [Hush(), STOP, *act(it)])

    def _requests(self) -> Sequence[Move]:
        state, rest, asks = self._state, self._activities, self._asks_after
        referee = state.setup.host == "referee" and state.setup.intro
        holds_cards = referee and state.setup.card is None and not state.from_a_model
        too_few = bool(rest) and isinstance(rest[0], FetchingMore)

        def instead(*activities: Activity) -> list[Action]:
            return self._run([*activities, *opening.rules_if_due(state)])

        return (
            Move(
                said.AskQuiz,
                lambda _: instead(Quiz(state)),
                offer="offer_a_quiz" * bool(self._round),
            ),
            Move(said.Teach, lambda _: instead(*opening.lesson(state, state.actions))),
            Move(said.Practise, lambda _: instead(*opening.hands_on(state, state.actions))),
            Move(said.OwnSounds, lambda _: instead(Dictation(state, state.actions))),
            Move(said.Redeal, lambda _: self._redeal()),
            Move(said.Change, self._change_sound),
            Move(_KIT, self._fetch),
            Move(said.UseModels | said.NoCards, lambda _: self._use_models(), holds_cards),
            Move(said.UseCards, self._use_cards, referee),
            Move(said.Challenge, self._challenge),
            Move(said.NoChallenge, self._challenge, bool(state.record.growing)),
            Move(said.Harder, lambda _: self._step_level(1, "no_cave_harder"), asks),
            Move(said.Easier, lambda _: self._step_level(-1, "no_cave_easier"), asks or too_few),
            Move(said.Another, lambda _: self._deal(), asks),
        )

    def _help(self) -> list[Action]:
        state, under_way = self._state, self._under_way
        says: list[Action] = under_way.help() if under_way else [state.say(self._help_key, "aside")]
        if also := [state.lines(key) for key in offers(self.moves())]:
            says.append(state.say("help_also", "aside", offers=listing(also, "or")))
        building = self._round and self._round.phase == "building"
        return [*says, state.say("help_sounds", "aside")] if building else says

    def _renamed(self, act: Act, intent: Intent) -> list[Action]:
        """A card that is not yet begun is taken back, if the new thing cannot build it."""
        state = self._state
        stood, actions = all(map(state.stands, state.cards)), act(intent)
        spoilt = stood and not all(map(state.stands, state.cards))
        waiting = self._round and self._between_cards
        return [*actions, *self._deal()] if spoilt and waiting else actions

    def _fetch(self, intent: Intent) -> list[Action]:
        rest = [it for it in self._activities if not isinstance(it, Fetching)]
        return self._run([Fetching(self._state, intent), *rest])

    def _use_models(self) -> list[Action]:
        dealing.withdraw_cards(self._state)
        return self._run([ChoosingPlans(self._state, wanted=True), *self._activities])

    def _use_cards(self, intent: Intent) -> list[Action]:
        state = self._state
        if state.from_a_model:
            dealing.withdraw_cards(state)
        state.record.plans = "cards"
        return [state.say("with_cards"), *self._run(self._activities)]

    def _challenge(self, wish: said.Challenge | said.NoChallenge) -> list[Action]:
        state, rest = self._state, self._activities
        if state.in_teams or state.setup.practice:
            return [state.say("no_clock_no_challenge"), *self._run(rest)]
        dealing.withdraw_cards(state)
        self._asks_after = False
        if isinstance(wish, said.Challenge):
            return self._run([challenge.Growing(state), *rest])
        state.record.growing = False
        return [state.say("challenge_off"), *self._run(rest)]

    def _note_kit(self, intent: Intent) -> list[Action]:
        self._state.record.kit = "blocks" if isinstance(intent, said.RealBlocks) else "kitchen"
        return questions.about_blocks(self._state)

    def _change_sound(self, change: said.Change) -> list[Action]:
        state, action = self._state, dictation.action_in(self._state, change)
        if action not in state.lexicon:
            return [state.say("change_which")]
        return self._run([Dictation(state, [action]), *self._activities])

    def _step_level(self, step: int, refusal: str) -> list[Action]:
        level = self._state.level_beside(step)
        return self._end(level) if level else [self._state.say(refusal)]

    def _open(self, wishes: Sequence[Intent]) -> list[Action]:
        state = self._state
        actions = state.lay_out()
        for wish in wishes:
            actions += play(self.moves(), wish)
        if self._resumed:
            state.record.tonight.refreshed = True
            actions += [state.say("resumed"), *([questions.score(state)] * any(state.score))]
        if not state.setup.intro or (self._resumed and (state.cards or not state.untaught)):
            return [*actions, *self._deal()]
        return [*actions, *self._run(opening.opening(state))]

    def _run(self, activities: Sequence[Activity]) -> list[Action]:
        """Starts the first of the activities, and goes on through any that end at once."""
        self._activities, self._round = list(activities), None
        actions: list[Action] = []
        while self._activities:
            actions += self._activities[0].start()
            if not self._activities[0].over:
                return actions
            self._activities[:1] = self._activities[0].then
        if not self._asks_after or self._state.helped:
            return [*actions, *self._deal()]
        return [*actions, *progress.another(self._state)]

    def _skip(self, intent: Intent) -> list[Action]:
        activity, *rest = self._activities
        # Whoever skips a question that would lead to a lesson wants no lesson.
        rest = [] if isinstance(activity, Offer | ChoosingPlans) and not self._asks_after else rest
        rest = [it for it in rest if not (it.is_practice and activity.is_practice)]
        return [Hush(), STOP, *self._run(rest)]

    def _done(self, actions: list[Action]) -> list[Action]:
        activity, *rest = self._activities
        return [*actions, *self._run([*activity.then, *rest])] if activity.over else actions

    def _redeal(self) -> list[Action]:
        state = self._state
        state.redeal()
        self._asks_after = False
        if state.setup.intro:
            return [*state.lay_out(), *self._run(opening.lesson(state, state.actions))]
        return [*state.lay_out(), state.say("redealt"), *self._deal()]

    def _deal(self, go: bool = False) -> list[Action]:
        state = self._state
        state.record.tonight.skipped += state.untaught
        state.record.tonight.refreshed |= state.setup.intro
        dealing.deal(state)
        self._activities, self._asks_after = [], False
        self._round = _ROUNDS[state.setup.host](state)
        return self._round.open(go)

    def _played(self, current: Round, actions: list[Action]) -> list[Action]:
        return [*actions, *self._settle(current)] if current.phase == "over" else actions

    def _settle(self, played: Round) -> list[Action]:
        state, won = self._state, played.winner is not None
        news = progress.note(state, won, played.took_s)
        state.cards, state.helped, self._round = (), False, None
        state.score[0 if won else 1] += 1
        if not state.setup.intro:
            return [*news, *played.diagnosis(), *self._end()]
        self._asks_after = True
        activities = [] if won else [played.review(), *progress.offers(state)]
        return [*news, *self._run(activities)]

    def _end(self, next_level: str | None = None) -> list[Action]:
        state = self._state
        self._over, self._activities = True, []
        won, lost = state.score
        says = [questions.score(state)] if won + lost > 1 and not next_level else []
        # Each card is a mission of its own, and nobody who has built one is told of no wins.
        result: Literal["won", "lost"] = "won" if won else "lost"
        return [*says, Show("Lexicon"), End(result, used=state.used, next_level=next_level)]
