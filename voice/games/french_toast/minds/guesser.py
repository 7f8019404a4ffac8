"""The host as an Earthling: it guesses a person's noun."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from voice.games.french_toast.minds.beliefs import OPENING, Answer, Beliefs, chance_closer
from voice.games.french_toast.minds.evidence import Evidence
from voice.games.french_toast.minds.facts import things
from voice.games.french_toast.minds.table import key
from voice.games.french_toast.minds.vectors import Floats, chances
from voice.games.french_toast.rules.intents import HINTS
from voice.words.guesses import bare, forbidden
from voice.words.other_names import is_other_name, other_names
from voice.words.phrases import phrase_table
from voice.words.spelling import singular
from voice.words.templates import expand

_CANDIDATES = 150
_SUSPECTS = 600
# What a guess's chance of winning outright is worth, against one nat of information.
_WORTH_OF_A_WIN = 6.0
# Varies the opening from game to game, and fades so as not to spoil the ending.
_WHIM = 0.1
_FAMILIAR = 1.0  # the log odds in favour of a thing that a child knows
# Whoever gives clues is most likely a child. The more there is to say of a thing, the likelier a
# child is to choose it, while how often adults write of it counts for less.
_FAVOURITE, _FEWEST_FACTS, _ADULT_DISCOUNT = 1.7, 3, 0.6
_CARELESS = 0.5  # the chance that such an Alien says "no" to every wrong guess, however close
_TRUST_IN_ANSWERS = 0.2  # until such an Alien has once said "closer"
# What it is worth that everyone at the table knows the guess, in nats.
_PLAINNESS = 0.15
_PLAIN_GUESSES = 16
_SALIENCE = 0.6  # the worth of a hint as a clue, beside its worth as a rating
_LOW, _HIGH = 2, 5  # ratings
_RECOGNISED = 0.78  # a clue's cosine with a fact
_BORNE_OUT = 0.55  # how well the nouns that a clue suggests must suit a hint


class Guesser:
    def __init__(self, beliefs: Beliefs, evidence: Evidence, seed: int) -> None:
        self._beliefs, self._evidence = beliefs, evidence
        self._keys = [key(word.lower()) for word in beliefs.words]
        self._familiar = np.array([word in things() for word in beliefs.words])
        told = [max(len(things().get(word, ())), _FEWEST_FACTS) for word in beliefs.words]
        self._childlike = _FAVOURITE * np.log(told) - _ADULT_DISCOUNT * beliefs.prior
        self._whims = _WHIM * np.random.default_rng(abs(seed)).random(len(beliefs.words))

    def guess(
        self,
        answers: Sequence[Answer],
        hints: Mapping[str, float],
        closest: str,
        clues: Sequence[str] = (),
    ) -> str:
        said = {closest, *(word for answer in answers for word in answer[:2])}
        # A bunny would have won when it said "rabbit".
        said |= {name for word in said for name in other_names(word) if is_other_name(word, name)}
        spent = {key(form) for word in said for form in (word.lower(), singular(bare(word)))}
        fresh = np.flatnonzero([each not in spent for each in self._keys])
        if not fresh.size:
            fresh = np.arange(len(self._keys))
        odds = self._beliefs.log_odds(answers, hints, _CARELESS * bool(clues))
        # Without clues the Alien may be an adult, so simple guesses only come first.
        childish = 1.0 if clues else max(1 - len(answers) / _PLAIN_GUESSES, 0)
        plain = self._familiar * childish
        odds += _FAMILIAR * plain + childish * self._childlike
        odds += sum(map(self._evidence.log_odds, clues))
        # Whoever picks "slow" for a hint has more likely a snail in mind than a cake.
        odds += _SALIENCE * childish * sum(map(self._evidence.log_odds, _in_words(hints)))
        suspects = fresh[np.argsort(-odds[fresh])[:_SUSPECTS]]
        belief = chances(odds[suspects])

        # Prefer a likely noun whose answer is hard to foresee, since that answer tells most.
        vectors = self._beliefs.vectors[suspects]
        bar = self._beliefs.cosines(closest)[suspects]
        closer = chance_closer(vectors[:_CANDIDATES] @ vectors.T - bar)
        information = _entropy(closer @ belief) - _entropy(closer) @ belief
        if clues and closest == OPENING:
            information *= _TRUST_IN_ANSWERS
        worth = information + _WORTH_OF_A_WIN * belief[:_CANDIDATES]
        worth += _PLAINNESS * plain[suspects[:_CANDIDATES]]
        worth += self._whims[suspects[:_CANDIDATES]] / (1 + len(answers))
        ranked = [self._beliefs.words[int(suspects[place])] for place in np.argsort(-worth)]
        # It keeps the rules that it holds players to.
        return next((word for word in ranked if not forbidden(word)), ranked[0])

    def recognises(self, clue: str) -> bool:
        return self._evidence.nearest_fact(clue) >= _RECOGNISED

    def bears_out(self, clue: str, hint: str, rating: int) -> bool:
        if not self.recognises(clue):
            return True  # a figure of speech: "it costs a fortune"
        odds = self._beliefs.log_odds((), {})
        odds += self._childlike + self._evidence.log_odds(clue)
        return float(chances(odds) @ self._beliefs.fit(hint, rating)) >= _BORNE_OUT


def _in_words(hints: Mapping[str, float]) -> Iterator[str]:
    opposites = phrase_table().keywords[HINTS.opposites]
    for hint, rating in hints.items():
        if rating >= _HIGH:
            yield hint
        elif rating <= _LOW and hint in opposites and hint != "alive":  # a chair is not dead
            yield " ".join(next(expand(opposites[hint][0])))


def _entropy(chance: Floats) -> Floats:
    return np.asarray(-chance * np.log(chance) - (1 - chance) * np.log(1 - chance), np.float32)
