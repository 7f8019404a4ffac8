"""Runs of lexicon sounds, and the two calls among them."""

from collections.abc import Sequence

from voice.protocol.events import Heard

_CALL_WORDS = ("ooga", "booga", "bati")


def read_sounds(sounds: Sequence[str]) -> list[Heard]:
    """Parts the two calls from lexicon sounds. A pause may have cut off a call's start."""
    found: list[Heard] = []
    run: list[str] = []
    for sound in (*sounds, ""):
        if sound not in ("booga", "bati", ""):
            run.append(sound)
            continue
        if sound == "booga" and run[-1:] == ["ooga"]:
            run.pop()
        if run:
            found.append(Heard("sounds", " ".join(run), sounds=tuple(run)))
        elif sound == "bati" and found and found[-1].intent in ("ooga_booga", "bati"):
            found.pop()
        run = []
        if sound == "booga":
            found.append(Heard("ooga_booga", "ooga booga"))
        elif sound == "bati":
            found.append(Heard("bati", "ooga booga bati"))
    return found


def as_sounds(words: list[str], lexicon: Sequence[str]) -> list[str]:
    """Nothing unless every word is a sound, or half of one: "zip zap"."""
    found, sounds = [], {*lexicon, *_CALL_WORDS}
    while words:
        size = 1 if words[0] in sounds else 2
        found.append("".join(words[:size]))
        words = words[size:]
    return found if sounds.issuperset(found) else []
