"""The one gate that decides what is the host's own sound.

It is given the microphone and what was played, block by block, and is told what was said. It gives
back the microphone without the echo, and judges each utterance that is found in that.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from voice.audio.echo.clues import ClueFinder
from voice.audio.echo.delay import LATEST_S
from voice.audio.echo.own_words import sounds_like
from voice.audio.echo.suppressor import Suppressor
from voice.audio.samples import BLOCK_S, Samples

Reason = Literal["dropout", "no_player", "ringing", "unclear", "own_words"]

# Of the evidence for a player: the suppressor's belief over an utterance's best stretch.
_LIKELY, _SURE = 0.7, 0.93
_STRETCH_BLOCKS = 9  # as long as the shortest word
_SHADOWED = 0.25  # the share of an utterance that has echo in it, from which it needs evidence
_FAINT = 0.05  # an echo with less than this share of an utterance's energy cannot be it
_CAME = 0.4  # the share of the predicted echo that must be removed, for it to have come
_ALIKE = 0.2  # the likeness from which a delay is believed
_FOUND_S = 2.5  # of the host's sound, by which any echo has been found
_QUICKEST_S = 0.4  # in which anyone can hear a word and say it back
_BEFORE_S = 0.3  # an utterance, in which to look for the echo that it may be the end of
_RISE = 3.0  # in the microphone's energy: a voice rises by more somewhere, and a room never
_FALL = 0.7  # a hall keeps less of its energy from one stretch to the next, and a vowel more
_AUDIBLE = 0.01  # a played sample
_UNBROKEN_S = 0.1  # a line is over for the host while its end still waits to be played
_KEPT_S = 40.0  # a slow recogniser's utterances are judged late


@dataclass(frozen=True)
class Cleaned:
    samples: Samples
    masked: bool  # it holds the host's sound, and no player's


class _Moment(NamedTuple):
    """What became of one block. All but the two probabilities are energies."""

    player: float
    echo: float
    heard: float
    predicted: float
    filtered: float
    cleaned: float


@dataclass
class _Line:
    text: str
    start_s: float
    end_s: float
    late_s: float  # as known beforehand, since a player who repeats it looks like a late echo


class EchoGate:
    def __init__(self) -> None:
        self._finder, self._suppressor = ClueFinder(), Suppressor()
        self._blocks = self._sounded = 0  # the second counts those that could be heard
        self._moments: deque[_Moment] = deque(maxlen=round(_KEPT_S / BLOCK_S))
        self._lines: deque[_Line] = deque(maxlen=32)
        self._dropouts_s: deque[float] = deque(maxlen=32)
        self._jumps_s: deque[float] = deque(maxlen=32)  # of the delay, to one that is believed
        self._saying: str | None = None

    def push(self, microphone: Samples, played: Samples) -> Cleaned:
        """One block of the microphone, and the block that was played at the same moment."""
        self._blocks += 1
        audible = bool(np.abs(played).max() > _AUDIBLE)
        self._sounded += audible
        if self._lines and audible:
            line = self._lines[-1]
            if self._saying is not None or self._now_s - line.end_s < _UNBROKEN_S:
                line.end_s = self._now_s
        heard = float(microphone @ microphone)
        if clues := self._finder.push(microphone, played):
            left = self._suppressor.suppress(clues)
            echo, rest = clues.cancelled.echo, clues.cancelled.rest
            energies = heard, float(echo @ echo), float(rest @ rest)
            if not self._finder.delay.steady_blocks and self._finder.delay.likeness > _ALIKE:
                self._jumps_s.append(self._now_s)
        else:
            left, energies = self._suppressor.let_through(self._finder.frame), (heard, 0.0, heard)
        cleaned = float(left.samples @ left.samples)
        self._moments.append(_Moment(left.player, left.echo, *energies, cleaned))
        return Cleaned(left.samples, masked=left.echo > 0.5 and left.player < 0.3)

    def note_saying(self, text: str | None) -> None:
        """The line that the next block to be played belongs to, if any."""
        if text is not None and text != self._saying:
            delay = self._finder.delay
            late_s = delay.blocks * BLOCK_S if delay.likeness > _ALIKE else 0.0
            self._lines.append(_Line(text, self._now_s, self._now_s, late_s))
        self._saying = text

    def note_dropout(self) -> None:
        """The sound card has lost audio, so the echo may have moved."""
        self._dropouts_s.append(self._now_s)

    def forget_room(self) -> None:
        """The devices have changed."""
        self._sounded = 0
        self._finder, self._suppressor = ClueFinder(), Suppressor()

    def judge(
        self, start_s: float, end_s: float, readings: Sequence[str], *, strict: bool = False
    ) -> Reason | None:
        """Why an utterance is the host's own, or None if it is a player's.

        There are no `readings` if it was unclear. Be `strict` where any sound would be accepted.
        """
        spoken = self._between(start_s, end_s)
        lines = [it for it in self._lines if it.start_s < end_s and start_s < it.end_s + LATEST_S]
        if lines and any(start_s - LATEST_S < time_s < end_s for time_s in self._dropouts_s):
            return "dropout"
        if _only_fades(self._between(start_s - _BEFORE_S, end_s)):
            return "ringing"
        evidence = _evidence(spoken)
        shadowed = _is_shadowed(spoken)
        if shadowed and any(start_s < time_s < end_s for time_s in self._jumps_s):
            return "dropout"
        if shadowed and not readings:
            return "unclear"
        repeated = _line_with(readings, lines)
        if shadowed and evidence < (_SURE if strict or repeated else _LIKELY):
            return "own_words" if repeated else "no_player"
        if repeated and not self._came_twice(repeated, start_s, end_s):
            return "own_words"
        return None

    @property
    def _now_s(self) -> float:
        return self._blocks * BLOCK_S

    def _between(self, start_s: float, end_s: float) -> list[_Moment]:
        forgotten = self._blocks - len(self._moments)
        first, last = (max(round(time_s / BLOCK_S) - forgotten, 0) for time_s in (start_s, end_s))
        return list(self._moments)[first:last]

    def _came_twice(self, line: _Line, start_s: float, end_s: float) -> bool:
        """Whether the line has had its echo, so that these words are somebody else's."""
        expected = sum(it.predicted for it in self._between(start_s - LATEST_S, start_s))
        if expected < _FAINT * sum(it.cleaned for it in self._between(start_s, end_s)):
            # There is no echo to speak of, unless it has just been turned up and starts here.
            known = self._sounded * BLOCK_S > _FOUND_S
            return known and start_s > line.start_s + line.late_s + _QUICKEST_S
        lately = self._between(start_s - LATEST_S, end_s)
        predicted = sum(it.predicted for it in lately)
        if start_s < line.end_s + line.late_s:
            # Over the host's own words only the filter's success proves anything.
            return sum(it.heard - it.filtered for it in lately) > _CAME * predicted
        return sum(it.heard - it.cleaned for it in lately) > _CAME * predicted


