"""Tells what the host does not do from what it does: other wishes, and other languages."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from voice.data import grammar
from voice.protocol.listen import Listen
from voice.understanding.keywords import Spotter
from voice.understanding.parse import Parse, is_weighty
from voice.understanding.people import is_for_another
from voice.understanding.slots import slots_of
from voice.words.dictionary import lookup
from voice.words.fillers import fillers, leading
from voice.words.names import is_a_name
from voice.words.noun_phrases import is_adjective, is_content
from voice.words.phrases import phrase_table
from voice.words.subjects import is_a_subject
from voice.words.templates import leaves
from voice.words.tokens import NUMBER_WORDS, Token, normalise, text_of

_ANY_WORDS = frozenset(("text", "team", "any"))  # slots
_A_GAME = re.compile(r"\bplay (?:with )?(\w+)(?: (?:next|now|instead|then|today))?$")
_EVERYDAY = 5  # a word in the examples of so many intents belongs to any request


def is_french(tokens: Sequence[Token]) -> bool:
    known, words = fillers().french, [token.word for token in tokens]
    sure = sum(word in known.sure for word in words)
    strange = (not (it := lookup(word)) or not it.defined for word in words if is_content(word))
    french = sure + sum(word in known.shared for word in words) + sum(strange) / 2
    whole = lookup(text_of(tokens))
    return sure > 0 and 2 * french > len(words) and not (whole and whole.defined)


def is_for_the_host(tokens: Sequence[Token], spotter: Spotter, listen: Listen) -> bool:
    """Whether it starts as requests to a machine do, and is said to nobody else."""
    words = spotter.words
    starts = [0, *leading(words, fillers().openers)]
    starts += [n + more for n in starts for more in leading(words[n:], fillers().request.frames)]
    direct = any(leading(words[n:], fillers().request.direct) for n in starts)
    aside = leading(words, fillers().answer.to_others) or is_for_another(tokens, listen.players)
    return direct and not aside


def strange_game(tokens: Sequence[Token]) -> str:
    """What a request would play, if it names only a thing: "can we play dinosaurs next"."""
    game = _A_GAME.search(text_of(tokens))
    return game[1] if game and is_a_subject(game[1]) else ""


def asks_for_something(spotter: Spotter) -> bool:
    """Whether it is an order or a question, unlike most of what a television says."""
    words, known = spotter.words, fillers().request
    first, second, *_ = *words[max([0, *leading(words, fillers().openers)]) :], "", ""
    order = is_content(first) and (second in known.objects or is_a_name(second))
    asks = order or first in known.questions or not known.wishers.isdisjoint(words)
    return asks or bool([*_asking(words, spotter.pauses)])


def unplaced(parse: Parse, spotter: Spotter, listen: Listen) -> list[str]:
    """The words of a request that its intent has no use for: the "chess" of "let's play chess"."""
    slots, words = slots_of(parse.key), spotter.words
    table = phrase_table()
    matters = parse.key in table.offers or (parse.key in table.intents and is_weighty(parse.key))
    if not matters or parse.key == "cannot" or slots & _ANY_WORDS:
        return []
    fillings = (it for group in (*slots, *listen.keywords, "name") for it in spotter.all_of(group))
    taken = {place for it in fillings for place in range(it.start, it.end)}
    named = normalise(" ".join(parse.slots.get("names", ()))).split()
    counts = not slots.isdisjoint(("number", "duration"))

    def placed(place: int) -> bool:
        word = words[place]
        if word in NUMBER_WORDS:  # not so in "three teams"
            return (
                counts
                or word in NUMBER_WORDS[:3]
                or not {"teams", "rounds"}.intersection(words[place + 1 : place + 2])
            )
        person = word in named or is_a_name(word, listen.players)
        idle = not is_content(word) or (word.endswith("ly") and is_adjective(word))
        return person or idle or _stem(word) in _vocabulary(parse.key)

    return [words[n] for n in _asking(words, spotter.pauses) if n not in taken and not placed(n)]


def _asking(words: Sequence[str], pauses: frozenset[int]) -> Iterator[int]:
    """The places of the words that ask for something, and are no remark beside that."""
    known, asking, held = fillers(), False, 0
    opening = True
    for place, word in enumerate(words):
        opening |= place in pauses
        if frames := leading(words[place:], known.request.frames):
            asking, opening, held = True, False, place + frames[0]
        elif opening and not leading(words[place:], known.openers):
            entry = lookup(word)
            orders = entry and entry.verb_share > 0.25 and not word.endswith(("s", "ed", "ing"))
            asking, opening = bool(orders) and word not in known.request.ends, False
        elif word in known.request.ends and place >= held:
            asking = False
        elif word == "with" and place not in pauses and len(words) - place <= 4:
            asking = True
        if asking:
            yield place


@cache
def _vocabulary(intent: str) -> frozenset[str]:
    table, said = phrase_table(), _examples()
    groups = (table.keywords.get(slot, {}).values() for slot in slots_of(intent))
    templates = (*table.intents[intent], *(it for group in groups for ways in group for it in ways))
    own = {_stem(leaf) for it in templates for leaf in leaves(it) if isinstance(leaf, str)}
    used = (
        word
        for word, intents in said.items()
        if intent in intents or (len(intents) >= _EVERYDAY and not _is_a_thing(word))
    )
    return frozenset((*own, *used))


@cache
def _examples() -> dict[str, set[str]]:
    """For each word, the intents in whose examples it stands."""
    found: dict[str, set[str]] = {}
    for path in grammar("examples").glob("*.txt"):
        parts = re.split(r"(?m)^\[([\w =+-]+)\]$", path.read_text("utf-8"))
        for heading, lines in zip(parts[1::2], parts[2::2], strict=True):
            intents = [it for it in heading.split() if phrase_table().intents.get(it)]
            for word in (
                set(re.findall(r"(?<![{\w])[a-z]+", lines)) if "cannot" not in intents else ()
            ):
                found.setdefault(_stem(word), set()).update(intents)
    return found


def _is_a_thing(word: str) -> bool:
    entry = lookup(word)
    return bool(entry and entry.concrete and entry.noun_share > 0.8)


def _stem(word: str) -> str:
    return re.sub(r"(?<=...)(ing|ed|ly|e?s|e)$", "", word)
