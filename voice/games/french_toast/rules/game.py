"""What every way to play has in common: its events, its questions and its view."""

from collections.abc import Sequence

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


class FrenchToast:
    """deal.py lists the subclasses. They differ in the methods at the end."""

    _introduction: str  # the key of the line that has all that newcomers need in order to begin

    def __init__(self, state: State) -> None:
        self._state, self.progress, self._script = state, state.progress, state.script
        self._word_help = WordHelp(state, self._latest_word)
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
        own = around(self._moves(), self._count)
        return around((skip, *own, *self._questions()), self._hear)

    def snapshot(self) -> Snapshot | None:
        # A person's finale is only the telling of their secret.
        over = self._state.during("over" if self.progress.secret else "finale over")
        return None if over or not self.progress.round else self.progress.model_dump(mode="json")

    def _questions(self) -> Sequence[Move]:
        state, say, progress = self._state, self._state.say, self.progress
        on, in_play = state.during(ALWAYS), state.during(IN_PLAY)
        offered = state.during(IN_ROUND) and bool(progress.secret)

        def tell(key: str) -> Act:
            number = max(1, progress.round)
            return lambda _: [
                say(key, "aside", closest=progress.closest, number=number, rounds=ROUNDS)
            ]

        def hints(intent: Intent) -> list[Action]:
            return [Say(self._hints(), "aside", voice=state.voice)]

        give_up = Move(GiveUp, lambda _: self._lose("gave_up"), in_play, ask=self._ask_give_up)
        return (
            Move(Help, self._help),
            Move(said.AskClosest, tell("closest"), on, offer="offer_closest" * offered),
            Move(said.AskHints, hints, on, offer="offer_hints" * offered),
            Move(said.AskClue, lambda it: [say("hints_wait", "aside"), *hints(it)], on),
            Move(said.AskRules, self._retell_rules, on, offer="offer_rules" * offered),
            Move(said.AskRound, tell("which_round"), on),
            Move(said.AskGuesses, self._tell_guesses, on),
            # The despair of one player or one team must not end the game.
            give_up._replace(kind=said.Despair, stakes=Stakes.GRAVE),
            give_up._replace(stakes=Stakes.GRAVE, only=lambda it: it.personal or state.sides > 1),
            give_up._replace(offer="offer_give_up" * offered),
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
                return self._time_up()
            case _, Regrouped() as change:
                return self._regroup(change)
            case _, Signalled("toast-rules"):
                self._retelling_rules = False
            case _, Signalled(name):
                return state.ring(name)
        return []

    def _start(self) -> list[Action]:
        state = self._state
        if self.progress.round:
            return [state.say("resumed"), *self._begin()]
        notice = [state.say("theme_spent")] if state.off_theme else []
        if state.setup.intro and state.setup.teach:
            lesson = Say(self._script(self._introduction), "lesson")
            return [*notice, lesson, *state.enter("lesson", self._welcome)]
        return [*notice, *self._welcome()]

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
        return [Say(" ".join([self._advice(), *more]), "aside", voice=state.voice)]

    def _retell_rules(self, intent: Intent) -> list[Action]:
        self._retelling_rules = True
        rules = [Say(line, "lesson") for line in self._lesson()]
        onward = self._state.enter("lesson", self._welcome) if self._unbegun else []
        return [*rules, Signal("toast-rules"), *onward]

    def _tell_guesses(self, intent: Intent) -> list[Action]:
        latest = list(dict.fromkeys(self.progress.guessed))[-RETOLD:]
        key = "guessed" if latest else "guessed_none"
        return [self._state.say(key, "aside", guesses=listing(latest))]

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
        if guesser := self._guesser():
            status.append(("Guessing", guesser))
        return [Show("French Toast", tuple(status)), Show("Hint track", spaces)]

    def listen(self) -> Listen:
        raise NotImplementedError

    def _moves(self) -> Sequence[Move]:
        raise NotImplementedError

    def _lesson(self) -> list[str]:
        """The rules in full, for those who ask."""
        raise NotImplementedError

    def _advice(self) -> str:
        """What "help" opens with."""
        raise NotImplementedError

    def _hints(self) -> str:
        raise NotImplementedError

    def _latest_word(self) -> str:
        """What "it" is in "spell it"."""
        raise NotImplementedError

    def _begin(self) -> list[Action]:
        """Starts the round that is due, or what follows the last."""
        raise NotImplementedError

    def _lose(self, why: str) -> list[Action]:
        """`why` is the key of the line that breaks the news."""
        raise NotImplementedError

    def _welcome(self) -> list[Action]:
        """Follows the lesson, or opens a game that has none."""
        return self._begin()

    def _time_up(self) -> list[Action]:
        return []

    def _regroup(self, change: Regrouped) -> list[Action]:
        """Nothing if it must wait for the next game."""
        return []

    def _guesser(self) -> str | None:
        """Whose go it is, if not everyone's."""
        return None
