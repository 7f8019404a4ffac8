"""A lesson with blocks in hand: each sound is taught just before the step that needs it."""

from itertools import chain

from voice.games.toi_aider_moi.rules import telling
from voice.games.toi_aider_moi.rules.deck import Card, practice_cards
from voice.games.toi_aider_moi.rules.describe import Describer
from voice.games.toi_aider_moi.rules.lesson import Lesson
from voice.games.toi_aider_moi.rules.lexicon import CORRECT, FLAT, WRONG, grunt
from voice.games.toi_aider_moi.rules.parts import DUE, SIGNAL, STOP, Part, intent_of
from voice.games.toi_aider_moi.rules.party import Party
from voice.games.toi_aider_moi.rules.roles import Minds, Run
from voice.games.toi_aider_moi.rules.timing import BREATH_S, PRACTICE_NUDGE_S
from voice.protocol.actions import Action, Cue, Gap, Hush, Listen, Say, Signal
from voice.protocol.events import Event, Heard
from voice.words.lines import listing, wordings

_TRIES = 3


def practice(party: Party, minds: Minds, card: Card) -> Part:
    return (_Directing if party.setup.host == "builder" else _Building)(party, minds, card)


class _Practice(Part):
    course = "practice"
    chatty = True

    def __init__(self, party: Party, minds: Minds, card: Card) -> None:
        super().__init__(party)
        self._minds, self._card = minds, card
        so_far = (each.adds for each in practice_cards() if each.number <= card.number)
        self._actions = tuple(chain(*so_far))
        self._steps = minds.plan(card.construction, self._actions)
        # What the players do or say in each turn.
        self._turns: list[Run] = [tuple(chain(*step.runs)) for step in self._steps]
        self._untaught: list[str] = []
        self._lesson: Lesson | None = None
        self._at = self._nudges = 0

    def start(self) -> list[Action]:
        """Also after an interruption, which begins the building again."""
        self._untaught, self._lesson, self._at = list(self._card.adds), None, 0
        key = "practice_directing" if self.party.setup.host == "builder" else "practice_building"
        keys = (f"{key} {self._card.name}", key)
        opening = self.party.say(next(it for it in keys if it in wordings("toi_aider_moi")))
        return [opening, *self._begin_turn()]

    def listen(self) -> Listen:
        return self._lesson.listen() if self._lesson else self._listen()

    def help(self) -> list[Action]:
        return self._lesson.help() if self._lesson else super().help()

    def step(self, event: Event) -> list[Action]:
        if self._lesson:
            actions = self._lesson.step(event)
            if self._lesson.over:
                self._lesson = None
                actions += self._ask()
            return actions
        if event == DUE:
            self._nudges += 1
            return self._nudge() if self._nudges <= telling.NUDGES else []
        actions = self._hear(event) if isinstance(event, Heard) else []
        return [STOP, *actions] if actions else []

    def _begin_turn(self) -> list[Action]:
        later = set(chain(*self._turns[self._at + 1 :])) - set(self._turns[self._at])
        new = [action for action in self._untaught if action not in later]
        self._untaught = [action for action in self._untaught if action in later]
        self._nudges = 0
        if not new:
            return self._ask()
        self._lesson = Lesson(self.party, [new], define=True, brief=True)
        return self._lesson.start()

    @property
    def _words(self) -> Describer:
        return Describer(self._actions, self.party.things)

    def _wait(self) -> Signal:
        return Signal(SIGNAL, PRACTICE_NUDGE_S)

    def _listen(self) -> Listen:
        raise NotImplementedError

    def _ask(self) -> list[Action]:
        raise NotImplementedError

    def _nudge(self) -> list[Action]:
        raise NotImplementedError

    def _hear(self, heard: Heard) -> list[Action]:
        raise NotImplementedError


