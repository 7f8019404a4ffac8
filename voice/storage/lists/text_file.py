"""The text of a user's file, whether it is plain or a document."""

import codecs
import os
import re
import threading
import unicodedata
from concurrent.futures import Future
from pathlib import Path

import chardet

from voice.storage.lists.documents import document_texts
from voice.storage.lists.notes import MOST_BYTES, Notes, Refused

PATIENCE_S = 3.0  # for a pipe or a device that never ends

# A short list has too few accents for these to be told apart with certainty.
_CODE_PAGES = {"cp1252": "Windows-1252", "mac-roman": "Mac Roman", "cp850": "DOS 850"}
_ENCODINGS = ["utf-8", "utf-8-sig", *_CODE_PAGES] + [
    f"utf-{bits}{order}" for bits in (16, 32) for order in ("", "-le", "-be")
]
# Colours come with a copy from a terminal, and DOS ends a file with a mark.
_LEFTOVERS = re.compile(rb"\x1b\[[\d;]*m|\x1a\Z")
_NOT_TEXT = "is not a text file. Save it as plain text, CSV, .docx, .xlsx or .rtf."
_LAYOUT = set("\t\n\r\v\f\x85")


def read_texts(path: Path, notes: Notes) -> list[str]:
    """One text, or one for each sheet of a workbook. Raises Refused."""
    data = _read_bytes(path)
    if len(data) > MOST_BYTES:
        raise Refused("is too big. The limit is 1 MB.")
    texts = document_texts(data)
    return [_plain(text) for text in ([_decode(data, notes)] if texts is None else texts)]


def _decode(data: bytes, notes: Notes) -> str:
    data = _LEFTOVERS.sub(b"", data)
    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=MOST_BYTES)
    if found["encoding"] is None:
        raise Refused(_NOT_TEXT)
    page = _CODE_PAGES.get(codecs.lookup(found["encoding"]).name)
    if page and not data.isascii():
        notes.doubts.append(
            f"The file was read as {page}, which may have changed its accents and dashes. "
            "To be sure of them, save it as UTF-8."
        )
    return data.decode(found["encoding"], "replace")


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFKC", text.rstrip("\0"))
    kinds = {c: unicodedata.category(c) for c in set(text) - _LAYOUT}
    if "Cc" in kinds.values():
        raise Refused(_NOT_TEXT)
    return text.translate({ord(c): None for c, kind in kinds.items() if kind in ("Cf", "Cs")})


def _read_bytes(path: Path) -> bytes:
    outcome: Future[bytes] = Future()

    def read() -> None:
        try:
            with path.open("rb") as file:
                outcome.set_result(file.read(MOST_BYTES + 1))
        except (OSError, ValueError) as error:
            outcome.set_exception(error)

    if os.path.isdir(path):  # noqa: PTH112 (never raises)
        raise Refused("is a folder. Name a file.")
    # Even opening a pipe can wait for ever, and a thread is the one way out on every system.
    threading.Thread(target=read, name="word list", daemon=True).start()
    try:
        return outcome.result(None if os.path.isfile(path) else PATIENCE_S)  # noqa: PTH113
    except TimeoutError:
        raise Refused("does not end. Name a file.") from None
    except FileNotFoundError:
        raise Refused("does not exist.") from None
    except (OSError, ValueError) as error:
        raise Refused(f"cannot be read: {getattr(error, 'strerror', None) or error}.") from error
