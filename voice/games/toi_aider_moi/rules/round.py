"""One round: from dealing the cards, through OOGA BOOGA and the building, to the verdict."""

from functools import cached_property
from statistics import mode
from typing import Literal

from voice.errors import UserError
from voice.games.toi_aider_moi.rules import building, questions, telling
from voice.games.toi_aider_moi.rules.building import Building
from voice.games.toi_aider_moi.rules.deck import find_card, level_of
from voice.games.toi_aider_moi.rules.lexicon import levels_up_to
from voice.games.toi_aider_moi.rules.mix_ups import MixUp, in_building, in_report
from voice.games.toi_aider_moi.rules.party import Party
from voice.games.toi_aider_moi.rules.review import Review, explain
from voice.games.toi_aider_moi.rules.roles import Minds, Step
from voice.games.toi_aider_moi.rules.telling import Telling
from voice.games.toi_aider_moi.rules.timing import ROUND_S, WARNINGS_S
from voice.protocol.actions import (
    Action,
    Cancel,
    Cue,
    Gap,
    HoldTimer,
    Hush,
    Listen,
    Log,
    Peek,
    Say,
    StartTimer,
    StopTimer,
)
from voice.protocol.events import Event, Heard, Signalled, TimeUp, Unclear

DIFFERENCES_NAMED = 3

Phase = Literal["waiting", "building", "who", "judging", "over"]
_CARD_INTENTS = ("cave_card", "cave_other_card", "cave_invent")
_ENDINGS = ("bati", "give_up", "cave_claim")


