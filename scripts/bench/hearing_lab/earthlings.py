"""Simulated Earthlings who go by ear: they know only what the host has said."""

import re
from collections.abc import Callable

from scripts.bench.alien_lab.simulation import OPENING, Player
from scripts.bench.hearing_lab.games import Entry
from voice.words.sameness import is_secret

PACE_S = 3.75  # of the clock, from a guess to the next new one: eight in a round
_TRIES = 3
_LAST_GUESS_S = 1.0  # before the buzzer
_TOLD = re.compile(r"(?:Not|I heard) (.+?)[.?]")


class Earthlings:
    """They say a word again if it gets no reply, or if the host shows that it heard another."""

    def __init__(self, mind: Player, seconds_left: Callable[[], float | None]) -> None:
        self.said: list[str] = []
        self._mind, self._seconds_left = mind, seconds_left
        self._answers: list[tuple[str, str, int]] = []
        self._hints: dict[str, float] = {}
        self._closest, self._guess, self._tries = OPENING, "", 0
        self._due_s = float("inf")  # left on the clock when they will have thought of another
        self._lines: list[str] | None = None  # the host's, since it took a guess

    def notice(self, entry: Entry) -> None:
        if entry["event"] == "hint":
            self._hints = dict(entry["track"])
        elif entry["event"] == "round":
            self._due_s = float("inf")
        elif entry["event"] == "heard" and entry["intent"] == "guess":
            self._take_reply()
            self._lines = []
        elif entry["event"] == "said" and self._lines is not None:
            self._lines.append(entry["text"])

    def speak(self) -> str | None:
        self._take_reply()
        left_s = self._seconds_left() or 0
        if left_s < _LAST_GUESS_S or (not self._guess and left_s > self._due_s):
            return None
        if self._guess and self._tries == _TRIES:
            self._settle(0)  # it cannot be heard, and a tie claims the least
        if not self._guess:
            self._guess = self._mind.guess(self._answers, self._hints, self._closest)
        self._tries, self._due_s = self._tries + 1, left_s - PACE_S
        self.said.append(self._guess)
        return self._guess

    def _take_reply(self) -> None:
        lines, self._lines = self._lines, None
        if not lines or lines[0][-1] in ".!?":  # a reply is bare
            return
        reply, told = lines[0], next(filter(None, map(_TOLD.fullmatch, lines[1:2])), None)
        verdict = 0 if reply == "same" else -1 if is_secret(reply, self._closest) else 1
        heard = reply if verdict > 0 else told[1] if told else self._guess
        if self._guess and is_secret(heard, self._guess):
            self._settle(verdict)
        elif heard:
            self._answers.append((self._closest, heard, verdict))
        if verdict > 0:
            self._closest = reply

    def _settle(self, verdict: int) -> None:
        self._answers.append((self._closest, self._guess, verdict))
        self._guess, self._tries = "", 0
