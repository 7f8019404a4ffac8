"""What one line of text means to a game that is listening for certain things."""

from collections.abc import Sequence
from functools import lru_cache

from voice.protocol.actions import Listen
from voice.protocol.events import Heard
from voice.understanding.intents import Command, Commands
from voice.understanding.keywords import is_misspelt
from voice.understanding.template_fit import Wording
from voice.words.dictionary import lookup
from voice.words.fillers import fillers
from voice.words.guesses import guesses_in
from voice.words.ideas import is_content, is_interjection
from voice.words.names import names_in
from voice.words.tokens import Token, clauses, text_of, tokenise

_LONGEST_LINE = 1000  # characters
_LONGEST_COMMAND = 24  # words
_CALL_WORDS = ("ooga", "booga", "bati")
_TRAILING_OFF = ("...", "\u2026", ",", "-")
_TO_BE = ("is", "are", "was", "were")
_ANSWERS = {"yes": "yes", "yeah": "yes", "yep": "yes", "no": "no", "nope": "no"}


def read_sounds(sounds: Sequence[str]) -> list[Heard]:
    """Parts the two calls from lexicon sounds. A pause may have cut off a call's start."""
    found: list[Heard] = []
    run: list[str] = []
    for sound in (*sounds, ""):
        if sound not in ("booga", "bati", ""):
            run.append(sound)
            continue
        if sound == "booga" and run[-1:] == ["ooga"]:
            run.pop()
        if run:
            found.append(Heard("sounds", " ".join(run), sounds=tuple(run)))
        elif sound == "bati" and found and found[-1].intent in ("ooga_booga", "bati"):
            found.pop()
        run = []
        if sound == "booga":
            found.append(Heard("ooga_booga", "ooga booga"))
        elif sound == "bati":
            found.append(Heard("bati", "ooga booga bati"))
    return found


@lru_cache(maxsize=256)
def read(text: str, listen: Listen, *, spoken: bool) -> tuple[Heard, ...]:
    tokens = tokenise(text) if len(text) <= _LONGEST_LINE else []
    words = [token.word for token in tokens if token.word not in fillers().hesitations]
    unfinished = spoken and text.rstrip().endswith(_TRAILING_OFF)
    known = fillers().guess
    if not words or (unfinished and {*known.nouns, *known.homophones}.issuperset(words)):
        return ()
    if listen.sounds and (sounds := _as_sounds(words, {*listen.sounds, *_CALL_WORDS})):
        return tuple(read_sounds(sounds))
    return tuple(_Reader(tokens, listen, spoken).read())


def _as_sounds(words: list[str], sounds: set[str]) -> list[str]:
    """Nothing unless every word is a sound, or half of one: "zip zap"."""
    found = []
    while words:
        size = 1 if words[0] in sounds else 2
        found.append("".join(words[:size]))
        words = words[size:]
    return found if sounds.issuperset(found) else []


