"""Toi Aider Moi from the rules to the last card, in every role and mode."""

from random import Random
from typing import Literal

from voice.games.toi_aider_moi.rules import lesson, questions
from voice.games.toi_aider_moi.rules.lesson import Lesson, Quiz
from voice.games.toi_aider_moi.rules.lexicon import handfuls, lay_out
from voice.games.toi_aider_moi.rules.party import CARDS_TO_WIN, Party
from voice.games.toi_aider_moi.rules.roles import Minds
from voice.games.toi_aider_moi.rules.round import Round
from voice.games.toi_aider_moi.rules.timing import IDLE_S, REDEAL_WAIT_S
from voice.protocol.actions import Action, Cancel, Cue, End, Hush, Listen, Show, Signal
from voice.protocol.events import Event, Heard, Regrouped, Signalled, Started, Unclear
from voice.protocol.setup import Setup, Snapshot

Phase = Literal["rules", "lesson", "offer_quiz", "quiz", "round", "redeal", "another", "over"]

_ONWARD = ("skip", "ready", "ooga_booga")
_INTENTS: dict[Phase, tuple[str, ...]] = {
    "rules": (*_ONWARD, "cave_next"),
    "lesson": (*_ONWARD, "cave_next", "repeat"),
    "offer_quiz": (*_ONWARD, "yes", "no", "cave_quiz", "cave_teach"),
    "quiz": (*_ONWARD, "cave_next", "cave_dunno", "repeat"),
    "round": (),
    "redeal": (*_ONWARD, "yes", "no", "cave_redeal", "cave_keep", "bati", "cave_next"),
    "another": ("ready", "ooga_booga", "yes", "no", "cave_redeal", "cave_keep", "cave_another"),
    "over": (),
}
_BEFORE_A_ROUND = ("cave_quiz", "cave_teach", "cave_redeal")


