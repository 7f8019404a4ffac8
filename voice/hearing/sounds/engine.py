"""Hears Toi Aider Moi's sounds, which a recogniser of words would turn into English."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from voice.assets import store
from voice.audio.samples import RATE_HZ, Samples
from voice.hearing.prior import is_expected
from voice.hearing.sounds.ear import FRAME_S, Frames, PhonemeEar, network_id
from voice.hearing.sounds.phones import BLANK, phones_of_words
from voice.hearing.sounds.search import Stretch, best_run, spelled
from voice.hearing.sounds.takes import Takes
from voice.hearing.sounds.ways import question_ways, run_ways
from voice.hearing.transcript import Recogniser, Transcript
from voice.protocol.events import Alternative
from voice.protocol.listen import Listen
from voice.words.dictionary import lookup
from voice.words.sounds import sound_cards
from voice.words.tokens import tokenise

# Costs are in nats, and misfits in nats a phoneme.
_SURE = 0.7  # up to here a second opinion is not worth its time
_SHORT = 2.7  # phonemes that earn no slack: "long" and "thing" are that near to KONG and BING
_POSSIBLE = 3.0
_LEARNABLE = 4.5
_WORST_PART = 1.0  # how much worse than its whole run one sound may be
# The network leans towards the sounds, so plain words may cost this much more and still win:
_WORDS_LEAD = 1.0
_CONFIDENT_LEAD = 6.0  # times the word recogniser's probability
_EXPECTED_LEAD = 3.0  # for a command, and for any words when the game expects no sounds
_FAMILIAR_ZIPF = 2.8
_LONGEST_S = 12.0
_LONGEST_TAKE_S = 1.8


class SoundRecogniser:
    """Wraps a recogniser of `words`. `learned` is what `export` gave on another day."""

    def __init__(self, words: Recogniser, learned: Mapping[str, Any] | None = None) -> None:
        self._words = words
        self._learned = learned

    @cached_property
    def _ear(self) -> PhonemeEar:
        return store.load("whisper-base", PhonemeEar)

    @cached_property
    def _takes(self) -> Takes:
        return Takes(network_id(), self._learned)

    def warm(self) -> None:
        """Loads the models now, so that the first sound does not wait for them."""
        self._takes.best_run((), self._ear(np.zeros(RATE_HZ, np.float32)), ())

    def rest(self) -> None:
        """Frees the models, but not what was learned, until sounds are next wanted."""
        self.__dict__.pop("_ear", None)

    def feed(self, utterance: int, samples: Samples, listen: Listen) -> None:
        self._words.feed(utterance, samples, listen)

    def transcribe(self, utterance: int, samples: Samples, listen: Listen) -> Transcript:
        frames = self._frames(samples) if listen.sounds else None
        if frames is None:
            return self._words.transcribe(utterance, samples, listen)
        run = self._run(frames, listen)
        found = Transcript(sounds=tuple(name for stretch in run for name in stretch.way.names))
        if not _is_sure(run):
            questions = question_ways(listen.intents, listen.sounds)
            question = best_run(frames.costs, questions, single=True)
            if _misfit(question) <= _POSSIBLE and _cost(question) < _cost(run):
                run, found = question, Transcript((Alternative(question[0].way.names[0], 1.0),))
        if _is_sure(run):
            return found
        words = self._words.transcribe(utterance, samples, listen)
        if _misfit(run) > _POSSIBLE or _words_win(words, run, frames, listen):
            return words
        return found

    def learn(self, sound: str, samples: Samples) -> bool:
        """Keeps a player's take of `sound`, which may be any label. False if it is plainly not."""
        frames = self._frames(samples)
        if frames is None:
            return False
        spoken = np.flatnonzero(frames.costs[:, BLANK] > 0)
        if not len(spoken) or _is_something_else(sound, frames):
            return False
        start, end = int(spoken[0]), int(spoken[-1]) + 1
        if (end - start) * FRAME_S > _LONGEST_TAKE_S:
            return False
        self._takes.add(sound, frames, start, end)
        return True

    def export(self) -> dict[str, Any]:
        """All that has been learned, fit for JSON."""
        return self._takes.export()

    def _frames(self, samples: Samples) -> Frames | None:
        usable = samples.any() and len(samples) <= _LONGEST_S * RATE_HZ
        return self._ear(samples) if usable else None

    def _run(self, frames: Frames, listen: Listen) -> list[Stretch]:
        known = run_ways(listen.sounds, expected=listen.free == "sounds")
        run = best_run(frames.costs, known)
        if _is_sure(run):
            return run
        return min(run, self._takes.best_run(listen.sounds, frames, known), key=_misfit)


def _cost(run: Sequence[Stretch]) -> float:
    return sum(stretch.cost for stretch in run) if run else np.inf


def _misfit(run: Sequence[Stretch]) -> float:
    """One plain word spoils a run, however long."""
    if not run:
        return np.inf
    worst = max(stretch.cost / stretch.way.size for stretch in run)
    return max(_cost(run) / _size(run), worst - _WORST_PART)


def _size(run: Sequence[Stretch]) -> float:
    return sum(stretch.way.size for stretch in run)


def _is_sure(run: Sequence[Stretch]) -> bool:
    return _misfit(run) <= _SURE and _cost(run) <= _SURE * (_size(run) - _SHORT)


def _is_something_else(sound: str, frames: Frames) -> bool:
    """Only a card's sound is known well enough to say so."""
    cards = tuple(card.name for card in sound_cards())
    if sound not in cards:
        return False
    heard = best_run(frames.costs, run_ways(cards))
    if _is_sure(heard):
        return [stretch.way.names for stretch in heard] != [(sound,)]
    ways = [way for way in run_ways(cards) if way.names == (sound,)]
    return _misfit(best_run(frames.costs, ways, single=True)) > _LEARNABLE


def _words_win(words: Transcript, run: Sequence[Stretch], frames: Frames, listen: Listen) -> bool:
    """Whether real words fit the same audio better. Made-up spellings do not count."""
    if words.unclear or not words.alternatives:
        return False
    text = words.alternatives[0].text
    entries = [lookup(token.word) for token in tokenise(text)]
    if not all(entry and entry.zipf >= _FAMILIAR_ZIPF for entry in entries):
        return False
    expected = is_expected(text, listen) or listen.free != "sounds"
    taught = len(run) == 1 and run[0].way.learned
    if taught and not expected and not _is_something_else(run[0].way.names[0], frames):
        return False  # a player may well say KONG like "come"
    lead = _WORDS_LEAD + _CONFIDENT_LEAD * words.fit + _EXPECTED_LEAD * expected
    ways = [spelled((), way) for way in phones_of_words(text)]
    return _cost(best_run(frames.costs, ways, single=True)) < _cost(run) + lead
