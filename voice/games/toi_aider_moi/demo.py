"""The synthetic architect of the demo."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from voice.games.toi_aider_moi.box import find_card
from voice.games.toi_aider_moi.minds.architect import plan
from voice.games.toi_aider_moi.minds.builder import BlockBuilder
from voice.games.toi_aider_moi.rules.blocks import Construction
from voice.games.toi_aider_moi.rules.lexicon import WRONG, actions_of, colours_in
from voice.games.toi_aider_moi.rules.roles import Run, Step

_TRIES = 3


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

    def notice(self, entry: Mapping[str, Any]) -> None:
        if entry["event"] == "lexicon":
            self._actions = entry["sounds"]
        elif entry["event"] == "heard" and entry["intent"] == "sounds":
            self._table.hear(
                [self._actions[s] for s in entry["text"].split() if s in self._actions]
            )

    def speak(self, seconds_left: float | None) -> str | None:
        if seconds_left is None:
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
