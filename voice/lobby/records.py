"""Each game's own record, which the lobby carries from deal to deal without reading it."""

from voice.games.registry import GAMES
from voice.protocol.setup import Record
from voice.storage.memory import Memory

_TONIGHT = "tonight"  # this part of a record goes from deal to deal, but is never stored


class Records:
    """A stored record that this run does not read is never replaced, either."""

    def __init__(self, memory: Memory, seeded: bool) -> None:
        self.stored = dict(memory.records)
        for game, saved in memory.saved_games.items():
            if game in GAMES and (first := GAMES[game].record_from(saved.setup, saved.snapshot)):
                self.stored.setdefault(game, first)
        self._unread = set(self.stored if seeded else ())
        self._tonight = {} if seeded else dict(self.stored)

    def of(self, game: str) -> Record | None:
        return self._tonight.get(game)

    def keep(self, game: str, record: Record) -> None:
        self._tonight[game] = record
        if game not in self._unread:
            lasting = {name: it for name, it in record.items() if name != _TONIGHT}
            self.stored = {**self.stored, game: lasting}
