"""What the lobby remembers of the players, and how much of that it goes by."""

from collections.abc import Callable

from voice.games.registry import GAMES
from voice.protocol.actions import End
from voice.protocol.setup import Record
from voice.storage.memory import Memory, Score, spend

_TONIGHT = "tonight"  # this part of a record goes from deal to deal, but is never stored


class Remembering:
    """A change goes both into `memory`, which is stored, and into `_heeded`, which is in force."""

    def __init__(self, memory: Memory, seeded: bool) -> None:
        records = dict(memory.records)
        for game, saved in memory.saved_games.items():
            if game in GAMES and (first := GAMES[game].record_from(saved.setup, saved.snapshot)):
                records.setdefault(game, first)
        self.memory = memory.model_copy(update={"records": records})
        self._heeded = Memory() if seeded else self.memory
        # A stored record that this run does not read is never replaced, either.
        self._unread = set(records if seeded else ())
        self.score = Score()  # this evening's

    def store(self, **parts: object) -> None:
        self.memory = self.memory.model_copy(update=parts)

    def prefer(self, **settings: object) -> None:
        self._change(lambda it: {"settings": it.settings.model_copy(update=settings)})

    def record_of(self, game: str) -> Record | None:
        return self._heeded.records.get(game)

    def keep_record(self, game: str, record: Record) -> None:
        self._heed(records={**self._heeded.records, game: record})
        if game not in self._unread:
            lasting = {name: it for name, it in record.items() if name != _TONIGHT}
            self.store(records={**self.memory.records, game: lasting})

    def record(self, end: End, times: int = 1) -> None:
        """With `times` at -1, a result is taken back."""
        if end.result != "quit":
            together = not end.winners
            result = Score(
                won=int(together and end.result == "won"),
                lost=int(together and end.result == "lost"),
                teams=dict.fromkeys(end.winners, 1),
            )
            self.score = self.score.plus(result, times)
            self.store(score=self.memory.score.plus(result, times))
        self._change(lambda it: {"used": spend(it.used, end.used)})

    def forget(self) -> None:
        """Everything about these players. Their preferences for the host's manner stay."""
        self.prefer(players=(), guests=(), helped=())
        self.memory = Memory(settings=self.memory.settings, forgotten=self.memory.forgotten + 1)
        self._heeded = Memory(settings=self._heeded.settings)
        self._unread, self.score = set(), Score()

    def _note_habits(self, **habits: object) -> None:
        self._change(lambda it: {"habits": it.habits.model_copy(update=habits)})

    def _heed(self, **parts: object) -> None:
        self._heeded = self._heeded.model_copy(update=parts)

    def _change(self, parts: Callable[[Memory], dict[str, object]]) -> None:
        self.store(**parts(self.memory))
        self._heed(**parts(self._heeded))
