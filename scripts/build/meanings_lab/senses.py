"""Chooses the nouns of the table, and the WordNet sense that a player means by each."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

import numpy as np
from wordfreq import zipf_frequency

from scripts.build.meanings_lab import wordnet
from scripts.build.meanings_lab.encoders import Encode
from scripts.build.meanings_lab.wordnet import WordNet
from voice.games.french_toast.box import find_card
from voice.games.french_toast.minds.vectors import Floats, unit
from voice.words.dictionary import lookup
from voice.words.everyday import kinds as all_kinds

THINGS = {wordnet.ANIMAL, wordnet.ARTIFACT, wordnet.FOOD, wordnet.PLANT, wordnet.OBJECT}
_TANGIBLE = THINGS | {wordnet.BODY, wordnet.SUBSTANCE, wordnet.PHENOMENON}

# Where WordNet files the members of a family.
_TOPICS = {
    "animal": wordnet.ANIMAL,
    "plant": wordnet.PLANT,
    "food": wordnet.FOOD,
    "body": wordnet.BODY,
    "person": wordnet.PERSON,
    "material": wordnet.SUBSTANCE,
    **dict.fromkeys(["clothing", "household", "tool", "machine", "vehicle"], wordnet.ARTIFACT),
}

# How common a noun must be to get a row, on wordfreq's Zipf scale.
_ZIPF_OF_THINGS, _ZIPF_OF_OTHERS, _ZIPF_OF_NAMES = 2.6, 3.2, 3.8


@dataclass(frozen=True)
class Sense:
    word: str
    synset: int | None
    kind: str | None = None
    lesser: bool = False


def families() -> dict[str, dict[str, str]]:
    return all_kinds().families


def listed_nouns() -> set[str]:
    listings = " ".join(words for kinds in families().values() for words in kinds.values())
    return {_word(text) for text in listings.split() if not text.startswith("~")}


def _word(listing: str) -> str:
    return listing.lstrip("~").partition("=")[0].replace("_", " ").lower()


def gloss(net: WordNet, word: str, synset: int) -> str:
    """What the sense means, without the word itself and so without its spelling."""
    entry = net.synsets[synset]
    others = [lemma for lemma in entry.lemmas if lemma.lower() != word][:1]
    above = [net.synsets[parent].lemmas[0] for parent in entry.parents[:1]]
    return f"{', '.join(others + above)}: {entry.definition}"


def choose(net: WordNet, encode: Encode, pinned: Mapping[str, int]) -> list[Sense]:
    """Every row of the table. A word's main sense comes before its lesser ones."""
    senses = _pin(net, _listed(net, encode), pinned, encode)
    taken = {sense.word for sense in senses}
    words = _common(net, taken)
    encode(words + [gloss(net, word, s) for word in words for s in net.senses[word][:4]])
    senses += [Sense(word, _everyday(net, encode, word)) for word in words]
    return sorted(senses, key=lambda sense: (sense.word, sense.lesser))


def everyday(sense: Sense, net: WordNet, encode: Encode) -> float:
    """The odds that a person picks this noun as a secret; 0 if the Earthling must not say it."""
    zipf = zipf_frequency(sense.word, "en")
    commonness = 2 ** (min(zipf, 4.5) - 4.5)
    if sense.lesser:
        return 0
    if sense.kind or find_card(sense.word):
        return commonness * (0.3 if " " in sense.word else 1)
    entry = lookup(sense.word)
    if not entry or not sense.synset or sense.word in all_kinds().never_guessed.split():
        return 0
    synset = net.synsets[sense.synset]
    if entry.proper or synset.usages or net.is_name(sense.word, sense.synset):
        return 0
    if entry.noun_share < 0.7 or not entry.singular == entry.usual_spelling == sense.word:
        return 0
    # "Clarence" is a carriage to WordNet alone.
    word, definition = encode([sense.word, gloss(net, sense.word, sense.synset)])
    if zipf < 4 and word @ definition < 0.33:
        return 0
    if synset.topic in THINGS:
        return 0.25 * commonness
    return (0.2 if entry.concrete else 0.04) * commonness * (zipf >= 4)


