"""Draws training sentences from grammars/en/examples, as a recogniser might give them."""

import math
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from random import Random

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

import voice.lobby.lobby  # noqa: F401 (it declares every intent)
from voice.data import grammar
from voice.games.french_toast.box import deck, hints
from voice.games.french_toast.rules.cards import DECK_NAMES
from voice.games.french_toast.rules.intents import HINTS
from voice.understanding.classifier import MEANING, NONE, TALK
from voice.understanding.parse import is_weighty
from voice.words.dictionary import _lines, _parse, common_nouns, pronunciations
from voice.words.fillers import fillers
from voice.words.noun_phrases import is_content
from voice.words.phrases import phrase_table
from voice.words.templates import Choice, Slot, Template, leaves, parse

Tagged = list[tuple[str, str]]  # each word, and what it is part of

_TAGGED = {
    **dict.fromkeys(("noun", "title_of_a_thing"), "noun"),
    **dict.fromkeys(("name", "double_name"), "person"),
    "team": "team",
}
# A line with one of these slots has so many ways that it is drawn this much more often.
_WIDE = {
    **dict.fromkeys(map(Slot, ("verb", "adjective", "idea", "title_of_a_thing")), 2),
    **dict.fromkeys(map(Slot, ("pastime", "delay", "musing")), 2),
    Slot("service"): 3,
}
_OPENERS = "okay|right|so|well|oh|alright|hey|okay so|right then|actually|and|now|ooh|look"
_CLOSERS = "then|now|thanks|guys|okay|i think|everyone"
_JOINERS = ("and", "and", "but", "", "", "")
_DENIALS = {
    "it's": ("it's not", "it isn't"),
    "you'd": ("you wouldn't", "you'd never"),
    "you can": ("you can't",),
    "you could": ("you couldn't", "you could never"),
    "you would": ("you wouldn't",),
    "it would": ("it wouldn't", "it won't"),
    "it does": ("it doesn't",),
    "it has": ("it doesn't have", "it hasn't got"),
    "you": ("you don't",),
}
# How a request that starts with these words is made into none.
_REFUSALS = {
    **dict.fromkeys(
        ("let's", "can we", "could we", "shall we", "i'd like to", "we'd like to"), "{refusal}"
    ),
    "can you": "(don't|please don't|you mustn't|nobody asked you to)",
    "we're": "(we're not|we aren't|we are not|who says we're)",
    "we are": "(we are not|we aren't)",
    "i'm": "(i'm not|i am not)",
    "we'll": "(we won't|we'll never)",
    "we want to": "(we don't want to|we never wanted to|nobody wants to)",
    "i want to": "(i don't want to|i didn't ask to)",
    "we should": "(we shouldn't|i don't think we should)",
    "time to": "(it's not time to|it's too soon to)",
    **{it: f"(don't|do not|please don't) {it}" for it in ("stop", "end", "swap", "put", "add")},
    **{it: f"(don't|no don't|never) {it}" for it in ("take", "make", "change", "pause", "turn")},
}
_NEGATIVE = re.compile(r"n't|\b(no|not|never|nobody|without)\b")
_OPPOSED = {"ready", "lobby_again"}  # to refuse these is an answer too
_REFUSED, _REPORTED = 0.4, 0.06  # shares of the weighty requests
_PADDED, _MISHEARD, _WITH_AN_ASIDE = 0.2, 0.15, 0.15  # shares of the sentences
_MOST_DRAWS = 22  # of one line
_JOINED_ORDERS = 1500
_FROM_TEMPLATES = 20  # sentences for each meaning
_parsed = cache(parse)


@dataclass(frozen=True)
class Example:
    tagged: Tagged
    labels: dict[str, str] = field(default_factory=dict)  # by head

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(word for word, _ in self.tagged)


