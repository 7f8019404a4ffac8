"""Auditions Piper's takes of common nouns, and records the clearest in models/takes.

    uv run python -m scripts.build.takes --voice piper-kristin --words 3000

Whisper base listens; scripts/bench/speaking.py judges with Whisper small. A word costs about a
third of a second. The table grows from where it stopped, so delete it after any change to the
voice or to its takes.
"""

import argparse
import math
import re
import time
import tomllib

import ctranslate2
import numpy as np
from tokenizers import Tokenizer

from voice.assets import store
from voice.audio.samples import Samples
from voice.data import grammar
from voice.games.french_toast.box import deck
from voice.games.french_toast.rules.cards import DECK_NAMES
from voice.hearing.whisper.mel import log_mel
from voice.speaking import shaping, takes, vits
from voice.speaking.voices import PIPER_MODELS
from voice.words.dictionary import common_nouns, lookup
from voice.words.phonemes import FROM_ARPABET

VOWELS = {phoneme for name, phoneme in FROM_ARPABET.items() if name[0] in "AEIOU"}
CLEAR = 0.6  # no other word can then be nearly as likely
WINDOW_S = 3.0


class Listener:
    def __init__(self) -> None:
        folder = store.ensure("whisper-base")
        self._model = ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=1)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        names = ("<|startoftranscript|>", "<|en|>", "<|transcribe|>")
        self._start = [self._tokenizer.token_to_id(name) for name in names]

    def chance(self, word: str, samples: Samples) -> float:
        """How likely a transcript is to begin with the word."""
        features = np.ascontiguousarray(log_mel(samples, WINDOW_S))
        encoded = self._model.encode(ctranslate2.StorageView.from_array(features))
        chance = 0.0
        for spelling in (word, word.capitalize()):
            tokens = self._tokenizer.encode(f" {spelling}", add_special_tokens=False).ids
            (aligned,) = self._model.align(encoded, self._start, [tokens], [features.shape[2]])
            chance += math.prod(aligned.text_token_probs)
            if chance >= CLEAR:
                break
        return chance


def nouns() -> list[str]:
    """Those that gain most come first: the likeliest guesses, and the shortest."""
    cards = {card.word for name in DECK_NAMES for card in deck(name)}
    families = tomllib.loads((grammar("kinds.toml")).read_text(encoding="utf-8"))["families"]
    listed = " ".join(words for kinds in families.values() for words in kinds.values())
    everyday = set(re.findall(r"(?<![\w=.])[a-z]+\b", listed))
    gains = {}
    for word in cards | everyday | set(common_nouns(5000)):
        if (entry := lookup(word)) and entry.sounds and word.isalpha() and not entry.rude:
            syllables = sum(phoneme in VOWELS for phoneme in entry.sounds[0])
            as_noun = entry.zipf + math.log10(max(entry.noun_share, 0.05))
            favour = 0.7 * entry.concrete + (word in everyday) + (word in cards)
            gains[word] = min(as_noun, 4.5) + favour - syllables
    return sorted(gains, key=lambda word: (-gains[word], word))


def audition(word: str, model: vits.Vits, listener: Listener) -> tuple[int, float]:
    chances = []
    # More takes than these only find ones that please the listener, and nobody else.
    for take in range(len(takes.FRAMES)):
        chances.append(listener.chance(word, shaping.finish(takes.perform(model, word, take))))
        if max(chances) >= CLEAR:
            break
    return int(np.argmax(chances)), max(chances)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--voice", choices=PIPER_MODELS, default=PIPER_MODELS[0])
    parser.add_argument("--words", type=int, default=1500, help="how many nouns to cover")
    parser.add_argument("--seconds", type=float, default=math.inf, help="stop after this long")
    options = parser.parse_args()
    deadline = time.monotonic() + options.seconds
    model, listener = vits.load(options.voice), Listener()
    chosen = dict(takes.best_takes(options.voice))
    try:
        for word in nouns()[: options.words]:
            if word not in chosen and time.monotonic() < deadline:
                chosen[word], chance = audition(word, model, listener)
                print(f"{word}\t{chosen[word]}\t{chance:.2f}")
    finally:
        rows = [takes.HEADER, *(f"{word}\t{take}" for word, take in sorted(chosen.items()))]
        takes.table(options.voice).write_text(
            "\n".join(rows) + "\n", encoding="utf-8", newline="\n"
        )


if __name__ == "__main__":
    main()
