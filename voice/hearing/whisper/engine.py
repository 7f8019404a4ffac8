"""Whisper on CTranslate2, set up for words shouted one at a time (docs/hearing.md)."""

import math
import re
from pathlib import Path

import ctranslate2
import numpy as np
from tokenizers import Tokenizer

from voice.audio.samples import RATE_HZ, Samples, resample
from voice.errors import UserError
from voice.hearing.cores import threads
from voice.hearing.rescoring import is_likely_guess, rescore
from voice.hearing.transcript import Transcript
from voice.hearing.whisper.mel import log_mel
from voice.protocol.actions import Listen
from voice.protocol.events import Alternative
from voice.words.ideas import doubled_noun

# Whisper hears better the longer its window, at a cost in time that only noise justifies.
_CLEAR_WINDOW_S, _NOISY_WINDOW_S = 4.0, 10.0
_CLEAR_DB, _NOISY_DB = 30.0, 20.0  # of the speech over the room
_NOISY_TRUST = 0.6
_WORD_S = 1.0
_LONE_WORD_S = 0.85  # too short for two guesses
_GLANCE_TOKENS = 4
_PLAIN = 0.5  # a noun this likely needs no search for others
_LEAD_S = 0.25  # a word at the very start of the window is heard worse
_DOUBT = (0.01, 0.4)  # between these probabilities a word gets a second hearing
_SLOWER = 0.86
_WORD_BEAM, _SENTENCE_BEAM = 10, 4
_START = ("<|startoftranscript|>", "<|en|>", "<|transcribe|>", "<|notimestamps|>")
# Given as the text so far, a list of things makes Whisper expect another. Given only noise it
# repeats them, so they are rare as guesses, and count only when heard beyond doubt.
_PRIMERS = ("saucer", "pebble", "badger")
_SURE_OF_PRIMER = 0.55
_WORD_PIECE = re.compile(r"Ġ?[A-Za-z0-9]+|,|'(s|t|re|m|ll|ve|d)")
_FRAME = 512
_THREADS = 4


class WhisperRecogniser:
    def __init__(self, model_dir: Path) -> None:
        try:
            self._tokenizer = Tokenizer.from_str((model_dir / "tokenizer.json").read_text("utf-8"))
            self._model = ctranslate2.models.Whisper(
                str(model_dir), compute_type="int8", intra_threads=threads(_THREADS)
            )
        except Exception as error:  # tokenizers raises no narrower kind
            raise UserError(
                f"Cannot load the speech model in {model_dir}. Run `toastmaster models verify`."
            ) from error
        vocabulary = self._tokenizer.get_vocab()
        self._start = [vocabulary[token] for token in _START]
        primer = self._tokenizer.encode(f" {', '.join(_PRIMERS)},", add_special_tokens=False)
        self._primed = [vocabulary["<|startofprev|>"], *primer.ids, *self._start]
        self._comma = vocabulary[","]
        end = vocabulary["<|endoftext|>"]
        # Otherwise the beam fills up with one word in different punctuation.
        self._not_words = [
            n for token, n in vocabulary.items() if n < end and not _WORD_PIECE.fullmatch(token)
        ]

    def feed(self, utterance: int, samples: Samples, listen: Listen) -> None:
        """Whisper does not stream."""

    def transcribe(self, utterance: int, samples: Samples, listen: Listen) -> Transcript:
        lead_s, speech_s, above_db = _measure(samples)
        eased = np.pad(_eased(samples), (round(max(0, _LEAD_S - lead_s) * RATE_HZ), 0))
        guessing = listen.free == "guess"
        trust = float(np.interp(above_db, [_NOISY_DB, _CLEAR_DB + 5], [_NOISY_TRUST, 1]))
        clear = above_db >= _CLEAR_DB and guessing
        window_s = _CLEAR_WINDOW_S if clear else _NOISY_WINDOW_S
        encoded = self._encode(eased, window_s)
        if clear and speech_s <= _LONE_WORD_S:
            word, chance = self._glance(encoded, speech_s)
            if chance >= _PLAIN and is_likely_guess(word, listen) and word not in _PRIMERS:
                # About half of the other readings would be no rivals: spellings, and talk.
                return Transcript((Alternative(word, 2 * chance / (1 + chance)),), fit=chance)
        readings = self._decode(encoded, speech_s, guessing)
        transcript = rescore(readings, listen, trust)
        if not (guessing and speech_s <= _WORD_S and _is_in_doubt(transcript)):
            return transcript
        # Played slower, a child sounds more like the adults that Whisper learned from.
        slower = self._encode(resample(eased, _SLOWER * RATE_HZ), window_s)
        readings += self._decode(slower, speech_s, guessing)
        return rescore([(text, score - math.log(2)) for text, score in readings], listen, trust)

    def _encode(self, samples: Samples, window_s: float) -> ctranslate2.StorageView:
        features = log_mel(samples, max(window_s, math.ceil(len(samples) / RATE_HZ + 2)))
        return self._model.encode(
            ctranslate2.StorageView.from_array(np.ascontiguousarray(features))
        )

    def _glance(self, encoded: ctranslate2.StorageView, speech_s: float) -> tuple[str, float]:
        """The first word of the likeliest reading, and its chance, in a third of a beam's time."""
        (result,) = self._model.generate(
            encoded,
            [self._primed],
            beam_size=1,
            max_length=len(self._primed) - 1 + min(_tokens(speech_s), _GLANCE_TOKENS),
            return_scores=True,
            return_logits_vocab=True,
            suppress_tokens=[-1, *self._not_words],
        )
        ids, chance = result.sequences_ids[0], 1.0
        for place, step in enumerate(result.logits[0]):
            logits = np.asarray(step).ravel()
            chance /= float(np.exp(logits - logits.max()).sum())
            if place == len(ids) or ids[place] == self._comma:  # the end has no id
                return self._tokenizer.decode(ids[:place]).strip().lower(), chance
        return "", 0.0

    def _decode(
        self, encoded: ctranslate2.StorageView, speech_s: float, guessing: bool
    ) -> list[tuple[str, float]]:
        short, prompt = speech_s <= _WORD_S, self._primed if guessing else self._start
        tokens = _tokens(speech_s) + (0 if guessing else 3)
        beam = _WORD_BEAM if short else _SENTENCE_BEAM
        (result,) = self._model.generate(
            encoded,
            [prompt],
            beam_size=beam,
            num_hypotheses=beam,
            length_penalty=0,
            max_length=max(len(prompt) - 1 + tokens, 2 * tokens),
            return_scores=True,
            suppress_tokens=[-1, *self._not_words] if guessing and short else [-1],
        )
        texts = [_once(self._tokenizer.decode(ids)) for ids in result.sequences_ids]
        readings = list(zip(texts, result.scores, strict=True))
        return _unprimed(readings) if guessing else readings


