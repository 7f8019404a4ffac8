"""The phonemes that the sound recogniser tells apart, by their column in the network's output."""

from voice.words.dictionary import pronunciations
from voice.words.phonemes import FROM_ARPABET, from_ipa

BLANK = 0  # CTC's "nothing new here"
PHONES = (
    "-", "AA", "AE", "AH", "AW", "AY", "EH", "ER", "EY", "IH", "IY", "OW", "OY", "UH", "UW",
    "B", "CH", "D", "DH", "F", "G", "HH", "JH", "K", "L", "M", "N", "NG", "P", "R", "S", "SH",
    "T", "TH", "V", "W", "Y", "Z",
)  # fmt: skip
_MERGED = {"AO": "AA", "ZH": "SH"}  # many accents merge cot and caught, and ZH is rare
COLUMNS = {name: PHONES.index(_MERGED.get(name, name)) for name in FROM_ARPABET}
_BY_LETTER = {letter: COLUMNS[name] for name, letter in FROM_ARPABET.items()}


def phones(ipa: str) -> tuple[int, ...]:
    return tuple(_BY_LETTER[letter] for letter in from_ipa(ipa))


def phones_of_words(text: str) -> list[tuple[int, ...]]:
    """The ways to say plain English."""
    return [tuple(_BY_LETTER[letter] for letter in way) for way in pronunciations(text) if way]
