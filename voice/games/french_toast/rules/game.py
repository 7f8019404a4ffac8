"""One game: routes each event to its parts, and answers what may be asked in any mode."""

from collections.abc import Sequence
from typing import Protocol

from voice.games.french_toast.rules import intents as said
from voice.games.french_toast.rules.progress import ROUNDS
from voice.games.french_toast.rules.roles import HINT_SPACES
from voice.games.french_toast.rules.state import ALWAYS, BEFORE, IN_PLAY, IN_ROUND, RETOLD, State
from voice.games.french_toast.rules.word_help import WordHelp
from voice.protocol.actions import Action, Confirm, Hush, Say, Show, Signal
from voice.protocol.common import GiveUp, Help, Skip, Unclear
from voice.protocol.events import Event, Regrouped, Signalled, Started, TimeUp
from voice.protocol.intents import Intent, Stakes
from voice.protocol.listen import Listen
from voice.protocol.moves import Act, Move, around, offers
from voice.protocol.setup import Snapshot
from voice.words.lines import listing


class Holder(Protocol):
    """Who holds the secret."""

    def listen(self) -> Listen: ...

    def hints(self) -> str: ...

    def introduction(self) -> str:
        """All that newcomers need in order to begin."""

    def latest_word(self) -> str:
        """What "it" is in "spell it"."""

    def lose(self, why: str) -> list[Action]:
        """`why` is the key of the line that breaks the news."""


class Rounds(Protocol):
    """What the clock does, and who may guess when."""

    def moves(self) -> Sequence[Move]: ...

    def lesson(self) -> list[str]:
        """The rules in full, for those who ask."""

    def welcome(self) -> list[Action]:
        """Follows the lesson, or opens a game that has none."""

    def begin(self) -> list[Action]:
        """Starts the round that is due, or what follows the last."""

    def time_up(self) -> list[Action]: ...

    def regroup(self, change: Regrouped) -> list[Action]:
        """Nothing if it must wait for the next game."""

    def help(self) -> str: ...

    def guesser(self) -> str | None:
        """Whose go it is, for the view."""