def _line_with(readings: Sequence[str], lines: Sequence[_Line]) -> _Line | None:
    """The latest line that the readings sound like, if they do."""
    if not lines or not sounds_like(readings, [line.text for line in lines]):
        return None
    return next((it for it in reversed(lines) if sounds_like(readings, [it.text])), lines[-1])


def _is_shadowed(moments: Sequence[_Moment]) -> bool:
    """By time or by energy, since an echo's long, faint tail would dilute the first."""
    energy = sum(it.cleaned for it in moments)
    by_energy = sum(it.echo * it.cleaned for it in moments) > _SHADOWED * energy
    return by_energy or sum(it.echo for it in moments) > _SHADOWED * len(moments)


def _only_fades(moments: Sequence[_Moment]) -> bool:
    """Whether this is a hall that rings on after the host, for longer than the filter is."""
    early = moments[: 1 - 2 * _STRETCH_BLOCKS]  # a fall takes two stretches to show
    hosts = [place for place, it in enumerate(early) if it.echo > 0.5 > it.player]
    if not hosts or _evidence(moments[: hosts[-1]]) >= _LIKELY:
        return False
    after, span = moments[hosts[-1] :], _STRETCH_BLOCKS // 2
    unexplained = sum(it.filtered for it in after) > _CAME * sum(it.heard for it in after)
    # A word is noticed late, so its rise may lie just before.
    since = [it.heard for it in moments[max(hosts[-1] + 1 - span, 0) :]]
    heard = np.convolve(since, np.ones(span), "valid")
    rises = (heard > _RISE * np.minimum.accumulate(heard)).any()
    first, second = np.reshape([it.heard for it in after[: 2 * _STRETCH_BLOCKS]], (2, -1)).sum(1)
    return unexplained and not rises and bool(second < _FALL * first)


def _evidence(moments: Sequence[_Moment]) -> float:
    beliefs = [it.player for it in moments] or [0.0]
    return float(np.convolve(beliefs, np.ones(_STRETCH_BLOCKS)).max()) / _STRETCH_BLOCKS
