"""Whole games of French Toast across a living room, and the same games typed (docs/figures.md).

.venv/bin/python -m scripts.bench.games_aloud --shared DIR [--voices real] [--games 40]
"""

import argparse
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np

from scripts.bench.alien_lab import e5
from scripts.bench.alien_lab.simulation import Knowledge, Player
from scripts.bench.hearing_lab import scenes
from scripts.bench.hearing_lab.earthlings import Earthlings
from scripts.bench.hearing_lab.games import Sitting
from scripts.bench.hearing_lab.room import at_level
from scripts.bench.hearing_lab.scenes import BEDS, Clip, Data
from scripts.train.sounds.voices import say
from voice.audio.samples import BLOCK, RATE_HZ, Samples
from voice.demo.room import Room
from voice.games.french_toast.box import deck
from voice.games.french_toast.minds.load import Minds
from voice.protocol.setup import Setup
from voice.words.dictionary import lookup
from voice.words.everyday import everyday_nouns

_SYNTHETIC = ("piper:cori", "flite:rms")
_ECHO_RING_S = 0.15
_LONGEST_S = 600  # then the players leave, and the game is not won
Voice = Callable[[str, int], Samples]  # a word, as it is said for the nth time


class LivingRoom(Room):
    """The players and the background go through a measured room, and so does the host's echo."""

    def __init__(
        self, speak: Callable[[], Samples | None], response: Samples, bed: Samples | None
    ) -> None:
        def across_the_room() -> Samples | None:
            if (words := speak()) is None:
                return None
            return at_level(scenes.through(np.pad(words, (0, RATE_HZ // 2)), response))

        super().__init__(across_the_room, lambda block: None)
        wet = np.zeros(BLOCK) if bed is None else scenes.behind(scenes.through(bed, response))
        self._bed, self._at = wet.astype(np.float32) * self.PLAYER_GAIN, 0
        self._ring = response[: round(_ECHO_RING_S * RATE_HZ)]
        self._ring = self._ring * (self.ECHO_GAIN / 4 / np.linalg.norm(self._ring))
        self._played = np.zeros(len(self._ring) + 4 * BLOCK - 1, np.float32)

    def exchange(self, out: Samples) -> tuple[Samples, Samples]:
        microphone, played = super().exchange(out)
        self._at += BLOCK
        self._played = np.concatenate([self._played[BLOCK:], out])
        ringing = np.convolve(self._played[: -3 * BLOCK], self._ring, "valid")
        bed = self._bed.take(range(self._at, self._at + BLOCK), mode="wrap")
        return (microphone + bed + ringing).astype(np.float32), played


def recorded(data: Data, use: str) -> tuple[list[str], Voice]:
    """The nouns that set-aside people have said. Those with few recordings are heard first."""
    takes: dict[str, list[Clip]] = defaultdict(list)
    for clips in sorted(data.speakers("adults", use), key=len):
        for clip in clips:
            takes[clip.text.lower()].append(clip)
    nouns = sorted(it for it in takes if (entry := lookup(it)) and entry.singular == it)
    return nouns, lambda word, again: takes[word][again % len(takes[word])].samples


def synthetic() -> tuple[list[str], Voice]:
    def voice(word: str, again: int) -> Samples:
        return say(_SYNTHETIC[len(word) % 2], f"{word}.", pace=1 - 0.1 * min(again, 2))

    cards = (card.word for card in deck("basic"))
    return sorted({*cards, *filter(str.islower, everyday_nouns())}), voice


class Games:
    def __init__(self, sitting: Sitting, nouns: list[str], voice: Voice) -> None:
        self._sitting, self._voice = sitting, voice
        self._knowledge = Knowledge(nouns, e5.encode, Minds().estimate)

    def typed(self, secret: str, seed: int) -> bool:
        players = self._players(seed)

        def lines() -> Iterator[str]:
            while not self._results():
                yield players.speak() or "/wait 0.25"

        self._sitting.play_typed(lines(), _setup(secret), players.notice, seed)
        return self._results() == ["won"]

    def aloud(self, secret: str, seed: int, response: Samples, bed: Samples | None) -> tuple:
        """Whether it was won, and how often the secret was said."""
        players, times_s = self._players(seed), list[float]()

        def speak() -> Samples | None:
            stage = self._sitting.host.stage
            times_s.append(stage.now_s)  # the audio clock runs on from game to game
            if self._results() or times_s[-1] - times_s[0] > _LONGEST_S:
                self._sitting.host.leave()
            if stage.paused:  # by something that it overheard
                return say(_SYNTHETIC[1], "Carry on.")
            word = players.speak()
            return self._voice(word, players.said.count(word) - 1) if word else None

        self._sitting.play_in(
            LivingRoom(speak, response, bed), _setup(secret), players.notice, seed
        )
        return self._results() == ["won"], players.said.count(secret)

    def _players(self, seed: int) -> Earthlings:
        mind = Player(self._knowledge, seed)
        return Earthlings(mind, lambda: self._sitting.host.stage.timer.seconds_left)

    def _results(self) -> list[str]:
        return self._sitting.all("end", "result")


def _setup(secret: str) -> Setup:
    return Setup("french-toast", "coop", "alien", secret=secret, intro=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("--shared", type=Path, default=Path("../shared"), help="the data folder")
    parser.add_argument("--use", choices=["test", "tuning"], default="test", help="which data")
    parser.add_argument("--voices", choices=["real", "synthetic"], default="real")
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--transcripts", action="store_true", help="print what was heard and said")
    options = parser.parse_args()
    data, use = Data(options.shared, 0), options.use
    nouns, voice = recorded(data, use) if options.voices == "real" else synthetic()
    secrets = [it.word for name in ("basic", "advanced") for it in deck(name) if it.word in nouns]
    Random(0).shuffle(secrets)
    rooms, beds, results = data.living_rooms(use), [data.bed(it, use) for it in BEDS], []
    with TemporaryDirectory() as folder, Sitting(Path(folder)) as sitting:
        games = Games(sitting, nouns, voice)
        for seed, secret in enumerate(secrets[: options.games]):
            response, bed = rooms[(seed + seed // len(beds)) % len(rooms)], beds[seed % len(beds)]
            bed = bed if bed is None else np.roll(bed, -10 * RATE_HZ * seed)
            results.append((games.typed(secret, seed), *games.aloud(secret, seed, response, bed)))
            print(f"{secret}: won typed, won aloud, times said: {results[-1]}", flush=True)
            if options.transcripts:
                print(
                    *(f"{it['event']}: {it['text']}" for it in sitting.log if "text" in it),
                    sep=" | ",
                )
    typed, won, said = np.array(results, int).T
    rows = {
        f"Games won typed, of {len(results)}, with {len(nouns)} nouns": typed.sum(),
        "Won aloud, by saying the secret": (won * (said > 0)).sum(),
        "Won aloud by a mishearing": (won * (said == 0)).sum(),
        "Games in which the secret was said aloud": (said > 0).sum(),
        "It won when said once": (won * (said == 1)).sum(),
        "It won by the second time": (won * np.isin(said, (1, 2))).sum(),
    }
    print(*(f"| {name} | {count} |" for name, count in rows.items()), sep="\n")


if __name__ == "__main__":
    main()
