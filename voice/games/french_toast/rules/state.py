"""What the parts of one game share: the phase, its one alarm, the progress and the voice."""

from collections.abc import Callable, Sequence
from typing import Literal

from voice.games.french_toast.rules import timing
from voice.games.french_toast.rules.cards import THEMES, Box
from voice.games.french_toast.rules.progress import ROUNDS, Progress
from voice.games.french_toast.rules.script import Script
from voice.games.spec import THEME
from voice.protocol.actions import (
    Action,
    Cancel,
    Cue,
    Gap,
    Hush,
    Say,
    SayKind,
    Signal,
    StartTimer,
    StopTimer,
)
from voice.protocol.setup import Setup, Team
from voice.words.lines import listing
from voice.words.rudeness import is_rude

RETOLD = 7  # a longer trail is told by its start and its end
STEAL = ROUNDS + 1  # the teams' final guess falls to the one that would play a seventh round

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
BEFORE = "lesson waiting"
IN_ROUND = "opening playing grace"
IN_PLAY = f"{BEFORE} {IN_ROUND}"
ALWAYS = f"{IN_PLAY} finale"


class State:
    """The alarm belongs to the phase, so no wait outlives its reason."""

    def __init__(self, setup: Setup, box: Box, progress: Progress, script: Script) -> None:
        self.setup, self.box, self.progress, self.script = setup, box, progress, script
        self.sides = 2 if setup.mode == "teams" else 1
        self.phase: Phase = "new"
        self.stolen = False  # the final guess has been made
        self.off_theme = False  # the theme's words have all been used
        self.peers: Sequence[str] = ()  # some other nouns of the theme
        self.moves = 0  # made so far
        self._alarm: tuple[str, Callable[[], list[Action]]] | None = None
        self._alarms_set = 0
        self._taught: set[str] = set()

    def during(self, phases: str) -> bool:
        return self.phase in phases.split()

    @property
    def patient(self) -> bool:
        """Nothing will happen until the players speak, as after "not yet"."""
        return self._alarm is None

    @property
    def theme(self) -> str:
        """What the players know all the secrets to be about, if anything."""
        deck = self.setup.deck
        themed = (deck in THEMES and not self.off_theme) or deck.startswith(THEME)
        return deck.removeprefix(THEME) if themed else ""

    @property
    def seconds(self) -> float:
        """The length of this round, which a clue in the same side's round before has cut."""
        cut = self.progress.round - self.sides in self.progress.clues
        return self.whole_seconds * (
            1 - timing.CLUE_SHARE * cut + timing.HELP_SHARE * bool(self.helped)
        )

    @property
    def helped(self) -> list[str]:
        """Those of this round's guessers for whom it is to be easier."""
        if self.setup.host != "alien":
            return []
        side = self.teams[self.side_in(self.progress.round)] if self.sides > 1 else self.setup
        return [name for name in side.players if name in self.setup.helped]

    @property
    def teams(self) -> tuple[Team, ...]:
        names, players = self.box.lines["team_names"], self.setup.players
        return self.setup.teams or tuple(Team(it, players[n::2]) for n, it in enumerate(names))

    @property
    def whole_seconds(self) -> float:
        return self.setup.round_seconds or timing.ROUND_S

    @property
    def addressed(self) -> int:
        """The round whose side the host is talking to."""
        if self.phase == "finale" or self.stolen:
            return STEAL
        return self.progress.round + (self.phase == "waiting" and self.progress.round_over)

    def side_in(self, number: int) -> int:
        """Who plays that round. Each side has an Alien, with the voice of the same number."""
        return (self.progress.seed + max(1, number) - 1) % self.sides

    @property
    def voice(self) -> int:
        return self.side_in(self.addressed)

    def winners(self, number: int) -> tuple[str, ...]:
        """The team that plays that round. Without teams, all win together."""
        return (self.teams[self.side_in(number)].name,) if self.sides > 1 else ()

    def team_name(self, number: int) -> str:
        return self.script.safe(self.winners(number)[0]) or self.script("nameless_team")

    def cheer(self, number: int) -> Say:
        if self.sides == 1:
            return self.say("won")
        return self.say("stolen" if number == STEAL else "team_won", team=self.team_name(number))

    def will_not_say(self, text: str) -> bool:
        return not self.setup.profanity and is_rude(text)

    def say(self, key: str, kind: SayKind = "line", /, **slots: object) -> Say:
        return Say(self.script(key, **slots), kind, voice=self.voice)

    def teach(self, key: str, /, **slots: object) -> list[Action]:
        """A rule that newcomers are told once, when it first matters."""
        if not (self.setup.teach and self.setup.intro) or key in self._taught:
            return []
        self._taught.add(key)
        return [self.say(key, "aside", **slots)]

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

    def ring(self, name: str) -> list[Action]:
        if not self._alarm or name != self._alarm[0]:
            return []
        then, self._alarm = self._alarm[1], None
        return then()

    def huh(self) -> list[Action]:
        return [Cue("huh")] if self.during("waiting playing finale") else []

    def grace(self, then: Callable[[], list[Action]]) -> list[Action]:
        # A gap and not a delayed signal, so that a typed player has nothing to wait for.
        return [Gap(timing.GRACE_S), *self.enter("grace", then)]

    def cut_grace(self) -> list[Action]:
        """Its silence is queued, and would hold up an answer."""
        return [Hush()] if self.phase == "grace" else []

    def timer(self) -> StartTimer:
        warnings = (
            ((timing.WARNING_S, self.script("warning")),) if self.seconds > timing.WARNING_S else ()
        )
        return StartTimer(self.seconds, self.progress.round, warnings)

    def round_line(self, number: int) -> str:
        key = {1: "first_round", ROUNDS: "last_round"}.get(number, "round")
        return self.script(key, number=number)

    def stop(self) -> list[Action]:
        """Ends all play. From here on the secret may be said."""
        cut: list[Action] = [Hush()] if self.phase in ("lesson", "waiting", "opening") else []
        self.script.reveal()
        return [*cut, StopTimer(), *self.enter("over")]

    def retell(self, key: str, last: str | None = None) -> list[Action]:
        trail = self.progress.trail
        if len(trail) == 1:
            return []
        steps = [*trail[1:], *([last] if last else [])]
        if len(steps) > RETOLD:
            steps = [*steps[:2], self.script("trail_gap").lower(), *steps[3 - RETOLD :]]
        return [self.say(key, start=trail[0], steps=listing(steps, self.script("then").lower()))]
