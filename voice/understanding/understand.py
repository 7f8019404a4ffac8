"""Turns what a recogniser or a keyboard gives into what a game hears."""

import re
from collections.abc import Sequence
from dataclasses import replace

from voice.hearing.transcript import Transcript
from voice.protocol.actions import Listen
from voice.protocol.events import Alternative, Heard, Unclear
from voice.understanding.sentence import read, read_sounds
from voice.words.guesses import bare

_LONGEST_WEIGHED = 8  # words: longer readings differ in details, and are slow to read
# A recogniser's notes on what is not speech: [music], (laughs), *sighs*, and lyrics.
_NOTES = re.compile(r"\[[^\]]*\]?|\([^)]*\)?|(?<![\w*])\*[\w ]+\*|[♪♫][^♪♫]*[♪♫]?")


def match(transcript: Transcript, listen: Listen) -> list[Heard | Unclear]:
    """Nothing for noise and for talk among the players."""
    if transcript.sounds:
        return [*read_sounds(transcript.sounds)]
    if transcript.unclear:
        return [Unclear()]
    texts = [_NOTES.sub(" ", reading.text) for reading in transcript.alternatives]
    if texts and len(texts[0].split()) > _LONGEST_WEIGHED:
        texts = [texts[0] if len(text.split()) > _LONGEST_WEIGHED else text for text in texts]
    readings = [read(text, listen, spoken=True) for text in texts]
    weights = [reading.confidence for reading in transcript.alternatives]
    if not readings:
        return []
    # "A frog." and "Frog!" mean the same, and so support each other.
    totals: dict[tuple[object, ...], float] = {}
    for reading, weight in zip(readings, weights, strict=True):
        meaning = tuple(map(_meaning, reading))
        totals[meaning] = totals.get(meaning, 0) + weight
    best = max(readings, key=lambda reading: totals[tuple(map(_meaning, reading))])
    return [_weigh(best, place, readings, texts, weights) for place in range(len(best))]


def match_typed(line: str, listen: Listen) -> list[Heard | Unclear]:
    """A typed line is always meant for the host, so one that means nothing is `Unclear`."""
    if not line.strip():
        return []
    return [replace(it, origin="typed") for it in read(line, listen, spoken=False)] or [Unclear()]


def _meaning(heard: Heard) -> tuple[object, ...]:
    if heard.intent == "text":
        return heard.intent, heard.keywords or heard.text
    free = heard.intent in ("guess", "name", "sounds")
    return heard.intent, heard.text if free else tuple(heard.slots.items())


def _weigh(
    best: Sequence[Heard],
    place: int,
    readings: Sequence[Sequence[Heard]],
    texts: Sequence[str],
    weights: Sequence[float],
) -> Heard:
    heard, confidence = best[place], 0.0
    others: dict[str, float] = {}
    for reading, text, weight in zip(readings, texts, weights, strict=True):
        agrees = _meaning(heard) in map(_meaning, reading)
        confidence += weight * agrees
        if len(reading) == len(best):
            other = reading[place].text
        else:
            other = bare(text) if len(best) == 1 and not reading else ""
        if other and other != heard.text and not (agrees and len(best) > 1):
            others[other] = others.get(other, 0) + weight
    # "Which?" is no longer in doubt if the recogniser also thought of "witch".
    spelled = any(it.text == heard.text and not it.slots for one in readings for it in one)
    slots = {} if heard.intent == "guess" and spelled else heard.slots
    ranked = sorted(others.items(), key=lambda other: -other[1])
    return replace(
        heard,
        slots=slots,
        confidence=min(confidence, 1.0),
        alternatives=tuple(Alternative(text, min(p, 1.0)) for text, p in ranked),
    )
