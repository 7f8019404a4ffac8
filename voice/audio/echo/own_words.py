"""Whether what was heard sounds like something that the host said."""

from collections.abc import Sequence

from rapidfuzz import fuzz

from voice.words.dictionary import pronunciations

_ALIKE = 80
_SHORT = 4  # phonemes; so few are found inside any long line by chance


def sounds_like(readings: Sequence[str], lines: Sequence[str]) -> bool:
    """Whether any of the readings sounds like part of the lines."""
    words = [pronunciations(word)[0] for line in lines for word in line.split()]
    for reading in filter(None, (pronunciations(text)[0] for text in readings)):
        if len(reading) > _SHORT and len("".join(words)) >= len(reading):
            if fuzz.partial_ratio(reading, "".join(words)) >= _ALIKE:
                return True
        elif any(fuzz.ratio(reading, own) >= _ALIKE for own in (*words, "".join(words))):
            return True
    return False
