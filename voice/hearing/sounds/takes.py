"""Players' own takes of the sounds, kept as features and never as audio."""

import base64
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import ValidationError

from voice.data import Schema
from voice.hearing.sounds.ear import CEPSTRA, FEATURES, Frames, Matrix
from voice.hearing.sounds.search import Stretch, Way, best_run

_KEPT = 4  # takes of each sound, the newest: enough for a family, and a bad one is soon gone
_REACH = 8  # frames from its phonemes, beyond which loudness is not the take's
_WIDTH = FEATURES + CEPSTRA
_STEPS = np.repeat([24, 8], [FEATURES, CEPSTRA])  # of a stored byte, in one unit
_ALIKE = 0.5  # the cosine, less the timbre's part, from which two frames are as good as equal
_TIMBRE = 0.15
_NATS = 6.0
_COVER = 1.2  # nats for each loud frame that a take accounts for: else short takes fit anything
_PHONES_A_FRAME = 0.47
_TOLL = 1.0


class StoredTakes(Schema):
    version: Literal[1]
    network: str  # features mean nothing to another network
    takes: dict[str, list[str]]  # base64 of signed bytes, frame after frame


class Takes:
    """What cannot be read is left out: the next lesson teaches it again."""

    def __init__(self, network: str, learned: Mapping[str, Any] | None) -> None:
        self._network = network
        self._takes: dict[str, list[NDArray[np.int8]]] = {}
        try:
            stored = StoredTakes.model_validate(learned)
        except ValidationError:
            return
        for sound, texts in stored.takes.items() if stored.network == network else ():
            self._takes[sound] = [take for text in texts[-_KEPT:] if len(take := _decoded(text))]

    def add(self, sound: str, frames: Frames, start: int, end: int) -> None:
        """`start` and `end` enclose the phonemes, which the sound itself outlasts."""
        near = max(0, start - _REACH)
        loud = near + np.flatnonzero(frames.loud[near : end + _REACH])
        span = slice(max(0, min([start, *loud]) - 1), max([end - 1, *loud]) + 2)
        rows = np.hstack([frames.features[span], frames.cepstra[span]]) * _STEPS
        take = np.clip(np.round(rows), -127, 127).astype(np.int8)
        self._takes[sound] = [*self._takes.get(sound, []), take][-_KEPT:]

    def best_run(
        self, sounds: Iterable[str], frames: Frames, known: Iterable[Way]
    ) -> list[Stretch]:
        """The best run of takes and `known` ways together, or none if there are no takes."""
        ways, parts = [], [frames.costs]
        column = frames.costs.shape[1]
        credit = _COVER * frames.loud
        for sound in sounds:
            for take in self._takes.get(sound, ()):
                parts.append(_unlikeness(frames, take / _STEPS) - credit[:, None])
                columns = tuple(range(column, column + len(take)))
                jumpable = tuple(place > 1 for place in range(len(take)))
                size = len(take) * _PHONES_A_FRAME
                ways.append(Way((sound,), columns, jumpable, size, _TOLL, learned=True))
                column += len(take)
        # The credit only steers the search, so it is taken back.
        return [
            replace(it, cost=it.cost + it.way.learned * float(credit[it.start : it.end].sum()))
            for it in (best_run(np.hstack(parts), [*known, *ways]) if ways else ())
        ]

    def export(self) -> dict[str, Any]:
        takes = {
            sound: [base64.b64encode(take.tobytes()).decode() for take in kept]
            for sound, kept in self._takes.items()
        }
        return StoredTakes(version=1, network=self._network, takes=takes).model_dump()


def _unlikeness(frames: Frames, take: NDArray[np.floating[Any]]) -> Matrix:
    """The cost of each frame as each frame of a take."""
    cosines = np.einsum("tf,sf->ts", frames.features, take[:, :FEATURES].astype("f4")) / FEATURES
    timbre = np.linalg.norm(frames.cepstra[:, None] - take[None, :, FEATURES:], axis=2)
    return np.asarray(np.maximum(_NATS * (_ALIKE - cosines + _TIMBRE * timbre), 0), np.float32)


def _decoded(text: str) -> NDArray[np.int8]:
    try:
        return np.frombuffer(base64.b64decode(text, validate=True), np.int8).reshape(-1, _WIDTH)
    except ValueError:
        return np.zeros((0, _WIDTH), np.int8)
