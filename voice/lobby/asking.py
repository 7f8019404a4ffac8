"""How the lobby puts a question: the wait, one reminder, and then a doze."""

from collections.abc import Callable, Iterable

from voice.games.registry import GAMES
from voice.games.spec import Order
from voice.lobby.choosing import choices
from voice.lobby.commands import LobbyCommands
from voice.lobby.evening import Evening
from voice.lobby.questions import CHOOSING, NAMING, Question
from voice.protocol.actions import Action, Cancel, Cue, Say, Show, Signal
from voice.protocol.intents import Intent
from voice.protocol.setup import Setup
from voice.timing import DOZE_S, MORE_NAMES_S, PROMPT_S
from voice.words.lines import Lines, listing

QUIET = "lobby-quiet"
PANEL = "Lobby"


class Asking:
    """Ordering and Conversation build on this. `resume` is told whether a saved game is wanted."""

    def __init__(
        self,
        evening: Evening,
        commands: LobbyCommands,
        lines: Lines,
        start: Callable[[Setup], list[Action]],
        resume: Callable[[bool], list[Action]],
    ) -> None:
        self.question: Question = "check"
        self.dozing = False
        self.game_asks = False  # the game that has ended has a question of its own
        self._evening, self._commands, self._lines = evening, commands, lines
        self._start, self._resume = start, resume
        self._order = Order()
        self._prompted = self._nudged = False
        self._holding_back = False  # with "again?", since the last game has a question of its own

    def ask(self, question: Question, *before: str) -> list[Action]:
        self.question, self._nudged, self._holding_back = question, False, False
        if question == "again":
            self._order = Order()
        return self._say(*before, self._wording())

    def ask_afresh(self, *before: str) -> list[Action]:
        """The first thing that is still to be settled before a game."""
        evening, self._order = self._evening, Order()
        if evening.heads or evening.last:
            return self.ask("game", *before)
        return self.ask("same_players" if evening.memory.settings.players else "names", *before)

    @property
    def _is_choosing(self) -> bool:
        return self.question in CHOOSING

    @property
    def asks_how(self) -> bool:
        """The game has been chosen, but not the way to play it."""
        return self.question in ("mode", "role")

    @property
    def _is_seating(self) -> bool:
        return self.question in ("check", *NAMING)

    def _after_silence(self) -> list[Action]:
        if self.question == "more_names":
            return self.ask("game")
        if not self._prompted:
            lost = self.question == "check"
            prompt = self._say(self._lines("unheard") if lost else self._hint(), wait_s=DOZE_S)
            self._prompted = True
            return prompt
        self.dozing = True
        return [Say(self._lines("doze")), self._panel(self._lines("hint_dozing"))]

    def _wake(self, intent: Intent) -> list[Action]:
        awake = self._lines("awake")
        return (
            self.ask_afresh(awake) if self.question == "check" else self.ask(self.question, awake)
        )

    def _nudge(self, intent: Intent) -> list[Action]:
        if self._nudged:
            return [Cue("huh")]
        self._nudged = True
        return self._say(self._lines("missed"), self._hint())

    @property
    def _choices(self) -> list[str]:
        return choices(self.question, self._order, self._evening) if self._is_choosing else []

    def _wording(self) -> str:
        evening, lines, game = self._evening, self._lines, self._order.game
        match self.question:
            case "resume":
                assert evening.memory.saved
                return lines("ask_resume", game=lines(f"{evening.memory.saved.setup.game}_name"))
            case "same_players":
                return lines("ask_same_players", names=listing(evening.memory.settings.players))
            case "game" if evening.knows_games:
                return lines("ask_game_briefly", games=self._one_of("{}_say", self._choices))
            case "game":
                evening.knows_games = True
                return lines(
                    "ask_game", games=" Or ".join(lines(f"{it}_offer") for it in self._choices)
                )
            case "mode" | "role":
                offers = self._one_of(f"{game}_{{}}", self._choices)
                return lines(f"{game}_ask_{self.question}", choices=offers)
            case "level":
                return lines(f"{game}_ask_level")
            case "ending":
                return lines("ask_again")
        return lines(f"ask_{self.question}")

    def _hint(self) -> str:
        """What can be said now."""
        lines = self._lines
        match self.question:
            case "game":
                return lines("hint_game", games=self._one_of("{}_say", GAMES))
            case "mode" | "role":
                return lines("hint_choice", choices=self._one_of("say_{}", self._choices))
            case "level":
                return lines(f"{self._order.game}_hint_level")
            case "ending":
                return lines("hint_again")
            case "resume" | "same_again" | "same_players":
                return f"{self._wording()} {lines('hint_yes_no')}"
        return lines(f"hint_{self.question}")

    def _one_of(self, key: str, options: Iterable[str]) -> str:
        return listing([self._lines(key.format(it)) for it in options], "or")

    def _say(self, *texts: str, wait_s: float = PROMPT_S) -> list[Action]:
        """Speaks, and then waits afresh for an answer."""
        self.dozing = self._prompted = False
        if self.question == "ending":
            return [*map(Say, texts)]
        return [
            Cancel(QUIET),
            self._panel(self._hint()),
            *map(Say, texts),
            Signal(QUIET, MORE_NAMES_S if self.question == "more_names" else wait_s),
        ]

    def _panel(self, hint: str) -> Show:
        rows = (("Players", listing(self._evening.players)), ("Score", self._commands.score()))
        return Show(PANEL, (*(row for row in rows if row[1]), ("Now", hint)))
