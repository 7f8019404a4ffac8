"""Measures how well the host's one-word replies are understood, and how soon they are ready.

    uv run python -m scripts.bench.speaking [--voice system] [--words 100]

The judge is Whisper small, used the stock way. It plays no part in making the replies.
"""

import argparse
import csv
import re
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from random import Random
from typing import get_args

import ctranslate2
import numpy as np
from tokenizers import Tokenizer

from voice.assets import store
from voice.audio.samples import RATE_HZ, Samples, resample
from voice.errors import UserError
from voice.hearing.whisper.mel import log_mel
from voice.protocol.actions import Say, Tone
from voice.speaking.speech import Speech
from voice.speaking.takes import best_takes
from voice.speaking.voices import PIPER_MODELS, VoiceKind, open_voice
from voice.words.dictionary import common_nouns, lookup
from voice.words.sameness import is_secret

START = ["<|startoftranscript|>", "<|en|>", "<|transcribe|>", "<|notimestamps|>"]
Reply = tuple[Samples, float]  # and the seconds that it took to make


class Judge:
    def __init__(self, window_s: float, threads: int) -> None:
        folder = store.ensure("whisper-small")
        self._model = ctranslate2.models.Whisper(
            str(folder), compute_type="int8", intra_threads=threads
        )
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._window_s = window_s

    def transcribe(self, samples: Samples) -> str:
        features = np.ascontiguousarray(log_mel(samples, self._window_s))
        (result,) = self._model.generate(
            ctranslate2.StorageView.from_array(features), [START], beam_size=1, max_length=24
        )
        text = str(self._tokenizer.decode(result.sequences_ids[0])).strip()
        # A short window makes Whisper say the word over again.
        return text if self._window_s == 30 else re.sub(r"(?i)^(.+?)\W+\1\b.*", r"\1", text)


def draw_words(shared: Path, count: int, seed: int) -> list[str]:
    """Nouns that the project did not choose: the labels of the adults' recordings."""
    manifest = shared / "speech" / "adults" / "manifest.tsv"
    if not manifest.is_file():
        raise UserError(f"{manifest} is missing: give the benchmark data folder as --shared.")
    with manifest.open(encoding="utf-8", newline="") as file:
        words = sorted({row["text"] for row in csv.DictReader(file, delimiter="\t")})
    Random(seed).shuffle(words)
    return words[:count]


def unauditioned_words(count: int, seed: int) -> list[str]:
    """Common concrete nouns for which no take has been chosen."""
    chosen = best_takes(PIPER_MODELS[0])
    words = [it for it in common_nouns(3500) if lookup(it).concrete and it not in chosen]
    Random(seed).shuffle(words)
    return words[:count]


def replies(words: list[str], kind: VoiceKind | None, tone: Tone, speaker: int) -> Iterator[Reply]:
    with closing(Speech(open_voice(kind), None)) as speech:
        speech.render(Say("Ready?", voice=speaker)).result()
        for word in words:
            time.sleep(0.15)  # as between guesses, the system voice starts its next process
            began = time.perf_counter()
            samples = speech.render(Say(word, "reply", tone, speaker)).result()
            yield samples, time.perf_counter() - began


def stock_replies(words: list[str]) -> Iterator[Reply]:
    from piper import PiperVoice

    voice = PiperVoice.load(store.ensure(PIPER_MODELS[0]) / "voice.onnx")
    for word in words:
        began = time.perf_counter()
        (chunk,) = voice.synthesize(f"{word}.")
        yield resample(chunk.audio_float_array, chunk.sample_rate), time.perf_counter() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--shared", type=Path, default=Path("../shared"), help="benchmark data")
    parser.add_argument("--voice", choices=[*get_args(VoiceKind), "stock-piper"])
    parser.add_argument("--tone", choices=["plain", "leap", "step", "close"], default="plain")
    parser.add_argument("--speaker", type=int, choices=[0, 1], default=0)
    parser.add_argument("--words", type=int, default=100, help="how many nouns")
    parser.add_argument("--unauditioned", action="store_true", help="other nouns than the shared")
    parser.add_argument("--seed", type=int, default=1, help="which nouns")
    parser.add_argument("--window", type=float, default=30, help="the judge's, in seconds")
    parser.add_argument("--threads", type=int, default=2, help="the judge's")
    options = parser.parse_args()
    try:
        if options.unauditioned:
            words = unauditioned_words(options.words, options.seed)
        else:
            words = draw_words(options.shared, options.words, options.seed)
        if options.voice == "stock-piper":
            made = list(stock_replies(words))
        else:
            made = list(replies(words, options.voice, options.tone, options.speaker))
        judge = Judge(options.window, options.threads)
    except UserError as error:
        parser.error(str(error))
    right = 0
    for word, (samples, _) in zip(words, made, strict=True):
        heard = judge.transcribe(samples)
        if is_secret(heard, word):
            right += 1
        else:
            print(f"  {word}: heard as {heard!r}", flush=True)
    median_ms, slow_ms = np.percentile([1000 * seconds for _, seconds in made], [50, 90])
    print(f"Understood: {right} of {len(words)} ({right / len(words):.0%}); the target is 90%")
    print(f"Ready, uncached: median {median_ms:.0f} ms, p90 {slow_ms:.0f} ms")
    print(f"Length: median {np.median([len(samples) for samples, _ in made]) / RATE_HZ:.2f} s")


if __name__ == "__main__":
    main()