class _Building(_Practice):
    """The host grunts, and waits for as long as the builders need."""

    help_key = "help_practice"
    _plainly = False  # each step is also told in words
    _compared = False  # the building is finished, and they have been asked about it

    def start(self) -> list[Action]:
        self._compared = False
        return super().start()

    def _listen(self) -> Listen:
        if self._compared:
            return Listen(
                ("yes", "no", "cave_matches", "cave_differs", "cave_next", "cave_restart")
            )
        intents = (*telling.INTENTS, "yes", "cave_dunno", "cave_is_it_right")
        return Listen(intents, "text", ("cave_detail",))

    def help(self) -> list[Action]:
        return [self.party.say("help_judging", "aside")] if self._compared else super().help()

    def _ask(self) -> list[Action]:
        own = f"place {self._card.name} {self._at + 1}"
        key = own if own in wordings("toi_aider_moi") else "place_next" if self._at else "place"
        plainly = [self._in_words()] if self._plainly else []
        return [self.party.say(key), *self._grunts(), *plainly, self._wait()]

    def _grunts(self, pace: float = 1.0) -> list[Action]:
        runs = self._steps[self._at].runs
        says = [grunt(self.party.lexicon, run, pace=pace) for run in runs]
        return [says[0], *(action for say in says[1:] for action in (Gap(BREATH_S), say))]

    def _in_words(self, at: int | None = None) -> Say:
        step = self._steps[self._at if at is None else at]
        return self.party.say("in_words", step=self._words.step(step.built, step.block))

    def _nudge(self) -> list[Action]:
        if self._compared:
            return self.help()
        return [*self._grunts(), self._in_words(), self.party.say("say_next"), self._wait()]

    def _hear(self, heard: Heard) -> list[Action]:
        party, intent = self.party, intent_of(heard)
        if intent == "cave_restart":
            return [Hush(), party.say("from_the_top"), *self._again()]
        if self._compared:
            if intent in ("no", "cave_differs") and not self._plainly:
                self._plainly = True
                return [Hush(), party.say("practice_again"), *self._again()]
            if intent in ("no", "cave_differs"):
                return [Hush(), party.say("practice_never_mind"), *self.end()]
            agreed = intent in ("yes", "cave_matches", "cave_next")
            return [Hush(), party.say("practice_good"), *self.end()] if agreed else []
        if intent in (*telling.NEXT, *telling.DONE, "yes"):
            return [Hush(), *self._next()]
        if intent in ("cave_translate", "cave_dunno", "cave_is_it_right"):
            return [Hush(), *self._nudge()]
        if intent == "cave_back":
            self._at = max(self._at - 1, 0)
            return [Hush(), party.say("one_back"), *self._nudge()]
        if intent in telling.INTENTS:
            pace = telling.SLOWNESS[-1][0] if intent in telling.SLOWER else 1.0
            return [Hush(), *self._grunts(pace), self._wait()]
        return self._check(heard) if intent == "text" else []

    def _again(self) -> list[Action]:
        self._at, self._compared = 0, False
        return self._begin_turn()

    def _next(self) -> list[Action]:
        if self._at + 1 < len(self._steps):
            self._at += 1
            return self._begin_turn()
        if len(self._steps) == 1:
            return self.end()
        self._compared, self._nudges = True, 0
        whole = map(Say, self._words.whole(self._card.construction))
        return [self.party.say("should_have"), *whole, self.party.say("same"), self._wait()]

    def _check(self, heard: Heard) -> list[Action]:
        party = self.party
        verdict = self._minds.check(self._steps, self._at, telling.details_in(heard))
        if verdict is None:
            return []
        action = CORRECT if verdict.correct else WRONG
        answer = [grunt(party.lexicon, [action])] if action in self._actions else []
        fix = [] if verdict.correct else [self._in_words(verdict.step)]
        words = party.say(f"practice_{action}")
        return [Hush(), *answer, words, *fix, party.say("say_next"), self._wait()]


class _Directing(_Practice):
    """The host says what to grunt, and builds it when they have."""

    help_key = "help_directing"

    def __init__(self, party: Party, minds: Minds, card: Card) -> None:
        super().__init__(party, minds, card)
        self._turns += [(action,) for action in (WRONG, CORRECT) if action in card.adds]
        self._said: set[str] = set()
        self._tries = 0

    def _listen(self) -> Listen:
        return Listen(("cave_dunno", "cave_next", "repeat"), "sounds")

    def _ask(self) -> list[Action]:
        turn = self._turns[self._at]
        self._said = set()
        key = "direct" if self._at < len(self._steps) else f"direct_{turn[0]}"
        actions = listing([self.party.call(action) for action in turn], "then")
        return [self.party.say(key, actions=actions), self._wait()]

    def _nudge(self) -> list[Action]:
        self._said = set()
        model = grunt(self.party.lexicon, self._turns[self._at])
        return [self.party.say("direct_model"), model, self._wait()]

    def _hear(self, heard: Heard) -> list[Action]:
        party, turn = self.party, self._turns[self._at]
        if heard.intent == "repeat":
            return [Hush(), *self._ask()]
        if heard.intent == "cave_dunno" or (heard.intent == "text" and heard.typed):
            return [Hush(), *self._nudge()]
        if heard.intent not in ("sounds", "cave_next"):
            return []
        said = party.meanings(heard.sounds)
        self._said.update(said)
        if stray := [action for action in said if action not in (*turn, FLAT)]:
            self._tries += 1
            if self._tries < _TRIES:
                return [Hush(), party.meaning(stray[0]), *self._nudge()]
        elif said and not self._said >= set(turn):
            return [Cue("tap"), self._wait()]
        return [Hush(), *self._next()]

    def _next(self) -> list[Action]:
        party, done = self.party, []
        if self._at < len(self._steps):
            step = self._steps[self._at]
            done = [party.say("directed", step=self._words.step(step.built, step.block))]
        self._at, self._tries = self._at + 1, 0
        return [*done, *(self._begin_turn() if self._at < len(self._turns) else self.end())]