class ToiAiderMoi:
    def __init__(
        self, setup: Setup, rng: Random, minds: Minds, snapshot: Snapshot | None = None
    ) -> None:
        self._party, self._minds = Party(setup, rng), minds
        self._resumed = snapshot is not None
        if snapshot is not None:
            self._party.restore(snapshot)
        self._phase: Phase = "rules"
        self._started = False
        self._class: Lesson | Quiz | None = None
        self._round: Round | None = None
        self._last_won = False
        self._awarded: int | None = None  # the team with the last card, until the next begins

    def step(self, event: Event) -> list[Action]:
        if self._phase == "over" or self._started == isinstance(event, Started):
            return []
        self._started = True
        if event == Signalled("cave_idle"):
            return self._help() if self._awaits_answer else []
        actions = self._open() if isinstance(event, Started) else self._answer(event)
        if not (actions := actions or self._move(event)):
            return []
        if self._round and not self._round.waiting:
            self._awarded = None
        idle = [Signal("cave_idle", IDLE_S)] if self._awaits_answer else []
        return [self._listen(), Cancel("cave_idle"), *actions, *idle]

    def claims(self, heard: Heard) -> bool:
        return False

    def snapshot(self) -> Snapshot | None:
        return None if self._phase == "over" else self._party.snapshot()

    @property
    def _awaits_answer(self) -> bool:
        if self._round and self._phase == "round":
            return not self._round.in_play
        return self._phase in ("offer_quiz", "redeal", "another")

    def _listen(self) -> Listen:
        party, phase = self._party, self._phase
        if phase == "over":
            return Listen()
        sounds = tuple(party.lexicon[action] for action in party.actions)
        listen = Listen(_INTENTS[phase])
        if phase == "round" and self._round:
            listen = self._round.listen()
        elif phase in ("rules", "lesson"):
            listen = Listen(listen.intents, "text" if phase == "rules" else "sounds")
        elif isinstance(self._class, Quiz):
            free: Literal["sounds", "text"] = "sounds" if self._class.asks_for_sound else "text"
            listen = Listen(listen.intents, free, ("cave_action",))
        waiting = phase == "round" and self._round is not None and self._round.waiting
        intents = (*listen.intents, *questions.INTENTS, *(_BEFORE_A_ROUND if waiting else ()))
        intents += ("cave_architect",) if party.setup.host != "architect" else ()
        intents += ("cave_misawarded",) if self._awarded is not None else ()
        return Listen(intents, listen.free, listen.keywords, sounds, party.names)

    def _answer(self, event: Event) -> list[Action]:
        if isinstance(event, Regrouped):
            return self._party.regroup(event)
        if not isinstance(event, Heard):
            return []
        return self._help() if event.intent == "help" else questions.answer(self._party, event)

    def _help(self) -> list[Action]:
        if self._phase == "round" and self._round:
            return self._round.help()
        return [self._party.say(f"help_{self._phase}", "aside")]

    def _move(self, event: Event) -> list[Action]:
        intent = event.intent if isinstance(event, Heard) else None
        if isinstance(event, Heard) and intent == "cave_misawarded":
            return self._award_again(event)
        match self._phase:
            case "rules" if event == Signalled("cave_rules"):
                return self._teach()
            case "rules" if intent in (*_INTENTS["rules"], "text"):
                return [Hush(), Cancel("cave_rules"), *self._teach()]
            case "lesson" | "quiz" | "offer_quiz" if intent in _ONWARD:
                return [Hush(), lesson.STOP, *self._deal(go=intent == "ooga_booga")]
            case "lesson" | "quiz" if self._class:
                actions = self._class.step(event)
                return [*actions, *self._after_class()] if self._class.over else actions
            case "offer_quiz" if intent in ("yes", "cave_quiz"):
                return [Hush(), *self._quiz()]
            case "offer_quiz" if intent == "cave_teach":
                return [Hush(), *self._teach(again=True)]
            case "offer_quiz" if intent == "no":
                return [Hush(), *self._deal()]
            case "round" if self._round:
                return self._play(self._round, event, intent)
            case "redeal" if intent in ("yes", "cave_redeal"):
                return [Cancel("cave_redeal"), *self._redeal()]
            case "redeal" if intent in _INTENTS["redeal"] or event == Signalled("cave_redeal"):
                return [Cancel("cave_redeal"), *self._keep_sounds(event, intent)]
            case "another" if intent == "cave_redeal":
                return self._redeal()
            case "another" if intent == "no":
                return self._end()
            case "another" if intent in _INTENTS["another"]:
                new_sounds = self._party.rung < len(self._party.ladder) and self._last_won
                return self._teach() if new_sounds else self._deal()
        return [Cue("huh")] if isinstance(event, Unclear) else []

    def _open(self) -> list[Action]:
        party, setup = self._party, self._party.setup
        actions = lay_out(party.lexicon)
        if self._resumed:
            actions += [party.say("resumed"), *([questions.score(party)] * any(party.score))]
            untaught = party.round == 0 or (party.rung < len(party.ladder) and not party.cards)
            return [*actions, *(self._teach() if untaught and setup.intro else self._deal())]
        if not setup.intro:
            return [*actions, *self._deal()]
        if not setup.teach:
            return [*actions, *self._teach()]
        premise = [] if setup.familiar else [questions.premise(party)]
        return [*actions, *premise, *questions.rules(party), Signal("cave_rules")]

    def _teach(self, again: bool = False) -> list[Action]:
        party = self._party
        laddered = party.rung < len(party.ladder)
        groups = handfuls(party.setup.level)
        if laddered:
            groups = tuple(card.adds for card in party.ladder[: party.rung + 1])
            groups = groups if again else groups[-1:]
        define = laddered or (party.setup.teach and party.round == 0)
        self._phase, self._class = "lesson", Lesson(party, groups, define)
        key = "lesson_more" if laddered and party.rung and not again else "lesson"
        return [party.say(key, "lesson"), *self._class.start()]

    def _quiz(self) -> list[Action]:
        self._phase, self._class = "quiz", Quiz(self._party)
        return self._class.start()

    def _after_class(self) -> list[Action]:
        if self._phase == "quiz" or self._party.rung < len(self._party.ladder):
            return self._deal()
        self._phase, self._class = "offer_quiz", None
        return [self._party.say("offer_quiz")]

    def _redeal(self) -> list[Action]:
        party = self._party
        party.redeal()
        if party.setup.intro:
            return [*lay_out(party.lexicon), *self._teach(again=True)]
        return [*lay_out(party.lexicon), party.say("redealt"), *self._deal()]

    def _keep_sounds(self, event: Event, intent: str | None) -> list[Action]:
        actions = self._deal()
        # Players who are already at the next card have answered by playing on.
        if self._round and not self._round.waiting and intent == "bati":
            actions += self._play(self._round, event, intent)
        return actions

    def _deal(self, go: bool = False) -> list[Action]:
        party, setup = self._party, self._party.setup
        first = party.round == 0 and setup.intro and setup.teach
        if not party.cards:
            party.deal()
        self._phase, self._class, self._round = "round", None, Round(party, self._minds)
        how = questions.conventions(party) if first and not (go or party.ladder) else []
        return [*how, *self._round.open(go)]

    def _play(self, current: Round, event: Event, intent: str | None) -> list[Action]:
        if current.waiting and intent in _BEFORE_A_ROUND:
            if intent == "cave_redeal":
                return [Hush(), *self._redeal()]
            return [Hush(), *(self._quiz() if intent == "cave_quiz" else self._teach(again=True))]
        actions = current.step(event)
        return [*actions, *self._settle(current.winner)] if current.over else actions

    def _settle(self, winner: int | None) -> list[Action]:
        party = self._party
        party.cards, self._round, self._last_won = (), None, winner is not None
        if party.in_teams:
            return self._settle_teams(winner)
        party.score[0 if self._last_won else 1] += 1
        if not party.setup.intro:
            return self._end()
        if self._last_won and party.rung < len(party.ladder):
            party.rung += 1
            if party.rung == len(party.ladder):
                self._phase = "another"
                return [party.say("ladder_climbed")]
        self._phase = "another"
        return [party.say("another_practice" if party.setup.practice else "another")]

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
        self._phase = "redeal"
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
        stop: list[Action] = [Hush(), lesson.STOP, Cancel("cave_redeal")]
        if team is None:
            return [*stop, party.say("card_taken_back"), questions.score(party), *self._deal()]
        moved = party.say("card_moved", team=party.teams[team].name)
        return [*stop, moved, *self._settle_teams(team)]

    def _end(self) -> list[Action]:
        party = self._party
        self._phase = "over"
        won, lost = party.score
        says = [questions.score(party)] if won + lost > 1 else []
        result: Literal["won", "lost"] = "won" if won >= max(lost, 1) else "lost"
        return [*says, Show("Lexicon"), End(result, used=party.used)]
