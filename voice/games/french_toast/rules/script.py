"""The host's own words, with the secret kept out of them."""

import re
from collections import Counter
from random import Random

from voice.games.french_toast.rules.cards import Box
from voice.words.lines import least_said
from voice.words.spelling import normalise, singular

_WORD = re.compile(r"(?<![{\w])[^\W\d_]+(?![\w}])")  # but not a {slot}
_SENTENCE_START = re.compile(r"(?:^|[.!?] )[a-z]")


class Script:
    """Words a line. Any noun can be the secret, "round" and "hint" too, so those get stand-ins.

    Slots are left as they are: the Alien has to repeat "hot dog" even when the secret is "dog".
    """

    def __init__(
        self, box: Box, rng: Random, secret: str, said: Counter[str], *, plain: bool
    ) -> None:
        """`said` counts this evening's lines. With `plain`, a line's first wording comes first."""
        # Its own stream, so that what was said never changes what is dealt.
        self._rng = Random(rng.random())
        self._box = box
        self._secret, self._said, self._plain = _stems(secret), said, plain

    def __call__(self, key: str, /, **slots: object) -> str:
        options = self._box.lines[key]
        safe = [it for it in options if not self.mentions(it)] or map(self.safe, options)
        lines = least_said([_capitalised(it.format(**slots)) for it in safe], self._said)
        line = lines[0] if self._plain else self._rng.choice(lines)
        self._said[line] += 1
        return line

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
        return self._box.stand_ins.get(word[0].lower(), ("",))[0]


def _capitalised(line: str) -> str:
    return _SENTENCE_START.sub(lambda start: start[0].upper(), line)


def _stems(text: str) -> str:
    return " ".join(singular(normalise(word) or word.lower()) for word in _WORD.findall(text))
