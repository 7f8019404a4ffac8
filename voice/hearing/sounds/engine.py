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
from voice.hearing.sounds.search import Stretch, Way, best_run, spelled
from voice.hearing.sounds.second_opinion import (
    WORD_SIZE,
    is_plain_english,
    odds_of_words,
    unlikeness,
)
from voice.hearing.sounds.takes import Takes
from voice.hearing.sounds.ways import question_ways, run_ways
from voice.hearing.transcript import Recogniser, Transcript
from voice.protocol.events import Alternative
from voice.protocol.listen import Listen
from voice.words.sounds import sound_cards

Run = Sequence[Stretch]

# Costs are in nats, and misfits in nats a phoneme.
_SURE = 0.7  # up to here a second opinion is not worth its time
_SHORT = 2.7  # phonemes that earn no slack: "long" and "thing" are that near to KONG and BING
_POSSIBLE = 3.0
_LEARNABLE = 4.5
_WORST_PART = 1.0  # how much worse than its whole run one sound may be
_RIVALS, _CLOSE = 2, 8.0  # other runs are weighed too, if they cost no more than this extra
_MARGINS = (1600, 2400)  # samples of silence, which shift the frames for a second look
_WORDS_WEIGHT = 2.0  # against the network's costs, which are too sure
_EXPECTED = 1.5  # log odds for a command, and for any words when the game expects no sounds
_A_CALL = 7  # phonemes: where no sounds are expected, a longer run is ever less likely
_SURE_WORDS_LEAD = 2.0  # the network leans towards the sounds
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
        if question := _question(frames, run, listen):
            found = Transcript((Alternative(_text(question), 1.0),))
            if _is_sure(question):
                return found
            words = self._words.transcribe(utterance, samples, listen)
            return words if _words_win(words, question, frames, listen) else found
        if _misfit(run) > _POSSIBLE:
            return self._words.transcribe(utterance, samples, listen)
        rivals = _rivals(frames, run, listen)
        if rivals or not _is_sure(run) or (_size(run) <= WORD_SIZE and not _is_taught(run)):
            words = self._words.transcribe(utterance, samples, listen)
            if _words_win(words, run, frames, listen):
                return words
            if rivals:
                run = self._likeliest([run, *rivals], samples, words)
        return Transcript(sounds=_names(run))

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

    def _run(self, frames: Frames, listen: Listen) -> Run:
        run = best_run(frames.costs, _ways(listen))
        if _is_sure(run):
            return run
        return min(run, self._takes.best_run(listen.sounds, frames, _ways(listen)), key=_misfit)

    def _likeliest(self, runs: Sequence[Run], samples: Samples, words: Transcript) -> Run:
        """Between close runs the network's choice turns on where its frames happen to fall."""
        shifted = self._ear(np.pad(samples, _MARGINS)).costs

        def doubt(run: Run) -> float:
            phones = [it for stretch in run for it in stretch.way.columns if it != BLANK]
            again = _cost(best_run(shifted, [spelled((), phones)], single=True))
            return (
                _total(run) + (again - _cost(run)) / 2 + _WORDS_WEIGHT * unlikeness(phones, words)
            )

        return min(runs, key=doubt)


def _ways(listen: Listen) -> Sequence[Way]:
    return run_ways(listen.sounds, expected=listen.free == "sounds")


def _question(frames: Frames, run: Run, listen: Listen) -> Run:
    """A question about a sound, if one fits better than `run`."""
    if _is_sure(run):
        return []
    question = best_run(frames.costs, question_ways(listen.intents, listen.sounds), single=True)
    return question if _misfit(question) <= _POSSIBLE and _cost(question) < _cost(run) else []


def _rivals(frames: Frames, run: Run, listen: Listen) -> list[Run]:
    """The runs that fit nearly as well without the sound that fits worst."""
    runs, ways = [run], _ways(listen)
    # A call has already been given the benefit of the doubt, or denied it.
    settled = any(stretch.way.learned or stretch.way.names[1:] for stretch in run)
    while len(runs) <= _RIVALS and not settled:
        worst = max(runs[-1], key=lambda stretch: stretch.cost / stretch.way.size)
        ways = [way for way in ways if way.names != worst.way.names]
        rival = best_run(frames.costs, ways)
        if _total(rival) > _total(run) + _CLOSE:
            break
        runs.append(rival)
    return runs[1:]


def _names(run: Run) -> tuple[str, ...]:
    return tuple(name for stretch in run for name in stretch.way.names)


def _text(run: Run) -> str:
    return " ".join(_names(run))


def _is_taught(run: Run) -> bool:
    return len(run) == 1 and run[0].way.learned


def _total(run: Run) -> float:
    return _cost(run) + sum(stretch.way.toll for stretch in run)


def _cost(run: Run) -> float:
    return sum(stretch.cost for stretch in run) if run else np.inf


def _misfit(run: Run) -> float:
    """One plain word spoils a run, however long."""
    if not run:
        return np.inf
    worst = max(stretch.cost / stretch.way.size for stretch in run)
    return max(_cost(run) / _size(run), worst - _WORST_PART)


def _size(run: Run) -> float:
    return sum(stretch.way.size for stretch in run)


def _is_sure(run: Run) -> bool:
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


def _words_win(words: Transcript, run: Run, frames: Frames, listen: Listen) -> bool:
    if not words.alternatives:  # a cough or a clatter can pass for a short sound
        return _size(run) <= WORD_SIZE and not (_is_sure(run) or _is_taught(run))
    best = words.alternatives[0].text
    expected = best != _text(run) and (is_expected(best, listen) or listen.free != "sounds")
    if _is_taught(run) and not expected and not _is_something_else(_text(run), frames):
        return False  # a player may well say KONG like "come"
    if words.fit > 0.5 and is_plain_english(best, _text(run)):
        as_words = best_run(
            frames.costs, [spelled((), it) for it in phones_of_words(best)], single=True
        )
        if _cost(as_words) < _cost(run) + _SURE_WORDS_LEAD * words.fit:
            return True  # both recognisers hear the words
    lead = _EXPECTED * expected * max(1, _size(run) / _A_CALL)
    return odds_of_words(_text(run), _size(run), _misfit(run), words) + lead > 0
