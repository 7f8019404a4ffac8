"""What the ear and the understanding are told of the speech to come."""

from dataclasses import dataclass, field
from typing import Literal

from voice.protocol.expectation import Expectation
from voice.protocol.intents import Scale

Free = Literal["nothing", "guess", "name", "text", "sounds"]
Asks = Literal["", "openly", "firmly"]  # a firm question takes hardly any other answer


@dataclass(frozen=True)
class Listen:
    """What can be said now. A game gives the setting, and the host adds what its moves take."""

    intents: tuple[str, ...] = ()  # keys of the phrase table, but for the commands of every state
    free: Free = "nothing"  # how to take speech that is none of them
    keywords: tuple[str, ...] = ()  # groups of the phrase table to spot in any speech
    sounds: tuple[str, ...] = ()  # the lexicon's sounds, in lower case
    names: tuple[str, ...] = ()  # players and teams; spotted as the keyword group "name"
    asks: Asks = ""  # a yes or a no is awaited, so one counts even with a remark after it
    choices: tuple[str, ...] = ()  # the answers on offer, in the order in which they were put
    wants: str = ""  # the kind of value that is asked for: "number", "noun" or a keyword group
    overhears: bool = False  # table talk arrives too, for a move that takes it
    players: tuple[str, ...] = ()  # all at the table, whom the lobby adds
    teams: tuple[str, ...] = ()  # likewise
    idle: bool = False  # a guess would be taken, but no round is on, so a request is likelier
    dozing: bool = False  # the host stirs only when it is called, or told goodnight
    missed: bool = False  # it has said "sorry?" since it last understood, perhaps to a television
    claimed: tuple[str, ...] = ()  # nouns that are a guess, even if they sound like a command
    # With any, things that are named arrive as `items`. A list that holds a keyword of these
    # groups is no request, and nor is any list once the game `asks_for_things`.
    listed: tuple[str, ...] = ()
    asks_for_things: bool = False
    scale: Scale | None = None  # on which a thing may be rated
    # It changes with every guess, and only the ear reads it, so it is no part of a cache's key.
    expected: Expectation = field(default_factory=Expectation, compare=False)

    @property
    def awaits(self) -> bool:
        """Whether what is lost may be the answer to a question, and so is worth a "sorry?"."""
        return self._has_asked and not (self.dozing or self.missed)

    @property
    def keen(self) -> bool:
        """Whether the ear may take more in: any noun is a guess, but few sentences are requests."""
        playing = self.free in ("guess", "sounds") and not (self.idle or self._has_asked)
        return not (self.dozing or playing)

    @property
    def _has_asked(self) -> bool:
        return bool(self.asks or self.choices or self.wants or self.free == "name")
