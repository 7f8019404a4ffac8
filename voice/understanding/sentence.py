"""What one line of text means to a game that is listening for certain things."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

from voice.protocol.common import COMMON_INTENTS, PLACES
from voice.protocol.intents import kind_of
from voice.protocol.listen import Listen
from voice.understanding import slots
from voice.understanding.answering import answered, choice_named, value_given
from voice.understanding.calls import as_sounds, read_sounds
from voice.understanding.classifier import TALK, learned_intents
from voice.understanding.durations import splits_a_duration, with_units
from voice.understanding.guessing import plain_guesses
from voice.understanding.items import Stock, is_a_list, stock_in
from voice.understanding.keywords import is_misspelt
from voice.understanding.limits import is_for_the_host, is_french, strange_game, unplaced
from voice.understanding.meaning import Meaning, rating_intent
from voice.understanding.mending import mend_in, ways_to_mend
from voice.understanding.parse import DOUBTFUL, SURE, UNLIKELY, Parse, in_order, is_weighty
from voice.understanding.people import bare_name, introduction, roll_call
from voice.understanding.ratings import named_rating
from voice.understanding.rewording import as_a_question, once, unstretched, without_the_host
from voice.understanding.template_fit import Wording
from voice.understanding.template_search import Command, Commands
from voice.words.dictionary import lookup
from voice.words.fillers import fillers
from voice.words.guesses import bare, guesses_in
from voice.words.names import is_personal
from voice.words.noun_phrases import LINKS, is_content, is_interjection
from voice.words.phrases import phrase_table
from voice.words.sameness import is_secret
from voice.words.tokens import Token, clauses, normalise, text_of, tokenise

_LONGEST_LINE = 1000  # characters
_LONGEST_REQUEST = 36  # words
_TRAILING_OFF = ("...", "\u2026", ",", "-")
_EVERYDAY_ZIPF = 4.2  # "weight" is a likely thing to say; "paws" is more likely "pause"
_SURELY_TALK, _TALK_DESPITE_KEYWORDS = 0.5, 0.9
_SHORT, _PERHAPS_TALK = 4, 0.25  # more words that mean nothing are seldom an answer
_CALLED_OUT = ("mum", "mom", "mommy", "mama", "dad", "daddy", "grandma", "grandad", "grandpa")
_MOST_CUTS, _PERHAPS_REQUESTS, _SURE_OF_A_PART, _SURE_OF_ANY_PART = 3, 0.7, 0.6, 0.9
_SURELY_REFUSED = 0.95
_WAKE = "lobby_wake"
_PLAUSIBLE = 0.05  # the classifier's chance of an intent that a template nearly fits
_AGAINST_TALK = 0.5  # and its share of the chance of talk: "that was hard" is not "too hard"


@lru_cache(maxsize=256)
def read(text: str, listen: Listen, *, spoken: bool, thorough: bool = False) -> tuple[Parse, ...]:
    """Only a `thorough` reading asks the classifier. It gives table talk as the key "talk"."""
    tokens = [*map(unstretched, tokenise(with_units(text)))] if len(text) <= _LONGEST_LINE else []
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
        self._core, self._called = without_the_host(tokens)
        self._meaning = Meaning(self._core, listen, spoken=spoken, called=self._called)
        self._commands, self._spotter = self._meaning.commands, self._meaning.spotter

    def read(self) -> list[Parse]:
        """Tries each way to take the line, from the surest to the loosest."""
        if self._called and not self._core:
            found = self._as(_WAKE)
        elif len(self._tokens) > _LONGEST_REQUEST:
            found = self._guesses(guesses_in(self._tokens, spoken=self._spoken))
        else:
            found = [one for it in self._plainly() or self._loosely() for one in self._chosen(it)]
        if [it.key for it in found] == [TALK] and self._meaning.is_for_another and not self._called:
            found = [Parse(TALK, "", chance=0)]  # not even to be overheard
        else:
            stock = stock_in(self._core, self._listen.players) if self._listen.listed else Stock()
            listed = is_a_list(stock, found, self._spotter, self._listen)
            found = self._claimed(found) or (self._as("text") if listed else found)
            found = [self._completed(it).with_slots(items=stock.items) for it in found]
        return answered(found, self._core, self._listen)

    def _plainly(self) -> list[Parse]:
        if self._command and not self._command.free and (found := self._exact()):
            return found
        if self._listen.free != "name" and is_french(self._core):
            return self._as("french")
        return self._mended() or self._exact() or self._by_clause() or self._joined()

    def _loosely(self) -> list[Parse]:
        if not (self._thorough and self._core):
            return self._by_rule()
        found = [*map(self._loose, self._by_meaning())]
        if answer := value_given(found, self._meaning, self._as_if_said):
            return answer
        unanswered = all(it.key in (TALK, "text", "guess") or it.chance <= DOUBTFUL for it in found)
        game = strange_game(self._core)
        refused = any(it.key == "cannot" or (it.partial and game) for it in found)
        if refused or (unanswered and is_for_the_host(self._core, self._spotter, self._listen)):
            return [Parse("cannot", text_of(self._tokens), {"noun": game}, loose=True)]
        return found

    def _loose(self, parse: Parse) -> Parse:
        """A command of the host's is as good as exact if a template and the classifier agree."""
        partial = bool(unplaced(parse, self._spotter, self._listen))
        if parse.chance >= SURE and parse.key in self._meaning.backed & {*COMMON_INTENTS}:
            return replace(parse, chance=1, partial=partial)
        return replace(parse, loose=True, partial=partial)

    def _claimed(self, found: list[Parse]) -> list[Parse]:
        """A noun that the game claims is a guess, though it sounds like a command or like talk."""

        def claim(parse: Parse) -> Parse:
            text = bare(parse.text) if parse.key in (TALK, "text") else parse.text
            claimed = any(is_secret(text, noun) for noun in self._listen.claimed)
            return Parse("guess", bare(text), loose=parse.loose) if claimed else parse

        claimed = [*map(claim, found)]
        return claimed if claimed != found else []

    def _completed(self, parse: Parse) -> Parse:
        parse = slots.completed(parse, self._spotter, self._listen, spoken=self._spoken)
        return replace(parse, called=self._called)

    @cached_property
    def _command(self) -> Command | None:
        if command := self._commands.whole():
            return command
        tokens = once(self._core) or as_a_question(self._core)
        return Commands(Wording.of(tokens), self._listen).whole() if tokens else None

    def _exact(self) -> list[Parse]:
        """A template that fits all of the words, a named rating, or a plain noun."""
        command, guesses = self._command, self._plain_guesses()
        if command and not self._gives_way(command, guesses) and (found := self._heard(command)):
            return found
        names = roll_call(self._core, self._listen.players) if self._listen.free == "name" else ()
        return self._rated() or guesses or self._plain_text() or introduction(names)

    def _rated(self) -> list[Parse]:
        key, scale = rating_intent(self._listen), self._listen.scale
        rating = scale and named_rating(self._spotter, scale, alone=True)
        return [Parse(key, text_of(self._tokens), {"rating": rating})] if key and rating else []

    def _plain_text(self) -> list[Parse]:
        """A bare noun is for the game to judge, as when the Alien repeats the closest guess."""
        short = self._listen.free == "text" and len(self._core) <= 2 and not self._called
        return self._text() if short and plain_guesses(self._core, self._listen.players) else []

    def _plain_guesses(self) -> list[Parse]:
        if self._listen.free != "guess":
            return []
        tokens = [token for token in self._tokens if token.word not in fillers().hesitations]
        texts = plain_guesses(tokens, self._listen.players)
        slip = any(is_misspelt(it.split()) for it in texts) and self._commands.misheard
        return [] if slip else self._guesses(texts)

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
        if not (heard := slots.from_template(command, self._core, self._listen)):
            return []
        noun, names = heard.slots.get("noun", ""), heard.slots.get("names", ())
        wordy = (" " in noun and not lookup(noun)) or "people" in command.slots
        if not (self._thorough and (wordy or heard.key in phrase_table().subjects)):
            return [heard]
        # The classifier takes an intent that it never learned for talk.
        learned, meaning = heard.key in learned_intents(), self._meaning
        if not learned and {*names} & {*self._listen.players}:
            return [heard]
        if wordy and slots.spare_words(command, names) > 0 and (several := self._joined()):
            return several
        if choice := noun and choice_named(noun, self._listen):
            return [heard.with_slots(noun=choice)]
        if heard.key in phrase_table().subjects and not wordy and command.words[-1] == "one":
            return [heard]  # "a pirate one" can only be a theme, however like a wish it sounds
        chances = meaning.chances
        refused = chances.get("cannot", 0) > _SURELY_REFUSED
        if refused or ("people" in command.slots and meaning.is_disowned(heard.key)):
            return []
        if learned:  # whatever is said of a name or two sounds like an introduction
            chance = chances.get(heard.key, 0) + chances.get("name", 0) * (0 < len(names) <= 2)
            return [heard] if chance > _PLAUSIBLE else []
        if names:
            return [heard] if chances[TALK] < 1 - _PLAUSIBLE else []
        # A sentence is no sound, though a slot takes it.
        sentence = self._listen.free == "sounds" and (noun.count(" ") > 1 or meaning.requests())
        return [] if sentence else [heard]

    def _chosen(self, parse: Parse) -> list[Parse]:
        """Puts the choice in place of "the second one"."""
        choices, number = self._listen.choices, PLACES.get(parse.key)
        if number is None:
            return [parse]
        if number >= len(choices) or (parse.key == "middle_one" and len(choices) != 3):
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

        before = meant(mend.before)
        wrong = {kind_of(it.key) for it in before}
        # As "make the rounds forty" is.
        broken_off = before and all(it.key == "cannot" or it.chance < SURE for it in before)
        for tokens in ways_to_mend(mend, self._listen) if mend.sure or wrong else ():
            found = meant(tokens)
            alike = broken_off or wrong.intersection(kind_of(it.key) for it in found)
            plain = all(it.key != "text" or it.slots["keywords"] for it in found)
            if found and plain and (alike or (mend.sure and (tokens is mend.after or not wrong))):
                return found
        return self._as(TALK, 0) if mend.sure else []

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
        requests = [it for it in heard if it.key not in phrase_table().asides]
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
            joined = words[cut] in ("and", "also", "but")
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
                # "And she wants to play" only goes on with the part before it.
                if it.slots or "people" not in slots.slots_of(it.key)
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

    def _by_meaning(self) -> list[Parse]:
        meaning, slip, free = self._meaning, self._commands.misheard, self._listen.free
        if self._spoken and tuple(text_of(self._core).split()) in fillers().noise:
            return self._as(TALK, 0)
        # The classifier cannot judge what is plainly mistyped.
        if slip and self._is_misspelt() and (found := self._heard(slip)):
            return found
        found = meaning.requests()
        if not found and free == "name":
            found = introduction(bare_name(self._core, spoken=self._spoken))
        if found := found or (meaning.guesses() if free == "guess" else []):
            return found
        chances = meaning.chances
        if near := slip or self._commands.inside(addressed=self._called):
            chance = chances.get(near.intent, 0) if near.intent in learned_intents() else 1
            # So long a likeness is no accident.
            cheap = slip and len(slip.words) >= _SHORT and not is_weighty(slip.intent)
            least = max(_PLAUSIBLE, chances[TALK] * _AGAINST_TALK)
            likely = (cheap or chance > least) and not meaning.is_disowned(near.intent)
            if likely and (heard := self._heard(near)):
                return [replace(it, chance=1 if self._called else DOUBTFUL) for it in heard]
        # Where sounds or keywords are expected, a few odd words may be one of them, misheard.
        named = any(group != "name" for group, _ in self._spotter.keywords())
        named &= len(self._core) <= 2 or chances[TALK] < _TALK_DESPITE_KEYWORDS
        if chances[TALK] >= _SURELY_TALK and not (named or free == "sounds"):
            return self._as(TALK, 0)
        doubtful = chances[TALK] >= (_SURELY_TALK if len(self._core) <= _SHORT else _PERHAPS_TALK)
        texts = [replace(it, chance=DOUBTFUL if doubtful else 1) for it in self._text()]
        return texts or self._as(TALK, DOUBTFUL)

    def _is_misspelt(self) -> bool:
        return is_misspelt(token.word for token in self._core)

    def _by_rule(self) -> list[Parse]:
        guesses = self._guesses(guesses_in(self._tokens, spoken=self._spoken))
        if guesses and not self._is_misspelt():
            return guesses
        slip = self._commands.misheard
        return (slip and self._heard(slip)) or guesses or self._text()

    def _as(self, key: str, chance: float = 1) -> list[Parse]:
        return [Parse(key, text_of(self._tokens), chance=chance)]

    def _text(self) -> list[Parse]:
        words = tuple(token.word for token in self._tokens)
        noise = self._spoken and (words in fillers().noise or all(map(is_interjection, words)))
        listened = self._listen.free in ("text", "sounds")
        return self._as("text") if listened and (self._spotter.keywords() or not noise) else []


def _is_slight(heard: Parse) -> bool:
    words = heard.text.split()
    return heard.key != "guess" and len(words) < 3 and not any(map(is_content, words))