def written() -> Iterator[tuple[dict[str, str], str]]:
    """Each line of the examples, with the labels of its heading."""
    for path in sorted(grammar("examples").glob("*.txt")):
        for line in path.read_text(encoding="utf-8").splitlines():
            if heading := re.fullmatch(r"\[(.*)\]", line):
                parts = heading[1].split()
                labels = dict(part.split("=") for part in parts if "=" in part)
                labels[MEANING] = " ".join(part for part in parts if "=" not in part)
            elif line and not line.startswith("#"):
                yield labels, line


def sayings(rng: Random) -> Iterator[tuple[dict[str, str], Tagged]]:
    """Each line once, with its labels. What is drawn from a deck is always tagged as a noun."""
    lines = ((labels, _parsed(line)) for labels, line in written())
    return ((labels, _say(it, rng)) for labels, it in lines if Slot("thing") not in leaves(it))


def draw(seed: int) -> list[Example]:
    lines, rng = list(written()), Random(seed)
    heads: dict[str, dict[str, str]] = {}
    for labels, _ in lines:
        heads.setdefault(labels[MEANING], {}).update(dict.fromkeys(labels, NONE))
    found: list[Example] = []
    for labels, line in lines:
        template = parse(line)
        count = min(round(2 + 1.8 * math.sqrt(_ways(template))), _MOST_DRAWS)
        count += count // 2 if labels[MEANING] == TALK or HINTS.qualities in labels else 0
        count *= max(
            (_WIDE.get(it, 1) for it in leaves(template) if isinstance(it, Slot)), default=1
        )
        labels = heads[labels[MEANING]] | labels
        found += [Example(said, labels) for said in _sentences(template, rng, count)]
    found += [*_from_templates(heads, rng), *_joined_orders(found, rng), *_denied_hints(found, rng)]
    found += [*_with_asides(found, rng), *_disowned(found, rng)]
    seen: set[tuple[str, ...]] = set()
    noisy = []
    for example in found:
        noisy.append(_roughen(example, rng, repeated=example.words in seen))
        seen.add(example.words)
    return [example for example in noisy if example.tagged]


def _sentences(template: Template, rng: Random, count: int) -> Iterator[Tagged]:
    """So many, and then more until each word of the template has been said."""
    unsaid = {leaf for leaf in leaves(template) if isinstance(leaf, str)}
    for number in range(10 * count):
        said = _say(template, rng)
        if number < count or not unsaid.isdisjoint(word for word, _ in said):
            unsaid -= {word for word, _ in said}
            yield said


def _ways(template: Template) -> int:
    def ways(part: object) -> int:
        if isinstance(part, Choice):
            return sum(map(_ways, part.options))
        return 8 if isinstance(part, Slot) else 1

    return math.prod(map(ways, template))


def _say(template: Template, rng: Random, tag: str = "other") -> Tagged:
    said: Tagged = []
    for part in template:
        if isinstance(part, Choice):
            said += _say(rng.choice(part.options), rng, tag)
        elif isinstance(part, Slot):
            said += _fill(part.name, rng)
        elif part == "s" and said:  # of "{name}'s"
            said[-1] = (f"{said[-1][0]}'s", said[-1][1])
        elif part not in fillers().hesitations:
            said.append((part, tag))
    return said


def _fill(slot: str, rng: Random) -> Tagged:
    if slot == "a_noun":
        noun = _fill("noun", rng)
        return [("an" if noun[0][0][0] in "aeiou" else "a", "other"), *noun]
    pools, weights = zip(*_fillings()[slot], strict=True)
    text = rng.choice(rng.choices(pools, weights)[0])
    return _say(_parsed(text), rng, _TAGGED.get(slot, "other"))


