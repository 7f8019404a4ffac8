"""What every way of playing shares: the lesson, questions, giving up, the clock and the view."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from voice.games.french_toast.rules.by_ear import UNSURE_BELOW
from voice.games.french_toast.rules.progress import ROUNDS, Progress
from voice.games.french_toast.rules.roles import HINT_SPACES
from voice.games.french_toast.rules.script import Script
from voice.protocol.actions import (
    Action,
    Cancel,
    Cue,
    Gap,
    Hush,
    Listen,
    Say,
    SayKind,
    Show,
    Signal,
    StartTimer,
    StopTimer,
)
from voice.protocol.events import Event, Heard, Signalled, Started, TimeUp, Unclear
from voice.protocol.setup import Setup, Snapshot
from voice.words.guesses import bare
from voice.words.lines import listing
from voice.words.spelling import normalise

ROUND_S = 30.0
WARNING_S = 10.0
GRACE_S = 3.0  # after a buzzer, for corrections
GIVE_UP_ANSWER_S = 10.0

_RETOLD = 7  # a longer trail is told by its start and its end
_QUESTIONS = (
    *("toast_rules", "toast_closest", "toast_hints", "toast_more_hints"),
    *("toast_round", "toast_guessed", "toast_despair"),
)

Phase = Literal[
    "new",
    "lesson",
    "waiting",  # for "ready", or for a person's hint
    "opening",  # the host is announcing a round
    "playing",
    "grace",  # the guessing has stopped, but a correction may still come
    "finale",  # the teams' final guess, or a person's secret
    "over",
]


def slot_guess(heard: Heard) -> Heard:
    """The guess inside a sentence such as "I said a frog"."""
    text = bare(heard.slots.get("text", ""))
    return Heard(
        "guess", text, confidence=heard.confidence, on_clock=heard.on_clock, origin=heard.origin
    )


class FrenchToast(ABC):
    """A game has one alarm, which belongs to its phase, so no wait outlives its reason."""

    def __init__(self, setup: Setup, progress: Progress, script: Script) -> None:
        self.setup = setup
        self.progress = progress
        self.script = script
        self.phase: Phase = "new"
        self._alarm: tuple[str, Callable[[], list[Action]]] | None = None
        self._alarms_set = 0
        self._retelling_rules = False
        self._giving_up = False
        self._listen: Listen | None = None
        self._panels: dict[str, Show] = {}

    def step(self, event: Event) -> list[Action]:
        actions = self._react(event)
        return [*self._changes(), *actions]

    def claims(self, heard: Heard) -> bool:
        return False

    def snapshot(self) -> Snapshot | None:
        if self.phase == "over" or not self.progress.round:
            return None
        return self.progress.model_dump(mode="json")

    @abstractmethod
    def lesson(self) -> list[str]: ...

    @abstractmethod
    def welcome(self) -> list[Action]:
        """Follows the lesson, or opens a game that has none."""

    @abstractmethod
    def begin(self) -> list[Action]:
        """Starts the round that is due, or what follows the last."""

    @abstractmethod
    def expects(self) -> Listen: ...

    @abstractmethod
    def move(self, heard: Heard) -> list[Action]: ...

    @abstractmethod
    def help(self) -> str: ...

    @abstractmethod
    def hints(self) -> str: ...

    @abstractmethod
    def lose(self, why: str) -> list[Action]:
        """`why` is the key of the line that breaks the news."""

    def time_up(self) -> list[Action]:
        return []

    def unclear(self, event: Unclear) -> list[Action]:
        return [Cue("huh")] if self.phase in ("waiting", "playing", "finale") else []

    def status(self) -> list[tuple[str, str]]:
        number = f"{max(1, self.progress.round)} of {ROUNDS}"
        return [("Round", number), ("Closest guess", self.progress.closest)]

    def needs_asking(self, give_up: Heard) -> bool:
        """One player's despair, or a doubtful hearing, must not end everyone's game."""
        alone = normalise(give_up.text).split()[:1] == ["i"]
        return alone or give_up.confidence < UNSURE_BELOW

    @property
    def voice(self) -> int:
        return 0

    @property
    def seconds(self) -> float:
        return self.setup.round_seconds or ROUND_S

    def say(self, key: str, kind: SayKind = "line", /, **slots: object) -> Say:
        return Say(self.script(key, **slots), kind, voice=self.voice)

    def enter(
        self, phase: Phase, then: Callable[[], list[Action]] | None = None, after_s: float = 0.0
    ) -> list[Action]:
        """Moves to `phase`. `then` happens `after_s` after the speech queued before this."""
        self.phase = phase
        actions: list[Action] = [Cancel(self._alarm[0])] if self._alarm else []
        self._alarm = None
        if then:
            # A name of its own, since a cancelled signal may already be on its way.
            self._alarms_set += 1
            self._alarm = (f"toast-{phase}-{self._alarms_set}", then)
            actions.append(Signal(self._alarm[0], after_s))
        return actions

    def grace(self, then: Callable[[], list[Action]]) -> list[Action]:
        # A gap and not a delayed signal, so that a typed player has nothing to wait for.
        return [Gap(GRACE_S), *self.enter("grace", then)]

    def timer(self) -> StartTimer:
        warnings = ((WARNING_S, self.script("warning")),) if self.seconds > WARNING_S else ()
        return StartTimer(self.seconds, self.progress.round, warnings)

    def round_line(self, number: int) -> str:
        key = {1: "first_round", ROUNDS: "last_round"}.get(number, "round")
        return self.script(key, number=number)

    def stop(self) -> list[Action]:
        """Ends all play. From here on the secret may be said."""
        cut: list[Action] = [Hush()] if self.phase in ("lesson", "waiting", "opening") else []
        self.script.reveal()
        self._giving_up = False
        return [*cut, StopTimer(), *self.enter("over")]

    def retell(self, key: str, last: str | None = None) -> list[Action]:
        trail = self.progress.trail
        if len(trail) == 1:
            return []
        steps = [*trail[1:], *([last] if last else [])]
        if len(steps) > _RETOLD:
            steps = [*steps[:2], self.script("trail_gap").lower(), *steps[3 - _RETOLD :]]
        return [self.say(key, start=trail[0], steps=listing(steps, self.script("then").lower()))]

    def _react(self, event: Event) -> list[Action]:
        if isinstance(event, Started):
            return self._start() if self.phase == "new" else []
        if self.phase == "new":
            return []
        if self.phase == "over":
            asked = isinstance(event, Heard) and event.intent == "help"
            return [self.say("help_over")] if asked else []
        match event:
            case Heard():
                return self._hear(event)
            case Unclear():
                return self.unclear(event)
            case TimeUp():
                return self.time_up() if self.phase in ("opening", "playing") else []
            case Signalled(name):
                return self._signalled(name)

    def _start(self) -> list[Action]:
        if self.progress.round:
            return [self.say("resumed"), *self.begin()]
        if self.setup.intro and self.setup.teach:
            return [*self._teach(), *self.enter("lesson", self.welcome)]
        return self.welcome()

    def _teach(self) -> list[Action]:
        return [Say(line, "lesson") for line in self.lesson()]

    def _signalled(self, name: str) -> list[Action]:
        if name == "toast-rules":
            self._retelling_rules = False
        elif name == "toast-give-up":
            self._giving_up = False
        elif self._alarm and name == self._alarm[0]:
            then, self._alarm = self._alarm[1], None
            return then()
        return []

    def _hear(self, heard: Heard) -> list[Action]:
        # A round's opening may be queued beside the rules, and must not be cut with them.
        teaching = self.phase == "lesson" or (self._retelling_rules and self.phase != "opening")
        retelling, self._retelling_rules = self._retelling_rules, False
        if retelling and heard.intent == "skip" and not self._unbegun and not self.claims(heard):
            return [Hush()] if teaching else []
        in_grace = self.phase == "grace"
        actions = self._answer(heard)
        if not actions:
            self._retelling_rules = retelling
        cut = teaching or (in_grace and self.phase == "over")
        return [Hush(), *actions] if actions and cut else actions

    def _answer(self, heard: Heard) -> list[Action]:
        asked, self._giving_up = self._giving_up, False
        if self.claims(heard):
            return self.move(replace(heard, intent="guess"))
        # "I didn't say frog, I said dog" starts like a denial, but it is a correction.
        _, said, meant = heard.slots.get("text", "").partition(" said ")
        if heard.intent == "toast_scratch" and said:
            heard = replace(heard, intent="toast_i_said", slots={"text": meant})
        match heard.intent:
            case "yes" | "give_up" if asked:
                return self.lose("gave_up")
            case "no" if asked:
                return [self.say("play_on", "aside")]
            case "give_up" | "toast_despair" if self.phase != "finale":
                if heard.intent == "give_up" and not self.needs_asking(heard):
                    return self.lose("gave_up")
                self._giving_up = True
                key = "earthling_give_up" if self.setup.host == "earthling" else "give_up"
                return [self.say(key, "aside"), Signal("toast-give-up", GIVE_UP_ANSWER_S)]
            case "help":
                return [Say(self.help(), "aside", voice=self.voice)]
            case "toast_rules":
                self._retelling_rules = True
                rules = [*self._teach(), Signal("toast-rules")]
                return [*rules, *self.enter("lesson", self.welcome)] if self._unbegun else rules
            case "toast_closest":
                return [self.say("closest", "aside", closest=self.progress.closest)]
            case "toast_hints":
                return [Say(self.hints(), "aside", voice=self.voice)]
            case "toast_more_hints":
                return [
                    self.say("hints_wait", "aside"),
                    Say(self.hints(), "aside", voice=self.voice),
                ]
            case "toast_round":
                number = max(1, self.progress.round)
                return [self.say("which_round", "aside", number=number, rounds=ROUNDS)]
            case "toast_guessed":
                latest = list(dict.fromkeys(self.progress.guessed))[-_RETOLD:]
                key = "guessed" if latest else "guessed_none"
                return [self.say(key, "aside", guesses=listing(latest))]
        return self.move(heard)

    @property
    def _unbegun(self) -> bool:
        return self.phase in ("lesson", "waiting") and not self.progress.round

    def _changes(self) -> list[Action]:
        """What to listen for and to show, where that differs from before."""
        if self.phase == "new":
            return []
        changes: list[Action] = []
        listen = self._listening()
        if listen != self._listen:
            self._listen = listen
            changes.append(listen)
        for panel in self._view():
            if panel != self._panels.get(panel.title, Show(panel.title)):
                self._panels[panel.title] = panel
                changes.append(panel)
        return changes

    def _listening(self) -> Listen:
        if self.phase == "over":
            return Listen()
        own = self.expects()
        answers = ("yes", "no") if self._giving_up else ()
        skip = ("skip",) if self._retelling_rules else ()
        intents = dict.fromkeys((*answers, *skip, *own.intents, *_QUESTIONS, "give_up"))
        return replace(own, intents=tuple(intents))

    def _view(self) -> list[Show]:
        if self.phase == "over":
            return [Show("French Toast"), Show("Hint track")]
        labels = {1: "1 not at all", HINT_SPACES: f"{HINT_SPACES} very"}
        spaces = tuple(
            (
                labels.get(space, str(space)),
                ", ".join(hint for hint, at in self.progress.track.items() if at == space),
            )
            for space in range(1, HINT_SPACES + 1)
        )
        return [Show("French Toast", tuple(self.status())), Show("Hint track", spaces)]
