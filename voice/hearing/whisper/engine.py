"""An adapted Whisper on CTranslate2 (docs/hearing.md). It writes plain lower-case words."""

import re
from pathlib import Path

import ctranslate2
import numpy as np
from tokenizers import Tokenizer

from voice.audio.samples import RATE_HZ, Samples
from voice.hearing.cores import threads
from voice.hearing.rescoring import Reading, rescore
from voice.hearing.transcript import Transcript
from voice.hearing.whisper.mel import features
from voice.hearing.whisper.pauses import count_pauses, with_commas
from voice.protocol.actions import Listen

START = ("<|startoftranscript|>", "<|en|>", "<|transcribe|>", "<|notimestamps|>")
_WORD_S = 1.6  # with the room before and after it
_WORD_BEAM, _SENTENCE_BEAM = 8, 4
_TOKENS_A_SECOND = 6
_WORD_PIECE = re.compile(r"Ġ?[a-z]+|'[a-z]*")
_THREADS = 4


class WhisperRecogniser:
    def __init__(self, model_dir: Path) -> None:
        self._tokenizer = Tokenizer.from_str((model_dir / "tokenizer.json").read_text("utf-8"))
        self._model = ctranslate2.models.Whisper(
            str(model_dir), compute_type="int8", intra_threads=threads(_THREADS)
        )
        vocabulary = self._tokenizer.get_vocab()
        self._start = [vocabulary[token] for token in START]
        end = vocabulary["<|endoftext|>"]
        # Otherwise the beam fills up with one word in different spellings.
        self._not_words = [
            n for token, n in vocabulary.items() if n != end and not _WORD_PIECE.fullmatch(token)
        ]

    def feed(self, utterance: int, samples: Samples, listen: Listen) -> None:
        """Whisper does not stream."""

    def transcribe(self, utterance: int, samples: Samples, listen: Listen) -> Transcript:
        return rescore(self._readings(samples), listen)

    def _readings(self, samples: Samples) -> list[Reading]:
        seconds = len(samples) / RATE_HZ
        beam = _WORD_BEAM if seconds <= _WORD_S else _SENTENCE_BEAM
        (result,) = self._model.generate(
            ctranslate2.StorageView.from_array(np.ascontiguousarray(features(samples))),
            [self._start],
            beam_size=beam,
            num_hypotheses=beam,
            length_penalty=0,
            max_length=2 * round(1 + _TOKENS_A_SECOND * seconds),  # it stops at half of this
            return_scores=True,
            suppress_blank=False,  # noise reads as nothing
            suppress_tokens=self._not_words,
        )
        texts = (self._tokenizer.decode(ids).strip() for ids in result.sequences_ids)
        pauses = count_pauses(samples)
        texts = (with_commas(text, pauses) for text in texts)
        return list(zip(texts, np.exp(result.scores).tolist(), strict=True))
