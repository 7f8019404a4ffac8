#!/usr/bin/env python3
"""Measures how Toi Aider Moi's sounds are heard, through the path that a game uses.

Needs espeak-ng, flite, festival with festvox-kdlpc16k, and the piper extra.
"""

import argparse
import csv
import statistics
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np

from scripts.bench.hearing_lab.scenes import Data
from scripts.train.sounds.voices import HELD_OUT, say
from voice.app import engines
from voice.app.choices import Hearing
from voice.app.recordings import hear_samples
from voice.audio.samples import RATE_HZ, Samples, read_audio, write_audio
from voice.games.toi_aider_moi.rules.intents import WhatIs
from voice.hearing.sounds.engine import SoundRecogniser
from voice.hearing.transcript import Recogniser, Transcript
from voice.protocol.listen import Listen
from voice.speaking.players import synthetic_player
from voice.words.sounds import sound_cards

CARDS = tuple(card.name for card in sound_cards())
LISTEN = Listen(("cave_what_is",), "sounds", sounds=CARDS)
Trial = tuple[str, str, str]  # the voice or speaker, what was said, what was heard


class Watched:
    """Notes how long a recogniser takes."""

    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser
        self.feed = recogniser.feed
        self.seconds: list[float] = []

    def transcribe(self, utterance: int, samples: Samples, listen: Listen) -> Transcript:
        began = time.perf_counter()
        transcript = self._recogniser.transcribe(utterance, samples, listen)
        self.seconds.append(time.perf_counter() - began)
        return transcript


class Catcher:
    """Keeps the last utterance that the finder cut out, which is what a lesson learns from."""

    utterance = np.zeros(0, np.float32)

    def feed(self, utterance: int, samples: Samples, listen: Listen) -> None:
        pass

    def transcribe(self, utterance: int, samples: Samples, listen: Listen) -> Transcript:
        self.utterance = samples
        return Transcript()


class Bench:
    def __init__(self, shared: Path, clips: Path, words: Recogniser, every: int) -> None:
        self._shared, self._clips, self._words, self._every = shared, clips, words, every
        recogniser = SoundRecogniser(words)
        recogniser.warm()
        self.watched = Watched(recogniser)

    def singles(self) -> Iterator[Trial]:
        return self._spoken((voice, card) for voice in HELD_OUT for card in CARDS)

    def runs(self) -> Iterator[Trial]:
        rng = Random(0)
        return self._spoken(
            (voice, rng.choice([" ", ", "]).join(rng.choices(CARDS, k=3 + number % 3)))
            for voice in HELD_OUT
            for number in range(12)
        )

    def calls(self) -> Iterator[Trial]:
        texts = ("ooga booga", "ooga booga bati", "ooga, booga, bati", "ooga ooga", "ooga bing")
        return self._spoken((voice, text) for voice in HELD_OUT for text in texts)

    def host(self) -> Iterator[Trial]:
        """Its voices took part in training, so this shows only that it understands itself."""
        for number in range(2):
            for text in (*CARDS, "ooga booga", "ooga booga bati"):
                samples = synthetic_player(number).say(text.upper())
                yield f"player {number}", text, self._hear(_padded(samples))

    def party(self) -> Iterator[Trial]:
        data = Data(self._shared, 0)
        for voice in HELD_OUT:
            for card in CARDS:
                clip = self._clip(voice, card)
                yield voice, card, self._hear(data.party_room(read_audio(clip), clip.name))

    def questions(self) -> Iterator[Trial]:
        rng = Random(0)
        for voice in HELD_OUT:
            for question in ("what is {}", "what's {}", "what does {} mean"):
                card = rng.choice(CARDS)
                samples = read_audio(self._clip(voice, question.format(card)))
                heard = hear_samples(_padded(samples), self.watched, LISTEN)
                asked = [it.intent.sound for it in heard if isinstance(it.intent, WhatIs)]
                yield voice, card, " ".join(asked)

    def nouns(self) -> Iterator[Trial]:
        return self._not_sounds("adults")

    def commands(self) -> Iterator[Trial]:
        return self._not_sounds("commands")

    def learning(self) -> Iterator[Trial]:
        """Each speaker teaches ten labels that give no clue to how they are said."""
        takes = defaultdict(lambda: defaultdict(list))
        for row, samples in self._recordings("repeats"):
            takes[row["speaker"]][f"take{row['text']}"].append(samples)
        for speaker, labels in takes.items():
            pupil = SoundRecogniser(self._words)
            listen = Listen(free="sounds", sounds=tuple(labels))
            for label, clips in labels.items():
                for samples in clips[:2]:
                    catcher = Catcher()
                    hear_samples(_padded(samples), catcher, listen)
                    pupil.learn(label, catcher.utterance)
            for label, clips in labels.items():
                for samples in clips[2:]:
                    yield speaker, label, _sounds_in(_padded(samples), pupil, listen)

    def _spoken(self, scripts: Iterable[tuple[str, str]]) -> Iterator[Trial]:
        for voice, text in scripts:
            heard = self._hear(_padded(read_audio(self._clip(voice, text))))
            yield voice, text.replace(",", ""), heard

    def _not_sounds(self, folder: str) -> Iterator[Trial]:
        for row, samples in islice(self._recordings(folder), 0, None, self._every):
            heard = self._hear(_padded(samples))
            yield "people", row["text"], heard or row["text"]

    def _hear(self, samples: Samples) -> str:
        return _sounds_in(samples, self.watched, LISTEN)

    def _clip(self, voice: str, text: str) -> Path:
        path = self._clips / f"{voice.replace(':', '-')} {text}.wav"
        if not path.exists():
            write_audio(path, say(voice, f"{text}!"))
        return path

    def _recordings(self, name: str) -> Iterator[tuple[dict[str, str], Samples]]:
        folder = self._shared / "speech" / name
        with (folder / "manifest.tsv").open(encoding="utf-8") as file:
            for row in csv.DictReader(file, delimiter="\t"):
                yield row, read_audio(folder / row["file"])