class FrenchToast:
    def __init__(self, state: State, holder: Holder, rounds: Rounds) -> None:
        self.progress = state.progress
        self._state, self._holder, self._rounds = state, holder, rounds
        self._word_help = WordHelp(state, holder.latest_word)
        self._retelling_rules = False
        self._panels: dict[str, Show] = {}

    def step(self, event: Event) -> list[Action]:
        actions = self._react(event)
        return [*self._changes(), *actions]

    def moves(self) -> Sequence[Move]:
        state = self._state
        if state.phase == "new":
            return ()
        # A round's opening may be queued beside the rules, and must not be cut with them.
        hush = [Hush()] if state.phase != "opening" else []
        skip = Move(Skip, lambda _: [*hush], self._retelling_rules and not self._unbegun)
        own = around(self._rounds.moves(), self._count)
        return around((skip, *own, *self._questions()), self._hear)

    def listen(self) -> Listen:
        return self._holder.listen()

    def snapshot(self) -> Snapshot | None:
        # A person's finale is only the telling of their secret.
        over = self._state.during("over" if self.progress.secret else "finale over")
        return None if over or not self.progress.round else self.progress.model_dump(mode="json")

    def _questions(self) -> Sequence[Move]:
        state, say, progress = self._state, self._state.say, self.progress
        closest, number = progress.closest, max(1, progress.round)
        on, in_play = state.during(ALWAYS), state.during(IN_PLAY)
        guessing = state.during(IN_ROUND) and bool(progress.secret)
        return (
            Move(Help, self._help),
            Move(
                said.AskClosest,
                lambda _: [say("closest", "aside", closest=closest)],
                on,
                offer="offer_closest" * guessing,
            ),
            Move(said.AskHints, lambda _: [self._hints()], on, offer="offer_hints" * guessing),
            Move(said.AskClue, lambda _: [say("hints_wait", "aside"), self._hints()], on),
            Move(said.AskRules, self._retell_rules, on, offer="offer_rules" * guessing),
            Move(
                said.AskRound,
                lambda _: [say("which_round", "aside", number=number, rounds=ROUNDS)],
                on,
            ),
            Move(said.AskGuesses, self._tell_guesses, on),
            # The despair of one player or one team must not end the game.
            Move(said.Despair, self._give_up, in_play, Stakes.GRAVE, self._ask_give_up),
            Move(
                GiveUp,
                self._give_up,
                in_play,
                Stakes.GRAVE,
                self._ask_give_up,
                only=lambda it: it.personal or state.sides > 1,
            ),
            Move(
                GiveUp,
                self._give_up,
                in_play,
                ask=self._ask_give_up,
                offer="offer_give_up" * guessing,
            ),
            *self._word_help.moves(),
        )

    def _react(self, event: Event) -> list[Action]:
        state = self._state
        match state.phase, event:
            case "new", Started():
                return self._start()
            case "new" | "over", _:
                return []
            case "opening" | "playing", TimeUp():
                return self._rounds.time_up()
            case _, Regrouped() as change:
                return self._rounds.regroup(change)
            case _, Signalled("toast-rules"):
                self._retelling_rules = False
            case _, Signalled(name):
                return state.ring(name)
        return []

    def _start(self) -> list[Action]:
        state = self._state
        if self.progress.round:
            return [state.say("resumed"), *self._rounds.begin()]
        notice = [state.say("theme_spent")] if state.off_theme else []
        if state.setup.intro and state.setup.teach:
            lesson = Say(self._holder.introduction(), "lesson")
            return [*notice, lesson, *state.enter("lesson", self._rounds.welcome)]
        return [*notice, *self._rounds.welcome()]

    def _teach(self) -> list[Action]:
        return [Say(line, "lesson") for line in self._rounds.lesson()]

    def _hear(self, act: Act, intent: Intent) -> list[Action]:
        """Whatever is answered cuts the rules short."""
        state = self._state
        if isinstance(intent, Unclear):
            return act(intent)
        teaching = state.phase == "lesson" or (self._retelling_rules and state.phase != "opening")
        retelling, self._retelling_rules = self._retelling_rules, False
        in_grace = state.phase == "grace"
        if not (actions := act(intent)):
            self._retelling_rules = retelling
            return []
        cut = teaching or (in_grace and state.phase == "over")
        return [*self._changes(), *([Hush()] if cut else []), *actions]

    def _count(self, act: Act, intent: Intent) -> list[Action]:
        self._state.moves += not isinstance(intent, Unclear)
        return act(intent)

    def _help(self, intent: Help) -> list[Action]:
        state = self._state
        if state.phase == "over":
            return [state.say("help_over")]
        also = " ".join(map(state.script, offers(self.moves())))
        more = [state.script("help_also", offers=also)] if also else []
        return [Say(" ".join([self._rounds.help(), *more]), "aside", voice=state.voice)]

    def _retell_rules(self, intent: Intent) -> list[Action]:
        self._retelling_rules = True
        rules = [*self._teach(), Signal("toast-rules")]
        return (
            [*rules, *self._state.enter("lesson", self._rounds.welcome)] if self._unbegun else rules
        )

    def _hints(self) -> Say:
        return Say(self._holder.hints(), "aside", voice=self._state.voice)

    def _tell_guesses(self, intent: Intent) -> list[Action]:
        latest = list(dict.fromkeys(self.progress.guessed))[-RETOLD:]
        key = "guessed" if latest else "guessed_none"
        return [self._state.say(key, "aside", guesses=listing(latest))]

    def _give_up(self, intent: Intent) -> list[Action]:
        return self._holder.lose("gave_up")

    def _ask_give_up(self, intent: Intent) -> Confirm:
        state = self._state
        question = state.say("give_up" if self.progress.secret else "earthling_give_up", "aside")
        return Confirm(question, GiveUp(), state.say("play_on", "aside"))

    @property
    def _unbegun(self) -> bool:
        return self._state.during(BEFORE) and not self.progress.round

    def _changes(self) -> list[Action]:
        """What to show, where that differs from before."""
        if self._state.phase == "new":
            return []
        changes: list[Action] = []
        for panel in self._view():
            if panel != self._panels.get(panel.title, Show(panel.title)):
                self._panels[panel.title] = panel
                changes.append(panel)
        return changes

    def _view(self) -> list[Show]:
        if self._state.phase == "over":
            return [Show("French Toast"), Show("Hint track")]
        labels = {1: "1 not at all", HINT_SPACES: f"{HINT_SPACES} very"}
        spaces = tuple(
            (
                labels.get(space, str(space)),
                ", ".join(hint for hint, at in self.progress.track.items() if at == space),
            )
            for space in range(1, HINT_SPACES + 1)
        )
        number = f"{max(1, self.progress.round)} of {ROUNDS}"
        status = [("Round", number), ("Closest guess", self.progress.closest)]
        if guesser := self._rounds.guesser():
            status.append(("Guessing", guesser))
        return [Show("French Toast", tuple(status)), Show("Hint track", spaces)]