def _listed(net: WordNet, encode: Encode) -> list[Sense]:
    listings = {
        kind: [_Listing(net, text, _TOPICS.get(family)) for text in words.split()]
        for family, kinds in families().items()
        for kind, words in kinds.items()
    }
    everyone = [each for members in listings.values() for each in members]
    encode([*listings, *(each.word for each in everyone)])
    encode([gloss(net, each.word, synset) for each in everyone for synset in each.choices])
    senses = []
    for kind, members in listings.items():
        centre = unit(encode([each.word for each in members]).mean(axis=0) + encode([kind])[0] / 2)
        for _ in range(2):  # the second time, against the senses that the first time chose
            chosen = [_best(net, encode, each.word, each.choices, centre) for each in members]
            pairs = list(zip(members, chosen, strict=True))
            glosses = [gloss(net, each.word, synset) for each, synset in pairs if synset]
            centre = unit(centre + encode(glosses).mean(axis=0))
        senses += [Sense(each.word, synset, kind, each.lesser) for each, synset in pairs]
    return senses


class _Listing:
    def __init__(self, net: WordNet, text: str, topic: int | None) -> None:
        name = text.partition("=")[2]
        self.lesser = text.startswith("~")
        self.word = _word(text)
        if name == "none":
            self.choices = []
        elif name:
            self.choices = [net.named(name if "." in name else f"{self.word}.n.{name}")]
        else:
            senses = net.senses.get(self.word, [])[:10]
            self.choices = [each for each in senses if net.synsets[each].topic == topic] or senses


def _best(net: WordNet, encode: Encode, word: str, choices: list[int], aim: Floats) -> int | None:
    if len(choices) < 2:
        return choices[0] if choices else None
    fits = encode([gloss(net, word, synset) for synset in choices]) @ aim
    usual = [
        0.03 * math.log1p(net.counts[word, synset])
        - 0.11 * math.log1p(rank)
        + 0.06 * (net.synsets[synset].topic in _TANGIBLE)
        - 0.15 * net.is_name(word, synset)
        - 0.08 * bool(net.synsets[synset].usages)
        for rank, synset in enumerate(choices)
    ]
    return choices[int(np.argmax(fits + usual))]


def _everyday(net: WordNet, encode: Encode, word: str) -> int | None:
    """The sense nearest to what the encoder takes the bare word for."""
    return _best(net, encode, word, net.senses[word][:4], encode([word])[0])


def certainty(sense: Sense, net: WordNet, encode: Encode) -> float:
    """From 0.5 to 1: how far to trust that this sense is the one that people mean."""
    if sense.kind or find_card(sense.word) or not sense.synset:
        return 1
    word, definition = encode([sense.word, gloss(net, sense.word, sense.synset)])
    most = 1 if len(net.senses[sense.word]) == 1 else 0.85
    return float(np.clip(0.3 + 1.3 * word @ definition, 0.5, most))


def _pin(
    net: WordNet, listed: list[Sense], pinned: Mapping[str, int], encode: Encode
) -> list[Sense]:
    """A card's sense becomes its word's main one, in the place of the listing that means it."""
    senses = [sense for sense in listed if sense.word not in pinned]
    for word, synset in pinned.items():
        own = [sense for sense in listed if sense.word == word]
        likeness = [_likeness(net, encode, word, synset, sense.synset) for sense in own]
        card = Sense(word, synset)
        if own and max(likeness) > 0.3:
            card = replace(card, kind=own.pop(int(np.argmax(likeness))).kind)
        senses += [card, *(replace(sense, lesser=True) for sense in own)]
    return senses


def _likeness(net: WordNet, encode: Encode, word: str, one: int, other: int | None) -> float:
    if other is None:
        return 1.0
    first, second = encode([gloss(net, word, one), gloss(net, word, other)])
    return float(first @ second)


def _common(net: WordNet, taken: Iterable[str]) -> list[str]:
    words = {word for word in net.senses if _is_common(net, word)}
    known = words | set(taken)
    # "Legs" and "eggs" have senses of their own, but a player means the plain plural.
    forms = {word + ending for word in known for ending in ("s", "es") if word[-1] != "s"}
    for entry in filter(None, map(lookup, words)):
        if known & {entry.singular, entry.usual_spelling} - {entry.word}:
            forms.add(entry.word)
    return sorted(words - forms - set(taken))


def _is_common(net: WordNet, word: str) -> bool:
    if not word.isalpha() or len(word) < 3:
        return False
    synsets = net.senses[word]
    as_noun = sum(net.counts[word, synset] for synset in synsets)
    if net.other_counts[word] > 20 * (as_noun + 1):
        return False
    if all(net.is_name(word, synset) for synset in synsets):
        least = _ZIPF_OF_NAMES
    else:
        least = _ZIPF_OF_THINGS if net.synsets[synsets[0]].topic in THINGS else _ZIPF_OF_OTHERS
    return zipf_frequency(word, "en") >= least
