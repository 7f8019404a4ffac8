"""The synthetic Earthlings of the demo."""

from collections.abc import Mapping
from typing import Any

from voice.games.french_toast.rules.progress import FRENCH_TOAST
from voice.games.french_toast.rules.roles import Earthling
from voice.words.sameness import is_secret

_TRIES = 3
_LAST_GUESS_S = 1.5  # before the buzzer


class Earthlings:
    def __init__(self, mind: Earthling) -> None:
        self._mind = mind
        self._answers: list[tuple[str, str, int]] = []
        self._hints: dict[str, float] = {}
        self._closest: str = FRENCH_TOAST
        self._guess: str | None = None
        self._answered = False
        self._tries = 0

    def notice(self, entry: Mapping[str, Any]) -> None:
        if entry["event"] == "hint":
            self._hints = dict(entry["track"])
        elif entry["event"] == "heard":
            self._answered = entry["intent"] == "guess"
        elif entry["event"] == "said" and self._answered and self._guess:
            self._take_reply(self._guess, entry["text"])

    def _take_reply(self, guess: str, reply: str) -> None:
        self._guess, self._answered = None, False
        if reply.lower() == "same":
            self._answers.append((self._closest, guess, 0))
        elif is_secret(reply, self._closest):
            self._answers.append((self._closest, guess, -1))
        elif len(reply.split()) <= 2:
            # If that is not the guess, it was misheard, and is the closest all the same.
            self._answers.append((self._closest, reply, 1))
            if not is_secret(reply, guess):
                self._answers.append((reply, guess, 0))
            self._closest = reply

    def speak(self, seconds_left: float | None) -> str | None:
        if (seconds_left or 0) < _LAST_GUESS_S:
            return None
        if self._guess and self._tries == _TRIES:
            # It cannot be heard, so try another. A tie claims the least.
            self._answers.append((self._closest, self._guess, 0))
            self._guess = None
        if self._guess is None:
            self._guess = self._mind.guess(self._answers, self._hints, self._closest)
            self._tries = 0
        self._tries += 1
        # A synthetic voice says a word more clearly than it cries one.
        return f"{self._guess.capitalize()}."
