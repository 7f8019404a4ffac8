"""Tells a theme, as in "a pirate one", from a way to play, as in "a harder one"."""

from voice.words.dictionary import lookup
from voice.words.noun_phrases import is_content

_LONGEST = 6  # words
_OF_PLAY = """
it one ones another again any more no new next same different other normal easy hard tricky simple
difficult grown match minute minutes second seconds team teams turn turns pair pairs caveman grunt
grunts grunting
"""


def is_a_subject(text: str) -> bool:
    words = text.split()
    if not (0 < len(words) <= _LONGEST and is_content(words[-1])):
        return False
    return words[0] != "with" and not any(
        word in _OF_PLAY.split() or _compares(word) for word in words
    )


def _compares(word: str) -> bool:
    entry = lookup(word)
    return bool(entry and entry.adjective_share > 0.8 and word.endswith(("er", "est"))) and (
        word not in ("outer", "under", "underwater")
    )
