"""Times the matcher on lines that it has not seen, with every game's intents listened for."""

import statistics
import time
from random import Random

import voice.lobby.lobby  # noqa: F401 (it declares every intent)
from voice.hearing.transcript import Transcript
from voice.protocol.events import Alternative
from voice.protocol.listen import Listen
from voice.understanding.understand import match
from voice.words.dictionary import common_nouns, lookup
from voice.words.phrases import phrase_table
from voice.words.sounds import sound_cards

FRAMES = {
    "a guess, five readings": ("{}", "Um, is it a {}?", "How about {}"),
    "talk, five readings": ("No, I think we should try a {}, you know", "Put the red {} on top"),
}
TRIES = 100


def main() -> None:
    start = time.process_time()
    lookup("frog")
    print(f"Loading the dictionary: {1000 * (time.process_time() - start):.0f} ms")
    table, nouns, rng = phrase_table(), common_nouns(10_000), Random(0)
    listens = {
        "French Toast": Listen(tuple(i for i in table.intents if i.startswith("toast_")), "guess"),
        "Toi Aider Moi": Listen(
            tuple(intent for intent in table.intents if intent.startswith("cave_")),
            "text",
            ("cave_detail",),
            tuple(card.name for card in sound_cards()),
            ("Ana", "Ben", "Chloe"),
        ),
        "The lobby": Listen(
            tuple(intent for intent in table.intents if intent.startswith("lobby_")),
            "text",
            tuple(group for group in table.keywords if group.startswith("lobby_")),
        ),
    }
    for game, listen in listens.items():
        for kind, frames in FRAMES.items():
            times_ms = []
            for _ in range(TRIES):
                frame = rng.choice(frames)
                readings = [Alternative(frame.format(noun), 0.2) for noun in rng.sample(nouns, 5)]
                start = time.process_time()
                match(Transcript(tuple(readings)), listen)
                times_ms.append(1000 * (time.process_time() - start))
            median, p90 = statistics.median(times_ms), statistics.quantiles(times_ms, n=10)[-1]
            print(f"{game}, {kind}: median {median:.1f} ms, p90 {p90:.1f} ms")


if __name__ == "__main__":
    main()
