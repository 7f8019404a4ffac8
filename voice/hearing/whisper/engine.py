"""An adapted Whisper (docs/hearing.md). It writes plain lower-case words."""

from collections.abc import Mapping
from functools import cached_property, lru_cache, partial
from pathlib import Path

from voice.assets.spelling import Spelling
from voice.audio.samples import RATE_HZ, Samples
from voice.hearing.prior import favourites, noun_prior, prior
from voice.hearing.rescoring import Reading, rescore
from voice.hearing.transcript import Transcript
from voice.hearing.whisper.mel import features
from voice.hearing.whisper.network import Network
from voice.hearing.whisper.pauses import count_pauses, with_commas
from voice.hearing.whisper.search import Guide, Search
from voice.hearing.wording import wording
from voice.protocol.expectation import Expectation
from voice.protocol.listen import Listen
from voice.words.dictionary import common_nouns
from voice.words.everyday import everyday_nouns
from voice.words.spelling import plurals
from voice.words.tokens import normalise, spell_digits

_TOKENS_A_SECOND = 6
_NOUNS = 8000


class WhisperRecogniser:
    def __init__(self, model_dir: Path) -> None:
        self._spelling, self._network = Spelling(model_dir), Network(model_dir)
        self._spell = lru_cache(maxsize=16384)(self._spelling.spell)
        self._search = lru_cache(maxsize=2)(self._plan)

    def feed(self, utterance: int, samples: Samples, listen: Listen) -> None:
        """Whisper does not stream, but its search can be made ready while the player speaks."""
        self._search(listen, listen.expected)

    def transcribe(self, utterance: int, samples: Samples, listen: Listen) -> Transcript:
        return rescore(self.readings(samples, listen), listen)

    def readings(self, samples: Samples, listen: Listen) -> list[Reading]:
        most_tokens = round(1 + _TOKENS_A_SECOND * len(samples) / RATE_HZ)
        hearing = self._network.hear(features(samples))
        found = self._search(listen, listen.expected).run(hearing, most_tokens)
        pauses = count_pauses(samples)
        return [(with_commas(text, pauses), fit) for text, fit in found]

    @cached_property
    def _nouns(self) -> Guide:
        return self._guide(
            {it: noun_prior(it) for it in (*common_nouns(_NOUNS), *everyday_nouns())}
        )

    def _guide(self, priors: Mapping[str, float]) -> Guide:
        return Guide({self._spell(text.lower()): odds for text, odds in priors.items()})

    def _plan(self, listen: Listen, expected: Expectation) -> Search:
        guessing = listen.free == "guess"
        guides = [self._guide(favourites(listen)), *([self._nouns] if guessing else [])]
        sought = [spell_digits(normalise(text)) for text in expected.sought]
        spelled = [self._spell(form) for text in sought for form in (text, *plurals(text))]
        odds = partial(prior, listen=listen)
        return Search(self._spelling, guides, spelled, odds, wording(listen), guessing)
