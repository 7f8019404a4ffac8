"""Vosk's word lists, made from the phrase table."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from voice.protocol.common import COMMON_INTENTS
from voice.protocol.listen import Listen
from voice.words.dictionary import common_nouns, pronunciations
from voice.words.english import english
from voice.words.fillers import fillers
from voice.words.phonemes import blurred, from_ipa
from voice.words.phrases import phrase_table, sentences
from voice.words.sounds import calls, sound_cards
from voice.words.templates import expand
from voice.words.tokens import NUMBER_WORDS, normalise, spell_digits

Known = Callable[[Iterable[str]], set[str]]  # those of some words that the model has

_UNKNOWN = "[unk]"
_SLOT = re.compile(r"\{(\w+)\}")
_ANY_WORDS = {"text", "people", "team", "any"}  # slots
_STAND_IN_NOUNS = 30_000
_STAND_IN_LIKENESS = 0.6


@dataclass(frozen=True)
class WordList:
    phrases: tuple[str, ...] = ()  # none means the open vocabulary alone
    sounds: Mapping[str, str] = field(default_factory=dict)  # by the words that stand for each


def word_list(listen: Listen, known: Known) -> WordList:
    """Empty when any word may come: a guess, a name or other free text."""
    # The commands of every state do not count, or no state would ever have a list.
    open_ended = _slots(_sentences(listen.intents)) & _ANY_WORDS
    if listen.free not in ("nothing", "sounds") or (open_ended and listen.free == "nothing"):
        return WordList()
    listed = _sentences((*listen.intents, *COMMON_INTENTS))
    slots = _slots(listed)
    for group in sorted({*listen.keywords, *slots} & phrase_table().keywords.keys()):
        for templates in phrase_table().keywords[group].values():
            listed += [" ".join(words) for template in templates for words in expand(template)]
    sounds = _stand_ins(listen, known)
    listed += [
        *map(normalise, listen.names),
        *sounds,
        *(NUMBER_WORDS if {"number", "duration"} & slots else ()),
    ]
    listed += [" ".join(words) for words in sorted(fillers().host)] + sorted(fillers().hesitations)
    # The list is a loose model of word pairs, so a slot's values can be phrases of their own.
    pieces = [spell_digits(piece).split() for text in listed for piece in _SLOT.split(text)[::2]]
    # Vosk would drop an unknown word, and so take the rest of its phrase for the whole.
    vocabulary = known({_UNKNOWN, *(word for piece in pieces for word in piece)})
    phrases = _novel(piece for piece in pieces if piece and vocabulary.issuperset(piece))
    unknown = [_UNKNOWN] if phrases and _UNKNOWN in vocabulary else []
    return WordList((*phrases, *unknown), sounds)


def _sentences(intents: Iterable[str]) -> list[str]:
    known = (it for it in dict.fromkeys(intents) if it in phrase_table().intents)
    return [sentence for intent in known for sentence in sentences(intent)]


def _slots(listed: Iterable[str]) -> set[str]:
    return {slot for sentence in listed for slot in _SLOT.findall(sentence)}


def _novel(pieces: Iterable[list[str]]) -> list[str]:
    """The phrases that bring a new pair of words. The rest would only slow Vosk down."""
    seen: set[tuple[str, str]] = set()
    phrases = []
    for piece in sorted(pieces, key=len):
        if not seen.issuperset(pairs := list(pairwise(["", *piece, ""]))):
            seen.update(pairs)
            phrases.append(" ".join(piece))
    return phrases


def _stand_ins(listen: Listen, known: Known) -> dict[str, str]:
    """A model has few of the sounds, so real words stand in: "flap zoo" for FLAPZOO."""
    if not listen.sounds:
        return {}
    names = dict.fromkeys((*listen.sounds, "ooga", *(call.name for call in calls())))
    own = known(names)
    stand_ins = {name: name for name in names if name in own}
    nouns = [noun for noun in common_nouns(_STAND_IN_NOUNS) if len(noun) <= 5]
    candidates = [*nouns, *sorted(english().function_words | english().interjections)]
    usable = known(candidates)
    by_sound = {blurred(pronunciations(w)[0]): w for w in reversed(candidates) if w in usable}
    for card in (*sound_cards(), *calls()):
        if card.name in names and card.name not in own:
            stand_ins.setdefault(_nearest_words(from_ipa(card.ipa), by_sound), card.name)
    stand_ins.pop("", None)
    return stand_ins


def _nearest_words(sounds: str, by_sound: Mapping[str, str]) -> str:
    """One word or two, or "" if none are near."""
    best, least = "", (1 - _STAND_IN_LIKENESS) * len(blurred(sounds))
    for cut in (0, *range(1, len(sounds))) if by_sound else ():
        nearest = [
            process.extractOne(blurred(piece), by_sound.keys(), scorer=Levenshtein.distance)
            for piece in (sounds[:cut], sounds[cut:])
            if piece
        ]
        if (distance := sum(found[1] for found in nearest)) < least:
            best, least = " ".join(by_sound[found[0]] for found in nearest), distance
    return best
