"""What the synthetic players say. They go by what the host has said aloud, as people would."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from voice.games.french_toast.rules.progress import FRENCH_TOAST
from voice.games.french_toast.rules.roles import Earthling
from voice.games.toi_aider_moi.minds.architect import plan
from voice.games.toi_aider_moi.minds.builder import BlockBuilder
from voice.games.toi_aider_moi.rules.blocks import Construction
from voice.games.toi_aider_moi.rules.deck import find_card
from voice.games.toi_aider_moi.rules.lexicon import WRONG, actions_of, colours_in
from voice.games.toi_aider_moi.rules.roles import Run, Step
from voice.host.host import Host
from voice.words.sameness import is_secret

Entry = Mapping[str, Any]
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

    def notice(self, entry: Entry) -> None:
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

    def speak(self, host: Host) -> str | None:
        if host.stage.paused:
            return "Carry on."
        if (host.stage.timer.seconds_left or 0) < _LAST_GUESS_S:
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


class Architect:
    """Grunts a card to the host, and takes back what the host built wrongly."""

    def __init__(self, number: int) -> None:
        card = find_card(number)
        actions = actions_of(card.level)
        # The table as the architect pictures it, from what the host says it did.
        self._table = BlockBuilder(colours_in(actions))
        self._runs = self._tell(plan(card.construction, actions))
        self._actions: dict[str, str] = {}
        self.mended = 0

    def notice(self, entry: Entry) -> None:
        if entry["event"] == "lexicon":
            self._actions = entry["sounds"]
        elif entry["event"] == "heard" and entry["intent"] == "sounds":
            self._table.hear(
                [self._actions[s] for s in entry["text"].split() if s in self._actions]
            )

    def speak(self, host: Host) -> str | None:
        if host.stage.paused:
            return "Carry on."
        if host.stage.timer.seconds_left is None:
            return None
        sounds = {action: sound.upper() for sound, action in self._actions.items()}
        return " ".join(sounds[action] for action in next(self._runs, ())) or "OOGA BOOGA BATI"

    def _tell(self, steps: Sequence[Step]) -> Iterator[Run]:
        before: Construction = {}
        for step in steps:
            yield from step.runs
            for _ in range(_TRIES):
                if self._table.built == step.built:
                    break
                self.mended += 1
                yield from ((WRONG,) for _ in range(_TRIES) if self._table.built != before)
                yield from step.in_full
            before = step.built
