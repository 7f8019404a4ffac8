"""The recordings of the benchmark data folder, and what is made of them."""

import csv
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np

from scripts.bench.hearing_lab.room import EchoPath, at_level, hiss
from voice.audio.samples import RATE_HZ, Samples, read_audio, silence
from voice.protocol.actions import Action, Gap, Say
from voice.words.lines import wordings

MAIN_SPEAKER = "art4apps"
LEVELS_DB = (-40, -25, 12, 24)  # of the peak over full scale: above 0 it clips
SPACING_S = 3.0
_LEAD_S = 8.0  # the host's opening, as in a game


@dataclass(frozen=True)
class Clip:
    text: str
    speaker: str
    path: Path

    @property
    def samples(self) -> Samples:
        return read_audio(self.path)


class Data:
    def __init__(self, shared: Path, seed: int) -> None:
        self._shared, self._seed = shared, seed
        if not (shared / "speech").is_dir():
            raise SystemExit(f"{shared} is not the benchmark data folder. Name it with --shared.")

    def clips(self, folder: str, count: int | None = None) -> list[Clip]:
        base = self._shared / "speech" / folder
        with (base / "manifest.tsv").open(encoding="utf-8", newline="") as file:
            rows = list(csv.DictReader(file, delimiter="\t"))
        Random(self._seed).shuffle(rows)
        return [Clip(row["text"], row["speaker"], base / row["file"]) for row in rows[:count]]

    def in_party(self, clip: Clip) -> Samples:
        if str(self._shared) not in sys.path:
            sys.path.append(str(self._shared))
        from party_room import party_room

        return party_room(clip.path).astype(np.float32)

    def backgrounds(self, *prefixes: str) -> list[Samples]:
        """Each as loud as a player."""
        files = sorted((self._shared / "speech" / "background").glob("*.flac"))
        return [at_level(read_audio(f)) for f in files if f.name.startswith(prefixes)]

    def echo_paths(self, overdrive: float = 0.0) -> list[EchoPath]:
        rooms = sorted((self._shared / "speech" / "rooms").glob("*.flac"))
        Random(self._seed).shuffle(rooms)
        kinds = ((0.02, 100), (0.1, -100), (0.2, 100), (0.3, -100))
        return [
            EchoPath(delay_s, ppm, read_audio(room), overdrive)
            for (delay_s, ppm), room in zip(kinds, rooms, strict=False)
        ]


def at_peak(samples: Samples, peak_db: float) -> Samples:
    """As a 16-bit microphone would give it."""
    scaled = samples * (10 ** (peak_db / 20) / np.abs(samples).max())
    return (np.round(np.clip(scaled, -1, 1) * 32767) / 32767).astype(np.float32)


def one_after_another(clips: Sequence[Clip]) -> tuple[Samples, list[float]]:
    """The players' side of a game, and when each clip starts in it."""
    track = silence(_LEAD_S + SPACING_S * len(clips) + 1)
    starts = [_LEAD_S + SPACING_S * place for place in range(len(clips))]
    for clip, start_s in zip(clips, starts, strict=True):
        samples, first = at_level(clip.samples)[: 2 * RATE_HZ], round(start_s * RATE_HZ)
        track[first : first + len(samples)] += samples
    return track + hiss(len(track)), starts


def host_lines(rng: Random, count: int) -> list[Action]:
    """French Toast's own lines with hardly a break, commands and all."""
    texts = [text for ways in wordings("french_toast").values() for text in ways]
    plain = [text for text in texts if "{" not in text and len(text.split()) > 3]
    return [Say(text) for text in rng.choices(plain, k=count)]


def host_replies(rng: Random, words: Sequence[str], count: int) -> list[Action]:
    """Lone nouns and commands, which are the likeliest to be taken for a player's."""
    said = [*rng.sample(list(words), count), "pause", "quit", "help", "French Toast", "same"]
    rng.shuffle(said)
    return [action for word in said for action in (Say(word), Gap(rng.uniform(0.4, 1.2)))]
