"""Finds keywords, names, sounds and numbers among heard words, even slightly misheard ones."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, lru_cache
from itertools import islice

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA, Levenshtein

from voice.protocol.listen import Listen
from voice.understanding.durations import durations_from
from voice.understanding.template_fit import (
    FREE_SLOTS,
    HOMOPHONE_COST,
    Filling,
    Pattern,
    Wording,
    in_full,
    sound_of,
)
from voice.words.dictionary import lookup, pronunciations
from voice.words.english import english
from voice.words.names import player_named
from voice.words.noun_phrases import is_content
from voice.words.phonemes import blurred, from_ipa, likeness
from voice.words.phrases import phrase_table
from voice.words.sounds import calls, sound_cards
from voice.words.spelling import singular
from voice.words.templates import Template, expand, plain
from voice.words.tokens import normalise, read_number

# How alike a mishearing must sound. A sound is nonsense, which recognisers mangle freely.
_KEYWORD_LIKENESS = 0.82
_NAME_LIKENESS = 0.8
_SOUND_LIKENESS = 0.6
_SHORTEST_MISHEARD = 5  # phonemes: a shorter keyword is a slip away from other words
_LONGEST_SPAN = 5  # words
_MOST_SENTENCES = 500  # of a template, to compare by sound
_NUMBER_HOMOPHONES = {"won": 1, "to": 2, "too": 2, "for": 4, "fore": 4, "ate": 8}


def spoken_forms(templates: Iterable[Template], *, optional: bool) -> dict[str, tuple[str, ...]]:
    """The sentences without slots, in full words, by their blurred pronunciation."""
    forms = {}
    for template in templates:
        for sentence in islice(expand(plain(template, optional=optional)), _MOST_SENTENCES):
            if words := tuple(part for word in sentence for part in in_full(word)):
                forms["".join(map(_blurred_word, words))] = words
    return forms


@lru_cache(maxsize=8192)
def _blurred_word(word: str) -> str:
    return blurred(sound_of(word))


@cache
def _patterns(group: str) -> tuple[tuple[str, Pattern], ...]:
    values = phrase_table().keywords[group]
    return tuple((value, Pattern(one)) for value, templates in values.items() for one in templates)


@cache
def _long_forms(group: str, optional: bool) -> tuple[Mapping[str, str], Mapping[str, str]]:
    """A group's values by blurred pronunciation, and by spelling."""
    forms = [
        (form, " ".join(words), value)
        for value, templates in phrase_table().keywords[group].items()
        for form, words in spoken_forms(templates, optional=optional).items()
        if len(form) >= 2 * _SHORTEST_MISHEARD and any(map(is_content, words))
    ]
    return {form: value for form, _, value in forms}, {text: value for _, text, value in forms}


def is_misspelt(words: Iterable[str]) -> bool:
    return any(
        not entry or not (entry.defined or entry.zipf >= 2.7) for entry in map(lookup, words)
    )


@lru_cache(maxsize=256)
def _ways_to_say(sound: str) -> tuple[str, ...]:
    card = next((card for card in (*sound_cards(), *calls()) if card.name == sound), None)
    return tuple(map(from_ipa, (card.ipa, *card.also))) if card else pronunciations(sound)


@lru_cache(maxsize=2048)  # the readings of an utterance share most of their words
def _misheard(
    group: str, words: tuple[str, ...], optional: bool = False
) -> tuple[str, float] | None:
    by_sound, by_spelling = _long_forms(group, optional)
    near = _nearest("".join(map(_blurred_word, words)), by_sound, Levenshtein.normalized_similarity)
    if not near and len(words) <= 2 and is_misspelt(words):
        return _nearest(" ".join(words), by_spelling, OSA.normalized_similarity)
    return near


def _nearest(
    heard: str, values: Mapping[str, str], scorer: Callable[..., float]
) -> tuple[str, float] | None:
    best = process.extractOne(heard, values.keys(), scorer=scorer, score_cutoff=_KEYWORD_LIKENESS)
    return (values[best[0]], best[1]) if best else None


