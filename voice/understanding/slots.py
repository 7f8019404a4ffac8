"""Gives an intent its typed slots, whether a template found it or the classifier."""

from collections.abc import Callable, Sequence
from functools import cache

from voice.protocol.listen import Listen
from voice.understanding.classifier import NONE, Opinion
from voice.understanding.durations import direction, durations_in
from voice.understanding.guessing import nouns_in
from voice.understanding.keywords import Spotter
from voice.understanding.parse import Parse
from voice.understanding.people import new_team_names, opinion_of, people_in, team_in
from voice.understanding.ratings import named_rating
from voice.understanding.template_fit import HOMOPHONE_COST, Filling
from voice.understanding.template_search import Command
from voice.words.dictionary import lookup
from voice.words.guesses import bare
from voice.words.noun_phrases import is_content
from voice.words.phrases import BUILT_IN_SLOTS, phrase_table
from voice.words.subjects import is_a_subject
from voice.words.templates import Slot, expand, leaves, plain
from voice.words.tokens import NUMBER_WORDS, Token, read_number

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
_WORDS_BY_A_NAME = 2  # with more, a slot for people has swallowed a sentence
_MOST_BARE_MINUTES = 9  # a higher number with no unit is of seconds


@cache
def slots_of(intent: str) -> frozenset[str]:
    templates = phrase_table().intents.get(intent, ())
    return frozenset(it.name for one in templates for it in leaves(one) if isinstance(it, Slot))


@cache
def _needs_a_slot(intent: str) -> bool:
    templates = phrase_table().intents.get(intent, ())
    return bool(templates) and not any(any(expand(plain(it, optional=False))) for it in templates)


def from_template(command: Command, tokens: Sequence[Token], listen: Listen) -> Parse | None:
    """None if a slot that takes any words holds none of its kind: "dinner is here"."""
    key, values = command.intent, command.slots
    found: dict[str, object] = {slot: it for slot, it in values.items() if slot not in _TYPED}
    if "people" in values or "team" in values:
        found |= (people := _people(key, tokens, listen))
        named = people.keys() & (("team_names",) if "team" in values else ("names", "team"))
        swallows = named == {"names"} and spare_words(command, people["names"]) > _WORDS_BY_A_NAME
        if swallows or not (named or values.get("people") in ("i", "me")):
            return None
    if "text" in values and not _suits(bare(values["text"]), key):
        return None
    for slot, (name, convert) in _CONVERTED.items():
        found |= {name: convert(values[slot])} if slot in values else {}
    return Parse(key, command.text, found)


def spare_words(command: Command, names: Sequence[object]) -> int:
    """How many words of its free slots are not these names."""
    named = sum(len(str(it).split()) for it in names) + command.words.count("and")
    return command.free - len(command.slots.get("any", "").split()) - named


def _suits(noun: str, key: str) -> bool:
    if key in phrase_table().subjects:
        return is_a_subject(noun)
    wordy = key in phrase_table().lone_nouns and " " in noun and not lookup(noun)
    return any(map(is_content, noun.split())) and not wordy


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
        found["number"] = _sum_in(spotter.words) or _last_number(spotter.words)
    if "duration" in wanted:
        found["seconds"] = seconds_in(spotter.words)
        if found["seconds"] is None:
            return None
    found = {slot: it for slot, it in found.items() if it is not None}
    # Whoever joins or leaves unnamed is asked for.
    lacking = not found and "people" not in wanted
    return None if lacking and _needs_a_slot(parse.key) else parse.with_slots(**found)


def completed(parse: Parse, spotter: Spotter, listen: Listen, *, spoken: bool) -> Parse:
    """With what the rest of the sentence adds."""
    words, spotted = spotter.words, spotter.keywords()
    # A template's slot may hold a keyword that is spotted nowhere else.
    groups = (*listen.keywords, "name")
    own = [it for it in parse.slots.items() if it[0] in groups and it not in spotted]
    more: dict[str, object] = {"keywords": (*own, *spotted)}
    more["personal"] = "i" in words and "we" not in words
    if "seconds" in parse.slots:
        more["direction"] = direction(words)
    if "noun" in parse.slots and listen.scale and not parse.loose:
        more["rating"] = named_rating(spotter, listen.scale, alone=False)
    sound = parse.slots.get("sound_2") or parse.slots.get("sound")
    if sound and not spoken and sound not in "".join(words):
        # A typed sound is spelled as it is meant, however like another it is.
        near = min(spotter.all_of("sound"), key=lambda it: (it.value != sound, it.cost))
        more["spelled"] = "".join(words[near.start : near.end])
    return parse.with_slots(**{**more, **parse.slots})


def seconds_in(words: Sequence[str]) -> int | None:
    """The last length of time that is not refused: "thirty seconds is too short, try sixty"."""
    found = durations_in(words)
    wanted = [it[2] for it in found if not _is_refused(words, it[0])]
    number = _last_number(words[found[-1][1] if found else 0 :][-3:])
    if number is None or (wanted and _is_refused(words, len(words) - 1)):
        return wanted[-1] if wanted else None
    return number if number > _MOST_BARE_MINUTES else wanted[-1] if wanted else number * 60


def _sum_in(words: Sequence[str]) -> int:
    """Of "two grown-ups and three kids". It is 0 unless there are just two such counts."""
    places = [n for n, word in enumerate(words) if word in NUMBER_WORDS[1:20]]
    added = len(places) == 2 and words[places[1] - 1] in ("and", "plus")
    return sum(NUMBER_WORDS.index(words[n]) for n in places) if added else 0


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
