"""Trains parts of the ear, on one core, and copies them to models/ear. See docs/training.md."""

import argparse
import shutil
from pathlib import Path

import torch

from scripts.train.ear.adapt import adapt
from scripts.train.ear.align import align
from scripts.train.ear.detector import train_detector
from scripts.train.ear.material import Material
from scripts.train.ear.synthetic import synthesise
from voice.data import MODELS

_LENGTHS = {"detector": 12, "tiny": 250, "base": 400, "small": 950}  # in epochs, or in steps


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=_LENGTHS)
    parser.add_argument("--work", type=Path, required=True, help="a folder for checkpoints: 2 GB")
    parser.add_argument("--shared", type=Path, default=Path("../shared"), help="the data folder")
    parser.add_argument("--length", type=int, help="steps for a Whisper, epochs for the detector")
    parser.add_argument("--start", type=Path, help="a folder of tables to go on from")
    options = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)  # fading gradients would be very slow
    for name in ("children", "learners"):
        align(options.shared, options.work, name)
    synthesise(options.work)
    material = Material(options.shared, options.work)
    for part in options.parts:
        length = options.length or _LENGTHS[part]
        name = "detector.npz" if part == "detector" else f"whisper-{part}.npz"
        start = options.start and options.start / name
        if part == "detector":
            table = train_detector(material, options.work, length, start)
        else:
            table = adapt(material, options.work, part, length, start)
        shutil.copy(table, MODELS / "ear")


if __name__ == "__main__":
    main()