class _Reader:
    def __init__(self, tokens: Sequence[Token], listen: Listen, spoken: bool) -> None:
        self._tokens = tokens
        self._listen = listen
        self._spoken = spoken
        self._commands = Commands(Wording.of(tokens), listen)

    def read(self) -> list[Heard]:
        """Tries each way to take the line, from the surest to the loosest."""
        free = self._free(self._tokens)
        if len(self._tokens) > _LONGEST_COMMAND:
            return free or self._text()
        command = self._commands.whole() or self._reworded()
        if command and command.length == 1 and command.intent not in self._listen.intents:
            command = self._answer() or command  # "No, wait!"
        if command and not (free and self._gives_way(command, free)):
            return [self._heard(command, self._commands)]
        if by_clause := self._by_clause():
            return by_clause
        if free and all(map(_is_plausible, free)):
            return free
        if not self._may_be_a_guess() and (command := self._commands.misheard()):
            return [self._heard(command, self._commands)]
        if free:
            return free
        # A game that takes any text finds its own meaning in the keywords.
        if not (self._listen.free in ("text", "sounds") and self._commands.spotter.keywords()):
            addressed = self._is_addressed() and self._listen.free not in ("text", "sounds")
            if command := self._commands.inside(addressed=addressed) or self._answer():
                return [self._heard(command, self._commands)]
        return self._text()

    def _reworded(self) -> Command | None:
        tokens = _once(self._tokens) or _as_a_question(self._tokens)
        return Commands(Wording.of(tokens), self._listen).whole() if tokens else None

    def _gives_way(self, command: Command, free: list[Heard]) -> bool:
        """A noun is a command only if it sounds exactly like one, and then only when spoken."""
        if not all(map(_is_plausible, free)):
            return False
        return command.misheard or (command.cost > 0 and not self._spoken)

    def _may_be_a_guess(self) -> bool:
        entries = [lookup(token.word) for token in self._tokens]
        return self._listen.free == "guess" and all(e and e.noun_share >= 0.3 for e in entries)

    def _is_addressed(self) -> bool:
        text = f" {text_of(self._tokens)} "
        return not self._spoken or any(f" {' '.join(name)} " in text for name in fillers().host)

    def _by_clause(self) -> list[Heard]:
        """Commands beside other things: "Frog. What's closest?" or "Pause! Pause!"."""
        parts = clauses(self._tokens)
        if len(parts) < 2:
            return []
        found: list[list[Heard] | None] = []  # None stands for talk
        weak: list[list[Heard]] = []
        for part in parts:
            commands = Commands(Wording.of(part), self._listen)
            command = commands.whole()
            if command and not command.cost:
                found.append([self._heard(command, commands)])
                if command.length < 3:
                    weak.append(found[-1] or [])
            elif not all(is_interjection(token.word) for token in part):
                found.append(self._free(part) or None)
        heard = [it for part in found if part for it in part]
        if len({it.intent for it in heard}) > 1 or None in found:
            # "Wait" and "what" are said to the other players as often as to the host.
            talk = None in found and not self._is_addressed()
            idle = [p[0] for p in weak if talk or not any(map(is_content, p[0].text.split()))]
            heard = [it for it in heard if it not in idle]
        if all(it.intent in ("guess", "name") for it in heard):
            return []
        if None in found and self._listen.free in ("text", "sounds"):
            return []
        return [it for place, it in enumerate(heard) if not _repeats(it, heard[:place])]

    def _answer(self) -> Command | None:
        """A plain yes or no, and then anything: "yes I would love that"."""
        words = [token.word for token in self._tokens if token.word not in fillers().hesitations]
        intent = _ANSWERS.get(words[0])
        if intent not in self._listen.intents or self._listen.free != "nothing" or len(words) > 8:
            return None
        unsure = words[1:2] in (["idea"], ["one"], ["clue"], ["but"]) or _ANSWERS.keys() & words[1:]
        return None if unsure or intent is None else Command(intent, " ".join(words))

    def _heard(self, command: Command, commands: Commands) -> Heard:
        return Heard(command.intent, command.text, command.slots, commands.spotter.keywords())

    def _free(self, tokens: Sequence[Token]) -> list[Heard]:
        if self._listen.free == "guess":
            texts = guesses_in(tokens, spoken=self._spoken)
        elif self._listen.free == "name":
            texts = names_in(tokens, spoken=self._spoken)
        else:
            return []
        keywords = self._commands.spotter.keywords() if texts else ()
        written = text_of(tokens)
        respelled = texts == [fillers().guess.homophones.get(written)]
        slots = {"written": written} if respelled else {}
        return [Heard(self._listen.free, text, slots, keywords) for text in texts]

    def _text(self) -> list[Heard]:
        text, keywords = text_of(self._tokens), self._commands.spotter.keywords()
        words = tuple(text.split())
        noise = words in fillers().noise or all(map(is_interjection, words))
        if self._listen.free not in ("text", "sounds") or (self._spoken and noise and not keywords):
            return []
        return [Heard("text", text, keywords=keywords)]


def _once(tokens: Sequence[Token]) -> Sequence[Token]:
    """The "go" of "go go go", or nothing if the words do not repeat."""
    words = [token.word for token in tokens]
    sizes = range(1, len(words) // 2 + 1)
    return next((tokens[:n] for n in sizes if words == words[:n] * (len(words) // n)), ())


def _as_a_question(tokens: Sequence[Token]) -> Sequence[Token]:
    """Turns "tell me what the hints are" into "tell me what are the hints"."""
    words = [token.word for token in tokens]
    asks = next((n for n, word in enumerate(words) if n and word in ("what", "who")), len(words))
    verb = next((n for n in range(asks + 2, len(words)) if words[n] in _TO_BE), None)
    if verb is None:
        return ()
    return [*tokens[: asks + 1], tokens[verb], *tokens[asks + 1 : verb], *tokens[verb + 1 :]]


def _is_plausible(heard: Heard) -> bool:
    """Any name is, and a guess of real words: "repete" is more likely a slip."""
    return heard.intent == "name" or not is_misspelt(heard.text.split())


def _repeats(heard: Heard, earlier: Sequence[Heard]) -> bool:
    free = heard.intent in ("guess", "name")
    return any(
        (it.intent, it.slots) == (heard.intent, heard.slots) and (not free or it.text == heard.text)
        for it in earlier
    )
