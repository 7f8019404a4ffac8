"""How the lobby puts a question: the wait, one reminder, and then a doze."""

from voice.games.spec import Order
from voice.lobby import questions
from voice.lobby.commands import LobbyCommands
from voice.lobby.evening import Evening
from voice.lobby.questions import NAMING, Question
from voice.protocol.actions import Action, Cancel, Cue, Say, Show, Signal
from voice.timing import DOZE_S, MORE_NAMES_S, PROMPT_S
from voice.words.lines import Lines, listing

QUIET = "lobby-quiet"
PANEL = "Lobby"


class Asking:
    def __init__(self, evening: Evening, commands: LobbyCommands, lines: Lines) -> None:
        self.question: Question = "check"
        self.dozing = False
        self.game_asks = False  # the game that has ended has a question of its own
        self._evening, self._commands, self._lines = evening, commands, lines
        self._order = Order()
        self._prompted = self._nudged = False
        self._holding_back = False  # with "again?", since the last game has a question of its own

    def ask(self, question: Question, *before: str) -> list[Action]:
        self.question, self._nudged, self._holding_back = question, False, False
        if question == "again":
            self._order = Order()
        return self._say(*before, questions.word(question, self._order, self._evening, self._lines))

    def ask_afresh(self, *before: str) -> list[Action]:
        """The first thing that is still to be settled before a game."""
        evening, self._order = self._evening, Order()
        if evening.heads or evening.last:
            return self.ask("game", *before)
        return self.ask("same_players" if evening.memory.settings.players else "names", *before)

    @property
    def _is_choosing(self) -> bool:
        return self.question in ("game", "mode", "role", "level")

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

    def _wake(self) -> list[Action]:
        awake = self._lines("awake")
        return (
            self.ask_afresh(awake) if self.question == "check" else self.ask(self.question, awake)
        )

    def _nudge(self) -> list[Action]:
        if self._nudged:
            return [Cue("huh")]
        self._nudged = True
        return self._say(self._lines("missed"), self._hint())

    def _hint(self) -> str:
        return questions.hint(self.question, self._order, self._evening, self._lines)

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