@cache
def _fillings() -> dict[str, list[tuple[list[str], float]]]:
    """For each slot, lists to draw from and their weights."""
    data = tomllib.loads(grammar("examples/fillings.toml").read_text(encoding="utf-8"))
    lists = {slot: it.split() if isinstance(it, str) else it for slot, it in data.items()}
    entries = [it for it in _entries() if not it.rude]
    cards = [card.word for name in DECK_NAMES for card in deck(name)]
    things = [it.word for it in entries if it.concrete and it.noun_share > 0.6 and it.zipf > 3]
    compounds = [word for word in things if " " in word]
    things = [word for word in things if " " not in word]
    nouns = [word for word in common_nouns(3000) if word not in fillers().guess.talk]
    proper = [it.word for it in entries if it.proper and it.word.isalpha() and 2 < it.zipf < 3.6]
    usual = [it for it in entries if it.word.isalpha() and it.zipf > 3.3 and is_content(it.word)]
    stems = [it for it in usual if not it.word.endswith(("s", "ed", "ing", "ly"))]
    titled = [f"{title} {name}" for title in lists.pop("title") for name in lists["name"][::9]]
    return {slot: [(values, 1)] for slot, values in lists.items()} | {
        "noun": [(cards, 4), (things, 2), (nouns, 1), (compounds, 2), (lists["noun"], 0.6)],
        "thing": [(cards, 1)],
        "quality": [([*hints()], 1)],
        "verb": [([it.word for it in stems if it.verb_share > 0.5], 1)],
        "adjective": [([it.word for it in stems if it.adjective_share > 0.6], 1)],
        "idea": [([it.word for it in usual if it.noun_share > 0.6 and not it.proper], 1)],
        "bystander": [(lists["name"], 4), (lists["kin"], 1)],
        "name": [
            *((lists["name"], 11), (lists["kin"], 3), (sorted(fillers().name.given), 3)),
            *((proper, 2), (titled, 1)),
        ],
    }


@cache
def _entries() -> list:
    return [entry for line in _lines() if line and (entry := _parse(line)).zipf > 2]


def _from_templates(heads: dict[str, dict[str, str]], rng: Random) -> Iterator[Example]:
    """The phrase table's own sentences anchor each meaning, and its keywords each hint."""
    table = phrase_table()
    for meaning in heads:
        templates = table.intents.get(meaning.split()[0], ())
        plain = [it for it in templates if not any(isinstance(leaf, Slot) for leaf in leaves(it))]
        for _ in range(_FROM_TEMPLATES if plain else 0):
            yield Example(_say(rng.choice(plain), rng), {MEANING: meaning})
    frame = parse("(it's|it is|it's|the hint is|my word is|) (very|really|quite|a bit|so|||)")
    for group, sign in (("toast_hint", "+"), ("toast_opposite", "-")):
        for hint, templates in table.keywords[group].items():
            labels = {MEANING: "toast_tell_hint", "toast_hint": hint + sign}
            for template in templates * 3:
                yield Example(_say((*frame, *template), rng), labels)


def _joined_orders(examples: list[Example], rng: Random) -> Iterator[Example]:
    """Several wishes in one sentence."""
    by_slot: dict[str, list[Example]] = {}
    for it in examples:
        if it.labels[MEANING].startswith("lobby_play"):
            by_slot.setdefault(next(iter(_given(it)), ""), []).append(it)
            meaning = it.labels
        elif it.labels[MEANING].startswith("lobby_again") and len(it.words) < 6:
            by_slot.setdefault("again", []).append(it)
    for _ in range(_JOINED_ORDERS):
        tagged: Tagged = []
        labels = dict.fromkeys(meaning, NONE) | {MEANING: meaning[MEANING]}
        for slot in rng.sample(sorted(by_slot), rng.choice((2, 2, 2, 3))):
            part = min(rng.sample(by_slot[slot], 2), key=lambda it: len(it.words))
            joiner = rng.choice(_JOINERS) if tagged else ""
            tagged += [*((word, "other") for word in joiner.split()), *part.tagged]
            labels |= _given(part)
        yield Example(tagged, labels)


