"""How far a game has come: all that a snapshot keeps."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from voice.data import Schema
from voice.games.french_toast.rules.roles import HINT_SPACES

FRENCH_TOAST = "French Toast"
ROUNDS = 6
MAX_SEATS = 20

CLOSER, SAME, FARTHER = 1, 0, -1

_Space = Annotated[int, Field(ge=1, le=HINT_SPACES)]


class Guess(Schema):
    text: str
    against: str  # the closest guess at the time
    verdict: int = Field(ge=FARTHER, le=CLOSER)
    chosen: bool = False  # no new guess: an Alien made this earlier one the closest
    round: int = Field(default=0, ge=0, le=ROUNDS)  # since version 3


class Progress(BaseModel):
    model_config = ConfigDict(extra="forbid")

    version: Literal[1, 2, 3] = 3
    mode: str
    host: str
    secret: str  # empty when only a person knows it
    seed: int  # decides the hints drawn and the first team, so a resumed game deals alike
    round: int = Field(default=0, ge=0, le=ROUNDS)
    round_over: bool = True
    guesses: list[Guess] = []
    track: dict[str, _Space] = {}  # in the order given
    discards: list[str] = []
    seats: int = Field(default=0, ge=0, le=MAX_SEATS)  # Earthlings who take turns
    turn: int = Field(default=0, ge=0)  # turns ended so far
    pardoned: list[int] = []  # seats that have had their one turn back on trust
    clues: list[int] = []  # the rounds in which one was bought; since version 2
    told: list[str] = []  # a person's clues, in their own words; since version 3
    second_go: int = -1  # the latest turn in which a player was given one; since version 3

    @model_validator(mode="after")
    def _can_be_played_on(self) -> Self:
        if self.host == "alien" and not (self.secret and len(self.track) == self.round):
            raise ValueError("an Alien has a secret, and gives one hint a round")
        if len(self.track) > ROUNDS or not (self.round or self.round_over):
            raise ValueError("the rounds and the hints do not agree")
        self.version = 3
        return self

    @property
    def trail(self) -> list[str]:
        """Each closest guess in turn."""
        return [FRENCH_TOAST, *(guess.text for guess in self.guesses if guess.verdict == CLOSER)]

    @property
    def closest(self) -> str:
        return self.trail[-1]

    @property
    def guessed(self) -> list[str]:
        return [guess.text for guess in self.guesses if not guess.chosen]

    @property
    def beaten(self) -> set[str]:
        """The guesses that have lost a comparison."""
        decided = (guess for guess in self.guesses if guess.verdict != SAME and not guess.chosen)
        return {it.against if it.verdict == CLOSER else it.text for it in decided}

    @property
    def answers(self) -> list[tuple[str, str, int]]:
        """Each comparison as (closest, guess, verdict). A correction replaces what it overturns."""
        latest = {frozenset((g.against, g.text)): g for g in self.guesses}
        return [(guess.against, guess.text, guess.verdict) for guess in latest.values()]

    def record(self, text: str, verdict: int, *, chosen: bool = False) -> None:
        self.guesses.append(
            Guess(text=text, against=self.closest, verdict=verdict, chosen=chosen, round=self.round)
        )

    def take_back(self) -> Guess:
        """Forgets the latest guess, and any choice that an Alien made after it."""
        while (guess := self.guesses.pop()).chosen:
            pass
        return guess
