"""Children's, regional and differently spelled words for things: grammars/en/other_names.toml."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import permutations

from voice.data import Schema, grammar, read_toml
from voice.words.dictionary import lookup
from voice.words.english import english
from voice.words.everyday import everyday_nouns, kind_of
from voice.words.spelling import normalise, singular

_ARTICLE = re.compile(r"^(?:(?:an?|the|some|my) )?(?:pair of )?")
_ONE_SYLLABLE = re.compile(r"[^aeiouy]*[aeiou]+[^aeiouy]+e?")
_SHORT_VOWEL = re.compile(r"[^aeiou]*[aeiou][bdgmnpt]")
_AS_COMMON = 0.5  # in zipfs


class _File(Schema):
    names: dict[str, str]
    classes: dict[str, str]
    spellings: dict[str, str]


def is_other_name(guess: str, secret: str) -> bool:
    """Whether it names the very thing in another word: "bunnies" for rabbit, but not "hare"."""
    return not _keys(guess).isdisjoint(_winning_keys(secret))


@lru_cache(maxsize=1024)
def other_names(secret: str) -> tuple[str, ...]:
    """What else people call it, for the ear to listen for. The secret itself is not among them."""
    noun = _bare(secret)
    names = [*_listed(noun), *_by_its_parts(noun), *_with_class(noun), *_pet_names(noun)]
    return tuple(name for name in dict.fromkeys(names) if _key(name) not in _keys(noun))


def usual_name(noun: str) -> str:
    """Turns "doggies" into "dog". Most nouns stay as they are."""
    forms = (form.replace(" ", "") for form in (noun, singular(noun)))
    names, spellings = _usual_names(), _usual_spellings()
    return next(filter(None, (names.get(form) or spellings.get(form) for form in forms)), noun)


def usual_spelling(word: str) -> str:
    entry = lookup(word)
    return _usual_spellings().get(word) or (entry.usual_spelling if entry else word)


@cache
def _file() -> _File:
    return read_toml(grammar("other_names.toml"), _File)


def _turned(listings: dict[str, str]) -> dict[str, str]:
    pairs = ((other, usual) for usual, others in listings.items() for other in others.split())
    return {other.replace("_", ""): usual.replace("_", " ") for other, usual in pairs}


@cache
def _usual_names() -> dict[str, str]:
    """An everyday noun that is about as common as the usual one, such as "couch", stays itself."""
    return {
        name: usual
        for name, usual in _turned(_file().names).items()
        if name not in everyday_nouns() or _zipf(name) < _zipf(usual) - _AS_COMMON
    }


def _zipf(noun: str) -> float:
    entry = lookup(noun)
    return entry.zipf if entry else 0


@cache
def _usual_spellings() -> dict[str, str]:
    return _turned(_file().spellings)


@cache
def _names_by_key() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for usual, others in _file().names.items():
        row = [name.replace("_", " ") for name in (usual, *others.split())]
        for name in row:
            if not name.startswith("~"):
                found.setdefault(_key(name), []).extend(each.lstrip("~") for each in row)
    return found


def _bare(text: str) -> str:
    return _ARTICLE.sub("", normalise(text))


def _key(noun: str) -> str:
    return "".join(map(usual_spelling, noun.split())).replace("'", "")


def _keys(text: str) -> set[str]:
    noun = _bare(text)
    return {_key(noun)} if noun in english().plural_things else {_key(noun), _key(singular(noun))}


@lru_cache(maxsize=1024)
def _winning_keys(secret: str) -> frozenset[str]:
    names = other_names(secret)
    # Two of its names may be said as one: "kitty cat", "taxi cab".
    doubled = map(" ".join, permutations((_bare(secret), *names), 2))
    return frozenset(map(_key, (*names, *doubled))) - _keys(secret)


def _listed(noun: str) -> list[str]:
    return [name for key in sorted(_keys(noun)) for name in _names_by_key().get(key, ())]


def _by_its_parts(noun: str) -> Iterator[str]:
    """A "paper plane" is a paper airplane, but a hot dog is no dog."""
    words = noun.split()
    if _listed(noun) or len(words) < 2:
        return
    for place, word in enumerate(words):
        for name in _listed(word):
            if word in _listed(name):
                yield " ".join([*words[:place], name, *words[place + 1 :]])


def _with_class(noun: str) -> Iterator[str]:
    """An oak is an "oak tree", and the other way round."""
    first, _, last = noun.rpartition(" ")
    if first and _class_of(first) == last:
        yield first
    # A grapefruit is no grape.
    elif (word := _class_of(noun)) and word not in noun and not lookup(singular(noun) + word):
        yield f"{singular(noun)} {word}"


def _class_of(noun: str) -> str | None:
    kind = kind_of(noun)
    return _file().classes.get(kind[1]) if kind else None


def _pet_names(noun: str) -> Iterator[str]:
    """A small child's "snakey" or "sockie", unless that is a word of its own, as "rainy" is."""
    noun = singular(noun)
    entry = lookup(noun)
    if not (entry and entry.concrete and _ONE_SYLLABLE.fullmatch(noun)):
        return
    stem = noun + noun[-1] if _SHORT_VOWEL.fullmatch(noun) else noun.removesuffix("e")
    forms = (f"{noun}y" if noun.endswith("e") else f"{stem}y", f"{stem}ie")
    kind = kind_of(noun)
    # "Foxy" and "wormy" are adjectives too, but as a guess they can only be the animal.
    is_animal = bool(kind and kind[0] == "animal")
    for form in forms:
        own = lookup(form)
        free = not own or not (own.defined or own.proper or _listed(form))
        if free or (own and is_animal and own.adjective_share > 0.5):
            yield form