def _with_asides(examples: list[Example], rng: Random) -> Iterator[Example]:
    """A request stays one beside a remark, and so does talk."""
    remarks = [
        [(word, "other") for word in it.words]
        for it in examples
        if it.labels[MEANING] == TALK and 2 < len(it.words) < 7 and _is_neutral(it.words)
    ]
    for example in examples:
        unfit = example.labels[MEANING].split()[0] in ("toast_tell_hint", "yes", "no")
        if not unfit and 1 < len(example.words) < 8 and rng.random() < _WITH_AN_ASIDE:
            aside = _fill("aside", rng) if rng.random() < 0.65 else rng.choice(remarks)
            parts = [aside, example.tagged]
            first, second = parts if rng.random() < 0.65 else parts[::-1]
            yield replace(example, tagged=[*first, *second])


def _is_neutral(words: tuple[str, ...]) -> bool:
    """It could neither deny nor report a request beside it."""
    return not _NEGATIVE.search(" ".join(words)) and {*fillers().reporting, "say"}.isdisjoint(words)


def _disowned(examples: list[Example], rng: Random) -> Iterator[Example]:
    """A request that would change something, turned into talk by as few words as will do it."""
    weighty = set(filter(is_weighty, phrase_table().intents)) - _OPPOSED
    for example in examples:
        text = " ".join(example.words)
        plain = len(example.words) < 9 and not _NEGATIVE.search(text)
        if not plain or weighty.isdisjoint(example.labels[MEANING].split()):
            continue
        turns = [
            (start, it) for start, it in _REFUSALS.items() if f"{text} ".startswith(f"{start} ")
        ]
        if turns and rng.random() < _REFUSED:
            start, ways = turns[-1]
            said = [*_say(parse(ways), rng), *example.tagged[len(start.split()) :]]
        elif rng.random() < _REPORTED:
            said = [*_fill("report", rng), *example.tagged]
        else:
            continue
        yield Example(said, {MEANING: TALK})


def _given(example: Example) -> dict[str, str]:
    return {head: it for head, it in example.labels.items() if head != MEANING and it != NONE}


def _denied_hints(examples: list[Example], rng: Random) -> Iterator[Example]:
    """These teach only that a denial is a hint too."""
    for example in examples:
        text = " ".join(example.words)
        start = next((start for start in _DENIALS if text.startswith(f"{start} ")), None)
        if start and "toast_hint" in example.labels and rng.random() < 0.25:
            words = text.replace(start, rng.choice(_DENIALS[start]), 1).split()
            yield Example([(word, "other") for word in words], {MEANING: example.labels[MEANING]})


def _roughen(example: Example, rng: Random, *, repeated: bool) -> Example:
    """Pads a sentence, or mishears it. One that was drawn before is seldom left as it is."""
    tagged, more = list(example.tagged), 2.5 if repeated else 1
    if len(tagged) > 3 and rng.random() < _MISHEARD * more:
        place = rng.randrange(len(tagged))
        word, tag = tagged[place]
        if tag == "other" and not re.search("n't|^not?$|never", word):
            dropped = len(word) < 4 and rng.random() < 0.5
            tagged[place : place + 1] = [] if dropped else [(rng.choice(_alike(word)), tag)]
    if rng.random() < _PADDED * more:
        opens = rng.random() < 0.7
        words = rng.choice((_OPENERS if opens else _CLOSERS).split("|")).split()
        padding = [(word, "other") for word in words]
        tagged = [*padding, *tagged] if opens else [*tagged, *padding]
    return replace(example, tagged=tagged)


@cache
def _common_sounds() -> dict[str, str]:
    common = (it for it in _entries() if it.zipf > 3.7 and it.sounds and it.word.isalpha())
    return {it.word: it.sounds[0] for it in common if not it.rude}


@cache
def _alike(word: str) -> list[str]:
    """Words that differ from it by one sound at most."""
    near = process.extract(
        pronunciations(word)[0], _common_sounds(), scorer=Levenshtein.distance, score_cutoff=1
    )
    return [other for _, _, other in near if other != word] or [word]
