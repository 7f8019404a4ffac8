"""An answer with a remark beside it: "no, she put it on the wrong way", "Ben did, at last"."""

import re
from collections.abc import Callable, Sequence

from voice.protocol.common import COMMON_INTENTS
from voice.protocol.listen import Listen
from voice.understanding.classifier import TALK
from voice.understanding.durations import durations_in
from voice.understanding.guessing import nouns_in
from voice.understanding.meaning import Meaning
from voice.understanding.parse import HEDGED, SURE, Parse, is_weighty
from voice.understanding.people import is_for_another, opinion_of
from voice.understanding.template_fit import in_full
from voice.words.describing import describes
from voice.words.fillers import fillers, leading, trailing
from voice.words.guesses import forbidden
from voice.words.noun_phrases import is_noun
from voice.words.phrases import phrase_table
from voice.words.tokens import NUMBER_WORDS, Token, normalise, text_of

_BEYOND_DOUBT, _REMOTE = 0.95, 0.003  # chances
_LONGEST, _LONGEST_CHOICE = 16, 7  # words
_DENIAL = re.compile(r"n't|\bnot\b")


def answered(found: list[Parse], tokens: Sequence[Token], listen: Listen) -> list[Parse]:
    """The answer to an open question, unless what was `found` in the remark says more."""
    answer = _answer_in(tokens, listen) if listen.asks and 0 < len(tokens) <= _LONGEST else None
    if not answer or any(_says_more(it, answer, listen) for it in found):
        return found
    # Much table talk starts with a no, so one that gives something up is checked.
    wordy = answer == "no" and listen.asks == "openly" and all(it.key != "no" for it in found)
    return [Parse(answer, text_of(tokens), chance=HEDGED if wordy else 1)]


def value_given(
    found: list[Parse], meaning: Meaning, as_if_said: Callable[[str], list[Parse]]
) -> list[Parse]:
    """One choice, or one value of the kind that is wanted, unless what was `found` asks more."""
    listen, table = meaning.listen, phrase_table()
    sure = [it for it in found if it.chance >= SURE and it.key not in (TALK, "text")]
    if any(it.key == "cannot" for it in sure):
        return []
    if len(meaning.tokens) <= _LONGEST_CHOICE and (
        choice := choice_named(text_of(meaning.tokens), listen)
    ):
        more = any(it.key in table.answers and is_weighty(it.key) for it in sure)
        return [] if more else as_if_said(choice)
    value = listen.wants and all(it.key != "cannot" for it in found) and _lone_value(meaning)
    if not value or not (answer := as_if_said(value)):
        return []
    idle = ("guess", "lobby_names", answer[0].key, *table.asides)
    for it in sure:
        if not (
            it.key in idle or (it.key in table.starts_a_game and [*it.slots] == [listen.wants])
        ):
            return []
    # The players' names are in much of their talk.
    gossip = listen.wants == "name" and meaning.chances.get(answer[0].key, 1) < _REMOTE
    return answer if sure or not (gossip or meaning.is_for_another) else []


def choice_named(text: str, listen: Listen) -> str | None:
    """The one thing or team on offer that is mentioned: "I'd stick with French toast"."""

    def spelled(text: str) -> str:
        return f" {' '.join(part for word in normalise(text).split() for part in in_full(word))} "

    text = re.sub(" but not .*", " ", spelled(text))
    offered = [it for it in listen.choices if it in (*listen.claimed, *listen.names)]
    denied = [it for it in offered if re.match(f" not( the| an?)?{spelled(it)}", text)]
    named = [it for it in offered if it not in denied and (denied or spelled(it) in text)]
    plain = denied or not re.search(" (no|not|than|(?<!more )like) ", text)
    return named[0] if len(named) == 1 and plain else None


def _lone_value(meaning: Meaning) -> str | None:
    tokens, spotter, listen = meaning.tokens, meaning.spotter, meaning.listen
    words = spotter.words
    if listen.wants == "noun":
        values = nouns_in(tokens, opinion_of(tokens, listen.players))
    elif listen.wants == "number":
        values = [it for it in words if it in NUMBER_WORDS[2:] and not durations_in(words)]
    else:
        found = {it.value: it for it in spotter.all_of(listen.wants) if not it.cost}
        values = [" ".join(words[it.start : it.end]) for it in found.values()]
    others = {group for group, _ in spotter.keywords()} - {listen.wants, "name"}
    denied = not {"not", "never"}.isdisjoint(words[: len(words) // 2 + 1])
    return values[0] if len(values) == 1 and not (others or denied) else None


def _answer_in(tokens: Sequence[Token], listen: Listen) -> str | None:
    known, firm = fillers().answer, listen.asks == "firmly"
    words = [token.word for token in tokens]
    yes = known.yes | known.assents if firm else known.yes
    answer, place = None, 0
    while lengths := leading(words[place:], yes, known.no, known.assents, fillers().openers):
        said = tuple(words[place : place + lengths[0]])
        agrees = said in known.yes or (said in yes and not answer)  # the last word counts
        answer = "no" if said in known.no else "yes" if agrees else answer
        place += lengths[0]
    if not answer:
        return _implied(words, place)
    rest = tokens[place:]
    if firm or not rest:
        return answer
    counts = words[place - 1] == "no" and rest[0].after == "space"  # "no more biscuits"
    counts &= (
        is_noun(words[place]) or words[place] in ("more", "one") or words[place].endswith("ing")
    )
    counts &= words[place] not in ("need", "nothing") and words[-1] != "thanks"
    aside = is_for_another(rest, listen.players) or leading(words[place:], known.to_others)
    return None if counts or aside else answer


def _implied(words: Sequence[str], start: int) -> str | None:
    """An answer that does not start with a yes or a no."""
    known = fillers().answer
    ends = (len(words) - n for n in (0, *trailing(words, fillers().closers)))
    wholes = {tuple(words[begin:end]) for end in ends for begin in range(start + 1)}
    if wholes & known.refusing:
        return "no"
    last = trailing(words, known.yes) and "say" not in words
    return "yes" if last or wholes & known.agreeing else None


def _says_more(parse: Parse, answer: str, listen: Listen) -> bool:
    firm, names = listen.asks == "firmly", parse.slots.get("names", ())
    if parse.key == "guess":
        claimed = parse.text in map(str.lower, listen.claimed)
        return (claimed and answer == "yes") or not (parse.loose or forbidden(parse.text))
    clue = listen.scale and parse.loose and not (firm or _DENIAL.search(parse.text))
    if clue and parse.key not in ("yes", "no") and describes(parse.text):
        return True  # "no, it has a curly tail"
    if parse.key == "text" and listen.asks_for_things and parse.slots["items"] and not firm:
        return True  # "no, stick with the spoon"
    if parse.key in (TALK, "text", *phrase_table().asides) or parse.partial:
        return (
            parse.key == "text" and not firm and bool(listen.keywords and parse.slots["keywords"])
        )
    valued = any(
        it for slot, it in parse.slots.items() if slot not in ("keywords", "items", "personal")
    )
    if firm:
        plain = not parse.loose or ("noun" in parse.slots and parse.chance > _BEYOND_DOUBT)
        return valued and plain and not parse.slots.get("rating") and answer == "no"
    if not parse.loose:
        return parse.key not in (*COMMON_INTENTS, "ready") or parse.key in phrase_table().answers
    if answer == "yes" and parse.key in ("goodnight", "quit"):  # "yes, let's finish it off"
        return False
    # "No, Grandma's only watching."
    strangers = answer == "no" and names and parse.key != "name" and names[0] not in listen.players
    return parse.key in phrase_table().answers or (valued and not strangers)
