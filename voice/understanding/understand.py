"""Turns what a recogniser or a keyboard gives into what a game hears."""

import re
from collections.abc import Sequence
from dataclasses import replace

from voice.hearing.transcript import Transcript
from voice.protocol.actions import Listen
from voice.protocol.events import Alternative, Heard, Unclear
from voice.understanding.calls import read_sounds
from voice.understanding.classifier import TALK
from voice.understanding.sentence import read
from voice.words.guesses import bare

_WORTH_ASKING = 0.25  # the confidence of a second reading
_GARBLED = 0.2  # a fit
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
    if not texts:
        return []
    readings, weights = _read_all(texts, [it.confidence for it in transcript.alternatives], listen)
    # "A frog." and "Frog!" mean the same, and so support each other.
    totals: dict[tuple[object, ...], float] = {}
    for reading, weight in zip(readings, weights, strict=True):
        meaning = tuple(map(_meaning, reading))
        totals[meaning] = totals.get(meaning, 0) + weight
    best = max(readings, key=lambda reading: totals[tuple(map(_meaning, reading))])
    if listen.free == "name" and not best and transcript.fit < _GARBLED:
        return [Unclear()]  # strange names come out as strange talk, which is not to be ignored
    return [_weigh(best, place, readings, texts, weights) for place in range(len(best))]


def match_typed(line: str, listen: Listen) -> list[Heard | Unclear]:
    """A typed line that means nothing is `Unclear`, unless it is surely table talk."""
    if not line.strip():
        return []
    found = read(line, listen, spoken=False, thorough=True)
    meant = [replace(it, origin="typed") for it in _without_talk(found, listen)]
    unsure = not found or (found[0].intent == TALK and found[0].doubtful and not found[0].called)
    return [*meant, Unclear()] if unsure and (listen.free == "guess" or not meant) else [*meant]


def _read_all(
    texts: Sequence[str], weights: Sequence[float], listen: Listen
) -> tuple[list[list[Heard]], list[float]]:
    """The classifier is asked about two readings at most, and only if the best one needs it."""
    first = read(texts[0], listen, spoken=True, thorough=True)
    loose = any(it.loose or it.people for it in first)
    asked = [loose and (n == 0 or (n == 1 and it >= _WORTH_ASKING)) for n, it in enumerate(weights)]
    readings = [first] + [
        read(text, listen, spoken=True, thorough=thorough)
        for text, thorough in zip(texts[1:], asked[1:], strict=True)
    ]
    # A reading that was not looked into is no vote against one that was.
    counted = [
        weight * (not loose or thorough or _is_a_command(reading))
        for reading, weight, thorough in zip(readings, weights, asked, strict=True)
    ]
    scale = sum(weights) / (sum(counted) or 1)
    return [_without_talk(it, listen) for it in readings], [scale * it for it in counted]


def _is_a_command(reading: Sequence[Heard]) -> bool:
    return any(it.intent not in ("text", "guess", TALK) for it in reading)


def _without_talk(reading: Sequence[Heard], listen: Listen) -> list[Heard]:
    """Talk arrives where it is listened for, and when it calls the host by name."""
    wanted = listen.overhears
    return [it for it in reading if it.intent != TALK or wanted or it.called]


def _meaning(heard: Heard) -> tuple[object, ...]:
    if heard.intent == "text":
        return heard.intent, heard.keywords or heard.text
    if heard.intent in ("guess", "name", "sounds"):
        return heard.intent, heard.text
    slots = heard.noun, heard.number, heard.seconds, heard.people, heard.team_names, heard.hint
    return heard.intent, *heard.slots.items(), *slots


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
    plain = any(_meaning(it) == _meaning(heard) and not it.doubtful for r in readings for it in r)
    ranked = sorted(others.items(), key=lambda other: -other[1])
    return replace(
        heard,
        doubtful=not plain,
        confidence=min(confidence, 1.0),
        alternatives=tuple(Alternative(text, min(p, 1.0)) for text, p in ranked),
    )
