"""Measures the echo gate on recordings of real devices, and through simulated upsets.

    .venv/bin/python -m scripts.bench.echo [--rows removed,leaks] [--devices 1,3] [--passes 1]

Only the rows `guesses` and `nouns` need the recogniser.
"""

import argparse
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from random import Random

import numpy as np

from scripts.bench.hearing_lab import room, upsets
from scripts.bench.hearing_lab.scenes import Data
from scripts.bench.listening import guessing
from voice.app.choices import Hearing
from voice.app.engines import open_recogniser
from voice.app.recordings import blocks, hear_samples
from voice.audio.acoustics import level_db
from voice.audio.echo.clues import ClueFinder
from voice.audio.echo.suppressor import Suppressor
from voice.audio.samples import BLOCK, RATE_HZ, Samples, read_audio
from voice.hearing.transcript import Recogniser
from voice.speaking.speech import Speech
from voice.speaking.voices import open_voice
from voice.words.sameness import is_secret

ROWS = "removed,leaks,guesses,nouns,upsets"
SET_ASIDE = (2, 4, 7)  # nothing was tuned on these
_FIRST_S, _SPACING_S = 1.5, 2.5
Row = tuple[str, ...]


@dataclass(frozen=True)
class Recording:
    number: int
    microphone: Samples
    played: Samples


def read_recording(shared: Path, number: int) -> Recording:
    files = (shared / f"speech/echo/device{number}-{side}.flac" for side in ("mic", "played"))
    tracks = list(map(read_audio, files))
    count = min(map(len, tracks)) // BLOCK * BLOCK
    return Recording(number, tracks[0][:count], tracks[1][:count])


def removed_db(recording: Recording) -> tuple[float, float, float]:
    """By the filter, by all, and if only the room's noise were left. The cold start counts."""
    finder, suppressor, filtered, cleaned = ClueFinder(), Suppressor(), [], []
    for pair in zip(blocks(recording.microphone), blocks(recording.played), strict=True):
        clues = finder.push(*pair)
        left = suppressor.suppress(clues) if clues else suppressor.let_through(finder.frame)
        filtered.append(finder.frame[BLOCK:].copy())
        cleaned.append(left.samples)
    levels = [level_db(np.concatenate(each)) for each in (filtered, cleaned)]
    quiet = np.percentile([level_db(it) for it in blocks(recording.microphone) if it.any()], 10)
    heard = level_db(recording.microphone)
    return heard - levels[0], heard - levels[1], heard - quiet


def guesses_in(microphone: Samples, played: Samples, recogniser: Recogniser) -> list[str]:
    events = hear_samples(microphone, recogniser, guessing(), played)
    return [it.text for it in events if it.key == "guess"]


class Bench:
    def __init__(self, options: argparse.Namespace) -> None:
        self._options, self._data = options, Data(options.shared, options.seed)
        self._recordings = [read_recording(options.shared, n) for n in options.devices]

    @cached_property
    def _recogniser(self) -> Recogniser:
        return open_recogniser(Hearing())

    def removed(self) -> Iterator[Row]:
        names = "Removed by the filter", "With the suppressor", "Down to the room's noise would be"
        columns = zip(*map(removed_db, self._recordings), strict=True)
        for name, figures in zip(names, columns, strict=True):
            yield self._row(f"{name}, dB", figures, lambda some: f"{np.median(some):.1f}")

    def leaks(self) -> Iterator[Row]:
        yield self._from_echo("Utterances let through from the echo alone", upsets.Credulous())

    def guesses(self) -> Iterator[Row]:
        yield self._from_echo("Guesses from the echo alone", self._recogniser)

    def nouns(self) -> Iterator[Row]:
        passes = range(self._options.passes)
        marks = [[m for n in passes for m in self._marks(it, n)] for it in self._recordings]

        def share(some: Sequence[list[bool]]) -> str:
            pooled = np.concatenate(some)
            return f"{100 * pooled.mean():.0f}% of {len(pooled)}"

        yield self._row("Nouns heard, each as loud as the echo", marks, share)

    def upsets(self) -> Iterator[Row]:
        with closing(Speech(open_voice(), None)) as speech:
            game = upsets.Replies(speech)
            for name in upsets.UPSETS:
                trials = [game.trial(name, path) for path in self._data.echo_paths(2.0)[::2]]
                own, repeats = np.sum(trials, axis=0)
                figure = f"{own} of its own taken, {repeats} of {2 * len(trials)} repeats heard"
                yield f"Simulated, {name}", figure

    def _from_echo(self, name: str, recogniser: Recogniser) -> Row:
        counts = [len(guesses_in(it.microphone, it.played, recogniser)) for it in self._recordings]
        return self._row(name, counts, lambda some: str(sum(some)))

    def _marks(self, recording: Recording, number: int) -> list[bool]:
        rng = Random(f"{self._options.seed} {recording.number} {number}")
        microphone, level = recording.microphone.copy(), room.active_rms(recording.microphone)
        starts_s = np.arange(_FIRST_S + rng.random(), len(microphone) / RATE_HZ - 1.2, _SPACING_S)
        clips = rng.sample(self._data.clips("adults"), len(starts_s))
        for clip, start_s in zip(clips, starts_s, strict=True):
            place = microphone[round(start_s * RATE_HZ) :]
            noun = room.at_level(clip.samples, level)[: len(place)]
            place[: len(noun)] += noun
        microphone /= max(1.0, np.abs(microphone).max())
        heard = guesses_in(microphone, recording.played, self._recogniser)
        if self._options.misses:
            print(recording.number, [clip.text for clip in clips], heard, file=sys.stderr)
        return [any(is_secret(guess, clip.text) for guess in heard) for clip in clips]

    def _row(self, name: str, figures: Sequence, sum_up: Callable[[Sequence], str]) -> Row:
        aside = [it.number in SET_ASIDE for it in self._recordings]
        groups = [[f for f, a in zip(figures, aside, strict=True) if a == kept] for kept in (0, 1)]
        groups = [figures, *groups, *([figure] for figure in figures)]
        return name, *(sum_up(group) if group else "" for group in groups)


def main() -> None:
    def numbers(text: str) -> list[int]:
        return [int(each) for each in text.split(",")]

    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("--shared", type=Path, default=Path("../shared"), help="the data folder")
    parser.add_argument("--rows", default=ROWS, help=f"some of {ROWS}")
    parser.add_argument("--devices", type=numbers, default=list(range(1, 8)))
    parser.add_argument("--passes", type=int, default=3, help="sets of nouns over each recording")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--misses", action="store_true", help="list the nouns on standard error")
    options = parser.parse_args()
    if unknown := set(options.rows.split(",")) - set(ROWS.split(",")):
        parser.error(f"no such row: {', '.join(sorted(unknown))}")
    bench = Bench(options)
    print("| | All | Tuned on | Set aside |", *(f"{n} |" for n in options.devices))
    print("|---" * (len(options.devices) + 4) + "|")
    for row in options.rows.split(","):
        for cells in getattr(bench, row)():
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
