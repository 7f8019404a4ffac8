"""Toi Aider Moi from the first lesson to the last card, in every role and mode."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Literal

from voice.games.toi_aider_moi.rules import dictation, opening, progress, questions
from voice.games.toi_aider_moi.rules.dictation import Dictation
from voice.games.toi_aider_moi.rules.fetching import THINGS, Fetching, FetchingMore, in_our_words
from voice.games.toi_aider_moi.rules.lesson import Quiz
from voice.games.toi_aider_moi.rules.parts import STOP, Offer, Part, intent_of, spotted
from voice.games.toi_aider_moi.rules.party import CARDS_TO_WIN, Party
from voice.games.toi_aider_moi.rules.roles import Minds
from voice.games.toi_aider_moi.rules.round import Round
from voice.games.toi_aider_moi.rules.timing import IDLE_S, REDEAL_WAIT_S
from voice.protocol.actions import Action, Cancel, Cue, End, Hush, Keep, Listen, Show, Signal
from voice.protocol.events import Event, Heard, Regrouped, Signalled, Started, Unclear
from voice.protocol.setup import Setup, Snapshot
from voice.words.sounds import sound_cards

Phase = Literal["parts", "round", "redeal", "another", "over"]

_ONWARD = ("skip", "ooga_booga")
_LEVEL_STEPS = {"cave_harder": 1, "cave_easier": -1}
_ANSWERS = (*_ONWARD, "ready", "yes", "no", "cave_keep")
_INTENTS: dict[Phase, tuple[str, ...]] = {
    "redeal": (*_ANSWERS, "bati", "cave_next"),
    "another": (*_ANSWERS, "cave_another", *_LEVEL_STEPS),
}
_KIT = ("cave_kitchen", "cave_no_blocks", "cave_real_blocks")
_BETWEEN_CARDS = (
    *("cave_quiz", "cave_teach", "cave_practise", "cave_redeal"),
    *("cave_own_sounds", "cave_change"),
)
_CALM = Cancel("cave_redeal")


class ToiAiderMoi:
    def __init__(
        self, setup: Setup, rng: Random, minds: Minds, snapshot: Snapshot | None = None
    ) -> None:
        self._party, self._minds = Party(setup, rng, snapshot), minds
        self._resumed = snapshot is not None
        self._phase: Phase = "parts"
        self._started = False
        self._parts: list[Part] = []  # the first is under way
        self._asks_after = False  # the parts lead to "Another card?", and not to a deal
        self._round: Round | None = None
        self._kept = setup.record
        self._awarded: int | None = None  # the team with the last card, until the next begins

    def step(self, event: Event) -> list[Action]:
        if self._phase == "over" or self._started == isinstance(event, Started):
            return []
        self._started = True
        if event == Signalled("cave_idle"):
            return self._help() if self._awaits_answer else []
        if isinstance(event, Heard) and not self._fetching:
            event = in_our_words(self._party, event)
        actions = self._open() if isinstance(event, Started) else self._answer(event)
        if not (actions := actions or self._move(event)):
            return []
        if self._round and not self._round.waiting:
            self._awarded = None
        idle = [Signal("cave_idle", IDLE_S)] if self._awaits_answer else []
        return [self._listen(), *self._keep(), Cancel("cave_idle"), *actions, *idle]

    def claims(self, heard: Heard) -> bool:
        """A list of things sounds like one of players, and "tricky!" like a wish for a level."""
        if self._parts and self._parts[0].chatty and heard.intent == "lobby_pick":
            return not (heard.typed or heard.called)
        return (self._fetching or self._fetching_more) and len(spotted(heard, *THINGS)) > 1

    def snapshot(self) -> Snapshot | None:
        return None if self._phase == "over" else self._party.snapshot()

    def _keep(self) -> list[Action]:
        before, self._kept = self._kept, self._party.record.model_dump(mode="json")
        return [] if self._kept == before else [Keep(self._kept)]

    @property
    def _fetching(self) -> bool:
        return bool(self._parts) and isinstance(self._parts[0], Fetching)

    @property
    def _fetching_more(self) -> bool:
        return bool(self._parts) and isinstance(self._parts[0], FetchingMore)

    @property
    def _awaits_answer(self) -> bool:
        if self._round:
            return not self._round.in_play
        return self._parts[0].at_a_prompt if self._parts else self._phase != "over"

    @property
    def _between_cards(self) -> bool:
        return self._round is None or self._round.waiting

    def _listen(self) -> Listen:
        party, phase = self._party, self._phase
        if phase == "over":
            return Listen()
        if self._round:
            listen = self._round.listen()
        elif self._parts:
            listen = self._parts[0].listen()
            more = ("cave_another", *_LEVEL_STEPS) if self._asks_after else ()
            more += ("cave_easier",) if self._fetching_more else ()
            listen = replace(listen, intents=(*listen.intents, *_ONWARD, *more))
        else:
            listen = Listen(_INTENTS[phase])
        intents = (*listen.intents, *questions.INTENTS, *dictation.EDITS, *_KIT)
        intents += _BETWEEN_CARDS if self._between_cards else ()
        intents += ("cave_architect",) if party.setup.host != "architect" else ()
        intents += ("cave_misawarded",) if self._awarded is not None else ()
        overhears = listen.overhears or (bool(party.things) and listen.free == "text")
        sounds, keywords = tuple(party.lexicon.values()), listen.keywords
        if self._between_cards and self._awaits_answer:
            # Here any sound card may be named, to be put into the lexicon.
            sounds = tuple(dict.fromkeys((*sounds, *(card.name for card in sound_cards()))))
            keywords = tuple(dict.fromkeys((*keywords, *THINGS)))
        names = party.names if self._fetching else (*party.names, *party.things.values())
        return Listen(
            tuple(dict.fromkeys(intents)), listen.free, keywords, sounds, names, overhears
        )

    def _answer(self, event: Event) -> list[Action]:
        """What leaves the game where it is."""
        party = self._party
        if isinstance(event, Regrouped):
            return party.regroup(event)
        if not isinstance(event, Heard) or self.claims(event):
            return []
        if self._parts and event.intent in self._parts[0].listen().intents:
            return []
        if event.intent in dictation.EDITS:
            return dictation.edit(party, event)
        if event.intent in _KIT and (party.setup.host == "builder" or not self._between_cards):
            party.record.kit = "blocks" if event.intent == "cave_real_blocks" else "kitchen"
            return questions.answer(party, replace(event, intent="cave_blocks"))
        return self._help() if event.intent == "help" else questions.answer(party, event)

    def _help(self) -> list[Action]:
        if self._round:
            return self._round.help()
        if self._parts:
            return self._parts[0].help()
        return [self._party.say(f"help_{self._phase}", "aside")]

    def _move(self, event: Event) -> list[Action]:
        intent = intent_of(event)
        if isinstance(event, Heard):
            if intent == "cave_misawarded":
                return self._award_again(event)
            if self._between_cards and (actions := self._request(event)):
                return [Hush(), STOP, _CALM, *actions]
        match self._phase:
            case "parts":
                return self._take_part(event, intent)
            case "round" if self._round:
                return self._play(self._round, event)
            case "redeal" if intent == "yes":
                return [_CALM, *self._redeal()]
            case "redeal" if intent in _INTENTS["redeal"] or event == Signalled("cave_redeal"):
                return [_CALM, *self._keep_sounds(event, intent)]
            case "another" if intent == "no":
                return self._end()
            case "another" if intent in _INTENTS["another"]:
                return self._deal()
        return [Cue("huh")] if isinstance(event, Unclear) else []

    def _open(self) -> list[Action]:
        party = self._party
        actions = party.lay_out()
        if self._resumed:
            party.record.tonight.refreshed = True
            actions += [party.say("resumed"), *([questions.score(party)] * any(party.score))]
        if not party.setup.intro or (self._resumed and (party.cards or not party.untaught)):
            return [*actions, *self._deal()]
        return [*actions, *self._run(opening.opening(party, self._minds))]

    def _request(self, heard: Heard) -> list[Action]:
        """What players may ask for between two cards. It takes the place of a lesson."""
        party, rest = self._party, self._parts
        if rest and heard.intent in rest[0].listen().intents:
            return []
        rules = opening.rules_if_due(party)
        match heard.intent:
            case "cave_quiz":
                return self._run([Quiz(party), *rules])
            case "cave_teach":
                return self._run([*opening.lesson(party, party.actions), *rules])
            case "cave_practise":
                return self._run([*opening.hands_on(party, self._minds, party.actions), *rules])
            case "cave_redeal":
                return self._redeal()
            case "cave_own_sounds":
                return self._run([Dictation(party, party.actions), *rules])
            case "cave_change" if (action := dictation.action_in(party, heard)) in party.lexicon:
                return self._run([Dictation(party, [action]), *rest])
            case "cave_change":
                return [party.say("change_which")]
            case intent if intent in _KIT and not self._fetching:
                return self._run([Fetching(party, heard), *rest])
            case intent if intent in _LEVEL_STEPS:
                level = party.level_beside(_LEVEL_STEPS[intent])
                return self._end(level) if level else [party.say(f"no_{intent}")]
            case "cave_another" if rest and self._asks_after:
                return self._deal()
        return []

    def _run(self, parts: Sequence[Part]) -> list[Action]:
        """Starts the first of the parts, and goes on through any that end at once."""
        self._asks_after |= self._phase == "another"
        self._phase, self._parts, self._round = "parts", list(parts), None
        actions: list[Action] = []
        while self._parts:
            actions += self._parts[0].start()
            if not self._parts[0].over:
                return actions
            self._parts[:1] = self._parts[0].then
        if not self._asks_after or self._party.helped:
            return [*actions, *self._deal()]
        self._phase, self._asks_after = "another", False
        return [*actions, *progress.another(self._party)]

    def _take_part(self, event: Event, intent: str | None) -> list[Action]:
        part, *rest = self._parts
        if intent == "ooga_booga":
            return [Hush(), STOP, *self._deal(go=True)]
        if intent == "skip" or (intent == "ready" and part.skipped_when_ready):
            # Whoever skips a question that would lead to a lesson wants no lesson.
            rest = [] if isinstance(part, Offer) and not self._asks_after else rest
            return [Hush(), STOP, *self._run([it for it in rest if not it.goes_with(part)])]
        actions = part.step(event) or ([Cue("huh")] if isinstance(event, Unclear) else [])
        return [*actions, *self._run([*part.then, *rest])] if part.over else actions

    def _redeal(self) -> list[Action]:
        party = self._party
        party.redeal()
        self._asks_after, self._phase = False, "parts"
        if party.setup.intro:
            return [*party.lay_out(), *self._run(opening.lesson(party, party.actions))]
        return [*party.lay_out(), party.say("redealt"), *self._deal()]

    def _keep_sounds(self, event: Event, intent: str | None) -> list[Action]:
        actions = self._deal()
        # Players who are already at the next card have answered by playing on.
        if self._round and not self._round.waiting and intent == "bati":
            actions += self._play(self._round, event)
        return actions

    def _deal(self, go: bool = False) -> list[Action]:
        party = self._party
        party.record.tonight.skipped += party.untaught
        party.record.tonight.refreshed |= party.setup.intro
        party.deal()
        self._phase, self._parts, self._asks_after = "round", [], False
        self._round = Round(party, self._minds)
        return self._round.open(go)

    def _play(self, current: Round, event: Event) -> list[Action]:
        actions = current.step(event)
        return [*actions, *self._settle(current)] if current.over else actions

    def _settle(self, played: Round) -> list[Action]:
        party, won = self._party, played.winner is not None
        if party.in_teams:
            party.cards, self._round = (), None
            return self._settle_teams(played.winner)
        news = progress.note(party, won, played.took_s)
        party.cards, party.helped, self._round = (), False, None
        party.score[0 if won else 1] += 1
        if not party.setup.intro:
            return [*news, *played.diagnosis(), *self._end()]
        self._asks_after = True
        parts = [] if won else [played.review(), *progress.offers(party)]
        return [*news, *self._run(parts)]

    def _settle_teams(self, winner: int | None) -> list[Action]:
        party = self._party
        if winner is None:
            return self._deal()
        party.score[winner] += 1
        self._awarded = winner
        name = party.teams[winner].name
        if party.score[winner] >= CARDS_TO_WIN:
            self._phase = "over"
            says = [questions.score(party), party.say("champions", team=name)]
            return [*says, Show("Lexicon"), End("won", (name,), party.used)]
        self._phase, self._parts, self._round = "redeal", [], None
        offer = party.say("offer_redeal", team=party.teams[1 - winner].name)
        wait: list[Action] = [] if party.setup.intro else [Signal("cave_redeal", REDEAL_WAIT_S)]
        return [questions.score(party), offer, *wait]

    def _award_again(self, heard: Heard) -> list[Action]:
        """The host cannot tell voices apart, so a card may have gone to the wrong team."""
        party, was = self._party, self._awarded
        if was is None:
            return []
        team = 1 - was if "cave_other_team" in heard.slots else party.team_in(heard)
        if team == was:
            return [questions.score(party, "aside")]
        party.score[was] -= 1
        self._awarded = None
        stop: list[Action] = [Hush(), STOP, _CALM]
        if team is None:
            return [*stop, party.say("card_taken_back"), questions.score(party), *self._deal()]
        moved = party.say("card_moved", team=party.teams[team].name)
        return [*stop, moved, *self._settle_teams(team)]

    def _end(self, next_level: str | None = None) -> list[Action]:
        party = self._party
        self._phase, self._parts = "over", []
        won, lost = party.score
        says = [questions.score(party)] if won + lost > 1 and not next_level else []
        # Each card is a mission of its own, and nobody who has built one is told of no wins.
        result: Literal["won", "lost"] = "won" if won else "lost"
        return [*says, Show("Lexicon"), End(result, used=party.used, next_level=next_level)]
