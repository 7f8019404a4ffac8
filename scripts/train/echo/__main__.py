"""Trains models/echo.npz. It needs torch and scipy, and about 25 minutes of one core.

python -m scripts.train.echo --work FOLDER [--shared ../shared]
"""

import argparse
from pathlib import Path

import numpy as np

from scripts.train.echo.examples import example, gather
from scripts.train.echo.network import train
from scripts.train.echo.scenes import Simulator
from voice.data import MODELS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("--shared", type=Path, default=Path("../shared"), help="the data folder")
    parser.add_argument("--work", type=Path, required=True, help="keeps the simulated scenes")
    parser.add_argument("--scenes", type=int, default=1200)
    parser.add_argument("--halls", type=int, default=240, help="more scenes, in ringing rooms")
    parser.add_argument("--resume", action="store_true", help="start from the shipped weights")
    parser.add_argument("--epochs", type=int, default=12)
    options = parser.parse_args()
    files = [options.work / f"scene-{seed}.npz" for seed in range(options.scenes + options.halls)]
    if missing := [seed for seed, file in enumerate(files) if not file.exists()]:
        sources = gather(options.shared, options.work)
        for seed in missing:
            scene = Simulator(sources, seed, hall=seed >= options.scenes).scene()
            np.savez(files[seed], **example(scene))
    loaded = [dict(np.load(file)) for file in files]
    examples = {name: np.stack([each.pop(name) for each in loaded]) for name in list(loaded[0])}
    start = dict(np.load(MODELS / "echo.npz")) if options.resume else None
    np.savez_compressed(MODELS / "echo.npz", **train(examples, options.epochs, start))


if __name__ == "__main__":
    main()
