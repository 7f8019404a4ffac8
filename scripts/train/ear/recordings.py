"""The training folder's recordings, decoded once into the work folder."""

import csv
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import soundfile
from numpy.typing import NDArray

from voice.audio.samples import RATE_HZ, Samples
from voice.words.tokens import normalise, spell_digits

Word = tuple[str, float, float]  # with its start and end in its clip, in seconds


@dataclass(frozen=True)
class Clip:
    text: str
    speaker: str
    pcm: NDArray[np.int16]
    words: tuple[Word, ...] = ()

    @property
    def samples(self) -> Samples:
        return self.pcm.astype(np.float32) / 32768

    def cut(self, first: int, last: int) -> "Clip":
        """From one aligned word to another, both included."""
        words = self.words[first : last + 1]
        start, end = max(0.0, words[0][1] - 0.02), words[-1][2] + 0.03
        pcm = self.pcm[round(start * RATE_HZ) : round(end * RATE_HZ)]
        return replace(self, text=" ".join(word for word, _, _ in words), pcm=pcm, words=())


def rows_of(table: Path) -> list[dict[str, str]]:
    with table.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def save_whole(path: Path, pcm: NDArray[np.int16]) -> None:
    """A job that is stopped leaves no half of a file."""
    draft = path.with_suffix(".draft.npy")
    np.save(draft, pcm)
    draft.replace(path)


def read_clips(shared: Path, work: Path, name: str) -> list[Clip]:
    """The work folder's own table of that name, if there is one, holds more than the original."""
    decoded, table = work / f"{name}.npy", work / f"{name}.tsv"
    if not decoded.exists():
        work.mkdir(parents=True, exist_ok=True)
        save_whole(decoded, soundfile.read(shared / "training" / f"{name}.opus", dtype="int16")[0])
    pcm = np.asarray(np.load(decoded, mmap_mode="r"))
    return [
        Clip(
            spell_digits(normalise(row["text"])),
            row["speaker"],
            pcm[round(float(row["start_s"]) * RATE_HZ) : round(float(row["end_s"]) * RATE_HZ)],
            tuple(map(_word, (row.get("words") or "").split())),
        )
        for row in rows_of(table if table.exists() else shared / "training" / f"{name}.tsv")
    ]


def write_rows(path: Path, rows: list[dict[str, str]]) -> None:
    lines = [rows[0].keys(), *(row.values() for row in rows)]
    draft = path.with_suffix(".draft")
    draft.write_text("".join("\t".join(line) + "\n" for line in lines), encoding="utf-8")
    draft.replace(path)


def _word(aligned: str) -> Word:
    word, _, times = aligned.rpartition(":")
    start, end = times.split("-")
    return word, float(start), float(end)
