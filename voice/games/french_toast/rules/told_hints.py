"""A person's hint, as in "it's very heavy" or "not at all loud"."""

from voice.games.french_toast.rules.roles import HINT_SPACES
from voice.protocol.events import Heard

KEYWORDS = ("toast_hint", "toast_opposite", "toast_degree")

_UNQUALIFIED = 5
# The first of these that was spoken decides: the rating without a "not", and with one.
_DEGREES = {
    "at_all": (1, 1),
    "hardly": (2, 2),
    "very": (6, 2),
    "a_bit": (3, 1),
    "middling": (4, 2),
    "quite": (5, 2),
}


def told_hint(heard: Heard) -> tuple[str, int] | None:
    """The first hint in the speech, and its rating from 1 to 6."""
    named = [(at, word) for at, word in enumerate(heard.keywords) if word[0] != "toast_degree"]
    named = [(at, word) for at, word in named if word[0] in KEYWORDS]
    if not named:
        return None
    at, (group, hint) = named[0]
    before = [value for _, value in heard.keywords[:at]]
    after = [value for _, value in heard.keywords[at + 1 : named[1][0] if named[1:] else None]]
    if named[1:]:
        # In "heavy but not loud", the "not" belongs to the next hint.
        after = [] if before or after[-1:] != ["at_all"] else after
    degrees = [*before, *after]
    if spaces := [int(value) for value in degrees if value.isdecimal()]:
        rating = spaces[0]
    else:
        plain, negated = next((r for d, r in _DEGREES.items() if d in degrees), (_UNQUALIFIED, 1))
        rating = negated if "not" in degrees else plain
    if group == "toast_opposite":
        # What is not tiny need not be huge.
        rating = min(HINT_SPACES + 1 - rating, _UNQUALIFIED - 1)
    return hint, rating
