"""Toi Aider Moi from the first lesson to the last card, in every role and mode."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Literal

from voice.games.toi_aider_moi.rules import dictation, opening, progress, questions
from voice.games.toi_aider_moi.rules import intents as said
from voice.games.toi_aider_moi.rules.activities import STOP, Activity, Offer
from voice.games.toi_aider_moi.rules.architect_round import ArchitectRound
from voice.games.toi_aider_moi.rules.builder_round import BuilderRound
from voice.games.toi_aider_moi.rules.deck import Box
from voice.games.toi_aider_moi.rules.dictation import Dictation
from voice.games.toi_aider_moi.rules.fetching import THINGS, Fetching, FetchingMore
from voice.games.toi_aider_moi.rules.lesson import Quiz
from voice.games.toi_aider_moi.rules.referee_round import RefereeRound
from voice.games.toi_aider_moi.rules.roles import Minds
from voice.games.toi_aider_moi.rules.round import Round
from voice.games.toi_aider_moi.rules.state import CARDS_TO_WIN, State
from voice.games.toi_aider_moi.rules.timing import IDLE_S, REDEAL_WAIT_S
from voice.protocol.actions import Action, Cancel, Cue, End, Hush, Keep, Show, Signal
from voice.protocol.common import (
    Help,
    No,
    Ready,
    Skip,
    Unclear,
    Yes,
)
from voice.protocol.events import Event, Regrouped, Signalled, Started
from voice.protocol.intents import Intent
from voice.protocol.listen import Listen
from voice.protocol.moves import Move, around, offers, play
from voice.protocol.setup import Setup, Snapshot
from voice.words.lines import listing

Phase = Literal["activities", "round", "redeal", "another", "over"]

_ROUNDS: dict[str, type[Round]] = {
    "architect": ArchitectRound,
    "builder": BuilderRound,
    "referee": RefereeRound,
}
_ONWARD = Skip | Ready | said.OogaBooga | said.KeepSounds
_KIT = said.Kitchen | said.NoBlocks | said.RealBlocks
_CALM = Cancel("cave_redeal")


class ToiAiderMoi:
    def __init__(
        self, setup: Setup, rng: Random, minds: Minds, box: Box, snapshot: Snapshot | None = None
    ) -> None:
        self._state, self._minds = State(setup, rng, box, snapshot), minds
        self._resumed = snapshot is not None
        self._phase: Phase = "activities"
        self._started = False
        self._activities: list[Activity] = []  # the first is under way
        self._asks_after = False  # the activities lead to "Another card?", and not to a deal
        self._round: Round | None = None
        self._kept = setup.record
        self._awarded: int | None = None  # the team with the last card, until the next begins

    def step(self, event: Event) -> list[Action]:
        if self._phase == "over" or self._started == isinstance(event, Started):
            return []
        self._started = True
        if event == Signalled("cave_idle"):
            return self._help() if self._awaits_answer else []
        return self._round_off(self._react(event))

    def moves(self) -> Sequence[Move]:
        if self._phase == "over" or not self._started:
            return ()
        state, between = self._state, self._between_cards
        waiting = self._round is not None and between
        refereeing = not between and state.setup.host == "referee" and not self._awaits_answer
        rows = (
            *self._own_moves(),
            Move(Help, lambda _: self._help()),
            *questions.moves(state, offered=waiting),
            *dictation.edits(state),
            Move(_KIT, self._note_kit, state.setup.host == "builder" or not between),
            *around(
                self._requests() if between else (), lambda act, it: [Hush(), STOP, _CALM, *act(it)]
            ),
            Move(said.Misawarded, self._award_again, self._awarded is not None),
            Move(Unclear, lambda _: [Cue("huh")], not refereeing),
        )
        return around(rows, lambda act, it: self._round_off(act(it)))

    def listen(self) -> Listen:
        state, under_way = self._state, self._round or next(iter(self._activities), None)
        if self._phase == "over":
            return Listen()
        listen = under_way.listen() if under_way else Listen()
        sounds, keywords = tuple(state.lexicon.values()), listen.keywords
        if self._between_cards and self._awaits_answer:
            # Here any sound card may be named, to be put into the lexicon.
            sounds = tuple(dict.fromkeys((*sounds, *state.box.sounds)))
            keywords = tuple(dict.fromkeys((*keywords, *THINGS)))
        things = () if isinstance(under_way, Fetching) else state.things.values()
        listen = replace(listen, asks="openly" if any(it.fits(No()) for it in self.moves()) else "")
        return replace(listen, keywords=keywords, sounds=sounds, names=(*state.names, *things))

    def snapshot(self) -> Snapshot | None:
        return None if self._phase == "over" else self._state.snapshot()

    def _keep(self) -> list[Action]:
        before, self._kept = self._kept, self._state.record.model_dump(mode="json")
        return [] if self._kept == before else [Keep(self._kept)]

    @property
    def _awaits_answer(self) -> bool:
        if self._round:
            return self._round.phase != "building"
        return self._activities[0].at_a_prompt if self._activities else self._phase != "over"

    @property
    def _between_cards(self) -> bool:
        return self._round is None or self._round.phase == "waiting"

    def _round_off(self, actions: list[Action]) -> list[Action]:
        if not actions:
            return []
        if not self._between_cards:
            self._awarded = None
        idle = [Signal("cave_idle", IDLE_S)] if self._awaits_answer else []
        return [*self._keep(), Cancel("cave_idle"), *actions, *idle]

    def _react(self, event: Event) -> list[Action]:
        match event:
            case Started():
                return self._open()
            case Regrouped():
                return self._state.regroup(event)
            case _ if self._round:
                return self._played(self._round, self._round.step(event))
            case _ if self._activities:
                return self._done(self._activities[0].step(event))
            case Signalled("cave_redeal") if self._phase == "redeal":
                return self._keep_sounds(None)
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
        if self._phase == "redeal":
            return (
                Move(Yes, lambda _: [_CALM, *self._redeal()]),
                Move(_ONWARD | No | said.Bati | said.Next, self._keep_sounds),
            )
        return (
            Move(No, lambda _: self._end()),
            Move(_ONWARD | Yes | said.Another, lambda _: self._deal()),
        )

    def _requests(self) -> Sequence[Move]:
        """What players may ask for between two cards. It takes the place of a lesson."""
        state, rest, minds = self._state, self._activities, self._minds
        asks = self._phase == "another" or (self._asks_after and bool(rest))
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
            Move(said.Practise, lambda _: instead(*opening.hands_on(state, minds, state.actions))),
            Move(said.OwnSounds, lambda _: instead(Dictation(state, state.actions))),
            Move(said.Redeal, lambda _: self._redeal()),
            Move(said.Change, self._change_sound),
            Move(_KIT, lambda it: self._run([Fetching(state, it), *rest])),
            Move(said.Harder, lambda _: self._step_level(1, "no_cave_harder"), asks),
            Move(said.Easier, lambda _: self._step_level(-1, "no_cave_easier"), asks or too_few),
            Move(said.Another, lambda _: self._deal(), asks),
        )

    def _help(self) -> list[Action]:
        state, under_way = self._state, self._round or next(iter(self._activities), None)
        says: list[Action] = (
            under_way.help() if under_way else [state.say(f"help_{self._phase}", "aside")]
        )
        if also := [state.lines(key) for key in offers(self.moves())]:
            says.append(state.say("help_also", "aside", offers=listing(also, "or")))
        building = self._round and self._round.phase == "building"
        return [*says, state.say("help_sounds", "aside")] if building else says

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

    def _open(self) -> list[Action]:
        state = self._state
        actions = state.lay_out()
        if self._resumed:
            state.record.tonight.refreshed = True
            actions += [state.say("resumed"), *([questions.score(state)] * any(state.score))]
        if not state.setup.intro or (self._resumed and (state.cards or not state.untaught)):
            return [*actions, *self._deal()]
        return [*actions, *self._run(opening.opening(state, self._minds))]

    def _run(self, activities: Sequence[Activity]) -> list[Action]:
        """Starts the first of the activities, and goes on through any that end at once."""
        self._asks_after |= self._phase == "another"
        self._phase, self._activities, self._round = "activities", list(activities), None
        actions: list[Action] = []
        while self._activities:
            actions += self._activities[0].start()
            if not self._activities[0].over:
                return actions
            self._activities[:1] = self._activities[0].then
        if not self._asks_after or self._state.helped:
            return [*actions, *self._deal()]
        self._phase, self._asks_after = "another", False
        return [*actions, *progress.another(self._state)]

    def _skip(self, intent: Intent) -> list[Action]:
        activity, *rest = self._activities
        # Whoever skips a question that would lead to a lesson wants no lesson.
        rest = [] if isinstance(activity, Offer) and not self._asks_after else rest
        return [Hush(), STOP, *self._run([it for it in rest if not it.goes_with(activity)])]

    def _done(self, actions: list[Action]) -> list[Action]:
        activity, *rest = self._activities
        return [*actions, *self._run([*activity.then, *rest])] if activity.over else actions

    def _redeal(self) -> list[Action]:
        state = self._state
        state.redeal()
        self._asks_after, self._phase = False, "activities"
        if state.setup.intro:
            return [*state.lay_out(), *self._run(opening.lesson(state, state.actions))]
        return [*state.lay_out(), state.say("redealt"), *self._deal()]

    def _keep_sounds(self, intent: Intent | None) -> list[Action]:
        actions = [_CALM, *self._deal()]
        # Players who are already at the next card have answered by playing on.
        return (
            actions + play(self._own_moves(), intent) if isinstance(intent, said.Bati) else actions
        )

    def _deal(self, go: bool = False) -> list[Action]:
        state = self._state
        state.record.tonight.skipped += state.untaught
        state.record.tonight.refreshed |= state.setup.intro
        state.deal()
        self._phase, self._activities, self._asks_after = "round", [], False
        self._round = _ROUNDS[state.setup.host](state, self._minds)
        return self._round.open(go)

    def _played(self, current: Round, actions: list[Action]) -> list[Action]:
        return [*actions, *self._settle(current)] if current.phase == "over" else actions

    def _settle(self, played: Round) -> list[Action]:
        state, won = self._state, played.winner is not None
        if state.in_teams:
            state.cards, self._round = (), None
            return self._settle_teams(played.winner)
        news = progress.note(state, won, played.took_s)
        state.cards, state.helped, self._round = (), False, None
        state.score[0 if won else 1] += 1
        if not state.setup.intro:
            return [*news, *played.diagnosis(), *self._end()]
        self._asks_after = True
        activities = [] if won else [played.review(), *progress.offers(state)]
        return [*news, *self._run(activities)]

    def _settle_teams(self, winner: int | None) -> list[Action]:
        state = self._state
        if winner is None:
            return self._deal()
        state.score[winner] += 1
        self._awarded = winner
        name = state.teams[winner].name
        if state.score[winner] >= CARDS_TO_WIN:
            self._phase = "over"
            says = [questions.score(state), state.say("champions", team=name)]
            return [*says, Show("Lexicon"), End("won", (name,), state.used)]
        self._phase, self._activities, self._round = "redeal", [], None
        offer = state.say("offer_redeal", team=state.teams[1 - winner].name)
        wait: list[Action] = [] if state.setup.intro else [Signal("cave_redeal", REDEAL_WAIT_S)]
        return [questions.score(state), offer, *wait]

    def _award_again(self, claim: said.Misawarded) -> list[Action]:
        """The host cannot tell voices apart, so a card may have gone to the wrong team."""
        state, was = self._state, self._awarded
        if was is None:
            return []
        team = 1 - was if claim.to_the_other else state.team_in(claim)
        if team == was:
            return [questions.score(state, "aside")]
        state.score[was] -= 1
        self._awarded = None
        stop: list[Action] = [Hush(), STOP, _CALM]
        if team is None:
            return [*stop, state.say("card_taken_back"), questions.score(state), *self._deal()]
        moved = state.say("card_moved", team=state.teams[team].name)
        return [*stop, moved, *self._settle_teams(team)]

    def _end(self, next_level: str | None = None) -> list[Action]:
        state = self._state
        self._phase, self._activities = "over", []
        won, lost = state.score
        says = [questions.score(state)] if won + lost > 1 and not next_level else []
        # Each card is a mission of its own, and nobody who has built one is told of no wins.
        result: Literal["won", "lost"] = "won" if won else "lost"
        return [*says, Show("Lexicon"), End(result, used=state.used, next_level=next_level)]