def _padded(samples: Samples) -> Samples:
    return np.pad(samples, RATE_HZ // 2)


def _sounds_in(samples: Samples, recogniser: Recogniser, listen: Listen) -> str:
    heard = hear_samples(samples, recogniser, listen)
    return " ".join(it.text for it in heard if it.key in ("sounds", "ooga_booga", "bati"))


ROWS = {
    "singles": "Single sounds right (target 98%)",
    "runs": "Runs of three to five wholly right (target 85%)",
    "party": "Single sounds in the party room (target 93%)",
    "calls": "The calls, and OOGA beside another sound",
    "host": "The host's own grunts",
    "questions": "Questions about a sound",
    "nouns": "Adults' nouns not taken for a sound (target 95%)",
    "commands": "Commands not taken for a sound (target 98%)",
    "learning": "Right after learning from two takes (target 95%)",
}


def report(title: str, trials: list[Trial], seconds: list[float]) -> None:
    right = defaultdict(list)
    for voice, said, heard in trials:
        right[voice].append(said == heard)
    total = sum(map(sum, right.values()))
    print(f"{title}: {total / len(trials):.1%} of {len(trials)}")
    if len(right) > 1:
        print("  " + ", ".join(f"{voice} {statistics.mean(r):.0%}" for voice, r in right.items()))
    wrong = Counter(f"{said} > {heard or 'nothing'}" for _, said, heard in trials if said != heard)
    print("  wrong: " + ("; ".join(f"{slip} ({n})" for slip, n in wrong.most_common()) or "none"))
    if seconds:
        median, late = np.percentile(seconds, [50, 90]) * 1000
        print(f"  recognition: median {median:.0f} ms, p90 {late:.0f} ms", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--shared", type=Path, default=Path("../shared"), help="benchmark data")
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=list(ROWS))
    parser.add_argument("--clips", type=Path, help="keep the synthetic speech here, and reuse it")
    parser.add_argument("--every", type=int, default=1, help="of the nouns and commands: 2 is half")
    parser.add_argument("--whisper-model", choices=("tiny", "base", "small"))
    options = parser.parse_args()
    if not (options.shared / "speech").is_dir():
        parser.error(f"{options.shared} is not the benchmark data folder")
    words = engines.open_recogniser(Hearing("whisper", None, options.whisper_model))
    with tempfile.TemporaryDirectory() as scratch:
        clips = options.clips or Path(scratch)
        clips.mkdir(parents=True, exist_ok=True)
        bench = Bench(options.shared, clips, words, options.every)
        for row in options.rows:
            bench.watched.seconds.clear()
            report(ROWS[row], list(getattr(bench, row)()), bench.watched.seconds)


if __name__ == "__main__":
    main()
