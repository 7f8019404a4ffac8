"""What is known of each English word: models/dictionary.tsv.gz, from scripts/build/dictionary.py.

After its header, the table has a sorted line for each word or compound, with the fields of `Entry`.
"""

import gzip
import math
from bisect import bisect_left
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import dropwhile, islice, product

from voice.data import MODELS
from voice.words.english import english
from voice.words.phonemes import sound_out, with_plural_ending
from voice.words.tokens import normalise, spell_digits

TABLE = MODELS / "dictionary.tsv.gz"
HEADER = "# toastmaster dictionary, version 1"
CREDITS = """\
# Under CC BY-SA 4.0. notices/dictionary.md has the sources' full notices.
# Frequencies: wordfreq, by Robyn Speer. Pronunciations: the CMU Pronouncing Dictionary.
# Parts of speech, plurals and kinds: WordNet 3.0, Princeton University.
# British and American spellings: breame. Rude words: better_profanity."""
_MOST_PRONUNCIATIONS = 8
_COMMONEST_ZIPF = 5.2  # a word commoner than "car" owes that to other uses, as "can" does


@dataclass(frozen=True)
class Entry:
    word: str
    sounds: tuple[str, ...]  # empty when the sources give none
    zipf: float  # log10 of uses in a billion words: "frog" is 3.9. Rough for a compound
    noun_share: float  # of its use, as a common noun, singular or plural
    adjective_share: float  # as an adjective or adverb
    verb_share: float
    concrete: bool  # often a thing that can be seen or touched
    proper: bool  # mostly a name
    rude: bool
    defined: bool  # False for names and slang of which only the spelling is known
    singular: str  # the word itself unless it is a plural
    irregular_plurals: tuple[str, ...]
    usual_spelling: str  # "color" for both "colour" and "color"
    kind: str  # "animal", "tool" and a few more, or empty


@cache
def _lines() -> list[bytes]:
    # Lines are parsed only when asked for, which keeps start-up fast and memory small.
    header, *lines = gzip.decompress(TABLE.read_bytes()).split(b"\n")
    if header.decode() != HEADER:
        raise ValueError(f"{TABLE} is of another version: run scripts/build/dictionary.py")
    return list(dropwhile(lambda line: line.startswith(b"#"), lines))


def _parse(line: bytes) -> Entry:
    word, sounds, *numbers, flags, singular, plurals, usual, kind = line.decode().split("\t")
    zipf, noun, adjective, verb = (int(number) / 100 for number in numbers)
    return Entry(
        word=word,
        sounds=tuple(sounds.split()),
        zipf=zipf,
        noun_share=noun,
        adjective_share=adjective,
        verb_share=verb,
        concrete="c" in flags,
        proper="p" in flags,
        rude="r" in flags,
        defined="w" in flags,
        singular=singular or word,
        irregular_plurals=tuple(plurals.split(",")) if plurals else (),
        usual_spelling=usual or word,
        kind=kind,
    )


@lru_cache(maxsize=8192)
def lookup(word: str) -> Entry | None:
    """The entry of a word, or of a compound such as "ice cream", in any letter case."""
    lines, start = _lines(), normalise(word).encode() + b"\t"
    place = bisect_left(lines, start)
    return _parse(lines[place]) if place < len(lines) and lines[place].startswith(start) else None


def _word_sounds(word: str) -> tuple[str, ...]:
    entry = lookup(word)
    if entry and entry.sounds:
        return entry.sounds
    stem = lookup(word.removesuffix("s").removesuffix("'"))
    if stem and stem.sounds and stem.defined:
        return tuple(map(with_plural_ending, stem.sounds))
    for cut in range(len(word) - 4, 3, -1) if len(word) < 30 else ():
        first, second = lookup(word[:cut]), lookup(word[cut:])
        if first and second and first.defined and second.defined and first.sounds and second.sounds:
            return (first.sounds[0] + second.sounds[0],)
    return (sound_out(word),)


@lru_cache(maxsize=8192)
def pronunciations(text: str) -> tuple[str, ...]:
    """The ways to say any text, the usual one first: one character a phoneme, and no spaces."""
    choices = map(_word_sounds, spell_digits(normalise(text)).split())
    return tuple("".join(way) for way in islice(product(*choices), _MOST_PRONUNCIATIONS))


@cache
def _nouns() -> tuple[str, ...]:
    scored = []
    for line in _lines():
        word, _, zipf, noun, _, _, flags, singular, _, usual, _ = line.split(b"\t")
        if singular or usual or int(noun) < 30 or b" " in word or b"r" in flags or b"p" in flags:
            continue
        if len(word) > 2 or word == b"ox":
            score = (
                min(int(zipf) / 100, _COMMONEST_ZIPF)
                + math.log10(int(noun) / 100)
                + (b"c" in flags)
            )
            scored.append((-score, word.decode()))
    return tuple(word for _, word in sorted(scored) if word not in english().interjections)


def common_nouns(count: int) -> tuple[str, ...]:
    """Single, singular nouns, likeliest as a guess first: a concrete one counts ten times."""
    return _nouns()[:count]
