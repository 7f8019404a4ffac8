"""Whether some words name a single idea, several, or are only talk."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

from voice.words.dictionary import lookup
from voice.words.english import english
from voice.words.fillers import Words, fillers
from voice.words.spelling import singular
from voice.words.tokens import NUMBER_WORDS

Carrier = Literal["none", "telling", "asking"]

ARTICLES = frozenset(("a", "an", "the", "some"))
DETERMINERS = ARTICLES | {"my", "your", "our", "his", "her", "their"}
INDEFINITES = frozenset(
    start + end for start in ("some", "any", "every") for end in ("thing", "body", "one", "where")
)
DEGREES = frozenset(("very", "really", "quite", "too", "so", "more", "less", "not", "super"))
_JOINERS = frozenset(("of", "and", "or"))
_PREPOSITIONS = frozenset(("in", "on", "with", "for", "from", "at", "under"))
LINKS = _JOINERS | _PREPOSITIONS | DETERMINERS
_SUBJECTS = frozenset(("i", "we", "you", "he", "she", "it", "they", "let", "me", "us", "this"))
_AUXILIARIES = frozenset(
    (
        *("is", "are", "am", "was", "were", "do", "does", "did", "has", "have", "had"),
        *("could", "should", "would", "will", "must", "might"),
    )
)
_SENTENCE_STARTS = frozenset(("what", "who", "why", "how", "where", "when", "that", "not", "no"))
_SAYINGS = frozenset(("wants", "needs", "likes", "thinks", "says", "said", "goes", "went"))
_PARTICLES = frozenset(("up", "down", "off", "out", "away", "back", "here", "still"))
_LONGEST_TYPED = 10  # words
_DRAWN_OUT = re.compile(r"[ae]?(h+[aeio]+){2,}h*|[aou]+h+|o{3,}|[hu]*m{2,}|a+w+|sh+|no+|wo+w?")


def is_content(word: str) -> bool:
    known = english()
    return word in known.things or not (word in known.function_words or is_interjection(word))


def is_interjection(word: str) -> bool:
    """Also a drawn-out or repeated one: "ohhhh", "hahaha"."""
    if word in english().interjections:
        return True
    entry = lookup(word)
    return bool(_DRAWN_OUT.fullmatch(word)) and not (entry and entry.concrete and entry.zipf > 3)


def is_noun(word: str) -> bool:
    """Names and unknown words count."""
    entry = lookup(word)
    return is_content(word) and (
        not entry or not entry.defined or entry.proper or entry.noun_share >= 0.2
    )


def is_adjective(word: str) -> bool:
    """Or an adverb, and in either case not also a common noun."""
    entry = lookup(word)
    if entry is None or word in NUMBER_WORDS or word.isdigit():
        return False
    thing = entry.noun_share >= (0.25 if entry.concrete else 0.4)
    return entry.adjective_share >= 0.5 and not thing


def is_compound(words: Sequence[str]) -> bool:
    """A noun of several words that the dictionary has, with or without the spaces."""
    if len(words) < 2 or words[0] in DETERMINERS:
        return False
    spaced = " ".join(words)
    forms = [spaced, singular(spaced)]
    if all(map(is_content, words)) or len(set(words)) == 1:
        forms.append("".join(words))
    return any(
        entry and (entry.noun_share >= 0.5 or (entry.proper and entry.defined))
        for entry in map(lookup, forms)
    )


def only_adjectives(words: Sequence[str]) -> bool:
    described = [word for word in words if word not in DEGREES and word not in ("and", "or")]
    return bool(described) and all(map(is_adjective, described)) and not is_compound(words)


def without_article(words: Words) -> Words:
    return words[1:] if len(words) > 1 and words[0] in ARTICLES else words


def is_typed_idea(words: Words) -> bool:
    """Anything but a sentence or a mere noise."""
    core = without_article(words)
    content = [word for word in core if is_content(word)]
    if len(words) > _LONGEST_TYPED or not content:
        return False
    if _is_description(words) or is_question(words) or _is_qualified(core):
        return True
    if len(core) > 1 and fillers().guess.talk.issuperset(content):
        return _is_concrete(" ".join(core))
    if is_compound(core):
        return True
    stems = [word.partition("'")[0].removesuffix("n" * word.endswith("n't")) for word in words]
    clause = next((n for n, stem in enumerate(stems) if n and stem in ("that", "who")), len(stems))
    asks = stems[0] in _SENTENCE_STARTS or words[0] in ("can't", "won't", "lets", "whats")
    plain = (_SUBJECTS | _AUXILIARIES).isdisjoint(stems[:clause])
    return plain and not asks and not _is_remark(words[:clause])


def _is_remark(words: Words) -> bool:
    """Has a verb, though no pronoun: "Tom needs a drink", "Ben's in the garden", "sit down"."""
    if len(words) < 2 or words[0] in DETERMINERS or lookup("".join(words)):  # "take away"
        return False
    if words[0] in ("be", "never") or not _SAYINGS.isdisjoint(words[1:]):
        return True
    for word, then in pairwise(words):
        if word.endswith("'s") and (not is_content(then) or then in fillers().guess.talk):
            return True
        if _is_plain_verb(word) and (then in DETERMINERS or then in _PARTICLES):
            return True
    return False


def is_spoken_idea(words: Words, carrier: Carrier) -> bool:
    """Strict, as most of what a microphone hears is talk among the players."""
    core = words[1:] if words[0] in DETERMINERS else words
    talk = fillers().guess.talk
    if not core or words in fillers().guess.asides:
        return False
    if words in fillers().noise and carrier == "none":
        return False
    if words[0] in DETERMINERS - {"a", "an"} and talk.issuperset(core):
        return False
    if _is_description(words):
        return carrier == "asking" or not _is_comparison(words)
    if is_question(words):
        return carrier == "asking" or words[:2] in fillers().guess.questions
    if is_set_phrase(core):
        return True
    if _is_qualified(core):
        return carrier == "asking" or words[0] in ("a", "an") or core[1] == "that"
    if is_compound(core) and (carrier == "asking" or is_content(core[0]) or core != words):
        return carrier == "asking" or core[-1] not in talk or _is_concrete(" ".join(core))
    if only_adjectives(words):
        plain = all(is_content(w) and w not in talk for w in words if w not in ("and", "or"))
        return carrier == "asking" or (carrier == "none" and plain)
    if len(core) == 1:
        return _is_lone_idea(core[0], carrier, determined=core != words)
    if len(core) > 2 and core[0] in ("kind", "sort", "type") and core[1] == "of":
        return is_noun(core[-1]) and is_spoken_idea(core[2:], "telling")
    return _is_noun_phrase(core, carrier)


def is_question(words: Words) -> bool:
    """Of the twenty questions sort: "does it fly", or after "is it", "bigger than a car"."""
    if not 2 < len(words) <= 8 or is_compound(words):
        return False
    content = [word for word in words[1:] if is_content(word)]
    if not content or not fillers().guess.talk.isdisjoint(content):
        return False
    if words[:2] in fillers().guess.questions:
        return words[1] == "it" or (words[3:4] == ("it",) or words[4:] == ("it",))
    compares = words[1] == "than" and is_adjective(words[0])
    placed = words[0] in _PREPOSITIONS and words[1] in DETERMINERS
    return (
        compares or placed or (words[0] in ("made", "used", "found") and not is_content(words[1]))
    )


def _is_comparison(words: Words) -> bool:
    """As in "something bigger", which is advice to the other players."""
    return "more" in words or (words[-1].endswith("er") and is_adjective(words[-1]))


def _is_qualified(words: Words) -> bool:
    """As in "animal that flies", "animal with stripes" and "thing you sit on"."""
    if not 3 <= len(words) <= 5 or not (_is_concrete(words[0]) or words[0] == "thing"):
        return False
    content = [word for word in words[2:] if is_content(word)]
    linked = words[1] in ("that", "with") or words[:2] == ("thing", "you")
    plain = fillers().guess.talk.isdisjoint(content) and _SUBJECTS.isdisjoint(words[2:])
    return linked and bool(content) and plain and is_noun(words[0])


def is_set_phrase(words: Sequence[str]) -> bool:
    """As "corn on the cob" is, but not "shoes in the hall" or "phone on the table"."""
    if len(words) != 4 or words[1] not in ("in", "on") or words[2] not in ("a", "the"):
        return False
    known, first, last = fillers(), words[0], words[3]
    things = all(
        is_noun(it) and it.isalpha() and it not in known.guess.talk for it in (first, last)
    )
    homely = last in known.guess.places or first in known.name.familiar
    return things and _is_concrete(last) and singular(first) == first and not homely


def _is_concrete(text: str) -> bool:
    entry = lookup(text)
    return bool(entry and entry.concrete)


def _is_description(words: Words) -> bool:
    if words[0] not in INDEFINITES or not 2 <= len(words) <= 8:
        return False
    if not any(is_content(word) and word not in fillers().guess.talk for word in words[1:]):
        return False
    linked = words[1] in _PREPOSITIONS | DEGREES | {"that", "that's", "who", "you", "to", "made"}
    entry = lookup(words[1])
    return linked or (is_content(words[1]) and bool(entry and entry.adjective_share >= 0.2))


def _is_lone_idea(word: str, carrier: Carrier, *, determined: bool) -> bool:
    entry = lookup(word)
    if not is_content(word) or word.isdigit() or word in NUMBER_WORDS or len(word) < 2:
        return False
    if carrier == "asking":
        return True
    if word in fillers().guess.talk:
        return False
    if determined or carrier == "telling":
        return is_noun(word) or bool(determined and entry and entry.noun_share)
    return not (entry and entry.verb_share > 0.9 and word.endswith("ed") and len(word) > 5)


def _is_noun_phrase(words: Words, carrier: Carrier) -> bool:
    links = _JOINERS | DETERMINERS | (_PREPOSITIONS if carrier == "asking" else frozenset())
    content = [word for word in words if word not in links]
    if words[0] in links or words[-1] in links or len(content) > (5 if carrier == "asking" else 4):
        return False
    if not all(is_content(word) or word in ("great", "good") for word in content):
        return False
    heads = [word for word, then in pairwise((*words, "of")) if then in links and word not in links]
    if not all(is_noun(head) and not head.isdigit() and head not in NUMBER_WORDS for head in heads):
        return carrier == "asking" and is_noun(words[-1])
    if any(is_content(word) and then in DETERMINERS for word, then in pairwise(words)):
        return False  # a verb and its object: "pass the salt"
    if carrier == "asking":
        return True
    suspect = content[1:] if len(words) == 2 and _is_concrete(words[1]) else content
    if not fillers().guess.talk.isdisjoint(suspect) or any(map(_is_plain_verb, content)):
        return False
    # Talk is full of long, abstract phrases, and guesses are nearly always of things.
    things = (not e or e.concrete or e.proper or not e.defined for e in map(lookup, heads))
    compound = len(words) == 2 and words[0] not in NUMBER_WORDS and not is_adjective(words[0])
    return any(things) or (compound and carrier == "none")


def _is_plain_verb(word: str) -> bool:
    entry = lookup(word)
    common = bool(entry and entry.verb_share > 0.85 and entry.zipf > 4.3 and not entry.proper)
    return common and not word.endswith(("ing", "ed", "en"))


def separate(words: Words) -> list[Words]:
    """Cuts an unpunctuated list, "cat dog horse", but not a phrase such as "land mammal"."""
    for size in range(1, len(words) // 2 + 1):
        if words == words[:size] * (len(words) // size) and not is_compound(words):
            return separate(words[:size])
    for place in range(2, len(words) - 1):
        listed = words[0] in ARTICLES and words[place] in ("a", "an") and is_noun(words[place - 1])
        if listed and all(is_content(word) or word in ARTICLES for word in words):
            return [words[:place], *separate(words[place:])]
    units = _units(without_article(words))
    if not all(len(unit) > 1 or _is_listable(unit[0]) for unit in units):
        return [words]
    if len(units) > 2 or (len(units) == 2 and _are_peers(*units)):
        return units
    return [words]


def _units(words: Words) -> list[Words]:
    """Single words and the compounds among them."""
    units = []
    while words:
        size = next((n for n in (3, 2) if len(words) >= n and is_compound(words[:n])), 1)
        units.append(words[:size])
        words = words[size:]
    return units


def _is_listable(word: str) -> bool:
    entry = lookup(word)
    return bool(entry and entry.concrete and entry.noun_share >= 0.3 and "'" not in word)


def _are_peers(one: Words, other: Words) -> bool:
    """Two nouns make a phrase, as "dog bowl" does, unless they are things of one kind."""
    first, second = lookup(singular(" ".join(one))), lookup(singular(" ".join(other)))
    if not first or not second:
        return False
    return min(len(one), len(other)) > 1 or (bool(first.kind) and first.kind == second.kind)
