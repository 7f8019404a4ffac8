"""Turns what a recogniser or a keyboard gives into weighed intents."""

import re
from collections.abc import Sequence
from dataclasses import replace

from voice.hearing.transcript import Transcript
from voice.protocol.common import Blurt, Goodnight, Guess, Mention, Quit, Unclear, Wake
from voice.protocol.intents import Stakes, build
from voice.protocol.listen import Listen
from voice.understanding.calls import read_sounds
from voice.understanding.classifier import TALK
from voice.understanding.parse import Parse
from voice.understanding.policy import TALK_WEIGHT, Footing, Weighed, is_found, is_lost, settle
from voice.understanding.sentence import read
from voice.words.guesses import bare

_WORTH_READING = 0.03  # the probability of a reading, for the classifier to be asked about it
_LONGEST_BLURT = 3  # words: a misheard sound can come out as several
# A recogniser's notes on what is not speech: [music], (laughs), *sighs*, and lyrics.
_NOTES = re.compile(r"\[[^\]]*\]?|\([^)]*\)?|(?<![\w*])\*[\w ]+\*|[♪♫][^♪♫]*[♪♫]?")
_ROUSING = Wake | Quit | Goodnight
_UNCLEAR = Weighed(Unclear(), footing=Footing.EXACT)

_Reading = tuple[list[Weighed], float]  # what one text means, and the probability of the text


def match(transcript: Transcript, listen: Listen) -> list[Weighed]:
    """Nothing for noise and for talk among the players."""
    meant = _match(transcript, listen)
    if transcript.sought and is_found(transcript.sought.confidence, meant):
        text = transcript.sought.text
        return [Weighed(Guess(text), footing=Footing.EXACT, key="guess", text=text)]
    return meant


def _match(transcript: Transcript, listen: Listen) -> list[Weighed]:
    if transcript.sounds:
        return [_weighed(it, typed=False) for it in read_sounds(transcript.sounds)]
    if transcript.unclear:
        return [_UNCLEAR]
    readings: list[_Reading] = []
    talk = 0.0  # the chance that it was none of the host's business
    plain = False  # the best is a bare noun, whose reply must not wait for the classifier
    for it in transcript.alternatives:
        thorough = not readings or (not plain and it.confidence >= _WORTH_READING)
        found = read(_NOTES.sub(" ", it.text), listen, spoken=True, thorough=thorough)
        plain |= not readings and any(one.key == "guess" and not one.loose for one in found)
        readings.append((_for_the_host(found, listen, typed=False), it.confidence))
        if thorough and found and found[0].key in (TALK, "text"):
            talk += it.confidence * (1 - found[0].chance / 2)
    # "A frog." and "Frog!" mean the same, and so support each other.
    totals: dict[tuple[object, ...], float] = {}
    for meant, weight in readings:
        weight *= TALK_WEIGHT if all(isinstance(it.intent, Mention) for it in meant) else 1
        totals[*map(_meaning, meant)] = totals.get((*map(_meaning, meant),), 0) + weight
    best = max((it for it, _ in readings), key=lambda it: totals[*map(_meaning, it)], default=[])
    found_in = [settle(_add_up(best, place, readings)) for place in range(len(best) or 1)]
    telling = [it for it in found_in if it.key and not _is_idle(it)]
    if readings and listen.awaits and is_lost(telling, talk):
        return [_UNCLEAR]
    return [it for it in found_in if it.key]


def _is_idle(said: Weighed) -> bool:
    it = said.intent
    return type(it) is Mention and not (said.called or it.keywords or it.items)


def match_typed(line: str, listen: Listen, *, thorough: bool = True) -> list[Weighed]:
    """A typed line that means nothing is `Unclear`, unless it is surely table talk.

    Unless it is `thorough`, only the phrase table reads it, and no trained weights.
    """
    if not line.strip():
        return []
    found = read(line, listen, spoken=False, thorough=thorough)
    meant = _for_the_host(found, listen, typed=True)
    unsure = not found or found[0].chance > 0
    return meant or ([Weighed(Unclear())] if unsure else [])


def _for_the_host(found: Sequence[Parse], listen: Listen, *, typed: bool) -> list[Weighed]:
    """Talk arrives where it is listened for, and when it calls the host by name."""
    meant = [_weighed(it, typed=typed) for it in found]
    if listen.dozing:  # "what?" and "wait" are said all evening
        return [
            it for it in meant if it.footing == Footing.ADDRESSED or isinstance(it.intent, _ROUSING)
        ]
    return [it for it in meant if it.footing > Footing.TALK or listen.overhears]


def _weighed(parse: Parse, *, typed: bool) -> Weighed:
    intent, words = build(parse.key, {"text": parse.text, **parse.slots}), parse.text.split()
    if isinstance(intent, Mention) and len(words) <= _LONGEST_BLURT:
        noun, text = bare(parse.text), intent.text
        intent = Blurt(noun=noun, text=text, keywords=intent.keywords, items=intent.items)
    # A guess or a remark can sound just like a command of one word.
    loose = parse.loose or (len(words) == 1 and intent.stakes >= Stakes.COSTLY)
    footing = Footing.ADDRESSED if typed else Footing.LOOSE if loose else Footing.EXACT
    footing = Footing.ADDRESSED if parse.called else Footing.TALK if parse.key == TALK else footing
    belief = 1.0 if parse.called and isinstance(intent, Mention) else parse.chance
    return Weighed(intent, belief, footing, parse.key, parse.text, (), parse.partial, parse.called)


def _meaning(said: Weighed) -> object:
    return (said.key, said.intent.keywords) if isinstance(said.intent, Mention) else said.intent


def _add_up(best: Sequence[Weighed], place: int, readings: Sequence[_Reading]) -> Weighed:
    """One intent of the best reading, with the support of all that agree, and its rivals."""
    own = best[place] if best else replace(_UNCLEAR, belief=0.0)
    totals = {_meaning(own): replace(own, belief=0.0)}
    for meant, weight in readings:
        agreeing = [it for it in meant if _meaning(it) == _meaning(own)]
        alike = len(meant) == max(len(best), 1)
        for it in agreeing[:1] or meant[place : place + alike]:
            sofar = totals.get(_meaning(it), replace(it, belief=0.0))
            belief = min(sofar.belief + weight * it.belief, 1)
            # A word that cannot be placed may only have been misheard.
            partial = sofar.partial and (it.partial or weight < _WORTH_READING)
            totals[_meaning(it)] = replace(sofar, belief=belief, partial=partial)
    own, *rivals = totals.values()
    return replace(own, rivals=tuple(sorted(rivals, key=lambda it: -it.belief)))