class Spotter:
    """What one utterance holds, for one `Listen`."""

    def __init__(self, wording: Wording, listen: Listen) -> None:
        self.words = wording.words
        firsts = {source: n for n, source in reversed([*enumerate(wording.sources)])}
        # The places of the words that follow a comma or a stop.
        self.pauses = frozenset(
            n for source, n in firsts.items() if wording.tokens[source].after in ("comma", "stop")
        )
        self._wording = wording
        self._listen = listen
        self._groups: dict[str, list[Filling]] = {}

    def fill(self, slot: str, start: int) -> Iterable[Filling]:
        """The values that a slot can take from this place on."""
        wording = self._wording
        if slot in FREE_SLOTS:
            ends = range(start + 1, len(wording.words) + 1)
            return [Filling(start, end, wording.text(start, end)) for end in ends]
        if slot == "number":
            return self._numbers(start)
        if slot == "sound":
            return self._sounds(start)
        if slot == "duration":
            return [Filling(start, end, str(it)) for end, it in durations_from(self.words, start)]
        return [filling for filling in self._spot(slot) if filling.start == start]

    def all_of(self, group: str) -> list[Filling]:
        """Every value of a keyword group that is said, or every name or sound."""
        if group == "sound":
            return [it for start in range(len(self.words)) for it in self._sounds(start)]
        return [filling for filling in self._spot(group) if self._is_meant(filling)]

    def keywords(self) -> tuple[tuple[str, str], ...]:
        return tuple((group, filling.value) for group, filling in self.spotted())

    def spotted(self) -> list[tuple[str, Filling]]:
        """In the order spoken. Of two that overlap, the surer and then the longer counts."""
        groups = dict.fromkeys((*self._listen.keywords, "name"))
        found = [(group, it) for group in groups for it in self.all_of(group)]
        kept: list[tuple[str, Filling]] = []
        for group, it in sorted(
            found, key=lambda f: (f[1].cost > 0.1, f[1].start - f[1].end, f[1].cost)
        ):
            if all(
                it.end <= other.start
                or other.end <= it.start
                or (it[:2] == other[:2] and group != its_group and it.cost <= other.cost)
                for its_group, other in kept
            ):
                kept.append((group, it))
        return sorted(kept, key=lambda it: it[1].start)

    def _is_meant(self, filling: Filling) -> bool:
        """Outside a slot, "to" is not "two" and "been" is not "Ben"."""
        words = self._wording.words[filling.start : filling.end]
        return not filling.cost or not english().function_words.issuperset(words)

    def _ends(self, start: int, longest: int) -> range:
        return range(start + 1, min(start + longest, len(self._wording.words)) + 1)

    def _spot(self, group: str) -> list[Filling]:
        if group not in self._groups:
            self._groups[group] = list(self._names() if group == "name" else self._values(group))
        return self._groups[group]

    def _values(self, group: str) -> Iterator[Filling]:
        if group not in phrase_table().keywords:
            return
        wording, places = self._wording, range(len(self._wording.words))
        exact = [
            Filling(start, end, value, fit.cost)
            for value, pattern in _patterns(group)
            for start in pattern.starts(wording)
            for end, fit in pattern.fits(wording, [start], self.fill).items()
        ]
        yield from exact
        taken = {place for it in exact for place in range(it.start, it.end)}
        # Optional words multiply the forms, so only a whole short line is compared with those.
        whole = 3 <= len(places) <= _LONGEST_SPAN and len(taken) < len(places)
        plain_line = whole and {"no", "not"}.isdisjoint(wording.words)
        if plain_line and (near := _misheard(group, wording.words, optional=True)):
            yield Filling(0, len(places), near[0], 1 - near[1] + HOMOPHONE_COST)
        for start in places:
            for end in self._ends(start, _LONGEST_SPAN):
                # Words that are mostly a keyword as it stands are no mishearing of another.
                if 2 * len(taken.intersection(range(start, end))) >= end - start:
                    continue
                if near := _misheard(group, wording.words[start:end]):
                    yield Filling(start, end, near[0], 1 - near[1] + HOMOPHONE_COST)

    def _names(self) -> Iterator[Filling]:
        for name in self._listen.names:
            words = tuple(part for word in normalise(name).split() for part in in_full(word))
            short = words[1:] if len(words) > 1 and words[0] in ("the", "team") else words
            forms = {words, short, (*short[:-1], singular(" ".join(short[-1:])))}
            forms |= {(it,) for it in words if player_named(it, self._listen.players) == name}
            for start in range(len(self._wording.words)):
                for end in self._ends(start, len(words) + 1):
                    cost = min(self._name_cost(start, end, form) for form in forms)
                    if cost <= 1 - _NAME_LIKENESS:
                        yield Filling(start, end, name, cost)

    def _name_cost(self, start: int, end: int, name: tuple[str, ...]) -> float:
        heard = self._wording.words[start:end]
        if heard == name:
            return 0
        sounds, text = "".join(self._wording.sounds[start:end]), " ".join(heard)
        alike = max(likeness(sounds, way) for way in pronunciations(" ".join(name)))
        if alike == 1:
            return HOMOPHONE_COST
        entry = lookup(text)
        ordinary = entry and entry.defined and not entry.proper and entry.zipf >= 3.5
        if ordinary or not all(map(is_content, heard)):
            return 1
        return 1 - max(alike, fuzz.ratio(text, " ".join(name)) / 100) + HOMOPHONE_COST

    def _numbers(self, start: int) -> Iterator[Filling]:
        words = self._wording.words
        for end in self._ends(start, 6):
            if (number := read_number(words[start:end])) is not None:
                yield Filling(start, end, str(number))
        if start < len(words) and words[start] in _NUMBER_HOMOPHONES:
            yield Filling(start, start + 1, str(_NUMBER_HOMOPHONES[words[start]]), HOMOPHONE_COST)

    def _sounds(self, start: int) -> Iterator[Filling]:
        for end in self._ends(start, 2) if self._listen.sounds else ():
            words = self._wording.words[start:end]
            if (spelling := "".join(words)) in self._listen.sounds:
                yield Filling(start, end, spelling)
            elif not english().function_words.issuperset(words) or words == ("ok",):
                heard = "".join(self._wording.sounds[start:end])
                alike, sound = max(
                    (likeness(heard, way), sound)
                    for sound in self._listen.sounds
                    for way in _ways_to_say(sound)
                )
                if alike >= _SOUND_LIKENESS:
                    yield Filling(start, end, sound, 1 - alike + HOMOPHONE_COST)
