"""The file in which each game has a record of its own."""

from collections.abc import Callable
from typing import Any

from pydantic import TypeAdapter

from voice.data import salvage
from voice.protocol.setup import Record
from voice.protocol.stored import Stored
from voice.storage import merging
from voice.storage.checking import Newer, find_damage
from voice.storage.json_folder import JsonFolder

StoredBy = Callable[[str], Stored | None]  # by game; None for one that is not known
NAME = "records"
_SHAPE = TypeAdapter(dict[str, Record])


class RecordsFile:
    """The caller holds the folder's lock."""

    def __init__(self, files: JsonFolder, stored_by: StoredBy) -> None:
        self._files, self._stored_by = files, stored_by

    def read(self) -> dict[str, Record]:
        records, newer = self._checked()
        return {game: record for game, record in records.items() if game not in newer}

    def write(self, before: dict[str, Record], now: dict[str, Record]) -> None:
        """Adds what has changed since `before` to whatever the file holds by now."""
        records, newer = self._checked()
        for game, record in now.items():
            stored = self._stored_by(game)
            if game in newer or record == before.get(game):
                continue
            if game not in records:
                records[game] = record
            else:
                blank = stored.record().model_dump(mode="json") if stored else {}
                known = blank | before.get(game, {})
                joining = stored.joining if stored else {}
                records[game] = merging.record(records[game], known, record, joining)
        self._files.write(NAME, records)

    def _checked(self) -> tuple[dict[str, Record], set[str]]:
        """All the records, and the games whose record is from a later release."""
        found = self._files.read(NAME, _SHAPE) or {}
        records, newer, cause = dict(found), set(), ""
        for game, record in found.items():
            if stored := self._stored_by(game):
                shape: TypeAdapter[Any] = TypeAdapter(stored.record)
                try:
                    if damage := find_damage(record, shape):
                        records[game], cause = salvage(record, shape), f"for {game}, {damage}"
                except Newer:
                    newer.add(game)
                    self._files.warn_newer(f"The record of {game} in {self._files.path(NAME)}")
        if cause:
            self._files.set_aside(NAME, cause, records)
        return records, newer
