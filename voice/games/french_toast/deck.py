"""Resolves `--deck`: one of the built-in decks, or the path of a user's list."""

import os
from collections.abc import Callable
from pathlib import Path

from voice.errors import UserError
from voice.games.french_toast.rules.cards import DECK_NAMES, deck
from voice.games.french_toast.rules.progress import FRENCH_TOAST
from voice.storage.word_list import read_word_list
from voice.words.dictionary import lookup
from voice.words.guesses import is_rude
from voice.words.lines import listing
from voice.words.sameness import is_secret
from voice.words.spelling import normalise, singular

_LONGEST_QUOTE = 60


def load_deck(
    name_or_path: str | Path,
    knows: Callable[[str], bool],
    profanity: bool,
    warn: Callable[[str], None],
) -> tuple[str, ...]:
    """The words that can be played. `warn` is told of each one that is left out, and why."""
    name = str(name_or_path)
    if name in DECK_NAMES or (name.lower() in DECK_NAMES and not os.path.lexists(name)):
        return tuple(card.word for card in deck(name.lower()))
    path = Path(os.path.expanduser(name))  # noqa: PTH111 (Path's raises for an unknown user)
    if not name or not (os.path.lexists(path) or path.suffix or len(path.parts) > 1):
        raise UserError(
            f"There is no deck or file called {name!r}. "
            f"Choose {', '.join(DECK_NAMES)}, or the path of your own list of words."
        )
    found = read_word_list(path)
    left_out: dict[str, list[str]] = {}
    for skipped in found.skipped:
        left_out.setdefault(skipped.reason, []).append(skipped.text)
    words = []
    for word in found.words:
        if fault := _fault(word, knows, profanity):
            left_out.setdefault(fault, []).append(word)
        else:
            words.append(word)
    notes = [f"{listing([*map(_quote, texts)])} ({why})" for why, texts in left_out.items()]
    if not words:
        raise UserError(f"The word list {path} has no word that can be played: {'; '.join(notes)}.")
    for note in notes:
        warn(f"Left out of {path.name}: {note}.")
    return tuple(words)


def _fault(word: str, knows: Callable[[str], bool], profanity: bool) -> str | None:
    if not profanity and is_rude(word):
        return "rude, and profanity is off"
    if is_secret(word, FRENCH_TOAST):
        return "every game starts from it"
    parts = normalise(word).split()
    if not (parts and (lookup(word) or all(map(_is_heard, parts)))):
        return "the host could not hear it: check the spelling"
    if not knows(word):
        return "the host could not judge guesses at it"
    return None


def _is_heard(word: str) -> bool:
    if word.isdecimal() or any(map(lookup, (word, singular(word), word.removesuffix("'s")))):
        return True
    # "Sandcastle" is heard as its halves. Shorter ones would let misspellings through.
    halves = ((lookup(word[:cut]), lookup(word[cut:])) for cut in range(4, len(word) - 3))
    return any(all(half and half.defined for half in pair) for pair in halves)


def _quote(text: str) -> str:
    return f'"{text}"' if len(text) <= _LONGEST_QUOTE else f'"{text[:_LONGEST_QUOTE]}..."'
