"""Makes any text safe to show in a terminal."""

import unicodedata


def plain(text: str, encoding: str | None = None) -> str:
    """One line with no control codes, in letters that a console of that encoding has."""
    spaced = (" " if c.isspace() else c for c in text)
    text = "".join(c for c in spaced if not unicodedata.category(c).startswith("C"))
    return encodable(text, encoding)


def encodable(text: str, encoding: str | None) -> str:
    return text.encode(encoding or "utf-8", "replace").decode(encoding or "utf-8")