class Round:
    def __init__(self, party: Party, minds: Minds) -> None:
        self.winner: int | None = None
        self.took_s: float | None = None  # by the clock, up to the call
        self._party, self._minds, self._role = party, minds, party.setup.host
        self._phase: Phase = "waiting"
        self._card = party.cards[0]
        self._tellings: list[Telling] = []
        self._building = Building(party, minds) if self._role == "builder" else None
        self._caller = 0
        self._unaddressed: Heard | None = None  # a request from a team that gave no name
        self._buzzed = self._differed = False

    @property
    def waiting(self) -> bool:
        return self._phase == "waiting"

    @property
    def in_play(self) -> bool:
        return self._phase == "building"

    @property
    def over(self) -> bool:
        return self._phase == "over"

    @property
    def _may_choose_card(self) -> bool:
        party = self._party
        own_choice = self._role != "architect" and not party.in_teams
        return own_choice and (self.waiting or self._role == "builder")

    def listen(self) -> Listen:
        teams = ("cave_team",) if self._party.in_teams else ()
        choosing = _CARD_INTENTS if self._may_choose_card else ()
        if self._phase == "waiting":
            # A bare number only now: in play, it is more likely a misheard sound.
            number = ("cave_number",) if choosing else ()
            return Listen(("ooga_booga", "ready", "cave_next", *choosing, *number), keywords=teams)
        if self._phase == "who":
            return Listen(("cave_false_alarm", "cave_tie"), "text", teams)
        if self._phase == "judging":
            verdicts = ("yes", "no", "cave_matches", "cave_differs", "cave_false_alarm")
            more = ("cave_next",) if self._tellings else ()
            return Listen((*verdicts, *more), keywords=("cave_detail",))
        if self._role == "architect":
            intents = (*telling.INTENTS, "give_up", "cave_is_it_right")
            return Listen(intents, "text", ("cave_detail", *teams))
        if self._role == "builder":
            return Listen((*building.INTENTS, *choosing, "ooga_booga", *_ENDINGS), "sounds")
        return Listen((*_ENDINGS, "cave_foul", "cave_restart"), keywords=teams)

    def help(self) -> list[Action]:
        party = self._party
        key = f"help_{self._phase}"
        if self._phase in ("waiting", "building"):
            key += f"_{self._role}{'_teams' * party.in_teams}"
        first, second = party.teams[0].name, party.teams[-1].name
        says: list[Action] = [party.say(key, "aside", first=first, second=second)]
        if self._phase == "building":
            says.append(party.say("help_sounds", "aside"))
        return says

    def open(self, go: bool) -> list[Action]:
        """`go`: the players have already shouted OOGA BOOGA."""
        party, setup = self._party, self._party.setup
        actions: list[Action] = []
        if self._role == "architect":
            self._tellings = [Telling(party, self._minds, t) for t in range(len(party.teams))]
            actions += [*(each.prepare() for each in self._tellings), *self._introduce()]
        else:
            actions += self._hand_out()
        if self._building:
            actions.append(self._building.prepare())
        if not setup.intro:
            return [*actions, Say("OOGA BOOGA", tone="grunt"), Gap(0.5), *self._begin()]
        if go and self._role == "architect":
            return [*actions, *self._begin()]
        return [*actions, party.say("shout_first" if party.round == 1 else "shout")]

    def _introduce(self) -> list[Action]:
        party = self._party
        if party.round > 1:
            return [party.say("my_next_cards" if party.in_teams else "my_next_card")]
        if not party.in_teams:
            return [party.say("my_card")]
        voices = [
            Say(party.lines("my_voice", team=team.name), voice=index)
            for index, team in enumerate(party.teams)
        ]
        return [*voices, party.say("name_first", team=party.teams[0].name)]

    def _hand_out(self, chosen: bool = False) -> list[Action]:
        party, card = self._party, self._party.cards[0]
        actions: list[Action] = [Peek(None), *questions.hand_out(party)]
        if party.round > 1 and self._role == "referee" and not (party.architect(0) or chosen):
            actions.insert(0, party.say("new_architects" if party.in_teams else "new_architect"))
        named = chosen or (party.setup.card is not None and party.round == 1)
        unprinted = not card.name
        if self._role == "builder" and (unprinted or not (named or party.setup.intro)):
            return [*actions, *questions.describe(party, card, "aside")]
        if unprinted:
            return [*actions, party.say("peek_for_it")]
        if party.round == 1 and party.setup.intro and not named:
            actions.append(party.say(f"no_printer_{self._role}"))
        return actions

    def _begin(self) -> list[Action]:
        party = self._party
        self._phase, party.looked_up = "building", []
        start: Action = Log("round", {"number": party.round})
        if party.timed:
            seconds = party.setup.round_seconds or ROUND_S[party.setup.level]
            due = [left for left in WARNINGS_S if left <= seconds / 2]
            warnings = tuple((float(left), party.lines(f"left_{left}")) for left in due)
            start = StartTimer(seconds, party.round, warnings)
        if not self._tellings:
            return [party.say(f"go_{self._role}"), start]
        first, *others = (each.tell() for each in self._tellings)
        return [start, *first, *(action for other in others for action in (Gap(0.8), *other))]

    def step(self, event: Event) -> list[Action]:
        if isinstance(event, TimeUp):
            self._buzzed = self._party.timed and not self.waiting
            return self._lose("time_up") if self._buzzed and self._phase == "building" else []
        if event == Signalled(building.SIGNAL):
            return self._building.ask() if self._building and self.in_play else []
        if isinstance(event, Signalled):
            due = [each for each in self._tellings if each.signal == event.name]
            return due[0].nudge() if due and self._phase == "building" else []
        if isinstance(event, Unclear):
            return [] if self._phase == "building" and self._role == "referee" else [Cue("huh")]
        if not isinstance(event, Heard):
            return []
        if event.intent in (*_CARD_INTENTS, "cave_number") and self._may_choose_card:
            return self._choose_card(event)
        match self._phase:
            case "waiting" if event.intent in ("ooga_booga", "ready"):
                return [Hush(), *self._begin()]
            case "waiting" if event.intent == "cave_next":
                return [self._party.say("shout")]
            case "waiting" if event.intent == "sounds" and event.typed:
                return [self._party.say("shout")]  # aloud, they are only rehearsing
            case "building":
                return self._build(event)
            case "who" | "judging" if event.intent == "cave_false_alarm":
                return self._play_on("false_alarm")
            case "who" if event.intent == "cave_tie":
                return self._ask_who("tie")
            case "who" if (team := self._party.team_in(event)) is not None:
                return self._ask_if_right(team)
            case "who" if event.intent in ("text", "bati") and event.typed:
                return self._ask_who()
            case "judging" if event.intent == "cave_next":
                return self.help()
            case "judging" if event.intent in ("yes", "cave_matches"):
                return [Hush(), *self._finish(self._caller)]
            case "judging" if event.intent in ("no", "cave_differs"):
                return self._differs(event)
        return []

    def review(self) -> Review:
        """For a lost card."""
        return Review(self._party, self._steps, self._mix_up(), self._differed)

    def diagnosis(self) -> list[Say]:
        """What can be said of a lost card without asking."""
        mix_up = self._mix_up() if self.winner is None else None
        return explain(self._party, mix_up) if mix_up else []

    @cached_property
    def _steps(self) -> tuple[Step, ...]:
        return self._minds.plan(self._card.construction, self._party.actions)

    def _mix_up(self) -> MixUp | None:
        found = None
        if self._building:
            found = in_building(self._steps, self._building.finish(), self._building.said)
        elif self._tellings:
            found = self._tellings[0].mix_up
        # Builders who finished can say what differs, which is a better clue than a look-up.
        asked = [] if self._differed else self._party.looked_up
        return found or (MixUp(mode(asked)) if asked else None)

    def _differs(self, heard: Heard) -> list[Action]:
        party = self._party
        if not (party.timed or (self._tellings and not party.in_teams)):
            return self._play_on("play_on")
        if self._tellings:
            told = self._tellings[0]
            told.mix_up = in_report(told.steps, telling.details_in(heard)) or told.mix_up
        if not party.timed:
            mix_up = self._mix_up()
            hush, *again = self._play_on("play_on")
            return [hush, *(explain(party, mix_up) if mix_up else []), *again]
        self._differed = bool(self._tellings)
        shown = [] if self._tellings else self._it_was()
        return [Hush(), *self._finish(None, party.say("not_the_same"), *shown)]

    def _it_was(self) -> list[Say]:
        party, card = self._party, self._card
        key = "it_was" if self._tellings else "it_was_number" if card.name else "it_was_yours"
        return [party.say(key, number=card.number), *questions.describe(party, card, "lesson")]

    def _choose_card(self, heard: Heard) -> list[Action]:
        party, level = self._party, self._party.setup.level
        if heard.intent in ("cave_card", "cave_number"):
            number = heard.number or 0
            try:
                allowed = level_of(number) in levels_up_to(level)
            except UserError:
                allowed = False
            if not allowed:
                return [party.say("no_such_card", "aside", last=10 * len(levels_up_to(level)))]
            party.swap_card(find_card(number))
        else:
            party.swap_card(party.invent_card(level) if heard.intent == "cave_invent" else None)
        self._card = party.cards[0]
        prompt = [party.say("shout")] if self.waiting else []
        return [Hush(), *self._hand_out(chosen=True), *prompt]

    def _build(self, heard: Heard) -> list[Action]:
        party = self._party
        if heard.intent == "give_up":
            return [Hush(), *self._lose("given_up")]
        late = party.timed and not heard.on_clock
        self.took_s = heard.clock_s
        if self._tellings:
            return [] if late else self._ask_architect(heard)
        if heard.intent == "bati":
            return [] if late else self._called(heard)
        if heard.intent in ("cave_claim", "cave_foul"):
            return [party.say("foul" if heard.intent == "cave_foul" else "call_it")]
        if heard.intent == "cave_restart" and not self._building:
            return [party.say("from_the_top_referee", "aside")]
        if self._building and heard.intent == "ooga_booga":
            return [party.say("go_builder", "reply")]
        return self._building.hear(heard) if self._building else []

    def _ask_architect(self, heard: Heard) -> list[Action]:
        party, team = self._party, self._party.team_in(heard)
        if heard.intent == "cave_is_it_right":
            return [party.say("cannot_see", "aside")]
        is_request = heard.intent in telling.INTENTS or bool(telling.details_in(heard))
        if team is None and is_request:
            self._unaddressed = heard
            return [party.say("which_team", "aside")]
        if team is not None and not is_request and self._unaddressed:
            heard = self._unaddressed
        actions = [] if team is None else self._tellings[team].hear(heard)
        if team is None or not actions:
            return [Cue("huh")] if heard.intent == "text" and heard.typed else []
        self._unaddressed = None
        if not self._tellings[team].finished:
            return actions
        self._phase, self._caller = "judging", team
        card = party.cards[team]
        opening = party.lines("reveal_named" if card.name else "reveal", name=card.name)
        question = party.lines(
            "same_team" if party.in_teams else "same", team=party.teams[team].name
        )
        return [
            StopTimer(),
            *actions,
            Say(opening, voice=team),
            *questions.describe(party, card, "line", team),
            Say(question, voice=team),
        ]

    def _called(self, heard: Heard) -> list[Action]:
        party = self._party
        if not self._building:
            team = party.team_in(heard)
            return [
                HoldTimer(True),
                *(self._ask_who() if team is None else self._ask_if_right(team)),
            ]
        card = party.cards[0]
        found = party.words.differences(self._building.finish(), card.construction)
        if not found:
            return [Hush(), *self._finish(0, party.say("exactly"))]
        says = [party.say("not_quite"), *map(Say, found[:DIFFERENCES_NAMED])]
        if len(found) > DIFFERENCES_NAMED:
            says.append(party.say("and_more"))
        if not party.timed:
            return [Hush(), *says, party.say("keep_trying")]
        return [Hush(), *self._finish(None, *says, *self._it_was())]

    def _ask_who(self, key: str = "who_called") -> list[Action]:
        self._phase = "who"
        first, second = (team.name for team in self._party.teams)
        return [self._party.say(key, first=first, second=second)]

    def _ask_if_right(self, team: int) -> list[Action]:
        party = self._party
        self._phase, self._caller = "judging", team
        key = "show_card_team" if party.in_teams else "show_card"
        return [Hush(), party.say(key, team=party.teams[team].name)]

    def _play_on(self, key: str) -> list[Action]:
        """A wrong call costs nothing but time."""
        if self._buzzed:
            return self._lose("time_up")
        if self._tellings and self._party.timed:
            return []  # the host made this call itself, and has shown its card
        self._phase = "building"
        actions: list[Action] = [Hush(), self._party.say(key), HoldTimer(False)]
        if not self._tellings:
            return actions
        others = [each for team, each in enumerate(self._tellings) if team != self._caller]
        again = self._tellings[self._caller].from_the_top()
        return [*actions, *again, *(a for each in others for a in (Gap(0.8), *each.tell()))]

    def _lose(self, key: str) -> list[Action]:
        party = self._party
        says = [party.say(key)]
        if self._building:
            found = party.words.differences(self._building.finish(), party.cards[0].construction)
            says += map(Say, found[:1] or [party.lines("never_called")])
        if not party.in_teams:
            says += self._it_was()
        return self._finish(None, *says)

    def _finish(self, winner: int | None, *says: Say) -> list[Action]:
        party = self._party
        self._phase, self.winner = "over", winner
        result = "lost" if winner is None else "won"
        numbers = [card.number for card in party.cards]
        actions: list[Action] = [
            StopTimer(),
            Peek(None),
            Log("card", {"cards": numbers, "result": result}),
        ]
        actions += [Cancel(each.signal) for each in self._tellings]
        if winner is None:
            return [*actions, Cue("lose"), *says]
        key = "card_won_team" if party.in_teams else "card_won"
        return [*actions, Cue("win"), *says, party.say(key, team=party.teams[winner].name)]
