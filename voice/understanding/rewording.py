"""Takes out of a line what is no part of its request."""

import re
from collections.abc import Sequence
from dataclasses import replace

from voice.words.dictionary import lookup
from voice.words.fillers import fillers, leading
from voice.words.tokens import Token

_TO_BE = ("is", "are", "was", "were")
_STRETCH = re.compile(r"([a-z])\1\1+")


def unstretched(token: Token) -> Token:
    """The "please" of "pleeease", and the "ooga" of "oooga"."""
    if not _STRETCH.search(token.word) or lookup(token.word):
        return token
    ways = (_STRETCH.sub(letters, token.word) for letters in (r"\1\1", r"\1"))
    return replace(token, word=max(ways, key=lambda it: getattr(lookup(it), "zipf", 0)))


def without_the_host(tokens: Sequence[Token]) -> tuple[list[Token], bool]:
    """The words without hesitations and the host's name, and whether its name was among them."""
    rest = [token for token in tokens if token.word not in fillers().hesitations]
    words = [token.word for token in rest]
    for place in range(len(words)):
        if lengths := leading(words[place:], fillers().host):
            return rest[:place] + rest[place + lengths[0] :], True
    return rest, False


def once(tokens: Sequence[Token]) -> Sequence[Token]:
    """The "go" of "go go go", or nothing if the words do not repeat."""
    words = [token.word for token in tokens]
    sizes = range(1, len(words) // 2 + 1)
    return next((tokens[:n] for n in sizes if words == words[:n] * (len(words) // n)), ())


def as_a_question(tokens: Sequence[Token]) -> Sequence[Token]:
    """Turns "tell me what the hints are" into "tell me what are the hints"."""
    words = [token.word for token in tokens]
    asks = next((n for n, word in enumerate(words) if n and word in ("what", "who")), len(words))
    verb = next((n for n in range(asks + 2, len(words)) if words[n] in _TO_BE), None)
    if verb is None:
        return ()
    return [*tokens[: asks + 1], tokens[verb], *tokens[asks + 1 : verb], *tokens[verb + 1 :]]
