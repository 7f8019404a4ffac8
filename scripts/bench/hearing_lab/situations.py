"""Where a game may stand when a noun is said."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from voice.app.rehearsal import rehearse
from voice.games.french_toast.box import deck
from voice.games.french_toast.minds.load import Minds
from voice.protocol.common import Guess
from voice.protocol.listen import Listen
from voice.protocol.setup import Setup
from voice.understanding.policy import Weighed
from voice.words.dictionary import pronunciations
from voice.words.everyday import everyday_nouns
from voice.words.other_names import other_names
from voice.words.sameness import is_secret


class Situation(NamedTuple):
    secret: str
    guessed: str = ""  # before the noun

    def listen(self) -> Listen:
        host = rehearse(Setup("french-toast", "coop", "alien", secret=self.secret))
        host.hear([Weighed(Guess(self.guessed))] if self.guessed else [], 0, 0)
        return host.listen


@cache
def leads() -> dict[str, str]:
    """For each noun, a guess that would bring it to a player's mind."""
    lines = Path(__file__).with_name("associations.tsv").read_text(encoding="utf-8").splitlines()
    return dict(line.split("\t") for line in lines if not line.startswith("#"))


def after(guess: str, noun: str) -> Situation:
    """The secret is the card nearest to `guess`, which so becomes the closest. It is not `noun`."""
    alien = _minds().alien(guess)
    cards = (it.word for it in deck("basic"))
    others = [it for it in cards if not any(_names(word, it) for word in (guess, noun))]
    return Situation(max(others, key=alien.closeness), guess)


def neighbours(noun: str) -> list[str]:
    """The everyday nouns that are one sound away."""
    said = pronunciations(noun)
    return [
        it
        for it, sound in _sounds().items()
        if min((Levenshtein.distance(sound, one) for one in said), default=0) == 1
        and not _names(noun, it)
    ]


def _names(word: str, secret: str) -> bool:
    return any(is_secret(word, it) for it in (secret, *other_names(secret)))


@cache
def _sounds() -> dict[str, str]:
    nouns = sorted(filter(str.islower, everyday_nouns()))
    return {it: ways[0] for it in nouns if (ways := pronunciations(it))}


@cache
def _minds() -> Minds:
    return Minds()
