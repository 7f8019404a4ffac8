"""Gives an intent its typed slots, whether a template found it or the classifier."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache

from voice.protocol.actions import Listen
from voice.protocol.events import Heard
from voice.understanding.classifier import NONE, Opinion
from voice.understanding.durations import durations_in
from voice.understanding.guessing import nouns_in
from voice.understanding.keywords import Spotter
from voice.understanding.people import new_team_names, opinion_of, people_in, team_in
from voice.understanding.template_fit import HOMOPHONE_COST, Filling
from voice.words.guesses import bare
from voice.words.phrases import BUILT_IN_SLOTS, phrase_table
from voice.words.templates import Slot, expand, leaves, plain
from voice.words.tokens import Token, read_number

_TYPED = ("text", "than", "people", "team", "any", "number", "duration")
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
    heard: Heard, values: Mapping[str, str], tokens: Sequence[Token], listen: Listen
) -> Heard | None:
    """None if words stand where people should, and name nobody: "dinner is here"."""
    if "people" in values or "team" in values:
        heard = _with_people(heard, tokens, listen)
        speaker = values.get("people") in ("i", "me")
        if not (heard.team_names if "team" in values else heard.people or heard.team or speaker):
            return None
    return replace(
        heard,
        slots={slot: it for slot, it in values.items() if slot not in _TYPED},
        noun=bare(values.get("text", "")),
        than=bare(values.get("than", "")),
        number=int(values["number"]) if "number" in values else None,
        seconds=int(values["duration"]) if "duration" in values else None,
    )


def from_meaning(
    heard: Heard, tokens: Sequence[Token], spotter: Spotter, listen: Listen
) -> Heard | None:
    """Looks for every slot that the intent's templates have. None if it needs one, and has none."""
    wanted, opinion = slots_of(heard.intent), opinion_of(tokens, listen.players)
    groups = sorted(wanted - set(BUILT_IN_SLOTS) | wanted & {"name", "sound"})
    values = {group: it for group in groups if (it := _value(group, spotter, opinion))}
    filled = replace(heard, slots=values)
    if "people" in wanted:
        filled = _with_people(filled, tokens, listen)
    if "text" in wanted:
        filled = replace(filled, noun=next(iter(nouns_in(tokens, opinion)[-1:]), ""))
    if "number" in wanted:
        filled = replace(filled, number=_last_number(spotter.words))
    if "duration" in wanted:
        filled = replace(filled, seconds=seconds_in(spotter.words))
        return filled if filled.seconds is not None else None
    # Whoever joins or leaves unnamed is asked for.
    lacking = filled == heard and "people" not in wanted
    return None if lacking and _needs_a_slot(heard.intent) else filled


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


def _with_people(heard: Heard, tokens: Sequence[Token], listen: Listen) -> Heard:
    teams = new_team_names(tokens, listen.players) if "team" in slots_of(heard.intent) else ()
    people = people_in(tokens, listen.players, expected=False)
    return replace(heard, people=people, team=team_in(tokens, listen.teams), team_names=teams)


def _value(group: str, spotter: Spotter, opinion: Opinion) -> str | None:
    """A keyword that was said, unless the sentence as a whole surely means another value."""
    chances = opinion.chances(group)
    learned = max(chances, key=lambda value: chances[value])
    found = [it for it in spotter.all_of(group) if not _is_refused(spotter.words, it.start)]
    said = min(found, key=_surest, default=None)
    if said and said.value not in chances:
        return said.value  # such as a game that came after the training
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
    if before[-1:] == ["no"] and read_number(before[-2:-1]) is not None:
        return False  # "forty, no, fifty"
    return not _REFUSALS.isdisjoint(before)
