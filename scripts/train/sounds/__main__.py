#!/usr/bin/env python3
"""Rebuilds models/sounds.npz, the network that hears Toi Aider Moi's sounds.

    uv run --extra piper --group train python -m scripts.train.sounds WORK_FOLDER [--choose]

Needs espeak-ng and flite, 2 GB of disk and about a quarter of an hour of one core. It goes on
from what WORK_FOLDER holds, so empty that after changing the cards or the recipe.
"""

import argparse
from pathlib import Path

from scripts.train.sounds import choose, corpus, train
from voice.hearing.sounds.ear import TABLE
from voice.words.sounds import sound_cards

POOL_SHARDS = range(4)
CARD_SHARDS = range(10, 14)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("work", type=Path, help="a folder for the training speech")
    parser.add_argument("--choose", action="store_true", help="only pick 19 cards from the pool")
    options = parser.parse_args()
    work = options.work
    work.mkdir(parents=True, exist_ok=True)

    def examples(shards: range, takes: int, sounds: dict[str, str]) -> list[corpus.Example]:
        return [e for n in shards for t in range(takes) for e in corpus.shard(work, n, t, sounds)]

    pool = examples(POOL_SHARDS, 2, corpus.POOL)
    if options.choose:
        trial = [example for example in pool if example.voice not in choose.JUDGES]
        train.train(trial, 7, work / "trial.npz", work / "trial.pt")
        print(*choose.choose(work / "trial.npz"))
        return
    cards = {card.name: card.ipa for card in sound_cards() if card.name not in corpus.BOXED}
    train.train(pool + examples(CARD_SHARDS, 3, cards), 8, TABLE, work / "final.pt")


if __name__ == "__main__":
    main()
