"""Whisper's tokens, of which the adapted models write only the pieces of lower-case words."""

import re
from pathlib import Path

from tokenizers import Tokenizer

Tokens = tuple[int, ...]
_START = ("<|startoftranscript|>", "<|en|>", "<|transcribe|>", "<|notimestamps|>")
_PIECE = re.compile(r"Ġ?[a-z]+|'[a-z]*")


class Spelling:
    def __init__(self, model_dir: Path) -> None:
        self._tokenizer = Tokenizer.from_str((model_dir / "tokenizer.json").read_text("utf-8"))
        vocabulary = self._tokenizer.get_vocab()
        self.start: Tokens = tuple(vocabulary[token] for token in _START)
        self.end: int = vocabulary["<|endoftext|>"]
        pieces = sorted(n for token, n in vocabulary.items() if _PIECE.fullmatch(token))
        self.pieces: Tokens = (*pieces, self.end)  # in the order of the decoder's output
        self.columns = {token: place for place, token in enumerate(self.pieces)}
        written = {n: token.lstrip("Ġ") for token, n in vocabulary.items()}
        self.letters = [written[n] for n in pieces]  # of each column
        self.openers = {n for token, n in vocabulary.items() if token.startswith("Ġ")}  # of words

    def spell(self, text: str) -> Tokens:
        return tuple(
            self._tokenizer.encode(f" {text}", add_special_tokens=False).ids if text else ()
        )

    def read(self, tokens: Tokens) -> str:
        return str(self._tokenizer.decode(list(tokens))).strip()
