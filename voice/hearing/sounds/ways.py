"""What may be said with a lexicon: its sounds, the calls, and questions about a sound."""

from dataclasses import replace
from functools import cache, lru_cache

from voice.hearing.sounds.phones import phones, phones_of_words
from voice.hearing.sounds.search import Way, spelled
from voice.words.phrases import sentences
from voice.words.sounds import calls, sound_cards

# In nats.
_TOLL = 6.0  # for each sound, so that a cough beside one does not become KONG or ARGH
_PHONE_CREDIT = 1.0  # a long sound has more phonemes to be heard badly
_OTHER_READING = 1.5
_CALL_DOUBT = 1.8
_CUT_CALL = 2.0  # BOOGA or BATI by itself, which takes a long pause within a call
_CUT_CALL_SLACK = 0.35  # of the misfit allowed to other sounds

_SLOT = "{sound}"


@cache
def _readings() -> dict[str, list[tuple[int, ...]]]:
    return {s.name: [phones(ipa) for ipa in (s.ipa, *s.also)] for s in sound_cards() + calls()}


def _ways(names: tuple[str, ...], toll: float = 0.0) -> list[Way]:
    """Only the last of `names` is read in more than one way."""
    start = [phone for name in names[:-1] for phone in _readings()[name][0]]
    # A sound of the players' own is read as English.
    readings = _readings().get(names[-1]) or phones_of_words(names[-1])
    return [
        spelled(
            names,
            [*start, *reading],
            _TOLL + toll - _PHONE_CREDIT * len([*start, *readings[0]]) + _OTHER_READING * (n > 0),
        )
        for n, reading in enumerate(readings)
    ]


@lru_cache(maxsize=8)
def run_ways(sounds: tuple[str, ...], *, expected: bool = True) -> tuple[Way, ...]:
    """The calls are always heard, even when OOGA is not in the lexicon.

    OOGA OOGA is one faint B from a call, so the doubt goes to the cards while they are `expected`.
    """
    return (
        *(way for sound in sounds for way in _ways((sound,))),
        *_ways(("ooga", "booga"), _TOLL + (_CALL_DOUBT if expected else -_CALL_DOUBT)),
        *_ways(("ooga", "booga", "bati"), _TOLL),
        # These start or end a round, and are near to "bug", "body" and "party".
        *(
            replace(way, size=way.size * _CUT_CALL_SLACK)
            for word in ("booga", "bati")
            for way in _ways((word,), _CUT_CALL)
        ),
    )


@lru_cache(maxsize=8)
def question_ways(intents: tuple[str, ...], sounds: tuple[str, ...]) -> tuple[Way, ...]:
    """Sentences such as "what is KONG", whose one slot is a sound."""
    ways = []
    for sentence in (sentence for intent in intents for sentence in sentences(intent)):
        if _SLOT in sentence and sentence.count("{") == 1:
            before, after = ([*phones_of_words(part), ()][0] for part in sentence.split(_SLOT))
            ways += [
                spelled(
                    (sentence.replace(_SLOT, sound),), (*before, *_readings()[sound][0], *after)
                )
                for sound in sounds
                if sound in _readings() and (before or after)
            ]
    return tuple(ways)
