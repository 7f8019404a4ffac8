"""Finds the words in sentences that come with no alignment, so that a child's can be cut out."""

from pathlib import Path

import numpy as np

from scripts.train.ear.recordings import Clip, read_clips, rows_of, write_rows
from voice.assets import store
from voice.audio.samples import RATE_HZ
from voice.hearing.sounds.ear import FRAME_S, PhonemeEar
from voice.hearing.sounds.phones import BLANK, phones_of_words

_LONGEST_S = 4.5
_WORST_COST = 4.0  # in nats a phoneme; beyond it the path is a guess
_STEP = RATE_HZ // 100


def align(shared: Path, work: Path, name: str) -> None:
    if (work / f"{name}.tsv").exists():
        return
    ear, rows = PhonemeEar(store.ensure("whisper-base")), rows_of(shared / f"training/{name}.tsv")
    for row, clip in zip(rows, read_clips(shared, work, name), strict=True):
        row["words"] = _words(ear, clip) if len(clip.pcm) <= _LONGEST_S * RATE_HZ else ""
    write_rows(work / f"{name}.tsv", rows)


def _words(ear: PhonemeEar, clip: Clip) -> str:
    words = clip.text.split()
    spelled = [phones_of_words(word)[0] for word in words]
    owners = np.array([place for place, phones in enumerate(spelled) for _ in phones])
    states, cost = _best_path(ear(clip.samples).costs, [it for one in spelled for it in one])
    if cost > _WORST_COST * len(owners):
        return ""
    frames = np.flatnonzero(states % 2)
    spoken = [frames[owners[states[frames] // 2] == place] for place in range(len(words))]
    spans = [(it[0] * FRAME_S, (it[-1] + 1) * FRAME_S) for it in spoken]
    power = np.convolve(clip.samples**2, np.ones(3 * _STEP), "same")[::_STEP]

    def quietest(from_s: float, to_s: float) -> float:
        first = min(max(0, round(from_s * 100)), len(power) - 1)
        return (first + int(power[first : max(first + 1, round(to_s * 100))].argmin())) / 100

    found = []
    for place, (start_s, end_s) in enumerate(spans):
        before_s = spans[place - 1][1] - 0.02 if place else 0
        after_s = spans[place + 1][0] if place + 1 < len(spans) else end_s + 0.3
        start_s = quietest(max(before_s, start_s - 0.2), start_s)
        end_s = quietest(end_s - 0.02, min(after_s, end_s + 0.35))
        found.append(f"{words[place]}:{start_s:.2f}-{end_s:.2f}")
    return " ".join(found)


def _best_path(costs: np.ndarray, phones: list[int]) -> tuple[np.ndarray, float]:
    """CTC's states, one for each frame: odd ones are the phonemes, and even ones lie between."""
    labels = np.full(2 * len(phones) + 1, BLANK)
    labels[1::2] = phones
    total = np.where(np.arange(len(labels)) < 2, costs[0, labels], np.inf)
    steps = []
    for frame in costs[1:]:
        ways = np.full((3, len(labels)), np.inf)
        ways[0], ways[1, 1:], ways[2, 3::2] = total, total[:-1], total[1:-2:2]
        steps.append(ways.argmin(0))
        total = ways.min(0) + frame[labels]
    path = [len(labels) - 2 + int(total[-2:].argmin())]
    for step in reversed(steps):
        path.append(path[-1] - step[path[-1]])
    return np.array(path[::-1]), float(total[-2:].min())
