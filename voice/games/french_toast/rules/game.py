"""One game: routes each event to its parts, and answers what may be asked in any mode."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from voice.games.french_toast.rules.progress import ROUNDS
from voice.games.french_toast.rules.roles import HINT_SPACES
from voice.games.french_toast.rules.state import ALWAYS, BEFORE, IN_PLAY, RETOLD, Move, State
from voice.games.french_toast.rules.word_help import WordHelp
from voice.protocol.actions import Action, Confirm, Hush, Listen, Say, Show, Signal
from voice.protocol.events import Event, Heard, Signalled, Started, TimeUp, Unclear
from voice.protocol.setup import Snapshot
from voice.words.lines import listing

_UNLISTED = ("guess", "text", "*")  # free speech, which is no intent of the phrase table


class Holder(Protocol):
    """Who holds the secret."""

    def claims(self, heard: Heard) -> bool: ...

    def free_speech(self) -> Listen:
        """How to take what is no intent."""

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

    def unclear(self, event: Unclear) -> list[Action]: ...

    def help(self) -> str: ...

    def guesser(self) -> str | None:
        """Whose go it is, for the view."""


class FrenchToast:
    def __init__(self, state: State, holder: Holder, rounds: Rounds) -> None:
        self.progress = state.progress
        self._state, self._holder, self._rounds = state, holder, rounds
        self._word_help = WordHelp(state, holder.latest_word)
        self._retelling_rules = False
        self._listen: Listen | None = None
        self._panels: dict[str, Show] = {}

    def step(self, event: Event) -> list[Action]:
        actions = self._react(event)
        return [*self._changes(), *actions]

    def claims(self, heard: Heard) -> bool:
        return self._holder.claims(heard)

    def snapshot(self) -> Snapshot | None:
        # A person's finale is only the telling of their secret.
        over = self._state.during("over" if self.progress.secret else "finale over")
        return None if over or not self.progress.round else self.progress.model_dump(mode="json")

    def _questions(self) -> Sequence[Move]:
        say, progress = self._state.say, self.progress
        closest, number = progress.closest, max(1, progress.round)
        return (
            Move(ALWAYS, "toast_rules", self._retell_rules),
            Move(ALWAYS, "toast_closest", lambda _: [say("closest", "aside", closest=closest)]),
            Move(ALWAYS, "toast_hints", lambda _: [self._hints()]),
            Move(ALWAYS, "toast_more_hints", self._more_hints),
            Move(
                ALWAYS,
                "toast_round",
                lambda _: [say("which_round", "aside", number=number, rounds=ROUNDS)],
            ),
            Move(ALWAYS, "toast_guessed", self._tell_guesses),
            Move(IN_PLAY, "toast_despair give_up", self._give_up),
            *self._word_help.moves(),
        )

    def _react(self, event: Event) -> list[Action]:
        state = self._state
        match state.phase, event:
            case "new", Started():
                return self._start()
            case "new", _:
                return []
            case "over", Heard(intent="help"):
                return [state.say("help_over")]
            case _, Heard() as heard:
                return self._answer(heard) if state.phase == "over" else self._hear(heard)
            case "over", _:
                return []
            case _, Unclear() as unclear:
                return self._rounds.unclear(unclear)
            case "opening" | "playing", TimeUp():
                return self._rounds.time_up()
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

    def _hear(self, heard: Heard) -> list[Action]:
        state = self._state
        # A round's opening may be queued beside the rules, and must not be cut with them.
        teaching = state.phase == "lesson" or (self._retelling_rules and state.phase != "opening")
        retelling, self._retelling_rules = self._retelling_rules, False
        if retelling and heard.intent == "skip" and not self._unbegun and not self.claims(heard):
            return [Hush()] if teaching else []
        in_grace = state.phase == "grace"
        actions = self._answer(heard)
        if not actions:
            self._retelling_rules = retelling
        cut = teaching or (in_grace and state.phase == "over")
        return [Hush(), *actions] if actions and cut else actions

    def _answer(self, heard: Heard) -> list[Action]:
        state = self._state
        if self.claims(heard):
            heard = replace(heard, intent="guess")
        for move in (
            Move(ALWAYS, "help", lambda _: [Say(self._rounds.help(), "aside", voice=state.voice)]),
            *self._questions(),
        ):
            if self._fits(move, heard):
                return move.act(heard)
        own = next((move for move in self._rounds.moves() if self._fits(move, heard)), None)
        state.moves += 1
        return own.act(heard) if own else []

    def _is_open(self, move: Move) -> bool:
        return move.when and self._state.during(move.phases)

    def _fits(self, move: Move, heard: Heard) -> bool:
        return self._is_open(move) and not {heard.intent, "*"}.isdisjoint(move.intents.split())

    def _retell_rules(self, heard: Heard) -> list[Action]:
        self._retelling_rules = True
        rules = [*self._teach(), Signal("toast-rules")]
        return (
            [*rules, *self._state.enter("lesson", self._rounds.welcome)] if self._unbegun else rules
        )

    def _hints(self) -> Say:
        return Say(self._holder.hints(), "aside", voice=self._state.voice)

    def _more_hints(self, heard: Heard) -> list[Action]:
        """The rounds may have a clue for sale."""
        own = next((move for move in self._rounds.moves() if self._fits(move, heard)), None)
        if own and heard.intent in own.intents.split():
            return own.act(heard)
        return [self._state.say("hints_wait", "aside"), self._hints()]

    def _tell_guesses(self, heard: Heard) -> list[Action]:
        latest = list(dict.fromkeys(self.progress.guessed))[-RETOLD:]
        key = "guessed" if latest else "guessed_none"
        return [self._state.say(key, "aside", guesses=listing(latest))]

    def _give_up(self, heard: Heard) -> list[Action]:
        """The despair of one player or one team, or a doubtful hearing, must not end the game."""
        state = self._state
        agreed = (
            heard.intent == "give_up" and heard.sure and not (heard.personal or state.sides > 1)
        )
        if agreed or heard.confirmed:
            return self._holder.lose("gave_up")
        question = state.say("give_up" if self.progress.secret else "earthling_give_up", "aside")
        return [Confirm(question, replace(heard, intent="give_up"), state.say("play_on", "aside"))]

    @property
    def _unbegun(self) -> bool:
        return self._state.during(BEFORE) and not self.progress.round

    def _changes(self) -> list[Action]:
        """What to listen for and to show, where that differs from before."""
        if self._state.phase == "new":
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
        if self._state.phase == "over":
            moves = filter(self._is_open, (*self._rounds.moves(), *self._questions()))
            return replace(self._holder.free_speech(), intents=tuple(it.intents for it in moves))
        skip = ("skip",) if self._retelling_rules else ()
        asked = (move for move in self._questions() if move.phases != "over")
        questions = " ".join(move.intents for move in asked).split()
        listed = " ".join(move.intents for move in self._rounds.moves() if self._is_open(move))
        own = (it for it in listed.split() if it not in (*questions, *_UNLISTED))
        intents = dict.fromkeys((*skip, *own, *questions))
        return replace(self._holder.free_speech(), intents=tuple(intents))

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
