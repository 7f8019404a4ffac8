"""Writes every game's sheets, and the card of what to say, into a folder."""

from collections.abc import Mapping
from pathlib import Path

from voice.app.outputs import SHEET, check_outputs
from voice.errors import UserError
from voice.games.registry import GAMES
from voice.printing import what_to_say
from voice.protocol.setup import Record


def write_cards(out: Path, records: Mapping[str, Record] | None = None) -> list[Path]:
    """The folder `out` is made if need be. `records` have the family's names and colours."""
    sheets: dict[str, bytes] = {}
    for spec in GAMES.values():
        sheets |= spec.maker(print).sheets((records or {}).get(spec.game))
    sheets["what-to-say.pdf"] = what_to_say.sheet()
    if out.is_file():
        raise UserError(f"Cannot write the cards to {out}: it is a file, not a folder.")
    check_outputs({f"The sheet {name}": (out / name, SHEET) for name in sheets})
    try:
        out.mkdir(parents=True, exist_ok=True)
        for name, content in sheets.items():
            (out / name).write_bytes(content)
    except OSError as error:
        raise UserError(f"Cannot write the cards to {out}: {error.strerror}.") from error
    return [out / name for name in sheets]