def _tokens(speech_s: float) -> int:
    """Each token takes time, and in a short window Whisper never stops by itself."""
    return max(3, round(1 + 5.5 * speech_s))


def _is_in_doubt(transcript: Transcript) -> bool:
    """Whether it heard something, but may have it wrong."""
    return bool(transcript.alternatives[0].text) and _DOUBT[0] < transcript.fit < _DOUBT[1]


def _measure(samples: Samples) -> tuple[float, float, float]:
    """When the speech starts, how long it lasts, and how many decibels it rises over the room."""
    frames = np.pad(samples, (0, -len(samples) % _FRAME)).reshape(-1, _FRAME)
    levels_db = 10 * np.log10((frames**2).mean(axis=1) + 1e-12)
    above_db = float(levels_db.max() - np.percentile(levels_db, 15))
    loud = np.flatnonzero(levels_db >= levels_db.max() - min(30, 0.65 * above_db))
    start_s, end_s = (float(frame) * _FRAME / RATE_HZ for frame in (loud[0], loud[-1] + 1))
    return start_s, end_s - start_s, above_db


def _eased(samples: Samples) -> Samples:
    """At one level, and faded out: a room that stops dead sounds like a final T."""
    fade = np.minimum(np.arange(len(samples))[::-1] / (0.12 * RATE_HZ), 1) ** 2
    return np.asarray(samples * fade * (0.3 / (np.abs(samples).max() + 1e-9)), np.float32)


def _words(text: str) -> list[str]:
    return [word.strip(",.!?").lower() for word in text.split()]


def _once(text: str) -> str:
    """In a short window Whisper starts again when it has finished, so drop the repeat."""
    words, bare = text.split(), _words(text)
    if len(bare) > 1 and bare[0] == bare[1] and (noun := doubled_noun(bare[0])):
        return noun
    for length in range(1, len(words)):
        if " ".join(bare).startswith(" ".join(bare[length:])):
            return " ".join(words[:length]).strip(",")
    return " ".join(words).strip(",")


def _unprimed(readings: list[tuple[str, float]]) -> list[tuple[str, float]]:
    """Takes out the primers' words, unless a player really said one."""
    said = {
        primer
        for primer in _PRIMERS
        if sum(math.exp(score) for text, score in readings if _words(text)[:1] == [primer])
        >= _SURE_OF_PRIMER
    }
    kept = []
    for text, score in readings:
        words = [word for word in text.split() if _words(word)[0] not in {*_PRIMERS} - said]
        kept.append((" ".join(words).strip(","), score))
    return kept
