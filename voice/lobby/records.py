"""Each game's own record, which the lobby carries from deal to deal without reading it."""

from voice.games.registry import GAMES
from voice.protocol.setup import Record
from voice.storage.memory import Memory

_TONIGHT = "tonight"  # this part of a record goes from deal to deal, but is never stored


class Records:
    """A stored record that this run does not read is never replaced, either."""

    def __init__(self, memory: Memory, seeded: bool) -> None:
        self.stored = dict(memory.records)
        saved = memory.saved
        spec = GAMES.get(saved.setup.game) if saved else None
        if saved and spec and (first := spec.record_from(saved.setup, saved.snapshot)):
            self.stored.setdefault(spec.game, first)
        self._unread = {game for game, it in self.stored.items() if seeded or _is_newer(game, it)}
        self._tonight = {game: it for game, it in self.stored.items() if game not in self._unread}

    def of(self, game: str) -> Record | None:
        return self._tonight.get(game)

    def keep(self, game: str, record: Record) -> None:
        self._tonight[game] = record
        if game not in self._unread:
            lasting = {name: it for name, it in record.items() if name != _TONIGHT}
            self.stored = {**self.stored, game: lasting}


def _is_newer(game: str, record: Record) -> bool:
    version = record.get("version")
    return game not in GAMES or (isinstance(version, int) and version > GAMES[game].record_version)
