"""What players may say: the files of grammars/en/phrases, merged."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from voice.data import Schema, grammars, read_toml
from voice.words.templates import Slot, Template, expand, leaves, parse

BUILT_IN_SLOTS = ("text", "than", "people", "team", "any", "sound", "name", "number", "duration")

_LISTS = (
    *("while_paused", "together", "starts_a_game", "answers", "asides", "awaited"),
    *("subjects", "lone_nouns"),
)


class _PhraseFile(Schema):
    while_paused: frozenset[str] = frozenset()
    together: frozenset[str] = frozenset()
    starts_a_game: frozenset[str] = frozenset()
    answers: frozenset[str] = frozenset()
    asides: frozenset[str] = frozenset()
    awaited: frozenset[str] = frozenset()
    subjects: frozenset[str] = frozenset()
    lone_nouns: frozenset[str] = frozenset()
    checks: dict[str, str] = {}  # noqa: RUF012
    offers: dict[str, str] = {}  # noqa: RUF012
    calls: dict[str, str] = {}  # noqa: RUF012
    intents: dict[str, list[str]] = {}  # noqa: RUF012
    keywords: dict[str, dict[str, list[str]]] = {}  # noqa: RUF012


@dataclass(frozen=True)
class PhraseTable:
    intents: Mapping[str, tuple[Template, ...]]
    keywords: Mapping[str, Mapping[str, tuple[Template, ...]]]  # group, then value
    checks: Mapping[str, str]  # by intent: what the host asks before it acts on a doubtful one
    offers: Mapping[str, str]  # likewise, when it is only the nearest thing to what was asked
    calls: Mapping[str, tuple[str, ...]]  # by intent: its words, as they come among sounds
    answers: frozenset[str]  # intents that say more than the yes or no before them
    asides: frozenset[str]  # intents that give way to any other in the same breath
    awaited: frozenset[str]  # intents that are listened for only as an answer
    while_paused: frozenset[str]  # intents that are answered in a pause, and leave it be
    together: frozenset[str]  # intents that share a sentence even with no "and"
    starts_a_game: frozenset[str]  # those of them that must come last
    subjects: frozenset[str]  # intents whose {text} must be a theme
    lone_nouns: frozenset[str]  # intents whose {text} must be one word, or one of the dictionary


def read_phrases(*folders: Path) -> PhraseTable:
    """Raises ValueError for a name defined twice, a malformed template or an unknown slot."""
    intents: dict[str, tuple[Template, ...]] = {}
    keywords: dict[str, dict[str, tuple[Template, ...]]] = {}
    paths = sorted(path for folder in folders for path in folder.glob("*.toml"))
    files = [read_toml(path, _PhraseFile) for path in paths]
    for path, file in zip(paths, files, strict=True):
        twice = (file.intents.keys() & intents) | (file.keywords.keys() & BUILT_IN_SLOTS)
        # Each game adds its own values to the lobby's groups.
        for group, values in file.keywords.items():
            known = keywords.setdefault(group, {})
            twice |= values.keys() & known
            known |= {value: tuple(map(parse, texts)) for value, texts in values.items()}
        if twice:
            raise ValueError(f"{path.name}: {', '.join(sorted(twice))} is already defined")
        intents |= {name: tuple(map(parse, texts)) for name, texts in file.intents.items()}
    for name, templates in intents.items():
        _check_slots(name, templates, {*BUILT_IN_SLOTS, *keywords})
    for group, meanings in keywords.items():
        for templates in meanings.values():
            _check_slots(group, templates, {"number"})
    checks = {intent: question for file in files for intent, question in file.checks.items()}
    offers = {intent: question for file in files for intent, question in file.offers.items()}
    calls = {intent: tuple(it.split()) for file in files for intent, it in file.calls.items()}
    lists = {key: frozenset(it for file in files for it in getattr(file, key)) for key in _LISTS}
    if unknown := {*checks, *offers, *calls}.union(*lists.values()) - intents.keys():
        raise ValueError(f"{', '.join(sorted(unknown))} is listed, but is no intent")
    return PhraseTable(intents, keywords, checks, offers, calls, **lists)


def _check_slots(owner: str, templates: tuple[Template, ...], known: set[str]) -> None:
    for template in templates:
        for leaf in leaves(template):
            if isinstance(leaf, Slot) and leaf.name not in known:
                raise ValueError(f"{owner} cannot have the slot {{{leaf.name}}}")


@cache
def phrase_table() -> PhraseTable:
    return read_phrases(*grammars("phrases"))


@cache
def sentences(intent: str) -> tuple[str, ...]:
    """Every way to say an intent. Slots stay as they are written: "what is {sound}"."""
    ways = (words for template in phrase_table().intents[intent] for words in expand(template))
    return tuple(dict.fromkeys(" ".join(words) for words in ways if words))
