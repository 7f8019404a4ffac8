"""Resolves `--deck`: one of the built-in decks, a theme, or the path of a user's list."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from voice.errors import UserError
from voice.games.french_toast.box import deck, selection
from voice.games.french_toast.rules.cards import DECK_NAMES, SELECTIONS
from voice.games.french_toast.rules.progress import FRENCH_TOAST
from voice.games.french_toast.rules.roles import ThemeDeck
from voice.games.french_toast.rules.winning import can_be_won
from voice.games.spec import THEME, TooFewFit
from voice.storage.lists.notes import EXPLANATION, Skipped
from voice.storage.lists.things import Sort, sort_of
from voice.storage.lists.word_list import WordList, read_word_list
from voice.words.dictionary import lookup
from voice.words.guesses import is_rude
from voice.words.lines import listing
from voice.words.sameness import is_secret
from voice.words.spelling import normalise, singular
from voice.words.tokens import spell_digits

_LONGEST_QUOTE = 40
_MOST_QUOTES, _MOST_LINES, _MOST_DOUBTS = 5, 5, 2


def load_deck(
    name_or_path: str | Path,
    knows: Callable[[str], bool],
    profanity: bool,
    warn: Callable[[str], None],
    theme: Callable[[str], ThemeDeck],
) -> tuple[str, ...]:
    """The words that can be played. `warn` is told how a user's list was read."""
    name = str(name_or_path)
    if not is_theme(name):
        return read_deck(name, knows, profanity, warn).words
    name = name.removeprefix(THEME)
    nouns, nearest = theme(name)
    if not nouns:
        raise TooFewFit(
            f"There is no deck or file called {name!r}, and too few words fit it as a theme. "
            f"Choose {', '.join(DECK_NAMES)}, a theme such as {nearest!r}, or the path of a list.",
            nearest,
        )
    return nouns


def is_theme(name: str) -> bool:
    """Whatever is no deck and no path. Many a home has a folder called Music, though."""
    if not name or name.lower() in (*DECK_NAMES, *SELECTIONS):
        return False
    folder = name.isalpha() and os.path.isdir(name)  # noqa: PTH112
    return name.startswith(THEME) or folder or not _is_path(name)


def _is_path(name: str) -> bool:
    path = Path(os.path.expanduser(name))  # noqa: PTH111 (Path's raises for an unknown user)
    return bool(os.path.lexists(path) or path.suffix or len(path.parts) > 1)


def read_deck(
    name_or_path: str | Path,
    knows: Callable[[str], bool],
    profanity: bool,
    warn: Callable[[str], None],
) -> WordList:
    name = str(name_or_path)
    if name in DECK_NAMES or (name.lower() in DECK_NAMES and not os.path.lexists(name)):
        return WordList(tuple(card.word for card in deck(name.lower())))
    if name.lower() in SELECTIONS and not os.path.isfile(name):  # noqa: PTH113 (never raises)
        return WordList(selection(name.lower()))
    if not name or not _is_path(name):
        raise UserError(
            f"There is no deck or file called {name!r}. "
            f"Choose {', '.join(DECK_NAMES)}, or the path of your own list of words."
        )
    path = Path(os.path.expanduser(name))  # noqa: PTH111
    found = read_word_list(path)
    faults = {word: _fault(word, knows, profanity) for word in found.words}
    words = tuple(word for word, fault in faults.items() if not fault)
    unfit = [Skipped(word, fault) for word, fault in faults.items() if fault]
    read = WordList(words, (*unfit, *found.skipped), found.doubts)
    if not words:
        reasons = "; ".join(_left_out(read))
        raise UserError(f"The word list {path} has no word that can be played: {reasons}.")
    count = f"{len(words):,} word{'s' * (len(words) > 1)}"
    warn(f"Read {count} from {_printable(path.name)}.")
    for line in _left_out(read):
        warn(f"Left out: {line}.")
    for doubt in found.doubts[:_MOST_DOUBTS]:
        warn(doubt)
    return read


def _fault(word: str, knows: Callable[[str], bool], profanity: bool) -> str | None:
    if not profanity and is_rude(word):
        return "rude, and profanity is off"
    if "toast" in word and is_secret(word, FRENCH_TOAST):
        return "every game starts from it"
    parts = spell_digits(normalise(word)).split()
    if not (parts and (lookup(word) or all(map(_is_heard, parts)))):
        return "the host could not hear it: check the spelling"
    if not can_be_won(word):
        return "no guess can win it: the host would take it for talk, or for several guesses"
    if sort_of(word) is Sort.TALK:
        return "not the name of a thing"
    # The Alien knows every word of the dictionary, and is slow to load.
    if not (all(map(lookup, parts)) or knows(word)):
        return "the host could not judge guesses at it"
    return None


def _is_heard(word: str) -> bool:
    if any(map(lookup, (word, singular(word), word.removesuffix("'s")))):
        return True
    # "Sandcastle" is heard as its halves. Shorter ones would let misspellings through.
    halves = ((lookup(word[:cut]), lookup(word[cut:])) for cut in range(4, len(word) - 3))
    return any(all(half and half.defined for half in pair) for pair in halves)


def _left_out(read: WordList) -> list[str]:
    """A few short lines, none of which shows a word that may be the secret."""
    by_reason: dict[str, list[str]] = {}
    for skipped in read.skipped:
        by_reason.setdefault(skipped.reason, []).append(skipped.text)
    secret = {singular(part) for word in read.words for part in normalise(word).split()}
    lines = []
    for reason, texts in list(by_reason.items())[:_MOST_LINES]:
        if reason == EXPLANATION:
            lines.append("the explanations beside the words")
            continue
        shown = list(dict.fromkeys(_quote(text, secret) for text in texts[:_MOST_QUOTES]))
        more = [f"{len(texts) - _MOST_QUOTES:,} more"] if texts[_MOST_QUOTES:] else []
        lines.append(f"{listing([*shown, *more])} ({reason})")
    if others := sum(map(len, list(by_reason.values())[_MOST_LINES:])):
        lines.append(f"{others:,} more, which `toastmaster probe deck FILE` lists")
    return lines


def _quote(text: str, secret: set[str]) -> str:
    text = re.sub(r"[^\W_]+", lambda it: "***" if singular(it[0]) in secret else it[0], text[:200])
    return f'"{_printable(text[:_LONGEST_QUOTE])}{"..." * (len(text) > _LONGEST_QUOTE)}"'


def _printable(text: str) -> str:
    return "".join(c if c.isprintable() else "?" for c in text)
