"""What one line of text means to a game that is listening for certain things."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

from voice.protocol.common import PLACES
from voice.protocol.intents import Rating, kind_of
from voice.protocol.listen import Listen
from voice.understanding import slots
from voice.understanding.answering import answered, is_for_another, lone_value
from voice.understanding.calls import as_sounds, read_sounds
from voice.understanding.classifier import TALK, learned_intents
from voice.understanding.durations import direction, splits_a_duration, with_units
from voice.understanding.guessing import plain_guesses
from voice.understanding.items import Stock, stock_in
from voice.understanding.keywords import is_misspelt
from voice.understanding.limits import is_for_the_host, is_french, strange_game, unplaced
from voice.understanding.meaning import SURE, Meaning, in_order, rating_intent
from voice.understanding.mending import mend_in, ways_to_mend
from voice.understanding.parse import DOUBTFUL, HEDGED, UNLIKELY, Parse, is_weighty
from voice.understanding.people import roll_call
from voice.understanding.ratings import named_rating
from voice.understanding.rewording import as_a_question, once, without_the_host
from voice.understanding.template_fit import Wording
from voice.understanding.template_search import Command, Commands
from voice.words.dictionary import lookup
from voice.words.fillers import fillers
from voice.words.guesses import bare, guesses_in, is_rude
from voice.words.names import is_personal
from voice.words.noun_phrases import LINKS, is_content, is_interjection, is_noun
from voice.words.phrases import phrase_table
from voice.words.sameness import is_secret
from voice.words.subjects import is_a_subject
from voice.words.tokens import Token, clauses, normalise, text_of, tokenise

_LONGEST_LINE = 1000  # characters
_LONGEST_REQUEST, _LONGEST_CHOICE = 36, 7  # words
_TRAILING_OFF = ("...", "\u2026", ",", "-")
_EVERYDAY_ZIPF = 4.2  # "weight" is a likely thing to say; "paws" is more likely "pause"
_SURELY_TALK, _TALK_DESPITE_KEYWORDS = 0.5, 0.9
_SHORT, _PERHAPS_TALK = 4, 0.25  # more words that mean nothing are seldom an answer
_CALLED_OUT = ("mum", "mom", "mommy", "mama", "dad", "daddy", "grandma", "grandad", "grandpa")
_THEMED = ("lobby_theme", "lobby_subject")
_MOST_CUTS, _PERHAPS_REQUESTS, _SURE_OF_A_PART, _SURE_OF_ANY_PART = 3, 0.7, 0.6, 0.9
_WORDS_BY_A_NAME = 2  # with more, a slot for people has swallowed a sentence
_SURELY_REFUSED = 0.95
_A_SMALL_SLIP = 0.23  # a cost
_REMOTE = 0.003  # a chance
_WAKE = "lobby_wake"
_PLAUSIBLE = 0.05  # the classifier's chance of an intent that a template nearly fits


@lru_cache(maxsize=256)
def read(text: str, listen: Listen, *, spoken: bool, thorough: bool = False) -> tuple[Parse, ...]:
    """Only a `thorough` reading asks the classifier. It gives table talk as the key "talk"."""
    tokens = tokenise(with_units(text)) if len(text) <= _LONGEST_LINE else []
    words = [token.word for token in tokens if token.word not in fillers().hesitations]
    unfinished = spoken and text.rstrip().endswith(_TRAILING_OFF)
    known = fillers().guess
    if not words or (unfinished and {*known.nouns, *known.homophones}.issuperset(words)):
        return ()
    if listen.sounds and (sounds := as_sounds(words, listen.sounds)):
        return tuple(read_sounds(sounds))
    return tuple(_Reader(tokens, listen, spoken, thorough).read())


class _Reader:
    def __init__(
        self, tokens: Sequence[Token], listen: Listen, spoken: bool, thorough: bool
    ) -> None:
        self._tokens, self._listen = tokens, listen
        self._spoken, self._thorough = spoken, thorough
        self._commands = Commands(Wording.of(tokens), listen)
        self._core, self._called = without_the_host(tokens)

    def read(self) -> list[Parse]:
        """Tries each way to take the line, from the surest to the loosest."""
        if self._called and not self._core:
            found = [Parse(_WAKE, text_of(self._tokens))]
        elif len(self._tokens) > _LONGEST_REQUEST:
            found = self._guesses(guesses_in(self._tokens, spoken=self._spoken))
        else:
            found = self._counted(self._plainly() or self._loosely())
        found = [*map(self._completed, self._claimed(found) or self._listed(found) or found)]
        return answered(found, self._core, self._listen)

    def _counted(self, found: list[Parse]) -> list[Parse]:
        """Names say more than their number: "there are two of us, Mia and Leo"."""
        heads = [it.slots.get("number", 1) for it in found if it.key == "lobby_heads"]
        named = (
            self._meaning.names()
            if heads and self._listen.free == "name" and self._thorough
            else []
        )
        return named if named and heads == [len(named[0].slots["names"])] else found

    def _plainly(self) -> list[Parse]:
        if self._command and not self._command.free:
            return self._exact() or self._mended() or self._by_clause() or self._joined()
        if self._listen.free != "name" and is_french(self._core):
            return [Parse("french", text_of(self._tokens))]
        return self._mended() or self._exact() or self._by_clause() or self._joined()

    def _loosely(self) -> list[Parse]:
        if not (self._thorough and self._core):
            return self._by_rule()
        if len(self._core) <= _LONGEST_CHOICE and (
            choice := self._choice_named(text_of(self._core))
        ):
            return self._as_if_said(choice)
        found = [*map(self._loose, self._by_meaning())]
        if answer := self._value_given(found):
            return answer
        unanswered = all(it.key in (TALK, "text", "guess") or it.chance <= DOUBTFUL for it in found)
        game = strange_game(self._core)
        refused = any(it.key == "cannot" or (it.partial and game) for it in found)
        if refused or (unanswered and is_for_the_host(self._core, self._listen)):
            return [Parse("cannot", text_of(self._tokens), {"noun": game}, loose=True)]
        return found

    def _value_given(self, found: list[Parse]) -> list[Parse]:
        """One value of the kind that is wanted is the answer, unless more is asked for."""
        listen, table = self._listen, phrase_table()
        value = listen.wants and lone_value(self._core, self._commands.spotter, listen)
        if not value or not (answer := self._as_if_said(value)):
            return []
        idle = (TALK, "text", "guess", "lobby_names", answer[0].key, *table.asides)
        for it in found:
            echoes = it.key in table.starts_a_game and [*it.slots] == [listen.wants]
            if not (echoes or it.chance < SURE or it.key in idle) or it.key == "cannot":
                return []
        talk = all(it.key in (TALK, "text") or it.chance < SURE for it in found)
        # The players' names are in much of their talk.
        gossip = listen.wants == "name" and self._meaning.chances.get(answer[0].key, 1) < _REMOTE
        return [] if talk and (gossip or is_for_another(self._core, listen.players)) else answer

    def _choice_named(self, text: str) -> str | None:
        """The one thing or team on offer that is mentioned: "I'd stick with French toast"."""
        listen, text = self._listen, f" {text} "
        offered = [it for it in listen.choices if it in (*listen.claimed, *listen.names)]
        denied = [
            it for it in offered if re.match(f" not (the |an? )?{re.escape(normalise(it))} ", text)
        ]
        named = [
            it for it in offered if it not in denied and (denied or f" {normalise(it)} " in text)
        ]
        plain = denied or not re.search(
            " (no|not|than|(?<!more )like) ", f" {' '.join(self._commands.spotter.words)} "
        )
        return named[0] if len(named) == 1 and plain else None

    def _loose(self, parse: Parse) -> Parse:
        strange = unplaced(parse, self._commands.spotter, self._listen)
        return replace(parse, loose=True, partial=bool(strange))

    def _claimed(self, found: list[Parse]) -> list[Parse]:
        """A noun that the game claims is a guess, though it sounds like a command or like talk."""

        def claim(parse: Parse) -> Parse:
            text = bare(parse.text) if parse.key in (TALK, "text") else parse.text
            claimed = any(is_secret(text, noun) for noun in self._listen.claimed)
            return Parse("guess", bare(text), loose=parse.loose) if claimed else parse

        claimed = [*map(claim, found)]
        return claimed if claimed != found else []

    @cached_property
    def _stock(self) -> Stock:
        return stock_in(self._core, self._listen.players) if self._listen.listed else Stock()

    def _listed(self, found: list[Parse]) -> list[Parse]:
        """A list of things sounds like table talk, or like one of players."""
        stock, listen = self._stock, self._listen
        if not (stock.owned or listen.asks_for_things) or not any(it.offered for it in stock.items):
            return []
        telling = listen.asks_for_things or any(map(self._commands.spotter.all_of, listen.listed))
        vague = stock.plain and telling and all(it.loose or "names" in it.slots for it in found)
        idle = telling and all(it.key in (TALK, "text") for it in found)
        return [Parse("text", text_of(self._tokens))] if vague or idle else []

    def _completed(self, parse: Parse) -> Parse:
        spotter = self._commands.spotter
        words, named = spotter.words, parse.slots.items()
        # A template's slot may hold a keyword that is spotted nowhere else.
        spotted = spotter.keywords()
        own = [
            it for it in named if it[0] in (*self._listen.keywords, "name") and it not in spotted
        ]
        more: dict[str, object] = {
            "keywords": (*own, *spotted),
            "items": self._stock.items,
            "personal": "i" in words and "we" not in words,
        }
        if "seconds" in parse.slots:
            more["direction"] = direction(words)
        if "noun" in parse.slots and not parse.loose:
            more["rating"] = self._rating(alone=False)
        sound = parse.slots.get("sound_2") or parse.slots.get("sound")
        if sound and not self._spoken and sound not in "".join(words):
            # A typed sound is spelled as it is meant, however like another it is.
            near = min(spotter.all_of("sound"), key=lambda it: (it.value != sound, it.cost))
            more["spelled"] = "".join(words[near.start : near.end])
        return replace(parse, slots=more | dict(named), called=parse.called or self._called)

    @cached_property
    def _command(self) -> Command | None:
        if command := self._commands.whole():
            return command
        tokens = once(self._tokens) or as_a_question(self._tokens)
        return Commands(Wording.of(tokens), self._listen).whole() if tokens else None

    def _exact(self) -> list[Parse]:
        """A template that fits all of the words, a named rating, or a plain noun."""
        command, guesses = self._command, self._plain_guesses()
        if command and not self._gives_way(command, guesses) and (found := self._heard(command)):
            return found
        return self._rated() or guesses or self._plain_text() or self._roll_call()

    def _rating(self, *, alone: bool) -> Rating | None:
        scale = self._listen.scale
        return scale and named_rating(self._commands.spotter, scale, alone=alone)

    def _rated(self) -> list[Parse]:
        key, rating = rating_intent(self._listen), self._rating(alone=True)
        return [Parse(key, text_of(self._tokens), {"rating": rating})] if key and rating else []

    def _plain_text(self) -> list[Parse]:
        """A bare noun is for the game to judge, as when the Alien repeats the closest guess."""
        short = self._listen.free == "text" and len(self._core) <= 2 and not self._called
        return self._text() if short and plain_guesses(self._core, self._listen.players) else []

    def _roll_call(self) -> list[Parse]:
        names = roll_call(self._core, self._listen.players) if self._listen.free == "name" else ()
        return [Parse("name", ", ".join(names), {"names": names})] if names else []

    def _plain_guesses(self) -> list[Parse]:
        if self._listen.free != "guess":
            return []
        tokens = [token for token in self._tokens if token.word not in fillers().hesitations]
        texts = plain_guesses(tokens, self._listen.players)
        return (
            []
            if any(is_misspelt(it.split()) for it in texts) and self._slip
            else self._guesses(texts)
        )

    @cached_property
    def _slip(self) -> Command | None:
        return self._commands.misheard()

    def _guesses(self, texts: Sequence[str]) -> list[Parse]:
        """A lone "which" may be a witch, and a player's name a rose, but both are rather talk."""
        if self._listen.free != "guess":
            return []
        written = text_of(self._tokens)
        named = self._spoken and written in {*map(normalise, self._listen.players), *_CALLED_OUT}
        respelled = list(texts) == [fillers().guess.homophones.get(written)]
        return [
            Parse("guess", text, chance=UNLIKELY if named or respelled else 1) for text in texts
        ]

    def _gives_way(self, command: Command, guesses: list[Parse]) -> bool:
        """A noun that sounds like a command is one only if it is spoken, and seldom said."""
        if not guesses or not command.cost:
            return False
        entry = lookup(guesses[0].text)
        everyday = bool(entry and entry.zipf >= _EVERYDAY_ZIPF) or len(self._core) > 1
        return command.misheard or everyday or not self._spoken

    def _heard(self, command: Command) -> list[Parse]:
        """Empty if a slot that takes any words has only caught some talk."""
        if not self._thorough and not {"people", "team"}.isdisjoint(command.slots):
            return []
        if command.intent in PLACES:
            return self._chosen(command.intent)
        parse = Parse(command.intent, command.text)
        heard = slots.from_template(parse, command.slots, self._core, self._listen)
        if heard is None:
            return []
        noun, names = heard.slots.get("noun", ""), heard.slots.get("names", ())
        if "text" in command.slots and not any(map(is_content, noun.split())):
            return []
        if command.intent in _THEMED and not is_a_subject(noun):
            return []
        if command.intent == "lobby_subject" and self._thorough and self._is_refused():
            return []
        named = len(" ".join(names).split()) + command.text.split().count("and")
        free = command.free - len(command.slots.get("any", "").split())
        if names and "team_names" not in heard.slots and free > named + _WORDS_BY_A_NAME:
            return []
        # The classifier takes an intent that it never learned for talk.
        if command.intent not in learned_intents() and {*names} & {*self._listen.players}:
            return [heard]
        wordy = (" " in noun and not lookup(noun)) or "people" in command.slots
        if wordy and command.intent == "toast_it_is":  # "it's a bit heavy"
            return []
        if not (wordy and self._thorough):
            return [heard]
        if several := self._joined():
            return several
        if "text" in command.slots and (choice := self._choice_named(noun)):
            return [heard.with_slots(noun=choice)]
        if self._meaning.is_disowned(command.intent) and "people" in command.slots:
            return []
        chances = self._meaning.chances
        if self._is_refused() and command.intent != "cannot" and not noun:
            return []
        if command.intent in learned_intents() and not (
            command.intent == "lobby_misnamed" and len(names) <= 2
        ):
            return [heard] if chances.get(command.intent, 0) > _PLAUSIBLE else []
        if names:
            return [heard] if chances[TALK] < 1 - _PLAUSIBLE else []
        # A sentence is no sound, though a slot takes it.
        sentence = noun.count(" ") > 1 or self._meaning.requests() or self._value_given([])
        return [] if self._listen.free == "sounds" and sentence else [heard]

    def _is_refused(self) -> bool:
        return self._meaning.chances.get("cannot", 0) > _SURELY_REFUSED

    def _chosen(self, place: str) -> list[Parse]:
        choices, number = self._listen.choices, PLACES[place]
        if number >= len(choices) or (place == "middle_one" and len(choices) != 3):
            return self._text()
        return self._as_if_said(choices[number])

    def _as_if_said(self, choice: str) -> list[Parse]:
        listen = replace(self._listen, choices=(), asks="", wants="")
        return [*read(choice, listen, spoken=self._spoken)]

    def _mended(self) -> list[Parse]:
        """What is left of "teams, no, turns". Of "we give up, only joking", nothing is."""
        if not (mend := mend_in(self._tokens)):
            return []

        def meant(tokens: Sequence[Token]) -> list[Parse]:
            found = self._part(tokens, thorough=self._thorough).read()
            return [it for it in found if it.key not in ("yes", "no", TALK)]

        if (
            text_of(mend.after) in map(normalise, self._listen.choices)
            and len(mend.before) < _SHORT
        ):
            return self._as_if_said(text_of(mend.after))
        wrong = {kind_of(it.key) for it in meant(mend.before)}
        if wrong == {kind_of("cannot")}:  # it may only have been broken off
            wrong |= {kind_of(self._part(mend.before)._meaning.best)}
        for tokens in ways_to_mend(mend, self._listen) if mend.sure or wrong else ():
            found = meant(tokens)
            alike = wrong.intersection(kind_of(it.key) for it in found)
            plain = all(it.key != "text" or it.slots["keywords"] for it in found)
            if found and plain and (alike or (mend.sure and (tokens is mend.after or not wrong))):
                return found
        return [self._talk()] if mend.sure else []

    def _by_clause(self) -> list[Parse]:
        """Exact commands beside each other, or beside guesses: "Frog. What's closest?"."""
        parts: Sequence[Sequence[Token]] = clauses(self._tokens)
        if len(parts) == 1 and self._listen.free == "guess" and len(self._tokens) > 2:
            parts = [self._tokens[:1], self._tokens[1:]]
            if not self._part(parts[0])._plain_guesses() or parts[1][0].word in LINKS:
                return []
        parts = [part for part in parts if not all(is_interjection(it.word) for it in part)]
        found = [self._part(part)._exact() for part in parts] if len(parts) > 1 else []
        heard = [it for part in found for it in part]
        last = found[-1] if found and parts[-1][0].after == "stop" else []
        if not all(found) and last and all(it.key == "guess" for it in last):
            # "No, that's wrong. Frog!"
            return [] if self._names_anyone(last) else last
        # "Wait" and "what" are said to the other players as often as to the host.
        idle = len({it.key for it in heard}) > 1 and any(_is_slight(it) for it in heard)
        if idle or self._names_anyone(heard) or not all(found):
            return []
        if all(it.key == "guess" for it in heard) or any(it.key == "text" for it in heard):
            return []
        once_each = {(it.key, it.text if it.key == "guess" else ""): it for it in heard}
        requests = [it for it in once_each.values() if it.key not in phrase_table().asides]
        return in_order(requests or heard[-1:])  # the "definitely" of "teams, definitely"

    def _joined(self) -> list[Parse]:
        """Cuts "Rosa is joining and let's play in teams" into its requests."""
        tokens, words = self._core, [token.word for token in self._core]
        cuts = [
            place
            for place in range(1, len(words) - 1)
            if words[place] in fillers().joiners or tokens[place].after in ("comma", "stop")
            if not splits_a_duration(words, place)
        ]
        for cut in sorted(cuts, key=lambda it: abs(2 * it - len(words)))[:_MOST_CUTS]:
            joined = words[cut] in ("and", "also")
            sure = self._thorough and cut > 1 and self._meaning.chances[TALK] < _PERHAPS_REQUESTS
            loose = sure and not self._meaning.parts_people(cut)
            rest = tokens[cut + (words[cut] in ("and", "but", "then", "so")) :]
            first = self._part(tokens[:cut], thorough=loose)._requests(joined=joined)
            more = self._part(rest, thorough=loose)._requests(joined=joined) if first else []
            if more and (first[-1].key != more[0].key or not (first[-1].loose or more[0].loose)):
                return in_order(first + more)
        return []

    def _requests(self, *, joined: bool) -> list[Parse]:
        """As one part of a sentence. Each of two requests vouches for the other."""
        together = phrase_table().together
        found = (self._command and self._heard(self._command)) or self._joined()
        if not found and self._thorough and self._core:
            found = [
                replace(self._loose(it), chance=max(it.chance, SURE))
                for it in self._meaning.requests()
                if it.chance >= (_SURE_OF_A_PART if it.key in together else _SURE_OF_ANY_PART)
            ]
        fit = (
            it.key in together or (joined and it.key not in (*phrase_table().asides, "name"))
            for it in found
        )
        return found if all(fit) else []

    def _names_anyone(self, found: Sequence[Parse]) -> bool:
        return any(
            is_personal(it.text.split()[-1]) or it.text.title() in self._listen.players
            for it in found
            if it.key == "guess"
        )

    def _part(self, tokens: Sequence[Token], *, thorough: bool = False) -> "_Reader":
        return _Reader(tokens, self._listen, self._spoken, thorough)

    @cached_property
    def _meaning(self) -> Meaning:
        return Meaning(self._core, self._listen, spoken=self._spoken, called=self._called)

    def _by_meaning(self) -> list[Parse]:
        meaning = self._meaning
        if self._spoken and tuple(text_of(self._core).split()) in fillers().noise:
            return [self._talk()]
        # What has only templates, or is plainly mistyped, the classifier cannot judge.
        slip = self._slip
        unjudged = slip and (slip.intent not in learned_intents() or self._is_misspelt())
        if slip and unjudged and (heard := self._heard(slip)):
            sure = self._is_misspelt() or meaning.chances[TALK] < _SURELY_TALK
            return [replace(it, chance=1 if sure else HEDGED) for it in heard]
        harmless = slip and not is_weighty(slip.intent)
        if found := meaning.requests():
            # A harmless template that is nearly fitted says more than a doubtful meaning.
            if slip and harmless and found[0].chance < SURE and (heard := self._heard(slip)):
                return [replace(it, chance=DOUBTFUL) for it in heard]
            return found
        if self._listen.free == "name" and (found := self._bare_name()):
            return found
        if self._listen.free == "guess" and (found := meaning.guesses()):
            return found
        chances = meaning.chances
        near = slip or self._commands.inside(addressed=self._called)
        if near and not meaning.is_disowned(near.intent):
            chance = chances.get(near.intent, 0) if near.intent in learned_intents() else 1
            cheap = harmless and (chances[TALK] < SURE or _is_nearly_whole(near))
            if (cheap or chance > _PLAUSIBLE) and (heard := self._heard(near)):
                return [replace(it, chance=1 if self._called else DOUBTFUL) for it in heard]
        # Where sounds or keywords are expected, a few odd words may be one of them, misheard.
        named = any(group != "name" for group, _ in self._commands.spotter.keywords())
        named &= len(self._core) <= 2 or chances[TALK] < _TALK_DESPITE_KEYWORDS
        if chances[TALK] >= _SURELY_TALK and not (named or self._listen.free == "sounds"):
            return [self._talk()]
        doubtful = chances[TALK] >= (_SURELY_TALK if len(self._core) <= _SHORT else _PERHAPS_TALK)
        texts = [replace(it, chance=DOUBTFUL if doubtful else 1) for it in self._text()]
        return texts or [replace(self._talk(), chance=DOUBTFUL)]

    def _bare_name(self) -> list[Parse]:
        """Asked who is playing, a lone "hope" is Hope. A rude name arrives to be refused aloud."""
        text = text_of(self._core)
        known = text in fillers().name.given or (not self._spoken and is_noun(text))
        lone = len(self._core) == 1 and known and text not in fillers().guess.talk
        rude = len(self._core) <= 3 and is_rude(text)
        return [Parse("name", text.title(), {"names": (text.title(),)})] if lone or rude else []

    def _is_misspelt(self) -> bool:
        return is_misspelt(token.word for token in self._core)

    def _by_rule(self) -> list[Parse]:
        guesses = self._guesses(guesses_in(self._tokens, spoken=self._spoken))
        if guesses and not self._is_misspelt():
            return guesses
        return (self._heard(self._slip) if self._slip else []) or guesses or self._text()

    def _talk(self) -> Parse:
        return Parse(TALK, text_of(self._tokens), chance=0)

    def _text(self) -> list[Parse]:
        text, keywords = text_of(self._tokens), self._commands.spotter.keywords()
        words = tuple(text.split())
        noise = words in fillers().noise or all(map(is_interjection, words))
        if self._listen.free not in ("text", "sounds") or (self._spoken and noise and not keywords):
            return []
        return [Parse("text", text)]


def _is_nearly_whole(slip: Command) -> bool:
    """So long a likeness is no accident."""
    return slip.length >= _SHORT and slip.cost < _A_SMALL_SLIP


def _is_slight(heard: Parse) -> bool:
    words = heard.text.split()
    return heard.key != "guess" and len(words) < 3 and not any(map(is_content, words))
