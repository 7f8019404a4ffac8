"""How often a film or talk in the room makes the host act or speak, outside a round of guessing."""

import argparse
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import compress, islice
from pathlib import Path

import numpy as np

from scripts.bench.hearing_lab import room, scenes
from scripts.bench.phrasings.states import Evening
from voice.app.choices import Hearing
from voice.app.engines import open_recogniser, with_sounds
from voice.app.recordings import blocks
from voice.audio.samples import RATE_HZ, Samples
from voice.hearing.ear import Ear
from voice.hearing.transcript import Recogniser
from voice.understanding.understand import match

_STATES = ("names", "game", "again", "paused", "hinting", "building")
_EFFECTS = ("changes", "other answers", "cues")


def _effects(sound: Samples, evening: Evening, recogniser: Recogniser) -> Iterator[str]:
    """The host's clock stands still, so it never dozes."""
    with closing(Ear(recogniser, live=False)) as ear:
        for block in blocks(sound):
            ear.listen = evening.host.listen
            ear.push(block, np.zeros_like(block))
            for result in ear.results():
                before = evening.standing
                events = {it["event"] for it in evening.hear(match(result.transcript, ear.listen))}
                happened = (evening.standing != before, "said" in events, "cue" in events)
                yield from islice(compress(_EFFECTS, happened), 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"), help="the data folder")
    parser.add_argument("--use", choices=["test", "tuning"], default="test", help="which data")
    options = parser.parse_args()
    data = scenes.Data(options.shared, seed=0)
    recogniser = with_sounds(open_recogniser(Hearing()), Hearing(), None)
    rooms, counts, minutes = data.living_rooms(options.use), Counter[str](), 0.0
    for number, dry in enumerate(data.backgrounds("film", "talk", use=options.use)):
        sound = room.at_level(scenes.through(dry, rooms[number % len(rooms)]))
        counts.update(_effects(sound, Evening(_STATES[number % len(_STATES)]), recogniser))
        minutes += len(sound) / RATE_HZ / 60
    print(f"In {minutes:.1f} minutes:", *(f"{counts[it]} {it}" for it in _EFFECTS), sep="\n  ")


if __name__ == "__main__":
    main()
