"""Runs scenes through the product's own filter, and notes what the suppressor should answer."""

from contextlib import closing
from pathlib import Path
from random import Random

import numpy as np

from scripts.train.ear.recordings import read_clips
from scripts.train.echo.scenes import Scene, Sources, loudness
from voice.audio.echo.clues import OVERALL, PER_BAND, ClueFinder
from voice.audio.echo.spectra import BANDS, IN_BANDS, WINDOW
from voice.audio.samples import BLOCK, RATE_HZ, Samples, read_audio
from voice.protocol.actions import Say
from voice.speaking.speech import Speech
from voice.speaking.voices import open_voice
from voice.words.dictionary import common_nouns
from voice.words.lines import wordings

_SPEECH_BANDS = slice(3, 34)
_CLIPS_A_SPEAKER = 150


def gather(shared: Path, work: Path) -> Sources:
    def clips(name: str) -> list[np.ndarray]:
        by_speaker: dict[str, list[np.ndarray]] = {}
        for clip in read_clips(shared, work, name):
            by_speaker.setdefault(clip.speaker, []).append(clip.pcm)
        return [pcm for own in by_speaker.values() for pcm in own[:_CLIPS_A_SPEAKER] if len(pcm)]

    rng = Random(0)
    texts = [text for ways in wordings("french_toast").values() for text in ways if "{" not in text]
    with closing(Speech(open_voice(), work / "speech")) as speech:
        lines = [speech.render(Say(text)).result() for text in rng.sample(texts, 24)]
        words = [speech.render(Say(it)).result() for it in rng.sample(common_nouns(2000), 40)]
    rooms = [read_audio(it)[: 2 * RATE_HZ] for it in sorted(shared.glob("training/rooms/*.flac"))]
    sentences = clips("sentences") + clips("children")[::3]
    noises = [clip.pcm for clip in read_clips(shared, work, "noise")]
    return Sources(sentences, clips("words"), noises, lines, words, rooms)


def _bands(samples: Samples) -> np.ndarray:
    frames = np.lib.stride_tricks.sliding_window_view(np.pad(samples, (BLOCK, 0)), 2 * BLOCK)
    return np.abs(np.fft.rfft(frames[::BLOCK] * WINDOW)) ** 2 @ IN_BANDS + 1e-9


def example(scene: Scene) -> dict[str, np.ndarray]:
    finder, count = ClueFinder(), len(scene.played) // BLOCK
    bands, overall = np.zeros((count, BANDS, PER_BAND)), np.zeros((count, OVERALL))
    active, rest = np.zeros(count), np.zeros((count, BLOCK), np.float32)
    pairs = zip(scene.microphone.reshape(-1, BLOCK), scene.played.reshape(-1, BLOCK), strict=True)
    for place, pair in enumerate(pairs):
        if clues := finder.push(*pair):
            bands[place], overall[place], active[place] = clues.bands, clues.overall, 1
        rest[place] = finder.frame[BLOCK:]
    left, wanted = _bands(rest.ravel()), _bands(scene.wanted)
    echo, player = _bands(rest.ravel() - scene.wanted), _bands(scene.player)
    noise = _bands(scene.wanted - scene.player)
    in_echo, in_wanted, in_player, in_noise = (
        each[:, _SPEECH_BANDS].sum(axis=1) for each in (echo, wanted, player, noise)
    )
    least = np.maximum(np.maximum(0.003 * in_player.max(), 0.05 * in_echo), in_noise)
    # Loud bands matter most, but by far less than their power.
    weights = (left / (loudness(scene.microphone) ** 2 * BLOCK**2 / BANDS)) ** 0.25
    parts = {
        "bands": bands,
        "overall": overall,
        "active": active,
        "gains": np.sqrt(wanted / (wanted + echo)),
        "weights": np.minimum(weights, 2),
        "present": np.stack([in_player > least, in_echo > 0.3 * in_wanted], axis=1),
    }
    return {name: part.astype(np.float16) for name, part in parts.items()}
