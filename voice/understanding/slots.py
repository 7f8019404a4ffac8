"""Gives an intent its typed slots, whether a template found it or the classifier."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache

from voice.protocol.listen import Listen
from voice.understanding.classifier import NONE, Opinion
from voice.understanding.durations import durations_in
from voice.understanding.guessing import nouns_in
from voice.understanding.keywords import Spotter
from voice.understanding.parse import Parse
from voice.understanding.people import new_team_names, opinion_of, people_in, team_in
from voice.understanding.template_fit import HOMOPHONE_COST, Filling
from voice.words.guesses import bare
from voice.words.phrases import BUILT_IN_SLOTS, phrase_table
from voice.words.templates import Slot, expand, leaves, plain
from voice.words.tokens import Token, read_number

_TYPED = ("text", "than", "people", "team", "any", "number", "duration")
_CONVERTED: dict[str, tuple[str, Callable[[str], object]]] = {
    "text": ("noun", bare),
    "than": ("than", bare),
    "number": ("number", int),
    "duration": ("seconds", int),
}
_SURE_OF_A_VALUE, _SURE_AGAINST_A_KEYWORD = 0.6, 0.9
_REFUSALS = frozenset(("not", "no", "never", "without", "except", "than", "instead", "hate"))
_REFUSED_WITHIN = 4  # words
_MOST_BARE_MINUTES = 9  # a higher number with no unit is of seconds


@cache
def slots_of(intent: str) -> frozenset[str]:
    templates = phrase_table().intents.get(intent, ())
    return frozenset(it.name for one in templates for it in leaves(one) if isinstance(it, Slot))


@cache
def _needs_a_slot(intent: str) -> bool:
    templates = phrase_table().intents.get(intent, ())
    return bool(templates) and not any(any(expand(plain(it, optional=False))) for it in templates)


def from_template(
    parse: Parse, values: Mapping[str, str], tokens: Sequence[Token], listen: Listen
) -> Parse | None:
    """None if words stand where people should, and name nobody: "dinner is here"."""
    found: dict[str, object] = {slot: it for slot, it in values.items() if slot not in _TYPED}
    if "people" in values or "team" in values:
        found |= _people(parse.key, tokens, listen)
        speaker = values.get("people") in ("i", "me")
        named = found.keys() & (("team_names",) if "team" in values else ("names", "team"))
        if not (named or speaker):
            return None
    for slot, (name, convert) in _CONVERTED.items():
        found |= {name: convert(values[slot])} if slot in values else {}
    return parse.with_slots(**found)


def from_meaning(
    parse: Parse, tokens: Sequence[Token], spotter: Spotter, listen: Listen
) -> Parse | None:
    """Looks for every slot that the intent's templates have. None if it needs one, and has none."""
    wanted, opinion = slots_of(parse.key), opinion_of(tokens, listen.players)
    groups = sorted(wanted - set(BUILT_IN_SLOTS) | wanted & {"name", "sound"})
    found: dict[str, object] = {group: _value(group, spotter, opinion) for group in groups}
    if "people" in wanted:
        people = _people(parse.key, tokens, listen)
        # Beside an order, a lone name is rather an aside than a new player.
        aside = parse.key in phrase_table().starts_a_game and len(people.get("names", ())) == 1
        found |= {} if aside else people
    if "text" in wanted:
        found["noun"] = next(iter(nouns_in(tokens, opinion)[-1:]), None)
    if "number" in wanted:
        found["number"] = _last_number(spotter.words)
    if "duration" in wanted:
        found["seconds"] = seconds_in(spotter.words)
        if found["seconds"] is None:
            return None
    found = {slot: it for slot, it in found.items() if it is not None}
    # Whoever joins or leaves unnamed is asked for.
    lacking = not found and "people" not in wanted
    return None if lacking and _needs_a_slot(parse.key) else parse.with_slots(**found)


def seconds_in(words: Sequence[str]) -> int | None:
    """The last length of time that is not refused: "thirty seconds is too short, try sixty"."""
    found = durations_in(words)
    wanted = [it for it in found if not _is_refused(words, it[0])]
    rest = words[found[-1][1] :] if found else words
    number = _last_number(rest[-3:])
    if number is not None and (not found or number > _MOST_BARE_MINUTES):
        refused = _is_refused(words, len(words) - 1)
        return (
            wanted[-1][2]
            if refused and wanted
            else number * (1 if number > _MOST_BARE_MINUTES else 60)
        )
    return wanted[-1][2] if wanted else None


def _last_number(words: Sequence[str]) -> int | None:
    ends = range(len(words), 0, -1)
    spans = (words[start:end] for end in ends for start in range(max(0, end - 4), end))
    return next((it for it in map(read_number, spans) if it is not None), None)


def _people(key: str, tokens: Sequence[Token], listen: Listen) -> dict[str, Sequence[object]]:
    groups = people_in(tokens, listen.players, expected=False)
    found: dict[str, Sequence[object]] = {
        "people": groups,
        "names": tuple(dict.fromkeys(sum(groups, ()))),
        "team": team_in(tokens, listen.teams),
        "team_names": new_team_names(tokens, listen.players) if "team" in slots_of(key) else (),
    }
    return {slot: it for slot, it in found.items() if it}


def _value(group: str, spotter: Spotter, opinion: Opinion) -> str | None:
    """A keyword that was said, unless the sentence as a whole surely means another value."""
    chances = opinion.chances(group)
    learned = max(chances, key=lambda value: chances[value])
    found = [it for it in spotter.all_of(group) if not _is_refused(spotter.words, it.start)]
    said = min(found, key=_surest, default=None)
    if said and said.value not in chances:
        return said.value  # such as a game that came after the training
    refused = not said and any(it.value == learned and not it.cost for it in spotter.all_of(group))
    if refused and "never" not in spotter.words:  # "never heard of it" asks about it
        return None
    if learned != NONE and chances[learned] > (
        _SURE_AGAINST_A_KEYWORD if said else _SURE_OF_A_VALUE
    ):
        return learned
    # A stray "one team" or "building" is no choice.
    return said.value if said and chances[NONE] < 0.97 else None


def _surest(filling: Filling) -> tuple[float, ...]:
    return filling.cost > HOMOPHONE_COST, filling.start - filling.end, filling.cost, -filling.start


def _is_refused(words: Sequence[str], place: int) -> bool:
    """As in "not teams" and "instead of the hard words". A "no" that opens is only an answer."""
    before = list(words[max(0, place - _REFUSED_WITHIN) : place])
    if place <= _REFUSED_WITHIN and place > 1 and before[0] == "no":
        before = before[1:]
    return not _REFUSALS.isdisjoint(before)
