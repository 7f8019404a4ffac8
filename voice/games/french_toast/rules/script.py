"""The host's own words, with the secret kept out of them."""

import re
from random import Random

from voice.words.lines import Lines, wordings
from voice.words.spelling import normalise, singular

_LINES = "french_toast"
_WORD = re.compile(r"(?<![{\w])[^\W\d_]+(?![\w}])")  # but not a {slot}
_SENTENCE_START = re.compile(r"(?:^|[.!?] )[a-z]")


class Script:
    """Words a line. Any noun can be the secret, "round" and "hint" too, so those get stand-ins.

    Slots are left as they are: the Alien has to repeat "hot dog" even when the secret is "dog".
    """

    def __init__(self, rng: Random, secret: str) -> None:
        self._lines = Lines(_LINES, rng)
        self._secret = _stems(secret)

    def __call__(self, key: str, /, **slots: object) -> str:
        unfilled = {name: f"{{{name}}}" for name in slots}
        wording = self._lines(key, **unfilled)
        if self.mentions(wording):
            others = (other for other in wordings(_LINES)[key] if not self.mentions(other))
            wording = next(others, wording)
        line = self.safe(wording).format(**slots)
        return _SENTENCE_START.sub(lambda start: start[0].upper(), line)

    def mentions(self, text: str) -> bool:
        return bool(self._secret) and f" {self._secret} " in f" {_stems(text)} "

    def safe(self, text: str) -> str:
        if not self.mentions(text):
            return text
        return " ".join(_WORD.sub(self._stand_in, text).split())

    def reveal(self) -> None:
        self._secret = ""

    def _stand_in(self, word: re.Match[str]) -> str:
        if _stems(word[0]) != self._secret.split()[-1]:
            return word[0]
        return wordings(f"{_LINES}_stand_ins").get(word[0].lower(), ("",))[0]


def _stems(text: str) -> str:
    return " ".join(singular(normalise(word) or word.lower()) for word in _WORD.findall(text))
